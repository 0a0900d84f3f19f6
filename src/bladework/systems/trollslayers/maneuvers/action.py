"""What the round asks of every maneuver. A maneuver's figures and its behaviour are one class."""

from abc import abstractmethod
from typing import ClassVar

from msgspec import Struct

from bladework.engine import IDLE, Event, Topic, Wording, hindrance, standing
from bladework.systems.trollslayers import events
from bladework.systems.trollslayers.circumstances import COVERS
from bladework.systems.trollslayers.equipment import REACH
from bladework.systems.trollslayers.fighter import Fighter, Table
from bladework.systems.trollslayers.situation import Plan

TARGET = Topic("target", "Who is {who}'s target?")
FEET = Topic("feet", "How far does {who} move?")
STRIDE = 5

LEAVES_COVER = Wording("{who} leaves cover.", cost="leaves cover")


class Action(Struct, frozen=True):
    """What a fighter does with its round."""

    targeted: ClassVar[bool] = False
    takes_turn: ClassVar[bool] = True
    """Whether anything is left to do after moving."""

    def bar(self, fighter: Fighter) -> str | None:
        """Why the fighter cannot declare this against anyone."""
        return None

    def span(self, fighter: Fighter) -> tuple[int, int]:
        """How far the fighter may move toward a target, and how far it then reaches."""
        raise TypeError(f"{type(self).__name__} has no target")

    def bar_target(self, fighter: Fighter, target: Fighter) -> str | None:
        most, reach = self.span(fighter)
        if fighter.ground.reaches(fighter, most, reach, target):
            return None
        if (gap := fighter.distance(target)) > most + reach:
            return f"{target} is {gap} ft away, out of reach"
        return hindrance(fighter, target, most, reach) or f"there is no way to a place beside {target}"

    def targets(self, table: Table, fighter: Fighter) -> list[Fighter]:
        """The foes against whom `bar_target` has no objection."""
        return standing(fighter.reachable(*self.span(fighter), table.foes(fighter)))

    def declare(self, table: Table, fighter: Fighter, plan: Plan) -> None:
        """Ask the maneuver's own questions, and fill in the plan."""

    def move(self, table: Table, fighter: Fighter, plan: Plan) -> None:
        """The fighter's part in the movement phase."""
        if plan.target is None:
            plan.feet = 0
        elif plan.feet:
            plan.feet = walk(table, fighter, table.fighters[plan.target], plan.feet)

    def act(self, table: Table, fighter: Fighter, plan: Plan) -> None:
        """Take one turn, unless something since the declaration has ruled it out."""
        if reason := self.bar(fighter):
            table.tell(events.FOILED(fighter, reason=reason))
        else:
            self.perform(table, fighter, plan)

    def perform(self, table: Table, fighter: Fighter, plan: Plan) -> None:
        raise TypeError(f"{type(self).__name__} has no turn apart from its attacks")

    def guard(self) -> int:
        """Added to DEF while this is the fighter's stance."""
        return 0

    def cover_left(self, cover: int) -> int:
        """What the fighter's cover is worth while this is its stance."""
        return cover


class SomethingElse(Action, frozen=True):
    def perform(self, table: Table, fighter: Fighter, plan: Plan) -> None:
        table.something_else(fighter)


def action_of(table: Table, plan: Plan) -> Action:
    action: Action = SomethingElse() if plan.action == IDLE else table.maneuvers[plan.action].figures
    return action


class Extra(Struct, frozen=True):
    """Taken before the action, and added to it."""

    @abstractmethod
    def bar(self, fighter: Fighter, plan: Plan) -> str | None: ...

    @abstractmethod
    def take(self, table: Table, fighter: Fighter, plan: Plan, name: str) -> None: ...


class Moves(Event, frozen=True):
    feet: int
    foe: Fighter
    running: bool
    mounted: bool
    square: str

    def words(self) -> str:
        verb = "rides" if self.mounted else "runs" if self.running else "moves"
        way, to = "toward" if self.feet > 0 else "away from", self.square and f", to {self.square}"
        return f"{self.who} {verb} {abs(self.feet)} ft {way} {self.foe}{to}."


def walk(
    table: Table, fighter: Fighter, foe: Fighter, feet: int, strides: int = 1, reach: int = REACH
) -> int:
    """Move toward the foe until it is in reach, or away if `feet` is negative. Gives the feet gone."""
    most = min(abs(feet), fighter.pace * strides)
    if feet < 0:
        gone = -table.ground.retreat(fighter, foe, most, table.standing_foes(fighter))
    else:
        gone = table.ground.approach(fighter, foe, most, reach)
    if gone:
        table.tell(
            Moves(
                fighter,
                gone,
                foe,
                fighter.has("running"),
                fighter.has("mounted"),
                table.ground.where(fighter),
            )
        )
        if fighter.cover:
            table.tell(LEAVES_COVER(fighter))
        fighter.unflag("braced", *COVERS)
    return gone


def advances(fighter: Fighter, foe: Fighter) -> list[int]:
    """The distances that the fighter could walk toward the foe, shortest first."""
    most = min(fighter.pace, fighter.distance(foe) - REACH)
    return [*range(STRIDE, most, STRIDE), most] if most > 0 else []


def ask_feet(table: Table, fighter: Fighter, foe: Fighter, options: list[int]) -> int:
    def labels() -> dict[int, str]:
        return {
            feet: f"{abs(feet)} ft {'closer' if feet > 0 else 'back'}" if feet else "Stay" for feet in options
        }

    return table.choose(fighter, FEET, options, against=foe, labels=labels)
