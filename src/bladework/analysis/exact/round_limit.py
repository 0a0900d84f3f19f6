"""The solver does not count rounds, so its answer stands only if the round limit is out of reach."""

from collections.abc import Callable, Sequence
from math import comb

from bladework.engine.errors import TooMuchWork
from bladework.report.estimate import UNSEEN

Moments = Sequence[float]
"""For R rounds to come, the means of C(R, 1), C(R, 2) and so on. The first is the mean of R."""

USUAL_MOMENTS, MOST_MOMENTS = 2, 8
"""Each costs a sweep of the grid, and two are enough for all but long fights and short limits."""


def check_limit(
    limit: int, rounds_left: int, moments: Moments, more: Callable[[int], Moments], unsettled: float = 0
) -> None:
    """Raise unless the chance of outlasting the limit is provably too small to show. `more` works out that
    many moments, if these leave a doubt. The moments may leave out the `unsettled` chance."""
    most = UNSEEN - unsettled
    if chance_past(rounds_left, moments) <= most:
        return
    if 2 * moments[0] > rounds_left or chance_past(rounds_left, more(MOST_MOMENTS)) > most:
        raise cut_short(limit)


def cut_short(limit: int) -> TooMuchWork:
    return TooMuchWork(f"the round limit of {limit} may cut it short.")


def chance_past(rounds: int, moments: Moments) -> float:
    """The most that the chance of more than so many rounds can be: the least of Cantelli's bound and of
    Markov's on each moment."""
    too_many = rounds + 1
    mean, pairs = moments[:2]
    variance, gap = max(0.0, 2 * pairs + mean - mean**2), too_many - mean
    by_moments = (moment / comb(too_many, k) for k, moment in enumerate(moments[:too_many], 1))
    return min(variance / (variance + gap**2), *by_moments) if gap > 0 else 1.0
