"""Learning an encounter ahead of its questions, from fights in which people try everything.

An evaluator is only as good as its practice is like the position. So a practice follows the real fight, and
forgets what it played from further back.
"""

from collections import deque
from collections.abc import Collection
from itertools import cycle
from math import inf
from random import Random
from typing import Any

from bladework.analysis.budget import crowding
from bladework.analysis.learning.evaluator import Goal
from bladework.analysis.learning.experience import Experience, Viewpoint
from bladework.analysis.learning.harms import Harms
from bladework.analysis.learning.judge import Judge
from bladework.analysis.learning.learner import Lessons
from bladework.analysis.learning.network import Network
from bladework.analysis.learning.records import SETTING_UP, Record, RecordingTable
from bladework.analysis.moves import moves_of
from bladework.analysis.tactics import opening, without_best
from bladework.engine.choices import Asks, Choice
from bladework.engine.fight import Fight, Moment
from bladework.engine.grid.places import DESTINATION

PART = 150_000
"""The work that one moment of the real fight is given: about ten seconds."""
PARTS_KEPT, MOST_PARTS_KEPT = 5, 10
"""The second is for fights so large that the first would hold too few."""
FEWEST_FIGHTS = 200
"""An evaluator that has seen fewer is not trusted to stand alone."""
LONGEST = 8_000
"""The most work that one fight may take."""
DARING = 0.6
"""The chance that one of the advised takes an action by lot, in the one round of a fight that is for that."""
PLACES = 4
"""A move is drawn so many times as often as another action, since it has about that many intents."""


class _DaringTable(RecordingTable):
    """A record's first cut comes after its round of daring, so what is tried there biases no worth."""

    def __init__(self, fight: Fight, sides: Collection[str], seed: str) -> None:
        super().__init__(fight, seed)
        self._sides, self._moves, self._random = sides, moves_of(fight), Random(seed)
        self._earliest, self._had_chance, self._dared = 0, False, set[int]()

    def dare(self, start: Moment, rounds_ahead: int, most_steps: float) -> Record:
        """The round of daring is the first from there on in which one of the advised acts."""
        self._earliest, self._had_chance = max(1, start.state.round) + rounds_ahead, False
        self._dared.clear()
        return self.record(start, inf, most_steps)

    def _cuts_here(self) -> bool:
        return self._had_chance

    def _choose(self, choice: Choice[Any]) -> Any:
        who = choice.who
        if self._settled or self._cuts or self.round < self._earliest or who.side not in self._sides:
            return super()._choose(choice)
        if choice.topic.asks is Asks.ACTION:
            self._had_chance = True
            self._dared.discard(who.index)
            if self._random.random() < DARING and (legal := choice.legal()):
                self._dared.add(who.index)
                odds = [PLACES if each in self._moves else 1 for each in legal]
                return self._random.choices(legal, odds)[0]
        elif choice.topic is DESTINATION and who.index in self._dared:
            return self._random.choice(choice.legal())
        return super()._choose(choice)


class Practice:
    """For advice to these sides. It lasts as long as the real fight does."""

    def __init__(self, fight: Fight, sides: Collection[str], seed: int = 0, part: int = PART) -> None:
        fight = without_best(fight)
        self._table = _DaringTable(fight, sides, f"{seed}/practice")
        self._opening, self._weight, self._part = opening(fight), crowding(fight), part
        views = [Viewpoint(fight, side) for side in sides]
        self._judges = {view: {goal: Judge(Network(view, goal)) for goal in Goal} for view in views}
        self._parts: deque[list[Record]] = deque(maxlen=MOST_PARTS_KEPT)

    @property
    def is_full(self) -> bool:
        """Whether a further part would only take the place of an older one."""
        count = len(self._parts)
        return count == MOST_PARTS_KEPT or (count >= PARTS_KEPT and self._fights() >= FEWEST_FIGHTS)

    def play(self, start: Moment) -> None:
        """One part, for the questions of this round and the next. A few fights are from the opening, so that
        an undo or a GM's edit leads nowhere that is unknown."""
        starts = cycle([(start, 0), (start, 1)] * 3 + [(self._opening, 0)])
        records, spent = list[Record](), 0.0
        while spent < self._part:
            records.append(self._table.dare(*next(starts), LONGEST / self._weight))
            spent += self._weight * (records[-1].steps + SETTING_UP)
        self._parts.append(records)
        while len(self._parts) > PARTS_KEPT and self._fights(1) >= FEWEST_FIGHTS:
            self._parts.popleft()

    def lessons(self) -> dict[str, Lessons]:
        """By side. There are none until enough fights have been played."""
        if (fights := self._fights()) < FEWEST_FIGHTS:
            return {}
        records = [record for part in self._parts for record in part]
        for view, judges in self._judges.items():
            seen = Experience(view, records)
            harms = Harms(seen)
            for judge in judges.values():
                judge.learn(seen, harms)
        return {view.side: Lessons(judges, fights) for view, judges in self._judges.items()}

    def _fights(self, first_part: int = 0) -> int:
        """The whole ones."""
        return sum(record.result is not None for part in list(self._parts)[first_part:] for record in part)
