"""Punches and kicks."""

from collections.abc import Sequence
from typing import Annotated

from bladework.engine import Maneuver, about, spoken
from bladework.systems.dinky_dragons.equipment import Style, Weapon, unarmed_damage
from bladework.systems.dinky_dragons.fighter import LEG, Fighter, Table
from bladework.systems.dinky_dragons.maneuvers.attack import Offense, Swing
from bladework.systems.dinky_dragons.sheet import Arm

RULES = """
# unarmed
Game: Damage goes by Body: 1 from Body 2, 2 from 6, 3 from 8, 4 from 12, and 5 at 16.
Ruling: Attack Value is Combat skill + {punch.attack_value} for a punch, + {kick.attack_value} for a kick, and
    + {tackle.attack_value} for a tackle.
"""


class Unarmed(Offense, frozen=True):
    attack_value: Annotated[int, about("Attack Value, before Combat skill", low=0, high=100)]
    damage: Annotated[int, about("Added to the unarmed table's damage", low=-100, high=100)]
    free_hands: Annotated[int, about("Free hands needed", low=0, high=2)]
    uses_legs: Annotated[bool, about("An entangled leg prevents it")]

    def bar(self, table: Table, fighter: Fighter) -> str | None:
        if self.free_hands and fighter.free_hands < self.free_hands:
            return "needs a free hand" if self.free_hands == 1 else "needs two free hands"
        return "a leg is entangled" if self.uses_legs and fighter.has(LEG) else None

    def bar_extra(self, attacker: Fighter) -> str | None:
        return "fists and feet are not blunt weapons"

    def arm(self, attacker: Fighter, name: str) -> Arm:
        damage = max(0, unarmed_damage(attacker.sheet.body) + self.damage)
        return Arm(spoken(name), Weapon(self.attack_value, damage, style=Style.UNARMED))

    def swings(self, table: Table, attacker: Fighter, name: str, means: str) -> Sequence[Swing]:
        return [Swing(self.arm(attacker, name), {}, {})]


class PunchOrKick(Unarmed, frozen=True):
    """Unlike a tackle, these can carry a Blow."""


PUNCH = Maneuver(
    "punch",
    PunchOrKick(attack_value=2, damage=0, free_hands=1, uses_legs=False),
    "An unarmed attack with a free hand.",
    rules="Ruling: A punch needs {free_hands} of the hands free. Fists are not blunt weapons.",
)

KICK = Maneuver(
    "kick",
    PunchOrKick(attack_value=1, damage=1, free_hands=0, uses_legs=True),
    "An unarmed attack that can be made with both hands full.",
    rules="Ruling: A kick has {damage:+} on the unarmed damage, and needs {free_hands} free hands.",
)
