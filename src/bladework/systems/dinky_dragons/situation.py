"""All that changes in a fight, but for health. Fighters are given by index, and maneuvers by name."""

from enum import StrEnum

from msgspec import Struct

from bladework import engine
from bladework.systems.dinky_dragons.sheet import Arm

BARE_HANDS = -1
"""In place of the main weapon's index: weapons and shield have all been put away."""


class Parrying(Struct, frozen=True):
    """A parry that has been taken up against one attacker."""

    defender: int
    maneuver: str
    stunned: bool
    """A stun that ends with that action still hinders every roll of it."""


class Status(engine.Status):
    # The round
    plan: str = ""
    extra: str = ""
    """The stun or knockout attempt that goes with the plan."""
    blow: str = ""
    """The Blow declared in this round, for as long as it changes initiative or defense."""
    late: bool = False
    """That Blow was declared late, and its penalty to defense will outlast the round."""
    lingering: str = ""
    """Last round's late Blow."""
    delayed: bool = False
    ready: bool = False
    """The turn has passed, with the action kept for a parry."""
    parried_by: tuple[Parrying, ...] = ()
    """Kept only while this fighter may attack again in the round."""

    # What is used up
    blows_spent: tuple[str, ...] = ()
    vials_used: int = 0
    in_hand: int = 0
    """Which of the fighter's `arms` is in the main hand. Past the last of them, none is left."""
    thrown: tuple[int, ...] = ()
    found: tuple[Arm, ...] = ()
    """Others' weapons that it has picked up."""
    prepared: bool = False

    # What conditions need besides their time
    dodge_bonus: int = 0
    dodge: str = ""
    """The maneuver that gave that bonus, if it has powers."""
    exposed: int = 0
    """What foes add to their attacks."""
    potency: int = 0
    """The worst that a paralysis has still to be."""
    pinning: int | None = None
    pinned_by: int | None = None
    """None in a pin that the GM has set."""
    pin_settled: bool = False
    """The pin on this fighter stands for the rest of the round."""


class Turn(Struct, omit_defaults=True):
    """An attacker's turn or free attack, which lasts a step for each of its attacks."""

    actor: int
    maneuver: str
    means: str = ""
    """What the attacker chose to do it with, where there was a choice."""
    made: int = 0
    target: int | None = None
    next_target: int | None = None
    """Given in advance by a lone attempt."""
    defense: str = ""
    """The parry that the target will take up, given in advance by a lone attempt."""
    rest: tuple[str, ...] = ()
    """The weapons of a routine that are still to follow the maneuver's own attacks."""
    free: bool = False
    """A power has granted it, so it is not the attacker's action."""


class Phase(StrEnum):
    OPENING = "opening"
    DECLARING = "declaring"
    ACTING = "acting"
    BETWEEN_ROUNDS = "between-rounds"
    ATTEMPT = "attempt"


class Scene(Struct, omit_defaults=True, gc=False):
    phase: Phase = Phase.OPENING
    waiting: list[int] = []
    """Who is still to declare, or still to act, in order."""
    watching: list[int] = []
    """Those who have not declared, and might yet cut in with a quick Blow."""
    turn: Turn | None = None
    struck: list[int] = []
    """Those whom the last step may have put out of the fight."""
