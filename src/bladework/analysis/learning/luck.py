"""How lucky each roll was: what its reading was worth, less what the roll was worth on average.

That averages to nothing over the roll's own chances, however roughly the worths are known. So subtracting it
from a result takes away noise and adds no bias.
"""

import numpy as np
from msgspec import Struct

from bladework.analysis.learning.evaluator import Evaluator
from bladework.analysis.learning.experience import Experience, summed, vigour
from bladework.analysis.learning.harms import Harms
from bladework.analysis.learning.records import AGAINST, ROW, WHO, Floats, Ints

BLOW = 0.25
"""What health is worth is measured over this share of it."""
MOST_TILT = 4
SCALES_FIRMNESS, EXTRAS_FIRMNESS = 0.2, 2.5
"""The sums of squares at which what the playouts show is half believed."""


class _Rolled(Struct, frozen=True):
    harm: Floats
    """The luck in harm. A row for each cut, and two columns for each kind of victim: falling, and wear."""
    cuts: Ints
    cells: Ints
    doubt: Floats
    """These three are by draw: the cut that follows, its cell of `Harms`, and how open the fight was."""


class Luck:
    """Harm is priced by an evaluator that sees only health, since marks are known only as a round begins. One
    that sees both puts part of a fall down to the marks that go with it."""

    def __init__(self, harms: Harms, plain: Evaluator) -> None:
        self._harms, self._plain = harms, plain
        self._scales: Floats = np.ones(2 * plain.view.kinds)
        self._extras: Floats = np.zeros(harms.size)

    def by_cut(self, seen: Experience, logits: Floats) -> Floats:
        """The luck of the rolls since the cut before. `logits` are the best that are known."""
        return self._total(self._rolled(seen, logits))

    def learn(self, seen: Experience, logits: Floats) -> Floats:
        """The same, once it has fitted how each round moved the worth. That mends the price of harm, and
        finds what a reading does besides, such as a stun or a fireball's other victims."""
        rolled, worth = self._rolled(seen, logits), self._plain.worths(seen, logits)
        whole = seen.depth > 0
        moved, harm = (worth - np.roll(worth, 1)) * whole, rolled.harm * whole[:, None]
        firm = harm.T @ harm + SCALES_FIRMNESS * np.eye(len(self._scales))
        self._scales = 1 + np.linalg.solve(firm, harm.T @ (moved - harm.sum(axis=1)))
        if self._harms.size:
            # One roll's luck says nothing of another's, so each reading can be fitted alone.
            doubt, unexplained = rolled.doubt * whole[rolled.cuts], (moved - harm @ self._scales)[rolled.cuts]
            sums, squares = (
                np.bincount(rolled.cells, doubt * each, self._harms.size) for each in (unexplained, doubt)
            )
            self._extras = self._harms.centred(sums / (squares + EXTRAS_FIRMNESS))
        return self._total(rolled)

    def _total(self, rolled: _Rolled) -> Floats:
        extras = np.bincount(rolled.cuts, rolled.doubt * self._extras[rolled.cells], len(rolled.harm))
        return rolled.harm @ self._scales + extras

    def _rolled(self, seen: Experience, logits: Floats) -> _Rolled:
        known, cells = self._harms.cells(seen)
        draws, cuts = seen.draws[known], seen.draw_cuts[known]
        rows, tilts = draws[:, ROW], self._tilts_before(seen, logits)[cuts]
        now = self._plain.worth(seen.totals[rows], seen.kept[rows], tilts)
        harm = np.zeros((len(seen.cut_rows), len(self._scales)))
        for column in (AGAINST, WHO) if len(known) else ():
            left = seen.left[rows, draws[:, column]]
            fell, wear = self._harms.effects(column, cells, left)
            matters = (left > 0) & (abs(fell) + abs(wear) > 1e-6)
            matters &= column == AGAINST or draws[:, WHO] != draws[:, AGAINST]
            victim, blow = draws[matters, column], np.minimum(BLOW, 0.99 * left[matters])
            for part, (loss, amount) in enumerate(
                ((left[matters], fell[matters]), (blow, wear[matters] / blow))
            ):
                change = self._after(seen, rows[matters], victim, loss, tilts[matters]) - now[matters]
                harm += summed(cuts[matters], 2 * seen.view.kind[victim] + part, amount * change, harm.shape)
        return _Rolled(harm, cuts, cells, now * (1 - now))

    def _tilts_before(self, seen: Experience, logits: Floats) -> Floats:
        """What the marks added to the logit at the cut before. Before the first, they add what they usually
        do there."""
        tilts = np.clip(logits - self._plain.logits(seen), -MOST_TILT, MOST_TILT)
        firsts = tilts[np.setdiff1d(seen.first_cuts, seen.endings)]
        return np.where(seen.depth > 0, np.roll(tilts, 1), firsts.sum() / max(1, len(firsts)))

    def _after(self, seen: Experience, rows: Ints, victim: Ints, loss: Floats, tilts: Floats) -> Floats:
        """What each row would be worth if the victim lost this share of its health."""
        view, totals, each = seen.view, seen.totals[rows], np.arange(len(rows))
        left, share, kind = seen.left[rows, victim], view.share[victim], view.kind[victim]
        for part, (after, before) in enumerate(zip(vigour(left - loss), vigour(left), strict=True)):
            totals[each, part * view.kinds + kind] += (after - before) * share
        return self._plain.worth(totals, seen.kept[rows] - loss * share * view.ours[victim], tilts)
