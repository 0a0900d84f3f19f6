"""Powers, conditions and a creature's traits, as a file writes them. All are house rules."""

from typing import Annotated, Literal

from msgspec import Struct

from bladework.engine import limits
from bladework.engine.dice import Notation
from bladework.engine.names import slug
from bladework.engine.shapes import about

When = Literal["action", "round", "hits", "is-hit", "is-missed", "fells", "falls"]
Target = Literal["self", "ally", "foe", "allies", "foes", "other"]
Resistance = Literal["half", "immune", "double"]

ON_ATTACKING: tuple[When, ...] = ("hits", "fells")
ON_DEFENDING: tuple[When, ...] = ("is-hit", "is-missed")

Text = Annotated[str, about("Its description", long=True)]
PowerNames = Annotated[tuple[str, ...], about("Its powers", names="power")]
HarmType = Annotated[str, about("The type of harm: any word, such as fire", names="type")]
Rounds = Annotated[int, about("Rounds that the condition lasts", low=1, high=limits.CONDITION_ROUNDS)]


class Power(Struct, frozen=True, cache_hash=True):
    text: Text = ""
    when: Annotated[When, about("When it fires; an action takes the turn")] = "action"
    target: Annotated[Target, about("Whom it affects; other is the other party to the attack")] | None = None
    range: Annotated[int, about("Feet to the target, if more than melee reach", low=0, high=5000)] | None = (
        None
    )
    radius: Annotated[int, about("Feet around the target that it also catches", low=0, high=5000)] = 0
    most: Annotated[int, about("The most targets", low=1, high=limits.FIGHTERS)] | None = None
    uses: Annotated[int, about("Uses until a rest", low=1, high=limits.USES)] | None = None
    consumable: Annotated[bool, about("A rest does not bring its uses back")] = False
    per_round: Annotated[int, about("The most times in a round", low=1, high=limits.ATTACKS)] = 1
    recharge: Annotated[
        int, about("Percent chance each round that a use comes back", low=0, high=100, percent=True)
    ] = 0
    chance: Annotated[int, about("Percent chance that it fires", low=1, high=100, percent=True)] = 100
    stopped_by: Annotated[
        tuple[str, ...], about("Types of harm that stop it for the next round", names="type")
    ] = ()
    attack: Annotated[str, about("A maneuver that it makes at once, free", names="attack")] = ""
    save: Annotated[str, about("The attribute that the target saves with", names="attribute")] = ""
    save_bonus: Annotated[int, about("Added to the save", low=-1000, high=1000)] = 0
    saved: Annotated[Literal["none", "half"], about("The harm taken by a target who saves")] = "none"
    harm: Annotated[Notation, about("Health taken")] | None = None
    type: HarmType = ""
    armor: Annotated[bool, about("Armor counts against the harm")] = False
    heal: Annotated[Notation, about("Health given back")] | None = None
    condition: Annotated[str, about("A condition that it puts on", names="condition")] = ""
    rounds: Rounds | None = None
    cures: Annotated[tuple[str, ...], about("Conditions that it clears", names="condition")] = ()
    push: Annotated[int, about("Feet that it drives the target back", low=0, high=1000)] = 0

    @property
    def aim(self) -> Target:
        """Its `target`, or the usual one."""
        on_attack = self.when in (*ON_ATTACKING, *ON_DEFENDING)
        return self.target or ("other" if on_attack else "foe" if self.attack else "self")

    @property
    def hostile(self) -> bool:
        return self.aim in ("foe", "foes", "other")

    @property
    def limit(self) -> int:
        """Its uses, or 0 for no end of them. What is used up, or recharges, has one unless it says more."""
        return self.uses or int(self.consumable or bool(self.recharge))

    @property
    def most_targets(self) -> int:
        several = self.aim in ("allies", "foes") or self.radius
        return self.most or (limits.FIGHTERS if several else 1)


class Changes(Struct, frozen=True):
    """Each is in the game's own units, and more is always better."""

    attack: Annotated[int, about("Added to its rolls to hit", low=-1000, high=1000)] = 0
    defense: Annotated[int, about("Added to its defense", low=-1000, high=1000)] = 0
    damage: Annotated[int, about("Added to the damage of its attacks", low=-1000, high=1000)] = 0
    protection: Annotated[int, about("Added to what its armor stops", low=-1000, high=1000)] = 0
    initiative: Annotated[int, about("Added to its initiative", low=-1000, high=1000)] = 0
    speed: Annotated[int, about("Added to its speed", low=-1000, high=1000)] = 0


Change = Literal["attack", "defense", "damage", "protection", "initiative", "speed"]


class HouseCondition(Struct, frozen=True, cache_hash=True):
    text: Text = ""
    rounds: Rounds | None = None
    changes: Annotated[Changes, about("What it adds to a fighter's figures")] = Changes()
    harm: Annotated[Notation, about("Health taken each round")] | None = None
    type: HarmType = ""
    heal: Annotated[Notation, about("Health given back each round")] | None = None
    loses_turn: Annotated[bool, about("The fighter takes no action")] = False
    lasting: Annotated[bool, about("It outlasts the fight")] = False


class Morale(Struct, frozen=True):
    """It is tested once, when any one of the first three is reached."""

    losses: Annotated[float, about("The share of its side that is beaten", low=0, high=1)] | None = None
    health: Annotated[float, about("The share of its own health that is left", low=0, high=1)] | None = None
    leader: Annotated[str, about("The fighter whose defeat tests it", names="fighter")] = ""
    nerve: Annotated[int, about("Percent chance to stand firm", low=0, high=100, percent=True)] = 0

    def breaking_health(self, full: int) -> int:
        # Rounded first, since 0.29 * 100 falls just short of 29.
        return int(round(full * (self.health or 0), 6))


class WeaponTraits(Struct, frozen=True, kw_only=True):
    """What a weapon of any game can have. A game's row of its table, and its weapon as a fighter's sheet
    writes it, both extend this."""

    text: Text = ""
    type: HarmType = ""
    natural: Annotated[bool, about("Part of the body, so always ready and never dropped")] = False
    powers: PowerNames = ()


PLAIN_WEAPON = WeaponTraits()


def traits_of(row: WeaponTraits, written: WeaponTraits = PLAIN_WEAPON) -> WeaponTraits:
    """A weapon's traits from its table, with those that one fighter's copy adds."""
    return WeaponTraits(
        text=written.text or row.text,
        type=slug(written.type or row.type),
        natural=written.natural or row.natural,
        powers=tuple(dict.fromkeys(map(slug, (*row.powers, *written.powers)))),
    )
