"""Numbered fights, each on the same dice whatever the change, and scored with their luck subtracted."""

from collections.abc import Sequence

import numpy as np
from msgspec import Struct

from bladework.analysis.budget import crowding
from bladework.analysis.learning.evaluator import Goal
from bladework.analysis.learning.experience import Experience
from bladework.analysis.learning.judge import Judge, fitted
from bladework.analysis.learning.records import Floats, PairedRecordingTable, Record
from bladework.engine.fight import Fight

WON, LOST = 0, 1
"""The columns of scores: whether the side won and the health that it lost, less their luck. The same two
follow as they really were, and then the health that its foes lost."""
AS_PLAYED = slice(2, None)


class Scorer(Struct, frozen=True):
    side: str
    judges: tuple[Judge, ...] = ()
    """Of winning and of health. Without them, no luck is subtracted."""

    def taught(self, fight: Fight, records: Sequence[Record]) -> "Scorer":
        """From fights of every change, so that it knows each one's rolls."""
        goals = (Goal.WINNING, Goal.HEALTH)
        return Scorer(self.side, tuple(fitted(fight, self.side, goal, records) for goal in goals))

    def scores(self, fight: Fight, records: Sequence[Record]) -> Floats:
        ours = np.array([each.side == self.side for each in fight.entrants])
        start = np.array([fight.system.health(each.sheet) - each.wounds for each in fight.entrants])
        lost = start - np.array([each.health[-1] for each in records]).clip(0)
        won = [bool(each.result and each.result.winner == self.side) for each in records]
        scores = np.column_stack([won, lost @ ours] * 2 + [lost @ ~ours]).astype(np.float64)
        if self.judges:
            seen = Experience(view := self.judges[0].view, records)
            winning, health = (judge.luck(seen)[seen.last_cuts] for judge in self.judges)
            scores[:, WON] -= winning
            scores[:, LOST] += health * view.full[ours].sum()
        return scores


class Recording(Struct, frozen=True):
    """The task of playing some fights."""

    fight: Fight
    seed: int
    numbers: range
    most_steps: float
    """The work allowed for one fight."""

    def run(self) -> tuple[list[Record], float]:
        table, records, weight = PairedRecordingTable(self.fight), [], crowding(self.fight)
        for number in self.numbers:
            table.reseed(f"{self.seed}/{number}")
            records.append(table.record(most_steps=self.most_steps / weight))
        return records, weight * sum(each.steps + 1 for each in records)


class Scoring(Struct, frozen=True):
    """The same, but only the scores come back from the worker."""

    recording: Recording
    scorer: Scorer

    def run(self) -> tuple[Floats, float]:
        records, work = self.recording.run()
        return self.scorer.scores(self.recording.fight, records), work
