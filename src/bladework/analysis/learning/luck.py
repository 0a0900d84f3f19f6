"""How lucky each roll was: what its reading was worth, less what the roll was worth on average.

That averages to nothing over the roll's own chances, however roughly the worths are known. So subtracting it
from a result takes away noise and adds no bias.
"""

import numpy as np

from bladework.analysis.learning.evaluator import Evaluator
from bladework.analysis.learning.experience import Experience, vigour
from bladework.analysis.learning.records import AGAINST, NUMBER, READING, ROW, WHO, Floats, Ints

LEVELS = 24
"""Harm and health are sorted into so many parts of a fighter's whole."""
BLOW = 0.25
"""What health is worth is measured over this share of it."""
_EACH_LEVEL = np.arange(LEVELS + 1)


class Harms:
    """What each reading of each roll does to its target and to whoever rolls it, beyond what the roll does on
    average. It is learnt by watching, so it needs no copy of a rule."""

    def __init__(self, seen: Experience) -> None:
        self._numbers = np.unique(seen.draws[:, NUMBER])
        odds = [seen.odds[number] for number in self._numbers.tolist()]
        sizes = np.array([len(each) for each in odds], np.int64)
        self._first = np.cumsum(sizes) - sizes
        self._roll = np.repeat(np.arange(len(odds)), sizes)
        self._chance = np.array([one for each in odds for one in each])
        drops = _drops(seen)
        self._tables = {victim: self._watch(seen, victim, drops) for victim in (AGAINST, WHO) if odds}

    def _cells(self, seen: Experience) -> tuple[Ints, Ints]:
        """The draws of the rolls that it knows, and the row of the tables for each one's reading."""
        known = np.flatnonzero(np.isin(seen.draws[:, NUMBER], self._numbers))
        rolls = np.searchsorted(self._numbers, seen.draws[known, NUMBER])
        return known, self._first[rolls] + seen.draws[known, READING]

    def _watch(self, seen: Experience, column: int, drops: Floats) -> tuple[Floats, Floats]:
        """By reading and by the victim's level of health: the added chance that it goes out, and the added
        harm if it does not."""
        view, roll, cells = seen.view, self._roll, self._cells(seen)[1]
        rows, victim = seen.draws[:, ROW], seen.draws[:, column]
        lost = seen.health[rows, victim] - seen.health[rows + 1, victim]
        harm = np.clip(lost / (view.full - view.floor)[victim], 0, 1)
        # One who goes out unharmed, as by failing a save, would have gone out at any health.
        harm[(harm == 0) & (seen.left[rows, victim] > 0) & seen.out[rows + 1, victim]] = 1
        counts = np.bincount(cells * (LEVELS + 1) + _level(harm), minlength=len(roll) * (LEVELS + 1))
        counts = counts.reshape(len(roll), -1)
        # Each reading starts as if it had once done what its roll usually does.
        usual = np.add.reduceat(counts, self._first)[roll]
        shares = counts + usual / usual.sum(axis=1, keepdims=True)
        shares /= shares.sum(axis=1, keepdims=True)
        shares -= np.add.reduceat(self._chance[:, None] * shares, self._first)[roll]
        kinds = np.zeros(len(self._first), np.int64)
        kinds[roll[cells]] = view.kind[victim]
        fells, wears = np.zeros((2, *shares.shape))
        for kind in np.unique(kinds):
            its = kinds[roll] == kind
            fells[its] = shares[its] @ drops[kind]
            wears[its] = shares[its] @ ((1 - drops[kind]) * _EACH_LEVEL[:, None] / LEVELS)
        return fells, wears

    def luck(self, seen: Experience, evaluator: Evaluator) -> Floats:
        """For each cut: the luck of the rolls since the one before, in the evaluator's own units."""
        luck, (known, all_cells) = np.zeros(len(seen.cut_rows)), self._cells(seen)
        draws, tilts = seen.draws[known], _tilts_before(seen, evaluator)
        for column, (fells, wears) in self._tables.items():
            left = seen.left[draws[:, ROW], draws[:, column]]
            level = _level(left)
            fell, wear = fells[all_cells, level], wears[all_cells, level]
            matters = (left > 0) & (abs(fell) + abs(wear) > 1e-6)
            matters &= column == AGAINST or draws[:, WHO] != draws[:, AGAINST]
            cuts = seen.draw_cuts[known[matters]]
            fall, point = _stakes(seen, evaluator, draws[matters, ROW], draws[matters, column], tilts[cuts])
            luck += np.bincount(cuts, fell[matters] * fall + wear[matters] * point, len(luck))
        return luck


def _tilts_before(seen: Experience, evaluator: Evaluator) -> Floats:
    """Marks are known only as a round begins. Before the first cut, each fighter has its usual ones."""
    tilts = evaluator.tilts(seen)
    firsts = tilts[seen.first_cuts]
    usual = firsts.sum(axis=0) / np.maximum(1, np.count_nonzero(firsts, axis=0))
    return np.where(seen.depth[:, None] > 0, np.roll(tilts, 1, axis=0), usual)


def _stakes(
    seen: Experience, evaluator: Evaluator, rows: Ints, victim: Ints, tilts: Floats
) -> tuple[Floats, Floats]:
    """What it would be worth if the victim went out, and what its losing health would, for its whole."""
    view, each = seen.view, np.arange(len(rows))
    left, share, kind = seen.left[rows, victim], view.share[victim], view.kind[victim]
    tilt = np.einsum("ij,ij->i", tilts, seen.left[rows] > 0)

    def worth(then: Floats, tilt: Floats) -> Floats:
        totals = seen.totals[rows]
        for part, (after, before) in enumerate(zip(vigour(then), vigour(left), strict=True)):
            totals[each, part * view.kinds + kind] += (after - before) * share
        return evaluator.worth(totals, seen.kept[rows] + (then - left) * share * view.ours[victim], tilt)

    now, blow = evaluator.worth(seen.totals[rows], seen.kept[rows], tilt), np.minimum(BLOW, 0.99 * left)
    return worth(0 * left, tilt - tilts[each, victim]) - now, (worth(left - blow, tilt) - now) / blow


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
