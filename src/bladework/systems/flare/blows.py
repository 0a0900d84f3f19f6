"""One attack: its strike chance, its grade and its damage."""

from msgspec import Struct

from bladework.engine import Dice, Hit, Sum, Total, spoken, total
from bladework.systems.flare import events
from bladework.systems.flare.fighter import Fighter, Table
from bladework.systems.flare.injuries import injure
from bladework.systems.flare.rolls import D100, HITS, UNPROTECTED, AttackRoll, Damage, Grade, Handfuls, Save
from bladework.systems.flare.sheet import Weapon
from bladework.systems.flare.situation import Effort

PRONE_IN_MELEE = 20
PRONE_AT_RANGE = -10
ENCUMBRANCE = {"doubly-encumbered": -25, "encumbered": -10}
SAVE_PER_LEVEL = 2

NO_DICE = Dice()


def encumbrance(fighter: Fighter) -> int:
    return next((penalty for name, penalty in ENCUMBRANCE.items() if fighter.is_(name)), 0)


def can_dodge(fighter: Fighter) -> bool:
    return not (fighter.status.prone or fighter.entangled() or fighter.is_("cramped"))


def defense_changes(table: Table, fighter: Fighter, missile: bool = False) -> dict[str, int]:
    """All that now adds to or takes from the defense on the sheet."""
    sheet, status = fighter.sheet, fighter.status
    parts = {spoken(name): value for name, value in status.exposure.items()} if status.exposure else {}
    if status.pace >= 4:
        parts["running"] = min(0, sheet.magic_defense - sheet.defense)
    elif status.pace >= 2:
        parts["running"] = -sheet.shield_defense - (sheet.skill_defense if status.pace == 3 else 0)
    elif sheet.shield_defense and not fighter.shield():
        parts["lost shield"] = -sheet.shield_defense
    if status.circumstances:
        parts["encumbrance"] = encumbrance(fighter)
    if status.off_balance:
        parts["lost balance"] = status.off_balance_defense
    if (dodging := status.dodging) and can_dodge(fighter):
        bonus = dodging.missiles if missile else dodging.melee
        if not missile and dodging.crowded is not None and table.rules.dodge_surrounded == "reduced":
            bonus = dodging.crowded
        parts[spoken(dodging.maneuver)] = bonus
    if (defense := sheet.defense + sum(parts.values())) < 0 and table.rules.defense_floor:
        parts["defense floor"] = -defense
    return parts


