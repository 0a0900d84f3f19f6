"""Going to a place on a map, and keeping it."""

from collections.abc import Sequence

from bladework.engine import Kind, Maneuver, Wording, move_to, pick_destination, standing
from bladework.systems.storyteller import effects, events
from bladework.systems.storyteller.fighter import Fighter, Table
from bladework.systems.storyteller.maneuvers.action import Action, schedule
from bladework.systems.storyteller.maneuvers.attack import Attack
from bladework.systems.storyteller.situation import Order

NOBODY_COMES = Wording("Nobody has come within {who}'s reach.")


class Move(Action, frozen=True):
    def bar(self, who: Fighter) -> str | None:
        return None if who.speed else "cannot move"

    def perform(self, table: Table, who: Fighter, order: Order) -> None:
        effects.has_walked(who, move_to(table.grid, who, pick_destination(table.grid, who), who.speed))


MOVE = Maneuver(
    "move",
    Move(),
    "Go to a place on the map instead of attacking.",
    Kind.ROUTINE,
    needs_map=True,
    rules="""
    Ruling: It covers up to a whole run, and leaves the whole pool for defense. The place is picked when the
        fighter's segment comes.
    """,
)


class StandGround(Action, frozen=True):
    def bar(self, who: Fighter) -> str | None:
        if who.plainest_attack in who.ruled_out:
            return f"a {who.plainest_attack} is not among {who}'s maneuvers"
        return "not on its feet" if who.has("prone") else who.occupied or _attack(who).bar(who)

    def bar_declaring(self, table: Table, who: Fighter) -> str | None:
        too_few = None if who.dice_left(_attack(who).skill(who)) else events.NO_DICE
        return super().bar_declaring(table, who) or too_few

    def declare(self, table: Table, who: Fighter, name: str, named: Sequence[Fighter] = ()) -> None:
        schedule(table, who, Order(name, who.pool(_attack(who).skill(who))))
        effects.stop_planning(table, who)

    def perform(self, table: Table, who: Fighter, order: Order) -> str | None:
        if standing(who.within(who.reach, table.foes(who))):
            return _attack(who).perform(table, who, Order(who.plainest_attack, order.pool, stays=True))
        table.tell(NOBODY_COMES(who))
        return None


def _attack(who: Fighter) -> Attack:
    attack: Attack = who.fight.maneuvers[who.plainest_attack].figures
    return attack


STAND_GROUND = Maneuver(
    "stand-ground",
    StandGround(),
    "Stay where you are, and attack a foe who is in reach when your segment comes.",
    Kind.ROUTINE,
    needs_map=True,
    rules="""
    Ruling: The attack is one Strike, shot or punch, by what is in hand. If nobody has come, its dice are left
        for defense.
    """,
)
