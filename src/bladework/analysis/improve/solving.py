"""A duel's changes, each solved exactly."""

from msgspec import Struct, structs

from bladework.analysis.budget import Work
from bladework.analysis.costs import costs_of
from bladework.analysis.improve.findings import Worth
from bladework.analysis.ledger import Ledger
from bladework.analysis.tactics import opening
from bladework.analysis.tally import Tally, tidy
from bladework.analysis.tasks import SOLVER_PACE
from bladework.engine.errors import TooMuchWork
from bladework.engine.fight import Fight


class Solving(Struct, frozen=True):
    """The task of solving one duel, if that fits the budget."""

    fight: Fight
    actor: int
    budget: int

    def run(self) -> tuple[Worth | None, float]:
        # Imported here so that a fight which is only sampled never waits for SciPy.
        from bladework.analysis.exact.bills import bills, floors
        from bladework.analysis.exact.duel import Duel

        fight, work = self.fight, Work(SOLVER_PACE * self.budget)
        start, entrant = opening(fight), fight.entrants[self.actor]
        ledger = Ledger.at(fight, start)
        try:
            duel = Duel(fight, start, floors=floors(ledger, start.state))
            fates, _ = duel.fates(start, work)
        except TooMuchWork:
            return None, min(work.spent / SOLVER_PACE, self.budget)
        priced = bills(duel.graph, fates, ledger, start.state)
        tally, unexplored = Tally(1, priced.chances), tidy(fates.margin)
        lost = costs_of(ledger, tally, tidy(unexplored + priced.unpriced)).lost[self.actor]
        return Worth(tally.wins[entrant.side], unexplored, lost.value, lost.margin), work.spent / SOLVER_PACE


def gained(before: Worth, after: Worth, scale: float) -> Worth:
    return structs.replace(
        after,
        wins=round(after.wins - before.wins, 10),
        margin=after.margin + before.margin,
        health=round(before.health - scale * after.health, 9),
        health_margin=after.health_margin + before.health_margin,
    )
