"""Stepping, standing, rearming and passing."""

from typing import ClassVar

from bladework.engine import Kind, Maneuver, Topic, Wording
from bladework.systems.action_points import effects
from bladework.systems.action_points.equipment import FARTHEST
from bladework.systems.action_points.fighter import Fighter, Table
from bladework.systems.action_points.maneuvers.action import Action, Cost, Deed, Move
from bladework.systems.action_points.maneuvers.follow_ups import intercept
from bladework.systems.action_points.sheet import USUAL_SPEED

WEAPON = Topic("weapon", "Which weapon does {who} use?")

STEPPED = Wording("{who} is now at distance {distance} from {foe}.")
PASSED = Wording("{who} passes, keeping {actions:#action} for defense.", public="{who} passes.")


def _times(more: int, less: int) -> int:
    """How many times the one goes into the other, to the nearest and at least once."""
    return 1 if more <= less else (2 * more + less) // (2 * less)


class Step(Action, frozen=True):
    targeted: ClassVar[bool] = True
    actions: Cost = 1

    def price(self, who: Fighter, move: Move) -> int:
        return self.actions * _times(USUAL_SPEED, who.pace or USUAL_SPEED)

    def bar(self, table: Table, who: Fighter) -> str | None:
        return None if who.pace else "cannot move"

    def bar_target(self, who: Fighter, move: Move, foe: Fighter) -> str | None:
        limit = 0 if self.closes else FARTHEST
        return f"already at distance {limit}" if who.distance(foe) == limit else None


class StepIn(Step, frozen=True):
    closes: ClassVar[bool] = True

    def perform(self, deed: Deed) -> None:
        table, who, foe = deed.table, deed.who, deed.foe
        before = who.distance(foe)
        most = min(_times(who.pace, USUAL_SPEED), before - who.next_weapon.reach)
        after = before - table.ground.approach(who, foe, max(1, most), 0)
        table.tell(STEPPED(who, foe=foe, distance=after))
        if before >= foe.weapon.reach > after:
            intercept(table, foe, who)


class StepBack(Step, frozen=True):
    def perform(self, deed: Deed) -> None:
        deed.table.ground.retreat(deed.who, deed.foe, _times(deed.who.pace, USUAL_SPEED))
        deed.table.tell(STEPPED(deed.who, foe=deed.foe, distance=deed.who.distance(deed.foe)))


class StandUp(Action, frozen=True):
    actions: Cost = 2

    def bar(self, table: Table, who: Fighter) -> str | None:
        return None if who.has("prone") else "already standing"

    def perform(self, deed: Deed) -> None:
        deed.table.lift(deed.who, "prone")


class Draw(Action, frozen=True):
    from_ground: ClassVar[bool] = False
    actions: Cost = 2

    def _at_hand(self, who: Fighter) -> dict[str, int]:
        dropped, weapons = who.status.dropped, enumerate(who.sheet.weapons[:-1])
        spare = [(arm.name, place) for place, arm in weapons if place != who.status.in_hand and arm.hands]
        return {name: place for name, place in spare if (place in dropped) is self.from_ground}

    def bar(self, table: Table, who: Fighter) -> str | None:
        return None if self._at_hand(who) else f"no {'dropped' if self.from_ground else 'other'} weapon"

    def perform(self, deed: Deed) -> None:
        places = self._at_hand(deed.who)
        effects.wield(deed.table, deed.who, places[deed.table.choose(deed.who, WEAPON, list(places))])


class PickUp(Draw, frozen=True):
    from_ground: ClassVar[bool] = True


class Pass(Action, frozen=True):
    always_open: ClassVar[bool] = True
    actions: ClassVar[int] = 0

    def perform(self, deed: Deed) -> None:
        effects.end_turns(deed.table, deed.who)
        deed.table.tell(PASSED(deed.who, actions=deed.who.status.actions))


def _routine(name: str, figures: Action, summary: str, ruling: str) -> Maneuver:
    return Maneuver(name, figures, summary, Kind.ROUTINE, rules=f"Ruling: {ruling}")


ROUTINES = (
    _routine("step-in", StepIn(), "Step towards a foe.", "The gap shrinks by 1, for {actions} action."),
    _routine("step-back", StepBack(), "Back off from a foe.", "The gap grows by 1, for {actions} action."),
    _routine("stand-up", StandUp(), "Get up from prone.", "Standing up costs {actions} actions."),
    _routine("pick-up", PickUp(), "Recover a weapon that you dropped.", "It costs {actions} actions."),
    _routine("draw", Draw(), "Take another of your weapons in hand.", "It costs {actions} actions."),
    _routine("pass", Pass(), "End your turns this round.", "Your actions remain, to defend or meet a step."),
)
