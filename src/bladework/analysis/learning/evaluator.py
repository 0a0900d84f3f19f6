"""What a position is worth to a side, learnt from playouts of the encounter itself.

It is a logistic regression on each kind of fighter's health, with or without everyone's marks. It is fitted
by temporal differences: a position should be worth what the next round's is, less that round's luck.
"""

from enum import Enum, auto

import numpy as np

from bladework.analysis.learning.experience import Experience, Viewpoint, summed
from bladework.analysis.learning.records import Floats, Ints

FEWEST_MARKS, MOST_MARKS, CUTS_A_MARK = 140, 480, 20
"""The commonest marks are kept: one for so many cuts, within these bounds."""
MARK_SPREAD, KIND_SPREAD, CURVE_SPREAD = 0.15, 1.5, 0.5
"""How large each sort of weight is expected to be. Few playouts leave it near nought. That of a mark is
small, or a fit to the very playouts that it will score would put an option's luck down to its marks."""
TRACE = 0.5
"""A position answers for this share of the next one's error, as well as for its own."""
MOST_PAIRING = 5
"""The most that common dice are trusted to cut the noise between two playouts."""
LONGEST_MOVE = 1.5
"""In one pass, of a typical position's logit."""
NOTHING = 1e-9
LAST_GASP = 0.003
"""Keeps the logarithm of a beaten side's strength finite."""


class Goal(Enum):
    WINNING = auto()
    """The chance of winning."""
    HEALTH = auto()
    """The share of its health that the side will end with."""


