"""What powers, morale and surprise need of this game. All of it is our ruling."""

from typing import Any

from bladework.engine import PowerRules, Sum
from bladework.systems.storyteller import effects, modifiers
from bladework.systems.storyteller.fighter import YARD, Fighter, Skill, Table
from bladework.systems.storyteller.maneuvers.attack import Attack
from bladework.systems.storyteller.maneuvers.feint import Feint
from bladework.systems.storyteller.maneuvers.power import UsePower
from bladework.systems.storyteller.sheet import ATTRIBUTES

SAVE_DIFFICULTY = 8


class Powers(PowerRules[Fighter]):
    attributes = ATTRIBUTES
    units = {
        "attack": "attack dice",
        "defense": "defense (dice off each attack on it)",
        "damage": "damage dice",
        "protection": "soak dice",
        "initiative": "initiative dice",
        "speed": "feet of speed",
    }

    def action(self, name: str) -> UsePower:
        return UsePower(name)

    def hampered(self, fighter: Fighter, name: str) -> str | None:
        return UsePower(name).bar(fighter)

    def busy(self, table: Table) -> bool:
        return bool(table.scene.acting or table.scene.struck)

    def is_attack(self, figures: Any) -> bool:
        return isinstance(figures, Attack) and not isinstance(figures, Feint)

    def can_be_free(self, figures: Any) -> bool:
        return isinstance(figures, Attack)

    def bar_attack(self, table: Table, attacker: Fighter, target: Fighter, maneuver: str) -> str | None:
        for weapon in _weapons(attacker):
            with attacker.using(weapon):
                if not (reason := _bar_free(table, attacker, target, maneuver)):
                    break
        return reason

    def attack(self, table: Table, attacker: Fighter, target: Fighter, maneuver: str) -> None:
        attack: Attack = table.maneuvers[maneuver].figures
        for weapon in _weapons(attacker):
            with attacker.using(weapon):
                if not _bar_free(table, attacker, target, maneuver):
                    attack.perform(table, attacker, attack.order(table, attacker, maneuver, [target], None))
                    break
        effects.apply_outcomes(table)

    def save(self, table: Table, fighter: Fighter, attribute: str, bonus: Sum) -> bool:
        label, difficulty = f"{attribute} save", {"difficulty": SAVE_DIFFICULTY}
        throw = modifiers.throw(table, fighter, label, Skill(attribute), difficulty, added=bonus)
        return modifiers.reaches(table, throw, 1)

    def armor(self, table: Table, target: Fighter, amount: int, type: str) -> Sum:
        dice = modifiers.soak(target)
        return {"soak": -min(amount, table.roll(target, "soak", modifiers.levels(table, dice), dice=dice))}

    def stride(self, table: Table, fighter: Fighter) -> int:
        return fighter.stride

    def walk(self, table: Table, fighter: Fighter, target: Fighter, feet: int) -> None:
        effects.advance(table, fighter, target, feet, 0)

    def can_flee(self, table: Table, fighter: Fighter) -> bool:
        return fighter.speed > YARD and not fighter.idled_by


def _weapons(who: Fighter) -> tuple[int | None, ...]:
    """Those that a free attack tries, in order: the one in hand, and then any natural one."""
    return (None, *who.naturals)


def _bar_free(table: Table, who: Fighter, target: Fighter, maneuver: str) -> str | None:
    attack: Attack = table.maneuvers[maneuver].figures
    if reason := who.occupied or attack.bar(who):
        return reason
    if who.pool(attack.skill(who)) <= who.dice_lost:
        return "no dice"
    return (
        attack.bar_attacking(table, who, target)
        if who.within(attack.reach(who), [target])
        else "out of reach"
    )
