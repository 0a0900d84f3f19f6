"""Scoring playouts: what each was worth where it stopped, with its luck subtracted."""

from collections.abc import Sequence
from typing import Protocol

import numpy as np
from msgspec import Struct

from bladework.analysis.learning.evaluator import Evaluator, Goal
from bladework.analysis.learning.experience import Experience, Viewpoint
from bladework.analysis.learning.harms import Harms
from bladework.analysis.learning.luck import Luck
from bladework.analysis.learning.records import Floats, Record
from bladework.engine.fight import Fight


class Model(Protocol):
    """An `Evaluator`, or a `Network`."""

    plain: Evaluator

    def logits(self, seen: Experience) -> Floats: ...

    def tilts(self, seen: Experience) -> Floats: ...

    def learn(self, seen: Experience, luck: Floats, passes: int) -> None: ...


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

    def __init__(self, evaluator: Model) -> None:
        self.evaluator, self.view = evaluator, evaluator.plain.view
        self._luck: Luck | None = None

    def learn(self, seen: Experience, harms: Harms | None = None) -> None:
        """Each needs the other, so the luck and the evaluator are found by turns."""
        turns, self._luck = (2,) if self._luck else (3, 2), Luck(harms or Harms(seen), self.evaluator.plain)
        for passes in turns:
            self.evaluator.learn(seen, self._luck.learn(seen, self.evaluator.logits(seen)), passes)

    def worths(self, seen: Experience) -> Floats:
        """Of each cut. At the end of a fight it is the result."""
        return self.evaluator.plain.worths(seen, self.evaluator.logits(seen))

    def luck(self, seen: Experience) -> Floats:
        """All that each record has had, up to each cut."""
        assert self._luck
        return seen.so_far(self._luck.by_cut(seen, self.evaluator.logits(seen)))

    def luck_of(self, records: Sequence[Record]) -> list[float]:
        seen = Experience(self.view, records)
        luck: list[float] = self.luck(seen)[seen.last_cuts].tolist()
        return luck

    def scores(self, seen: Experience) -> Scores:
        """The records may be of a fight that differs a little from the one that it learnt."""
        worth = self.worths(seen)
        fair, first, last = worth - self.luck(seen), seen.first_cuts, seen.last_cuts
        return Scores(
            fair[first], fair[np.minimum(first + 1, last)], fair[last], (worth * (1 - worth))[first]
        )


def fitted(fight: Fight, side: str, goal: Goal, records: Sequence[Record]) -> Judge:
    seen = Experience(Viewpoint(fight, side), records)
    judge = Judge(Evaluator(seen.view, goal, marks=len(seen.marks) > 0))
    judge.learn(seen)
    return judge
