"""A small neural network that corrects an evaluator which sees only health.

A mark's worth turns on the rest of the position: bleeding matters on a foe with health to lose, and a doorway
while foes are many. That takes thousands of fights to learn, so only a practice has a network.
"""

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from bladework.analysis.learning.evaluator import Evaluator, Goal, logistic
from bladework.analysis.learning.experience import Experience, Viewpoint
from bladework.analysis.learning.records import Floats, Ints

Weights = NDArray[np.float32]

UNITS, MARKS = 32, 600
"""In its one hidden layer; and how many of the commonest marks it sees."""
EPOCHS, BATCH, FEWEST_BATCHES = 12, 256, 40
RATE, DECAY = 0.004, 0.1
AVERAGED = 100
"""The weights that it keeps are an average over about so many steps, since the last ones are noisy."""
MARK_START, HEALTH_START = 0.1, 0.3
"""How widely the first weights are spread."""
TRACE = 0.7
"""A position's target takes this share from the next one's target, and the rest from its worth."""
MOST_LOGIT = 6


class Network:
    def __init__(self, view: Viewpoint, goal: Goal) -> None:
        self.plain = Evaluator(view, goal, marks=False)
        self._marks: Ints = np.zeros(0, np.int64)
        self._weights: Weights = np.zeros((0, UNITS), np.float32)
        """A row for each input, and a last one from the units to the logit."""

    def logits(self, seen: Experience) -> Floats:
        """Of each cut."""
        plain = self.plain.logits(seen)
        return plain + _added(self._weights, self._inputs(seen, plain))[0] if len(self._weights) else plain

    def tilts(self, seen: Experience) -> Floats:
        """What each fighter's marks add to the logit at each cut, by their mean effect at the first cuts."""
        units = _added(self._weights, self._inputs(seen, self.plain.logits(seen))[seen.first_cuts])[1]
        effects = self._weights[: len(self._marks)] @ ((units > 0).mean(axis=0) * self._weights[-1])
        return seen.by_fighter(self._marks, effects)

    def learn(self, seen: Experience, luck: Floats, passes: int) -> None:
        """The network starts afresh, or it would learn by heart the fights that it saw before."""
        self.plain.learn(seen, luck, passes)
        self._marks, plain, random = seen.commonest(MARKS), self.plain.logits(seen), np.random.default_rng(0)
        inputs, stakes = self._inputs(seen, plain), self.plain.stakes(seen)
        spreads = np.where(np.arange(inputs.shape[1]) < len(self._marks), MARK_START, HEALTH_START)
        descent = _Adam(np.append(spreads, 0)[:, None] * random.standard_normal((len(spreads) + 1, UNITS)))
        self._weights, cuts = descent.average, np.flatnonzero(seen.depth) - 1
        for _ in range(EPOCHS if len(cuts) else 0):
            worths = self.plain.worths(seen, plain + _added(descent.average, inputs)[0])
            targets, order = _targets(seen, worths, luck), random.permutation(cuts)
            for batch in np.array_split(order, min(len(cuts), max(FEWEST_BATCHES, len(cuts) // BATCH))):
                added, units = _added(descent.weights, some := inputs[batch])
                errors = (stakes[batch] * logistic(plain[batch] + added) - targets[batch]) / len(batch)
                blame = (units > 0) * descent.weights[-1] * errors.astype(np.float32)[:, None]
                descent.step(np.vstack([some.T @ blame, errors @ units], dtype=np.float32))

    def _inputs(self, seen: Experience, plain: Floats) -> sparse.csr_array:
        """The marks; how many of each kind stand, and their health; the plain logit; and a constant."""
        view, (known, places) = seen.view, seen.among(self._marks)
        marks = sparse.csr_array(
            (seen.mark_sizes[known], (seen.mark_cuts[known], places)), (len(plain), len(self._marks))
        )
        shares = seen.totals[seen.cut_rows, : 2 * view.kinds] / np.tile(view.by_kind.sum(axis=0), 2)
        health = [1.5 * (shares - 0.5), np.clip(plain, -MOST_LOGIT, MOST_LOGIT) / 2, np.ones(len(plain))]
        return sparse.hstack([marks, sparse.csr_array(np.column_stack(health))], "csr", np.float32)


def _added(weights: Weights, inputs: sparse.csr_array) -> tuple[Weights, Weights]:
    """What the network adds to each logit, and its units."""
    units = np.maximum(0, inputs @ weights[:-1])
    return units @ weights[-1], units


def _targets(seen: Experience, worths: Floats, luck: Floats) -> Floats:
    """What each cut came to, less the luck that followed it."""
    targets = worths.copy()
    for depth in range(int(seen.depth.max()), 0, -1):
        then = np.flatnonzero(seen.depth == depth)
        targets[then - 1] = TRACE * targets[then] + (1 - TRACE) * worths[then] - luck[then]
    return targets


class _Adam:
    """Kingma and Ba's gradient descent, which gives a rare mark as long a step as a common one."""

    def __init__(self, weights: Floats) -> None:
        self.weights = weights.astype(np.float32)
        self.average = self.weights.copy()
        self._drift, self._size = np.zeros((2, *weights.shape), np.float32)
        self._steps = 0

    def step(self, gradient: Weights) -> None:
        self._steps += 1
        self._drift += 0.1 * (gradient - self._drift)
        self._size += 0.01 * (gradient**2 - self._size)
        rate = RATE * (1 - 0.99**self._steps) ** 0.5 / (1 - 0.9**self._steps)
        self.weights -= RATE * DECAY * self.weights + rate * self._drift / (np.sqrt(self._size) + 1e-5)
        self.average += (self.weights - self.average) / min(AVERAGED, self._steps)
