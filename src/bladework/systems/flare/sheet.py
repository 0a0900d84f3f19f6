"""A fighter as a file writes it, and with every figure worked out."""

from enum import IntEnum
from typing import Annotated, Literal

from msgspec import Struct

from bladework.engine import PLAIN_WEAPON, POINTS, Dice, Notation, WeaponTraits, about, limits
from bladework.systems.flare.equipment import Weapon, Wounds

REACH = 5
EMPTY = 0
"""The number of the item in an empty hand."""

Training = Literal["single-class", "dual-class", "other"]
SizeName = Literal["tiny", "small", "medium", "large", "giant", "huge"]

Rank = Annotated[int, about("Rank", low=0, high=100, grows=POINTS)]
Attacks = Annotated[int, about("Attacks a round from rank", low=1, high=limits.ATTACKS)]
StrikeChance = Annotated[int, about("Strike chance, all bonuses included", low=0, short="SC", percent=True)]
TotalDefense = Annotated[int, about("Defense, shield included", short="DEF", includes=("shield",))]
TotalProtection = Annotated[
    int, about("Protection, armor included", low=0, short="PROT", includes=("armor",))
]


class WrittenWeapon(WeaponTraits, frozen=True):
    name: Annotated[str, about("Weapon", picks="weapons", bare=("unarmed", "martial arts"))]
    rank: Rank | None = None
    strike_chance: StrikeChance | None = None
    damage: Annotated[Notation, about("Damage, all bonuses included")] | None = None
    attacks: Attacks | None = None
    hands: Annotated[int, about("Hands on a weapon that takes one or two", low=1, high=2)] | None = None
    carried: Annotated[bool, about("Starts sheathed, though a hand is free")] = False


class WrittenShield(Struct, frozen=True):
    kind: Annotated[str, about("Shield", picks="shields")]
    rank: Rank = 0
    magic: Annotated[int, about("Magic: each step is +1 bash damage and +5 defense", low=0, high=20)] = 0
    defense: Annotated[int, about("The shield's share of defense", low=0)] | None = None
    strike_chance: StrikeChance | None = None
    attacks: Attacks | None = None


class Written(Struct, frozen=True):
    health: Annotated[int, about("Hit points", low=1, high=limits.HEALTH, short="HP", grows=POINTS)] = 30
    strength: Annotated[int, about("Strength", low=1, high=1000, short="STR", grows=POINTS)] = 15
    dexterity: Annotated[int, about("Dexterity", low=1, high=1000, short="DEX", grows=POINTS)] = 15
    luck: Annotated[int, about("Luck", low=0, high=1000, grows=POINTS)] = 15
    defense: TotalDefense | None = None
    protection: TotalProtection | None = None
    weapons: Annotated[tuple[WrittenWeapon, ...], about("Weapons, the main one first")] = ()
    shield: Annotated[WrittenShield, about("Shield")] | None = None
    armor: Annotated[str, about("Armor", picks="armor")] | None = None
    training: Annotated[Training, about("Great Blow column: a fighter type's classes, or other")] = "other"
    size: Annotated[SizeName, about("Size; giant and huge are the same")] = "medium"
    legs: Annotated[int, about("Legs", low=0, high=1000)] = 2
    tmr: Annotated[int, about("TMR: feet moved in a round", low=0, short="speed")] | None = None
    initiative: Annotated[int, about("Added to each initiative roll", short="INIT")] | None = None
    brawling: Annotated[int, about("Brawling rank", low=0, high=100, grows=POINTS)] | None = None
    defense_rank: Annotated[int, about("Rank in the Defense skill", low=0, high=100, grows=POINTS)] = 0
    magic_defense: Annotated[int, about("Magic's share of defense", low=0)] = 0
    lack_of_weakness: Annotated[int, about("Taken from a shield bash's damage", low=0, short="LOW")] = 0
    level: Annotated[int, about("Overall level; each adds 2 to saves", low=0, high=100)] = 0
    luck_save: Annotated[int, about("Chance of a luck save", low=0, percent=True)] | None = None
    racial_strength: Annotated[int, about("Racial maximum strength, for Pumping Up", low=1)] = 25
    extra_attacks: Annotated[int, about("Attacks from haste and the like", low=0, high=limits.ATTACKS)] = 0
    limb_attacks: Annotated[int, about("Attacks from extra limbs", low=0, high=limits.ATTACKS)] = 0
    hard_hitter: Annotated[bool, about("A barbarian, fighter, paladin or martial artist")] = False
    first_strike: Annotated[bool, about("Wins ties in initiative")] = False
    flying: Annotated[bool, about("Flies, so cannot be knocked down")] = False
    bloodless: Annotated[bool, about("Never bleeds")] = False


class Size(IntEnum):
    TINY = 0
    SMALL = 1
    MEDIUM = 2
    LARGE = 3
    GIANT = 4


class Arm(Struct, frozen=True, omit_defaults=True, cache_hash=True):
    """A weapon in this fighter's hands. A fist and a shield are arms too."""

    number: int
    """Counts from 1, so that two weapons of one name stay apart."""
    name: str
    rank: int
    strike_chance: int
    damage: Dice
    attacks: int
    wounds: Wounds
    hands: int = 0
    """0 for a part of the body."""
    strength_bonus: int = 0
    """Still to be added to `damage`."""
    magic: int = 0
    nonlethal: float = 0
    range: int = 0
    small: bool = False
    pointed: bool = False
    pole_arm: bool = False
    unarmed: bool = False
    unwieldy: bool = False
    """It asks for more strength or dexterity than its wielder has."""
    row: Weapon = Weapon()
    """What another fighter who takes it starts from."""
    traits: WeaponTraits = PLAIN_WEAPON

    @property
    def reach(self) -> int:
        return self.range or REACH

    @property
    def types(self) -> tuple[str, str]:
        """Of its harm."""
        return self.wounds.value, self.traits.type


class Sheet(Struct, frozen=True):
    health: int
    strength: int
    dexterity: int
    luck: int
    defense: int
    shield_defense: int
    skill_defense: int
    magic_defense: int
    protection: int
    weapons: tuple[Arm, ...]
    """Those that the sheet lists."""
    fists: Arm
    shield: Arm | None
    hands: tuple[int, int]
    """What the main hand and the off hand start with."""
    training: Training
    size: Size
    legs: int
    tmr: int
    initiative: int
    brawling: int
    defense_rank: int
    lack_of_weakness: int
    level: int
    luck_save: int | None
    racial_strength: int
    extra_attacks: int
    limb_attacks: int
    hard_hitter: bool
    first_strike: bool
    flying: bool
    bloodless: bool
    death_margin: int = 0
