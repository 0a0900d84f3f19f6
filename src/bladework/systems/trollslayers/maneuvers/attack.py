"""The ordinary attack, in melee or with a missile. Every other attack is built on it."""

from typing import Annotated, ClassVar

from msgspec import structs

from bladework.engine import Event, Maneuver, Wording, about, spoken, standing, total
from bladework.systems.trollslayers import events, injury, modifiers
from bladework.systems.trollslayers.circumstances import SURPRISES
from bladework.systems.trollslayers.equipment import REACH
from bladework.systems.trollslayers.fighter import DEAD, Fighter, Table
from bladework.systems.trollslayers.maneuvers.action import TARGET, Action, walk
from bladework.systems.trollslayers.rolls import MISS, AttackRoll
from bladework.systems.trollslayers.sheet import Arm
from bladework.systems.trollslayers.situation import Blow, Plan

ToHit = Annotated[int, about("Added to the roll to hit", low=-20, high=20)]
Bracing = Annotated[int, about("Added to hit with a braced crossbow", low=-20, high=20)]

FIRST_BLOW = Blow()

SHOWS_SELF = Wording(
    "{who} comes out to shoot, and cover is worth {cover:+} DEF this round.",
    cost="cover is worth {cover:+} DEF this round",
)
MUST_RELOAD = Wording(cost="{rounds:#round} to reload")
THROWS = Wording("{who}'s hand is now empty.", cost="the {weapon}")


class Attacks(Event, frozen=True):
    target: Fighter
    weapon: str
    missile: bool = False
    off_hand: bool = False
    feint: bool = False

    def words(self) -> str:
        verb = "feints at" if self.feint else "shoots at" if self.missile else "attacks"
        return (
            f"{self.who} {verb} {self.target} with the {'off-hand ' if self.off_hand else ''}{self.weapon}."
        )


def cannot_attack(fighter: Fighter) -> str | None:
    if fighter.unloaded:
        return f"the {fighter.weapon.name} is not loaded"
    if not fighter.status.conditions:
        return None
    if fighter.hampered:
        return f"cannot attack while {fighter.hampered}"
    weapon = fighter.weapon
    if fighter.has("prone") and weapon.row.range and not weapon.row.crossbow:
        return f"cannot use the {weapon.name} while prone"
    return None


def needs_melee(fighter: Fighter) -> str | None:
    return "needs a melee weapon" if fighter.weapon.row.range else cannot_attack(fighter)


def needs_missile(fighter: Fighter) -> str | None:
    return cannot_attack(fighter) if fighter.weapon.row.range else "needs a missile weapon"


def has_rest(fighter: Fighter, target: Fighter) -> bool:
    """On a map, whatever hides half of a shooter from its target is something to rest on."""
    return fighter.ground.cover(target, fighter) >= 2


def take_on(table: Table, fighter: Fighter, target: Fighter, weapon: Arm) -> None:
    """Face the target and, in melee, take a place beside it."""
    (table.ground.face if weapon.row.range else table.ground.engage)(fighter, target)


def with_routine(fighter: Fighter, blows: list[Blow]) -> list[Blow]:
    """The routine's first attack is the declared one, and its others come with the extra attacks."""
    first, *rest = fighter.routine_places
    return [structs.replace(blows[0], weapon=first), *(Blow(True, weapon=each) for each in rest), *blows[1:]]


class Offense(Action, frozen=True):
    """An action made of blows."""

    targeted: ClassVar[bool] = True

    def bar(self, fighter: Fighter) -> str | None:
        return cannot_attack(fighter)

    def span(self, fighter: Fighter) -> tuple[int, int]:
        shoots = fighter.weapon.row.range
        return (0, shoots) if shoots else (fighter.pace, REACH)

    def targets(self, table: Table, fighter: Fighter) -> list[Fighter]:
        """The unconscious can be struck too."""
        near = table.ground.reachable(fighter, *self.span(fighter), table.foes(fighter))
        return [foe for foe in near if foe.band < DEAD and not (foe.status.out and foe.spared)]

    def declare(self, table: Table, fighter: Fighter, plan: Plan) -> None:
        plan.blows = [FIRST_BLOW]

    def move(self, table: Table, fighter: Fighter, plan: Plan) -> None:
        """A melee attacker closes with the target. An archer moves only as declared."""
        if fighter.weapon.row.range:
            super().move(table, fighter, plan)
        elif plan.target is not None and fighter.distance(target := table.fighters[plan.target]) > REACH:
            walk(table, fighter, target, fighter.pace)

    def own_modifiers(self, fighter: Fighter, target: Fighter, plan: Plan) -> dict[str, int]:
        """What this maneuver adds to each of its rolls."""
        return {}

    def act(self, table: Table, fighter: Fighter, plan: Plan) -> None:
        blow = plan.blows.pop(0)
        weapon = _weapon(fighter, blow)
        if (reason := cannot_attack(fighter)) or weapon is None:
            lack = "the off hand is empty" if blow.off_hand else "the weapon is not ready"
            table.tell(events.FOILED(fighter, reason=reason or lack))
        elif (target := _target(table, fighter, plan, blow, weapon.row.range or REACH)) is None:
            # Said once, however many blows are lost.
            if not plan.blows:
                table.tell(events.FOILED(fighter, reason="no foe is in reach"))
        else:
            if table.mapped or table.ground.crowded:
                take_on(table, fighter, target, weapon)
            parts = self._to_hit(table, fighter, target, plan, blow, weapon)
            if blow.feint:
                table.maneuvers[blow.feint].figures.roll(table, fighter, target, weapon, parts)
            else:
                hit = strike(table, fighter, target, weapon, parts, blow.off_hand)
                if table.powered:
                    used, stance = (plan.action, plan.grip, plan.draw), (target.status.stance,)
                    table.attacked(fighter, target, hit, weapon.traits, used, stance)
            _spend(
                table, fighter, target, weapon, fighter.status.in_hand if blow.weapon is None else blow.weapon
            )
        plan.target = None

    def _to_hit(
        self, table: Table, fighter: Fighter, target: Fighter, plan: Plan, blow: Blow, weapon: Arm
    ) -> dict[str, int]:
        """Everything but the fighter's own skill, and any aim or feint."""
        parts = modifiers.attacker_situation(fighter, target, bool(weapon.row.range))
        parts.update(self.own_modifiers(fighter, target, plan))
        if plan.unseen and not (blow.extra or fighter.which(SURPRISES) or "surprise" in parts):
            parts["surprise in combat"] = modifiers.FLAGS["surprise-in-combat"].melee_hit
        if blow.bonus:
            parts[spoken(plan.action)] = parts.get(spoken(plan.action), 0) + blow.bonus
        if plan.draw and not (blow.off_hand and plan.off_hand_ready):
            parts["just drawn"] = table.maneuvers[plan.draw].figures.penalty(weapon)
        if plan.grip:
            parts.update(table.maneuvers[plan.grip].figures.penalties(table, fighter, blow))
        return parts


