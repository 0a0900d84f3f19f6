"""Attacks with a weapon other than the one in hand: a natural weapon, or one of a creature's routine."""

from collections.abc import Sequence

from bladework.engine import Topic
from bladework.systems.storyteller import effects
from bladework.systems.storyteller.fighter import Fighter, Table
from bladework.systems.storyteller.maneuvers.action import action_of, schedule
from bladework.systems.storyteller.maneuvers.attack import Attack
from bladework.systems.storyteller.situation import Phase

ATTACK_WITH = Topic("weapon", "Which weapon does {who} attack with?")


def bar(table: Table, who: Fighter, name: str) -> str | None:
    """Why the fighter cannot declare this, with the weapon in hand or with a natural one."""
    reason = action_of(table, name).bar_declaring(table, who)
    return None if not reason or _naturals_for(table, who, name) else reason


def _naturals_for(table: Table, who: Fighter, name: str) -> dict[str, int]:
    action, found = action_of(table, name), dict[str, int]()
    for place in who.naturals if action.armed else ():
        with who.using(place):
            if not action.bar_declaring(table, who):
                found.setdefault(who.wielded.name, place)
    return found


def pick_weapon(table: Table, who: Fighter, name: str) -> int | None:
    """None is the one in hand. A routine makes an attack with each of its weapons, so there it is kept."""
    if not (naturals := _naturals_for(table, who, name)):
        return None
    options: dict[str, int | None] = {}
    if not action_of(table, name).bar_declaring(table, who):
        if who.status.in_hand in who.routine_places:
            return None
        options[who.wielded.name] = None
    options |= {weapon: place for weapon, place in naturals.items() if weapon not in options}
    return options[table.choose(who, ATTACK_WITH, list(options))]


def bar_changing(who: Fighter, weapon: int) -> str | None:
    """Why a routine cannot turn to this weapon."""
    if weapon in who.naturals:
        return None
    if weapon in who.status.lost:
        return "disarmed"
    if who.sheet.weapons[weapon].row.hands > who.sound_arms:
        return "an arm is broken"
    return who.weapon_lock if who.weapon else "disarmed"


def declare(table: Table, who: Fighter, name: str) -> None:
    action = action_of(table, name)
    if isinstance(action, Attack):
        declare_attack(table, who, name, pick_weapon(table, who, name))
    else:
        action.declare(table, who, name)


def declare_attack(
    table: Table, who: Fighter, name: str, weapon: int | None, named: Sequence[Fighter] = ()
) -> None:
    """One attack, and after it the rest of any routine that its weapon belongs to."""
    status, rest = who.status, list(who.routine_places)
    with who.using(weapon):
        table.maneuvers[name].figures.add_to_plan(table, who, name, named)
        first, status.plan[-1].weapon = status.in_hand, weapon
    if first in rest:
        rest.remove(first)
        for place in rest:
            if not bar_changing(who, place):
                _follow_up(table, who, place, named)
    effects.stop_planning(table, who)


def _follow_up(table: Table, who: Fighter, weapon: int, named: Sequence[Fighter]) -> None:
    with who.using(weapon):
        name = who.plainest_attack
        attack: Attack = table.maneuvers[name].figures
        if attack.bar(who) or not attack.open_targets(table, who, named or table.foes(who)):
            return
        # In a duel of forms no segment is known ahead, so a later one could jump the foe's.
        if table.scene.phase is not Phase.DUELING:
            who.status.segment = max(0, (who.status.segment or 0) - 1)
        order = attack.order(table, who, name, named, pool=None)
        order.weapon = weapon
        schedule(table, who, order)
