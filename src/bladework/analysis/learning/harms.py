"""What harm follows each reading of each roll, as playouts show it."""

import numpy as np

from bladework.analysis.learning.experience import Experience, found_among
from bladework.analysis.learning.records import AGAINST, NUMBER, READING, ROW, WHO, Floats, Ints

LEVELS = 24
"""Harm and health are sorted into so many parts of a fighter's whole."""
FEWEST_DRAWS = 4
"""Nothing is learnt of a roll that was made less often."""
_EACH_LEVEL = np.arange(LEVELS + 1)


class Harms:
    """What each reading of each roll does to its target and to whoever rolls it, beyond what the roll does on
    average. It is learnt by watching, so it needs no copy of a rule."""

    def __init__(self, seen: Experience) -> None:
        numbers, counts = np.unique(seen.draws[:, NUMBER], return_counts=True)
        self._numbers = numbers[counts >= FEWEST_DRAWS]
        odds = [seen.odds[number] for number in self._numbers.tolist()]
        sizes = np.array([len(each) for each in odds], np.int64)
        self._first = np.cumsum(sizes) - sizes
        self._roll = np.repeat(np.arange(len(odds)), sizes)
        self._chance = np.array([one for each in odds for one in each])
        self.size = len(self._roll)
        """How many cells there are: one for each reading of each roll."""
        drops = _drops(seen)
        self._tables = {victim: self._watch(seen, victim, drops) for victim in (AGAINST, WHO) if odds}

    def cells(self, seen: Experience) -> tuple[Ints, Ints]:
        """The draws of the rolls that it knows, and the cell of each one's reading."""
        known, rolls = found_among(self._numbers, seen.draws[:, NUMBER])
        return known, self._first[rolls] + seen.draws[known, READING]

    def _watch(self, seen: Experience, column: int, drops: Floats) -> tuple[Floats, Floats]:
        """The `effects`, by cell and by the victim's level of health."""
        view, roll, (known, cells) = seen.view, self._roll, self.cells(seen)
        rows, victim = seen.draws[known, ROW], seen.draws[known, column]
        lost = seen.health[rows, victim] - seen.health[rows + 1, victim]
        harm = np.clip(lost / (view.full - view.floor)[victim], 0, 1)
        # One who goes out unharmed, as by failing a save, would have gone out at any health.
        harm[(harm == 0) & (seen.left[rows, victim] > 0) & seen.out[rows + 1, victim]] = 1
        counts = np.bincount(cells * (LEVELS + 1) + _level(harm), minlength=len(roll) * (LEVELS + 1))
        counts = counts.reshape(len(roll), -1)
        # Each reading starts as if it had once done what its roll usually does.
        usual = np.add.reduceat(counts, self._first)[roll]
        shares = counts + usual / usual.sum(axis=1, keepdims=True)
        shares = self.centred(shares / shares.sum(axis=1, keepdims=True))
        kinds = np.zeros(len(self._first), np.int64)
        kinds[roll[cells]] = view.kind[victim]
        fells, wears = np.zeros((2, *shares.shape), np.float32)
        for kind in np.unique(kinds):
            its = kinds[roll] == kind
            fells[its] = shares[its] @ drops[kind]
            wears[its] = shares[its] @ ((1 - drops[kind]) * _EACH_LEVEL[:, None] / LEVELS)
        return fells, wears

    def effects(self, column: int, cells: Ints, left: Floats) -> tuple[Floats, Floats]:
        """On the fighter in that column of each draw, who has this much health left: the added chance that it
        goes out, and the added harm if it does not."""
        (fells, wears), level = self._tables[column], _level(left)
        return fells[cells, level], wears[cells, level]

    def centred(self, by_cell: Floats) -> Floats:
        """Less what each roll comes to on average."""
        means: Floats = np.add.reduceat((by_cell.T * self._chance).T, self._first)[self._roll]
        return by_cell - means


def _drops(seen: Experience) -> Floats:
    """By kind of fighter, level of harm and level of health: the chance that it is then soon out, whether
    the harm fells it or a check or its morale does."""
    rows, victim = np.nonzero((seen.left[:-1] > 0) & (seen.health[1:] < seen.health[:-1]))
    last_rows = seen.cut_rows[seen.last_cuts]
    last = last_rows[np.searchsorted(last_rows, rows)]
    rows, victim, last = (each[rows < last] for each in (rows, victim, last))
    cells = seen.view.kind[victim] * (LEVELS + 1) + _level(seen.above_floor[rows + 1, victim])
    near = np.exp(-((_EACH_LEVEL[:, None] - _EACH_LEVEL) ** 2) / 2) * (_EACH_LEVEL > 0)[:, None]
    dropped, harmed = (
        np.bincount(cells, weights, seen.view.kinds * (LEVELS + 1)).reshape(-1, LEVELS + 1) @ near
        for weights in (seen.out[np.minimum(rows + 2, last), victim], None)
    )
    chance = dropped / (harmed + 1)
    chance[:, 0] = 1
    drops: Floats = chance[:, np.maximum(0, _EACH_LEVEL - _EACH_LEVEL[:, None])]
    drops[:, 0] = 0
    return drops


def _level(share: Floats) -> Ints:
    """Only none at all is at level 0."""
    return np.where(share > 0, np.maximum(1, np.rint(share * LEVELS)), 0).astype(np.int64)
