"""A fighter as a file writes it, and with every figure worked out."""

from typing import Annotated, Literal

from msgspec import Meta, Struct, structs

from bladework.engine import PLAIN_WEAPON, POINTS, WeaponTraits, about, limits
from bladework.systems.action_points.equipment import AttackCost, Reach

Size = Literal["tiny", "small", "medium", "large", "huge"]
SIZE_STEPS: dict[Size, int] = {"tiny": -2, "small": -1, "medium": 0, "large": 1, "huge": 2}
USUAL_SPEED = 30
"""Six steps of 5 feet."""

TotalWA = Annotated[int, about("Total to hit, with the first weapon", short="WA", includes=("weapons",))]
TotalWP = Annotated[
    int, about("Total to penetrate, with the first weapon", short="WP", includes=("weapons",))
]
TotalDefense = Annotated[
    int, about("Total Defense, with the first weapon in hand", short="DEF", includes=("weapons", "shield"))
]


class WrittenWeapon(WeaponTraits, frozen=True):
    name: Annotated[str, about("A weapon", picks="weapons")]
    wa: Annotated[int, about("Total to hit with it", rare=True)] | None = None
    wp: Annotated[int, about("Total to penetrate with it", rare=True)] | None = None
    cost: Annotated[AttackCost, Meta(extra={"rare": True})] | None = None
    reach: Annotated[Reach, Meta(extra={"rare": True})] | None = None


class Written(Struct, frozen=True):
    strength: Annotated[int, about("Strength", low=0, high=5, short="STR", grows=POINTS)] = 2
    agility: Annotated[int, about("Agility", low=0, high=5, short="AGI", grows=POINTS)] = 2
    toughness: Annotated[int, about("Toughness", low=0, high=5, short="TOU", grows=POINTS)] = 2
    skill: Annotated[int, about("Skill in close combat", low=0, high=5, short="SKL", grows=POINTS)] = 3
    stealth: Annotated[int, about("Stealth", low=0, high=5, short="STE", grows=POINTS)] = 2
    perception: Annotated[int, about("Perception", low=0, high=5, short="PER", grows=POINTS)] = 2
    deception: Annotated[int, about("Deception", low=0, high=5, short="DEC", grows=POINTS)] = 2
    weapons: Annotated[tuple[WrittenWeapon, ...], about("Weapons, the one in hand first")] = ()
    armor: Annotated[str, about("Armor", picks="armor")] = "none"
    shield: Annotated[bool, about("Carries a shield")] = False
    feats: Annotated[tuple[Annotated[str, about("A feat", picks="feats")], ...], about("Feats")] = ()
    natural_weapon: Annotated[bool, about("The first weapon stands for claws or the like")] = False
    incorporeal: Annotated[bool, about("Has no body to wrestle with")] = False
    size: Annotated[Size, about("Size")] = "medium"
    speed: Annotated[int, about("Feet moved in a round", low=0, high=200)] = USUAL_SPEED
    wa: TotalWA | None = None
    wp: TotalWP | None = None
    defense: TotalDefense | None = None
    protection: Annotated[int, about("Total armor", low=0, short="PROT", includes=("armor",))] | None = None
    health: Annotated[int, about("Total health", low=1, high=limits.HEALTH, short="HP")] | None = None
    ambush_bonus: Annotated[int, about("Total Ambush Attack bonus", low=0)] | None = None


Parts = tuple[tuple[str, int], ...]
"""A total as its named parts."""


class Arm(Struct, frozen=True):
    """A weapon in one fighter's hands, with the totals that it gives."""

    name: str
    actions: int
    reach: int
    hands: int
    """How many it takes up. A natural weapon takes none, and cannot be dropped."""
    wa: Parts
    wp: Parts
    defense: Parts
    traits: WeaponTraits = PLAIN_WEAPON


class Sheet(Struct, frozen=True):
    strength: int
    agility: int
    toughness: int
    skill: int
    stealth: int
    perception: int
    deception: int
    ambush_bonus: int
    feats: tuple[str, ...]
    weapons: tuple[Arm, ...]
    """The first is in hand as the fight opens, and the last is bare hands."""
    shield: bool
    protection: int
    health: int
    level: int
    """Points in one health level."""
    incorporeal: bool
    size: Size = "medium"
    speed: int = USUAL_SPEED

    def borrowing(self, owner: "Sheet", place: int) -> Arm:
        """Another's weapon adds to this fighter's figures what it adds to its owner's."""
        arm = owner.weapons[place]
        parry = _total(arm.defense) - _total(owner.weapons[-1].defense)
        defense = dict(self.weapons[-1].defense)
        return structs.replace(
            arm,
            wa=(("skill", self.skill), (arm.name, _total(arm.wa) - owner.skill)),
            wp=(("strength", self.strength), (arm.name, _total(arm.wp) - owner.strength)),
            defense=tuple((defense | {"parry": defense.get("parry", 0) + parry}).items()),
        )


def _total(parts: Parts) -> int:
    return sum(value for _, value in parts)
