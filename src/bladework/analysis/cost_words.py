"""A forecast's costs in words, for the terminal and the builder alike."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from math import ceil

from bladework.analysis.forecast import Forecast
from bladework.engine.names import listed, spoken
from bladework.report.estimate import Estimate

SELDOM = 0.005
"""Fewer uses than this in a fight would print as none."""
MOST_COPIES = 10
"""More of one kind than this share a row."""


def rows(found: Forecast, sides: Mapping[str, str]) -> list[tuple[str, list[str]]]:
    """Each row's heading and its fighters, of those whose sides are given."""
    kinds = defaultdict(list)
    for name, side in sides.items():
        kinds[found.groups.get(name, name), side].append(name)
    hordes = {
        name: (kind, names) for (kind, _), names in kinds.items() if names[MOST_COPIES:] for name in names
    }
    headed = []
    for name in sides:
        kind, names = hordes.get(name, ("", [name]))
        if name == names[0]:
            headed.append((f"{kind} (mean of {len(names)})" if kind else name, names))
    return headed


def spending(found: Forecast) -> list[str]:
    """A sentence for each fighter who spends anything."""
    lines = []
    for name, copies in rows(found, dict.fromkeys(found.uses_spent, "")):
        stocks: dict[str, float] = defaultdict(float)
        for what, uses in (stock for each in copies for stock in found.uses_spent[each].items()):
            stocks[what] += uses / len(copies)
        if spent := [f"{spoken(what)} {uses:.2f}" for what, uses in stocks.items() if uses >= SELDOM]:
            lines.append(f"Uses spent by {name}: {', '.join(spent)}.")
    return lines


def margins(found: Forecast) -> str:
    """The widest for each kind of cost that was sampled, and nothing if none was."""
    sampled, parts = found.method == "sampled", []
    if sampled or "dies" in found.sampled_costs:
        points = Estimate(0, max(found.falls_margin, found.dies_margin), "sampled").plus_minus()
        fates = ["falls"] * sampled + ["deaths"] * (not sampled or any(found.dies.values()))
        parts.append(f"{listed(fates)} {points} points")
    if sampled or "health_lost" in found.sampled_costs:
        parts.append(f"health {plus_minus(found.health_margin, 1)}")
        parts += [f"uses {plus_minus(found.uses_margin, 2)}"] if found.uses_spent else []
    return listed(parts) if parts else ""


def crowds(sides: Iterable[str]) -> list[str]:
    """Given each fighter's side: those of several, for which anyone's fall is not just one fighter's."""
    return [side for side, count in Counter(sides).items() if count > 1]


def plus_minus(margin: float, places: int) -> str:
    """Of an amount, such as health: rounded up, and never none."""
    scale = 10**places
    return f"±{max(1, ceil(margin * scale)) / scale:.{places}f}"
