"""All that changes in a fight, but for health. Fighters are given by index, and maneuvers by name."""

from enum import StrEnum
from typing import ClassVar

from msgspec import Struct

from bladework import engine

EMPTY_HANDED = -1
FOUND = engine.limits.WEAPONS + 1
"""A weapon found on a map is numbered by its place on its owner's sheet, plus this times the owner's place in
the roster, from 1."""


class Order(Struct, omit_defaults=True):
    """A declared action."""

    maneuver: str
    pool: int | None = None
    """The size of its dice pool before wounds, if it shares the round's dice. An attack that does not has a
    whole pool to itself."""
    targets: tuple[int, ...] = ()
    aim: str = ""
    weapon: int | None = None
    """Which of the sheet's weapons, if not the one in hand."""
    stays: bool = False
    """On a map: it turns on no other foe but one within reach."""


class Clinch(Struct, omit_defaults=True, tag=str.lower):
    """One end of what roots two fighters to each other. Its maneuver keeps it up from round to round."""

    locks_weapon: ClassVar[bool] = False
    foe: int
    maneuver: str


class Holding(Clinch):
    pass


class Held(Clinch):
    lead: int = 0
    """A grapple's running total of net successes."""
    pinned: bool = False
    rounds: int = 0
    """Until a choked fighter passes out. A grapple has none."""


class Binding(Clinch):
    locks_weapon: ClassVar[bool] = True
    lost: bool = False
    """Whether this fighter lost the last contest."""


class Status(engine.Status):
    felt: int | None = None
    """The wound band that still applies, to one wounded in a segment that has not closed."""
    in_hand: int = 0
    lost: tuple[int, ...] = ()
    """Its own weapons that lie on the map, or that another has taken."""
    stapled: int = 0
    """The successes needed to pull free."""
    pulled: int = 0
    clinch: Holding | Held | Binding | None = None

    # The rest lasts no longer than the round.
    botched: bool = False
    segment: int | None = None
    """Where the next action to be declared falls."""
    series: str = ""
    """The Multiple Strikes or Multiple Shots still being planned."""
    attacks_left: int = 0
    series_difficulty: int = 0
    plan: list[Order] = []
    budget: int | None = None
    """The smallest pool used so far. It is 0 once every die is gone."""
    secret_pool: int = 0
    """That of a feint which was never made. It limits the round too, but foes do not know of it."""
    spent: int = 0
    attack_pool: int = 0
    """The largest pool attacked with so far."""
    moved: int = 0
    attackers: tuple[int, ...] = ()
    """Everyone who has declared an attack on this fighter."""


class Outcome(Struct, omit_defaults=True):
    """What a maneuver does to `who` once everyone in its segment has acted."""

    effect: str
    """As `odds` names it."""
    who: int
    by: int
    maneuver: str
    amount: int = 0
    direction: int | None = None
    """Of a throw on a map, if one was picked."""


class LoneAttempt(Struct):
    """Marks a lone attempt, and holds what its target was told to do."""

    target: int
    defense: str | None
    actions: int = 1


class Phase(StrEnum):
    INITIATIVE = "initiative"
    DECLARING = "declaring"
    ACTING = "acting"
    DUELING = "dueling"
    """A round of Sword Forms, in which each chooses only as its segment comes."""


class Scene(Struct, omit_defaults=True, gc=False):
    phase: Phase = Phase.INITIATIVE
    waiting: list[int] = []
    """Those yet to declare, the lowest segment first."""
    duelists: list[int] = []
    """Those whose segment has not come."""
    declared: list[tuple[int, int]] = []
    """Each action's segment and fighter, highest first, until the declarations close."""
    segments: list[list[int]] = []
    """Who acts together, from the highest segment down. No rule needs the numbers any longer."""
    acting: list[int] = []
    """Who is still to act in this segment."""
    outcomes: list[Outcome] = []
    struck: list[int] = []
    """Those whose wounds count from the close of this segment."""
    upkeep: list[int] = []
    """One fighter from each clinch that is to be rolled at the end of the round."""
    trial: LoneAttempt | None = None
    runs_on: bool = False
    """Only in a save from version 1, whose waiting step closes a segment and goes on to the next action."""
