"""The report's charts."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from markupsafe import Markup
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.ticker import MaxNLocator, PercentFormatter

from bladework.report import wording
from bladework.report.balance import (
    HABIT,
    EvenFight,
    HealthMap,
    Matchups,
    Point,
    Study,
    Sweep,
    Verdict,
    numbers_of,
)
from bladework.report.drawing import (
    FAINT,
    INK,
    MUTED,
    colour,
    label,
    legend,
    lettered_grid,
    svg,
    ticks,
)
from bladework.report.estimate import Estimate

MARKS = {
    Verdict.DOMINANT: ("^", "#1a7245"),
    Verdict.SITUATIONAL: ("o", "#1f5f9e"),
    Verdict.TRAP: ("v", "#b3341f"),
}
MARKERS = "os^DvPX*"
MOST_CURVES = 6
MATTERS = 0.001
"""A lead below this is drawn as hardly mattering."""


def leads(study: Study) -> Markup | None:
    rows = [(each, each.lead) for each in study.maneuvers if each.lead]

    def draw(axes: Axes) -> None:
        axes.axvspan(-100 * HABIT, 100 * HABIT, color=FAINT, linewidth=0)
        axes.axvline(0, color=MUTED, linewidth=0.8)
        for place, (each, lead) in enumerate(rows):
            marker, ink = MARKS.get(each.verdict, ("d", MUTED))
            axes.errorbar(
                100 * lead.value, place, xerr=100 * lead.margin, marker=marker, color=ink, capsize=2
            )
        axes.set_yticks(range(len(rows)), [label(each.maneuver) for each, _ in rows])
        axes.set_ylim(len(rows) - 0.4, -0.6)
        axes.secondary_yaxis("right").set_yticks(range(len(rows)), [each.verdict for each, _ in rows])
        axes.set_xlabel("Points gained or lost by always using it, against plain attacks")
        axes.grid(axis="y")

    rows.sort(key=lambda row: -row[1].value)
    return svg("leads", 0.7 + 0.22 * len(rows), draw) if len(rows) > 1 else None


def heat(versus: Matchups, side: str) -> Markup:
    def draw(axes: Axes) -> None:
        shades = LinearSegmentedColormap.from_list("wins", ["#fdfcf8", "#9cc3de", "#123f68"])
        wins = [[win.value if win else float("nan") for win in row] for row in versus.wins]
        reach = max(0.1, *(abs(win.value - 0.5) for row in versus.wins for win in row if win))
        axes.pcolormesh(
            wins, cmap=shades, vmin=0.5 - reach, vmax=0.5 + reach, edgecolors="white", linewidth=2
        )
        for y, row in enumerate(versus.wins):
            for x, win in enumerate(row):
                ink = "white" if win and win.value > 0.5 + 0.4 * reach else INK
                write = partial(axes.text, x + 0.5, ha="center", va="center", color=ink)
                write(y + 0.4, win.percent() if win else wording.MISSING, size=11)
                write(y + 0.72, win.basis() if win else "", size=7.5)
        for axis, names in ((axes.xaxis, versus.theirs), (axes.yaxis, versus.ours)):
            labels = [label(name).replace(" ", "\n", 1) for name in names]
            axis.set_ticks([place + 0.5 for place in range(len(names))], labels)
        axes.invert_yaxis()
        axes.xaxis.tick_top()
        axes.xaxis.set_label_position("top")
        axes.tick_params(length=0)
        axes.spines[:].set_visible(False)
        axes.set(xlabel="Tactics of the foes", ylabel=f"Tactics of {label(side)}")

    return svg("heat", 0.7 + 0.52 * len(versus.ours), draw)


def health(found: HealthMap, judged: str) -> Markup:
    cells = {
        (each.foe_health, each.health): (each.maneuver, each.lead >= MATTERS)
        for each in found.cells
        if each.maneuver
    }
    columns, rows = (sorted({place[axis] for place in cells}) for axis in (0, 1))

    def draw(axes: Axes) -> None:
        lettered_grid(axes, columns, rows, cells)
        axes.set(xlabel="The foe's health", ylabel=f"{label(judged)}'s health")

    return svg("health", min(5.2, 1 + 0.35 * len(rows)), draw)


def hordes(even: EvenFight, side: str) -> Markup:
    def draw(axes: Axes) -> None:
        if not even.difficulty:
            axes.axhline(0.5, color=MUTED, linewidth=0.8, linestyle="--")
        elif even.even:
            axes.axvspan(even.even[0] - 0.5, even.even[-1] + 0.5, color=MUTED, alpha=0.15, linewidth=0)
        counts = [each.count for each in even.tried]
        wins = [each.win for each in even.tried]
        # The bars are not clipped, so they must stop at the chart's edges themselves.
        below = [min(win.margin, win.value) for win in wins]
        above = [min(win.margin, 1 - win.value) for win in wins]
        axes.errorbar(
            counts,
            [each.value for each in wins],
            (below, above),
            marker="o",
            color=colour(0),
            capsize=3,
            clip_on=False,
        )
        axes.set_xticks(counts)
        axes.set(xlabel=f"How many of {label(even.monster)}", ylim=(0, 1))
        _chances(axes, side)

    return svg("hordes", 2.2, draw)


def curves(name: str, sweep: Sweep, where: str | None, side: str) -> Markup:
    """Along the first axis, at one value of the second."""
    row, values = sweep.rows()[where], sweep.axes[0].values
    numbers = numbers_of(values)
    places = dict(zip(values, numbers or range(len(values)), strict=True))

    def line(axes: Axes, figure_of: Callable[[Study], Estimate | None], **style: Any) -> Any:
        known = [
            (places[each.values[0]], win) for each in row if each.study and (win := figure_of(each.study))
        ]
        known.sort(key=lambda each: each[0])
        xs, wins = [place for place, _ in known], [win for _, win in known]
        lows, highs = [max(0, win.low) for win in wins], [min(1, win.high) for win in wins]
        axes.fill_between(xs, lows, highs, color=style["color"], alpha=0.15, linewidth=0)
        return axes.plot(xs, [win.value for win in wins], markersize=4.5, linewidth=1.4, **style)[0]

    def draw(axes: Axes) -> None:
        lines = {"best play": line(axes, lambda study: study.best, color=INK, linestyle="--", zorder=3)}
        for at, maneuver in enumerate(_notable(sweep.points)):
            lines[f"always {maneuver}"] = line(
                axes, partial(_always, maneuver), color=colour(at), marker=MARKERS[at]
            )
        for change in sweep.changes:
            if change.where == where:
                between = (places[change.before] + places[change.after]) / 2
                at_x = between if change.about is None else change.about
                axes.axvline(at_x, color=MUTED, linewidth=1, linestyle=":")
        if numbers:
            axes.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))
        else:
            axes.set_xticks(*ticks(values))
        axes.set_xlabel(label(sweep.axes[0].path, 80))
        _chances(axes, side)
        legend(axes, lines)

    return svg(name, 3.1, draw)


def leaders(sweep: Sweep) -> Markup | None:
    """The best maneuver over two axes."""
    cells = {
        (point.values[0], point.values[1]): (point.study.leaders[0], len(point.study.leaders) == 1)
        for point in sweep.points
        if point.values[1:] and point.study
    }

    def draw(axes: Axes) -> None:
        lettered_grid(axes, sweep.axes[0].values, sweep.axes[1].values, cells)
        axes.set(xlabel=label(sweep.axes[0].path, 80), ylabel=label(sweep.axes[1].path))

    return svg("leaders", min(5.2, 1.9 + 0.3 * len(sweep.axes[1].values)), draw) if cells else None


def _chances(axes: Axes, side: str) -> None:
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.set_ylabel(f"Wins for {label(side)}")
    axes.grid(axis="y")


def _always(maneuver: str, study: Study) -> Estimate | None:
    found = study.of(maneuver)
    return found.always if found else None


def _notable(points: Sequence[Point]) -> list[str]:
    """The basic attack, then the maneuvers that come nearest to being the best anywhere."""
    nearness: dict[str, float] = {}
    for study in (point.study for point in points if point.study):
        wins = {each.maneuver: each.always.value for each in study.maneuvers if each.always}
        for each in study.measured:
            near = 1 if each.verdict is Verdict.BASELINE else wins[each.maneuver] - max(wins.values())
            nearness[each.maneuver] = max(near, nearness.get(each.maneuver, -1))
    return sorted(nearness, key=lambda name: -nearness[name])[:MOST_CURVES]
