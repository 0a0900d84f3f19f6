"""What attacks are worth, for the tactics to choose by. Each figure comes from running the real rule."""

from collections.abc import Sequence

from bladework.engine import NONE, Appraisal, appraise, expected_harm, total
from bladework.systems.action_points.fighter import Fighter, Table
from bladework.systems.action_points.maneuvers.action import Deed, move_of
from bladework.systems.action_points.sheet import Arm

HOLDING = 0.7
"""The share of a wrestler's actions that go on chokes which work."""
WORTH_STUNNING = 0.4
"""The share of the damage that forces a knock-out roll, which the mean hit must reach."""
WITH_KNOCKOUTS = 1.25
"""What stunning strikes make of a fighter's harm, where they are worth making."""


def appraisal(table: Table) -> Appraisal:
    return appraise(table, usual_harm)


def usual_harm(table: Table, who: Fighter, foe: Fighter) -> float:
    """Of a round with its routine, or else with its first weapon or a choke, on a foe who stays passive."""
    if who.routine:
        return sum(expected_harm(table, _one_attack, who, foe, place, NONE) for place in who.routine_places)
    harm = expected_harm(table, _one_attack, who, foe, 0, NONE) / max(1, who.sheet.weapons[0].actions)
    if who.considers("stunning-strike") and would_stun(table, who, foe, in_hand=0):
        harm *= WITH_KNOCKOUTS
    if would_wrestle(table, who, foe, in_hand=0):
        choke = HOLDING * expected_harm(table, _one_hit, who, foe, 0, ("choke",))
        harm = max(harm, choke / table.maneuvers["choke"].figures.actions)
    return harm * table.rules.actions_per_round


def victims(table: Table, who: Fighter, foes: Sequence[Fighter]) -> list[Fighter]:
    return appraisal(table).victims(who, foes) if foes[1:] else list(foes)


def harm_spared(table: Table, attacker: Fighter, who: Fighter) -> float:
    """By an active defense against a plain attack."""
    passive, active = (expected_harm(table, _one_attack, attacker, who, 0, each) for each in (NONE, "active"))
    return passive - active


def _one_attack(table: Table, who: Fighter, foe: Fighter, place: int, defense: str) -> None:
    deed = Deed(table, who, move_of(who, "attack").made_with(who.sheet.weapons[place]), foe)
    deed.defense, foe.status.actions = defense, table.rules.actions_per_round
    deed.move.action.assume(deed)
    deed.move.action.perform(deed)


def would_stun(table: Table, who: Fighter, foe: Fighter, in_hand: int | None = None) -> bool:
    """A large foe shrugs off too many knock-outs to be worth the lesser damage."""
    stun = table.maneuvers["stunning-strike"].figures
    force = harm_of_a_hit(table, who, foe, "attack", "stunning-strike", place=in_hand) * stun.damage_divisor
    return foe.bulk <= 0 and bool(force >= WORTH_STUNNING * stun.knockout_levels * who.sheet.level)


def harm_of_a_hit(table: Table, who: Fighter, foe: Fighter, *move: str, place: int | None = None) -> float:
    """The mean harm of a move that has hit, with the weapon at this place or else with its next."""
    if place is None and who.status.borrowed:
        return expected_harm(table, _hit_with, who, foe, who.next_weapon, move)
    if place is None:
        place = who.sheet.weapons.index(who.next_weapon) if who.routine else who.status.in_hand
    return expected_harm(table, _one_hit, who, foe, place, move)


def _one_hit(table: Table, who: Fighter, foe: Fighter, in_hand: int, names: tuple[str, ...]) -> None:
    _hit_with(table, who, foe, who.sheet.weapons[in_hand], names)


def _hit_with(table: Table, who: Fighter, foe: Fighter, weapon: Arm, names: tuple[str, ...]) -> None:
    deed = Deed(table, who, move_of(who, names[0], names[1:]).made_with(weapon), foe)
    for extra in deed.move.added:
        extra.before_hit(deed)
    table.maneuvers[names[0]].figures.succeed(deed)


def would_wrestle(table: Table, who: Fighter, foe: Fighter, in_hand: int | None = None) -> bool:
    """A choke ignores armor, so it pays where the weapon barely scratches. Beasts do not wrestle."""
    if who.naturals or who.routine or total(who.wrestling) < total(foe.wrestling):
        return False
    choke, blow = (harm_of_a_hit(table, who, foe, name, place=in_hand) for name in ("choke", "attack"))
    return choke > 2 * blow
