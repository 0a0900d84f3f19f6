"""All that changes in a fight, but for Health. Fighters are given by index."""

from enum import StrEnum

from msgspec import Struct

from bladework import engine


class Blow(Struct, frozen=True, omit_defaults=True):
    """One attack of those that a fighter has declared."""

    extra: bool = False
    """Made after everyone's first attack."""
    off_hand: bool = False
    bonus: int = 0
    feint: str = ""
    """The name of the feint that takes its place."""
    weapon: int | None = None
    """Which of the sheet's weapons, if a routine says."""


class Plan(Struct, omit_defaults=True):
    """What a fighter has declared and not yet done. Maneuvers are given by name."""

    action: str = ""
    draw: str = ""
    off_hand_ready: bool = False
    """The off hand's weapon was out before the draw."""
    grip: str = ""
    """The extra that brings in the off hand."""
    target: int | None = None
    later_target: int | None = None
    """Of the extra attacks, in a lone attempt. In a fight each is picked as it comes."""
    feet: int = 0
    """To move toward the target, or away if negative. After the move, how far the fighter went."""
    blows: list[Blow] = []
    weapon: int = 0
    """The one to take in hand."""
    square: int = 0
    """The one to move to."""
    unseen: bool = False
    """The target could not see the fighter as it declared."""


class Aim(Struct, frozen=True):
    target: int
    bonus: int


class Opening(Struct, frozen=True):
    """What a feint has won."""

    target: int
    bonus: int
    last_round: bool = False


class Status(engine.Status):
    plan: Plan | None = None
    stance: str = ""
    """The maneuver that changes this round's DEF."""
    in_hand: int = 0
    """Which of the sheet's weapons is in the main hand."""
    thrown: tuple[int, ...] = ()
    unloaded: tuple[int, ...] = ()
    """Each weapon that has been shot, once for each round of reloading that it still needs."""
    recovery: int = 0
    """Added to the next initiative, for the weapon just used."""
    aim: Aim | None = None
    opening: Opening | None = None
    tricked: tuple[int, ...] = ()
    """Those who have seen this fighter's unusual attack."""
    slowed: bool = False
    """A stun has yet to tell on initiative."""
    stun_served: bool = False
    """This round's stun tells on this round's attacks, and so not on the next's."""


class Injury(Struct, frozen=True):
    """Harm that may have taken a fighter to no Health."""

    victim: int
    blunt: bool = False


class Phase(StrEnum):
    OPENING = "opening"
    DECLARING = "declaring"
    ACTING = "acting"


class Scene(Struct, omit_defaults=True, gc=False):
    phase: Phase = Phase.OPENING
    waiting: list[int] = []
    """Those yet to declare, slowest first, or else the turns yet to be taken."""
    declarer: int | None = None
    """One who has taken an extra and has still to pick an action."""
    injuries: list[Injury] = []
