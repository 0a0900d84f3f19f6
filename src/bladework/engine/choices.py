"""A choice that the rules put to a fighter. Legality is stated here once, for people, tactics and bots."""

from collections.abc import Callable, Mapping, Sequence
from enum import StrEnum
from typing import Any, Generic, TypeVar

from msgspec import Struct

from bladework.engine.fighter import AnyFighter

IDLE = "something-else"
"""The answer to an action question that spends the turn outside the rules. It is never among the options:
a person or a tactic may always give it, and it is given when no option is legal."""

NONE = "none"
"""By custom the first option of a defence or an extra: do without."""


class Asks(StrEnum):
    """What a question's options are. For all but `DETAIL` they are maneuvers' names, and other words."""

    ACTION = "action"
    DEFENSE = "defense"
    EXTRA = "extra"
    DETAIL = "detail"
    """A target, a number of dice, a hand."""


DETAIL = Asks.DETAIL
"""For the hottest paths, where Python 3.11 is slow to look up an enum's member."""


class Topic(Struct, frozen=True):
    """A question that a game can ask."""

    key: str
    """What `--choose KEY=VALUE` calls it."""
    prompt: str
    """`{who}` and `{against}` stand for the two fighters."""
    asks: Asks = Asks.DETAIL


OptionT = TypeVar("OptionT")


class Choice(Struct, Generic[OptionT]):
    """Options are words, whole numbers or fighters. Legality is worked out only when someone asks."""

    who: Any
    topic: Topic
    options: Sequence[OptionT]
    bar: Callable[[OptionT], str | None] | None = None
    against: AnyFighter | None = None
    about: Any = None
    """Whatever else the game's tactics need to know."""
    labels: Callable[[], Mapping[OptionT, str]] | None = None
    weighed: int | None = None
    """If tactics and analysis look at only so many of the options. The rest are for a person."""

    def why_not(self, option: OptionT) -> str | None:
        """The reason that an option is illegal, or None."""
        if self.topic.asks is not DETAIL and option in self.who.ruled_out:
            return f"not among {self.who}'s maneuvers"
        return self.bar(option) if self.bar else None

    def legal(self) -> list[OptionT]:
        options = self.options if self.weighed is None else self.options[: self.weighed]
        return [option for option in options if not self.why_not(option)]

    def first(self, *preferred: OptionT) -> OptionT | None:
        """The first of these that is offered and legal."""
        for option in preferred:
            if option in self.options and not self.why_not(option):
                return option
        return None

    def place(self, option: Any) -> int:
        """An answer as a path holds it: its index, or -1 for `IDLE`."""
        return -1 if option == IDLE else self.options.index(option)

    def at(self, place: int) -> Any:
        return IDLE if place < 0 else self.options[place]
