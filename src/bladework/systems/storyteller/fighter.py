"""A fighter: its pools, its share of the round's dice, its wounds, its hands and its pace."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import NamedTuple

from msgspec import structs

from bladework import engine
from bladework.engine import Fight, Kind, spoken
from bladework.systems.storyteller.equipment import SWORD
from bladework.systems.storyteller.sheet import HEALTH_LEVELS, SIZES, Arm, Sheet
from bladework.systems.storyteller.situation import FOUND, Held, Holding, Scene, Status
from bladework.systems.storyteller.switches import Switches


class Skill(NamedTuple):
    """The two traits that make a dice pool."""

    attribute: str
    ability: str = ""


MELEE = Skill("dexterity", "melee")
BRAWL = Skill("dexterity", "brawl")
KAENSADA = Skill("dexterity", "kaensada")
ARCHERY = Skill("dexterity", "archery")
ATHLETICS = Skill("dexterity", "athletics")
DODGE = Skill("dexterity", "dodge")
INITIATIVE = Skill("wits", "alertness")
GRIP = Skill("strength", "melee")
RUSE = Skill("manipulation", "melee")
INSIGHT = Skill("perception", "melee")
STRENGTH = Skill("strength")


class WoundLevel(NamedTuple):
    name: str
    health: int
    dice_lost: int


# fmt: off
WOUND_LEVELS = (
    WoundLevel("Bruised",       6, 0),
    WoundLevel("Hurt",          5, 1),
    WoundLevel("Injured",       4, 1),
    WoundLevel("Wounded",       3, 2),
    WoundLevel("Mauled",        2, 2),
    WoundLevel("Crippled",      1, 5),
    WoundLevel("Incapacitated", 0, 100),
)
# fmt: on
"""By wound band. The unhurt share the first with the bruised."""

YARD = 3
REACH = YARD


def reach_of(weapon: Arm | None) -> int:
    """In feet. A missile's is its long range."""
    return max(REACH, 2 * YARD * weapon.row.range) if weapon and not weapon.melee else REACH


@lru_cache(maxsize=256)
def wound_track(health: int) -> tuple[WoundLevel, ...]:
    """By wound band. A fighter with fewer than seven levels goes through the first, and then is out."""
    *standing, out = WOUND_LEVELS
    short = max(0, HEALTH_LEVELS - health)
    return (*(each._replace(health=each.health - short) for each in standing[: max(1, health - 1)]), out)


