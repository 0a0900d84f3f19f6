"""The round, a step at a time: upkeep, declarations, initiative, and then each segment's turns."""

from bladework.engine import IDLE, standing
from bladework.systems.flare import declaring, effects, events, initiative, injury
from bladework.systems.flare.fighter import Fighter, Table, engaged
from bladework.systems.flare.maneuvers.action import action_of
from bladework.systems.flare.maneuvers.exertion import pay_for_pumping
from bladework.systems.flare.maneuvers.grab import review_holds
from bladework.systems.flare.maneuvers.movement import get_away
from bladework.systems.flare.situation import Phase, Turn


def step(table: Table) -> None:
    scene = table.scene
    if scene.waiting and not (table.pending and busy(table)):
        declaring.next_declaration(table)
    elif hit := scene.grievous:
        scene.grievous = None
        injury.roll_injury(table, hit)
        effects.end_step(table)
    elif scene.acting:
        act(table)
    elif scene.changes or scene.following:
        # The GM has taken out whoever was still to act in the segment.
        effects.settle(table)
    elif take_stock(table) and _stops_for_a_fall(table):
        return
    elif scene.order:
        scene.acting = list(scene.order.pop(0))
        if len(scene.acting) > 1:
            _sort_the_tie(table)
        act(table)
    elif scene.phase is Phase.DECLARING:
        _order_the_round(table)
    elif scene.phase is Phase.BLEEDING:
        declaring.call_for_declarations(table)
    elif scene.phase is Phase.ATTEMPT:
        scene.phase = Phase.ACTING
    else:
        _new_round(table)


def _sort_the_tie(table: Table) -> None:
    scene, fighters = table.scene, table.fighters
    if table.ground.crowded or (table.mapped and (fighters[2:] or not engaged(table, fighters[0]))):
        # Whoever comes first gets the place.
        scene.acting = table.shuffled(scene.acting)
    # A power is aimed before any tied blow has fallen. What the GM makes of something else must not stop
    # those blows, and a weapon that is set on a map waits to see where the charges go.
    first, then, last = [], [], []
    for turn in scene.acting:
        if turn.maneuver in table.fight.powers:
            first.append(turn)
        elif turn.maneuver in (IDLE, fighters[turn.who].status.braced):
            last.append(turn)
        else:
            then.append(turn)
    scene.acting = first + then + last


def midway(table: Table) -> bool:
    scene = table.scene
    coming = scene.acting or (scene.order[0] if scene.order else ())
    return bool(scene.grievous or (coming and coming[0].follows))


def busy(table: Table) -> bool:
    """Whether a segment is still open, or has left a free attack to be made."""
    scene = table.scene
    return bool(scene.acting or scene.changes or scene.following) or midway(table)


def _stops_for_a_fall(table: Table) -> bool:
    """Whether the fight is over, or a power or a test of morale may be due before it goes on."""
    over = table.scene.phase is not Phase.ATTEMPT and table.conclude()
    return over or bool(table.pending) or table.has_morale


def take_stock(table: Table) -> bool:
    """Between segments, notice who has fallen and which holds have failed. Says whether anyone fell."""
    fell, troubled = False, []
    for fighter in table.fighters:
        status = fighter.status
        if status.conditions or status.holds or status.pile is not None:
            troubled.append(fighter)
        elif not fighter.band:
            continue
        if not status.out and fighter.beaten:
            fell |= table.notice(fighter)
    for fighter in troubled:
        status = fighter.status
        if status.holds:
            review_holds(table, fighter)
        if pile := status.pile:
            table.maneuvers[pile.maneuver].figures.review(table, fighter, pile)
        for name in tuple(status.conditions):
            # The GM's time for a hold or the like ends with it, and is not left over for the next.
            if status.conditions[name].left and not fighter.is_under(name):
                fighter.lose(name)
    return fell


def _new_round(table: Table) -> None:
    for runner in [each for each in table.fighters if each.status.fleeing]:
        get_away(table, runner)
    if table.conclude():
        return
    bleeding = []
    for fighter in standing(table.fighters):
        effects.refresh(fighter)
        if fighter.status.bleeding:
            # Noted before any time runs out, so that bleeding for so many rounds costs as many points.
            time = fighter.status.conditions.get("bleeding")
            bleeding += [] if time and time.waiting else [(fighter, fighter.status.bleeding)]
    table.new_round()
    for fighter, rate in bleeding:
        table.tell(events.BLEEDS(fighter) if fighter.status.bleeding else events.BLEEDS_LAST(fighter))
        table.harm(fighter, rate)
    if bleeding or table.pending:
        table.scene.phase = Phase.BLEEDING
    else:
        declaring.call_for_declarations(table)


def _order_the_round(table: Table) -> None:
    scene, planners = table.scene, [each for each in table.fighters if each.status.plan is not None]
    timings, rolled = initiative.roll_initiative(table, planners)
    scene.order = list(rolled)
    muster(table, planners)
    for fighter in table.fighters:
        if fighter.status.exerted:
            pay_for_pumping(table, fighter)
    if planners and table.listening:
        table.tell(initiative.Ordered(planners[0], planners, timings, rolled, scene.order))
    # A turn that has moved to meet another may have left its own segment empty.
    scene.phase, scene.order = Phase.ACTING, list(filter(None, scene.order))


def muster(table: Table, planners: list[Fighter]) -> None:
    """Settle what depends on everyone's plans, and then forget them."""
    for fighter in planners:
        if stance := fighter.status.stance:
            table.maneuvers[stance.maneuver].figures.size_up(table, fighter)
        if (plan := fighter.status.plan) and plan.slots:
            turn = plan.slots[0].turn
            action_of(table, turn.maneuver).muster(table, turn)
    for fighter in planners:
        fighter.status.plan = None


def act(table: Table) -> None:
    turn = table.scene.acting.pop(0)
    fighter, action = table.fighters[turn.who], action_of(table, turn.maneuver)
    status = fighter.status
    if turn.follows:
        action.follow_up(table, turn)
    elif status.conditions and table.scene.phase is not Phase.ATTEMPT and table.loses_turn(fighter):
        effects.forfeit(table, fighter)
    else:
        if (fighter.band or status.conditions) and fighter.beaten:
            table.tell(events.ACTS_WHILE_FALLING(fighter))
        if not (status.circumstances and _offered(table, fighter, turn)):
            action.perform(table, turn)
    effects.end_step(table)


def _offered(table: Table, fighter: Fighter, turn: Turn) -> bool:
    """Let a maneuver that was not declared take over an attack, and say whether one did."""
    name = next((name for flag, name in fighter.offers.items() if fighter.has(flag)), None)
    if not name or not turn.weapon or action_of(table, turn.maneuver).offered_to:
        return False
    table.maneuvers[name].figures.offer(table, name, turn)
    return True
