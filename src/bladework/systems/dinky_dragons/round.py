"""The round: declarations from the slowest up, turns from the quickest down, then poison and paralysis."""

from bladework.engine import IDLE, spoken, standing
from bladework.systems.dinky_dragons import declaring, effects, events, initiative, injury
from bladework.systems.dinky_dragons.equipment import REACH
from bladework.systems.dinky_dragons.fighter import Fighter, Table
from bladework.systems.dinky_dragons.maneuvers.attack import finish, make_attack
from bladework.systems.dinky_dragons.maneuvers.tackle import NO_ESCAPE, cannot_escape, contest_pin
from bladework.systems.dinky_dragons.situation import Phase, Turn


def step(table: Table) -> None:
    scene = table.scene
    if scene.struck and (_take_stock(table) or table.pending):
        return
    if scene.turn:
        _go_on(table, scene.turn)
    elif scene.phase is Phase.ACTING:
        if scene.waiting:
            _take_turn(table, table.fighters[scene.waiting[0]])
        else:
            _close_round(table)
    elif scene.phase is Phase.DECLARING:
        declaring.next_declaration(table)
    elif scene.phase is not Phase.ATTEMPT:
        _open_round(table)


def midway(table: Table) -> bool:
    return table.scene.turn is not None


def busy(table: Table) -> bool:
    """Powers wait for a turn's last attack, and powers and morale both for any fall to be noticed."""
    scene = table.scene
    return bool(scene.turn or (scene.struck and (table.pending or _beaten(table))))


def conclude(table: Table) -> bool:
    """A fighter in a pin that no roll could break does not keep its side in the fight."""
    trapped = [each for each in table.fighters if each.status.conditions and cannot_escape(table, each)]
    if not table.conclude([each for each in table.fighters if not each.status.out and each not in trapped]):
        return False
    for fighter in trapped if table.result else ():
        table.tell(NO_ESCAPE(fighter))
    return True


def _beaten(table: Table) -> list[Fighter]:
    struck = [table.fighters[index] for index in table.scene.struck]
    return [fighter for fighter in struck if fighter.beaten or cannot_escape(table, fighter)]


def _take_stock(table: Table) -> bool:
    """Take note of whom the last step has beaten, and say whether there was anyone."""
    beaten, table.scene.struck = _beaten(table), []
    for fighter in beaten:
        table.notice(fighter)
    if beaten and table.scene.phase is not Phase.ATTEMPT:
        conclude(table)
    return bool(beaten)


def _open_round(table: Table) -> None:
    if conclude(table):
        return
    for fighter in table.fighters:
        if "ambushed" in fighter.status.circumstances and not fighter.gone:
            initiative.notice_ambush(table, fighter)
            return
    table.new_round()
    declaring.open_declarations(table)


def _take_turn(table: Table, fighter: Fighter) -> None:
    if table.scene.watching and declaring.someone_cuts_in(table, fighter):
        return
    initiative.stop_watching(table, fighter)
    if fighter.on_the_ground and contest_pin(table, fighter):
        return
    if fighter.helpless or fighter.status.pinning is not None:
        if not table.loses_turn(fighter):
            table.tell(events.CANNOT_ACT(fighter, reason=fighter.helpless or "holding a pin"))
        initiative.end_turn(table, fighter)
    else:
        _act(table, fighter)


def _act(table: Table, fighter: Fighter) -> None:
    status = fighter.status
    if table.mapped and _caught_in_melee(table, fighter):
        status.plan = ""
    if status.plan not in ("", IDLE) and (reason := declaring.bar_turn(table, fighter, status.plan)):
        table.tell(events.PLAN_LOST(fighter, plan=spoken(status.plan), reason=reason))
        status.plan = status.extra = ""
    if not status.plan:
        declaring.choose_plan(table, fighter, early=False)
    if not status.plan:
        return  # The fighter has delayed, and will choose again.
    if table.scene.waiting[0] != fighter.index:
        table.tell(events.FALLS_BEHIND(fighter))
    elif status.plan == IDLE:
        table.tell(events.PASSES(fighter))
        table.something_else(fighter)
        initiative.end_turn(table, fighter)
    else:
        fighter.figures[status.plan].perform(table, fighter, status.plan)


def _caught_in_melee(table: Table, fighter: Fighter) -> bool:
    action = fighter.figures.get(fighter.status.plan)
    return bool(action and action.yields_to_melee and standing(fighter.within(REACH, table.foes(fighter))))


def _go_on(table: Table, turn: Turn) -> None:
    attacker = table.fighters[turn.actor]
    if reason := declaring.bar_doing(table, attacker, turn.maneuver, turn.free):
        table.tell(events.PLAN_LOST(attacker, plan="next attack", reason=reason))
        finish(table, turn)
    else:
        make_attack(table, turn)


def _close_round(table: Table) -> None:
    afflicted = [each for each in table.fighters if each.status.conditions]
    # Two in a pin who have both parried have had no turn at which to contest it.
    if any(contest_pin(table, each) for each in afflicted):
        return
    for fighter in table.fighters:
        status = fighter.status
        if status.ready:
            initiative.end_turn(table, fighter)
        if "surprised" in status.circumstances and not fighter.spared:
            status.set_circumstance("surprised", on=False)
        status.lingering, status.blow = status.blow if status.late else "", ""
        status.late = status.pin_settled = False
        status.parried_by = ()
    paralyzed = [(each, each.paralysis) for each in afflicted if each.status.potency]
    for fighter in afflicted:
        injury.suffer_poison(table, fighter)
    table.end_round()
    for fighter, before in paralyzed:
        effects.step_paralysis(table, fighter, before)
    table.scene.phase = Phase.BETWEEN_ROUNDS
    if not (table.scene.struck or table.pending):
        _open_round(table)
