"""A fighter as a file writes it, and with every figure worked out."""

from typing import Annotated, Literal, get_args

from msgspec import Struct, structs

from bladework.engine import PLAIN_WEAPON, Growth, WeaponTraits, about, limits
from bladework.systems.storyteller.equipment import BOW, CROSSBOW, MELEE, SWORD, Weapon

HEALTH_LEVELS = 7
ATTRIBUTES = ("strength", "dexterity", "stamina", "manipulation", "perception", "wits")

Size = Literal["tiny", "very-small", "small", "medium", "large", "very-large", "huge"]
SIZES = {size: steps for steps, size in enumerate(get_args(Size), start=-3)}
"""In steps above medium."""

DOTS = Growth(top=5)

TotalSoak = Annotated[
    int, about("All soak dice, armor included", low=0, high=limits.DICE, includes=("armor",))
]


class WrittenWeapon(WeaponTraits, frozen=True):
    name: Annotated[str, about("The weapon", picks="weapons")]
    difficulty: Annotated[int, about("Its difficulty, in place of the table's", low=2, high=10)] | None = None
    damage: Annotated[int, about("All its damage dice, Strength included", low=0, high=30)] | None = None


class Traits(Struct, frozen=True):
    """Attributes and Abilities. People stop at 5; the rest of the range is for monsters."""

    strength: Annotated[int, about("Strength", low=1, high=10, short="STR", grows=DOTS)] = 2
    dexterity: Annotated[int, about("Dexterity", low=1, high=10, short="DEX", grows=DOTS)] = 2
    stamina: Annotated[int, about("Stamina", low=1, high=10, short="STA", grows=DOTS)] = 2
    manipulation: Annotated[int, about("Manipulation", low=1, high=10, short="MAN", grows=DOTS)] = 2
    perception: Annotated[int, about("Perception", low=1, high=10, short="PER", grows=DOTS)] = 2
    wits: Annotated[int, about("Wits", low=1, high=10, short="WIT", grows=DOTS)] = 2
    melee: Annotated[int, about("Melee", low=0, high=10, grows=DOTS)] = 0
    brawl: Annotated[int, about("Brawl", low=0, high=10, grows=DOTS)] = 0
    dodge: Annotated[int, about("Dodge", low=0, high=10, grows=DOTS)] = 0
    archery: Annotated[int, about("Archery", low=0, high=10, grows=DOTS)] = 0
    athletics: Annotated[int, about("Athletics", low=0, high=10, grows=DOTS)] = 0
    alertness: Annotated[int, about("Alertness", low=0, high=10, grows=DOTS)] = 0
    kaensada: Annotated[int, about("Kaensada, the martial art", low=0, high=10, grows=DOTS)] = 0
    blademaster: Annotated[bool, about("Uses Sword Forms when holding a sword")] = False
    arrows_set_out: Annotated[bool, about("Starts with arrows set out, for a bow's better Recovery")] = False
    health: Annotated[
        int,
        about("Health levels; those past 7 are Bruised", low=1, high=limits.HEALTH, short="HP"),
    ] = HEALTH_LEVELS
    size: Annotated[Size, about("Size", rare=True)] = "medium"
    speed: (
        Annotated[int, about("Feet moved before an attack; a run is twice that", low=0, high=500, rare=True)]
        | None
    ) = None


class Written(Traits, frozen=True):
    weapons: Annotated[tuple[WrittenWeapon, ...], about("Weapons carried; the first is in hand")] = ()
    armor: Annotated[str, about("Armor worn", picks="armor")] | None = None
    soak: TotalSoak | None = None
    brawls_with: Annotated[
        Literal["better", "brawl", "kaensada"], about("The Ability used for the brawling maneuvers")
    ] = "better"


class Arm(Struct, frozen=True):
    """A weapon in one fighter's hands."""

    name: str
    row: Weapon
    damage: dict[str, int]
    traits: WeaponTraits = PLAIN_WEAPON

    @property
    def melee(self) -> bool:
        return self.row.kind in (SWORD, MELEE)

    @property
    def shoots(self) -> bool:
        return self.row.kind in (BOW, CROSSBOW)

    def found_by(self, strength: int) -> "Arm":
        """The same in the hands of another, who has this Strength."""
        damage = {part: strength if part == "Strength" else dice for part, dice in self.damage.items()}
        return Arm(self.name, self.row, damage, structs.replace(self.traits, powers=()))


class Sheet(Traits, frozen=True):
    weapons: tuple[Arm, ...] = ()
    soak: dict[str, int] = {}
    dexterity_lost: int = 0
    brawls_with_kaensada: bool = False
