"""A fighter as a file writes it, and with every figure worked out."""

from typing import Annotated, Literal

from msgspec import Struct, field

from bladework.engine import PLAIN_WEAPON, POINTS, Growth, WeaponTraits, about, limits
from bladework.systems.trollslayers.equipment import Harm, Weapon

Size = Literal["tiny", "very-small", "small", "medium", "large", "very-large", "huge"]
Class = Literal["warrior", "magician", "expert", "paragon", "none"]

ATTRIBUTES = {
    "strength": "STR",
    "dexterity": "DEX",
    "endurance": "END",
    "knowledge": "KNO",
    "observation": "OBS",
    "presence": "PRE",
}

TALENTS = Growth(by_weapon="talent", others=("ambidexterity", "dual attacks", "horse riding"))

TotalDefense = Annotated[
    int,
    about(
        "The whole DEF, against melee and missiles",
        low=-100,
        high=100,
        short="DEF",
        includes=("armor", "shield"),
    ),
]
TotalArmorRating = Annotated[
    int, about("AR against every kind of damage", low=0, high=1000, short="AR", includes=("armor",))
]
TotalToHit = Annotated[
    int, about("The first weapon's whole bonus to hit", low=-100, high=100, includes=("weapons",))
]
TotalDamage = Annotated[
    int, about("The first weapon's damage", low=0, high=1000, short="DV", includes=("weapons",))
]


class WrittenWeapon(WeaponTraits, frozen=True):
    name: Annotated[str, about("Weapon", picks="weapons", bare=("fist",))]
    to_hit: Annotated[int, about("The whole bonus to hit with it", low=-100, high=100)] | None = None
    damage: Annotated[int, about("Its damage, before margin and armor", low=0, high=1000)] | None = None
    stowed: Annotated[bool, about("Never held in the off hand")] = False


class Written(Struct, frozen=True):
    class_: Annotated[Class, about("Class; a monster has none")] = field(name="class", default="none")
    level: Annotated[int, about("Level", low=1, high=100, short="LVL")] = 1
    strength: Annotated[int, about("Strength", low=1, high=100, short="STR", grows=POINTS)] = 10
    dexterity: Annotated[
        int, about("Dexterity, before armor", low=1, high=100, short="DEX", grows=POINTS)
    ] = 10
    endurance: Annotated[int, about("Endurance", low=1, high=100, short="END", grows=POINTS)] = 10
    knowledge: Annotated[
        int, about("Knowledge; only a save reads it", low=1, high=100, short="KNO", grows=POINTS)
    ] = 10
    observation: Annotated[int, about("Observation", low=1, high=100, short="OBS", grows=POINTS)] = 10
    presence: Annotated[
        int, about("Presence; only a save reads it", low=1, high=100, short="PRE", grows=POINTS)
    ] = 10
    weapons: Annotated[tuple[WrittenWeapon, ...], about("Weapons; the first is in the main hand")] = ()
    armor: Annotated[str, about("Armor", picks="armor")] = "none"
    shield: Annotated[str, about("Shield", picks="shields")] = "none"
    talents: Annotated[
        dict[str, int],
        about("Levels in weapons, ambidexterity, dual attacks and horse riding", grows=TALENTS),
    ] = {}
    mounted: Annotated[bool, about("Starts on horseback")] = False
    size: Annotated[Size, about("Size")] = "medium"
    elevation: Annotated[int, about("The level of the ground that it fights from", low=-100, high=100)] = 0
    move: Annotated[int, about("Feet moved in a round, without running", low=0, high=200, short="speed")] = 30
    health: Annotated[int, about("Full Health", low=1, high=limits.HEALTH, short="HP")] | None = None
    defense: TotalDefense | None = None
    armor_rating: TotalArmorRating | None = None
    to_hit: TotalToHit | None = None
    damage: TotalDamage | None = None
    initiative: (
        Annotated[int, about("Added to the initiative die", low=-100, high=100, short="INIT")] | None
    ) = None


class Arm(Struct, frozen=True):
    """A weapon in this fighter's hands."""

    name: str
    row: Weapon
    damage: int
    talent: int
    to_hit: dict[str, int]
    to_feint: dict[str, int]
    defense: int
    stowed: bool = False
    traits: WeaponTraits = PLAIN_WEAPON


class Sheet(Struct, frozen=True):
    health: int
    endurance: int
    serious_wound: int
    dexterity: int
    """The score in armor, which settles who is the quicker."""
    modifiers: dict[str, int]
    """By the attribute's abbreviation."""
    initiative: dict[str, int]
    weapons: tuple[Arm, ...]
    fist: Arm
    body_defense: dict[str, int]
    """The parts of DEF that stay whatever the fighter does."""
    shield: int | None
    """Its DEF, if there is one."""
    armor_rating: dict[Harm, int]
    ambidextrous: bool
    dual_attacks: int
    horse_riding: int
    mounted: bool
    elevation: int
    move: int
    shortfalls: tuple[str, ...] = ()
    """The minimums that the fighter does not meet, in words."""
    size: Size = "medium"
