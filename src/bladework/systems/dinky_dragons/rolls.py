"""The game's rolls: three dice at or under a target number."""

from collections import Counter
from collections.abc import Mapping, Sequence
from enum import Enum
from itertools import product
from typing import ClassVar

from bladework.engine import Dice, Roll, Sum, Total, Under, dice, limits, total
from bladework.systems.dinky_dragons.fighter import Fighter, Table
from bladework.systems.dinky_dragons.modifiers import saving_throw, skill_penalties

THREE_DICE = dice("3d6")
LOWEST_TARGET, HIGHEST_TARGET = 4, 16


class Grade(Enum):
    MISS = "a miss"
    HIT = "a hit"
    CRITICAL = "a critical hit"


class ToHit(Roll[Grade], frozen=True):
    """An attack. A hit on three matching dice is critical."""

    adjusts: ClassVar[str] = "target"
    target: int

    @property
    def needed(self) -> int:
        return min(max(self.target, LOWEST_TARGET), HIGHEST_TARGET)

    def thrown(self) -> Dice:
        return THREE_DICE

    def read(self, total: int) -> Grade:
        """Without the faces, only a total of 3 is known to be triples."""
        if total > self.needed:
            return Grade.MISS
        return Grade.CRITICAL if total == 3 else Grade.HIT

    def reading(self, faces: Sequence[int]) -> Grade:
        grade = self.read(sum(faces))
        return Grade.CRITICAL if grade is Grade.HIT and len(set(faces)) == 1 else grade

    def readings(self) -> Mapping[Grade, float]:
        ways = Counter(map(self.reading, product(range(1, 7), repeat=3)))
        return {grade: ways[grade] / ways.total() for grade in Grade}

    def needs(self) -> str:
        held = f", the {'lowest' if self.target < self.needed else 'highest'} target allowed"
        return f"needs {self.needed} or less{held if self.target != self.needed else ''}"

    def total_means(self) -> str:
        return "the dice added up (give the faces for triples, which are critical)"

    def words(self, reading: Grade) -> str:
        return reading.value


class Rounds(Total, frozen=True):
    """How long something lasts: at least a round."""

    def read(self, total: int) -> int:
        return min(max(1, total + self.bonus), limits.ROUNDS)


def check(table: Table, fighter: Fighter, label: str, target: Sum) -> bool:
    """A saving throw or an attribute check."""
    return table.roll(fighter, label, Under(THREE_DICE, total(target)), target=target)


def saves(table: Table, fighter: Fighter, against: str, attribute: str = "body", **bonuses: int) -> bool:
    return check(table, fighter, f"save against {against}", saving_throw(fighter, attribute) | bonuses)


def skill_check(table: Table, fighter: Fighter, label: str, target: Sum) -> bool:
    return check(table, fighter, label, {**target, **skill_penalties(fighter)})


def duration(table: Table, fighter: Fighter, label: str, notation: str) -> int:
    roll = Rounds(dice(notation))
    return table.roll(fighter, label, roll) if roll.dice.sides else roll.read(roll.dice.bonus)
