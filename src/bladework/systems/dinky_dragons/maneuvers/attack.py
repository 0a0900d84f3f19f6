"""The ordinary attack: the roll, a parry, and what a hit does. Every other attack is built on it."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import ClassVar

from msgspec import Struct

from bladework.engine import Event, Hit, Maneuver, Sum, Topic, Wording, spoken, total, with_article
from bladework.systems.dinky_dragons import events, initiative, injury, modifiers
from bladework.systems.dinky_dragons.equipment import Style
from bladework.systems.dinky_dragons.fighter import Fighter, Table
from bladework.systems.dinky_dragons.maneuvers.action import Action, AttackBonus, DamageBonus, Extra
from bladework.systems.dinky_dragons.maneuvers.parry import meet_hit
from bladework.systems.dinky_dragons.rolls import Grade, ToHit
from bladework.systems.dinky_dragons.sheet import Arm
from bladework.systems.dinky_dragons.situation import Turn

TARGET = Topic("target", "Whom does {who} attack?")
MEANS = Topic("with", "What does {who} use?")

CANNOT_MISS = Wording("{who} lies unconscious, so the blow cannot miss.")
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
        arms = {basic_arm(attacker).name: basic_arm(attacker), **others}
        return table.choose(attacker, MEANS, list(arms), about=arms)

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
        table.tell(events.PLAN_LOST(attacker, plan="next attack", reason="there is nothing to make it with"))
    elif swing.arm.row.needs_preparing and not attacker.status.prepared:
        attacker.status.prepared = True
        table.tell(PREPARES(attacker, weapon=with_article(swing.arm.name)))
    elif target := _target(table, turn, offense, attacker, swing):
        strike(table, turn, target, swing)
    else:
        table.tell(events.PLAN_LOST(attacker, plan="next attack", reason="its target is down"))
        turn.made = len(swings)
        if swing.of_routine:
            turn.rest = ()
    turn.made += 1
    if turn.made < len(swings) or turn.rest:
        table.scene.turn = turn
    else:
        finish(table, turn)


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
    """None if the one that it must be has gone, or if there is nobody to pick."""
    if turn.target is not None and not swing.of_routine and (offense.keeps_target or not turn.made):
        target = table.fighters[turn.target]
    elif turn.next_target is not None:
        target = table.fighters[turn.next_target]
    elif targets := offense.targets(table, attacker):
        target = table.choose(attacker, TARGET, targets, about=offense)
    else:
        return None
    turn.target = target.index
    return None if target.gone else target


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
        attacker.throw(arm)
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
    return table.roll(attacker, "attack", ToHit(total(parts)), target, target=parts)
