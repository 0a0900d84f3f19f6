"""The ordinary attack: the roll, a parry, and what a hit does. Every other attack is built on it."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from typing import ClassVar

from msgspec import Struct

from bladework.engine import (
    Event,
    Hit,
    Maneuver,
    Sum,
    Topic,
    Wording,
    hindrance,
    spoken,
    throw_item,
    total,
    with_article,
)
from bladework.systems.dinky_dragons import effects, events, initiative, injury, modifiers
from bladework.systems.dinky_dragons.equipment import Style
from bladework.systems.dinky_dragons.fighter import Fighter, Table
from bladework.systems.dinky_dragons.maneuvers.action import Action, AttackBonus, DamageBonus, Extra
from bladework.systems.dinky_dragons.maneuvers.parry import meet_hit
from bladework.systems.dinky_dragons.rolls import Grade, ToHit
from bladework.systems.dinky_dragons.sheet import Arm
from bladework.systems.dinky_dragons.situation import Turn

TARGET = Topic("target", "Whom does {who} attack?")
MEANS = Topic("with", "What does {who} use?")

NOBODY_IN_REACH = "no foe is in reach"

CANNOT_MISS = Wording("{who} lies unconscious, so the blow cannot miss.")
NO_PLACE = Wording("{who} finds no place in the melee, and waits.")
PREPARES = Wording("{who} prepares {weapon} for throwing.")


class Attacks(Event, frozen=True):
    target: Fighter
    arm: Arm
    extra: str

    def words(self) -> str:
        thing = f"its {self.arm.name}" if self.arm.row.natural else with_article(self.arm.name)
        said = {
            Style.THROWN: f"throws {thing} at {self.target}",
            Style.RANGED: f"shoots {thing} at {self.target}",
        }.get(self.arm.row.style, f"attacks {self.target} with {thing}")
        return f"{self.who} {said}{f', trying for {with_article(spoken(self.extra))}' if self.extra else ''}."

    def cost(self) -> str:
        return f"the {self.arm.name}" if self.arm.row.style is Style.THROWN else ""


class Swing(Struct):
    """One attack of a maneuver, and what the maneuver adds to it."""

    arm: Arm
    attack: Sum
    damage: Sum
    of_routine: bool = False
    """It follows the maneuver's own attacks, and owes nothing to the maneuver."""


class Offense(Action, frozen=True):
    """A maneuver made of one or more attacks."""

    keeps_target: ClassVar[bool] = True
    leads_routine: ClassVar[bool] = False
    """It takes the place of one attack of a routine, and the others follow."""

    def means(self, table: Table, attacker: Fighter) -> str:
        """Ask what to do it with, where there is a choice."""
        return ""

    @abstractmethod
    def swings(self, table: Table, attacker: Fighter, name: str, means: str) -> Sequence[Swing]: ...

    def bar_extra(self, attacker: Fighter) -> str | None:
        """Why it cannot be made as a stun or knockout attempt."""
        arm = attacker.weapon
        return None if arm and arm.blunt else "needs a blunt melee weapon in the main hand"

    def bar_target(self, attacker: Fighter, target: Fighter) -> str | None:
        if target.band:
            return "the target is down already"
        return "the target is not in the fight" if target.status.out and target.spared else None

    def targets(self, table: Table, attacker: Fighter) -> list[Fighter]:
        return [foe for foe in table.foes(attacker) if not self.bar_target(attacker, foe)]

    def arms(self, table: Table, attacker: Fighter, name: str) -> Iterable[Arm]:
        """What its first attack could be made with."""
        return [self.swings(table, attacker, name, "")[0].arm]

    def bar_reach(self, table: Table, attacker: Fighter, name: str) -> str | None:
        """Why it could reach nobody on the map."""
        for arm in self.arms(table, attacker, name):
            if self._of_use(table, attacker, arm):
                return None
        return NOBODY_IN_REACH

    def _of_use(self, table: Table, attacker: Fighter, arm: Arm) -> bool:
        if arm.row.needs_preparing and not attacker.status.prepared:
            return True
        for foe in attacker.within(arm.reach, table.foes(attacker)):
            if not self.bar_target(attacker, foe):
                return True
        return bool(attacker.reachable(attacker.pace, arm.reach, self.targets(table, attacker)))

    def ask_means(self, table: Table, attacker: Fighter, arms: dict[str, Arm]) -> str:
        """On a map, what could reach nobody is left out."""
        if table.mapped and len(arms) > 1:
            arms = {name: arm for name, arm in arms.items() if self._of_use(table, attacker, arm)} or arms
        return table.choose(attacker, MEANS, list(arms), about=arms)

    def perform(self, table: Table, fighter: Fighter, name: str) -> None:
        make_attack(table, begin_turn(table, fighter, name, self.means(table, fighter)))

    def land(self, table: Table, attacker: Fighter, target: Fighter, arm: Arm, damage: Sum) -> None:
        """What a hit does. A net or a bola entangles, whichever maneuver it was thrown with."""
        if arm.row.entangles == "nothing":
            injury.wound(table, attacker, target, arm, damage)
        else:
            attacker.figures["entangle"].land(table, attacker, target, arm, damage)


