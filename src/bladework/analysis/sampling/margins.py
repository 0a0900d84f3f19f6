"""95% margins that hold for few fights and for lopsided ones, and are never 0."""

from math import sqrt

Z = 1.959964


def wilson(successes: float, trials: float) -> float:
    """How far the farther end of Wilson's interval lies from the share seen."""
    if not trials:
        return 1.0
    share, weight = successes / trials, Z * Z / trials
    centre = (share + weight / 2) / (1 + weight)
    half = sqrt(weight * share * (1 - share) + weight * weight / 4) / (1 + weight)
    return half + abs(centre - share)


def paired(only_first: int, only_second: int, trials: int) -> float:
    """The margin of a difference between two options tried on the same dice, from how many fights only
    one of them won (Bonett and Price's adjustment of Wald's interval)."""
    first, second = (only_first + 1) / (trials + 2), (only_second + 1) / (trials + 2)
    return Z * sqrt((first + second - (first - second) ** 2) / (trials + 2))
