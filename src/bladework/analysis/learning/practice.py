"""Learning an encounter well ahead of its questions, from fights in which people try everything."""

from collections.abc import Collection, Iterator
from math import inf
from random import Random
from typing import Any

from bladework.analysis.budget import crowding
from bladework.analysis.learning.evaluator import Goal
from bladework.analysis.learning.experience import Experience, Viewpoint
from bladework.analysis.learning.learner import Judge, Lessons
from bladework.analysis.learning.luck import Harms
from bladework.analysis.learning.records import Record, RecordingTable
from bladework.analysis.moves import moves_of
from bladework.analysis.tactics import opening, without_best
from bladework.engine.choices import Asks, Choice
from bladework.engine.fight import Fight, Moment
from bladework.engine.grid.places import DESTINATION
from bladework.engine.sampled import SampledTable

STEPS = 400_000
"""The work of a whole practice: about half a minute."""
ROUNDS_AHEAD = 3
"""Fights start from the round in hand and from the next ones, since those are where the questions will be."""
DARING = 0.4
"""The chance that one of the advised takes an action by lot, in the first round of a practice fight."""
PLACES = 4
"""A move is drawn so many times as often as another action, since it has about that many intents."""
LONGEST = 1 / 50
"""Of a whole practice: the most that one fight may take."""
FEWEST_FIGHTS = 200
"""An evaluator that has seen fewer is not trusted to stand alone."""


class _DaringTable(RecordingTable):
    """Nothing is learnt from the first round of a record, so what is tried there biases no worth."""

    def __init__(self, fight: Fight, sides: Collection[str], seed: str) -> None:
        super().__init__(fight, seed)
        self._sides, self._moves, self._random = sides, moves_of(fight), Random(seed)
        self._dared: set[int] = set()

    def _choose(self, choice: Choice[Any]) -> Any:
        who = choice.who
        if self._settled or self._cuts or who.side not in self._sides:
            return super()._choose(choice)
        if choice.topic.asks is Asks.ACTION:
            self._dared.discard(who.index)
            if self._random.random() < DARING and (legal := choice.legal()):
                self._dared.add(who.index)
                odds = [PLACES if each in self._moves else 1 for each in legal]
                return self._random.choices(legal, odds)[0]
        elif choice.topic is DESTINATION and who.index in self._dared:
            return self._random.choice(choice.legal())
        return super()._choose(choice)


class Practice:
    """For advice to these sides, in a fight that stands at `start`."""

    def __init__(self, fight: Fight, sides: Collection[str], start: Moment, seed: int = 0) -> None:
        self._fight, self._sides = without_best(fight), sides
        self._table = _DaringTable(self._fight, sides, f"{seed}/practice")
        self._scout = SampledTable(self._fight, f"{seed}/ahead")
        self._weight = crowding(self._fight)
        self._longest = LONGEST * STEPS / self._weight
        self._records: list[Record] = []
        self._starts = self._starts_from(start)
        self.spent = 0.0

    def play(self, steps: float) -> None:
        end = self.spent + steps
        while self.spent < end:
            record = self._table.record(next(self._starts), inf, self._longest)
            self._records.append(record)
            self.spent += self._weight * (record.steps + 1)

    def lessons(self) -> dict[str, Lessons]:
        """By side. There are none until enough fights have been played."""
        fights = sum(each.result is not None for each in self._records)
        return {side: self._learnt(side, fights) for side in self._sides if fights >= FEWEST_FIGHTS}

    def _learnt(self, side: str, fights: int) -> Lessons:
        view = Viewpoint(self._fight, side)
        seen, judges = Experience(view, self._records), {goal: Judge(view, goal) for goal in Goal}
        harms = Harms(seen)
        for judge in judges.values():
            judge.learn(seen, harms)
        return Lessons(judges, fights)

    def _starts_from(self, start: Moment) -> Iterator[Moment]:
        """A few are from the opening, so that an undo or a GM's edit leads nowhere that is unknown."""
        first = opening(self._fight)
        while True:
            self._scout.take_up(start)
            if start.state.round:
                yield start
            while self._scout.round < max(1, start.state.round) + ROUNDS_AHEAD - 1 and self._play_on():
                yield Moment(self._scout.state())
            if start.state.round > 1 or self._scout.round < ROUNDS_AHEAD:
                yield first

    def _play_on(self) -> bool:
        """To the next round, if there is one."""
        scout, begun, steps = self._scout, self._scout.round, self._scout.steps
        scout.run(lambda: scout.round != begun, steps + self._longest)
        self.spent += self._weight * (scout.steps - steps)
        return scout.result is None and scout.round != begun
