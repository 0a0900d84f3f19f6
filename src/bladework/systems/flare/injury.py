"""A blow: whether it lands, its damage, and the lasting injury of a grievous hit."""

from collections.abc import Mapping, Sequence
from typing import Literal

from msgspec import Struct

from bladework.engine import UNTIL_CLEARED, Dice, Hit, Roll, Sum, Total, deal, deal_roll, dice, spoken, total
from bladework.systems.flare import effects, modifiers
from bladework.systems.flare.equipment import Wounds
from bladework.systems.flare.fighter import Fighter, Table
from bladework.systems.flare.rolls import (
    D100,
    HITS,
    UNPROTECTED,
    AttackRoll,
    Chance,
    Damage,
    Grade,
    Handfuls,
    negated,
)
from bladework.systems.flare.sheet import Arm
from bladework.systems.flare.situation import Grievous, Phase

CRITICAL, GRIEVOUS = Grade.CRITICAL, Grade.GRIEVOUS
"""Python 3.11 is slow to look up an enum's member."""
NO_DICE = Dice()
D10 = dice("1d10")
ROWS = {Wounds.PUNCTURE: range(1, 21), Wounds.SLASH: range(21, 81), Wounds.CRUSH: range(70, 101)}


class Blow(Struct):
    table: Table
    attacker: Fighter
    target: Fighter
    weapon: Arm
    maneuver: str

    def strike_chance(self, own: Sum) -> Sum:
        return modifiers.strike_chance(self.table, self.attacker, self.target, self.weapon, own)

    def roll(self, own: Sum) -> Grade:
        """`own` is what the maneuver adds to the strike chance."""
        table, attacker, target = self.table, self.attacker, self.target
        chance = modifiers.strike_chance(table, attacker, target, self.weapon, own)
        grade = table.roll(attacker, "attack", AttackRoll(total(chance)), target, strike_chance=chance)
        if table.listening or table.powered:
            self._report(grade in HITS)
        return grade

    def roll_as(self, roll: AttackRoll, **sums: Sum) -> Grade:
        """For a maneuver that reads the dice in its own way."""
        grade = self.table.roll(self.attacker, "attack", roll, self.target, **sums)
        self._report(grade in HITS)
        return grade

    def _report(self, hit: bool) -> None:
        if hit:
            self.table.tell(Hit(self.target))
        if self.table.powered:
            self._fire_powers(hit)

    def _fire_powers(self, hit: bool) -> None:
        status, stance, maneuvers = self.attacker.status, self.target.status.stance, [self.maneuver]
        if not self.weapon.range:
            maneuvers += [status.pumping, status.effort.maneuver if status.effort else ""]
        defenses = [stance.maneuver] if stance and (stance.missiles or not self.weapon.range) else []
        self.table.attacked(self.attacker, self.target, hit, self.weapon.traits, maneuvers, defenses)

    def own_dice(self) -> Handfuls:
        return ((self.weapon.name, self.weapon.damage),)

    def severity(self, grade: Grade) -> tuple[bool, bool]:
        """Whether a hit of this grade is doubled, and whether protection counts against it."""
        if grade is GRIEVOUS:
            return True, False
        if grade is CRITICAL:
            return (True, True) if self.table.rules.critical_damage == "doubled" else (False, False)
        return False, True

    def damage(self, grade: Grade, extra: Dice = NO_DICE, maneuver: str = "") -> tuple[Damage, Sum, Sum]:
        """The damage roll for a hit of this grade, with the maneuver's dice; its bonus; the protection."""
        bonus = modifiers.damage_bonus(self.attacker, self.weapon)
        (doubled, counts), protection = self.severity(grade), modifiers.protection(self.target)
        handfuls = self.own_dice()
        if extra.sides or extra.bonus:
            handfuls += ((spoken(maneuver), extra),)
        remark = ""
        if not counts:
            remark, protection = UNPROTECTED if total(protection) else "", {}
        return Damage(handfuls, total(bonus), doubled, total(protection), remark), bonus, protection

    def wound(self, grade: Grade, extra: Dice = NO_DICE, maneuver: str = "") -> None:
        """Deal what a roll of this grade deals, with any injury."""
        if grade not in HITS:
            return
        roll, bonus, protection = self.damage(grade, extra, maneuver)
        table, attacker, target, weapon = self.table, self.attacker, self.target, self.weapon
        if target.harm_types:
            sums = {"bonus": bonus, "protection": protection}
            deal_roll(table, target, attacker, "damage", roll, weapon.types, None, weapon.nonlethal, **sums)
        else:
            table.wound(
                target, attacker, "damage", roll, None, weapon.nonlethal, bonus=bonus, protection=protection
            )
        self.injure(grade)

    def deal(self, grade: Grade, rolled: Sum, reduction: Sum | None = None) -> None:
        """Deal damage that has been rolled already. `reduction` counts in place of protection."""
        doubled, counts = self.severity(grade)
        parts = {**rolled, "for doubling": total(rolled) if doubled else 0}
        protection = modifiers.protection(self.target) if counts else {}
        for name, value in (negated(protection) if reduction is None else reduction).items():
            parts[name] = parts.get(name, 0) + value
        amount, weapon = max(0, total(parts)), self.weapon
        deal(self.table, self.target, amount, weapon.types, weapon.nonlethal, damage=parts)

    def injure(self, grade: Grade) -> None:
        if grade is GRIEVOUS:
            injure(self.table, self.attacker, self.target, self.weapon.wounds, type=self.weapon.traits.type)

    def finish(self) -> None:
        """What follows any attack in melee, hit or miss."""
        if (stance := self.target.status.stance) and not self.weapon.range:
            self.table.maneuvers[stance.maneuver].figures.after_attack(self.table, self.target)
        if (effort := self.attacker.status.effort) and not self.weapon.range:
            self.table.maneuvers[effort.maneuver].figures.after_attack(self.table, self.attacker)


