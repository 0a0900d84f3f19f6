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
from bladework.systems.dinky_dragons.maneuvers.parry import parried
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
        thing = with_article(self.arm.name)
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


class Offense(Action, frozen=True):
    """A maneuver made of one or more attacks."""

    keeps_target: ClassVar[bool] = True

    def means(self, table: Table, attacker: Fighter) -> str:
        """Ask what to do it with, where there is a choice."""
        return ""

    @abstractmethod
    def swings(self, table: Table, attacker: Fighter, name: str, means: str) -> Sequence[Swing]: ...

    def bar_extra(self, attacker: Fighter) -> str | None:
        """Why it cannot be made as a stun or knockout attempt."""
        arm = attacker.weapon
        return None if arm and arm.blunt else "needs a blunt melee weapon in the main hand"

    def bar_target(self, target: Fighter) -> str | None:
        return "the target is down already" if target.band else None

    def targets(self, table: Table, attacker: Fighter) -> list[Fighter]:
        return [foe for foe in table.foes(attacker) if not self.bar_target(foe)]

    def perform(self, table: Table, fighter: Fighter, name: str) -> None:
        make_attack(table, Turn(fighter.index, name, self.means(table, fighter)))

    def land(self, table: Table, attacker: Fighter, target: Fighter, arm: Arm, damage: Sum) -> None:
        """What a hit does. A net or a bola entangles, whichever maneuver it was thrown with."""
        if arm.row.entangles == "nothing":
            injury.wound(table, attacker, target, arm, damage)
        else:
            attacker.figures["entangle"].land(table, attacker, target, arm, damage)


class Attack(Offense, frozen=True):
    attack: AttackBonus = 0
    damage: DamageBonus = 0

    def bar(self, table: Table, fighter: Fighter) -> str | None:
        if not fighter.held:
            punch: Action = fighter.figures["punch"]
            return punch.bar(table, fighter)
        return None if fighter.weapon else "the weapon arm is entangled"

    def swings(self, table: Table, attacker: Fighter, name: str, means: str) -> Sequence[Swing]:
        return [Swing(basic_arm(attacker), {spoken(name): self.attack}, {spoken(name): self.damage})]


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
    return fighter.held or fighter.figures["punch"].arm(fighter, "punch")


def make_attack(table: Table, turn: Turn) -> None:
    """Make the turn's next attack, and leave any others for later steps."""
    attacker = table.fighters[turn.actor]
    offense: Offense = attacker.figures[turn.maneuver]
    swings = offense.swings(table, attacker, turn.maneuver, turn.means)
    initiative.leave_order(table, attacker)
    if turn.made >= len(swings):
        table.tell(events.PLAN_LOST(attacker, plan="next attack", reason="there is nothing to make it with"))
    elif (swing := swings[turn.made]).arm.row.needs_preparing and not attacker.status.prepared:
        attacker.status.prepared = True
        table.tell(PREPARES(attacker, weapon=with_article(swing.arm.name)))
    elif (target := _target(table, turn, offense, attacker)).band:
        table.tell(events.PLAN_LOST(attacker, plan="next attack", reason="its target is down"))
        swings = []
    else:
        strike(table, turn, target, swing)
    turn.made += 1
    table.scene.turn = turn if turn.made < len(swings) else None
    if not table.scene.turn:
        initiative.end_turn(table, attacker)


def _target(table: Table, turn: Turn, offense: Offense, attacker: Fighter) -> Fighter:
    if turn.target is not None and (offense.keeps_target or not turn.made):
        return table.fighters[turn.target]
    if turn.next_target is not None:
        target = table.fighters[turn.next_target]
    else:
        target = table.choose(attacker, TARGET, offense.targets(table, attacker), about=offense)
    if turn.target != target.index:
        turn.target, turn.parry = target.index, ""
    return target


def strike(table: Table, turn: Turn, target: Fighter, swing: Swing) -> None:
    attacker, arm = table.fighters[turn.actor], swing.arm
    name = attacker.status.extra if arm.blunt else ""
    extra: Extra | None = attacker.figures[name] if name else None
    added = {**swing.attack, f"{spoken(name)} attempt": extra.attack} if extra else swing.attack
    table.tell(Attacks(attacker, target, arm, name))
    table.scene.struck.append(target.index)
    grade = _roll_to_hit(table, attacker, target, arm, added)
    if arm.row.style is Style.THROWN:
        attacker.throw(arm)
    if grade is Grade.MISS:
        return
    damage = injury.damage(arm, grade, swing.damage)
    if parried(table, turn, target, arm, total(damage)):
        return
    table.tell(Hit(target))
    if extra:
        extra.land(table, target, max(1, total(damage)))
    else:
        attacker.figures[turn.maneuver].land(table, attacker, target, arm, damage)


def _roll_to_hit(table: Table, attacker: Fighter, target: Fighter, arm: Arm, added: Sum) -> Grade:
    if "unconscious" in target.status.conditions and arm.close:
        table.tell(CANNOT_MISS(target))
        return Grade.HIT
    parts = modifiers.target_number(table, attacker, target, arm, added)
    return table.roll(attacker, "attack", ToHit(total(parts)), target, target=parts)
