"""Turns spent on something other than an attack. All but springing up leave every die for defense."""

from collections.abc import Sequence
from typing import ClassVar

from bladework.engine import Kind, Maneuver, Wording
from bladework.systems.storyteller import effects, events, modifiers
from bladework.systems.storyteller.fighter import ATHLETICS, REACH, YARD, Fighter, Table
from bladework.systems.storyteller.maneuvers.action import TARGET, Action, Difficulty, schedule
from bladework.systems.storyteller.maneuvers.defending import allot
from bladework.systems.storyteller.situation import Order

NEAR_ENOUGH = Wording("{who} is near enough to {target} already.")
STANDS = Wording("{who} gets up.", effect="standing")
STAYS_DOWN = Wording("{who} fails to get up.")
WAITS, HOLDS_ON = Wording("{who} makes no attack."), Wording("{who} holds on.")


class Close(Action, frozen=True):
    def bar(self, who: Fighter) -> str | None:
        return None if who.speed else "cannot move"

    def bar_declaring(self, table: Table, who: Fighter) -> str | None:
        foes = table.standing_foes(who)
        if not who.status.plan and len(who.within(REACH, foes)) == len(foes):
            return "every foe is within reach" if foes else "no foe is left"
        return super().bar_declaring(table, who)

    def perform(self, table: Table, who: Fighter, order: Order) -> str | None:
        if not (foes := table.standing_foes(who)):
            return "no foe is left"
        target = table.choose(who, TARGET, foes)
        reach = max(REACH, YARD * who.wielded.row.range) if who.missile_armed else REACH
        if who.within(reach, [target]):
            table.tell(NEAR_ENOUGH(who, target=target))
        effects.advance(table, who, target, who.speed, reach)
        return None


CLOSE = Maneuver("close", Close(), "Run toward a foe who is too far off to attack.", Kind.ROUTINE)


class Stand(Action, frozen=True):
    remedy: ClassVar[bool] = True

    def bar(self, who: Fighter) -> str | None:
        if not who.has("prone"):
            return "not prone"
        return "a leg is broken" if who.has("broken-leg") else who.occupied

    def perform(self, table: Table, who: Fighter, order: Order) -> None:
        who.lose("prone")
        table.tell(STANDS(who))


STAND = Maneuver(
    "stand",
    Stand(),
    "Take the turn to get up.",
    Kind.ROUTINE,
    rules="""
    Stand-in: Getting up takes the turn, or else a share of the round's dice on Dexterity + Athletics at
        difficulty {spring-up.difficulty} (`spring-up`).
    """,
)


class SpringUp(Action, frozen=True):
    """Standing as a split action, with an attack to follow."""

    remedy: ClassVar[bool] = True
    difficulty: Difficulty = 4

    def bar(self, who: Fighter) -> str | None:
        return Stand().bar(who) or (None if who.dice_left(ATHLETICS) else events.NO_DICE)

    def bar_declaring(self, table: Table, who: Fighter) -> str | None:
        too_few = "too few dice left" if who.dice_left(ATHLETICS) < 2 else None
        return super().bar_declaring(table, who) or too_few

    def declare(self, table: Table, who: Fighter, name: str, named: Sequence[Fighter] = ()) -> None:
        schedule(table, who, Order(name, who.pool(ATHLETICS)))

    def perform(self, table: Table, who: Fighter, order: Order) -> str | None:
        if not (dice := allot(table, who, ATHLETICS)):
            return events.DROPPED
        roll = modifiers.throw(table, who, "spring", ATHLETICS, {"difficulty": self.difficulty}, dice=dice)
        who.spend(who.pool(ATHLETICS), dice)
        table.tell(events.SPENDS(who, dice=dice, which=""))
        if modifiers.reaches(table, roll, 1):
            Stand().perform(table, who, order)
        else:
            table.tell(STAYS_DOWN(who))
        return None


SPRING_UP = Maneuver(
    "spring-up", SpringUp(), "Get up with Dexterity + Athletics, then attack.", Kind.ROUTINE, rolled=True
)


class LetGo(Action, frozen=True):
    remedy: ClassVar[bool] = True

    def bar(self, who: Fighter) -> str | None:
        return None if who.weapon_lock or who.holding else "holds no foe and no locked weapon"

    def perform(self, table: Table, who: Fighter, order: Order) -> None:
        if who.weapon_lock:
            effects.disarm(table, who)
        effects.part(table, who)


LET_GO = Maneuver("let-go", LetGo(), "Release a held foe, or drop a weapon that is locked.", Kind.ROUTINE)


class Wait(Action, frozen=True):
    """Takes no place in the order of the round."""

    def bar_declaring(self, table: Table, who: Fighter) -> None:
        return None

    def declare(self, table: Table, who: Fighter, name: str, named: Sequence[Fighter] = ()) -> None:
        table.tell((HOLDS_ON if who.holding else WAITS)(who))
        effects.stop_planning(table, who)


WAIT = Maneuver("wait", Wait(), "Make no attack: keep any hold, or else every die for defense.", Kind.ROUTINE)
