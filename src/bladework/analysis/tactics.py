"""Swapping the `best` tactics in and out of a fight. Nothing here needs NumPy."""

from bladework.engine.fight import Fight, Moment
from bladework.engine.sampled import SampledTable


def best_players(fight: Fight) -> list[int]:
    return [index for index, entrant in enumerate(fight.entrants) if entrant.tactics == "best"]


def without_best(fight: Fight) -> Fight:
    """The same fight, with `default` standing in for `best`."""
    for index in best_players(fight):
        fight = fight.with_entrant(index, tactics="default")
    return fight


def opening(fight: Fight) -> Moment:
    return Moment(SampledTable(fight).opening)
