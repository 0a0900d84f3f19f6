"""Learning an encounter from its latest playouts, and scoring them with their luck subtracted."""

from collections import deque

from msgspec import Struct

from bladework.analysis.learning.evaluator import Evaluator, Goal
from bladework.analysis.learning.experience import Experience, Viewpoint
from bladework.analysis.learning.harms import Harms
from bladework.analysis.learning.judge import Judge, Scores
from bladework.analysis.learning.records import Record
from bladework.engine.fight import Fight

MEMORY = 800_000
"""How much a learner remembers, in numbers. It bounds the time that a fit takes."""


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
            self._judges[side, goal] = Judge(Evaluator(Viewpoint(self.fight, side), goal, marks=True))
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
