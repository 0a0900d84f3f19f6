"""Declarations: what each fighter may do this round, and what it says it will."""

from bladework.engine import Asks, Topic, standing
from bladework.systems.flare.fighter import Fighter, Table
from bladework.systems.flare.maneuvers.action import ANYONE, Action, action_of
from bladework.systems.flare.maneuvers.attack import Attack
from bladework.systems.flare.maneuvers.routine import STAND
from bladework.systems.flare.situation import Phase

MANEUVER = Topic("maneuver", "What does {who} declare?", Asks.ACTION)
MORE = Topic("maneuver", "What does {who} do with the rest of the round?", Asks.ACTION)


def call_for_declarations(table: Table) -> None:
    fighters = standing(table.fighters)
    slowest_first = table.ranked(fighters, Fighter.quickness)
    table.scene.waiting = [fighter.index for fighter in slowest_first]
    table.scene.phase = Phase.DECLARING


def bar(table: Table, fighter: Fighter, name: str) -> str | None:
    action: Action = table.maneuvers[name].figures
    return action.bar(table, fighter, ANYONE)


def next_declaration(table: Table) -> None:
    """A step: add one maneuver to a fighter's plan. It declares again for as long as it has attacks left."""
    fighter = table.fighters[table.scene.waiting[0]]
    status = fighter.status
    if status.conditions and table.loses_turn(fighter):
        status.plan, status.scuffling = None, status.piling is not None
        del table.scene.waiting[0]
        return
    if status.must_rise and not bar(table, fighter, STAND.name):
        name = STAND.name
    else:
        topic = MORE if status.plan and status.plan.spent else MANEUVER
        name = table.choose(fighter, topic, fighter.offered, lambda name: bar(table, fighter, name))
    action = action_of(table, name)
    if action.declare(table, name, fighter, ANYONE) or _is_spent(fighter):
        del table.scene.waiting[0]
        if status.piling is not None:
            status.scuffling = not action.holds_on


def _is_spent(fighter: Fighter) -> bool:
    if not fighter.plan.spent:
        return False
    weapons = (*fighter.ready(), fighter.shield())
    return all(fighter.attacks_left(weapon) < 1 for weapon in weapons if weapon)


def declared(table: Table, foe: Fighter, target: Fighter) -> str | None:
    """The first such attack. Any exertion is in the foe's status already, so it is not joined on."""
    names = (slot.turn.maneuver for slot in foe.plan.slots if slot.turn.target == target.index)
    return next((name for name in names if isinstance(action_of(table, name), Attack)), None)
