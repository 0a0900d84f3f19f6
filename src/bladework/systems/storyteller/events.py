"""What the log says of the round and of wounds. A maneuver's own events are in its module."""

from abc import abstractmethod

from bladework.engine import Event, Wording, listed, spoken, with_article
from bladework.systems.storyteller.fighter import Fighter

NO_DICE, DROPPED = "no dice left", "the dice are kept for defense"

BOTCHED = Wording("{who} loses the round.")
DUEL_OF_FORMS = Wording("{who} and {foe} duel with Sword Forms, so neither declares.")
DUEL_BROKEN = Wording("{who} is set upon, so the duelists declare after all.")
SEGMENT_COMES = Wording("Segment {segment}: {who} may act.")
SPENDS = Wording(cost="{dice:#die}{which}")
SLOWED = Wording("{who}'s Recovery takes one segment more: {why}.")
PAYS = Wording(cost="{price}")
MOVES = Wording("{who} moves {gone:feet} toward {target}{to}.")
RESISTS = Wording("{who} withstands the {what:spoken}.")
DISARMED = Wording("{who}'s {weapon} falls to the ground{at}.", effect="disarmed")
NO_PARTNER = Wording("{who} is not {condition} after all: no foe within reach can do it.")
NOT_YET_DOWN = Wording("This comes in the same instant as the blow that fells {who}.")
FALLS = Wording("{who} falls, and is out of the fight.", effect="incapacitated")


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
        mark = f" ({self.mark})" if self.mark else ""
        return f"{with_article(spoken(maneuver))} at {listed(self.targets)}{mark}"


class Declares(Announced, frozen=True):
    segment: int

    def sentence(self, maneuver: str) -> str:
        if self.targets:
            return f"{self.who} declares {self.described(maneuver)} for segment {self.segment}."
        return f"{self.who} means to {spoken(maneuver)} in segment {self.segment}."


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


class TooLittle(Event, frozen=True):
    """A hit that falls short of its special effect."""

    feat: str
    needed: str

    def words(self) -> str:
        return f"{self.public()} It takes {self.needed}."

    def public(self) -> str:
        return f"That is not enough to {self.feat.format(who=self.who)}."
