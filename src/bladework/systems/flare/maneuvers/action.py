"""What the round asks of every maneuver, and the bookkeeping of a declaration."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import Annotated, ClassVar

from msgspec import Struct

from bladework.engine import IDLE, Topic, Wording, about
from bladework.systems.flare.fighter import Fighter, Table
from bladework.systems.flare.sheet import Arm
from bladework.systems.flare.situation import BASIC_ATTACK, Slot, Turn

TARGET = Topic("target", "Whom does {who} go for?")

EXPOSED = Wording(
    "{who} is at {defense:+} defense this round.",
    cost="{defense:+} defense this round",
    public="{who}'s guard is {way} this round.",
)

StrikeChance = Annotated[int, about("Added to the strike chance")]
Defense = Annotated[int, about("Added to the fighter's defense for the round")]
Initiative = Annotated[int, about("Added to its initiative")]


class Aim(Struct, frozen=True):
    """Those whom a lone attempt names. In a fight, the fighter is asked."""

    target: Fighter | None = None
    allies: Sequence[Fighter] = ()
    other_foes: Sequence[Fighter] = ()


ANYONE = Aim()


class Action(Struct, frozen=True):
    """A maneuver's figures, with its rules as methods.

    One that sets a stance also has `size_up`, `guard` and `after_attack`, and an effort the last of these.
    """

    holds_on: ClassVar[bool] = False
    """One who is in a pile goes on holding its victim down."""
    offered_to: ClassVar[str] = ""
    """The circumstance under which its `offer` is called before each attack."""
    allies_join: ClassVar[bool] = False
    takes_other_foes: ClassVar[bool] = False
    """What the other fighters named in a lone attempt are for."""

    @abstractmethod
    def bar(self, table: Table, fighter: Fighter, aim: Aim) -> str | None:
        """Why the fighter cannot declare this now."""

    @abstractmethod
    def declare(self, table: Table, name: str, fighter: Fighter, aim: Aim) -> bool:
        """Add this to the fighter's plan, and say whether that completes it."""

    def assume(self, table: Table, name: str, fighter: Fighter, target: Fighter, aim: Aim) -> None:
        """Arrange what a lone attempt takes for granted."""

    def muster(self, table: Table, turn: Turn) -> None:
        """Look over the round's order, once everyone has declared."""

    def perform(self, table: Table, turn: Turn) -> None:
        raise TypeError(f"{type(self).__name__} never takes a place in the order")

    def follow_up(self, table: Table, turn: Turn) -> None:
        """Play a turn that `perform` has queued."""
        raise TypeError(f"{type(self).__name__} queues no turn")

    def choose_target(self, table: Table, fighter: Fighter, foes: list[Fighter]) -> Fighter:
        return foes[0] if len(foes) == 1 else table.choose(fighter, TARGET, foes, about=self)

    def in_melee(self, fighter: Fighter, turn: Turn) -> bool:
        """Whether the turn is a melee attack on its target."""
        return False


class Extra(Action, frozen=True):
    """Taken before an action, and added to it."""

    @abstractmethod
    def take(self, table: Table, name: str, fighter: Fighter) -> None: ...

    def declare(self, table: Table, name: str, fighter: Fighter, aim: Aim) -> bool:
        self.take(table, name, fighter)
        return False


class SomethingElse(Action, frozen=True):
    def bar(self, table: Table, fighter: Fighter, aim: Aim) -> None:
        return None

    def declare(self, table: Table, name: str, fighter: Fighter, aim: Aim) -> bool:
        fighter.book([Slot(Turn(fighter.index, name))])
        return True

    def perform(self, table: Table, turn: Turn) -> None:
        table.something_else(table.fighters[turn.who])


def action_of(table: Table, name: str) -> Action:
    action: Action = SomethingElse() if name == IDLE else table.maneuvers[name].figures
    return action


def parties(table: Table, turn: Turn) -> tuple[Fighter, Fighter]:
    """Who takes a turn, and its target."""
    assert turn.target is not None
    return table.fighters[turn.who], table.fighters[turn.target]


def book_strikes(fighter: Fighter, target: Fighter | None = None) -> None:
    """Give the rest of the round to plain strikes, at whoever is within reach when each comes."""
    weapon = fighter.weapon
    turn = Turn(fighter.index, BASIC_ATTACK, target.index if target else None)
    book_each(fighter, turn, weapon, fighter.strikes_left(weapon))


def book_each(fighter: Fighter, turn: Turn, weapon: Arm, strikes: Sequence[Arm]) -> None:
    """Book the turn once with each of `strikes`, in a round that is fought with this weapon."""
    slots = [Slot(Turn(turn.who, turn.maneuver, turn.target, each.number)) for each in strikes]
    fighter.book(slots, weapon, len(slots))


def expose(table: Table, fighter: Fighter, name: str, defense: int) -> None:
    """Change the fighter's defense for the round, once however often the maneuver is used."""
    if defense and name not in fighter.status.exposure:
        fighter.status.exposure[name] = defense
        table.tell(EXPOSED(fighter, defense=defense, way="down" if defense < 0 else "up"))
