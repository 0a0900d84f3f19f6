"""One word for how hard a fight is for the party. The words and their thresholds are ours, not any game's."""

from math import inf
from typing import Literal, NamedTuple

from bladework.report.estimate import Estimate

Difficulty = Literal["trivial", "easy", "medium", "hard", "deadly", "hopeless"]


class Danger(NamedTuple):
    """For the party: three chances, and a share of its full health."""

    fails: float = inf
    """It does not win."""
    anyone_dies: float = inf
    anyone_falls: float = inf
    health_lost: float = inf


THRESHOLDS: dict[Difficulty, Danger] = {
    "trivial": Danger(fails=-inf),
    "easy": Danger(health_lost=0.10),
    "medium": Danger(anyone_falls=0.05, health_lost=0.25),
    "hard": Danger(fails=0.05, anyone_falls=0.20, health_lost=0.50),
    "deadly": Danger(fails=0.25, anyone_dies=0.40),
    "hopeless": Danger(fails=0.75),
}
"""A fight is the last of these of which it reaches any one threshold."""
WORDS = tuple(THRESHOLDS)


class Rating(NamedTuple):
    word: Difficulty
    easiest: Difficulty
    """With every figure at the kind end of its margin."""
    hardest: Difficulty


def word_for(danger: Danger) -> Difficulty:
    reached = (word for word in reversed(WORDS) if any(map(_reaches, danger, THRESHOLDS[word])))
    return next(reached)


def rate(wins: Estimate, anyone_dies: Estimate, anyone_falls: Estimate, health_lost: Estimate) -> Rating:
    costs = (anyone_dies, anyone_falls, health_lost)
    return Rating(
        word_for(Danger(1 - wins.value, *(each.value for each in costs))),
        word_for(Danger(1 - wins.high, *(each.low for each in costs))),
        word_for(Danger(1 - wins.low, *(each.high for each in costs))),
    )


def in_words(word: str, easiest: str, hardest: str) -> str:
    """`hard`, `hard, or perhaps medium` or `hard, or anything from easy to deadly`."""
    others = [each for each in dict.fromkeys((easiest, hardest)) if each != word]
    if not others:
        return word
    if WORDS.index(hardest) - WORDS.index(easiest) == 1:
        return f"{word}, or perhaps {others[0]}"
    if len(others) == 1:
        return f"{word}, or anything {'down' if word == hardest else 'up'} to {others[0]}"
    return f"{word}, or anything from {easiest} to {hardest}"


def _reaches(figure: float, threshold: float) -> bool:
    return round(figure, 9) >= threshold