class Attack(Offense, frozen=True):
    leads_routine = True
    attack: AttackBonus = 0
    damage: DamageBonus = 0

    def bar(self, table: Table, fighter: Fighter) -> str | None:
        if fighter.weapon:
            return None
        punch: Action = fighter.figures["punch"]
        return "the weapon arm is entangled" if fighter.held else punch.bar(table, fighter)

    def means(self, table: Table, attacker: Fighter) -> str:
        if not attacker.natural_weapons or attacker.status.extra or not (others := other_weapons(attacker)):
            return ""
        return self.ask_means(table, attacker, {basic_arm(attacker).name: basic_arm(attacker), **others})

    def arms(self, table: Table, attacker: Fighter, name: str) -> Iterable[Arm]:
        others = other_weapons(attacker) if attacker.natural_weapons and not attacker.status.extra else {}
        return basic_arm(attacker), *others.values()

    def swings(self, table: Table, attacker: Fighter, name: str, means: str) -> Sequence[Swing]:
        arm = (means and other_weapons(attacker).get(means)) or basic_arm(attacker)
        return [Swing(arm, {spoken(name): self.attack}, {spoken(name): self.damage})]


ATTACK = Maneuver(
    "attack",
    Attack(),
    "One attack with whatever the main hand holds, or a punch if it is empty.",
    rules="""
    Game: Attack Rank is the weapon's Attack Value plus Combat skill and any maneuver's bonus.
    Game: Defense Rank is the armor's Defense Value, raised by a shield, cover and dodging.
    Ruling (hit_base): The number to hit is {rules.hit_base} + Attack Rank - Defense Rank, kept within 4 to
        16.
    Game: Damage is fixed by the weapon, and armor does not lessen it.
    Game: A hit on three matching dice is critical.
    Ruling: A critical doubles the weapon's damage, before any modifier. There are no fumbles.
    Ruling: Damage never falls below 0, but Defense Rank can.
    Ruling: A shield in use adds its Defense Value and costs 1 Attack Rank. Cover adds 2.
    """,
)


def basic_arm(fighter: Fighter) -> Arm:
    arm = fighter.weapon if fighter.natural_weapons else fighter.held
    return arm or fighter.figures["punch"].arm(fighter, "punch")


def other_weapons(fighter: Fighter) -> dict[str, Arm]:
    """The natural weapons that it could use in place of its usual one, or of its routine."""
    usual = (basic_arm(fighter).name, *fighter.routine)
    return {arm.name: arm for arm in fighter.natural_weapons if arm.name not in usual}


def out_of_reach(attacker: Fighter, target: Fighter, arm: Arm, most: int) -> str | None:
    """Why the attacker cannot bring the weapon to bear, after moving up to so many feet."""
    if attacker.reachable(most, arm.reach, (target,)):
        return None
    if (feet := attacker.distance(target)) > most + arm.reach:
        return f"{target} is {feet} ft away, out of {'reach' if arm.close else 'range'}"
    return hindrance(attacker, target, most, arm.reach) or f"there is no way to a place beside {target}"


def begin_turn(table: Table, attacker: Fighter, name: str, means: str) -> Turn:
    turn = Turn(attacker.index, name, means)
    if attacker.routine and (offense := attacker.figures[name]).leads_routine:
        rest, lead = list(attacker.routine), offense.swings(table, attacker, name, means)[0].arm.name
        if lead in rest:
            rest.remove(lead)
            turn.rest = tuple(rest)
    return turn


def make_attack(table: Table, turn: Turn) -> None:
    """Make the turn's next attack, and leave any others for later steps."""
    attacker = table.fighters[turn.actor]
    offense: Offense = attacker.figures[turn.maneuver]
    swings = offense.swings(table, attacker, turn.maneuver, turn.means)
    if not turn.free:
        initiative.leave_order(table, attacker)
    swing = swings[turn.made] if turn.made < len(swings) else _next_of_routine(attacker, turn)
    if not swing:
        _lose_attack(table, attacker, "there is nothing to make it with")
    elif swing.arm.row.needs_preparing and not attacker.status.prepared:
        attacker.status.prepared = True
        table.tell(PREPARES(attacker, weapon=with_article(swing.arm.name)))
    elif target := _target(table, turn, offense, attacker, swing):
        if table.mapped and not (turn.made or turn.free):
            effects.walk(table, attacker, target, attacker.pace, swing.arm.reach)
        if table.mapped or table.ground.crowded:
            (table.ground.engage if swing.arm.close else table.ground.face)(attacker, target)
        strike(table, turn, target, swing)
    else:
        turn.made = len(swings)
        if swing.of_routine or turn.target is None:
            turn.rest = ()
    turn.made += 1
    if turn.made < len(swings) or turn.rest:
        table.scene.turn = turn
    else:
        finish(table, turn)


