"""The keys under `[rules]` that choose another reading of a ruling."""

from typing import Annotated, Literal

from msgspec import Struct

from bladework.engine import about


class Switches(Struct, frozen=True):
    critical_damage: Annotated[
        Literal["ignores-protection", "doubled"], about("What a critical hit does to damage")
    ] = "ignores-protection"
    defense_floor: Annotated[bool, about("Penalties cannot take defense below 0")] = False
    grievous_injuries: Annotated[bool, about("A grievous hit also rolls for a lasting injury")] = True
    maneuver_costs_extra_attack: Annotated[
        bool, about("A Knockdown or Pushback costs an attack besides its own")
    ] = True
    bleeding_stacks: Annotated[bool, about("Each bleeding wound adds to the others")] = True
    disengage_damages: Annotated[bool, about("A feint that hits does damage")] = True
    dodge_surrounded: Annotated[
        Literal["reduced", "full"], about("The worth of a dodge against many attackers")
    ] = "reduced"
    overwhelm_crush_doubled: Annotated[bool, about("An Overwhelm's grievous crush is doubled")] = False
    pushback_large_on_giant: Annotated[int, about("Size modifier for a large attacker pushing a giant")] = -10
    luck_save_multiplier: Annotated[int, about("A luck save is this many times luck", low=0)] = 3
    save_multiplier: Annotated[
        int, about("The same for dexterity or strength, against a power", low=0, rare=True)
    ] = 3
    death_margin: Annotated[
        int, about("Hit points below 0 at which lethal damage kills", low=0, rare=True)
    ] = 0
