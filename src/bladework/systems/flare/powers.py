"""What powers, morale and surprise need of this game. All of it is our ruling."""

from typing import Any

from bladework.engine import PowerRules, Sum
from bladework.systems.flare import effects, modifiers, rolls, round
from bladework.systems.flare.fighter import Fighter, Table, engaged
from bladework.systems.flare.maneuvers.attack import Attack
from bladework.systems.flare.maneuvers.charge import SetAgainstCharge
from bladework.systems.flare.maneuvers.power import UsePower, hampered
from bladework.systems.flare.situation import Turn


class Powers(PowerRules[Fighter]):
    attributes = ("luck", "dexterity", "strength")
    units = {
        "attack": "strike chance",
        "defense": "defense",
        "damage": "damage",
        "protection": "protection",
        "initiative": "initiative",
        "speed": "TMR",
    }

    def action(self, name: str) -> UsePower:
        return UsePower(name)

    def hampered(self, fighter: Fighter, name: str) -> str | None:
        return hampered(fighter)

    def busy(self, table: Table) -> bool:
        return round.busy(table)

    def is_attack(self, figures: Any) -> bool:
        return isinstance(figures, Attack | SetAgainstCharge)

    def can_be_free(self, figures: Any) -> bool:
        return isinstance(figures, Attack) and figures.can_be_free

    def bar_attack(self, table: Table, attacker: Fighter, target: Fighter, maneuver: str) -> str | None:
        if attacker.idled_by:
            return "takes no action"
        action: Attack = table.maneuvers[maneuver].figures
        reasons = [action.bar_free(table, attacker, target, each) for each in action.weapons(attacker)]
        return None if None in reasons else next(iter(reasons), action.lacks)

    def attack(self, table: Table, attacker: Fighter, target: Fighter, maneuver: str) -> None:
        action: Attack = table.maneuvers[maneuver].figures
        suited = (
            each for each in action.weapons(attacker) if not action.bar_free(table, attacker, target, each)
        )
        weapon = next(suited)
        action.make(
            table, attacker, target, weapon, Turn(attacker.index, maneuver, target.index, weapon.number)
        )
        effects.end_step(table)

    def save(self, table: Table, fighter: Fighter, attribute: str, bonus: Sum) -> bool:
        if attribute == "luck":
            return rolls.luck_save(table, fighter, "", bonus)
        score = fighter.strength if attribute == "strength" else fighter.sheet.dexterity
        return rolls.save(table, fighter, attribute, table.rules.save_multiplier, score, "", bonus)

    def armor(self, table: Table, target: Fighter, amount: int, type: str) -> Sum:
        return rolls.negated(modifiers.protection(target))

    def stride(self, table: Table, fighter: Fighter) -> int:
        return 0 if fighter.plan.halves or fighter.rooted() or engaged(table, fighter) else fighter.tmr // 2

    def walk(self, table: Table, fighter: Fighter, target: Fighter, feet: int) -> None:
        effects.approach(table, fighter, target, feet, fighter.distance(target) - feet)

    def can_be_pushed(self, table: Table, fighter: Fighter) -> bool:
        return not fighter.has("cornered")

    def can_flee(self, table: Table, fighter: Fighter) -> bool:
        """One who holds a foe, or is piled on one, can let go."""
        held = fighter.status.holds or fighter.is_under("overwhelmed")
        return fighter.tmr > 0 and not (held or fighter.prone or fighter.idled_by or fighter.has("cornered"))
