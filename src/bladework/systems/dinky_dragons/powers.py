"""What powers, morale and surprise need of this game. Saves and surprise are its own; the rest is ours."""

from typing import Any

from bladework.engine import PowerRules, Sum
from bladework.systems.dinky_dragons import declaring, effects, modifiers, round
from bladework.systems.dinky_dragons.fighter import Fighter, Table
from bladework.systems.dinky_dragons.maneuvers.attack import (
    Attack,
    Offense,
    basic_arm,
    make_attack,
    out_of_reach,
)
from bladework.systems.dinky_dragons.maneuvers.entangle import Entangle, snares
from bladework.systems.dinky_dragons.maneuvers.power import UsePower
from bladework.systems.dinky_dragons.maneuvers.tackle import Tackle
from bladework.systems.dinky_dragons.rolls import check
from bladework.systems.dinky_dragons.situation import Turn


class Powers(PowerRules[Fighter]):
    attributes = ("body", "mind")
    units = {
        "attack": "Attack Rank",
        "defense": "Defense Rank",
        "damage": "damage",
        "protection": "protection",
        "initiative": "initiative",
        "speed": "feet of speed",
    }

    def action(self, name: str) -> UsePower:
        return UsePower(name)

    def hampered(self, fighter: Fighter, name: str) -> str | None:
        return UsePower(name).hampered(fighter)

    def busy(self, table: Table) -> bool:
        return round.busy(table)

    def is_attack(self, figures: Any) -> bool:
        return isinstance(figures, Offense)

    def can_be_free(self, figures: Any) -> bool:
        """A tackle's pin would take the attacker's action."""
        return self.is_attack(figures) and not isinstance(figures, Tackle)

    def bar_attack(self, table: Table, attacker: Fighter, target: Fighter, maneuver: str) -> str | None:
        offense: Offense = attacker.figures[maneuver]
        if attacker.status.pinning is not None:
            return "is holding a pin"
        if reason := declaring.bar_doing(table, attacker, maneuver, free=True):
            return reason
        if isinstance(offense, Attack | Entangle) and not attacker.status.prepared:
            arms = [basic_arm(attacker)] if isinstance(offense, Attack) else snares(attacker).values()
            if all(arm.row.needs_preparing for arm in arms):
                return "the net is not prepared"
        reasons = [out_of_reach(attacker, target, arm, 0) for arm in offense.arms(table, attacker, maneuver)]
        return offense.bar_target(attacker, target) or (reasons[0] if all(reasons) else None)

    def attack(self, table: Table, attacker: Fighter, target: Fighter, maneuver: str) -> None:
        means, at = attacker.figures[maneuver].means(table, attacker), target.index
        make_attack(table, Turn(attacker.index, maneuver, means, target=at, next_target=at, free=True))

    def save(self, table: Table, fighter: Fighter, attribute: str, bonus: Sum) -> bool:
        target = {**modifiers.saving_throw(fighter, attribute), **bonus}
        return check(table, fighter, f"{attribute} save", target)

    def armor(self, table: Table, target: Fighter, amount: int, type: str) -> Sum:
        """Armor itself lessens no damage in this game."""
        return target.changed("protection", {}, -1)

    def impose(self, table: Table, fighter: Fighter, name: str, rounds: int | None, waiting: bool) -> None:
        """A poison is a dose like any other, and a tackler keeps its pin."""
        strength = next((each for each, poison in effects.POISONS.items() if poison == name), None)
        if strength and not effects.immune_to_poison(fighter):
            effects.poison(table, fighter, strength, rounds or table.conditions[name].rounds)
        elif not (strength or (name == "pinned" and fighter.status.pinned_by is not None)):
            super().impose(table, fighter, name, rounds, waiting)

    def stride(self, table: Table, fighter: Fighter) -> int:
        """Without a map, everyone is in range already."""
        return fighter.pace if table.mapped else 0

    def can_flee(self, table: Table, fighter: Fighter) -> bool:
        return fighter.pace >= max([1, *(foe.pace for foe in table.foes(fighter))])

    def surprise(self, table: Table, fighter: Fighter, round: int) -> None:
        """It lapses as the fighter's first round closes."""
        fighter.status.set_circumstance("surprised")
