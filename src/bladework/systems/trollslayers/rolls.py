"""The game's one roll, 2d6 with doubles rolled again and added, and the ways that it is read."""

from collections.abc import Mapping, Sequence
from functools import cache
from itertools import permutations

from bladework.engine import NEGLIGIBLE, Dice, Roll, dice

D6 = dice("1d6")
TWO_DICE = dice("2d6")
TARGET_NUMBER = 8

MISS, GRAZE = -2, -1
"""Readings of an attack. Any other is a full hit, given as the damage that its margin adds."""


@cache
def open_ended_totals() -> Mapping[int, float]:
    faces = range(1, 7)
    unequal = [first + second for first, second in permutations(faces, 2)]
    totals: dict[int, float] = {}
    total, left = min(unequal), 1.0
    while left >= NEGLIGIBLE:
        after_doubles = sum(totals.get(total - 2 * face, 0) for face in faces)
        totals[total] = (unequal.count(total) + after_doubles) / 36
        left -= totals[total]
        total += 1
    return totals


class OpenEnded(Roll[int], frozen=True):
    bonus: int
    target: int

    def thrown(self) -> Dice:
        return TWO_DICE

    def more(self, faces: Sequence[int]) -> Dice | None:
        return TWO_DICE if faces[-1] == faces[-2] else None

    def totals(self) -> Mapping[int, float]:
        return open_ended_totals()

    def total_means(self) -> str:
        return "all the dice added up, with those rolled after doubles, and nothing else"

    def margin(self, total: int) -> int:
        return total + self.bonus - self.target

    def needs(self) -> str:
        least = self.target - self.bonus
        return f"needs {least} on the dice" if least > min(self.totals()) else "cannot fail"


class Check(OpenEnded, frozen=True):
    def read(self, total: int) -> bool:
        return self.margin(total) >= 0


class AttackRoll(OpenEnded, frozen=True):
    def read(self, total: int) -> int:
        margin = self.margin(total)
        return MISS if margin < 0 else GRAZE if margin == 0 else margin // 2

    def words(self, reading: int) -> str:
        return {MISS: "a miss", GRAZE: "a graze", 0: "a hit"}.get(reading, f"a hit, with +{reading} damage")
