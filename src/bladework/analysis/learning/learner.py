"""Learning an encounter from its latest playouts, and scoring them with their luck subtracted."""

from collections import deque
from collections.abc import Sequence

import numpy as np
from msgspec import Struct

from bladework.analysis.learning.evaluator import Evaluator, Goal
from bladework.analysis.learning.experience import Experience, Viewpoint
from bladework.analysis.learning.luck import Harms
from bladework.analysis.learning.records import Floats, Record
from bladework.engine.fight import Fight

MEMORY = 800_000
"""How much a learner remembers, in numbers. It bounds the time that a fit takes."""


class Scores(Struct, frozen=True):
    """For each record. All but `open` have their luck subtracted."""

    first: Floats
    """Its worth when the round in hand ends."""
    second: Floats
    """Its worth when the next round ends, or where it stopped if that is sooner."""
    last: Floats
    """Its worth where it stopped: for a whole playout, its result."""
    open: Floats
    """How much is still in doubt when the round in hand ends, as a variance."""


class Judge:
    """An evaluator, with what it needs to tell luck. It is small enough to send to a worker."""

    def __init__(self, view: Viewpoint, goal: Goal, *, practised: bool = False) -> None:
        self.view, self.evaluator = view, Evaluator(view, goal, practised=practised)
        self._harms: Harms | None = None

    def learn(self, seen: Experience, harms: Harms | None = None) -> None:
        """Each needs the other, so the luck and the evaluator are found by turns."""
        turns, self._harms = (2,) if self._harms else (3, 2), harms or Harms(seen)
        for passes in turns:
            self.evaluator.learn(seen, self._harms.luck(seen, self.evaluator), passes)

    def luck(self, seen: Experience) -> Floats:
        """All that each record has had, up to each cut."""
        assert self._harms
        return seen.so_far(self._harms.luck(seen, self.evaluator))

    def luck_of(self, records: Sequence[Record]) -> list[float]:
        seen = Experience(self.view, records)
        luck: list[float] = self.luck(seen)[seen.last_cuts].tolist()
        return luck

    def scores(self, seen: Experience) -> Scores:
        """The records may be of a fight that differs a little from the one that it learnt."""
        worth = self.evaluator.at_cuts(seen)
        fair, first, last = worth - self.luck(seen), seen.first_cuts, seen.last_cuts
        return Scores(
            fair[first], fair[np.minimum(first + 1, last)], fair[last], (worth * (1 - worth))[first]
        )


def fitted(fight: Fight, side: str, goal: Goal, records: Sequence[Record]) -> Judge:
    judge = Judge(Viewpoint(fight, side), goal)
    judge.learn(Experience(judge.view, records))
    return judge


class Lessons(Struct, frozen=True):
    """What `Practice` has taught one side."""

    judges: dict[Goal, Judge]
    fights: int


class Learner:
    """It lasts from question to question of one fight. Records are numbered in the order that they come."""

    def __init__(self, fight: Fight, lessons: Lessons | None = None) -> None:
        """With `lessons` it serves only their side, and fits nothing."""
        self.fight, self.lessons = fight, lessons
        self.first = 0
        """The number of the oldest record that it still has."""
        self._records: deque[Record] = deque()
        self._rows, self._most_rows = 0, MEMORY // (len(fight.entrants) + 15)
        self._judges: dict[tuple[str, Goal], Judge] = {}
        self._seen: dict[str, tuple[Experience, Harms | None]] = {}
        self._scores: dict[tuple[str, Goal], Scores] = {}

    @property
    def whole_fights(self) -> int:
        return self.lessons.fights if self.lessons else sum(each.result is not None for each in self._records)

    @property
    def is_full(self) -> bool:
        return self._rows > self._most_rows

    def add(self, record: Record) -> int:
        """Gives the record's number."""
        self._records.append(record)
        self._rows += len(record.health)
        self._seen, self._scores = {}, {}
        return self.first + len(self._records) - 1

    def make_room(self) -> None:
        """Forget the oldest records. Whoever wanted their scores must have had them."""
        while self.is_full and len(self._records) > 1:
            self._rows -= len(self._records.popleft().health)
            self.first += 1
            self._seen, self._scores = {}, {}

    def judge(self, side: str, goal: Goal) -> Judge:
        """As of the latest `scores`."""
        if self.lessons:
            return self.lessons.judges[goal]
        if (side, goal) not in self._judges:
            self._judges[side, goal] = Judge(Viewpoint(self.fight, side), goal)
        return self._judges[side, goal]

    def scores(self, side: str, goal: Goal) -> Scores:
        """Of each record that it has, by the lessons or else by an evaluator fitted to them all."""
        if (side, goal) not in self._scores:
            judge = self.judge(side, goal)
            if side not in self._seen:
                seen = Experience(judge.view, self._records)
                self._seen[side] = seen, None if self.lessons else Harms(seen)
            seen, harms = self._seen[side]
            if harms:
                judge.learn(seen, harms)
            self._scores[side, goal] = judge.scores(seen)
        return self._scores[side, goal]
