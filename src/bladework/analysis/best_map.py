"""The best maneuver at the start of a round of a solved duel, for each pair of health totals."""

from itertools import product

from msgspec import Struct

from bladework.analysis.budget import Work, check_duel
from bladework.analysis.exact.duel import Duel, check_margin
from bladework.analysis.forecast import BUDGET
from bladework.analysis.tactics import opening
from bladework.analysis.tally import tidy
from bladework.engine.fight import Fight, Moment, State
from bladework.engine.sampled import SampledTable

MOST_TOTALS = 40


class Cell(Struct, frozen=True):
    maneuver: str
    """Empty if the actor never has a choice."""
    win: float
    lead: float
    """Over the next best maneuver."""
    margin: float


class BestMap(Struct, frozen=True):
    actor_health: tuple[int, ...]
    foe_health: tuple[int, ...]
    cells: tuple[tuple[Cell, ...], ...]
    """A row for each of the actor's totals, and in it a cell for each of the foe's."""


def best_map(fight: Fight, actor: int, *, budget: int = BUDGET) -> BestMap:
    """Each cell is the actor's first choice, had the duel opened at those totals. Totals rise, and a long
    run of them is thinned evenly. Raises `TooMuchWork` if the duel cannot be solved."""
    check_duel(fight)
    fight = fight.with_entrant(actor, tactics="best")
    table = SampledTable(fight)
    totals = [_totals(min(bands), top) for bands, top in zip(table.thresholds, table.health, strict=True)]
    situations: dict[tuple[int, ...], bytes] = {}

    def opened_at(health: tuple[int, ...]) -> Moment:
        bands = table.bands(health)
        if bands not in situations:
            situations[bands] = opening(_wounded(fight, health)).state.situation
        return Moment(State(situations[bands], health, (0, 0)))

    starts = {health: opened_at(health) for health in product(*totals)}
    duel = Duel(fight, opening(fight))
    for start in starts.values():
        duel.graph.enter(start)
    solution = duel.solve(opening(fight), Work(budget))
    check_margin(solution.worth(opening(fight))[-1])
    solution.vouch(opening(fight))

    def cell(own: int, foe: int) -> Cell:
        start = starts[(foe, own) if actor else (own, foe)]
        worths = solution.options(start, actor, at_once=False)
        best, *others = sorted(worths, key=lambda key: -worths[key][actor])
        win = worths[best][actor]
        lead = win - worths[others[0]][actor] if others else 0
        return Cell(best, tidy(win, 9), tidy(lead, 9), tidy(max(each[-1] for each in worths.values()), 9))

    own, foe = totals[actor], totals[1 - actor]
    return BestMap(own, foe, tuple(tuple(cell(mine, theirs) for theirs in foe) for mine in own))


def _totals(out: int, top: int) -> tuple[int, ...]:
    stride = -(-(top - out) // MOST_TOTALS)
    return tuple(range(top, out, -max(1, stride)))[::-1]


def _wounded(fight: Fight, health: tuple[int, ...]) -> Fight:
    for index, (entrant, left) in enumerate(zip(fight.entrants, health, strict=True)):
        fight = fight.with_entrant(index, wounds=fight.system.health(entrant.sheet) - left)
    return fight
