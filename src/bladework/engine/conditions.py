"""Conditions, such as prone or poisoned. A game defines each once, and the engine runs it."""

from collections.abc import Callable, Mapping
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, structs

from bladework.engine import limits
from bladework.engine.figures import counted
from bladework.engine.names import spoken
from bladework.engine.powers.definitions import Change, HouseCondition, Power
from bladework.engine.powers.sentences import condition_sentence

ROUND = "round"
UNTIL_CLEARED = 0
"""In place of a number of rounds."""

Hook = Callable[[Any, Any], None]
"""Is given the table and the fighter."""


class ConditionRule(Struct, frozen=True):
    """One definition gives the card, the GM's edit, the countdown, the log's lines and the manual's entry.

    Rules read `fighter.has(name)`, and change it with `table.impose` and `table.lift`.
    """

    name: str
    text: str
    """What it does, for the manual."""
    rounds: int = UNTIL_CLEARED
    """Its usual length."""
    clock: str = ROUND
    """What its length counts. The engine counts rounds; for `turn`, the game calls `table.count_down`."""
    group: str = ""
    """It replaces any other of its group, as one posture replaces another."""
    out: bool = False
    """It takes the fighter out of the fight."""
    spared: bool = False
    """One who is out by it has not fallen."""
    lasting: bool = False
    """It outlasts the fight."""
    on: Literal["actor", "target"] = "target"
    """Whom `--with NAME` puts it on."""

    begins: str = "{who} is {name}."
    """The log's line, if any. `{length}` stands for ` for 2 rounds`, or nothing."""
    ends: str = "{who} is no longer {name}."
    effect: str | None = None
    """What `odds` reports, if not its name."""

    begin: Hook | None = None
    """What else follows from it, such as a dropped weapon."""
    end: Hook | None = None
    present: Callable[[Any], object] | None = None
    """For a condition that the game's own fields hold, as they do a hold between two fighters: whether the
    fighter is under it. `begin` and `end` then change those fields, and the engine keeps only the time.
    A rule that ends it in another way calls `fighter.lose`, so that the time does not outlive it."""
    detail: Callable[[Any], str] | None = None
    """More for the fighter's card: `1 a round`. It names no other fighter."""

    changes: Mapping[str, int] = {}
    """Read through `fighter.changed`."""
    each_round: Power | None = None
    """Its `harm` and `heal` come once for each round that the condition lasts."""
    loses_turn: bool = False

    def line(self, words: str, who: object, rounds: int = UNTIL_CLEARED) -> str:
        length = f" for {counted(rounds, self.clock)}" if rounds else ""
        return words.format(who=who, name=spoken(self.name), length=length)


def by_name(*rules: ConditionRule) -> dict[str, ConditionRule]:
    return {rule.name: rule for rule in rules}


def house_condition(name: str, written: HouseCondition, units: Mapping[Change, str]) -> ConditionRule:
    ticks = written.harm or written.heal
    return ConditionRule(
        name,
        f"{written.text} {condition_sentence(written, units)}".strip(),
        written.rounds or UNTIL_CLEARED,
        lasting=written.lasting,
        on="actor" if written.changes.attack or written.changes.damage else "target",
        begins="{who} is {name}{length}.",
        changes={key: value for key, value in structs.asdict(written.changes).items() if value},
        each_round=Power(harm=written.harm, heal=written.heal, type=written.type) if ticks else None,
        loses_turn=written.loses_turn,
    )


ABSENT = ConditionRule(
    "absent",
    "Has yet to arrive, so cannot act or be attacked.",
    out=True,
    spared=True,
    begins="",
    ends="{who} arrives.",
)
FLED = ConditionRule(
    "fled", "Has run away, and counts as beaten.", out=True, spared=True, begins="{who} flees."
)
YIELDED = ConditionRule(
    "yielded", "Has given up, and counts as beaten.", out=True, spared=True, begins="{who} yields."
)
SURPRISED = ConditionRule("surprised", "Takes no action.", rounds=1, ends="", loses_turn=True)
COMMON = by_name(ABSENT, FLED, YIELDED, SURPRISED)
"""Ours, for every game that has powers. A game may define one of these names in its own way."""


class Duration(Struct, frozen=True, omit_defaults=True):
    """How long a fighter's condition has to run."""

    left: int = UNTIL_CLEARED
    """The present round included, unless it is `waiting`."""
    waiting: bool = False
    """The count starts with the next round."""
    beaten: bool = False
    """The fight does not wait for this fighter to come back."""

    @property
    def length(self) -> float:
        return self.left + self.waiting if self.left else float("inf")

    def words(self, clock: str) -> str:
        if not self.left:
            return ""
        return "this round" if (self.length, clock) == (1, ROUND) else counted(self.left, clock)


class Condition(Struct, frozen=True):
    """A line on a fighter's card: something that it is under now."""

    name: str
    """Its key in the game's `conditions`, if the GM can clear it."""
    detail: str = ""
    """The time left, or the like: `2 rounds`, `1 a round`. It names no other fighter."""


class StartingCondition(Struct, frozen=True, omit_defaults=True):
    """A condition that a fighter brings to a fight."""

    name: Annotated[str, Meta(description="The condition")]
    rounds: (
        Annotated[
            int, Meta(description="For how long, if not the usual time", ge=1, le=limits.CONDITION_ROUNDS)
        ]
        | None
    ) = None
