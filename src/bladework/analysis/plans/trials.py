"""Playing plans on the same dice, here or on other cores, within a budget."""

import threading
import uuid
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from math import inf

from msgspec import Struct

from bladework.analysis.budget import Progress
from bladework.analysis.plans.orders import Orders, briefed
from bladework.analysis.sampling.paired import PairedTable
from bladework.analysis.tactics import Team
from bladework.analysis.workers import share_out
from bladework.engine.fight import Fight, Moment
from bladework.engine.tactics import tactic

WIN = 0.2
"""What a win adds to a score, beside the share of health that is left."""
LEAST_TO_SHARE = 100_000
"""A smaller budget is spent before other processes could start."""


class Outcome(Struct, frozen=True):
    won: bool
    lost: int
    """The side's health. One who falls loses all that it had."""
    dealt: int
    """The same of its foes, for whom fleeing counts as falling."""
    score: float
    """Above 0 by the share of its health that the side has left if it wins, and otherwise below by the foes'
    share. That says far more of one fight than who won it."""
    steps: int


class TrialTable(PairedTable):
    def __init__(self, fight: Fight, team: Team, start: Moment | None) -> None:
        super().__init__(fight)
        self.team, self.start = team, start
        self.take_up(start)
        self._side = self.fighters[team[0]].side
        present = [each for each in self.fighters if each.fighting or each.returning]
        self._ours = {each.index: self.health[each.index] for each in present if each.side == self._side}
        self._theirs = {each.index: self.health[each.index] for each in present if each.side != self._side}

    def trial(self, orders: Orders, seed: str, most_steps: float = inf) -> Outcome:
        """One fight. If it is cut short, it is not won."""
        for index in self.team:
            self.tactics[index] = tactic(self.fight, briefed(self.fight, index, orders))
        self.reseed(seed)
        self.take_up(self.start)
        while self.result is None and self.steps < most_steps:
            self._play_round(most_steps)
        fallen, fled = (self.result.fallen, self.result.fled) if self.result else ((), ())
        ours, theirs = self._left(self._ours, fallen), self._left(self._theirs, (*fallen, *fled))
        had, they_had = sum(self._ours.values()), sum(self._theirs.values())
        won = self.result is not None and self.result.winner == self._side
        score = WIN + ours / max(1, had) if won else -theirs / max(1, they_had)
        return Outcome(won, had - ours, they_had - theirs, score, self.steps + len(self.fighters))

    def _left(self, fighters: dict[int, int], gone: Sequence[int]) -> int:
        return sum(max(0, self.health[index]) for index in fighters.keys() - gone)


Heat = Sequence[tuple[Orders, str]]
"""Some fights to play in one place, each by its plan and the seed of its dice."""


@dataclass(frozen=True)
class _Job:
    """All that a worker needs. Copies are equal, so a worker keeps one table for all of a job's heats."""

    name: uuid.UUID
    fight: Fight = field(compare=False)
    team: Team = field(compare=False)
    start: Moment | None = field(compare=False)


class Trials:
    """Counts the work, and tells `progress` of it."""

    def __init__(
        self,
        fight: Fight,
        team: Team,
        start: Moment | None,
        budget: float,
        jobs: int | None = 1,
        progress: Progress | None = None,
    ) -> None:
        self.fight, self.team, self.start, self.budget = fight, team, start, budget
        self.spent = 0.0
        self._job, self._progress = _Job(uuid.uuid4(), fight, team, start), progress
        self._jobs = jobs if budget >= LEAST_TO_SHARE else 1
        self._table = TrialTable(fight, team, start)

    @property
    def left(self) -> float:
        return self.budget - self.spent

    def spend(self, steps: float) -> None:
        self.spent += steps
        if self._progress:
            self._progress(min(self.spent, self.budget), self.budget)

    def play(self, heats: Sequence[Heat], most_steps: float) -> Iterator[list[Outcome]]:
        """The outcomes of each heat, in order."""
        if self._jobs == 1:
            played: Iterator[list[Outcome]] = (_play(self._table, heat, most_steps) for heat in heats)
        else:
            played = share_out(_play_afar, ((self._job, heat, most_steps) for heat in heats), self._jobs)
        for outcomes in played:
            self.spend(sum(each.steps for each in outcomes))
            yield outcomes


def _play(table: TrialTable, heat: Heat, most_steps: float) -> list[Outcome]:
    return [table.trial(orders, seed, most_steps) for orders, seed in heat]


def _play_afar(job: _Job, heat: Heat, most_steps: float) -> list[Outcome]:
    return _play(_table(job, threading.get_ident()), heat, most_steps)


@lru_cache(maxsize=2)
def _table(job: _Job, thread: int) -> TrialTable:
    return TrialTable(job.fight, job.team, job.start)
