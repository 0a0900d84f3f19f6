"""What fighters do on their turns."""

from collections.abc import Sequence
from typing import ClassVar

from bladework.engine import Event, counted, listed, spoken
from bladework.systems.flare.events.phrases import an, distance
from bladework.systems.flare.fighter import Fighter
from bladework.systems.flare.situation import LAST_SEGMENT, Turn


class Order(Event, frozen=True):
    involved: list[Fighter]
    groups: Sequence[Sequence[Turn]]
    moments: Sequence[tuple[int, int]]

    def words(self) -> str:
        fighters, phrases = {each.index: each for each in self.involved}, []
        for group, (segment, _) in zip(self.groups, self.moments, strict=True):
            if group:
                when = f"on {segment}" if segment >= LAST_SEGMENT else "last"
                names = listed([fighters[turn.who] for turn in group])
                phrases.append(f"{names}{' together' if group[1:] else ''} {when}")
        return f"Order: {'; '.join(phrases)}."

    def public(self) -> str:
        """The players' page has its own order, which can leave out a hidden fighter."""
        return ""


class TooSlow(Event, frozen=True):
    turns: int

    def words(self) -> str:
        return f"{self.who} is too slow, and loses {counted(self.turns, 'action')}."


class ActsWhileFalling(Event, frozen=True):
    def words(self) -> str:
        return f"{self.who} acts in that same instant, before falling."


class Attacks(Event, frozen=True):
    maneuver: str
    target: Fighter
    weapon: str

    def words(self) -> str:
        doing = {
            "strike": "strikes at",
            "single-strike": "strikes at",
            "charge": "charges",
            "disarm": "tries to disarm",
            "disengage": "feints at",
            "grab": "grabs at",
            "knockdown": "tries to knock down",
            "pushback": "tries to push back",
            "second-rank": "strikes from the second rank at",
            "shield-bash": "bashes at",
        }.get(self.maneuver, f"tries {an(spoken(self.maneuver))} on")
        return f"{self.who} {doing} {self.target} ({self.weapon})."


class FreeAttack(Event, frozen=True):
    target: Fighter
    weapon: str

    def words(self) -> str:
        return f"{self.who} takes a free attack on {self.target} ({self.weapon})."


class Provokes(Event, frozen=True):
    effect: ClassVar[str] = "free-attack"


class Braces(Event, frozen=True):
    charger: Fighter

    def words(self) -> str:
        return f"{self.who} braces for {self.charger}'s charge."


class MeetsCharge(Event, frozen=True):
    charger: Fighter
    weapon: str

    def words(self) -> str:
        return f"{self.who}'s set {self.weapon} meets {self.charger}'s charge as it comes in."


class Extrapolated(Event, frozen=True):
    def words(self) -> str:
        return "The second-rank table has no row for these sizes, so the nearest stands in."


class HitsAlly(Event, frozen=True):
    effect: ClassVar[str] = "hits-ally"
    ally: Fighter

    def words(self) -> str:
        return f"{self.who} hits {self.ally} by mistake."


class Thwarted(Event, frozen=True):
    maneuver: str
    weapon: str

    def words(self) -> str:
        return f"{self.who} can no longer make the {spoken(self.maneuver)} as declared ({self.weapon})."


class Wasted(Event, frozen=True):
    armed: bool

    def words(self) -> str:
        return f"{self.who} has {'no target within reach' if self.armed else 'no way to attack'}."


class Stopped(Event, frozen=True):
    reason: str

    def words(self) -> str:
        return f"{self.who} {self.reason}, and the action is lost."


class Approaches(Event, frozen=True):
    target: Fighter
    feet: int

    def words(self) -> str:
        return f"{self.who} moves {distance(self.feet)} toward {self.target}."


class StaysPut(Event, frozen=True):
    def words(self) -> str:
        return f"{self.who} need not move: a foe has come within reach."


class Runs(Event, frozen=True):
    feet: int

    def words(self) -> str:
        return f"{self.who} runs {distance(self.feet)}."


class BreaksOff(Event, frozen=True):
    feet: int
    clean: bool

    def words(self) -> str:
        return f"{'' if self.clean else 'The feint fails. '}{self.who} backs off {distance(self.feet)}."

    def cost(self) -> str:
        return "the rest of the round"


class Sidesteps(Event, frozen=True):
    feet: int

    def words(self) -> str:
        return f"The dodge has carried {self.who} {distance(self.feet)} in a random direction; foes keep up."


class Stands(Event, frozen=True):
    def words(self) -> str:
        return f"{self.who} gets up."


class Strains(Event, frozen=True):
    def words(self) -> str:
        return f"{self.who} pays for pumping up."


class Spent(Event, frozen=True):
    def words(self) -> str:
        return f"{self.who} can hit extra hard no more this round."


class Grabs(Event, frozen=True):
    target: Fighter
    torso: bool
    front: bool

    def words(self) -> str:
        if not self.torso:
            return f"{self.who} seizes {self.target}'s weapon arm."
        return (
            f"{self.who} pins both of {self.target}'s arms, from {'the front' if self.front else 'behind'}."
        )


class BreaksFree(Event, frozen=True):
    effect: ClassVar[str] = "freed"
    holder: Fighter

    def words(self) -> str:
        return f"{self.who} breaks free of {self.holder}."


class StaysHeld(Event, frozen=True):
    holder: Fighter

    def words(self) -> str:
        return f"{self.who} cannot break {self.holder}'s hold."


class LetsGo(Event, frozen=True):
    target: Fighter

    def words(self) -> str:
        return f"{self.who} lets go of {self.target}."


class Dives(Event, frozen=True):
    target: Fighter
    number: int

    def words(self) -> str:
        pile = f", making a pile of {self.number}" if self.number > 1 else ""
        return f"{self.who} dives on {self.target}{pile}."

    def public(self) -> str:
        """The count would take in a hidden diver."""
        return f"{self.who} dives on {self.target}."


class EmptyHanded(Event, frozen=True):
    def words(self) -> str:
        return f"{self.who} holds nothing in that hand."


class ShrugsOff(Event, frozen=True):
    too_few: bool

    def words(self) -> str:
        return f"Too few have dived on {self.who}." if self.too_few else f"{self.who} throws off the mob."

    def public(self) -> str:
        """The few may all be hidden."""
        return "" if self.too_few else self.words()


class BreaksOut(Event, frozen=True):
    effect: ClassVar[str] = "freed"

    def words(self) -> str:
        return f"{self.who} breaks out of the pile."
