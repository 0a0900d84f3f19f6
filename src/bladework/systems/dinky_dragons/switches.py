"""The keys under `[rules]` that choose another reading of a ruling."""

from typing import Annotated, Literal

from msgspec import Struct

from bladework.engine import about


class Switches(Struct, frozen=True):
    hit_base: Annotated[int, about("The number to hit when the two ranks are equal", low=-100, high=100)] = 9
    health_per_body: Annotated[int, about("Health for each point of Body", low=1, high=99)] = 2
    blows_per_scene: Annotated[
        Literal["each-once", "one-in-all"], about("Each Blow once in a fight, or only one of them")
    ] = "each-once"
    twin_blows_main_hand: Annotated[
        int, about("The main hand's net bonus in a Twin Blow: 1 lifts its two-weapon penalty", low=0, high=1)
    ] = 0
    parry_covers: Annotated[
        Literal["each-attack", "one-attack"], about("A parry meets each of one foe's attacks, or only one")
    ] = "each-attack"
    lance_unhorses: Annotated[
        Literal["from-horseback", "always"], about("Whether a lancer must be mounted to unhorse a rider")
    ] = "from-horseback"
