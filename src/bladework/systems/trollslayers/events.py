"""What the log says of the round and of wounds. A maneuver's own events are in its module."""

from typing import ClassVar

from bladework.engine import Assumed, Event, counted, spoken
from bladework.systems.trollslayers.fighter import Fighter


class BelowMinimum(Assumed, frozen=True):
    def public(self) -> str:
        return ""


class Declares(Event, frozen=True):
    action: str
    grip: str
    target: Fighter | None

    def words(self) -> str:
        grip = f" ({spoken(self.grip)})" if self.grip else ""
        at = f", against {self.target}" if self.target else ""
        return f"{self.who} declares: {spoken(self.action)}{grip}{at}."


class Passes(Event, frozen=True):
    def words(self) -> str:
        return f"{self.who} makes no attack this round."


class ForgoesAttack(Event, frozen=True):
    rounds: int = 1

    def cost(self) -> str:
        return "no attack " + ("this round" if self.rounds == 1 else f"for {counted(self.rounds, 'round')}")


class Foiled(Event, frozen=True):
    reason: str

    def words(self) -> str:
        return f"{self.who} cannot act as declared: {self.reason}."


class LosesAim(Event, frozen=True):
    def words(self) -> str:
        return f"{self.who}'s aim is lost."


class SeriousWound(Event, frozen=True):
    least: int

    def words(self) -> str:
        return f"A serious wound ({self.least} or more) for {self.who}."

    def public(self) -> str:
        return f"A serious wound for {self.who}."


class StaysAwake(Event, frozen=True):
    def words(self) -> str:
        return f"{self.who} stays conscious, but will not be clear-headed until healed."


class Dies(Event, frozen=True):
    effect: ClassVar[str] = "dead"

    def words(self) -> str:
        return f"{self.who} dies."
