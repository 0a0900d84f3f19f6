"""Weapons, armor and shields, and the tables that turn ranks and strength into figures."""

from enum import StrEnum
from typing import Annotated, Literal, TypeVar

from msgspec import Struct

from bladework.engine import Dice, Equipment, Notation, WeaponTraits, about, dice

T = TypeVar("T")


class Wounds(StrEnum):
    PUNCTURE = "puncture"
    SLASH = "slash"
    CRUSH = "crush"


Grip = Literal["one-handed", "two-handed", "either", "natural", "brawling", "martial-arts"]


class Weapon(WeaponTraits, frozen=True):
    strike_chance: Annotated[int, about("Base strike chance", short="SC")] = 50
    damage: Annotated[Notation, about("Damage")] = "1d10"
    wounds: Annotated[Wounds, about("Its grievous injuries, and a type of its harm")] = Wounds.SLASH
    grip: Annotated[Grip, about("How it is wielded")] = "one-handed"
    strength: Annotated[int, about("Strength expected of its wielder", low=0, short="STR")] = 0
    dexterity: Annotated[int, about("Dexterity expected of its wielder", low=0, short="DEX")] = 0
    small: Annotated[bool, about("A small weapon, for a Great Blow and in close quarters")] = False
    pointed: Annotated[bool, about("Can charge, or be set, if natural or in two hands")] = False
    pole_arm: Annotated[bool, about("Can attack from the second rank")] = False
    range: Annotated[int, about("Feet that it shoots; 0 for a melee weapon", low=0)] = 0


class Armor(Struct, frozen=True):
    protection: Annotated[int, about("Taken from the damage of a normal hit", low=0, short="PROT")] = 0


class Shield(Struct, frozen=True):
    defense_per_rank: Annotated[int, about("Defense for each shield rank", low=0)] = 2
    strike_chance: Annotated[int, about("Base strike chance of a bash", short="SC")] = 35
    damage: Annotated[Notation, about("Base damage of a bash")] = "1d2"


PUNCTURE, SLASH, CRUSH = Wounds

# fmt: off
WEAPONS = {
    "dagger":           Weapon(40, "1d10",   PUNCTURE, "one-handed",  7, 10, small=True),
    "hand axe":         Weapon(40, "1d10+1", SLASH,    "one-handed",  8, 11, small=True),
    "sap":              Weapon(40, "1d10+1", CRUSH,    "one-handed",  9, 11, small=True),
    "short sword":      Weapon(45, "1d10+3", PUNCTURE, "one-handed", 10, 12),
    "broadsword":       Weapon(55, "1d10+4", SLASH,    "one-handed", 15, 15),
    "war club":         Weapon(50, "1d10+2", CRUSH,    "one-handed", 14, 10),
    "mace":             Weapon(50, "1d10+4", CRUSH,    "one-handed", 16,  9),
    "hand-and-a-half":  Weapon(60, "1d10+5", SLASH,    "either",     17, 16),
    "battle axe":       Weapon(60, "1d10+4", SLASH,    "either",     14, 14),
    "two-handed sword": Weapon(55, "1d10+7", SLASH,    "two-handed", 22, 14),
    "spear":            Weapon(50, "1d10+3", PUNCTURE, "either",     15, 14, pointed=True, pole_arm=True),
    "pike":             Weapon(45, "1d10+5", PUNCTURE, "two-handed", 18, 16, pointed=True, pole_arm=True),
    "halberd":          Weapon(55, "1d10+3", SLASH,    "two-handed", 16, 16, pointed=True, pole_arm=True),
    "long bow":         Weapon(55, "1d10+4", PUNCTURE, "two-handed", 16, 15, range=540),
    "unarmed":          Weapon( 0, "1d3",    CRUSH,    "brawling"),
    "martial arts":     Weapon( 0, "1d3",    CRUSH,    "martial-arts"),
    "bite":             Weapon(40, "1d6",    PUNCTURE, "natural", natural=True),
    "claws":            Weapon(40, "1d6",    SLASH,    "natural", natural=True),
    "horns":            Weapon(40, "1d8",    PUNCTURE, "natural", natural=True, pointed=True),
    "slam":             Weapon(40, "1d6",    CRUSH,    "natural", natural=True),
    "sting":            Weapon(40, "1d4",    PUNCTURE, "natural", natural=True),
    "tail":             Weapon(40, "1d6",    CRUSH,    "natural", natural=True),
}

ARMOR = {
    "cloth":          Armor(1),
    "leather":        Armor(4),
    "scale":          Armor(5),
    "chain":          Armor(6),
    "partial plate":  Armor(6),
    "full plate":     Armor(7),
    "improved plate": Armor(8),
}

SHIELDS = {
    "buckler":     Shield(2, 35, "1d2"),
    "small round": Shield(3, 40, "1d3"),
    "large round": Shield(4, 45, "1d4"),
    "kite":        Shield(5, 50, "1d6"),
    "tower":       Shield(6, 55, "1d8"),
}

# Each of these holds from the rank, or the strength, in its key.
WEAPON_ATTACKS     = {0: 1, 6: 2, 10: 3, 16: 4}
BRAWLING_ATTACKS   = {0: 1, 1: 2, 10: 3, 16: 4, 25: 5}
BRAWLING_DIE       = {1: 4, 6: 6, 10: 8}
BRAWLING_BONUS     = {0: 0, 4: 1, 8: 2, 13: 3, 20: 4, 30: 5}
MARTIAL_ATTACKS    = {0: 1, 1: 2, 9: 3}
MARTIAL_DAMAGE     = {1: "1d4", 3: "1d6", 5: "1d8", 7: "1d10", 9: "2d6"}
MARTIAL_PROTECTION = {0: 0, 1: 1, 2: 2, 4: 3, 6: 4, 8: 5}
MARTIAL_INITIATIVE = {0: 0, 1: 1, 3: 2, 5: 3, 8: 4}
MARTIAL_TMR        = {0: 60, 1: 70, 5: 75, 10: 80}
STRENGTH_BONUS     = {0: -4, 6: -3, 8: -2, 10: -1, 11: 0, 18: 1, 21: 2, 24: 3, 26: 4}
# fmt: on

EQUIPMENT: Equipment = {"weapons": WEAPONS, "armor": ARMOR, "shields": SHIELDS}


def at(steps: dict[int, T], reached: int) -> T:
    """The last step that has been reached."""
    return steps[max(start for start in steps if start <= reached)]


def strength_bonus(strength: int) -> int:
    return strength - 23 if strength >= 28 else at(STRENGTH_BONUS, strength)


def skill(kind: Weapon, rank: int, dexterity: int) -> tuple[int, Dice, int]:
    """The strike chance, damage and attacks a round that a rank gives."""
    damage = dice(kind.damage)
    if kind.grip == "brawling":
        if rank:
            damage = Dice((at(BRAWLING_DIE, rank),), at(BRAWLING_BONUS, rank))
        return kind.strike_chance + 3 * dexterity + 5 * rank, damage, at(BRAWLING_ATTACKS, rank)
    if kind.grip == "martial-arts":
        if rank:
            damage = dice(at(MARTIAL_DAMAGE, rank))
        mastery = 10 if rank >= 5 else 0
        return kind.strike_chance + 3 * dexterity + 6 * rank + mastery, damage, at(MARTIAL_ATTACKS, rank)
    return kind.strike_chance + 4 * rank + dexterity, damage, at(WEAPON_ATTACKS, rank)