class Fighter(engine.Fighter[Sheet, Status]):
    def __init__(self, fight: Fight, index: int) -> None:
        super().__init__(fight, index)
        dexterity, speed = self.sheet.dexterity, self.sheet.speed
        run, jog = (
            (YARD * (20 + 3 * dexterity), YARD * (12 + dexterity)) if speed is None else (2 * speed, speed)
        )
        speeds, track = (run, run, max(run // 2, jog), jog, 3 * YARD, YARD), wound_track(self.full_health)
        self.incapacitated = len(track) - 1
        """The last wound band."""
        self._half_run = run // 2
        self._speeds = (*(min(run, feet) for feet in speeds[: self.incapacitated]), 0)
        self._dice_lost = tuple(level.dice_lost for level in track)
        self.size = SIZES[self.sheet.size]
        self._pools: dict[Skill, tuple[int, dict[str, int]]] = {}
        self._weapons = (*self.sheet.weapons, None)
        """By `in_hand`. The last is for empty hands."""
        self._melee = (*(weapon.melee for weapon in self.sheet.weapons), False)
        self._missile = (*(not weapon.melee for weapon in self.sheet.weapons), False)
        self.naturals = tuple(at for at, weapon in enumerate(self.sheet.weapons) if weapon.traits.natural)
        """The places of its natural weapons."""
        self.routine_places = tuple(map([weapon.name for weapon in self.sheet.weapons].index, self.routine))
        self.versatile = bool(self.naturals or self.routine)
        """Whether it may attack with a weapon other than the one in hand."""
        figures = {name: fight.maneuvers[name].figures for name in self.offered}
        self.defenses = [name for name, each in fight.maneuvers.items() if each.kind is Kind.DEFENSE]
        actions, basic = [name for name in figures if name not in self.defenses], fight.system.basic_attack
        suits = {name: figures[name].suits_on_map if fight.map else figures[name].suits for name in actions}
        self.full_menu = [name for name in actions if name == basic or suits[name](self.sheet)]
        """Every action that this sheet could ever allow, and the basic attack in any case."""
        self.usual_menu = [name for name in self.full_menu if not figures[name].remedy]
        self.attacks = [name for name in self.usual_menu if figures[name].targets]
        self._finders: dict[int, Fighter] = {}

    # Dice. All of a round's actions share the smallest of their pools.

    def pool(self, skill: Skill) -> int:
        """The size of a pool, before wounds."""
        return (self._pools.get(skill) or self._work_out(skill))[0]

    def pool_parts(self, skill: Skill) -> dict[str, int]:
        """A whole pool as it stands, part by part."""
        size, parts = self._pools.get(skill) or self._work_out(skill)
        return {**parts, "wounds": -min(size, self.dice_lost)}

    def _work_out(self, skill: Skill) -> tuple[int, dict[str, int]]:
        parts = {trait.capitalize(): getattr(self.sheet, trait) for trait in skill if trait}
        if skill.attribute == "dexterity":
            parts["armor"] = -self.sheet.dexterity_lost
        self._pools[skill] = sum(parts.values()), parts
        return self._pools[skill]

    def budget(self, pool: int) -> int:
        """The smallest of this pool, those already used and those declared."""
        status = self.status
        if status.budget is not None and status.budget < pool:
            pool = status.budget
        for order in status.plan:
            if order.pool is not None and order.pool < pool:
                pool = order.pool
        return min(pool, status.secret_pool) if status.secret_pool else pool

    def dice_left(self, skill: Skill) -> int:
        """The dice that could go to an action of this kind now. Wounds come out of them at once."""
        left = self.budget(self.pool(skill)) - self.dice_lost - self.status.spent
        return left if left > 0 else 0

    def spend(self, pool: int, dice: int) -> None:
        """Actions still to come stay out of the stored budget, where a ruse's pool would give it away."""
        status = self.status
        status.budget = pool if status.budget is None else min(pool, status.budget)
        status.spent += dice
        if status.budget - self.dice_lost <= status.spent:
            # However the dice ran out, what follows is the same.
            status.budget = status.spent = status.attack_pool = status.secret_pool = 0

    @property
    def felt_band(self) -> int:
        return self.band if self.status.felt is None else self.status.felt

    @property
    def dice_lost(self) -> int:
        felt = self.status.felt
        return self._dice_lost[self.band if felt is None else felt]

    # Hands

    @property
    def weapon(self) -> Arm | None:
        number = self.status.in_hand
        return self._weapons[number] if number < FOUND else self.arm(number)

    @property
    def wielded(self) -> Arm:
        """The weapon of a fighter known to hold one."""
        number = self.status.in_hand
        return self.sheet.weapons[number] if number < FOUND else self.arm(number)

    def arm(self, number: int) -> Arm:
        return self.sheet.weapons[number] if number < FOUND else self._finder(number).sheet.weapons[-1]

    def whose(self, number: int) -> tuple[int, int]:
        """The owner of the weapon that this fighter numbers so, and its place on the owner's sheet."""
        owner, place = divmod(number, FOUND)
        return owner - 1 if owner else self.index, place

    @property
    def equipped(self) -> "Fighter":
        """For menus and tactics: itself, or a double whose sheet ends with the found weapon in its hand."""
        return self if self.status.in_hand < FOUND else self._finder(self.status.in_hand)

    def _finder(self, number: int) -> "Fighter":
        if number not in self._finders:
            (owner, place), entrants = self.whose(number), self.fight.entrants
            weapon = entrants[owner].sheet.weapons[place].found_by(self.sheet.strength)
            sheet = structs.replace(self.sheet, weapons=(*self.sheet.weapons, weapon))
            alone = (structs.replace(entrants[self.index], sheet=sheet),)
            self._finders[number] = Fighter(structs.replace(self.fight, entrants=alone), 0)
        return self._finders[number]

    @property
    def reach(self) -> int:
        return reach_of(self.weapon)

    @contextmanager
    def using(self, weapon: int | None) -> Iterator[None]:
        """For the length of one attack, this weapon stands in for the one in hand."""
        held = self.status.in_hand
        self.status.in_hand = held if weapon is None else weapon
        try:
            yield
        finally:
            if weapon is not None:
                self.status.in_hand = held

    @property
    def naturally_armed(self) -> bool:
        return self.status.in_hand in self.naturals

    @property
    def can_be_disarmed(self) -> bool:
        return self.weapon is not None and not self.naturally_armed

    @property
    def melee_armed(self) -> bool:
        number = self.status.in_hand
        return self._melee[number] if number < FOUND else self.arm(number).melee

    @property
    def missile_armed(self) -> bool:
        number = self.status.in_hand
        return self._missile[number] if number < FOUND else not self.arm(number).melee

    @property
    def uses_forms(self) -> bool:
        return self.sheet.blademaster and self.weapon is not None and self.wielded.row.kind is SWORD

    @property
    def brawling(self) -> Skill:
        return KAENSADA if self.sheet.brawls_with_kaensada else BRAWL

    @property
    def weapon_skill(self) -> Skill:
        weapon = self.wielded
        if weapon.melee:
            return BRAWL if weapon.traits.natural else MELEE
        return ARCHERY if weapon.shoots else ATHLETICS

    @property
    def plainest_attack(self) -> str:
        return "strike" if self.melee_armed else "shot" if self.weapon else "punch"

    @property
    def sound_arms(self) -> int:
        return 0 if self.has("both-arms-broken") else 2 - self.has("broken-arm")

    @property
    def free_arms(self) -> int:
        return self.sound_arms - (self.wielded.row.hands if self.weapon_lock else 0)

    def spare_weapons(self) -> dict[str, int]:
        """Those that it could take up in place of what is in hand. Without a map, the dropped are too."""
        spare: dict[str, int] = {}
        for index, weapon in enumerate(self.sheet.weapons):
            if index in self.naturals or index in self.status.lost:
                continue
            if weapon != self.weapon and weapon.row.hands <= self.sound_arms:
                spare[f"{weapon.name} {index + 1}" if weapon.name in spare else weapon.name] = index
        return spare

    # Clinches

    @property
    def hold(self) -> Held | None:
        """The one that it is in."""
        clinch = self.status.clinch
        return clinch if isinstance(clinch, Held) else None

    @property
    def holding(self) -> bool:
        return isinstance(self.status.clinch, Holding)

    @property
    def weapon_lock(self) -> str | None:
        """Why the weapon in hand is of no use."""
        clinch = self.status.clinch
        if clinch and clinch.locks_weapon and not self.naturally_armed:
            return f"the weapon is caught in a {spoken(clinch.maneuver)}"
        return None

    @property
    def occupied(self) -> str | None:
        """Why it can neither attack nor defend."""
        if not self.status.clinch:
            return None
        return "busy keeping a hold" if self.holding else "pinned" if self.hold and self.hold.pinned else None

    # Moving

    @property
    def rooted(self) -> bool:
        return self.status.clinch is not None or self.status.stapled > 0

    @property
    def speed(self) -> int:
        """Feet covered in a round given to moving."""
        if self.rooted:
            return 0
        feet = self._speeds[self.felt_band]
        if not self.status.conditions:
            return feet
        feet = max(0, feet + self.change("speed"))
        return min(feet, YARD) if "prone" in self.status.conditions else feet

    @property
    def stride(self) -> int:
        """Feet that may still come before an attack."""
        most = self._half_run + self.change("speed") if self.changeable else self._half_run
        return max(0, min(self.speed, most) - self.status.moved)


Table = engine.Table[Fighter, Scene, Switches]
