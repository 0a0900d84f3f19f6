"""The ways that Flare reads its dice, and its saves."""

from collections.abc import Mapping, Sequence
from enum import Enum
from itertools import islice
from typing import ClassVar

from bladework.engine import Dice, Roll, Sum, Total, Under, dice, total
from bladework.systems.flare.fighter import Fighter, Table

D100 = dice("1d100")
BEST_CHANCE = 95
"""Attacks, saves and resistance rolls fail above this, whatever the chance."""
SAVE_PER_LEVEL = 2
NO_BONUS: Sum = {}
UNPROTECTED = "protection does not count"


class Grade(Enum):
    MISS = "a miss"
    NORMAL = "a normal hit"
    CRITICAL = "a critical hit"
    GRIEVOUS = "a grievous hit"
    TURNED = "turned aside, but the feint works"
    ALLY = "it hits the ally in front"

    # An enum's own hash is written in Python, and grades are hashed on every attack.
    __hash__ = object.__hash__


HITS = frozenset({Grade.NORMAL, Grade.CRITICAL, Grade.GRIEVOUS})


def share(chance: int, percent: int) -> int:
    """A percentage of the chance, with halves rounded up."""
    return (chance * percent + 50) // 100


def grade(roll: int, chance: int) -> Grade:
    if roll > min(chance, BEST_CHANCE):
        return Grade.MISS
    if roll <= share(chance, 5):
        return Grade.GRIEVOUS
    return Grade.CRITICAL if roll <= share(chance, 15) else Grade.NORMAL


def bands(chance: int, highest: int = BEST_CHANCE) -> str:
    tops = {"hits": chance, "critical": share(chance, 15), "grievous": share(chance, 5)}
    return (
        ", ".join(f"{name} on {min(top, highest)}" for name, top in tops.items() if top > 0) or "cannot hit"
    )


class AttackRoll(Roll[Grade], frozen=True):
    adjusts: ClassVar[str] = "strike_chance"
    strike_chance: int

    def thrown(self) -> Dice:
        return D100

    def read(self, total: int) -> Grade:
        return grade(total, self.strike_chance)

    def needs(self) -> str:
        return bands(self.strike_chance)

    def words(self, reading: Grade) -> str:
        return reading.value


class Chance(Under, frozen=True):
    """A flat percentage, with the words for each way that it can go."""

    success: str = "success"
    failure: str = "failure"

    def needs(self) -> str:
        return super().needs() if self.target > 0 else "cannot succeed"

    def words(self, reading: bool) -> str:
        return self.success if reading else self.failure


class Save(Chance, frozen=True):
    to: str = ""
    """What a success does: `stay standing`."""

    def purpose(self) -> str:
        return self.to and f"to {self.to}"

    def read(self, total: int) -> bool:
        return total <= min(self.target, BEST_CHANCE)

    def needs(self) -> str:
        return f"needs {BEST_CHANCE} or less" if self.target > BEST_CHANCE else super().needs()


Handfuls = tuple[tuple[str, Dice], ...]
"""Dice that are thrown together, each lot under the name of what gives it."""


def _shown(handfuls: Handfuls, faces: Sequence[int]) -> str:
    """Which dice showed what: `spear 1d10+4 shows 6, charge 2d6 shows 2 4`."""
    left, phrases = iter(faces), []
    for name, thrown in handfuls:
        showing = " ".join(map(str, islice(left, len(thrown.sides))))
        phrases.append(f"{name} {thrown}{f' shows {showing}' if showing else ''}".strip())
    return ", ".join(phrases)


def terms(parts: Sum) -> str:
    return "".join(
        f" {'-' if value < 0 else '+'} {abs(value)} {name}" for name, value in parts.items() if value
    )


def negated(parts: Sum) -> Sum:
    return {name: -value for name, value in parts.items()}


def _added(sums: Mapping[str, Sum]) -> Sum:
    """A roll's first sum is what is added to its dice, the GM's modifiers included."""
    return next(iter(sums.values()), {})


def summed(thrown: Dice, faces: Sequence[int], total: int, sums: Mapping[str, Sum]) -> str:
    """`1d10 shows 6; 6 + 3 initiative - 5 half move = 4`, or nothing where the dice stand alone."""
    added = _added(sums)
    if not (working := terms(added)):
        return ""
    return f"{_shown((('', thrown),), faces)}; {total}{working} = {total + sum(added.values())}"


class Tally(Total, frozen=True):
    """A total that is told with each of its named parts."""

    def account(self, faces: Sequence[int], total: int, sums: Mapping[str, Sum]) -> str:
        return summed(self.dice, faces, total, sums)


class Damage(Roll[int], frozen=True):
    handfuls: Handfuls
    bonus: int = 0
    doubled: bool = False
    protection: int = 0
    remark: str = ""
    """Why protection does not count."""

    def thrown(self) -> Dice:
        return sum((thrown for _, thrown in self.handfuls), Dice())

    def read(self, total: int) -> int:
        return max(0, self._net(total))

    def _net(self, total: int) -> int:
        return (total + self.bonus) * (2 if self.doubled else 1) - self.protection

    def needs(self) -> str:
        return _shown(self.handfuls, ()) + (", doubled" if self.doubled else "")

    def words(self, reading: int) -> str:
        return f"{reading} damage"

    def account(self, faces: Sequence[int], total: int, sums: Mapping[str, Sum]) -> str:
        added = terms(_added(sums))
        working = f"{total} rolled{added}"
        if self.doubled:
            working = f"({working}) x 2" if added else f"{working} x 2"
        stopped = terms(negated(sums.get("protection", {})))
        working += stopped
        if added or self.doubled or stopped:
            working += f" = {self._net(total)}"
        return f"{_shown(self.handfuls, faces)}; {working}{f' ({self.remark})' if self.remark else ''}"


def multiple(times: int, score: int, name: str) -> Sum:
    """A part of a sum that shows its own working."""
    return {f"({times} x {score} {name})": times * score}


def resist(table: Table, fighter: Fighter, label: str, chance: Sum, to: str) -> bool:
    return table.roll(fighter, label, Save(D100, total(chance), to=to), chance=chance)


def save(
    table: Table, fighter: Fighter, stat: str, times: int, score: int, to: str, bonus: Sum = NO_BONUS
) -> bool:
    chance = {**multiple(times, score, stat), "level": SAVE_PER_LEVEL * fighter.sheet.level, **bonus}
    return resist(table, fighter, f"{stat} save", chance, to)


def luck_save(table: Table, fighter: Fighter, to: str, bonus: Sum = NO_BONUS) -> bool:
    if fighter.sheet.luck_save is not None:
        return resist(table, fighter, "luck save", {"chance": fighter.sheet.luck_save, **bonus}, to)
    return save(table, fighter, "luck", table.rules.luck_save_multiplier, fighter.sheet.luck, to, bonus)
