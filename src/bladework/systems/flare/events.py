"""What the log says of the round and of wounds. A maneuver's own events are in its module."""

from msgspec import Struct

from bladework.engine import Assumed, Event
from bladework.systems.flare.fighter import Fighter


class Wording(Struct, frozen=True):
    """An event that only fills in blanks. Call it with `who` and a keyword for each other blank."""

    words: str = ""
    effect: str = ""
    cost: str = ""
    public: str | None = None
    """What players read, if not the same words."""

    def __call__(self, who: Fighter, **blanks: object) -> Event:
        return _Worded(who, self, tuple(blanks), tuple(blanks.values()))


class _Worded(Event, frozen=True):
    wording: Wording
    names: tuple[str, ...]
    values: tuple[object, ...]

    @property
    def effect(self) -> str:  # type: ignore[override]
        return self.wording.effect

    def _filled(self, text: str) -> str:
        return text and text.format(who=self.who, **dict(zip(self.names, self.values, strict=True)))

    def words(self) -> str:
        return self._filled(self.wording.words)

    def public(self) -> str:
        return self.words() if self.wording.public is None else self._filled(self.wording.public)

    def cost(self) -> str:
        return self._filled(self.wording.cost)


def distance(feet: int) -> str:
    return "1 foot" if feet == 1 else f"{feet} feet"


ACTS_WHILE_FALLING = Wording("{who} acts in that same instant, before falling.")
STOPPED = Wording("{who} {reason}, and the action is lost.")
NO_TARGET = Wording("{who} has no target within reach.")
MOVES = Wording("{who} moves {feet} toward {target}.")
MAKES_FOR = Wording("{who} makes for {target}, who is on the move too.")
HAS_MOVED = Wording("Meanwhile {who} has moved {feet} toward {target}.")
PUSHED = Wording("{who} is driven back {feet}.", effect="pushed")
CORNERED = Wording("{who} is cornered, and cannot be driven back.")
DROPS = Wording("{who} drops the {item}{away}.", effect="disarmed")
FLOORED = Wording("{who} goes down.", effect="prone")
CRIPPLED = Wording("{who} goes down, and cannot rise.", effect="prone")
KNOCKED_DOWN = Wording("{who} is knocked down, and loses the rest of the round.", effect="prone")
LETS_GO = Wording("{who} lets go of {held}.")
MAIMED = Wording("{who}'s {arm} arm is useless{time}.", effect="maimed")
WILL_BLEED = Wording("{who} will bleed {rate} a round.", effect="bleeding")
BLEEDS = Wording("{who} bleeds.")
BLEEDS_LAST = Wording("{who} bled until then.")


class AssumedOf(Assumed, frozen=True):
    """An assumption that names other fighters."""

    others: tuple[Fighter, ...]


class Falls(Event, frozen=True):
    def words(self) -> str:
        return f"{self.who} is out of the fight."
