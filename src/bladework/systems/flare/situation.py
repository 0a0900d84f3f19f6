"""All that changes in a fight. Fighters are given by index, and their items by number."""

from enum import StrEnum
from typing import Literal

from msgspec import Struct

from bladework import engine
from bladework.engine import Dice
from bladework.systems.flare.equipment import Wounds

FIRST_SEGMENT = 10
LAST_SEGMENT = -5
HALF_ROUND_DELAY = -5
BASIC_ATTACK = "strike"


class Turn(Struct, frozen=True, omit_defaults=True, cache_hash=True, gc=False):
    """One attack, or one other thing that a fighter does on an initiative."""

    who: int
    maneuver: str
    target: int | None = None
    weapon: int = 0
    option: int = 0
    """What else the maneuver needs: a charge's dice, a runner's pace, an item, an ally, a square."""
    follows: bool = False
    """Not the maneuver itself but what it leads to, such as a free attack."""


class Slot(Struct, frozen=True, omit_defaults=True, cache_hash=True):
    """A declared turn, and how it finds its place in the round."""

    turn: Turn
    dice: int = 1
    """The initiatives that it takes. It comes on the last of them."""
    delay: int = 0
    own_die: bool = False
    """It takes the largest die, rather than a place in the order of its fighter's initiatives."""
    segment: int | None = None
    """Its initiative, where that is not rolled."""
    place: int = 0
    """Which of the fighter's attacks it must be, counting from 1."""
    first_strike: bool = False


class Plan(Struct, frozen=True, omit_defaults=True, cache_hash=True):
    """What a fighter has declared so far. It lasts until initiative is rolled."""

    slots: tuple[Slot, ...] = ()
    allowance: int = 0
    """The most attacks that any weapon in the plan allows."""
    spent: int = 0
    halves: int = 0
    """Half-round actions."""
    rising: Turn | None = None
    half_move: bool = False

    def spent_with(self, weapon: int) -> int:
        return sum(slot.dice for slot in self.slots if slot.turn.weapon == weapon)


class Hold(Struct, frozen=True, omit_defaults=True, order=True):
    by: int
    torso: bool = False
    bonus: int = 0


class Pile(Struct, frozen=True, omit_defaults=True):
    """Those who have dived on a fighter."""

    maneuver: str
    members: tuple[int, ...]
    closed: bool = False
    """They have overwhelmed it."""
    mauled: bool = False
    """They have had this round's effects."""


class Effort(Struct, frozen=True):
    """Hitting Extra Hard, on each attack of this round."""

    maneuver: str
    cost: Dice
    bonus: int
    cap: int


class Stance(Struct, frozen=True, omit_defaults=True):
    """What a defence adds for the round."""

    maneuver: str
    melee: int
    missiles: int = 0
    crowded: int | None = None
    """What is left of `melee` when the attackers are many."""


class Status(engine.Status):
    in_hand: int = 0
    off_hand: int = 0
    dropped: tuple[int, ...] = ()
    taken: tuple[int, ...] = ()
    """Its own items that others have."""
    gained: tuple[int, ...] = ()
    """Others' items that it has."""

    must_rise: bool = False
    bleeding: int = 0
    off_balance: int = 0
    """Added to defense while it is off balance."""

    holds: tuple[Hold, ...] = ()
    holding: int | None = None
    pile: Pile | None = None
    piling: int | None = None
    """Whom this fighter has helped to overwhelm."""

    # These last a round.
    plan: Plan | None = None
    exposure: dict[str, int] = {}
    """Changes to defense, by the maneuver that caused each."""
    stance: Stance | None = None
    stride: int = 0
    """Feet that the fighter may still move toward its target."""
    pace: int = 0
    fleeing: bool = False
    scuffling: bool = False
    """In a pile, but not holding on."""
    pumped: int = 0
    pumping: str = ""
    """The maneuver that gave it."""
    exerted: int = 0
    effort: Effort | None = None

    # So do these, which only a map needs.
    charging: int = 0
    """The steps of speed that it has declared."""
    run_up: int = 0
    """The clear feet that its charge has covered."""
    braced: str = ""
    """The maneuver with which it has set a weapon."""


class Change(Struct, frozen=True, tag=True, omit_defaults=True):
    """What a turn does to a fighter. It waits for the segment to close, so that tied blows all land."""

    who: int


class Approach(Change, frozen=True):
    target: int
    feet: int
    reach: int
    told: bool = True


class Retreat(Change, frozen=True):
    foe: int
    feet: int
    how: Literal["backing", "pushed", "fleeing"] = "backing"


class Sidestep(Change, frozen=True):
    direction: int
    feet: int


class Drop(Change, frozen=True):
    item: int
    taken: bool = False


class Catch(Change, frozen=True):
    item: int


class Fall(Change, frozen=True):
    must_rise: bool = False
    crippled: bool = False


class Rise(Change, frozen=True):
    pass


class Forfeit(Change, frozen=True):
    """The rest of the round's turns are lost."""


class Maim(Change, frozen=True):
    main: bool
    rounds: int


class Seize(Change, frozen=True):
    hold: Hold


class Slip(Change, frozen=True):
    holder: int


class Bury(Change, frozen=True):
    """The pile on this fighter closes."""


class Surface(Change, frozen=True):
    """The pile on this fighter breaks up."""


AnyChange = (
    Approach
    | Retreat
    | Sidestep
    | Drop
    | Catch
    | Fall
    | Rise
    | Forfeit
    | Maim
    | Seize
    | Slip
    | Bury
    | Surface
)


class Grievous(Struct, frozen=True, omit_defaults=True):
    """A grievous hit whose injury is still to be rolled."""

    attacker: int
    target: int
    wounds: Wounds
    certain: bool = False
    type: str = ""
    """The weapon's own, if it has one."""


class Phase(StrEnum):
    ACTING = "acting"
    BLEEDING = "bleeding"
    """The round has begun, and bleeding or a power may have felled someone."""
    DECLARING = "declaring"
    ATTEMPT = "attempt"
    """One maneuver is being settled outside any round."""


class Scene(Struct, omit_defaults=True, gc=False):
    phase: Phase = Phase.ACTING
    waiting: list[int] = []
    """Those yet to declare, slowest first."""
    acting: list[Turn] = []
    """The rest of the open segment."""
    order: list[tuple[Turn, ...]] = []
    """The segments to come, each a group of simultaneous turns."""
    grievous: Grievous | None = None
    changes: list[AnyChange] = []
    following: list[Turn] = []
    """Turns that come as soon as the open segment closes."""

    @property
    def in_segment(self) -> bool:
        return bool(self.acting or self.grievous)
