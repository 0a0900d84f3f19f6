"""The round: initiative, maneuvers left from the last round, then turns until all have passed."""

from bladework.engine import standing
from bladework.systems.action_points import declaring, effects
from bladework.systems.action_points.fighter import Table
from bladework.systems.action_points.initiative import roll_initiative
from bladework.systems.action_points.maneuvers.attack import settle
from bladework.systems.action_points.maneuvers.openings import anyone_may_lurk
from bladework.systems.action_points.situation import Phase


def step(table: Table) -> None:
    scene = table.scene
    if scene.blow:
        settle(table, scene.blow)
    elif scene.finishing:
        declaring.finish(table, table.fighters[scene.finishing[0]])
    elif scene.waiting:
        declaring.take_turn(table, table.fighters[scene.waiting[0]])
    elif not table.conclude():
        _open_round(table)
    if not scene.waiting and not scene.finishing and not table.pending:
        _close_round(table)


def midway(table: Table) -> bool:
    return table.scene.blow is not None


def _close_round(table: Table) -> None:
    """Unused actions lapse, and the chance of an ambush with them."""
    table.scene.phase, table.scene.watching = Phase.LATER, ()
    for fighter in table.fighters:
        status = fighter.status
        status.actions, status.intercepted, status.revealed, status.attacked_by = 0, False, False, ()
        status.struck = 0


def _open_round(table: Table) -> None:
    scene = table.scene
    ambush_round = scene.phase is Phase.OPENING and anyone_may_lurk(table)
    _close_round(table)
    if ambush_round:
        scene.phase = Phase.AMBUSH_ROUND
    table.new_round()
    effects.count_heads(table)
    order = roll_initiative(table, standing(table.fighters))
    for fighter in order:
        fighter.status.actions = table.rules.actions_per_round
    scene.waiting = [fighter.index for fighter in order]
    scene.finishing = [fighter.index for fighter in order if fighter.status.plan]
