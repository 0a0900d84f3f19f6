"""Weapons and armor."""

from enum import StrEnum
from typing import Annotated

from msgspec import Struct

from bladework.engine import Equipment, WeaponTraits, about, limits


class WeaponKind(StrEnum):
    SWORD = "sword"
    MELEE = "melee"
    THROWN = "thrown"
    BOW = "bow"
    CROSSBOW = "crossbow"


class Weapon(WeaponTraits, frozen=True):
    kind: Annotated[WeaponKind, about("How it is used")] = WeaponKind.MELEE
    difficulty: Annotated[int, about("Difficulty to attack or parry with it", low=2, high=10)] = 6
    damage: Annotated[int, about("Damage dice, added to Strength unless it shoots", low=0, high=20)] = 1
    attacks: Annotated[int, about("Most attacks in a round", low=1, high=limits.ATTACKS)] = 1
    recovery: Annotated[int, about("Recovery in segments; 0 if no attack can follow", low=-10, high=0)] = 0
    strength: Annotated[int, about("Least Strength that can use it", low=1, high=10)] = 1
    hands: Annotated[int, about("Hands needed", low=1, high=2)] = 1
    range: Annotated[int, about("Range in yards", low=0, high=1000)] = 0
    ready_recovery: Annotated[int, about("A bow's Recovery with arrows set out", low=-10, high=0)] = 0


class Armor(Struct, frozen=True):
    soak: Annotated[int, about("Soak dice", low=0, high=20)] = 0
    dexterity_lost: Annotated[int, about("Dice lost from every Dexterity pool", low=0, high=10)] = 0


SWORD, MELEE, THROWN, BOW, CROSSBOW = WeaponKind
ANY = limits.ATTACKS

# fmt: off
WEAPONS = {
    #                          kind      diff damage attacks recovery strength hands range ready
    "knife":            Weapon(MELEE,    4,   1,     5,      -1,      1,       1),
    "dagger":           Weapon(MELEE,    5,   2,     4,      -1,      1,       1),
    "quarterstaff":     Weapon(MELEE,    4,   3,     4,      -2,      2,       2),
    "broadsword":       Weapon(SWORD,    6,   4,     3,      -3,      2,       1),
    "bastard sword":    Weapon(SWORD,    6,   5,     2,      -4,      3,       1),
    "great sword":      Weapon(SWORD,    7,   6,     1,       0,      4,       2),
    "mace":             Weapon(MELEE,    6,   4,     2,      -4,      2,       1),
    "morning star":     Weapon(MELEE,    7,   6,     1,       0,      4,       1),
    "hand axe":         Weapon(MELEE,    7,   5,     2,      -5,      3,       1),
    "battle axe":       Weapon(MELEE,    7,   6,     1,       0,      4,       2),
    "one-handed spear": Weapon(MELEE,    7,   1,     3,      -3,      3,       1),
    "spear":            Weapon(MELEE,    6,   3,     3,      -2,      2,       2),
    "thrown knife":     Weapon(THROWN,   6,   1,     5,      -1,      1,       1,    10),
    "thrown dagger":    Weapon(THROWN,   6,   1,     4,      -1,      1,       1,    10),
    "thrown spear":     Weapon(THROWN,   6,   2,     3,      -2,      2,       1,    20),
    "short bow":        Weapon(BOW,      6,   2,     ANY,    -4,      2,       2,    60,   -2),
    "long bow":         Weapon(BOW,      6,   4,     ANY,    -6,      4,       2,    120,  -4),
    "crossbow":         Weapon(CROSSBOW, 6,   3,     1,       0,      2,       2,    90),
    "bite":             Weapon(MELEE,    6,   2,     1,       0,      natural=True),
    "claws":            Weapon(MELEE,    6,   1,     2,      -2,      natural=True),
    "horns":            Weapon(MELEE,    7,   3,     1,       0,      natural=True),
    "slam":             Weapon(MELEE,    6,   2,     1,       0,      natural=True),
    "sting":            Weapon(MELEE,    5,   0,     1,       0,      natural=True),
    "tail":             Weapon(MELEE,    7,   2,     1,       0,      natural=True),
}

ARMOR = {
    #                soak Dexterity lost
    "leather": Armor(1,   0),
    "scale":   Armor(2,   1),
    "chain":   Armor(3,   2),
    "banded":  Armor(4,   3),
    "plate":   Armor(5,   4),
}
# fmt: on

EQUIPMENT: Equipment = {"weapons": WEAPONS, "armor": ARMOR}
