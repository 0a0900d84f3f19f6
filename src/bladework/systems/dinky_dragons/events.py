"""What the log says of the round and of wounds. A maneuver's own events are in its module."""

from collections.abc import Sequence
from typing import ClassVar

from msgspec import structs

from bladework.engine import Event, spoken
from bladework.systems.dinky_dragons.circumstances import SURPRISE_INITIATIVE
from bladework.systems.dinky_dragons.fighter import Fighter


def one(thing: str) -> str:
    return f"{'an' if thing[:1] in 'aeiou' else 'a'} {thing}"


def as_attempt(extra: str) -> str:
    return f", as {one(spoken(extra))} attempt" if extra else ""


class Says(Event, frozen=True):
    """An event whose sentence and cost need only its fields filled in."""

    says: ClassVar[str] = ""
    costs: ClassVar[str] = ""

    def words(self) -> str:
        return self.says.format_map(structs.asdict(self))

    def cost(self) -> str:
        return self.costs


class Declares(Event, frozen=True):
    maneuver: str
    extra: str

    def words(self) -> str:
        return f"{self.who} declares: {spoken(self.maneuver)}{as_attempt(self.extra)}."


class Order(Event, frozen=True):
    fighters: Sequence[Fighter]

    def words(self) -> str:
        places = (
            f"{each} {'delaying' if each.status.delayed else each.initiative}" for each in self.fighters
        )
        return f"Initiative: {', '.join(places)}."

    def public(self) -> str:
        """The players' page has its own order, which can leave out a hidden fighter."""
        return ""


class Surprised(Says, frozen=True):
    effect = "surprised"
    says = f"{{who}} is taken by surprise: {SURPRISE_INITIATIVE} initiative for a round."


class FallsBehind(Says, frozen=True):
    says = "{who} must wait for those who are now quicker."


class Passes(Says, frozen=True):
    says = "{who} makes no attack this round."


class CannotAct(Says, frozen=True):
    says = "{who} is {reason} and cannot act."
    reason: str


class PlanLost(Says, frozen=True):
    says = "{who}'s {plan} is lost: {reason}."
    plan: str
    reason: str


class Falls(Says, frozen=True):
    says = "{who} is out of the fight."


class Unhorsed(Says, frozen=True):
    effect, says = "unhorsed", "{who} is knocked from the saddle."


class ResistsPoison(Says, frozen=True):
    says = "{who} resists, but {strength} poison still does {damage} damage in all."
    strength: str
    damage: int


class Paralyzed(Says, frozen=True):
    effect, says = "paralyzed", "{who} is paralyzed: -{penalty} to attacks and skill rolls."
    penalty: int


class ParalysisSteps(Says, frozen=True):
    says = "{who}'s paralysis {course} to -{penalty}."
    course: str
    penalty: int