class Evaluator:
    def __init__(self, view: Viewpoint, goal: Goal, *, marks: bool) -> None:
        self.view, self.goal = view, goal
        self.plain: Evaluator = Evaluator(view, goal, marks=False) if marks else self
        """One that sees only health."""
        ours, kinds = np.tile(view.our_kinds, 3), view.kinds
        self._signs = np.where(ours, 1.0, -1.0)
        self._to_strengths = np.stack([ours, ~ours], axis=1) * np.repeat([0.5, 0.5, 0], kinds)[:, None]
        self._to_sides = np.kron(np.eye(3), np.stack([view.our_kinds, ~view.our_kinds], axis=1))
        # Before it has seen a fight, it supposes that the stronger side wins.
        lead = 1.5 if goal is Goal.WINNING else 0.0
        self._usual = np.array([0, 0, 1, -1, *[lead] * 4, *[0] * (2 + 3 * kinds)])
        shared = [2, 2, 0.7, 0.7, 2, 2, 2, 2, CURVE_SPREAD, CURVE_SPREAD]
        self._spread = np.array([*shared, *[KIND_SPREAD] * 2 * kinds, *[CURVE_SPREAD] * kinds])
        self._weights: Floats = self._usual.copy()
        self._marks: Ints = np.zeros(0, np.int64)
        self._mark_weights: Floats = np.zeros(0)

    def worth(self, totals: Floats, kept: Floats, tilt: Floats) -> Floats:
        """Of positions given as `Experience` gives its rows. `tilt` is what the marks add to each logit."""
        figures, strengths = self._figures(totals)
        worth = self._stake(kept) * logistic(figures @ self._weights + tilt)
        settled = strengths[:, 0] > NOTHING if self.goal is Goal.WINNING else kept
        return np.where(np.minimum(*strengths.T) < NOTHING, settled, worth)

    def tilts(self, seen: Experience) -> Floats:
        """What each fighter's marks add to the logit, at each cut."""
        return seen.by_fighter(self._marks, self._mark_weights)

    def logits(self, seen: Experience) -> Floats:
        """Of each cut."""
        logits: Floats = self._features(seen) @ np.concatenate([self._weights, self._mark_weights])
        return logits

    def worths(self, seen: Experience, logits: Floats) -> Floats:
        """Of cuts with these logits. At the end of a fight it is the result."""
        worth: Floats = self.stakes(seen) * logistic(logits)
        worth[seen.endings] = (
            seen.won if self.goal is Goal.WINNING else seen.kept[seen.cut_rows[seen.endings]]
        )
        return worth

    def stakes(self, seen: Experience) -> Floats:
        """The most that each cut can be worth."""
        return self._stake(seen.kept[seen.cut_rows])

    def learn(self, seen: Experience, luck: Floats, passes: int) -> None:
        """Newton's method, from the weights that it has. `luck` is by cut."""
        then = np.flatnonzero(seen.depth)
        if not len(then):
            return
        if self.plain is not self:
            self.plain.learn(seen, luck, passes)
            self._pick_marks(seen)
        now, features = then - 1, self._features(seen)
        traces, groups = _traces(seen, features)[now], _Groups(seen.dice[then], seen.depth[then])
        usual = np.concatenate([self._usual, np.zeros(len(self._marks))])
        firmness = np.concatenate([self._spread, np.full(len(self._marks), MARK_SPREAD)]) ** -2
        for _ in range(passes):
            weights = np.concatenate([self._weights, self._mark_weights])
            worth = self.worths(seen, logits := features @ weights)
            slope = worth * (1 - logistic(logits))
            slope[seen.endings] = 0
            errors, slopes = worth[then] - luck[then] - worth[now], features * slope[:, None]
            tools = groups.weighed(traces, errors, np.sqrt(slope[now] + 0.01))
            pull = tools.T @ (slopes[now] - slopes[then]) + np.diag(firmness)
            move = np.linalg.solve(pull, tools.T @ errors - firmness * (weights - usual))
            weights += move / max(1, np.sqrt(np.mean((features @ move) ** 2)) / LONGEST_MOVE)
            self._weights, self._mark_weights = np.split(weights, [len(self._weights)])

    def _figures(self, totals: Floats) -> tuple[Floats, Floats]:
        """The features of health, and each side's strength. A lead counts for more as the fight wears on, as
        in any walk by chance: by the root of what is left."""
        strengths = totals @ self._to_strengths
        left = np.sqrt((strengths[:, :1] + strengths[:, 1:]) / 2 + NOTHING)
        leads = totals * self._signs / left
        logs = np.log(np.maximum(strengths, 0) + LAST_GASP)
        return np.hstack([np.ones_like(left), left, logs, leads @ self._to_sides, leads]), strengths

    def _stake(self, kept: Floats) -> Floats:
        return kept if self.goal is Goal.HEALTH and not self.view.heals else np.ones(len(kept))

    def _features(self, seen: Experience) -> Floats:
        figures = self._figures(seen.totals[seen.cut_rows])[0]
        if self.plain is self:
            return figures
        known, places = seen.among(self._marks)
        size = (len(seen.cut_rows), len(self._marks))
        marked = summed(seen.mark_cuts[known], places, seen.mark_sizes[known], size)
        return np.hstack([figures, marked])

    def _pick_marks(self, seen: Experience) -> None:
        before = dict(zip(self._marks.tolist(), self._mark_weights, strict=True))
        self._marks = seen.commonest(min(max(len(seen.cut_rows) // CUTS_A_MARK, FEWEST_MARKS), MOST_MARKS))
        self._mark_weights = np.array([before.get(each, 0.0) for each in self._marks.tolist()])


class _Groups:
    """Rounds that were played on the same dice share much of their error. So what differs between them
    teaches more than they would apart, and what they have in common teaches less."""

    def __init__(self, dice: Ints, depth: Ints) -> None:
        keys = np.unique(dice, return_inverse=True)[1] * (depth.max() + 1) + depth
        _, self._group, self._sizes = np.unique(keys, return_inverse=True, return_counts=True)
        self._order = np.argsort(self._group, kind="stable")

    def weighed(self, traces: Floats, errors: Floats, scale: Floats) -> Floats:
        """The traces as generalised least squares weighs them. `scale` is how large each error should be."""
        group, sizes, plain = self._group, self._sizes, errors / scale
        whole = (plain @ plain + 0.1) / (len(plain) + 1)
        apart = plain - (np.bincount(group, plain) / sizes)[group]
        within = np.clip(
            (apart @ apart + 2 * whole) / (len(plain) - len(sizes) + 2), whole / MOST_PAIRING, whole
        )
        shared = (1 - within / (within + sizes * (whole - within))) / sizes
        scaled = traces * scale[:, None]
        sums = np.add.reduceat(scaled[self._order], np.cumsum(sizes) - sizes)
        weighed: Floats = (scaled - (sums * shared[:, None])[group]) / (within * scale[:, None])
        return weighed


def _traces(seen: Experience, features: Floats) -> Floats:
    traces = features.copy()
    for depth in range(1, int(seen.depth.max())):
        at = np.flatnonzero(seen.depth == depth)
        traces[at] += TRACE * traces[at - 1]
    return traces


def logistic(logit: Floats) -> Floats:
    return 0.5 + 0.5 * np.tanh(logit / 2)
