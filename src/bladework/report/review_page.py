"""A review as one HTML file that needs no network and no script, and the sentences that sum it up."""

from collections import Counter
from collections.abc import Iterable
from itertools import groupby, pairwise
from math import ceil

from msgspec import Struct

from bladework.engine.figures import counted
from bladework.engine.names import listed
from bladework.report.estimate import Estimate
from bladework.report.page import template
from bladework.report.review import SLIPS, Account, Decision, Point, Review

MOST_ROUNDS_LABELLED = 10
MARKS = {"best": "★", "good": "✓", "unclear": "~", "inaccuracy": "?!", "mistake": "?", "blunder": "??"}


class Served(Struct, frozen=True):
    """For a page that a table serves: the addresses of what a file cannot do."""

    fight: str
    again: str
    download: str
    copy: str
    """Takes a form whose `place` is `ACTS.STEPS`."""
    outdated: bool
    """Whether the fight has moved on since."""


class Column(Struct, frozen=True):
    """A point on the chart, in hundredths of its width and from its top."""

    point: Point
    x: float
    y: float
    left: float
    width: float
    slip: Decision | None


class Tally(Struct, frozen=True):
    """One fighter's decisions."""

    name: str
    side: str
    decisions: list[Decision]
    grades: Counter[str]


def tallies(review: Review) -> list[Tally]:
    by_name: dict[str, list[Decision]] = {}
    for each in review.decisions:
        by_name.setdefault(each.fighter, []).append(each)
    return [
        Tally(name, own[0].side, own, Counter(each.grade for each in own)) for name, own in by_name.items()
    ]


def verdict(review: Review) -> str:
    """How well people chose, in a sentence."""
    made = [each for each in review.decisions if each.by_person]
    if not made:
        return "No decision has been looked at." if review.partial else "No person had a choice to make."
    grades = Counter(each.grade for each in made)
    slips = [counted(grades[name], name) for name in reversed(SLIPS) if grades[name]]
    found = listed(slips) or ("no slip so far" if review.partial else "no clear slip")
    return f"{counted(len(made), 'decision')}, with {found}."


def points(figure: Estimate, signed: bool = False) -> str:
    """`2.8` or `-12.0 ±3.1`."""
    return f"{figure.points(signed=signed)} {margin(figure)}".strip()


def margin(figure: Estimate) -> str:
    return figure.plus_minus() if figure.margin else ""


def ending(review: Review) -> str:
    """What the account's last figure is."""
    if not review.outcome:
        return "Now"
    return "Won" if review.account and review.account.result.value == 1 else "Not won"


def _height(chance: float) -> float:
    return round(100 - 100 * min(1.0, max(0.0, chance)), 2)


def _columns(review: Review) -> list[Column]:
    """Each round is as wide as any other, and its points share it evenly."""
    first, *rest = review.chart
    rounds = [list(own) for _, own in groupby(rest, lambda each: each.round)]
    xs = [0.0] + [
        100 * (at + (place + 1) / len(own)) / len(rounds)
        for at, own in enumerate(rounds)
        for place in range(len(own))
    ]
    edges = [0.0, *((one + other) / 2 for one, other in pairwise(xs)), 100.0]
    slips = {each.number: each for each in review.decisions if each.slip}
    return [
        Column(point, round(x, 2), _height(point.chance.value), left, right - left, slips.get(point.number))
        for point, x, left, right in zip([first, *rest], xs, edges, edges[1:], strict=False)
    ]


def _rounds(review: Review) -> list[tuple[float, float, int]]:
    """Where each labelled round starts, its width, and its number."""
    numbers = [number for number, _ in groupby(each.round for each in review.chart[1:])]
    placed = [(100 * at / len(numbers), 100 / len(numbers), number) for at, number in enumerate(numbers)]
    return placed[:: ceil(len(numbers) / MOST_ROUNDS_LABELLED) or 1]


def _curve(columns: Iterable[Column], margins: int = 0) -> str:
    chances = ((each.x, each.point.chance) for each in columns)
    return " ".join(f"{x},{_height(chance.value + margins * chance.margin)}" for x, chance in chances)


def _bars(account: Account) -> list[tuple[float, float]]:
    """Where each figure's bar starts, and its width, so that each takes up where the last left off."""
    levels = [0.0]
    for figure in (account.start, account.decisions, account.edits, account.luck):
        levels.append(levels[-1] + figure.value)
    low, span = min(levels), max(1.0, *levels) - min(levels)
    ends = [*pairwise(levels), (0.0, account.result.value)]
    return [(100 * (min(pair) - low) / span, 100 * abs(pair[1] - pair[0]) / span) for pair in ends]


def html(review: Review, served: Served | None = None) -> str:
    columns = _columns(review) if review.chart else []
    return template("review.html.jinja").render(
        review=review,
        served=served,
        columns=columns,
        rounds=_rounds(review),
        line=_curve(columns),
        band=f"{_curve(columns, 1)} {_curve(reversed(columns), -1)}",
        bars=_bars(review.account) if review.account else [],
        tallies=tallies(review),
        verdict=verdict(review),
        ending=ending(review),
        margin=margin,
        marks=MARKS,
        slip_grades={name: round(100 * least) for name, least in SLIPS.items()},
        counted=counted,
    )
