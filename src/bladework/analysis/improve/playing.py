"""Numbered fights, each on the same dice whatever the change."""

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from bladework.analysis.budget import crowding
from bladework.analysis.sampling.paired import PairedTable
from bladework.engine.fight import Fight

Scores = NDArray[np.float64]
"""A row for each fight: whether the side won, and the health that it lost."""
WON, LOST = 0, 1


class Playing(Struct, frozen=True):
    fight: Fight
    side: str
    seed: int
    numbers: range
    most_steps: float
    """The work allowed for one fight."""

    def run(self) -> tuple[Scores, float]:
        table, scores, steps = PairedTable(self.fight), [], 0
        ours = [each.index for each in table.fighters if each.side == self.side]
        for number in self.numbers:
            table.reseed(f"{self.seed}/{number}")
            won = table.play(most_steps=self.most_steps / crowding(self.fight)).winner == self.side
            scores.append((won, sum(table.opening.health[at] - max(0, table.health[at]) for at in ours)))
            steps += table.steps + 1
        return np.array(scores, np.float64), steps * crowding(self.fight)
