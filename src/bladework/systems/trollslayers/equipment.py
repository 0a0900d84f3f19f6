"""Weapons, armor and shields."""

from enum import StrEnum
from typing import Annotated

from msgspec import Struct

from bladework.engine import Equipment, WeaponTraits, about

REACH = 5


class Harm(StrEnum):
    CUTTING = "cutting"
    BLUNT = "blunt"
    PIERCING = "piercing"


def kind_of(type: str, otherwise: Harm) -> Harm:
    """How armor meets harm of this type."""
    return Harm(type) if type in tuple(Harm) else otherwise


Strength = Annotated[int, about("The least STR that can use it", low=0, high=100)]
Dexterity = Annotated[int, about("The least DEX that can use it", low=0, high=100)]
Defense = Annotated[int, about("Added to DEF", low=-20, high=20)]


class Weapon(WeaponTraits, frozen=True):
    kind: Annotated[Harm, about("The kind of damage, unless its type is one of these")] = Harm.CUTTING
    hands: Annotated[int, about("Hands needed", low=1, high=2)] = 1
    min_strength: Strength = 0
    min_dexterity: Dexterity = 0
    strength_share: Annotated[str, about("The share of STR dealt as damage, such as 2/3")] = "0"
    defense: Defense = 0
    flat_damage: Annotated[int, about("Damage that does not depend on STR", low=0, high=1000)] = 0
    range: Annotated[int, about("Feet that it shoots; 0 for a melee weapon", low=0, high=5000)] = 0
    recovery: Annotated[int, about("Initiative in the round after its use", low=-20, high=0)] = 0
    reload: Annotated[int, about("Rounds to reload", low=0, high=10)] = 0
    quick_draw: Annotated[bool, about("Drawn as quickly as a dagger")] = False
    crossbow: Annotated[bool, about("Can be braced, and shot while prone")] = False
    thrown: Annotated[bool, about("Leaves the hand when it is used as a missile")] = False
    talent: Annotated[str, about("The talent that it uses, if not one of its own name")] = ""


class Armor(Struct, frozen=True):
    min_strength: Strength = 0
    dexterity: Annotated[int, about("Added to the DEX score", low=-20, high=0)] = 0
    rating: Annotated[int, about("AR: taken from damage", low=0, high=1000)] = 0
    full_against: Annotated[tuple[Harm, ...], about("Other kinds of damage meet half the AR")] = ()
    defense: Defense = 0


class Shield(Struct, frozen=True):
    defense: Defense = 0
    min_strength: Strength = 0
    min_dexterity: Dexterity = 0


C, B, P = Harm.CUTTING, Harm.BLUNT, Harm.PIERCING

# fmt: off
WEAPONS = {
    #                                  kind hands STR DEX share DEF
    "dagger":                   Weapon(C,   1,     5,  8, "1/3", 0, quick_draw=True),
    "hand axe":                 Weapon(C,   1,    11,  9, "1/2", 1),
    "club":                     Weapon(B,   1,     8,  8, "3/5", 1),
    "battle axe":               Weapon(C,   1,    14, 11, "2/3", 1, recovery=-1),
    "bastard sword":            Weapon(C,   1,    14, 11, "3/4", 1),
    "two-handed bastard sword": Weapon(C,   2,    11, 10, "4/5", 2, talent="bastard sword"),
    "greatsword":               Weapon(C,   2,    14, 11, "1",   2, recovery=-1),
    "short bow":                Weapon(P,   2,     9, 10, flat_damage=4, range=150, recovery=-2),
    "long bow":                 Weapon(P,   2,    14, 12, flat_damage=9, range=300, recovery=-2),
    "light crossbow":           Weapon(P,   2,     7,  8, flat_damage=7, range=200, reload=1, crossbow=True),
    "fist":                     Weapon(B,   1,     0,  0, "1/4", 0),
    "bite":                     Weapon(P,   1,     0,  0, "1/2", 0, natural=True),
    "claws":                    Weapon(C,   1,     0,  0, "1/3", 0, natural=True),
    "horns":                    Weapon(P,   1,     0,  0, "1/2", 0, natural=True),
    "slam":                     Weapon(B,   1,     0,  0, "1/2", 0, natural=True),
    "sting":                    Weapon(P,   1,     0,  0, "1/4", 0, natural=True),
    "tail":                     Weapon(B,   1,     0,  0, "1/3", 0, natural=True),
}

ARMOR = {
    #                   STR DEX AR  full    DEF
    "none":       Armor(),
    "cloth":      Armor( 3,  0, 1, (C,),    0),
    "leather":    Armor( 5, -1, 2, (C, B),  1),
    "brigandine": Armor( 7, -2, 3, (C, B),  2),
    "banded":     Armor( 9, -3, 4, (C, B),  2),
    "chain":      Armor(11, -4, 5, (C, B),  3),
}

SHIELDS = {
    #                 DEF STR DEX
    "none":    Shield(),
    "buckler": Shield(1,   5,  8),
    "small":   Shield(2,   9,  9),
    "medium":  Shield(3,  12, 10),
    "large":   Shield(4,  14, 11),
    "wood":    Shield(2,   9,  9),
}
# fmt: on

EQUIPMENT: Equipment = {"weapons": WEAPONS, "armor": ARMOR, "shields": SHIELDS}