class Injury(Struct, frozen=True):
    loss: int
    words: str
    bleeds: bool = False
    arm: Literal["main", "off"] | None = None
    passing: bool = False
    """The arm recovers in 1d10 rounds."""
    cripples: bool = False
    fatal_in_ten: int = 0
    fate: Literal["dead", "unconscious"] | None = None


# Each row is under its highest roll.
# fmt: off
INJURIES = {
      5: Injury(1, "a bleeding wound",                      bleeds=True),
      7: Injury(2, "a wound to the off arm",                arm="off"),
      8: Injury(3, "a laming wound (TMR -4, left to the GM)"),
     10: Injury(2, "a wound to the off arm",                arm="off"),
     11: Injury(0, "a mortal wound",                        fate="dead"),
     12: Injury(3, "a stunning, slowing wound (left to the GM)"),
     13: Injury(2, "an eye lost",                           fatal_in_ten=1),
     18: Injury(3, "a bleeding wound",                      bleeds=True),
     20: Injury(1, "a slowing wound (left to the GM)"),
     25: Injury(2, "a slowing wound, with the weapon stuck in it (left to the GM)"),
     27: Injury(2, "the off hand lost",                     bleeds=True, arm="off"),
     30: Injury(2, "the main hand lost",                    bleeds=True, arm="main"),
     34: Injury(0, "a scar"),
     35: Injury(5, "the off arm lost",                      bleeds=True, arm="off"),
     36: Injury(5, "the main arm lost",                     bleeds=True, arm="main"),
     40: Injury(4, "a bleeding wound",                      bleeds=True),
     42: Injury(2, "an ear lost"),
     43: Injury(0, "a shock that costs the next action (left to the GM)"),
     50: Injury(2, "a bleeding wound",                      bleeds=True),
     52: Injury(4, "a crippling wound",                     cripples=True),
     60: Injury(2, "a wound to the main arm",               arm="main"),
     67: Injury(2, "a wound to the off arm",                arm="off"),
     69: Injury(4, "a dangerous wound to the main arm",     arm="main", fatal_in_ten=3),
     74: Injury(3, "a wound that costs 4 dexterity and agility (left to the GM)"),
     80: Injury(5, "a wound that costs 3 dexterity and agility (left to the GM)"),
     84: Injury(2, "a bleeding wound",                      bleeds=True),
     87: Injury(2, "a numbing blow to the main arm",        arm="main", passing=True),
     89: Injury(2, "a numbing blow to the off arm",         arm="off", passing=True),
     94: Injury(5, "a crippling blow",                      cripples=True),
     97: Injury(8, "a knockout blow",                       fate="unconscious"),
    100: Injury(7, "a crippling blow (a Willpower roll not to faint is left to the GM)", cripples=True),
}
# fmt: on


