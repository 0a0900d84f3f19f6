"""Tactics against tactics, and the best maneuver by both fighters' health."""

from msgspec import Struct

from bladework.analysis.balance.study import Judge
from bladework.analysis.race import ENOUGH_FIGHTS, Race, ranked
from bladework.analysis.strategies import DEFAULT, Strategy, measure
from bladework.analysis.tasks import SOLVER_PACE
from bladework.engine.errors import TooMuchWork
from bladework.engine.fight import Fight
from bladework.report.balance import HealthMap, Matchups, Opening
from bladework.report.estimate import Estimate

HABITS_IN_A_DUEL, HABITS_IN_A_SKIRMISH = 3, 2


def matchups(judge: Judge, race: Race) -> Matchups:
    """Plain and default tactics, and the maneuvers that did best, for whichever side can use them."""
    strategies = judge.strategies
    most = HABITS_IN_A_DUEL if len(strategies.fight.entrants) == 2 else HABITS_IN_A_SKIRMISH
    used = [name for name, each in judge.always.items() if name in each.score.used]
    best_first = sorted(used, key=lambda name: -judge.always[name].win)
    open_to_foes, _ = strategies.survey(race, strategies.foes, 0.05)

    def with_habits(names: list[str]) -> dict[str, Strategy]:
        habits = [name for name in names if name != strategies.basic][:most]
        return {"plain": strategies.plain, "default": DEFAULT} | {
            f"always {name}": strategies.always(name) for name in habits
        }

    ours, theirs = with_habits(best_first), with_habits([name for name in best_first if name in open_to_foes])
    rows = [[strategies.candidate(own, reply) for reply in theirs.values()] for own in ours.values()]
    # One that the verdicts rest on is left as it is, so that its figure is the same wherever it is shown.
    fresh = [each for row in rows for each in row if not each.estimate]
    measure(race, fresh, 0.6)
    race.settle(lambda: fresh, ENOUGH_FIGHTS)
    return Matchups(tuple(ours), tuple(theirs), tuple(tuple(each.estimate for each in row) for row in rows))


def health_map(judge: Judge, race: Race) -> HealthMap | None:
    """For a duel whose best play is solved, if only among a shortlist."""
    best = judge.best
    whole = [
        each for each in best.candidates if each.strategy.tactics == "best" and not each.strategy.in_part
    ]
    if not whole:
        return None
    solved = whole[0] if best.solved else ranked(whole)[0]
    task = _Mapping(solved.fight, judge.strategies.team[0], int(race.budget) + 1)
    cells = next(iter(race.pool.answers([task])), ())
    if not any(cell.maneuver for cell in cells):
        return None
    return HealthMap(cells, () if best.solved else tuple(best.uses(solved)))


class _Mapping(Struct, frozen=True):
    """The task of finding the best first maneuver at each pair of health totals, if that fits the budget."""

    fight: Fight
    actor: int
    budget: int

    def run(self) -> tuple[tuple[Opening, ...], float]:
        # Imported here so that a fight which is only sampled never waits for SciPy.
        from bladework.analysis.best_map import best_map

        try:
            found = best_map(self.fight, self.actor, budget=SOLVER_PACE * self.budget)
        except TooMuchWork:
            return (), 0
        cells = tuple(
            Opening(own, foe, cell.maneuver, Estimate(cell.win, cell.margin, "exact"), cell.lead)
            for own, row in zip(found.actor_health, found.cells, strict=True)
            for foe, cell in zip(found.foe_health, row, strict=True)
        )
        return cells, 0
