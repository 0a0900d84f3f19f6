"""What rules tell the table. A game's events carry its wording, so that its rules carry none."""

from collections.abc import Mapping
from functools import cache
from string import Formatter
from typing import Any, ClassVar

from msgspec import Struct

from bladework.engine.conditions import ConditionRule
from bladework.engine.fighter import AnyFighter
from bladework.engine.figures import counted, in_feet
from bladework.engine.names import listed, spoken, with_article
from bladework.engine.rolls import Roll

Sum = Mapping[str, int]
"""A figure as its named parts, the base first: `{"strike chance": 81, "defense": -20}`."""

HIT = "hit"
"""The effect of an event that says a blow has landed on `who`."""


def total(parts: Sum) -> int:
    return sum(parts.values())


class Event(Struct, frozen=True):
    """Something that happened to `who`, or that `who` did. Other fighters involved are fields too.

    Subclass it where the words take some working out. Otherwise a `Wording` makes the event.
    """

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


class Wording(Struct, frozen=True):
    """Makes events that only fill in blanks. Call it with `who`, and a keyword for each other blank.

    The blanks are filled only when the event is read, which a simulation never does. Besides Python's own
    formats, `{n:#round}` gives `2 rounds`, `{n:feet}` gives `1 foot`, `{key:spoken}` gives `all out attack`
    and `{key:a}` gives `an all out attack`.
    """

    words: str = ""
    effect: str = ""
    cost: str = ""
    public: str | None = None
    """What players read, if not the same words."""

    def __call__(self, who: AnyFighter, **blanks: object) -> Event:
        return Worded(who, self, blanks)


@cache
def _pieces(text: str) -> list[tuple[str, str | None, str]]:
    """Each stretch of plain words, with the blank that follows it and that blank's format."""
    return [(words, blank, form or "") for words, blank, form, _ in Formatter().parse(text)]


def _formatted(value: Any, form: str) -> str:
    if form.startswith("#"):
        return counted(value, form[1:])
    if form in ("spoken", "a"):
        return with_article(spoken(value)) if form == "a" else spoken(value)
    return in_feet(value) if form == "feet" else format(value, form)


class Worded(Event, frozen=True):
    wording: Wording
    blanks: Mapping[str, object]

    @property
    def effect(self) -> str:  # type: ignore[override]
        return self.wording.effect

    def _filled(self, text: str) -> str:
        filled = ""
        for words, blank, form in _pieces(text):
            filled += words
            if blank:
                filled += _formatted(self.who if blank == "who" else self.blanks[blank], form)
        return filled

    def words(self) -> str:
        return self._filled(self.wording.words)

    def public(self) -> str:
        return self.words() if self.wording.public is None else self._filled(self.wording.public)

    def cost(self) -> str:
        return self.wording.cost and self._filled(self.wording.cost)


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


class Assumed(Event, frozen=True):
    """What a lone attempt takes for granted, such as the run-up to a charge."""

    what: str
    others: tuple[AnyFighter, ...] = ()
    """Any other fighters that it names."""

    def words(self) -> str:
        return f"This assumes {self.what}."


def whole_routine(who: AnyFighter) -> Assumed:
    return Assumed(who, f"that {who} makes its whole routine: {listed(who.routine)}")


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
