"""Swapping the `best` tactics in and out of a fight. Nothing here needs NumPy."""

from bladework.engine.fight import Fight, Moment, Result
from bladework.engine.sampled import SampledTable

Team = tuple[int, ...]
"""Some fighters of one side, by index."""

SOLVED = "Best play is solved."
IMPASSE = "The sides have no way to reach one another, so the fight is a stalemate at once."


def best_players(fight: Fight) -> list[int]:
    return [index for index, entrant in enumerate(fight.entrants) if entrant.tactics == "best"]


def without_best(fight: Fight) -> Fight:
    """The same fight, with `default` standing in for `best`."""
    for index in best_players(fight):
        fight = fight.with_entrant(index, tactics="default")
    return fight


def opening(fight: Fight) -> Moment:
    return Moment(SampledTable(fight).opening)


def impasse(fight: Fight, start: Moment) -> Result | None:
    """The stalemate, if the map keeps the sides apart and the first round has yet to begin."""
    if not fight.map or start.state.round or start.state.result:
        return None
    table = SampledTable(without_best(fight))
    table.take_up(start)
    return table.play(start) if table.grid.at_impasse() else None
