"""What the round asks of every maneuver. A maneuver's figures and its behaviour are one class."""

from abc import abstractmethod
from typing import Annotated, ClassVar

from msgspec import Struct

from bladework.engine import Attempt, Illegal, about, spoken
from bladework.systems.dinky_dragons import events
from bladework.systems.dinky_dragons.fighter import Fighter, Table
from bladework.systems.dinky_dragons.sheet import Arm, Sheet
from bladework.systems.dinky_dragons.situation import Turn

AttackBonus = Annotated[int, about("Added to the Attack Rank", low=-100, high=100)]
DamageBonus = Annotated[int, about("Added to the damage, after a critical doubles it", low=-100, high=100)]
CheckBonus = Annotated[int, about("Added to the target number", low=-100, high=100)]


class Action(Struct, frozen=True):
    yields_to_melee: ClassVar[bool] = False
    """One who has declared it chooses afresh if a foe is beside it when its turn comes."""

    def offered(self, sheet: Sheet) -> bool:
        """Whether it belongs on this fighter's menu at all."""
        return True

    def bar(self, table: Table, fighter: Fighter) -> str | None:
        """Why the fighter cannot do it as things stand."""
        return None

    def bar_declaring(self, table: Table, fighter: Fighter, name: str) -> str | None:
        """Why the fighter cannot choose it, besides `bar`."""
        return None

    def declare(self, table: Table, fighter: Fighter, name: str, early: bool) -> None:
        """Make it the fighter's plan, at the start of the round or later."""
        fighter.status.plan = name
        if early:
            table.tell(events.Declares(fighter, name, fighter.status.extra))

    def perform(self, table: Table, fighter: Fighter, name: str) -> None:
        """Do it on the fighter's turn, and end the turn unless it goes on."""
        raise TypeError(f"{type(self).__name__} is never a turn of its own")

    def perform_alone(self, table: Table, fighter: Fighter, attempt: Attempt) -> None:
        """Do it as a lone attempt, where it is not an attack."""
        raise Illegal(f"{spoken(attempt.maneuver)} is not made against a target")


class Extra(Action, frozen=True):
    """Chosen first, and then carried by an attack."""

    attack: AttackBonus = 0

    @abstractmethod
    def land(self, table: Table, target: Fighter, damage: int) -> None:
        """What a hit does in place of this much damage."""


class Defense(Action, frozen=True):
    def bar_against(self, table: Table, defender: Fighter, attack: Arm) -> str | None:
        return defender.helpless or self.bar(table, defender)

    @abstractmethod
    def adopt(self, table: Table, defender: Fighter, name: str, turn: Turn, order: list[int] | None) -> None:
        """Meet a lone attempt with it. `order` is of those yet to act, if the round's turns had begun."""
