"""What a solved duel costs, read off the pairs of health totals at which it comes to rest."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import product

import numpy as np
from msgspec import Struct

from bladework.analysis.exact.block import Floats
from bladework.analysis.exact.graph import Ending, Graph
from bladework.analysis.exact.sweeps import Fates
from bladework.analysis.ledger import FAR, Bill, Ledger
from bladework.engine.fight import State
from bladework.engine.sampled import STALEMATE

DEEPEST = 30
"""The grid follows health this far below zero at most, to tell the dead from the fallen."""


class Bills(Struct, frozen=True):
    chances: dict[Bill, float]
    unpriced: float
    """The chance of the stalemates whose cost the solver does not know."""
    deaths_known: bool


def floors(ledger: Ledger, start: State) -> list[int]:
    """For each fighter, the health below which nothing more can be learnt."""
    return [
        next((left for left in range(0, -DEEPEST - 1, -1) if ledger.is_fatal(index, left, nonlethal)), 0)
        for index, nonlethal in enumerate(start.nonlethal)
    ]


def bills(graph: Graph, fates: Fates, ledger: Ledger, start: State) -> Bills:
    chances: dict[Bill, float] = defaultdict(float)
    for (bands, result), by_place in fates.resting.items():
        if not isinstance(result, Ending) and ledger.had:
            # Fighters who can do each other no more harm may still spend what they have.
            continue
        marks = result.marks if isinstance(result, Ending) else ledger.marks
        spans = graph.grid.spans(bands)
        health = [axis.top - np.array(span) for axis, span in zip(graph.grid.axes, spans, strict=True)]
        block = by_place.reshape(len(spans[0]), len(spans[1]))
        fates_of = (_alive_and_dead(ledger, at, health[at], start.nonlethal[at]) for at in (0, 1))
        for (first_dies, rows), (second_dies, columns) in product(*fates_of):
            part = block[rows][:, columns]
            if (chance := float(part.sum())) > 0:
                left = (
                    float(part.sum(axis=1) @ health[0][rows].clip(0)) / chance,
                    float(part.sum(axis=0) @ health[1][columns].clip(0)) / chance,
                )
                dead = [at for at, dies in enumerate((first_dies, second_dies)) if dies or at in marks.killed]
                chances[ledger.bill(result, left, dead, marks)] += chance
    priced = sum(chance for bill, chance in chances.items() if bill.result.stalemate)
    unpriced = max(0.0, sum(chance for end, chance in fates.endings.items() if end.stalemate) - priced)
    chances[Bill(STALEMATE)] += unpriced
    return Bills(chances, unpriced, all(_tells_death(graph, ledger, start, index) for index in (0, 1)))


def _alive_and_dead(
    ledger: Ledger, index: int, health: Floats, nonlethal: int
) -> Iterator[tuple[bool, slice]]:
    """The health totals come in falling order, so the dead are the last of them."""
    alive = len(health)
    while alive and health[alive - 1] <= 0 and ledger.is_fatal(index, int(health[alive - 1]), nonlethal):
        alive -= 1
    yield from ((False, slice(alive)), (True, slice(alive, None)))


def _tells_death(graph: Graph, ledger: Ledger, start: State, index: int) -> bool:
    """The grid has no place for how much harm was non-lethal, nor for health far below zero."""
    axis, nonlethal = graph.grid.axes[index], start.nonlethal[index]
    lowest = axis.top - axis.out
    varies = index in graph.table.bruised or (nonlethal and graph.heals)
    return ledger.is_fatal(index, lowest, FAR if varies else nonlethal) == ledger.is_fatal(index, -FAR)
