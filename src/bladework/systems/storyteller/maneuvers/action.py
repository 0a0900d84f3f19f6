"""What the round asks of every action. A maneuver's figures and its behaviour are one class.

A maneuver that defers an outcome has `take_effect`. One that makes a clinch has `keep_up`, for the end of
each round, and `on_parting`.
"""

from bisect import insort_left
from collections.abc import Sequence
from typing import Annotated, ClassVar

from msgspec import Struct

from bladework.engine import IDLE, Topic, about
from bladework.systems.storyteller import effects, events
from bladework.systems.storyteller.fighter import Fighter, Table
from bladework.systems.storyteller.sheet import Sheet
from bladework.systems.storyteller.situation import Order, Phase

Difficulty = Annotated[int, about("Difficulty", low=2, high=10)]
ExtraDifficulty = Annotated[int, about("Added to the weapon's difficulty", low=-8, high=8)]
KaensadaDifficulty = Annotated[int, about("Added to the difficulty when made with Kaensada", low=-8, high=8)]
ExtraDice = Annotated[int, about("Damage dice added", low=-10, high=10)]
Recovery = Annotated[int, about("Recovery in segments; 0 if no attack can follow", low=-10, high=0)]

TARGET = Topic("target", "Whom does {who} go for?")


class Action(Struct, frozen=True):
    """Something that a fighter declares."""

    remedy: ClassVar[bool] = False
    """Offered only to a fighter who is prone or rooted."""
    armed: ClassVar[bool] = False
    """Whether it is one attack with a weapon."""
    targets: ClassVar[int | None] = None
    """How many it takes, if that is fixed."""

    def suits(self, sheet: Sheet) -> bool:
        """Whether it belongs on this fighter's menu at all."""
        return True

    def suits_on_map(self, sheet: Sheet) -> bool:
        return self.suits(sheet)

    def bar(self, who: Fighter) -> str | None:
        """Why the fighter cannot do it now. This is asked on declaring, and again on acting."""
        return None

    def bar_declaring(self, table: Table, who: Fighter) -> str | None:
        return "only an attack can follow springing up" if who.status.plan else self.bar(who)

    def declare(self, table: Table, who: Fighter, name: str, named: Sequence[Fighter] = ()) -> None:
        """Ask the maneuver's own questions, and give it its place. A lone attempt has `named` its targets."""
        schedule(table, who, Order(name))
        effects.stop_planning(table, who)

    def seems(self, table: Table, name: str) -> str:
        """The maneuver that opponents take this one for."""
        return name

    def deed(self, name: str) -> str:
        """What the log says that a fighter means to do, if it has no target."""
        return name

    def mark(self, aim: str) -> str:
        """What it is aimed at, for the log."""
        return aim and f"the {aim}"

    def act(self, table: Table, who: Fighter, order: Order) -> str | None:
        """Its segment has come. Gives the reason, if it is not made."""
        if order.pool is not None:
            # A declared action sets the budget even if it is never made.
            who.spend(order.pool, 0)
        return self.bar(who) or self.perform(table, who, order)

    def perform(self, table: Table, who: Fighter, order: Order) -> str | None:
        raise TypeError(f"{type(self).__name__} has no place in the order")

    # A lone attempt

    def set_stage(self, table: Table, who: Fighter, target: Fighter, segment: int | None) -> None:
        """Arrange whatever the maneuver takes for granted. `segment` is the one rolled, if any."""

    def met_as(self, table: Table, who: Fighter, name: str) -> str | None:
        """The attack that its targets face."""
        return None

    def declare_alone(self, table: Table, who: Fighter, name: str, named: Sequence[Fighter]) -> None:
        self.declare(table, who, name, named)


class SomethingElse(Action, frozen=True):
    def declare(self, table: Table, who: Fighter, name: str, named: Sequence[Fighter] = ()) -> None:
        """It is also the answer of one whom a condition keeps from acting."""
        if who.idled_by:
            effects.drop_plan(table, who)
        else:
            super().declare(table, who, name, named)

    def perform(self, table: Table, who: Fighter, order: Order) -> None:
        table.something_else(who)


def action_of(table: Table, name: str) -> Action:
    action: Action = SomethingElse() if name == IDLE else table.maneuvers[name].figures
    return action


def schedule(table: Table, who: Fighter, order: Order) -> None:
    scene, segment = table.scene, who.status.segment or 0
    who.status.plan.append(order)
    # Within a segment, the last to declare is the first to roll.
    insort_left(scene.declared, (segment, who.index), key=lambda action: -action[0])
    # The table has told of something else already, with the person's note.
    if scene.phase is Phase.DECLARING and order.maneuver != IDLE:
        table.tell(events.Declares(who, *announced(table, who, order), segment))


def announced(table: Table, who: Fighter, order: Order) -> tuple[str, str, tuple[Fighter, ...], str]:
    """The fields of an `Announced` event."""
    name, action = order.maneuver, action_of(table, order.maneuver)
    if not order.targets:
        return action.deed(name), action.deed(name), (), ""
    targets, mark = tuple([table.fighters[index] for index in order.targets]), action.mark(order.aim)
    if who.versatile and action.armed and who.weapon:
        mark = f"{who.wielded.name}, at {mark}" if mark else who.wielded.name
    return name, action.seems(table, name), targets, mark