class Attack(Offense, frozen=True):
    to_hit: ToHit = 0
    bracing: Bracing = 1

    def declare(self, table: Table, fighter: Fighter, plan: Plan) -> None:
        super().declare(table, fighter, plan)
        if fighter.cover and fighter.weapon.row.range and not table.rules.shooting_keeps_cover:
            fighter.status.stance = plan.action
            table.tell(SHOWS_SELF(fighter, cover=0))

    def cover_left(self, cover: int) -> int:
        return 0

    def own_modifiers(self, fighter: Fighter, target: Fighter, plan: Plan) -> dict[str, int]:
        parts = {spoken(plan.action): self.to_hit} if self.to_hit else {}
        if fighter.weapon.row.crossbow and (fighter.which(("braced", "prone")) or has_rest(fighter, target)):
            parts["braced"] = self.bracing
        return parts


ATTACK = Maneuver(
    "attack",
    Attack(),
    "One blow or shot with the main weapon. In melee, close in first.",
    rules="""
    Game: Roll 2d6, again on doubles, and add the DEX modifier, the weapon talent, and 1 for a warrior or
        paragon. It hits on 8 plus DEF.
    Ruling: Doubles can follow doubles without end. No roll hits or misses by itself, and modifiers have no
        cap.
    """,
)


def _weapon(fighter: Fighter, blow: Blow) -> Arm | None:
    if blow.weapon is None:
        return fighter.off_weapon if blow.off_hand else fighter.weapon
    weapon, status = fighter.sheet.weapons[blow.weapon], fighter.status
    gone = blow.weapon in (*status.thrown, *status.unloaded) or not fighter.armed
    return None if gone and not weapon.traits.natural else weapon


def _target(table: Table, fighter: Fighter, plan: Plan, blow: Blow, reach: int) -> Fighter | None:
    """The foe that was declared, or if that one cannot be struck, any in reach."""
    if blow.extra and plan.later_target is not None:
        named = table.fighters[plan.later_target]
        return named if named.band < DEAD and fighter.within(reach, (named,)) else None
    if plan.target is not None and fighter.within(reach, (table.fighters[plan.target],)):
        return table.fighters[plan.target]
    foes = standing(fighter.reachable(0, reach, table.foes(fighter)))
    return table.choose(fighter, TARGET, foes) if foes else None


def strike(
    table: Table, attacker: Fighter, target: Fighter, weapon: Arm, situation: dict[str, int], off_hand: bool
) -> bool:
    """Says whether it hits."""
    status, missile = attacker.status, bool(weapon.row.range)
    to_hit = {**weapon.to_hit, **situation}
    if status.aim and status.aim.target == target.index:
        to_hit["aim"] = status.aim.bonus
    status.aim = None
    if status.opening and status.opening.target == target.index:
        to_hit["feint"], status.opening = status.opening.bonus, None
    needed = modifiers.target_number(modifiers.defense(table, target, missile, attacker.has("blind")))
    if table.mapped:
        needed |= modifiers.in_the_way(table, attacker, target, missile)
    table.tell(Attacks(attacker, target, weapon.name, missile, off_hand))
    roll = AttackRoll(total(to_hit), total(needed))
    reading = table.roll(attacker, "attack", roll, target, to_hit=to_hit, target_number=needed)
    if reading != MISS:
        injury.wound(table, attacker, target, weapon, reading)
    return reading != MISS


def _spend(table: Table, attacker: Fighter, target: Fighter, weapon: Arm, place: int) -> None:
    """Use up what lasts for one attack."""
    status, row = attacker.status, weapon.row
    if attacker.which(SURPRISES):
        attacker.unflag(*SURPRISES)
    if attacker.has("unusual"):
        status.tricked = tuple(sorted({*status.tricked, target.index}))
    status.recovery = min(status.recovery, row.recovery)
    if row.range and row.thrown and not weapon.traits.natural:
        status.thrown = tuple(sorted((*status.thrown, place)))
        status.set_circumstance("sheathed", place == status.in_hand)
        table.tell(THROWS(attacker, weapon=weapon.name))
    elif row.range and row.reload:
        status.unloaded = tuple(sorted([*status.unloaded, *[place] * row.reload]))
        table.tell(MUST_RELOAD(attacker, rounds=row.reload))
