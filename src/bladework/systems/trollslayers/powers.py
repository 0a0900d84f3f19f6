"""What powers, morale and surprise need of this game. All of it is our ruling."""

from typing import Any

from bladework.engine import PowerRules, Sum
from bladework.systems.trollslayers import effects, injury, modifiers
from bladework.systems.trollslayers.equipment import Harm, kind_of
from bladework.systems.trollslayers.fighter import Fighter, Table
from bladework.systems.trollslayers.maneuvers.action import walk
from bladework.systems.trollslayers.maneuvers.attack import Attack, Offense
from bladework.systems.trollslayers.maneuvers.feint import Feint
from bladework.systems.trollslayers.maneuvers.power import UsePower
from bladework.systems.trollslayers.sheet import ATTRIBUTES
from bladework.systems.trollslayers.situation import Plan


class Powers(PowerRules[Fighter]):
    attributes = tuple(ATTRIBUTES)
    units = {
        "attack": "to hit",
        "defense": "DEF",
        "damage": "damage",
        "protection": "AR",
        "initiative": "initiative",
        "speed": "feet of move",
    }

    def action(self, name: str) -> UsePower:
        return UsePower(name)

    def is_attack(self, figures: Any) -> bool:
        return isinstance(figures, Offense) and not isinstance(figures, Feint)

    def can_be_free(self, figures: Any) -> bool:
        return isinstance(figures, Attack | Feint)

    def bar_attack(self, table: Table, attacker: Fighter, target: Fighter, maneuver: str) -> str | None:
        action: Offense = table.maneuvers[maneuver].figures
        return action.bar(attacker) or (
            None if attacker.within(attacker.reach, (target,)) else "out of reach"
        )

    def attack(self, table: Table, attacker: Fighter, target: Fighter, maneuver: str) -> None:
        action, plan = table.maneuvers[maneuver].figures, Plan(maneuver, target=target.index)
        action.declare(table, attacker, plan)
        action.act(table, attacker, plan)

    def save(self, table: Table, fighter: Fighter, attribute: str, bonus: Sum) -> bool:
        needed = modifiers.target_number({})
        return injury.check(table, fighter, f"{attribute} save", ATTRIBUTES[attribute], needed, bonus)

    def armor(self, table: Table, target: Fighter, amount: int, type: str) -> Sum:
        return modifiers.armor(target, kind_of(type, Harm.CUTTING))

    def hurt(self, table: Table, fighter: Fighter) -> None:
        effects.lose_aim(table, fighter)

    def stride(self, table: Table, fighter: Fighter) -> int:
        return fighter.pace

    def walk(self, table: Table, fighter: Fighter, target: Fighter, feet: int) -> None:
        walk(table, fighter, target, feet)

    def can_flee(self, table: Table, fighter: Fighter) -> bool:
        return fighter.pace > 0 and not fighter.idled_by
