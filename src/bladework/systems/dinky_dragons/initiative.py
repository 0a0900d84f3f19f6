"""Who still has an action in this round, and in what order."""

from bladework.systems.dinky_dragons import events
from bladework.systems.dinky_dragons.fighter import TURN, Fighter, Table, still_there
from bladework.systems.dinky_dragons.rolls import skill_check
from bladework.systems.dinky_dragons.situation import Phase


def notice_ambush(table: Table, fighter: Fighter) -> None:
    fighter.status.set_circumstance("ambushed", on=False)
    target = {"Mind": fighter.sheet.mind, "Perception": fighter.sheet.perception}
    if not skill_check(table, fighter, "Perception check", target):
        fighter.status.set_circumstance("surprised")
        table.tell(events.SURPRISED(fighter))


def set_order(table: Table) -> None:
    fighters = table.ranked(still_there(table.fighters), Fighter.precedence)
    table.scene.phase, table.scene.waiting = Phase.ACTING, [each.index for each in fighters]
    if fighters:
        table.tell(events.Order(fighters[0], fighters))


def requeue(table: Table, fighter: Fighter) -> None:
    """Move a fighter whose initiative has changed to its new place among those who have not acted."""
    waiting, mine = table.scene.waiting, fighter.precedence()
    waiting.remove(fighter.index)
    others = [table.fighters[index].precedence() for index in waiting]
    first, ties = sum(each < mine for each in others), others.count(mine)
    waiting.insert(table.lot(range(first, first + ties + 1)) if ties else first, fighter.index)


def has_action(table: Table, fighter: Fighter) -> bool:
    """Before the turns begin, nobody has one to spend."""
    scene = table.scene
    return fighter.status.ready or (fighter.index in scene.waiting and scene.phase is Phase.ACTING)


def leave_order(table: Table, fighter: Fighter) -> None:
    """The fighter's turn has come, which ends the penalty of last round's late Blow. A delay does not."""
    fighter.status.lingering = ""
    if fighter.index in table.scene.waiting:
        table.scene.waiting.remove(fighter.index)
    stop_watching(table, fighter)


def stop_watching(table: Table, fighter: Fighter) -> None:
    if fighter.index in table.scene.watching:
        table.scene.watching.remove(fighter.index)


def keep_action(table: Table, fighter: Fighter) -> None:
    """The fighter's turn passes, and it can still parry."""
    fighter.status.plan, fighter.status.delayed, fighter.status.ready = "", False, True
    leave_order(table, fighter)


def end_turn(table: Table, fighter: Fighter) -> None:
    """The fighter's action for the round is spent or lost, in turn or out of it."""
    leave_order(table, fighter)
    status = fighter.status
    status.plan = status.extra = ""
    status.delayed = status.ready = False
    if status.blow and not fighter.figures[status.blow].defense:
        status.blow = ""
    if status.conditions:
        table.count_down(fighter, TURN)
