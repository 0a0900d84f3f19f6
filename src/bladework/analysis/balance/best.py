"""Best play: solved where the duel fits the budget, and otherwise the best of many ways of playing."""

from collections.abc import Collection, Iterable, Sequence
from itertools import product

from bladework.analysis.balance.cells import Bench, Cell, contenders, ranked
from bladework.analysis.strategies import DEFAULT, Arena, Plan
from bladework.engine.fight import Kind
from bladework.engine.names import listed
from bladework.report.estimate import Estimate

MOST_PRUNINGS = 3
WORTH_KEEPING = 0.002
"""A maneuver joins the shortlist if solved play gains this much by having it."""


class BestPlay:
    """The ways of playing that were measured. Best play is whichever of them wins most."""

    def __init__(self, arena: Arena, bench: Bench, legal: Sequence[str]) -> None:
        self._arena, self._bench, self._legal = arena, bench, legal
        self.cells = [arena.cell(plan) for plan in (*map(arena.always, legal), DEFAULT)]
        self.solved = False

    def search(self) -> None:
        if solved := self._solve_with_bans(self._legal):
            self.cells, self.solved = solved, True
            return
        pruned = self._arena.cell(DEFAULT)
        self._try([*self._combinations(), *self._sparing(pruned)])
        # A ban is priced against the leader, so each new leader has its own bans tried.
        for _ in range(MOST_PRUNINGS):
            if not (self._bench.left and self.leader and self.leader.over(pruned).low > 0):
                break
            pruned = self.leader
            self._try(self._sparing(pruned))
        if self.leader:
            self.cells += self._solve_shortlist(self.leader)

    @property
    def leader(self) -> Cell | None:
        return next(iter(ranked(self.cells)), None)

    def without(self, maneuver: str) -> list[Cell]:
        return [cell for cell in self.cells if maneuver not in self.uses(cell)]

    def uses(self, cell: Cell) -> list[str]:
        plan = self._arena.plans[cell]
        if plan.tactics == "best":
            return [name for name in self._legal if name not in plan.banned]
        return [name for name in self._legal if name in cell.played.used]

    def over(self, others: Iterable[Cell]) -> Estimate | None:
        """How far best play leads the best of these. The margin covers any doubt about which is best."""
        best, rivals = contenders(self.cells), contenders(others)
        if not best or not rivals:
            return None
        leads = [[cell.over(rival) for rival in rivals] for cell in best]
        value, low, high = (
            max(0.0, *(min(getattr(lead, end) for lead in row) for row in leads))
            for end in ("value", "low", "high")
        )
        fights = min((lead.fights for row in leads for lead in row if lead.fights), default=None)
        return Estimate(value, max(high - value, value - low), "sampled" if fights else "exact", fights)

    def words(self) -> str:
        if self.solved:
            return "Best play is solved."
        if not self.leader:
            return ""
        plan = self._arena.plans[self.leader]
        how = f"{plan.tactics} tactics" if isinstance(plan.tactics, str) else f"always {listed(plan.tactics)}"
        if plan.tactics == "best":
            how = f"solved play with only {listed(self.uses(self.leader))}"
        elif plan.banned:
            how += f" without {listed(sorted(plan.banned), 'or')}"
        return (
            f"Best play is approximated by the best of {len(ranked(self.cells))} ways of playing: {how}. "
            "Perfect play may do better, and the verdicts are measured against this."
        )

    def _try(self, plans: Iterable[Plan]) -> None:
        more = [cell for cell in map(self._arena.cell, plans) if cell not in self.cells]
        self._bench.measure(more, min(0.15, 0.015 * len(more)), watch=True)
        self.cells += more

    def _sparing(self, cell: Cell) -> list[Plan]:
        """The same tactics, with one more of the maneuvers that they use banned."""
        plan = self._arena.plans[cell]
        return [Plan(plan.tactics, plan.banned | {name}) for name in self.uses(cell)]

    def _allowance(self, solves: int) -> float:
        """The steps for each. Few use all that they are allowed, and a hopeless one gives up early."""
        return self._bench.left / min(solves, 2 + solves / 2)

    def _solve_with_bans(self, maneuvers: Collection[str]) -> list[Cell]:
        """Solved play with these maneuvers, and then with each of them banned. Empty if it does not fit."""
        steps = self._allowance(len(maneuvers))
        whole = self._solve([maneuvers], steps)
        bans = [[other for other in maneuvers if other != name] for name in maneuvers] if whole else []
        return whole + self._solve(bans, steps)

    def _solve(self, shortlists: Iterable[Collection[str]], steps: float) -> list[Cell]:
        cells = [self._arena.cell(self._arena.best_among(each)) for each in shortlists]
        self._bench.solve(cells, steps)
        return ranked(cells)

    def _combinations(self) -> list[Plan]:
        """The actions that did best on their own, with the defence and the extras that helped."""
        arena = self._arena
        wins = {name: arena.cell(arena.always(name)).win for name in self._legal}
        helpful = sorted(
            (name for name in wins if wins[name] > wins[arena.basic]), key=lambda name: -wins[name]
        )

        def best_of(kind: Kind, most: int) -> list[str]:
            return [name for name in helpful if arena.fight.maneuvers[name].kind is kind][:most]

        actions, extras = best_of(Kind.ACTION, 2), best_of(Kind.EXTRA, 2)
        orders = product(
            [(), *((name,) for name in actions), tuple(actions)],
            [(), tuple(best_of(Kind.DEFENSE, 1))],
            [(), tuple(extras[:1]), tuple(extras)],
        )
        return [Plan(names) for parts in orders if len(names := sum(parts, ())) > 1]

    def _solve_shortlist(self, leader: Cell) -> list[Cell]:
        """Solve with only what the leader uses, then try each other maneuver, and keep those that pay."""
        core = {self._arena.basic, *self.uses(leader)}
        others = [name for name in self._legal if name not in core]
        steps = self._allowance(len(self._legal) + 2)
        if not (base := self._solve([core], steps)):
            return []
        trials = self._solve([{*core, name} for name in others], steps)
        paying = [cell for cell in trials if cell.over(base[0]).low > WORTH_KEEPING]
        for cells in (paying, paying[:2], paying[:1], []):
            shortlist = [name for name in self._legal if name in core.union(*map(self.uses, cells))]
            if solved := self._solve_with_bans(shortlist):
                return trials + solved
        return trials
