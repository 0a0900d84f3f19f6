"""When to stop sweeping. A sweep follows the fight as far as its next healing, so healing takes many."""

from math import inf, log

import numpy as np

from bladework.analysis.budget import Work
from bladework.analysis.exact.block import Floats
from bladework.engine.errors import TooMuchWork

ROUGH = 1e-4
ENOUGH = {0.1: 1e-11, 0.2: 1e-7, inf: ROUGH}
"""Up to such a share of the budget, the unsettled chance at which to stop."""
FEWEST_JUDGED = 12
PATIENCE = 0.08
"""The share of the budget that is spent before the pace of settling is judged."""
UNCHANGED = 1e-9
"""Fights that have come back to within this share of where they were will go round for ever."""
LONGEST_TAIL = 1_000
"""The most sweeps that could still add to a worth, in a fight that ends well within the round limit."""


class Settling:
    """Watches the sweeps of one pass, in either direction."""

    def __init__(self, work: Work, *, rough: bool = False) -> None:
        """A pass that is `rough`, or that no budget bounds, only checks the round limit."""
        self._work, self._left, self._rough = work, work.left, rough or work.left == inf
        self._sweeps: list[tuple[float, float]] = []
        """The work that was left after each, and what was unsettled."""
        self._change = 0.0
        self._earlier: Floats | None = None

    def enough(self, unsettled: float) -> bool:
        """Is asked once after each sweep."""
        self._sweeps.append((self._work.left, unsettled))
        return unsettled < (ROUGH if self._rough else next(ENOUGH[at] for at in ENOUGH if self._spent <= at))

    @property
    def _spent(self) -> float:
        return (self._left - self._work.left) / self._work.budget if self._left < inf else 0.0

    def check_pace(self) -> None:
        """Give up early if the budget would not do, even at twice the pace of the latest sweeps."""
        if self._spent > PATIENCE and len(self._sweeps) > FEWEST_JUDGED:
            (had, before), (left, now) = self._sweeps[len(self._sweeps) // 2], self._sweeps[-1]
            if now > ROUGH and 2 * log(before / now) * left < log(now / ROUGH) * (had - left):
                raise TooMuchWork("its healing draws it out for too long to follow within the budget.")

    def goes_round(self, waiting: Floats) -> bool:
        """Whether the chances that wait for the next sweep are those of an earlier one. As in Brent's way of
        finding a cycle, the one compared with is renewed ever more seldom, so that any period shows."""
        self._work.crunch(3 * waiting.size)
        if self._earlier is not None and np.abs(waiting - self._earlier).sum() < UNCHANGED * waiting.sum():
            return True
        if len(self._sweeps).bit_count() == 1:
            self._earlier = waiting.copy()
        return False

    def still_to_come(self, change: float) -> float:
        """What further sweeps would add to a worth, given the most that this one added. They add less and
        less, and the rate is trusted only to within a factor of two."""
        before, self._change = self._change, change
        return change * (
            min(LONGEST_TAIL, 2 * before / (before - change)) if change < before else LONGEST_TAIL
        )
