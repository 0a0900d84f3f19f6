"""How `best` fighters are played in a forecast that cannot be solved.

Advice at every choice of every fight would take hours, so one way of playing is found for them all.
"""

from msgspec import Struct

from bladework.analysis.budget import Work
from bladework.analysis.plans.finding import plan_for
from bladework.analysis.plans.orders import with_plan
from bladework.analysis.sampling.memoised import Policy
from bladework.analysis.tactics import SOLVED, Team, best_players
from bladework.engine.errors import TooMuchWork
from bladework.engine.fight import Fight, Moment

PLANNING_SHARE = 0.5
IN_PART = "Best play is approximated by solving the likeliest situations around the default tactics."
BY_DEFAULT = "Best play is approximated by the default tactics, since nothing did better."


class StandIn(Struct, frozen=True):
    fight: Fight
    words: str
    policy: Policy | None = None
    """For the choices that the fight leaves open."""


def best_sides(fight: Fight) -> dict[str, Team]:
    teams: dict[str, list[int]] = {}
    for index in best_players(fight):
        teams.setdefault(fight.entrants[index].side, []).append(index)
    return {side: tuple(team) for side, team in teams.items()}


def stand_in(
    fight: Fight, start: Moment, seed: int, budget: int, jobs: int | None, too_large: bool
) -> StandIn:
    """`too_large` says that solving the whole fight has been tried. Each side plans against the others'
    default tactics, or whichever planned last would exploit the rest."""
    teams, in_part = best_sides(fight), None
    if len(fight.entrants) == 2:
        if not too_large and (whole := _solved(fight, start, budget, in_part=False)):
            return StandIn(fight, SOLVED, whole[0])
        if (in_part := _solved(fight, start, budget, in_part=True)) and len(teams) > 1:
            return StandIn(fight, IN_PART, in_part[0])
    planned, said = fight, []
    for side, team in teams.items():
        found, orders = plan_for(
            fight, team, start, seed, int(PLANNING_SHARE * budget / len(teams)) or 1, jobs
        )
        if found.interrupted:
            raise KeyboardInterrupt
        if in_part and not (orders and found.wins and found.wins.plan > in_part[1]):
            return StandIn(fight, IN_PART, in_part[0])
        planned = with_plan(planned, team, orders)
        if orders:
            said.append(" ".join([f"For {side} it is a plan:", *(rule.text for rule in found.rules)]))
        else:
            said.append(f"For {side} nothing beat the default tactics.")
    if not any(each.plan for each in planned.entrants):
        return StandIn(planned, BY_DEFAULT)
    return StandIn(planned, " ".join(["Best play is approximated.", *said]))


def _solved(fight: Fight, start: Moment, budget: int, in_part: bool) -> tuple[Policy, float] | None:
    """With the first `best` fighter's chance of winning."""
    # Imported here so that a fight which is only sampled never waits for SciPy.
    from bladework.analysis.exact.duel import Duel

    try:
        fates, solution = Duel(fight, start, in_part=in_part).fates(start, Work(budget))
    except TooMuchWork:
        return None
    side = next(iter(best_sides(fight)))
    return solution.choice, sum(chance for result, chance in fates.endings.items() if result.winner == side)
