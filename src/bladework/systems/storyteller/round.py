"""The round: initiative, declarations upward, actions downward, then the clinches in segment 0."""

from bladework.engine import IDLE, standing
from bladework.systems.storyteller import declaring, effects, events, initiative, injury
from bladework.systems.storyteller.fighter import REACH, Fighter, Table
from bladework.systems.storyteller.maneuvers import natural
from bladework.systems.storyteller.maneuvers.action import action_of, announced
from bladework.systems.storyteller.situation import Order, Phase, Scene

APART = 15
"""Feet. On a map, two blademasters duel if nobody else is this near to either."""


def step(table: Table) -> None:
    scene = table.scene
    if midway(table):
        _close_segment(table)
    elif scene.waiting:
        declaring.next_declaration(table)
    elif scene.acting or scene.segments:
        next_turn(table)
    elif scene.duelists:
        _call_duelists(table)
    elif scene.upkeep:
        # No fighter is in two clinches, so their order does not matter.
        who = table.fighters[scene.upkeep.pop(0)]
        assert who.status.clinch
        table.maneuvers[who.status.clinch.maneuver].figures.keep_up(table, who, who.status.clinch)
    elif not table.conclude():
        _new_round(table)
    end_if_over(table)


def midway(table: Table) -> bool:
    return bool(table.scene.struck) and not table.scene.acting


def under_way(scene: Scene) -> bool:
    return bool(scene.waiting or scene.acting or scene.segments or scene.duelists or scene.upkeep)


def _new_round(table: Table) -> None:
    if table.powered:
        _clear(table)
    table.new_round()
    scene, fighters = table.scene, standing(table.fighters)
    ready = initiative.roll_initiative(table, fighters)
    for who in fighters:
        if (clinch := who.status.clinch) and not who.holding and (who.hold or clinch.foe > who.index):
            scene.upkeep.append(who.index)
    if len(fighters) == 2 and len({each.side for each in fighters if each.uses_forms}) == 2:
        scene.phase, scene.duelists = Phase.DUELING, [each.index for each in ready]
        table.tell(events.DUEL_OF_FORMS(fighters[0], foe=fighters[1]))
        return
    if table.mapped and (apart := _pairs_apart(table, fighters)):
        scene.duelists = [who.index for who in ready if who in apart]
        ready = [who for who in ready if who not in apart]
    scene.waiting = initiative.slowest_first(table, ready)
    scene.phase = Phase.DECLARING if ready else Phase.ACTING


def _pairs_apart(table: Table, fighters: list[Fighter]) -> list[Fighter]:
    """The blademasters who are toe to toe, with nobody else near."""
    masters = [who for who in fighters if who.sheet.blademaster and who.uses_forms]
    apart: list[Fighter] = []
    for who in sorted(masters, key=str):
        for foe in who.within(REACH, masters):
            paired = foe.side != who.side and who.name < foe.name
            if paired and {*who.within(APART, fighters), *foe.within(APART, fighters)} == {who, foe}:
                table.tell(events.DUEL_OF_FORMS(who, foe=foe))
                apart += who, foe
    return apart


def _call_duelists(table: Table) -> None:
    scene = table.scene
    duelists = [table.fighters[index] for index in scene.duelists]
    segment = max(who.status.segment or 0 for who in duelists)
    due = [who for who in duelists if who.status.segment == segment]
    scene.duelists = [who.index for who in duelists if who not in due]
    scene.phase, scene.waiting = Phase.DUELING, initiative.slowest_first(table, due)
    for who in due:
        table.tell(events.SEGMENT_COMES(who, segment=segment))


def next_turn(table: Table) -> None:
    """The next fighter carries out its next order, if it still can."""
    scene = table.scene
    scene.acting = scene.acting or scene.segments.pop(0)
    who = table.fighters[scene.acting.pop(0)]
    status = who.status
    order = status.plan.pop(0)
    injury.note_if_felled(table, who)
    if status.conditions and order.maneuver != IDLE and not scene.trial and table.loses_turn(who):
        effects.drop_plan(table, who)
    elif order.weapon is None:
        _carry_out(table, who, order)
    else:
        reason = natural.bar_changing(who, order.weapon)
        with who.using(order.weapon):
            _carry_out(table, who, order, reason)
    if not status.plan and not status.series:
        status.series_difficulty = 0
    if scene.outcomes and not scene.acting:
        effects.apply_outcomes(table)


def _carry_out(table: Table, who: Fighter, order: Order, reason: str | None = None) -> None:
    if reason := reason or action_of(table, order.maneuver).act(table, who, order):
        table.tell(events.Forfeits(who, *announced(table, who, order), reason))


def _close_segment(table: Table) -> None:
    """Wounds take effect, and only now can the fight end."""
    scene = table.scene
    runs_on, scene.runs_on = scene.runs_on, False
    struck = [table.fighters[index] for index in scene.struck]
    effects.apply_outcomes(table)
    injury.take_stock(table)
    if any(who.status.out for who in struck) and not scene.trial:
        table.conclude()
    if runs_on and not table.result and under_way(scene):
        step(table)


def end_if_over(table: Table) -> None:
    """Clearing the round at once lets every way of ending it meet in one situation. But a power may yet
    make an attack, which is met with what is left of this round's dice."""
    scene = table.scene
    if under_way(scene) or scene.phase is Phase.INITIATIVE or scene.trial:
        return
    if not (table.powered and table.pending):
        _clear(table)


def _clear(table: Table) -> None:
    table.scene.phase = Phase.INITIATIVE
    for who in table.fighters:
        clear_round(who)


def clear_round(who: Fighter) -> None:
    status = who.status
    status.botched, status.segment, status.budget = False, None, None
    status.series, status.plan, status.attackers = "", [], ()
    status.attacks_left = status.series_difficulty = status.moved = 0
    status.spent = status.attack_pool = status.secret_pool = 0