class InjuryRoll(Roll[Injury | None], frozen=True):
    wounds: Wounds
    bonus: int = 0

    def thrown(self) -> Dice:
        return D100

    def read(self, total: int) -> Injury | None:
        total += self.bonus
        if total not in ROWS[self.wounds]:
            return None
        return next(injury for highest, injury in INJURIES.items() if total <= highest)

    def needs(self) -> str:
        rows = ROWS[self.wounds]
        return f"a {self.wounds} injures on {rows[0]} to {rows[-1]}"

    def words(self, reading: Injury | None) -> str:
        if reading is None:
            return "no lasting injury"
        return f"{reading.words}, and {reading.loss} more damage" if reading.loss else reading.words


class CertainInjuryRoll(InjuryRoll, frozen=True):
    """Rolled again until it falls among its rows."""

    def more(self, faces: Sequence[int]) -> Dice | None:
        return None if faces[-1] in ROWS[self.wounds] else D100

    def tally(self, faces: Sequence[int]) -> int:
        return faces[-1]

    def totals(self) -> Mapping[int, float]:
        return dict.fromkeys(ROWS[self.wounds], 1 / len(ROWS[self.wounds]))


def injure(
    table: Table, attacker: Fighter, target: Fighter, wounds: Wounds, certain: bool = False, type: str = ""
) -> None:
    """Queue the injury roll. As a step of its own, it lets analysis leave the unlikely ones unexplored."""
    if table.rules.grievous_injuries and "immune" not in map(target.resists.get, (wounds, type)):
        table.scene.grievous = Grievous(attacker.index, target.index, wounds, certain, type)


def roll_injury(table: Table, hit: Grievous) -> None:
    attacker, target = table.fighters[hit.attacker], table.fighters[hit.target]
    roll = CertainInjuryRoll(hit.wounds) if hit.certain else InjuryRoll(hit.wounds)
    if target.band and table.scene.phase is not Phase.ATTEMPT:
        # It can no longer change the fight, but the GM will want to know.
        table.detail(attacker, "injury", roll)
    elif injury := table.roll(attacker, "injury", roll, target):
        if injury.loss:
            deal(table, target, injury.loss, (hit.wounds.value, hit.type))
        _suffer(table, attacker, target, injury)


def _suffer(table: Table, attacker: Fighter, target: Fighter, injury: Injury) -> None:
    fate = injury.fate
    if injury.fatal_in_ten:
        fatal = Chance(D10, injury.fatal_in_ten, "the wound is fatal", "the wound is not fatal")
        fate = "dead" if table.roll(attacker, "fatal wound", fatal, target) else None
    if fate:
        if not target.has("dead"):
            table.impose(target, fate)
        return
    if injury.bleeds:
        effects.bleed(table, target, 1)
    if injury.arm:
        rounds = _numbness(table, attacker) if injury.passing else UNTIL_CLEARED
        effects.maim(table, target, injury.arm == "main", rounds)
    if injury.cripples:
        effects.floor(table, target, crippled=True)


def _numbness(table: Table, attacker: Fighter) -> int:
    """A lone attempt is over before the time can matter."""
    roll = table.detail if table.scene.phase is Phase.ATTEMPT else table.roll
    return max(1, roll(attacker, "rounds of numbness", Total(D10)))
