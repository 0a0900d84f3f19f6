"""A roll is dice and a way to read them. Analysis branches on the readings, never on the faces."""

from abc import abstractmethod
from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping, Sequence
from enum import Enum
from functools import lru_cache
from itertools import product
from math import prod
from typing import Any, ClassVar, Generic, Self, TypeVar

from msgspec import Struct, structs

from bladework.engine.dice import Dice
from bladework.engine.errors import TooMuchWork
from bladework.engine.names import spoken

T = TypeVar("T", bound=Hashable)

NEGLIGIBLE = 1e-12
"""An open-ended roll lists its totals until less than this chance is left."""

MOST_COMBINATIONS = 250_000
"""Rolls made together are tabulated up to this many combinations of readings."""


class Roll(Struct, Generic[T], frozen=True):
    """Faces make a total, and the total has a reading. A game subclasses this for each way it rolls."""

    adjusts: ClassVar[str] = "bonus"
    """The field that a GM's modifier is added to."""
    secret: ClassVar[bool] = False
    """The players' log leaves it out."""

    @abstractmethod
    def thrown(self) -> Dice:
        """The dice to pick up."""

    @abstractmethod
    def read(self, total: int) -> T:
        """What a total means."""

    def more(self, faces: Sequence[int]) -> Dice | None:
        """The dice that these faces call for next, in an open-ended roll or a reroll."""
        return None

    def tally(self, faces: Sequence[int]) -> int:
        """The total that the faces make, as a player would call it out."""
        return sum(faces) + self.thrown().bonus

    def totals(self) -> Mapping[int, float]:
        """The chance of each total. Override it with `tally` or `more`."""
        return self.thrown().totals()

    def reading(self, faces: Sequence[int]) -> T:
        """What the faces mean. Override it, and `readings`, only where the total does not tell."""
        return self.read(self.tally(faces))

    def readings(self) -> Mapping[T, float]:
        """The chance of each reading."""
        found: dict[T, float] = defaultdict(float)
        for total, chance in self.totals().items():
            found[self.read(total)] += chance
        return found

    def modified(self, by: int) -> Self:
        return structs.replace(self, **{self.adjusts: getattr(self, self.adjusts) + by})

    def needs(self) -> str:
        """What the roller is after, for the log: `critical on 9 or less`."""
        return ""

    def goal(self) -> str:
        """The same for a prompt. Override it to add what the log leaves to the roll's sums."""
        return self.needs()

    def public_goal(self) -> str:
        """As much of `goal` as the roller needs to read the dice, with none of a foe's figures in it."""
        return ""

    def purpose(self) -> str:
        """What hangs on it, where the roll knows: `to stay standing`. See `Throw.purpose`."""
        return ""

    def total_means(self) -> str:
        """What `tally` counts, for a person who types a total in place of the faces."""
        thrown = self.thrown()
        faces = "the dice added up" if thrown.sides[1:] else "the face"
        return f"{faces} with the {thrown.bonus:+}" if thrown.bonus else f"{faces}, with nothing added"

    def account(self, faces: Sequence[int], total: int, sums: Mapping[str, Mapping[str, int]]) -> str:
        """The GM's line in the roll's own words, where its sum is best told after its dice."""
        return ""

    def words(self, reading: T) -> str:
        """The reading, for the log."""
        if isinstance(reading, bool):
            return "success" if reading else "failure"
        return spoken(reading.name.lower()) if isinstance(reading, Enum) else str(reading)


class Total(Roll[int], frozen=True):
    """The sum of the dice and a bonus."""

    dice: Dice
    bonus: int = 0

    def thrown(self) -> Dice:
        return self.dice

    def read(self, total: int) -> int:
        return total + self.bonus


class Under(Roll[bool], frozen=True):
    """Succeeds when the dice come to the target or less."""

    adjusts: ClassVar[str] = "target"
    dice: Dice
    target: int

    def thrown(self) -> Dice:
        return self.dice

    def read(self, total: int) -> bool:
        return total <= self.target

    def needs(self) -> str:
        return f"needs {self.target} or less"


class Quickest(Struct, frozen=True):
    """A `merge` for initiative: sorts the rolls' places, highest first, into groups that are still tied."""

    tie_breaks: tuple[int, ...]

    def __call__(self, totals: Sequence[int]) -> tuple[tuple[int, ...], ...]:
        tied: dict[tuple[int, int], list[int]] = {}
        for place, rank in enumerate(zip(totals, self.tie_breaks, strict=True)):
            tied.setdefault(rank, []).append(place)
        return tuple(tuple(tied[rank]) for rank in sorted(tied, reverse=True))


Chances = tuple[tuple[T, float], ...]
"""Each possible outcome with its chance."""


@lru_cache(maxsize=8192)
def chances(roll: Roll[T]) -> Chances[T]:
    return tuple((reading, chance) for reading, chance in roll.readings().items() if chance > 0)


@lru_cache(maxsize=2048)
def merged_chances(rolls: tuple[Roll[Any], ...], merge: Callable[[Sequence[Any]], T]) -> Chances[T]:
    """The chance of each thing that `merge` makes of several rolls' readings."""
    each = [dict(chances(roll)) for roll in rolls]
    if prod(map(len, each)) > MOST_COMBINATIONS:
        raise TooMuchWork(f"{len(rolls)} rolls made together have too many combinations to list.")
    found: dict[T, float] = defaultdict(float)
    for readings, odds in zip(product(*each), product(*(one.values() for one in each)), strict=True):
        found[merge(readings)] += prod(odds)
    return tuple(found.items())


def after_soak(readings: Sequence[int]) -> int:
    """The harm left of a damage roll once any second roll is taken from it."""
    return max(0, readings[0] - sum(readings[1:]))
