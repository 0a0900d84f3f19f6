"""Pools of ten-sided dice, and what the rules make of several rolled together."""

from collections.abc import Mapping, Sequence
from enum import Enum, auto
from functools import cache
from math import comb
from typing import ClassVar

from msgspec import Struct

from bladework.engine import Dice, Roll, counted, limits

BOTCH = -1
HIGHEST_SEGMENT = 10
STOPPED = -1
"""In place of net successes: the defense worked, and something comes of that."""


@cache
def _net_chances(count: int, difficulty: int, ones_cancel: bool) -> Mapping[int, float]:
    """The chance of each number of successes less ones, counted one die at a time."""
    hits, ones = 11 - difficulty, int(ones_cancel)
    blanks, ways = 10 - hits - ones, [1]
    for _ in range(count):
        shifted = zip([*ways, 0, 0], [0, *ways, 0], [0, 0, *ways], strict=True)
        ways = [ones * above + blanks * level + hits * below for above, level, below in shifted]
    return {net: throws / 10**count for net, throws in enumerate(ways, start=-count) if throws}


class Successes(Roll[int], frozen=True):
    """Each die that reaches the difficulty is a success."""

    count: int
    difficulty: int

    @property
    def size(self) -> int:
        return max(0, min(self.count, limits.DICE))

    @property
    def target(self) -> int:
        """The difficulty, kept between 2 and 10."""
        return max(2, min(self.difficulty, 10))

    def thrown(self) -> Dice:
        return Dice((10,) * self.size)

    def successes(self, faces: Sequence[int]) -> int:
        return sum(face >= self.target for face in faces)

    def goal(self) -> str:
        return f"difficulty {self.target}, so each die of {self.target} or more is a success"

    def public_goal(self) -> str:
        return self.goal()

    def total_means(self) -> str:
        return "the number of successes, less one for each 1"

    def words(self, reading: int) -> str:
        if reading == BOTCH:
            return "a botch"
        return counted(reading, "success") if reading else "no successes"


class Pool(Successes, frozen=True):
    """An action's roll. Each 1 cancels a success, and a total below zero is a botch."""

    adjusts: ClassVar[str] = "difficulty"
    forgiving: bool = False
    """Whether any success, even a cancelled one, averts a botch."""

    def tally(self, faces: Sequence[int]) -> int:
        successes = self.successes(faces)
        net = successes - faces.count(1)
        return max(0, net) if self.forgiving and successes else net

    def totals(self) -> Mapping[int, float]:
        nets = _net_chances(self.size, self.target, True)
        if not self.forgiving:
            return nets
        size, blank = self.size, (self.target - 2) / 10
        botches = {
            -ones: comb(size, ones) * 0.1**ones * blank ** (size - ones) for ones in range(1, size + 1)
        }
        nothing = sum(chance for net, chance in nets.items() if net <= 0) - sum(botches.values())
        # The subtraction can leave a rounding error where no throw comes to 0.
        return {**nets, **botches, 0: round(nothing, 15)}

    def read(self, total: int) -> int:
        return max(BOTCH, total)

    def needs(self) -> str:
        return "" if self.target == self.difficulty else f"the difficulty stops at {self.target}"

    def total_means(self) -> str:
        return f"{super().total_means()} (-1 for a botch)"


class Initiative(Pool, frozen=True):
    """Reads as the base segment."""

    def read(self, total: int) -> int:
        return max(BOTCH, min(total, HIGHEST_SEGMENT))

    def words(self, reading: int) -> str:
        return "a botch" if reading == BOTCH else f"segment {reading}"


class Levels(Successes, frozen=True):
    """Damage or soak, which cannot botch."""

    adjusts: ClassVar[str] = "count"
    difficulty: int = 6
    ones_cancel: bool = True

    def tally(self, faces: Sequence[int]) -> int:
        return self.successes(faces) - (faces.count(1) if self.ones_cancel else 0)

    def totals(self) -> Mapping[int, float]:
        return _net_chances(self.size, self.target, self.ones_cancel)

    def read(self, total: int) -> int:
        return max(0, total)

    def needs(self) -> str:
        return f"difficulty {self.target}"

    def total_means(self) -> str:
        return super().total_means() if self.ones_cancel else "the number of successes"


def margin(readings: Sequence[int]) -> int:
    """The first roll's lead over the second. A botch is worth nothing."""
    return max(0, readings[0]) - max(0, readings[1])


def leader(readings: Sequence[int]) -> int:
    """1 if the first roll wins, -1 if the second does, and 0 for a tie."""
    return max(-1, min(margin(readings), 1))


class AtLeast(Struct, frozen=True):
    """Whether a lone roll has this many successes."""

    needed: int

    def __call__(self, readings: Sequence[int]) -> bool:
        return max(0, readings[0]) >= self.needed

    @property
    def goal(self) -> str:
        if self.needed < 1:
            return "cannot fail"
        return f"needs {counted(self.needed, 'success')}"


class Guard(Enum):
    """How a defense meets an attack."""

    DEFLECTS = auto()
    ENGAGES = auto()
    """Something more comes of it if it works with at least one success."""
    ABSORBS = auto()
    """The target suffers even if it works."""


DEFLECTS, ENGAGES, ABSORBS = Guard


class NetSuccesses(Struct, frozen=True):
    """What is left of an attack for each of its targets. The attack is rolled first, then each defense."""

    guards: tuple[Guard | None, ...]
    """By target. One who makes no defense has no roll."""
    counts: bool
    """Whether the rules need more than hit or miss."""

    def __call__(self, readings: Sequence[int]) -> tuple[int, ...]:
        attack, rolled, nets = readings[0], 0, []
        for guard in self.guards:
            defense = 0
            if guard is not None:
                rolled += 1
                defense = readings[rolled] if readings[rolled] > 0 else 0
            if attack > defense:
                nets.append(attack - defense if self.counts else 1)
            else:
                worked = (guard is ENGAGES and defense > 0) or (guard is ABSORBS and attack > 0)
                nets.append(STOPPED if worked else 0)
        return tuple(nets)


class HarmReaching(Struct, frozen=True):
    """The levels that get past soak, and whether the damage, before soak, reached a figure."""

    needed: int

    def __call__(self, readings: Sequence[int]) -> tuple[int, bool]:
        return max(0, margin(readings)), readings[0] >= self.needed