class Blow(Struct):
    table: Table
    attacker: Fighter
    target: Fighter
    weapon: Weapon

    def strike_chance(self, modifiers: Sum) -> Sum:
        target, missile = self.target, self.weapon.range > 0
        parts = {"strike chance": self.weapon.strike_chance, "defense": -target.sheet.defense}
        for name, value in defense_changes(self.table, target, missile).items():
            parts[f"target's {name}"] = -value
        if target.status.prone:
            parts["prone target"] = PRONE_AT_RANGE if missile else PRONE_IN_MELEE
        if self.attacker.status.circumstances:
            parts["encumbrance"] = encumbrance(self.attacker)
        for name, value in modifiers.items():
            parts[name] = parts.get(name, 0) + value
        return parts

    def roll(self, modifiers: Sum) -> Grade:
        chance = self.strike_chance(modifiers)
        return self.roll_as(AttackRoll(total(chance)), strike_chance=chance)

    def roll_as(self, roll: AttackRoll, **sums: Sum) -> Grade:
        grade = self.table.roll(self.attacker, "attack", roll, self.target, **sums)
        if grade in HITS:
            self.table.tell(Hit(self.target))
        return grade

    def own_dice(self) -> Handfuls:
        return ((self.weapon.name, self.weapon.damage),)

    def bonus(self) -> dict[str, int]:
        """What is added to the weapon's damage."""
        attacker, parts = self.attacker, {"strength": self.weapon.strength_bonus}
        if attacker.status.pumped and not self.weapon.range:
            parts["pumping up"] = attacker.pumped_damage
        if attacker.status.effort and not self.weapon.range:
            parts["hitting extra hard"] = attacker.status.effort.bonus
        return parts

    def severity(self, grade: Grade) -> tuple[bool, int]:
        """Whether a hit of this grade is doubled, and the protection that counts against it."""
        protection = self.target.sheet.protection
        if grade is Grade.GRIEVOUS:
            return True, 0
        if grade is Grade.CRITICAL:
            return (True, protection) if self.table.rules.critical_damage == "doubled" else (False, 0)
        return False, protection

    def damage(
        self, grade: Grade, extra: Dice = NO_DICE, maneuver: str = ""
    ) -> tuple[Damage, dict[str, Sum]]:
        """The damage roll for a hit of this grade, with the maneuver's dice, and the sums that explain it."""
        bonus = self.bonus()
        doubled, protection = self.severity(grade)
        handfuls = self.own_dice() if extra == NO_DICE else (*self.own_dice(), (spoken(maneuver), extra))
        remark = UNPROTECTED if protection < self.target.sheet.protection else ""
        sums: dict[str, Sum] = {
            "bonus": bonus,
            "protection": {"protection": protection} if protection else {},
        }
        return Damage(handfuls, total(bonus), doubled, protection, remark), sums

    def wound(self, grade: Grade, extra: Dice = NO_DICE, maneuver: str = "") -> None:
        """Deal what a roll of this grade deals, with any injury."""
        if grade in HITS:
            roll, sums = self.damage(grade, extra, maneuver)
            self.table.wound(self.target, self.attacker, "damage", roll, None, self.weapon.nonlethal, **sums)
            self.injure(grade)

    def deal(self, grade: Grade, rolled: Sum, reduction: Sum | None = None) -> None:
        """Deal damage that has been rolled already. `reduction` counts in place of protection."""
        doubled, protection = self.severity(grade)
        parts = {**rolled, "for doubling": total(rolled) if doubled else 0}
        parts |= {"protection": -protection} if reduction is None else reduction
        self.table.harm(self.target, max(0, total(parts)), self.weapon.nonlethal, damage=parts)

    def injure(self, grade: Grade) -> None:
        if grade is Grade.GRIEVOUS:
            injure(self.table, self.attacker, self.target, self.weapon.wounds)

    def finish(self) -> None:
        """What follows any attack in melee, hit or miss."""
        dodging = self.target.status.dodging
        if dodging and not self.weapon.range and can_dodge(self.target):
            self.table.maneuvers[dodging.maneuver].figures.sidestep(self.table, self.target)
        if self.attacker.status.effort and not self.weapon.range:
            self._pay_for(self.attacker.status.effort)

    def _pay_for(self, effort: Effort) -> None:
        """Hitting Extra Hard goes on until it could pass the round's cap."""
        attacker, status = self.attacker, self.attacker.status
        cost = max(0, self.table.roll(attacker, "exertion", Total(effort.cost)))
        self.table.harm(attacker, cost, nonlethal=1)
        status.exerted += cost
        if status.exerted + highest(effort.cost) > effort.cap:
            status.effort = None
            self.table.tell(events.Spent(attacker))


def highest(thrown: Dice) -> int:
    return sum(thrown.sides) + thrown.bonus


def multiple(times: int, score: int, name: str) -> Sum:
    """A part of a sum that shows its own working."""
    return {f"({times} x {score} {name})": times * score}


def resist(table: Table, fighter: Fighter, label: str, chance: Sum, to: str) -> bool:
    return table.roll(fighter, label, Save(D100, total(chance), to=to), chance=chance)


def save(table: Table, fighter: Fighter, stat: str, times: int, score: int, to: str) -> bool:
    chance = {**multiple(times, score, stat), "level": SAVE_PER_LEVEL * fighter.sheet.level}
    return resist(table, fighter, f"{stat} save", chance, to)


def luck_save(table: Table, fighter: Fighter, to: str) -> bool:
    if fighter.sheet.luck_save is not None:
        return resist(table, fighter, "luck save", {"chance": fighter.sheet.luck_save}, to)
    return save(table, fighter, "luck", table.rules.luck_save_multiplier, fighter.sheet.luck, to)
