"""Punch, kick and tackle, and the pin that follows a tackle."""

from collections.abc import Sequence
from typing import Annotated

from bladework.engine import IDLE, Notation, Sum, Throw, Total, about, dice, spoken
from bladework.systems.dinky_dragons import conditions, events, order, topics
from bladework.systems.dinky_dragons.equipment import Style, Weapon, unarmed_damage
from bladework.systems.dinky_dragons.fighter import GROUND_DEFENSE, Fighter, Table
from bladework.systems.dinky_dragons.maneuvers.action import Action
from bladework.systems.dinky_dragons.maneuvers.strike import Strike, Swing
from bladework.systems.dinky_dragons.sheet import Arm, Sheet
from bladework.systems.dinky_dragons.situation import Part


class Unarmed(Strike, frozen=True):
    attack_value: Annotated[int, about("Attack Value, before Combat skill", low=0, high=100)]
    damage: Annotated[int, about("Added to the unarmed table's damage", low=-100, high=100)]
    free_hands: Annotated[int, about("Free hands needed", low=0, high=2)]
    uses_legs: Annotated[bool, about("An entangled leg prevents it")]

    def bar(self, table: Table, fighter: Fighter) -> str | None:
        if self.free_hands and fighter.free_hands < self.free_hands:
            return "needs a free hand" if self.free_hands == 1 else "needs two free hands"
        return "a leg is entangled" if self.uses_legs and Part.LEG in fighter.status.entangled else None

    def bar_aim(self, attacker: Fighter) -> str | None:
        return "fists and feet are not blunt weapons"

    def arm(self, attacker: Fighter, name: str) -> Arm:
        damage = max(0, unarmed_damage(attacker.sheet.body) + self.damage)
        return Arm(spoken(name), Weapon(self.attack_value, damage, style=Style.UNARMED))

    def swings(self, table: Table, attacker: Fighter, name: str, means: str) -> Sequence[Swing]:
        return [Swing(self.arm(attacker, name), {}, {})]


class PunchOrKick(Unarmed, frozen=True):
    """Unlike a tackle, these can carry a Blow."""


class Tackle(Unarmed, frozen=True):
    def bar(self, table: Table, fighter: Fighter) -> str | None:
        if fighter.mounted:
            return "not from the saddle"
        if reason := super().bar(table, fighter):
            return reason
        return None if self.targets(table.foes(fighter)) else "every foe is on the ground already"

    def targets(self, foes: Sequence[Fighter]) -> list[Fighter]:
        return [foe for foe in foes if not _lies_helpless(foe)]

    def land(self, table: Table, attacker: Fighter, target: Fighter, arm: Arm, damage: Sum) -> None:
        super().land(table, attacker, target, arm, damage)
        conditions.pin(table, attacker, target)
        table.tell(events.GoesToGround(attacker, GROUND_DEFENSE))


def _lies_helpless(fighter: Fighter) -> bool:
    status = fighter.status
    return bool(fighter.band or status.unconscious or status.held_down) or status.pinned_by is not None


class _InPin(Action, frozen=True):
    def offered(self, sheet: Sheet) -> bool:
        return False


class HoldPin(_InPin, frozen=True):
    die: Annotated[Notation, about("What each of the two adds to Body")] = "1d6"


class Release(_InPin, frozen=True):
    pass


def _pinner_is_higher(results: Sequence[int]) -> bool:
    return results[0] > results[1]


def contest_pin(table: Table, pinner: Fighter, victim: Fighter) -> None:
    """Holding on takes the pinner's action, win or lose. Letting go is free."""
    name = table.choose(pinner, topics.PIN, pinner.named(_InPin), against=victim)
    hold = pinner.figures.get(name)
    if isinstance(hold, HoldPin):
        throws = []
        for each, label, purpose in (
            (pinner, "hold", "to keep the pin"),
            (victim, "struggle", "to break the pin"),
        ):
            roll, body = Total(dice(hold.die), each.sheet.body), {"Body": each.sheet.body}
            throws.append(Throw(each, label, roll, {"bonus": body}, purpose=purpose))
        victim.status.pin_settled = table.together(throws, _pinner_is_higher)
    if victim.status.pin_settled:
        table.tell(events.StaysPinned(victim, pinner))
    else:
        conditions.let_go(table, pinner)
    if (isinstance(hold, HoldPin) or name == IDLE) and order.has_action(table, pinner):
        order.end_turn(table, pinner)


def outmatches(pinner: Fighter, victim: Fighter) -> bool:
    """Whether no roll could ever free the victim from a pin."""
    sides = dice(pinner.figures["hold-pin"].die).sides
    return pinner.sheet.body - victim.sheet.body > sum(sides) - len(sides)
