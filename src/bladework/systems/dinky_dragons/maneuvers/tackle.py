"""The tackle, and the pin that follows it."""

from collections.abc import Sequence
from typing import Annotated

from bladework.engine import (
    IDLE,
    Asks,
    Kind,
    Maneuver,
    Notation,
    Sum,
    Throw,
    Topic,
    Total,
    Wording,
    about,
    dice,
)
from bladework.systems.dinky_dragons import effects, initiative
from bladework.systems.dinky_dragons.fighter import Fighter, Table
from bladework.systems.dinky_dragons.maneuvers.action import Action
from bladework.systems.dinky_dragons.maneuvers.unarmed import Unarmed
from bladework.systems.dinky_dragons.modifiers import GROUND_DEFENSE
from bladework.systems.dinky_dragons.sheet import SIZES, Arm, Sheet

PIN = Topic("pin", "Does {who} keep {against} pinned?", Asks.ACTION)

KNOCKED_DOWN = Wording(effect="prone")
PINNED_DOWN = Wording("{who} is pinned to the ground by {by}.", effect="pinned")
GOES_TO_GROUND = Wording(cost=f"{GROUND_DEFENSE:+} defense while the pin lasts")
STAYS_PINNED = Wording("{by} keeps {who} pinned.")
NO_ESCAPE = Wording("{who} is too weak ever to break the pin.")


class Tackle(Unarmed, frozen=True):
    def bar(self, table: Table, fighter: Fighter) -> str | None:
        if fighter.has("mounted"):
            return "not from the saddle"
        if reason := super().bar(table, fighter):
            return reason
        if self.targets(table, fighter):
            return None
        large = any(foe.fighting and too_large(fighter, foe) for foe in table.foes(fighter))
        return "every standing foe is too large to tackle" if large else "every foe is on the ground already"

    def bar_target(self, attacker: Fighter, target: Fighter) -> str | None:
        if reason := super().bar_target(attacker, target):
            return reason
        if target.beaten or target.has("pinned"):
            return "the target is down already"
        return "the target is too large to tackle" if too_large(attacker, target) else None

    def land(self, table: Table, attacker: Fighter, target: Fighter, arm: Arm, damage: Sum) -> None:
        super().land(table, attacker, target, arm, damage)
        effects.let_go(table, target)
        if target.has("mounted"):
            effects.unhorse(table, target, attacker)
        if table.mapped:
            table.grid.settle()  # A pinner who is tackled first rolls off its own victim.
            table.grid.join(attacker, target)
        table.clear_condition(target, "dodging")
        target.gain("pinned", rounds=0)  # Only the contest ends it.
        attacker.status.pinning = target.index
        target.status.pinned_by, target.status.pin_settled = attacker.index, True
        for event in (KNOCKED_DOWN(target), PINNED_DOWN(target, by=attacker), GOES_TO_GROUND(attacker)):
            table.tell(event)


TACKLE = Maneuver(
    "tackle",
    Tackle(attack_value=1, damage=0, free_hands=2, uses_legs=True),
    "An unarmed attack that takes the target to the ground and pins it there.",
    rules="""
    Game: A tackle takes the target down. Each later round, both roll Body + {hold-pin.die} for the pin. The
        pinned cannot attack.
    Ruling: It needs {free_hands} free hands, does its damage once, pins at once, and drags a rider down.
    Ruling: The contest comes at the earlier of the two turns. The pinner must roll higher, and spends its
        action to try. The target keeps its own action, and both stand at no cost when the pin ends.
    Ruling: The pinner's Defense Rank suffers on the ground as the target's does. The pinned may do anything
        but attack: dodge, parry, drink an antidote or change weapons.
    Ruling: A target has one pinner at a time. Stunning or tackling the pinner breaks the pin, as does
        entangling it above the legs, or either fighter falling unconscious or out.
    Ruling: A side loses when all who are left of it are in pins that no roll could break.
    """,
)


def too_large(attacker: Fighter, target: Fighter) -> bool:
    return SIZES.index(target.sheet.size) - SIZES.index(attacker.sheet.size) > 1


def _part_from_pinner(table: Table, victim: Fighter) -> None:
    status = victim.status
    if status.pinned_by is not None:
        table.fighters[status.pinned_by].status.pinning = None
    status.pinned_by, status.pin_settled = None, False


def _hold_down(table: Table, victim: Fighter) -> None:
    """A pin that the GM or a power sets lasts its time, and no fighter holds it."""
    effects.let_go(table, victim)
    _part_from_pinner(table, victim)


PINNED = effects.condition_in_turns(
    "pinned",
    f"Held on the ground: cannot attack, and has {GROUND_DEFENSE} Defense Rank.",
    begin=_hold_down,
    end=_part_from_pinner,
)


class InPin(Action, frozen=True):
    def offered(self, sheet: Sheet) -> bool:
        return False


class HoldPin(InPin, frozen=True):
    die: Annotated[Notation, about("What each of the two adds to Body")] = "1d6"

    def throw(self, fighter: Fighter, label: str, purpose: str) -> Throw:
        body = fighter.sheet.body
        return Throw(fighter, label, Total(dice(self.die), body), {"bonus": {"Body": body}}, purpose=purpose)


HOLD_PIN = Maneuver("hold-pin", HoldPin(), "Spend the action on a contest to keep a pin.", Kind.ROUTINE)
RELEASE = Maneuver("release", InPin(), "Let a pinned foe up, and keep the round's action.", Kind.ROUTINE)


def _pinner_is_higher(results: Sequence[int]) -> bool:
    return results[0] > results[1]


def contest_pin(table: Table, fighter: Fighter) -> bool:
    """Settle for this round the pin that the fighter is in, and say whether there was one to settle."""
    victim = fighter if fighter.status.pinning is None else table.fighters[fighter.status.pinning]
    if victim.status.pinned_by is None or victim.status.pin_settled:
        return False
    pinner = table.fighters[victim.status.pinned_by]
    name = (
        RELEASE.name
        if pinner.helpless
        else table.choose(pinner, PIN, pinner.maneuvers_of(InPin), against=victim)
    )
    hold, has_action = pinner.figures.get(name), initiative.has_action(table, pinner)
    if isinstance(hold, HoldPin):
        holds = hold.throw(pinner, "hold", "to keep the pin")
        struggles = hold.throw(victim, "struggle", "to break the pin")
        victim.status.pin_settled = table.together([holds, struggles], _pinner_is_higher)
    if victim.status.pin_settled:
        table.tell(STAYS_PINNED(victim, by=pinner))
    else:
        table.lift(victim, "pinned")
    if has_action and isinstance(hold, HoldPin):
        initiative.end_turn(table, pinner)
    elif has_action and name == IDLE:
        pinner.status.plan = IDLE
    return True


def outmatches(pinner: Fighter, victim: Fighter) -> bool:
    """Whether no roll could ever free the victim from a pin."""
    sides = dice(pinner.figures[HOLD_PIN.name].die).sides
    return pinner.sheet.body - victim.sheet.body > sum(sides) - len(sides)


def cannot_escape(table: Table, fighter: Fighter) -> bool:
    pinner = fighter.status.pinned_by
    if pinner is None:
        return False
    return outmatches(table.fighters[pinner], fighter) and not table.fighters[pinner].helpless
