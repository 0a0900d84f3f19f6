"""What the log says of the round and of wounds. A maneuver's own events are in its module."""

from bladework.engine import Assumed, Event, Wording, spoken
from bladework.systems.trollslayers.fighter import Fighter

PASSES = Wording("{who} uses no maneuver this round.")
FORGOES_ATTACK = Wording(cost="no attack this round")
FOILED = Wording("{who} cannot act as declared: {reason}.")
LOSES_AIM = Wording("{who}'s aim is lost.")
SERIOUS_WOUND = Wording("A serious wound ({least} or more) for {who}.", public="A serious wound for {who}.")
STAYS_AWAKE = Wording("{who} stays conscious, but will not be clear-headed until healed.")
FALLS = Wording("{who} dies.", effect="dead")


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
