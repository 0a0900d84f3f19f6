"""The pieces of work that go to other processes. Each depends on its own fields alone."""

from collections import Counter, defaultdict
from typing import Any

from msgspec import Struct

from bladework.analysis.budget import Work
from bladework.analysis.sampling.samplers import LONGEST_TRIAL
from bladework.analysis.tactics import opening
from bladework.analysis.tally import tidy
from bladework.engine.choices import Asks, Choice
from bladework.engine.errors import TooMuchWork
from bladework.engine.fight import Fight
from bladework.engine.sampled import SampledTable
from bladework.report.balance import Opening
from bladework.report.estimate import Estimate

Team = tuple[int, ...]
"""The judged fighters, by index. They are all of one side."""

SOLVER_PACE = 3
"""The solver gets through this many of its steps in the time that one is played."""


class Solve(Struct, frozen=True):
    """A side's exact chance in a duel, or None if that would pass the budget."""

    fight: Fight
    side: str
    budget: int

    def run(self) -> tuple[Estimate | None, float]:
        # Imported here so that a fight which is only sampled never waits for SciPy.
        from bladework.analysis.exact.duel import Duel

        work, start = Work(SOLVER_PACE * self.budget), opening(self.fight)
        try:
            fates, _ = Duel(self.fight, start).fates(start, work)
        except TooMuchWork:
            return None, (work.budget - work.left) / SOLVER_PACE
        win = sum(chance for result, chance in fates.endings.items() if result.winner == self.side)
        return Estimate(tidy(win, 9), tidy(fates.unexplored, 9), "exact"), (
            work.budget - work.left
        ) / SOLVER_PACE


class Chart(Struct, frozen=True):
    """The best first maneuver at each pair of health totals, or none if that would pass the budget."""

    fight: Fight
    actor: int
    budget: int

    def run(self) -> tuple[tuple[Opening, ...], float]:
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


class Played(Struct):
    fights: int = 0
    won: int = 0
    """A bit for each fight."""
    steps: int = 0
    used: set[str] = set()


class Play(Struct, frozen=True):
    """Numbered fights. Each number has its own dice, whatever the tactics, so that luck cancels out."""

    fight: Fight
    team: Team
    seed: int
    numbers: range
    most_steps: float = float("inf")

    def run(self) -> tuple[Played, float]:
        played = _Watcher(self.fight, self.team).watch(self)
        return played, played.steps


class Seen(Struct):
    fights: int
    legal: set[str]
    barred: dict[str, Counter[str]]
    """How often each reason was given."""


class Survey(Struct, frozen=True):
    """Which maneuvers are ever legal for the team in some fights, and why the others are not."""

    play: Play

    def run(self) -> tuple[Seen, float]:
        table = _Surveyor(self.play.fight, self.play.team)
        played = table.watch(self.play)
        return Seen(played.fights, table.legal, dict(table.barred)), played.steps


class _Watcher(SampledTable):
    """Notes the maneuvers that the team uses."""

    def __init__(self, fight: Fight, team: Team) -> None:
        super().__init__(fight)
        self._team = frozenset(team)
        self._answers: set[Any] = set()

    def watch(self, play: Play) -> Played:
        played, side = Played(), self.fighters[play.team[0]].side
        for number in play.numbers:
            self.reseed(f"{play.seed}/{number}")
            played.won |= (self.play(None, LONGEST_TRIAL).winner == side) << played.fights
            played.fights += 1
            played.steps += self.steps + len(self.fighters)
            if played.steps >= play.most_steps:
                break
        played.used = {part for answer in self._answers for part in str(answer).split("+")}
        return played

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
        self.barred: dict[str, Counter[str]] = defaultdict(Counter)

    def _note(self, choice: Choice[Any], answer: Any) -> None:
        for option in choice.options:
            if option in self.legal or option in choice.who.ruled_out:
                continue
            if reason := choice.why_not(option):
                self.barred[option][reason] += 1
            else:
                self.legal.update([option, *str(option).split("+")])
