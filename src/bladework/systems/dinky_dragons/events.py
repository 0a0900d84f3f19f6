"""What the log says of the round and of wounds. A maneuver's own events are in its module."""

from collections.abc import Sequence

from bladework.engine import Event, Wording, spoken, with_article
from bladework.systems.dinky_dragons.circumstances import SURPRISE_INITIATIVE
from bladework.systems.dinky_dragons.fighter import Fighter

SURPRISED = Wording(
    f"{{who}} is taken by surprise: {SURPRISE_INITIATIVE} initiative for a round.", effect="surprised"
)
FALLS_BEHIND = Wording("{who} must wait for those who are now quicker.")
PASSES = Wording("{who} uses no maneuver this round.")
CANNOT_ACT = Wording("{who} is {reason} and cannot act.")
PLAN_LOST = Wording("{who}'s {plan} is lost: {reason}.")
FALLS = Wording("{who} is out of the fight.")
UNHORSED = Wording("{who} is knocked from the saddle.", effect="unhorsed")
LANDS = Wording("{who} lands at {square}, and the mount bolts.")
MOVES = Wording("{who} {goes} {feet:feet} toward {other}, to {square}.")
RESISTS_POISON = Wording("{who} resists, but {strength} poison still does {damage} damage in all.")
PARALYZED = Wording("{who} is paralyzed: -{penalty} to attacks and skill rolls.", effect="paralyzed")
PARALYSIS_STEPS = Wording("{who}'s paralysis {course} to -{penalty}.")


def as_attempt(extra: str) -> str:
    return f", as {with_article(spoken(extra))} attempt" if extra else ""


class Declares(Event, frozen=True):
    maneuver: str
    extra: str

    def words(self) -> str:
        return f"{self.who} declares: {spoken(self.maneuver)}{as_attempt(self.extra)}."


def _place(fighter: Fighter) -> str:
    if fighter.status.delayed:
        return f"{fighter} delaying"
    surprise = {"surprised": SURPRISE_INITIATIVE} if "surprised" in fighter.status.circumstances else {}
    changes = ", ".join(
        f"{value:+} {name}" for name, value in fighter.changed("initiative", surprise).items()
    )
    return f"{fighter} {fighter.initiative}{f' ({changes})' if changes else ''}"


class Order(Event, frozen=True):
    fighters: Sequence[Fighter]

    def words(self) -> str:
        return f"Initiative: {', '.join(map(_place, self.fighters))}."

    def public(self) -> str:
        """The players' page has its own order, which can leave out a hidden fighter."""
        return ""
