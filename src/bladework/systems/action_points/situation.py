"""All that changes in a fight, but for health. Fighters are given by index, and maneuvers by name."""

from enum import StrEnum

from msgspec import Struct

from bladework import engine


class Plan(Struct, frozen=True, omit_defaults=True):
    """A maneuver that waits for the next round's actions."""

    action: str
    extras: tuple[str, ...]
    target: int
    owed: int
    """Without the actions of the extensions that are paid as it ends."""


class Blow(Struct, frozen=True, omit_defaults=True):
    """A hit whose consequences wait on whether its target still stands."""

    target: int
    attacker: int | None = None
    """Only if it has more to roll."""
    extras: tuple[str, ...] = ()
    levels: int = 0
    """Health levels dealt, if they force a knock-out roll."""
    rerolled: int = 0
    weapon: int | None = None
    """Which of the sheet's, if a follow-up comes after another than the one in hand."""


class Hold(Struct, frozen=True):
    partner: int
    active: bool


class Status(engine.Status, omit_defaults=True):
    actions: int = 0
    plan: Plan | None = None
    in_hand: int = 0
    """Which of the sheet's weapons."""
    borrowed: tuple[int, int] | None = None
    """The owner and place of a weapon from the ground, which it holds in place of that."""
    struck: int = 0
    """How many of its routine's attacks it has made in this round."""
    dropped: tuple[int, ...] = ()
    hold: Hold | None = None
    distances: dict[str, int] = {}
    """Only the ground reads it."""
    intercepted: bool = False
    """Has met a step with a Push-off in this round."""
    revealed: bool = False
    """A lurker who has attacked. Like `attacked_by`, it is kept only in the first round."""
    attacked_by: tuple[int, ...] = ()


class Phase(StrEnum):
    OPENING = "opening"
    AMBUSH_ROUND = "ambush-round"
    """The first round, if anyone lurks or there is a map to hide on."""
    LATER = "later"


class Scene(Struct, omit_defaults=True, gc=False):
    phase: Phase = Phase.OPENING
    finishing: list[int] = []
    """Who has a maneuver from the last round to finish, in order of initiative."""
    waiting: list[int] = []
    """Who may still take a maneuver in this round, the next to do so first."""
    watching: tuple[int, ...] = ()
    """Who is standing its ground on a map, and will take turns again if a foe comes."""
    chosen: tuple[str, ...] = ()
    """The extensions that the first of `waiting` has picked so far, sorted."""
    blow: Blow | None = None
    headcount: dict[str, int] = {}
    """The conscious fighters of each side, so that no attack has to count them."""
