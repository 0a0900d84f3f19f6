"""What rules tell the table. A game's events carry its wording, so that its rules carry none."""

from collections.abc import Mapping
from typing import Any, ClassVar

from msgspec import Struct

from bladework.engine.conditions import ConditionRule
from bladework.engine.fighter import AnyFighter
from bladework.engine.rolls import Roll

Sum = Mapping[str, int]
"""A figure as its named parts, the base first: `{"strike chance": 81, "defense": -20}`."""

HIT = "hit"
"""The effect of an event that says a blow has landed on `who`."""


def total(parts: Sum) -> int:
    return sum(parts.values())


class Event(Struct, frozen=True):
    """Something that happened to `who`, or that `who` did. Other fighters involved are fields too."""

    effect: ClassVar[str] = ""
    """What `odds` and `resolve` report that `who` suffers: `hit`, `disarmed`, `prone`, `held`."""

    who: AnyFighter

    def words(self) -> str:
        """A sentence for the log, or nothing to stay out of it."""
        return ""

    def public(self) -> str:
        """The sentence that players see. Override it where `words` gives away a sheet's figure or a ruse."""
        return self.words()

    def cost(self) -> str:
        """What `who` pays, for `odds`: `-25 defense this round`, `2 attacks`."""
        return ""


class Hit(Event, frozen=True):
    """A blow has landed on `who`. The roll has said so already, so this has no words."""

    effect: ClassVar[str] = HIT


class ConditionBegins(Event, frozen=True):
    rule: ConditionRule
    rounds: int = 0

    @property
    def effect(self) -> str:  # type: ignore[override]
        return self.rule.name if self.rule.effect is None else self.rule.effect

    def words(self) -> str:
        return self.rule.line(self.rule.begins, self.who, self.rounds)

    def public(self) -> str:
        return self.rule.line(self.rule.begins, self.who)


class ConditionEnds(Event, frozen=True):
    rule: ConditionRule

    def words(self) -> str:
        return self.rule.line(self.rule.ends, self.who)


class Falls(Event, frozen=True):
    """`who` has reached the last wound band."""

    def words(self) -> str:
        return f"{self.who} falls."


class Rises(Event, frozen=True):
    def words(self) -> str:
        return f"{self.who} is back in the fight."


class Assumed(Event, frozen=True):
    """What a lone attempt takes for granted, such as the run-up to a charge."""

    what: str

    def words(self) -> str:
        return f"This assumes {self.what}."


class Throw(Struct):
    """One fighter's roll, where several are made together."""

    who: AnyFighter
    label: str
    roll: Roll[Any]
    sums: Mapping[str, Sum] = {}
    against: AnyFighter | None = None
    purpose: str = ""
    """What it resists, to follow the label in a prompt: `against the disarm`. Players may read it, so it
    gives no name or figure. The label cannot say this, since saves know a question by its label."""
    goal: str = ""
    """What it must reach, where the roll does not know: `needs 3 successes`."""
