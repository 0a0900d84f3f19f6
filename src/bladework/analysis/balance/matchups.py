"""Tactics against tactics, and the best maneuver by both fighters' health."""

from bladework.analysis.balance.cells import Bench
from bladework.analysis.balance.study import Inquiry
from bladework.analysis.strategies import DEFAULT, Plan
from bladework.analysis.tasks import Chart
from bladework.report.balance import HealthMap, Matchups

HABITS_IN_A_DUEL, HABITS_IN_A_SKIRMISH = 3, 2
ENOUGH_FIGHTS = 2_500


def matchups(inquiry: Inquiry, bench: Bench) -> Matchups:
    """Plain and default tactics, and the maneuvers that did best, for whichever side can use them."""
    arena = inquiry.arena
    most = HABITS_IN_A_DUEL if len(arena.fight.entrants) == 2 else HABITS_IN_A_SKIRMISH
    used = [name for name, cell in inquiry.always.items() if name in cell.played.used]
    best_first = sorted(used, key=lambda name: -inquiry.always[name].win)
    open_to_foes, _ = arena.survey(bench, arena.foes, 0.05)

    def plans(names: list[str]) -> dict[str, Plan]:
        habits = [name for name in names if name != arena.basic][:most]
        return {"plain": arena.plain, "default": DEFAULT} | {
            f"always {name}": arena.always(name) for name in habits
        }

    ours, theirs = plans(best_first), plans([name for name in best_first if name in open_to_foes])
    rows = [[arena.cell(plan, reply) for reply in theirs.values()] for plan in ours.values()]
    # A cell that the verdicts rest on is left as it is, so that its figure is the same wherever it is shown.
    fresh = [cell for row in rows for cell in row if not cell.figure]
    bench.measure(fresh, 0.6)
    while bench.left and bench.sharpen(fresh, bench.left, ENOUGH_FIGHTS):
        pass
    return Matchups(tuple(ours), tuple(theirs), tuple(tuple(cell.figure for cell in row) for row in rows))


def health_map(inquiry: Inquiry, bench: Bench) -> HealthMap | None:
    """For a duel whose best play is solved, if only among a shortlist."""
    arena, best = inquiry.arena, inquiry.best
    leader = best.cells[0] if best.solved else best.leader
    if not leader or arena.plans[leader].tactics != "best":
        return None
    cells = next(iter(bench.pool.answers([Chart(leader.fight, arena.team[0], int(bench.budget) + 1)])), ())
    if not any(cell.maneuver for cell in cells):
        return None
    return HealthMap(cells, () if best.solved else tuple(best.uses(leader)))
