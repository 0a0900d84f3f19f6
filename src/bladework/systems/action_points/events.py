"""What the log says of the round and of wounds. A maneuver's own events are in its module."""

from bladework.engine import Event, Wording, counted
from bladework.systems.action_points.fighter import Fighter

ABANDONED = Wording("{who}'s unfinished {name:spoken} is lost: {reason}.")
UNPAID = Wording("{who} has too few actions left for {name:spoken}, and goes without.")
FREE_ATTACK = Wording("{who} makes a free {move} against {foe}.")
RESISTED = Wording("{attacker}'s {what} fails against {who}.")
STOOD = Wording("{who} is standing again.")
DISARMED = Wording("{who}'s {weapon} falls to the ground.", effect="disarmed")
ARMED = Wording("{who} has the {weapon} in hand.")
PARTED = Wording("{who} and {partner} are no longer wrestling.")
GOES_DOWN = Wording("{who} goes down, dropping the {weapon}.")
FALLS = Wording("{who} is out of the fight.")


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
    walked: int = 0
    """The actions paid for the walk that it began with."""

    def words(self) -> str:
        against = f" against {self.foe}" if self.foe is not self.who else ""
        later = f" now, {self.owed} still to pay" if self.owed else ""
        return f"{self.who} {self.verb} {self.move}{against} ({counted(self.paid, 'action')}{later})."

    def cost(self) -> str:
        return counted(self.walked + self.paid, "action")
