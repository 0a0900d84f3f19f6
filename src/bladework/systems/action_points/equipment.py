"""Weapons, armor, the shield and feats."""

from typing import Annotated

from msgspec import Struct

from bladework.engine import Equipment, WeaponTraits, about

FARTHEST = 3
"""Distances run from 0, body to body, up to this."""


AttackCost = Annotated[int, about("Actions that one attack costs", low=1, high=20)]
Reach = Annotated[int, about("The greatest distance at which it attacks", low=1, high=FARTHEST)]


class Weapon(WeaponTraits, frozen=True):
    actions: AttackCost = 2
    wa: Annotated[int, about("Added to Skill, to hit")] = 0
    wp: Annotated[int, about("Added to Strength, to penetrate")] = 0
    parry: Annotated[int, about("Added to Defense")] = 0
    reach: Reach = 1
    two_handed: Annotated[bool, about("Needs both hands")] = False


class Armor(Struct, frozen=True):
    protection: Annotated[int, about("Taken from each hit's damage", low=0)] = 0


class Shield(Struct, frozen=True):
    defense: Annotated[int, about("Added to Defense")] = 0


class Feat(Struct, frozen=True):
    ambush_bonus: Annotated[int, about("Added to the Ambush Attack bonus, each time it is listed")] = 0


# fmt: off
WEAPONS = {
    #                    actions  WA  WP  parry  reach
    "unarmed":    Weapon(2,       -1, -4, 0,     1, type="blunt", natural=True),
    "dagger":     Weapon(2,        0, -2, 0,     1, type="piercing"),
    "sword":      Weapon(3,       +1, +1, 1,     2, type="cutting"),
    "mace":       Weapon(3,        0, +2, 0,     2, type="blunt"),
    "spear":      Weapon(3,       +1, +1, 1,     3, type="piercing", two_handed=True),
    "greatsword": Weapon(4,       +1, +4, 1,     2, type="cutting", two_handed=True),
    "bite":       Weapon(3,       +1,  0, 0,     1, type="piercing", natural=True),
    "claws":      Weapon(2,       +1, -2, 0,     1, type="cutting", natural=True),
    "horns":      Weapon(3,        0, +2, 1,     1, type="piercing", natural=True),
    "slam":       Weapon(3,        0, +1, 0,     2, type="blunt", natural=True),
    "sting":      Weapon(2,       +1, -3, 0,     2, type="piercing", natural=True),
    "tail":       Weapon(3,       -1,  0, 0,     3, type="blunt", natural=True),
}
# fmt: on

EQUIPMENT: Equipment = {
    "weapons": WEAPONS,
    "armor": {"none": Armor(0), "leather": Armor(2), "mail": Armor(4), "plate": Armor(6)},
    "shields": {"shield": Shield(1)},
    "feats": {"perfect attack": Feat(), "stealth": Feat(ambush_bonus=1)},
}
