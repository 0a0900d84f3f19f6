"""A fighter as a file writes it, and with every figure worked out."""

from typing import Annotated, Literal, get_args

from msgspec import Struct, field

from bladework.engine import FOOTPRINTS, POINTS, WeaponTraits, about, limits
from bladework.systems.dinky_dragons.equipment import REACH, USUAL_RANGE, Strength, Style, Venom, Weapon

Size = Literal["tiny", "very-small", "small", "medium", "large", "very-large", "huge"]
SIZES: tuple[Size, ...] = get_args(Size)
USUAL_SPEED = 30
MOUNT_FOOTPRINT, MOUNT_SPEED = 2, 60

VenomName = Annotated[str, about("The venom that it carries", picks="venoms")]
TotalAttackRank = Annotated[
    int,
    about(
        "Attack Rank of the first weapon, or of claws",
        low=0,
        high=200,
        short="AR",
        includes=("weapons", "shield"),
    ),
]
TotalDefenseRank = Annotated[
    int, about("Defense Rank", low=-100, high=200, short="DR", includes=("armor", "shield"))
]
TotalDamage = Annotated[int, about("Damage of a hit", low=0, high=1000, short="DMG", includes=("weapons",))]


class WrittenWeapon(WeaponTraits, frozen=True):
    name: Annotated[str, about("Weapon", picks="weapons")]
    venom: VenomName | None = None
    attack_value: Annotated[int, about("Attack Value", low=0, high=100, short="AV")] | None = None
    damage: Annotated[int, about("Damage of a hit", low=0, high=1000, short="DMG")] | None = None


class Written(Struct, frozen=True):
    calling: Annotated[str, about("Class: warriors, rangers and rogues have the Blows")] = field(
        name="class", default=""
    )
    race: Annotated[str, about("Race: an orc has more health, and a dwarf resists poison")] = ""
    body: Annotated[int, about("Body", low=0, high=100, grows=POINTS)] = 8
    mind: Annotated[int, about("Mind", low=0, high=100, grows=POINTS)] = 7
    combat: Annotated[int, about("Combat skill rank", low=0, high=100, grows=POINTS)] = 1
    perception: Annotated[
        int, about("Perception skill rank, against an ambush", low=0, high=100, grows=POINTS)
    ] = 0
    armor: Annotated[str, about("Armor", picks="armor")] = "none"
    shield: Annotated[str, about("Shield", picks="shields")] | None = None
    weapons: Annotated[
        tuple[WrittenWeapon, ...], about("Weapons: the main hand's, the off hand's, then any spares")
    ] = ()
    mounted: Annotated[bool, about("Rides a horse or other beast")] = False
    size: Annotated[Size, about("Size, for a tackle, a parry and its squares on a map")] = "medium"
    speed: Annotated[int, about("Feet in a round, on a map or in flight", low=0, high=200)] = USUAL_SPEED
    antidotes: Annotated[int, about("Vials of antidote", low=0, high=100)] = 0
    poisoned: Annotated[Strength, about("A poison already at work when the fight begins")] | None = None
    health: Annotated[int, about("Health", low=1, high=limits.HEALTH, short="HP")] | None = None
    initiative: Annotated[int, about("Initiative", low=-100, high=200, short="INIT")] | None = None
    attack_rank: TotalAttackRank | None = None
    defense_rank: TotalDefenseRank | None = None
    damage: TotalDamage | None = None
    venom: Annotated[str, about("Venom of the first weapon, or of fangs", picks="venoms")] | None = None


class Arm(Struct, frozen=True):
    """A weapon in this fighter's hands, or its fist or foot."""

    name: str
    row: Weapon
    venom: Venom | None = None
    attack_rank: int | None = None
    """A written total, which has skill and shield in it already."""

    @property
    def traits(self) -> WeaponTraits:
        return self.row

    @property
    def harm_types(self) -> tuple[str, ...]:
        return ("blunt", self.row.type) if self.row.blunt else (self.row.type,)

    @property
    def close(self) -> bool:
        """Whether an attack with it is a melee attack."""
        return self.row.style is Style.MELEE or self.row.style is Style.UNARMED

    @property
    def reach(self) -> int:
        """Or range, in feet. A missile always flies farther than an arm reaches."""
        usual = USUAL_RANGE.get(self.row.style)
        return max(2 * REACH, self.row.range or usual) if usual else REACH

    @property
    def blunt(self) -> bool:
        """Whether it can stun or knock out."""
        return self.row.blunt and self.row.style is Style.MELEE


class Sheet(Struct, frozen=True):
    body: int
    mind: int
    combat: int
    perception: int
    health: int
    initiative: int
    has_blows: bool
    poison_save_bonus: int
    weapons: tuple[Arm, ...]
    armor_name: str
    armor: int
    has_shield: bool
    shield: int
    """What the shield adds, which is nothing when the Defense Rank is a written total."""
    mounted: bool
    antidotes: int
    poisoned: Strength | None
    size: Size = "medium"
    speed: int = USUAL_SPEED

    def footprint(self, riding: bool) -> int:
        return FOOTPRINTS.get(self.size, MOUNT_FOOTPRINT if riding else 1)
