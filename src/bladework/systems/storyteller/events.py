"""What the log says of the round and of wounds. A maneuver's own events are in its module."""

from abc import abstractmethod
from typing import ClassVar

from bladework.engine import IDLE, Event, listed, spoken
from bladework.systems.storyteller.fighter import Fighter

NO_DICE, DROPPED = "no dice left", "the dice are kept for defense"


def successes(number: int) -> str:
    return f"{number} {'success' if number == 1 else 'successes'}"


def dice(number: int) -> str:
    return f"{number} {'die' if number == 1 else 'dice'}"


def feet(number: int) -> str:
    return f"{number} {'foot' if number == 1 else 'feet'}"


def one(maneuver: str) -> str:
    return f"{'an' if maneuver[0] in 'aeiou' else 'a'} {spoken(maneuver)}"


class Botched(Event, frozen=True):
    def words(self) -> str:
        return f"{self.who} loses the round."


class DuelOfForms(Event, frozen=True):
    foe: Fighter

    def words(self) -> str:
        return f"{self.who} and {self.foe} duel with Sword Forms, so neither declares."


class SegmentComes(Event, frozen=True):
    segment: int

    def words(self) -> str:
        return f"Segment {self.segment}: {self.who} may act."


class Announced(Event, frozen=True):
    """Players are told of `seems`, which hides a ruse."""

    maneuver: str
    seems: str
    targets: tuple[Fighter, ...]
    mark: str

    def words(self) -> str:
        return self.sentence(self.maneuver)

    def public(self) -> str:
        return self.sentence(self.seems)

    @abstractmethod
    def sentence(self, maneuver: str) -> str: ...

    def described(self, maneuver: str) -> str:
        return f"{one(maneuver)} at {listed(self.targets)}{f' ({self.mark})' if self.mark else ''}"


class Declares(Announced, frozen=True):
    segment: int

    def sentence(self, maneuver: str) -> str:
        if self.targets:
            return f"{self.who} declares {self.described(maneuver)} for segment {self.segment}."
        action = "do something else" if maneuver == IDLE else spoken(maneuver)
        return f"{self.who} means to {action} in segment {self.segment}."


class Forfeits(Announced, frozen=True):
    reason: str

    def sentence(self, maneuver: str) -> str:
        name = spoken(maneuver)
        return f"{self.who}'s {name} comes to nothing" if self.targets else f"{self.who} does not {name}"

    def words(self) -> str:
        return f"{self.sentence(self.maneuver)}: {self.reason}."

    def public(self) -> str:
        """That the dice ran out would tell of a pool smaller than it seemed."""
        return self.sentence(self.seems) + ("." if self.reason in (NO_DICE, DROPPED) else f": {self.reason}.")


class Pays(Event, frozen=True):
    price: str

    def cost(self) -> str:
        return self.price


class Moves(Event, frozen=True):
    toward: Fighter
    gone: int

    def words(self) -> str:
        if not self.gone:
            return f"{self.who} is near enough to {self.toward} already."
        return f"{self.who} moves {feet(self.gone)} toward {self.toward}."


class Resists(Event, frozen=True):
    what: str

    def words(self) -> str:
        return f"{self.who} withstands the {spoken(self.what)}."


class TooLittle(Event, frozen=True):
    """A hit that falls short of its special effect."""

    feat: str
    needed: str

    def words(self) -> str:
        return f"{self.public()} It takes {self.needed}."

    def public(self) -> str:
        return f"That is not enough to {self.feat.format(who=self.who)}."


class Unspoken(Event, frozen=True):
    """An effect that `odds` counts and the log leaves out."""

    name: str

    @property
    def effect(self) -> str:  # type: ignore[override]
        return self.name


class Disarmed(Event, frozen=True):
    effect: ClassVar[str] = "disarmed"
    weapon: str

    def words(self) -> str:
        return f"{self.who}'s {self.weapon} falls to the ground."


class NoPartner(Event, frozen=True):
    condition: str

    def words(self) -> str:
        return f"{self.who} is not {self.condition} after all: no foe within reach can do it."


class NotYetDown(Event, frozen=True):
    def words(self) -> str:
        return f"This comes in the same instant as the blow that fells {self.who}."


class Incapacitated(Event, frozen=True):
    effect: ClassVar[str] = "incapacitated"

    def words(self) -> str:
        return f"{self.who} falls, and is out of the fight."
