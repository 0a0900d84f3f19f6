"""Stun and knockout attempts, which a blunt weapon makes in place of damage."""

from typing import Annotated

from bladework.engine import Kind, Maneuver, about
from bladework.systems.dinky_dragons.fighter import Fighter, Table
from bladework.systems.dinky_dragons.maneuvers.action import AttackBonus, Extra
from bladework.systems.dinky_dragons.rolls import saves


class Subdue(Extra, frozen=True):
    def bar(self, table: Table, fighter: Fighter) -> str | None:
        return None if any(arm.blunt for arm in fighter.weapons_in_hand) else "needs a blunt melee weapon"


class Stun(Subdue, frozen=True):
    attack: AttackBonus = -1
    turns_if_saved: Annotated[int, about("Turns stunned after a successful save", low=0, high=100)] = 1

    def land(self, table: Table, target: Fighter, damage: int) -> None:
        if turns := self.turns_if_saved if saves(table, target, "stun") else max(damage, self.turns_if_saved):
            table.impose(target, "stunned", turns)


STUN = Maneuver(
    "stun",
    Stun(),
    "Added to an attack with a blunt weapon: a hit stuns in place of damage, briefly if the target saves.",
    Kind.EXTRA,
    rules="""
    Game: The attack is at {attack:+}. A hit stuns for {turns_if_saved} of the target's actions if it saves,
        and else for a round a point of damage.
    Ruling: Criticals and Blows count toward that damage, and it is at least 1.
    Ruling: A stun or a knockout attempt can go with any Blow but the Stunning Blow, and not with the other.
    """,
)


class Knockout(Subdue, frozen=True):
    attack: AttackBonus = -5

    def land(self, table: Table, target: Fighter, damage: int) -> None:
        if not saves(table, target, "knockout"):
            table.impose(target, "unconscious", damage, beaten=True)
            table.notice(target)


KNOCKOUT = Maneuver(
    "knockout",
    Knockout(),
    "Added to an attack with a blunt weapon: in place of damage, the target must save or fall unconscious.",
    Kind.EXTRA,
    rules="""
    Game: The attack is at {attack:+}. A target that fails to save is unconscious for a round a point of
        damage.
    Ruling: A successful save means no effect and no damage.
    Ruling: The unconscious take no action, melee attacks cannot miss them, and wounds do not wake them.
    """,
)