def _part_with(table: Table, thrower: Fighter, target: Fighter, arm: Arm) -> None:
    item = thrower.throw(arm)
    if table.mapped and item is not None and arm.row.entangles == "nothing":
        throw_item(table.grid, thrower, item, target)


def _next_of_routine(attacker: Fighter, turn: Turn) -> Swing | None:
    arm = attacker.routine_weapon(turn.rest[0]) if turn.rest else None
    turn.rest = turn.rest[1:]
    return Swing(arm, {}, {}, of_routine=True) if arm else None


def finish(table: Table, turn: Turn) -> None:
    attacker, table.scene.turn = table.fighters[turn.actor], None
    if not attacker.has_free_attacks:
        attacker.status.parried_by = ()
    if not turn.free:
        initiative.end_turn(table, attacker)


def _target(table: Table, turn: Turn, offense: Offense, attacker: Fighter, swing: Swing) -> Fighter | None:
    """None, with the reason told, if there is nobody to strike. Only a turn's first attack may walk."""
    most = attacker.pace if table.mapped and not (turn.made or turn.free) else 0
    limited = table.mapped or table.ground.crowded
    if turn.target is not None and not swing.of_routine and (offense.keeps_target or not turn.made):
        target = table.fighters[turn.target]
    elif turn.next_target is not None:
        target = table.fighters[turn.next_target]
    else:
        foes = offense.targets(table, attacker)
        if near := attacker.reachable(most, swing.arm.reach, foes) if limited else foes:
            target = table.choose(attacker, TARGET, near, about=offense)
            turn.target = target.index
            return target
        if foes and not (table.mapped or turn.made):
            table.tell(NO_PLACE(attacker))
        else:
            _lose_attack(table, attacker, NOBODY_IN_REACH if foes else "its target is down")
        return None
    turn.target = target.index
    if target.gone or (limited and out_of_reach(attacker, target, swing.arm, most)):
        _lose_attack(table, attacker, f"its target is {'down' if target.gone else 'out of reach'}")
        return None
    return target


def _lose_attack(table: Table, attacker: Fighter, reason: str) -> None:
    table.tell(events.PLAN_LOST(attacker, plan="next attack", reason=reason))


def strike(table: Table, turn: Turn, target: Fighter, swing: Swing) -> None:
    attacker, arm = table.fighters[turn.actor], swing.arm
    name = attacker.status.extra
    if name and (turn.free or not arm.blunt):
        name = ""
    extra: Extra | None = attacker.figures[name] if name else None
    added = {**swing.attack, f"{spoken(name)} attempt": extra.attack} if extra else swing.attack
    table.tell(Attacks(attacker, target, arm, name))
    table.scene.struck.append(target.index)
    grade = _roll_to_hit(table, attacker, target, arm, added)
    if arm.row.style is Style.THROWN:
        _part_with(table, attacker, target, arm)
    hit, parry = False, ""
    maneuver = "" if swing.of_routine else turn.maneuver
    if grade is not Grade.MISS:
        damage = injury.damage(attacker, target, arm, grade, swing.damage)
        amount = injury.amount(target, arm, damage)
        parry, deflected = meet_hit(table, turn, target, arm, amount)
        hit = not deflected
    if table.powered:
        table.attacked(attacker, target, hit, arm.traits, (maneuver, name), (parry, target.status.dodge))
    if not hit:
        return
    table.tell(Hit(target))
    if extra:
        extra.land(table, target, max(1, amount))
    else:
        attacker.figures[maneuver or ATTACK.name].land(table, attacker, target, arm, damage)


def _roll_to_hit(table: Table, attacker: Fighter, target: Fighter, arm: Arm, added: Sum) -> Grade:
    if "unconscious" in target.status.conditions and arm.close:
        table.tell(CANNOT_MISS(target))
        return Grade.HIT
    parts = modifiers.target_number(table, attacker, target, arm, added)
    if table.mapped:
        parts |= modifiers.from_the_ground(attacker, target, arm)
    return table.roll(attacker, "attack", ToHit(total(parts)), target, target=parts)
