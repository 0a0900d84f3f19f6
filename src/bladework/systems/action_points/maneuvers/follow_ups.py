"""Knock-down, Push-off and Disarm: the contests that follow a hit."""

from typing import Annotated, ClassVar

from bladework.engine import NONE, SQUARE, Asks, Kind, Maneuver, Topic, Wording, about
from bladework.systems.action_points import effects
from bladework.systems.action_points.fighter import Fighter, Table
from bladework.systems.action_points.ground import open_up
from bladework.systems.action_points.maneuvers.action import AIM, Deed, Extra, move_of
from bladework.systems.action_points.maneuvers.attack import leave_blow

FOLLOW_UP = "follow-up"
INTERCEPT = Topic("intercept", "Does {who} meet {against}'s step with an attack?", Asks.EXTRA)

NEEDLESS = Wording("The {what} changes nothing: {who} is {reason}.")
PUSHED = Wording("{who} is pushed back to distance {distance} from {attacker}.", effect="pushed")
PUSHED_TO = Wording("{who} is pushed back by {attacker}, to {square}.", effect="pushed")


class FollowUp(Extra, frozen=True):
    sets: ClassVar[frozenset[str]] = frozenset({FOLLOW_UP})
    follows: ClassVar[bool] = True
    bonus: Annotated[int, about("Added to the attacker's side of the contest")] = 0

    def wins(self, deed: Deed, grip: int = 0) -> bool:
        name = deed.move.called(self)
        resistance = {**deed.foe.wrestling, "two-handed grip": grip}
        return deed.contest(name, {**deed.who.wrestling, name: self.bonus}, resistance, fumbles=False) > 0


class KnockDown(FollowUp, frozen=True):
    def follow(self, deed: Deed) -> None:
        if deed.foe.has("prone"):
            deed.table.tell(NEEDLESS(deed.foe, what=deed.move.called(self), reason="already prone"))
        elif self.wins(deed):
            deed.table.impose(deed.foe, "prone")


KNOCK_DOWN = Maneuver(
    "knock-down",
    KnockDown(),
    "After a hit, a won contest leaves the foe prone.",
    Kind.EXTRA,
    rules="""
    Game: A foe who rolls less in the contest is knocked down.
    Ruling: The contest is Strength plus Skill, after any hit, even one for no damage.
    """,
)


class PushOff(FollowUp, frozen=True):
    def follow(self, deed: Deed) -> None:
        table, who, foe = deed.table, deed.who, deed.foe
        if (room := deed.weapon.reach - who.distance(foe)) <= 0:
            table.tell(NEEDLESS(foe, what=deed.move.called(self), reason="already at the weapon's reach"))
        elif self.wins(deed):
            gained = open_up(foe, who, room)
            if gained < room and table.ground.push(foe, who, SQUARE):
                table.tell(PUSHED_TO(foe, attacker=who, square=table.ground.where(foe)))
                effects.end_hold(table, foe)
            elif gained:
                table.tell(PUSHED(foe, attacker=who, distance=who.distance(foe)))


def ask_to_intercept(table: Table, guard: Fighter, comer: Fighter, arrived: bool = True) -> Deed | None:
    """The Push-off with which the guard meets a step, if any. A walk has not `arrived` when this is asked."""
    if not guard.on_guard:
        return None

    def bar(option: str) -> str | None:
        if option == NONE:
            return None
        move = move_of(guard, "attack", [option])
        if move.cost(guard) > guard.status.actions:
            return "too few actions left"
        return move.bar(table, guard) or (move.bar_target if arrived else move.bar_from_afar)(
            table, guard, comer
        )

    option = table.choose(guard, INTERCEPT, [NONE, *guard.maneuvers_of(PushOff)], bar, against=comer)
    return None if option == NONE else Deed(table, guard, move_of(guard, "attack", [option]), comer)


def intercept(answer: Deed) -> None:
    """An attack out of turn. If its Push-off succeeds, the comer is back where the step began."""
    answer.who.status.intercepted = True
    answer.carry_out(answer.move.cost(answer.who), "reacts with")


PUSH_OFF = Maneuver(
    "push-off",
    PushOff(),
    "After a hit, a won contest drives the foe out to your weapon's reach. It can also meet a step.",
    Kind.EXTRA,
    rules="""
    Game: It drives a foe back to your weapon's reach, or keeps one from closing.
    Ruling: The contest is as for Knock-down. It does nothing to a foe already at your reach.
    Ruling: A foe's step from your reach to inside it may be met out of turn by an attack with Push-off alone,
        at its usual cost: once a round, and not with a maneuver unfinished. Success undoes the step.
    Ruling: On a map, a push to distance 3 moves the foe a square straight back if that is free, and so ends
        any hold. A weapon of reach 3 may meet any walk that comes next to it, and the walk ends there.
    """,
)


class Disarm(FollowUp, frozen=True):
    sets: ClassVar[frozenset[str]] = frozenset({FOLLOW_UP, AIM})
    targeted_attack: ClassVar[bool] = True
    wa: Annotated[int, about("Added to WA, unless the foe is outwitted")] = -2
    two_handed_grip: Annotated[int, about("Added to the contest roll of a foe with a two-handed weapon")] = 2

    def bar_target(self, table: Table, who: Fighter, foe: Fighter) -> str | None:
        return None if foe.weapon.hands else "the foe holds no weapon to lose"

    def before_hit(self, deed: Deed) -> None:
        if deed.penalized:
            deed.wa[deed.move.called(self)] = self.wa

    def replaces_wound(self, deed: Deed) -> bool:
        leave_blow(deed)
        return True

    def follow(self, deed: Deed) -> None:
        if self.wins(deed, self.two_handed_grip if deed.foe.weapon.hands == 2 else 0):
            effects.drop_weapon(deed.table, deed.foe)


DISARM = Maneuver(
    "disarm",
    Disarm(),
    "A targeted attack on the weapon. After a hit, a won contest makes the foe drop it.",
    Kind.EXTRA,
    rules="""
    Game: A targeted attack on the weapon. A foe who rolls less in the contest drops it.
    Ruling: It has {wa:+} WA and deals no damage. The contest is Strength plus Skill, with {two_handed_grip:+}
        for a foe's two-handed grip. The weapon falls where the foe stands. Shields and natural weapons are
        safe.
    """,
)
