"""What the log says of the round and of wounds. A maneuver's own events are in its module."""

from typing import ClassVar

from bladework.engine import Event, counted, spoken
from bladework.systems.action_points.fighter import Fighter


class Order(Event, frozen=True):
    others: tuple[Fighter, ...]

    def words(self) -> str:
        return f"Order: {', '.join(map(str, (self.who, *self.others)))}."

    def public(self) -> str:
        """The players' page has its own order, which can leave out a hidden fighter."""
        return ""


class Declared(Event, frozen=True):
    verb: str
    move: str
    foe: Fighter
    paid: int
    owed: int = 0

    def words(self) -> str:
        against = f" against {self.foe}" if self.foe is not self.who else ""
        later = f" now, {self.owed} still to pay" if self.owed else ""
        return f"{self.who} {self.verb} {self.move}{against} ({self.cost()}{later})."

    def cost(self) -> str:
        return counted(self.paid, "action")


class Abandoned(Event, frozen=True):
    name: str
    reason: str

    def words(self) -> str:
        return f"{self.who}'s unfinished {spoken(self.name)} is lost: {self.reason}."


class Unpaid(Event, frozen=True):
    name: str

    def words(self) -> str:
        return f"{self.who} has too few actions left for {spoken(self.name)}, and goes without."


class Resisted(Event, frozen=True):
    attacker: Fighter
    what: str

    def words(self) -> str:
        return f"{self.attacker}'s {self.what} fails against {self.who}."


class Stood(Event, frozen=True):
    def words(self) -> str:
        return f"{self.who} is standing again."


class Disarmed(Event, frozen=True):
    effect: ClassVar[str] = "disarmed"
    weapon: str

    def words(self) -> str:
        return f"{self.who}'s {self.weapon} falls to the ground."


class Armed(Event, frozen=True):
    weapon: str

    def words(self) -> str:
        return f"{self.who} has the {self.weapon} in hand."


class Parted(Event, frozen=True):
    partner: Fighter

    def words(self) -> str:
        return f"{self.who} and {self.partner} are no longer wrestling."


class GoesDown(Disarmed, frozen=True):
    effect: ClassVar[str] = ""

    def words(self) -> str:
        return f"{self.who} goes down, dropping the {self.weapon}."


class Falls(Event, frozen=True):
    def words(self) -> str:
        return f"{self.who} is out of the fight."
