"""What one attack is worth. Harm comes from running the real rule."""

from collections.abc import Iterator
from math import ceil

from bladework.engine import (
    Appraisal,
    Under,
    appraise,
    chances,
    expected_harm,
    total,
)
from bladework.systems.dinky_dragons import injury, modifiers
from bladework.systems.dinky_dragons.effects import POISONS
from bladework.systems.dinky_dragons.fighter import Fighter, Table
from bladework.systems.dinky_dragons.maneuvers.attack import Swing, basic_arm, strike
from bladework.systems.dinky_dragons.maneuvers.blows import Blow
from bladework.systems.dinky_dragons.maneuvers.subdue import Knockout
from bladework.systems.dinky_dragons.rolls import THREE_DICE, Grade, ToHit
from bladework.systems.dinky_dragons.sheet import Arm
from bladework.systems.dinky_dragons.situation import Turn

Worth = Iterator[tuple[float, str]]
"""Maneuvers, each with what it should gain this round in points of damage dealt or spared."""
ROUNDING_ALONE, ROUNDING_WITH_FRIENDS = 0.9, 0.3
"""How far a hit is priced by the number of such hits that fell the target, rather than by its damage. Friends
can finish what it leaves."""
WITH_BLOWS = 1.35
"""What the Blows make of a fighter's harm, over a fight."""
TURNS_NETTED = 3.0
"""The turns that a net is counted on to take from a foe."""


def appraisal(table: Table) -> Appraisal:
    return appraise(table, usual_harm)


def usual_harm(table: Table, fighter: Fighter, foe: Fighter) -> float:
    """Of a round with its routine, or else with its best weapon. A knockout counts as health taken."""
    arms = (*fighter.sheet.weapons, fighter.figures["punch"].arm(fighter, "punch"))
    harms = [(arm.name, expected_harm(table, fresh_attack, fighter, foe, arm)) for arm in arms]
    if arms[0].blunt and not arms[0].row.natural:
        for name in filter(fighter.considers, fighter.maneuvers_of(Knockout)):
            hits = expected_harm(
                table, fresh_attack, fighter, foe, arms[0], fighter.figures[name].attack, most=1
            )
            harms.append((name, hits * fails_body_roll(foe) * foe.health_in(0)))
    harm = sum(map(dict(harms).__getitem__, fighter.routine)) or max(harm for _, harm in harms)
    return harm * with_blows(fighter)


def with_blows(fighter: Fighter) -> float:
    has_blows = fighter.sheet.has_blows and any(map(fighter.considers, fighter.maneuvers_of(Blow)))
    return WITH_BLOWS if has_blows else 1


def _one_attack(table: Table, attacker: Fighter, foe: Fighter, arm: Arm, needed: int, bonus: int) -> None:
    """The real attack, with the target number that the moment gives it and `bonus` on its damage."""
    edge = needed - to_hit(table, attacker, foe, arm)
    strike(table, Turn(attacker.index, "attack"), foe, Swing(arm, {"edge": edge}, {"edge": bonus}))


def fresh_attack(table: Table, attacker: Fighter, foe: Fighter, arm: Arm, edge: int = 0) -> None:
    strike(table, Turn(attacker.index, "attack"), foe, Swing(arm, {"edge": edge}, {}))


def at_defense_rank(table: Table, attacker: Fighter, foe: Fighter, arm: Arm, rank: int) -> None:
    fresh_attack(table, attacker, foe, arm, total(modifiers.defense_rank(foe)) - rank)


def to_hit(table: Table, attacker: Fighter, foe: Fighter, arm: Arm) -> int:
    return total(modifiers.target_number(table, attacker, foe, arm, {}))


def useful_damage(
    table: Table, attacker: Fighter, foe: Fighter, arm: Arm, needed: int, bonus: int = 0
) -> float:
    """An attack's mean harm, less what would likely go to waste. Against 18 health, a hit of 5 is worth
    little over 4.5, since it takes four of them."""
    if foe.changeable:
        bonus += attacker.change("damage") - foe.change("protection")
    key = foe.index, foe.fine_band, arm.name, arm.row.damage, needed, bonus
    if (harm := attacker.prospects.get(key)) is None:
        hit, health = (
            max(1, injury.amount(foe, arm, {arm.name: arm.row.damage, "edge": bonus})),
            foe.most_health,
        )
        alone = len(table.fighters) - len(table.foes(attacker)) == 1
        rounding = ROUNDING_ALONE if alone else ROUNDING_WITH_FRIENDS
        worth = (1 - rounding) * min(hit, health) + rounding * health / ceil(health / hit)
        mean = expected_harm(table, _one_attack, attacker, foe, arm, needed, bonus)
        harm = attacker.prospects[key] = mean * worth / hit
    return float(harm)


def basic_damage(table: Table, attacker: Fighter, foe: Fighter, arm: Arm | None = None) -> float:
    arm = arm or basic_arm(attacker)
    return useful_damage(table, attacker, foe, arm, to_hit(table, attacker, foe, arm))


def maneuver_damage(table: Table, attacker: Fighter, foe: Fighter, name: str, edge: int = 0) -> float:
    harm = 0.0
    for swing in attacker.figures[name].swings(table, attacker, name, ""):
        needed = total(modifiers.target_number(table, attacker, foe, swing.arm, swing.attack))
        harm += useful_damage(table, attacker, foe, swing.arm, needed + edge, total(swing.damage))
    return harm


def hit_chance(table: Table, attacker: Fighter, foe: Fighter, arm: Arm, bonus: int = 0) -> float:
    return 1 - dict(chances(ToHit(to_hit(table, attacker, foe, arm) + bonus)))[Grade.MISS]


def knockout_worth(table: Table, fighter: Fighter, foe: Fighter, bonus: int, attacks: int = 1) -> float:
    each = hit_chance(table, fighter, foe, basic_arm(fighter), bonus) * fails_body_roll(foe)
    return (1 - (1 - each) ** attacks) * foe.likely_health


def snare_chance(table: Table, fighter: Fighter, foe: Fighter, snare: Arm) -> float:
    return hit_chance(table, fighter, foe, snare) * (1 if foe.has("surprised") else fails_body_roll(foe))


def passes(roll: Under) -> float:
    return dict(chances(roll)).get(True, 0.0)


def fails_body_roll(fighter: Fighter) -> float:
    return 1 - passes(Under(THREE_DICE, fighter.sheet.body))


def harmless(fighter: Fighter) -> bool:
    return bool(fighter.helpless) or "pinned" in fighter.status.conditions


def rounds_poisoned(fighter: Fighter) -> float:
    return max(time.length for name, time in fighter.status.conditions.items() if name in POISONS.values())
