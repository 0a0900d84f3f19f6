"""Drawing a weapon, and attacking with the off hand or with both."""

from abc import abstractmethod
from collections import Counter
from typing import Annotated

from msgspec import structs

from bladework.engine import Event, Kind, Maneuver, Topic, about, slug
from bladework.systems.trollslayers import effects, modifiers
from bladework.systems.trollslayers.fighter import Fighter, Table
from bladework.systems.trollslayers.maneuvers.action import Action, Extra
from bladework.systems.trollslayers.maneuvers.attack import cannot_attack
from bladework.systems.trollslayers.sheet import Arm
from bladework.systems.trollslayers.situation import Blow, Plan

WEAPON = Topic("weapon", "Which weapon does {who} draw?")

OffHandPenalty = Annotated[
    int, about("Added to hit with the off hand, without Ambidexterity", low=-20, high=0)
]


class Draws(Event, frozen=True):
    weapon: str
    initiative: int = 0

    def words(self) -> str:
        return f"{self.who} draws the {self.weapon}."

    def cost(self) -> str:
        return f"{self.initiative:+} initiative" if self.initiative else ""


def cannot_draw(fighter: Fighter) -> str | None:
    if fighter.hampered:
        return f"cannot draw while {fighter.hampered}"
    return None if fighter.spare_weapons() else "has no other weapon to draw"


def pick_weapon(table: Table, fighter: Fighter) -> int:
    """Two of a name are told apart as `dagger` and `dagger-2`."""
    seen: Counter[str] = Counter()
    places = {}
    for place in fighter.spare_weapons():
        name = slug(fighter.sheet.weapons[place].name)
        seen[name] += 1
        places[name if seen[name] == 1 else f"{name}-{seen[name]}"] = place
    return places[table.choose(fighter, WEAPON, list(places), about=places)]


def take_in_hand(table: Table, fighter: Fighter, place: int) -> None:
    effects.lose_aim(table, fighter)
    fighter.status.in_hand, fighter.status.recovery = place, 0
    fighter.unflag("sheathed")


class DrawWeapon(Extra, frozen=True):
    to_hit: Annotated[int, about("Added to this round's attacks with the weapon", low=-20, high=0)] = -2
    dagger_to_hit: Annotated[int, about("The same for a dagger", low=-20, high=0)] = -1
    initiative: Annotated[int, about("Added to this round's initiative", low=-20, high=0)] = -2
    dagger_initiative: Annotated[int, about("The same for a dagger", low=-20, high=0)] = -1

    def bar(self, fighter: Fighter, plan: Plan) -> str | None:
        return "has already chosen weapons this round" if plan.draw or plan.grip else cannot_draw(fighter)

    def take(self, table: Table, fighter: Fighter, plan: Plan, name: str) -> None:
        held = (fighter.weapon, fighter.off_weapon)
        take_in_hand(table, fighter, pick_weapon(table, fighter))
        plan.draw, plan.off_hand_ready = name, fighter.off_weapon is not None and fighter.off_weapon in held
        table.tell(Draws(fighter, fighter.weapon.name, self.delay(fighter.weapon)))

    def penalty(self, weapon: Arm) -> int:
        if weapon.traits.natural:
            return 0
        return self.dagger_to_hit if weapon.row.quick_draw else self.to_hit

    def delay(self, weapon: Arm) -> int:
        if weapon.traits.natural:
            return 0
        return self.dagger_initiative if weapon.row.quick_draw else self.initiative


DRAW_WEAPON = Maneuver(
    "draw-weapon",
    DrawWeapon(),
    "Draw a weapon and use it in the same round.",
    Kind.EXTRA,
    rules="""
    Game: Attacking in the round of the draw has {to_hit:+} to hit and {initiative:+} to initiative. With a
        dagger those are {dagger_to_hit:+} and {dagger_initiative:+}.
    Ruling: That covers all of the round's attacks with what was drawn, and a draw with no attack costs
        nothing. The weapon that was held is put away, unless the off hand takes it.
    """,
)


class Rearm(Action, frozen=True):
    def bar(self, fighter: Fighter) -> str | None:
        return cannot_draw(fighter)

    def declare(self, table: Table, fighter: Fighter, plan: Plan) -> None:
        plan.weapon = pick_weapon(table, fighter)

    def perform(self, table: Table, fighter: Fighter, plan: Plan) -> None:
        take_in_hand(table, fighter, plan.weapon)
        table.tell(Draws(fighter, fighter.weapon.name))


REARM = Maneuver(
    "rearm", Rearm(), "Spend the round drawing a weapon, to use without penalty later.", Kind.ROUTINE
)


class Grip(Extra, frozen=True):
    """A way to bring the off hand into a melee attack."""

    def bar(self, fighter: Fighter, plan: Plan) -> str | None:
        if plan.grip:
            return "has already chosen hands this round"
        return cannot_attack(fighter) if fighter.off_weapon else "needs a weapon in each hand"

    def take(self, table: Table, fighter: Fighter, plan: Plan, name: str) -> None:
        plan.grip = name

    @abstractmethod
    def blows(self, declared: list[Blow]) -> list[Blow]: ...


class OffHand(Grip, frozen=True):
    to_hit: OffHandPenalty = -2

    def blows(self, declared: list[Blow]) -> list[Blow]:
        return [structs.replace(blow, off_hand=True) for blow in declared]

    def penalties(self, table: Table, fighter: Fighter, blow: Blow) -> dict[str, int]:
        return modifiers.off_hand(fighter, self.to_hit)


OFF_HAND = Maneuver(
    "off-hand",
    OffHand(),
    "Use the off hand's weapon in place of the main one.",
    Kind.EXTRA,
    rules="""
    Game: The off hand has {to_hit:+} to hit. One level of Ambidexterity removes that.
    Ruling: The maneuver is for a fighter with a weapon in each hand. One who must wield a single weapon in
        the off hand has the `off-hand` circumstance.
    """,
)


class TwoWeapons(Grip, frozen=True):
    to_hit: Annotated[int, about("Added to each attack, less Dual Attacks", low=-20, high=0)] = -2
    off_hand: OffHandPenalty = -2

    def blows(self, declared: list[Blow]) -> list[Blow]:
        return [declared[0], Blow(extra=True, off_hand=True), *declared[1:]]

    def penalties(self, table: Table, fighter: Fighter, blow: Blow) -> dict[str, int]:
        paired = {"two weapons": self.to_hit, "dual attacks": min(fighter.sheet.dual_attacks, -self.to_hit)}
        if not blow.off_hand:
            return paired
        awkward = modifiers.off_hand(fighter, self.off_hand)
        if table.rules.off_hand_stacks:
            return {**paired, **awkward}
        return min(paired, awkward, key=lambda parts: sum(parts.values()))


TWO_WEAPONS = Maneuver(
    "two-weapons",
    TwoWeapons(),
    "Add an attack with the off hand, at a penalty to all.",
    Kind.EXTRA,
    rules="""
    Game: Each attack has {to_hit:+} to hit, and each level of Dual Attacks takes 1 off that.
    Ruling (off_hand_stacks): The off hand takes its own {off_hand:+} as well.
    Ruling: It needs two one-handed weapons and no shield. The off hand strikes with the extra attacks, at any
        foe in reach. Holding two costs nothing, so a free off hand holds the next such weapon that is not
        `stowed`.
    """,
)
