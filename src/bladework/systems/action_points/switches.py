"""The keys under `[rules]` that choose another reading of a ruling."""

from typing import Annotated, Literal

from msgspec import Struct

from bladework.engine import about, limits

HEALTH_LEVELS = 5


class Switches(Struct, frozen=True):
    die: Annotated[int, about("Faces on the die of every roll", low=2, high=100)] = 10
    actions_per_round: Annotated[int, about("Each fighter's pool", low=1, high=limits.ATTACKS)] = 6
    points_per_health_level: Annotated[
        int, about("Points of damage in one health level", low=1, high=limits.HEALTH // HEALTH_LEVELS)
    ] = 5
    caution_rerolls: Annotated[
        Literal["each-roll", "once"], about("Caution rerolls a 1 on each roll, or once in the whole maneuver")
    ] = "each-roll"
    stun_halving: Annotated[
        Literal["after-knockout-test", "before"], about("When a Stunning Strike's damage is halved")
    ] = "after-knockout-test"
    ambushed_defense: Annotated[
        Literal["any", "passive"], about("How one who has lost the contest of an Ambush Attack may defend")
    ] = "any"
