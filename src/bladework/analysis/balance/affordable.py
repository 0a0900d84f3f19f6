"""Refusing a report that its budget could not even begin."""

from collections.abc import Sequence

from bladework.analysis.budget import GRACE, crowding, roughly, unfinished_work
from bladework.analysis.sampling.samplers import LONGEST_FIGHT
from bladework.analysis.strategies import Strategies
from bladework.engine.errors import TooMuchWork
from bladework.engine.sampled import SampledTable

OTHER_FIGHTS = 20
"""Besides two for each maneuver: the surveys, the match-ups and the like."""
LEEWAY = 50_000
"""A second or so, by which a small report may pass its budget to give everything one fight."""
TELLING = 100
"""Times the least: enough to tell large differences."""


def check_affordable(studies: Sequence[Strategies], allowed: float, budget: int) -> None:
    """Everything that is compared needs one whole fight at least. `allowed` is the work for all of these
    studies that the `budget` gives."""
    least, most = 0.0, allowed + LEEWAY
    for done, each in enumerate(studies, 1):
        fights = 2 * len(each.allowed(each.team)) + OTHER_FIGHTS
        least += fights * _one_fight(each, max(GRACE, most / fights))
        if least > most:
            needed = least * len(studies) / done * budget / allowed
            raise TooMuchWork(
                f"a budget of {budget:,} steps does not buy even one fight for each maneuver, so it can tell "
                f"nothing. That takes about {roughly(needed):,}, and telling maneuvers apart "
                f"about {roughly(TELLING * needed):,}. Fewer fighters or a short `maneuvers` list take less."
            )


def _one_fight(strategies: Strategies, most: float) -> float:
    fight = strategies.fight
    table, weight = SampledTable(fight, "trial"), crowding(fight)
    table.play(None, min(LONGEST_FIGHT, most / weight))
    return weight * table.steps if table.result else unfinished_work(fight, weight * table.steps)
