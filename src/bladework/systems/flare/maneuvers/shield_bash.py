"""Shield Bash: an attack that armor does not stop, and that may stagger its target."""

from collections.abc import Mapping, Sequence
from enum import Enum
from typing import Annotated, ClassVar

from msgspec import Struct

from bladework.engine import Dice, Maneuver, Notation, Roll, Sum, Total, about, dice, spoken
from bladework.systems.flare import effects
from bladework.systems.flare.equipment import strength_bonus
from bladework.systems.flare.fighter import Fighter, Table
from bladework.systems.flare.injury import Blow
from bladework.systems.flare.maneuvers.action import Aim, StrikeChance, expose
from bladework.systems.flare.maneuvers.attack import Attack
from bladework.systems.flare.rolls import Grade, luck_save, summed
from bladework.systems.flare.sheet import Arm, Size
from bladework.systems.flare.situation import Turn


class Stagger(Enum):
    NOTHING = "no further effect"
    JOLTED = "knocked back, unless lucky"
    KNOCKED_BACK = "knocked back"
    FLOORED = "knocked back and down"


class Column(Struct, frozen=True):
    jolted: Annotated[int, about("From this: a luck save, or knocked back")]
    knocked_back: Annotated[int, about("From this: knocked back, and a luck save or down")]
    floored: Annotated[int, about("From this: back and down, and a luck save or disarmed")] | None


class StaggerRoll(Roll[Stagger], frozen=True):
    dice: Dice
    column: Column
    bonus: int

    def thrown(self) -> Dice:
        return self.dice

    def read(self, total: int) -> Stagger:
        column, total = self.column, total + self.bonus
        if column.floored is not None and total >= column.floored:
            return Stagger.FLOORED
        if total >= column.knocked_back:
            return Stagger.KNOCKED_BACK
        return Stagger.JOLTED if total >= column.jolted else Stagger.NOTHING

    def needs(self) -> str:
        return f"has an effect from {self.column.jolted}"

    def words(self, reading: Stagger) -> str:
        return reading.value

    def account(self, faces: Sequence[int], total: int, sums: Mapping[str, Sum]) -> str:
        working = summed(self.dice, faces, total, sums)
        return working and f"{working} ({self.needs()}): {self.words(self.read(total))}"


class ShieldBash(Attack, frozen=True):
    verb: ClassVar[str] = "bashes at"
    lacks: ClassVar[str] = "needs a shield"

    strike_chance: StrikeChance = 0
    defense_per_rank: Annotated[int, about("Added to defense for the round, for each shield rank")] = -1
    die: Annotated[Notation, about("Added to the base damage, for the further effect")] = "1d10"
    small: Annotated[Column, about("A target one size smaller")] = Column(7, 11, 14)
    medium: Annotated[Column, about("A target of the same size")] = Column(9, 13, 17)
    large: Annotated[Column, about("A target one size larger")] = Column(11, 15, None)
    jolt: Annotated[Notation, about("Feet that a jolt knocks the target back")] = "1d6"
    knockback: Annotated[Notation, about("Feet that a worse result does")] = "2d4"
    weapon_flies: Annotated[Notation, about("Feet that a dropped weapon flies")] = "1d4"

    def weapons(self, fighter: Fighter) -> Sequence[Arm]:
        shield = fighter.shield()
        return [shield] if shield and fighter.status.holding is None else []

    def bar_weapon(self, table: Table, fighter: Fighter, weapon: Arm) -> str | None:
        return None if weapon.rank else "needs a rank with the shield"

    def plan(self, blow: Blow, turn: Turn, aim: Aim) -> bool:
        super().plan(blow, turn, aim)
        expose(blow.table, blow.attacker, turn.maneuver, self.defense_per_rank * blow.weapon.rank)
        return False

    def hurt(self, blow: Blow, turn: Turn) -> tuple[Grade, int]:
        """Roll to hit and deal the damage. Gives the grade, and the damage die as it fell."""
        table, attacker, target, shield = blow.table, blow.attacker, blow.target, blow.weapon
        grade = blow.roll({spoken(turn.maneuver): self.strike_chance})
        if grade is Grade.MISS:
            return grade, 0
        base = table.roll(attacker, "damage", Total(shield.damage), target)
        rolled = {
            "rolled": base,
            "half strength": strength_bonus(attacker.strength) // 2,
            "magic": shield.magic,
        }
        if attacker.status.effort:
            rolled["hitting extra hard"] = attacker.status.effort.bonus
        attacker.changed("damage", rolled)
        if _size(blow) <= Size.TINY and not luck_save(table, target, "avoid further damage"):
            rolled["tiny target"] = table.roll(attacker, "further damage", Total(shield.damage), target)
        blow.deal(grade, rolled, {"lack of weakness": -target.sheet.lack_of_weakness})
        return grade, base

    def resolve(self, blow: Blow, turn: Turn) -> None:
        (grade, base), size = self.hurt(blow, turn), _size(blow)
        if grade is not Grade.MISS and Size.TINY < size < Size.GIANT:
            roll = StaggerRoll(dice(self.die), (self.small, self.medium, self.large)[size - Size.SMALL], base)
            sums = {"bonus": {"base damage": base}}
            self._stagger(blow, blow.table.roll(blow.attacker, "further effect", roll, blow.target, **sums))
        blow.injure(grade)

    def _stagger(self, blow: Blow, stagger: Stagger) -> None:
        table, target = blow.table, blow.target
        match stagger:
            case Stagger.JOLTED:
                if not luck_save(table, target, "avoid being knocked back"):
                    _knock_back(blow, self.jolt)
            case Stagger.KNOCKED_BACK:
                _knock_back(blow, self.knockback)
                if not luck_save(table, target, "stay standing"):
                    effects.floor(table, target, must_rise=True)
            case Stagger.FLOORED:
                _knock_back(blow, self.knockback)
                effects.floor(table, target, must_rise=True)
                weapon = next((each for each in target.in_hands() if each is not target.sheet.shield), None)
                if weapon and not luck_save(table, target, "avoid being disarmed"):
                    feet = table.detail(blow.attacker, "weapon's flight", Total(dice(self.weapon_flies)))
                    effects.drop(table, target, weapon.number, feet)


SHIELD_BASH = Maneuver(
    "shield-bash",
    ShieldBash(),
    "Hit with the shield. Armor is no help, and the foe may stagger.",
    rules="""
    Game: Defense is at {defense_per_rank:+} for each shield rank. Lack of Weakness counts in place of
        protection. Strength's bonus is halved, rounded down.
    Game: The further effect is {die} and the base damage. A tiny target instead makes a luck save or takes a
        second die. A huge one suffers nothing further.
    Ruling: It needs a shield rank, and lowers defense once a round.
    Ruling: A critical adds nothing. A grievous hit doubles the damage, and may cause a crush injury.
    Ruling: A round of bashes and strikes has the larger allowance, and each keeps its own limit.
    Ruling: The further effect is rolled on any hit, with the damage die as it fell. Sizes count from the
        wielder's.
    Ruling: One who is floored keeps this round's attacks, and spends half the next getting up.
    """,
)


def _size(blow: Blow) -> int:
    """The target's column in a table that is written for a medium wielder."""
    return Size.MEDIUM + blow.target.sheet.size - blow.attacker.sheet.size


def _knock_back(blow: Blow, distance: str) -> None:
    feet = blow.table.roll(blow.attacker, "distance", Total(dice(distance)), blow.target)
    effects.push(blow.table, blow.target, blow.attacker, feet)
