"""Weapons, armor, shields and venoms. The manual says which figures are the game's and which are ours."""

from enum import StrEnum
from functools import cache
from typing import Annotated, Literal

from msgspec import Struct

from bladework.engine import Equipment, Notation, WeaponTraits, about

LeastBody = Annotated[int, about("The Body needed to use it", low=0, high=100)]
Potency = Annotated[int, about("The penalty of a paralysis at its full effect", low=1, high=20)]


class Style(StrEnum):
    """How a weapon reaches its target."""

    MELEE = "melee"
    THROWN = "thrown"
    RANGED = "ranged"
    UNARMED = "unarmed"
    """Fists, feet, claws and fangs: used at close quarters, but never to parry."""


REACH = 5
"""Of every melee attack, in feet."""
USUAL_RANGE = {Style.THROWN: 30, Style.RANGED: 150}


class Weapon(WeaponTraits, frozen=True):
    attack_value: Annotated[int, about("Attack Value", low=0, high=100, short="AV")]
    damage: Annotated[int, about("Damage of a hit", low=0, high=1000)]
    size: Annotated[int, about("Size, which decides what it can parry", low=1, high=100)] = 1
    style: Annotated[Style, about("How it reaches its target")] = Style.MELEE
    hands: Annotated[int, about("Hands needed on foot", low=1, high=2)] = 1
    least_body: LeastBody = 0
    blunt: Annotated[bool, about("Does blunt harm; a melee weapon can also stun or knock out")] = False
    lance: Annotated[bool, about("In the saddle it takes one hand, and unhorses riders")] = False
    entangles: Annotated[Literal["nothing", "limb", "body"], about("What a hit entangles")] = "nothing"
    needs_preparing: Annotated[bool, about("Takes a turn to prepare before it is thrown")] = False
    range: Annotated[int, about("Feet that it flies on a map; 0 for its style's usual", low=0, high=5000)] = 0


class Armor(Struct, frozen=True):
    """Body armor or a shield."""

    defense_value: Annotated[int, about("Defense Value", low=0, high=100, short="DV")]
    least_body: LeastBody = 0


class Strength(StrEnum):
    """Of a poison, from the weakest up."""

    WEAK = "weak"
    STRONG = "strong"
    DEADLY = "deadly"


POISON_ROUNDS = {Strength.WEAK: 3, Strength.STRONG: 6, Strength.DEADLY: 10}
POISON_DAMAGE_AFTER_SAVE = {Strength.WEAK: 0, Strength.STRONG: 1, Strength.DEADLY: 2}
USUAL_POTENCY = 3
TOXIN_TURNS = "1d6"


class Venom(Struct, frozen=True):
    """What a weapon or a bite carries into a wound. A figure left out is the usual one for its kind."""

    effect: Annotated[Literal["poison", "paralysis", "stun"], about("What it does")] = "poison"
    strength: Annotated[Strength, about("A poison's strength")] = Strength.WEAK
    duration: Annotated[Notation, about("Rounds that a poison or a stun lasts")] | None = None
    potency: Potency | None = None
    save: Annotated[Literal["body", "mind"], about("The attribute that resists it")] = "body"

    @property
    def lasts(self) -> str:
        return self.duration or (TOXIN_TURNS if self.effect == "stun" else str(POISON_ROUNDS[self.strength]))


# fmt: off
WEAPONS = {
    #                     AV  damage  size
    "knife":       Weapon(3,  2,      1),
    "short sword": Weapon(4,  3,      2),
    "axe":         Weapon(5,  3,      2),
    "long sword":  Weapon(6,  5,      3),
    "broadsword":  Weapon(7,  6,      4, least_body=8),
    "club":        Weapon(4,  2,      2, blunt=True),
    "mace":        Weapon(5,  4,      3, blunt=True),
    "staff":       Weapon(5,  3,      5, blunt=True, hands=2),
    "halberd":     Weapon(7,  7,      6, hands=2),
    "lance":       Weapon(6,  6,      6, hands=2, lance=True),
    "javelin":     Weapon(4,  3,         style=Style.THROWN, range=60),
    "bow":         Weapon(5,  4,         style=Style.RANGED, hands=2),
    "bola":        Weapon(4,  0,         style=Style.THROWN, entangles="limb"),
    "large net":   Weapon(5,  0,         style=Style.THROWN, entangles="body", needs_preparing=True,
                          range=20),
    "bite":        Weapon(5,  3,      1, style=Style.UNARMED, natural=True),
    "claws":       Weapon(5,  2,      1, style=Style.UNARMED, natural=True),
    "horns":       Weapon(4,  4,      2, style=Style.UNARMED, natural=True),
    "slam":        Weapon(4,  3,      2, style=Style.UNARMED, natural=True, blunt=True),
    "sting":       Weapon(5,  1,      1, style=Style.UNARMED, natural=True),
    "tail":        Weapon(4,  2,      2, style=Style.UNARMED, natural=True, blunt=True),
}

ARMOR = {
    #                       DV  Body
    "none":           Armor(0),
    "furs":           Armor(1),
    "light leather":  Armor(2),
    "studded":        Armor(3),
    "scale":          Armor(4),
    "chainmail":      Armor(5),
    "brigandine":     Armor(6,  6),
    "augmented mail": Armor(7,  6),
    "double mail":    Armor(8,  7),
    "plate":          Armor(9,  8),
}

SHIELDS = {
    #                      DV  Body
    "none":          Armor(0),
    "small leather": Armor(1),
    "wood":          Armor(2,  6),
    "metal":         Armor(3,  8),
    "tower":         Armor(4,  10),
}
# fmt: on

UNARMED_DAMAGE = {0: 0, 2: 1, 6: 2, 8: 3, 12: 4, 16: 5}
"""By the least Body that does each."""

VENOMS = {
    **{f"{each} poison": Venom("poison", each, str(rounds)) for each, rounds in POISON_ROUNDS.items()},
    "paralytic venom": Venom("paralysis", potency=USUAL_POTENCY),
    "stunning toxin": Venom("stun", duration=TOXIN_TURNS),
}

EQUIPMENT: Equipment = {"weapons": WEAPONS, "armor": ARMOR, "shields": SHIELDS, "venoms": VENOMS}


@cache
def unarmed_damage(body: int) -> int:
    return max(damage for least, damage in UNARMED_DAMAGE.items() if body >= least)
