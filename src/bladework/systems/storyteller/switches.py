"""The keys under `[rules]` that choose another reading of a ruling."""

from typing import Annotated, Literal

from msgspec import Struct

from bladework.engine import about


class Switches(Struct, frozen=True):
    botch: Annotated[
        Literal["ones-outnumber-successes", "no-success-and-a-one"], about("What makes a roll a botch")
    ] = "ones-outnumber-successes"
    ones_cancel_damage: Annotated[bool, about("A 1 cancels a success on damage and soak rolls")] = True
    spare_successes_add_damage: Annotated[
        Literal["bows", "all"], about("Which attacks add a damage die for each success after the first")
    ] = "bows"
    botcher_may_defend: Annotated[bool, about("One who botches initiative may still defend")] = False
    head_shot_dice: Annotated[int, about("Damage dice that a blow to the head adds", low=0, high=20)] = 2
    joint_break_counts: Annotated[
        Literal["to-hit", "damage"], about("The roll whose successes break a joint")
    ] = "to-hit"
    sword_forms: Annotated[
        Literal["strikes-and-parries", "all"], about("Which of a blademaster's moves with a sword are forms")
    ] = "strikes-and-parries"
