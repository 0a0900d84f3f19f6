"""Best play for balance reports: solved if it fits the budget, and otherwise approximated.

A report prices each maneuver by a ban. So it races tactics that differ only in their maneuvers, where a
forecast plays a plan, whose choice of targets and ground would be credited to whichever maneuvers it uses.
"""

from collections.abc import Collection, Iterable, Sequence
from itertools import product

from bladework.analysis.race import Race, leaders, ranked
from bladework.analysis.strategies import DEFAULT, Candidate, Strategies, Strategy, measure, solve
from bladework.analysis.tactics import SOLVED
from bladework.engine.fight import Kind
from bladework.engine.names import listed
from bladework.report.estimate import Estimate

MOST_PRUNINGS = 3
WORTH_KEEPING = 0.002
"""A maneuver joins the shortlist if solved play gains this much by having it."""


class BestPlay:
    """The strategies that were measured for a team. Best play is whichever of them wins most."""

    def __init__(self, strategies: Strategies, race: Race, maneuvers: Sequence[str]) -> None:
        self._strategies, self._race, self._maneuvers = strategies, race, maneuvers
        habits = (*map(strategies.always, maneuvers), strategies.plain, DEFAULT)
        self.candidates = list(dict.fromkeys(map(strategies.candidate, habits)))
        self.solved = False

    def search(self) -> None:
        """Each solution is solved again without each maneuver, to learn what that is worth."""
        if solved := self._solve_with_bans(self._maneuvers):
            self.candidates, self.solved = solved, True
            return
        steps = self._allowance(len(self._maneuvers) // 3)
        before = self._race.left
        in_part = self._solve([self._maneuvers], steps, in_part=True)
        cost = before - self._race.left
        self._try_fixed_tactics()
        if not (leader := self.leader):
            return
        # Without its bans beside it, a stronger play would make every maneuver seem to be needed.
        bans = _each_without(self._maneuvers, self.uses(in_part[0])) if in_part else []
        if in_part and in_part[0].win > leader.win and cost * len(bans) < self._race.left:
            self.candidates += in_part + self._solve(bans, steps, in_part=True)
        self.candidates += self._solve_shortlist(leader)

    @property
    def leader(self) -> Candidate | None:
        return next(iter(ranked(self.candidates)), None)

    def without(self, maneuver: str) -> list[Candidate]:
        return [each for each in self.candidates if maneuver not in self.uses(each)]

    def uses(self, candidate: Candidate) -> list[str]:
        if candidate.strategy.tactics == "best" and not candidate.strategy.in_part:
            return [name for name in self._maneuvers if name not in candidate.strategy.banned]
        return [name for name in self._maneuvers if name in candidate.score.used]

    def over(self, others: Iterable[Candidate]) -> Estimate | None:
        """How far best play leads the best of these. The margin covers any doubt about which is best."""
        best, rivals = leaders(self.candidates), leaders(others)
        if not best or not rivals:
            return None
        leads = [[each.over(rival) for rival in rivals] for each in best]
        value, low, high = (
            max(0.0, *(min(getattr(lead, end) for lead in row) for row in leads))
            for end in ("value", "low", "high")
        )
        fights = min((lead.fights for row in leads for lead in row if lead.fights), default=None)
        return Estimate(value, max(high - value, value - low), "sampled" if fights else "exact", fights)

    def words(self, candidate: Candidate) -> str:
        """A sentence on how best play was arrived at, if it is taken to be this candidate."""
        if self.solved:
            return SOLVED
        tactics, banned = (
            candidate.strategy.tactics,
            sorted(candidate.strategy.banned.intersection(self._maneuvers)),
        )
        if candidate.strategy.in_part:
            how = "solving the likeliest situations around the default tactics"
        elif tactics == "best":
            how, banned = f"solved play with only {listed(self.uses(candidate))}", []
        else:
            how = f"the {tactics} tactics" if isinstance(tactics, str) else f"always using {listed(tactics)}"
        without = f" without {listed(banned, 'or')}" if banned else ""
        tried = len(ranked(self.candidates))
        among = f", out of {tried} ways of playing that were tried" if tried > 1 else ""
        return f"Best play is approximated by {how}{without}{among}."

    def _try_fixed_tactics(self) -> None:
        measure(self._race, self.candidates, 0.2, watch=True)
        pruned = self._strategies.candidate(DEFAULT)
        self._try([*self._combinations(), *self._sparing(pruned)])
        # A ban is priced against the leader, so each new leader has its own bans tried.
        for _ in range(MOST_PRUNINGS):
            if not (self._race.left and self.leader and self.leader.over(pruned).low > 0):
                break
            pruned = self.leader
            self._try(self._sparing(pruned))

    def _try(self, strategies: Iterable[Strategy]) -> None:
        more = [each for each in map(self._strategies.candidate, strategies) if each not in self.candidates]
        measure(self._race, more, min(0.15, 0.015 * len(more)), watch=True)
        self.candidates += more

    def _sparing(self, candidate: Candidate) -> list[Strategy]:
        """The same tactics, with one more of the maneuvers that they use banned."""
        strategy = candidate.strategy
        return [Strategy(strategy.tactics, strategy.banned | {name}) for name in self.uses(candidate)]

    def _combinations(self) -> list[Strategy]:
        """The actions that did best on their own, with the powers, the defence and the extras that helped."""
        strategies = self._strategies
        wins = {name: strategies.candidate(strategies.always(name)).win for name in self._maneuvers}
        plain = strategies.candidate(strategies.plain).win
        helpful = sorted((name for name in wins if wins[name] > plain), key=lambda name: -wins[name])

        def best_of(kind: Kind, most: int) -> list[str]:
            return [name for name in helpful if strategies.fight.maneuvers[name].kind is kind][:most]

        actions, extras = best_of(Kind.ACTION, 2), best_of(Kind.EXTRA, 2)
        # A power comes first in a list, since it is legal only while its uses last.
        lists = product(
            [(), tuple(best_of(Kind.POWER, 3))],
            [(), *((name,) for name in actions), tuple(actions)],
            [(), tuple(best_of(Kind.DEFENSE, 1))],
            [(), tuple(extras[:1]), tuple(extras)],
        )
        joined = dict.fromkeys(sum(parts, ()) for parts in lists)
        return [Strategy(names) for names in joined if len(names) > 1]

    def _solve_shortlist(self, leader: Candidate) -> list[Candidate]:
        """Solve with only what the leader uses, then try each other maneuver, and keep those that pay."""
        core = {self._strategies.basic, *self.uses(leader)}
        others = [name for name in self._maneuvers if name not in core]
        steps = self._allowance(len(self._maneuvers) + 2)
        if not (base := self._solve([core], steps)):
            return []
        trials = self._solve([{*core, name} for name in others], steps)
        paying = [each for each in trials if each.over(base[0]).low > WORTH_KEEPING]
        for kept in (paying, paying[:2], paying[:1], []):
            shortlist = [name for name in self._maneuvers if name in core.union(*map(self.uses, kept))]
            if solved := self._solve_with_bans(shortlist):
                return trials + solved
        return trials

    def _solve_with_bans(self, maneuvers: Collection[str]) -> list[Candidate]:
        """Solved play with these maneuvers, and then with each of them banned. Empty if it does not fit."""
        steps = self._allowance(len(maneuvers))
        whole = self._solve([maneuvers], steps)
        return whole + self._solve(_each_without(maneuvers, maneuvers if whole else ()), steps)

    def _solve(
        self, shortlists: Iterable[Collection[str]], steps: float, *, in_part: bool = False
    ) -> list[Candidate]:
        strategies = self._strategies
        candidates = [
            strategies.candidate(strategies.best_among(each, in_part=in_part)) for each in shortlists
        ]
        solve(self._race, candidates, steps)
        return ranked(candidates)

    def _allowance(self, solves: int) -> float:
        """The steps for each. Few use all that they are allowed, and a hopeless one gives up early."""
        return self._race.left / max(1, min(solves, 2 + solves / 2))


def _each_without(maneuvers: Collection[str], bans: Iterable[str]) -> list[list[str]]:
    return [[name for name in maneuvers if name != banned] for banned in bans]
