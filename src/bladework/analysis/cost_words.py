"""A forecast's costs in words, for the terminal and the builder alike."""

from collections import Counter
from collections.abc import Iterable
from math import ceil

from bladework.analysis.forecast import Forecast
from bladework.engine.names import listed, spoken
from bladework.report.estimate import Estimate

SELDOM = 0.005
"""Fewer uses than this in a fight would print as none."""


def spending(found: Forecast) -> list[str]:
    """A sentence for each fighter who spends anything."""
    lines = []
    for name, stocks in found.uses_spent.items():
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
