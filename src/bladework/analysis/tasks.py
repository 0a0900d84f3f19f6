"""The pieces of work that go to other processes. Each depends on its own fields alone."""

from collections import Counter, defaultdict
from math import inf
from typing import Any

from msgspec import Struct

from bladework.analysis.budget import Work, crowding
from bladework.analysis.race import Score
from bladework.analysis.sampling.samplers import LONGEST_FIGHT
from bladework.analysis.tactics import Team, opening
from bladework.analysis.tally import tidy
from bladework.engine.choices import Asks, Choice
from bladework.engine.errors import TooMuchWork
from bladework.engine.fight import Fight
from bladework.engine.sampled import SampledTable
from bladework.report.estimate import Estimate

SOLVER_PACE = 3
"""The solver gets through this many of its steps in the time that one is played."""
SELDOM = 0.003
"""A maneuver that is taken less often than this in a fight cannot be worth more than this to it."""


class Play(Struct, frozen=True):
    """Numbered fights, scored for the team's side."""

    fight: Fight
    team: Team
    seed: int
    numbers: range = range(0)
    most_steps: float = inf

    def run(self) -> tuple[Score, float]:
        score = _Watcher(self.fight, self.team).watch(self)
        return score, score.steps


class Solved(Struct, frozen=True):
    win: Estimate
    used: set[str]
    """The maneuvers that the team's open choices come to often enough to matter."""


class Solve(Struct, frozen=True):
    """A play's duel solved, or None if that would pass the budget."""

    play: Play
    budget: int
    in_part: bool

    def run(self) -> tuple[Solved | None, float]:
        # Imported here so that a fight which is only sampled never waits for SciPy.
        from bladework.analysis.exact.duel import Duel

        fight, (fighter,) = self.play.fight, self.play.team
        work, start = Work(SOLVER_PACE * self.budget), opening(fight)
        try:
            fates, _ = Duel(fight, start, in_part=self.in_part).fates(start, work)
        except TooMuchWork:
            return None, work.spent / SOLVER_PACE
        side = fight.entrants[fighter].side
        win = sum(chance for result, chance in fates.endings.items() if result.winner == side)
        estimate = Estimate(tidy(win, 9), tidy(fates.margin, 9), "exact")
        used = {name for (who, name), times in fates.taken.items() if who == fighter and times > SELDOM}
        return Solved(estimate, used), work.spent / SOLVER_PACE


Barred = dict[str, Counter[str]]
"""For each maneuver, how often each reason was given for barring it."""


class Survey(Struct, frozen=True):
    """Which maneuvers are ever legal for the team in some fights, and why the others are not."""

    play: Play

    def run(self) -> tuple[tuple[set[str], Barred], float]:
        table = _Surveyor(self.play.fight, self.play.team)
        steps = table.watch(self.play).steps
        return (table.legal, dict(table.barred)), steps


class _Watcher(SampledTable):
    """Notes the maneuvers that the team uses."""

    def __init__(self, fight: Fight, team: Team) -> None:
        super().__init__(fight)
        self._team = frozenset(team)
        self._answers: set[Any] = set()

    def watch(self, play: Play) -> Score:
        score, side = Score(), self.fighters[play.team[0]].side
        for number in play.numbers:
            self.reseed(f"{play.seed}/{number}")
            score.record(
                self.play(None, LONGEST_FIGHT).winner == side,
                crowding(self.fight) * self.steps + len(self.fighters),
            )
            if score.steps >= play.most_steps:
                break
        score.used = {part for answer in self._answers for part in str(answer).split("+")}
        return score

    def _choose(self, choice: Choice[Any]) -> Any:
        answer = super()._choose(choice)
        if choice.who.index in self._team and choice.topic.asks is not Asks.DETAIL:
            self._note(choice, answer)
        return answer

    def _note(self, choice: Choice[Any], answer: Any) -> None:
        self._answers.add(answer)


class _Surveyor(_Watcher):
    def __init__(self, fight: Fight, team: Team) -> None:
        super().__init__(fight, team)
        self.legal: set[str] = set()
        self.barred: Barred = defaultdict(Counter)

    def _note(self, choice: Choice[Any], answer: Any) -> None:
        for option in choice.options:
            if option in self.legal or option in choice.who.ruled_out:
                continue
            if reason := choice.why_not(option):
                self.barred[option][reason] += 1
            else:
                self.legal.update([option, *str(option).split("+")])
