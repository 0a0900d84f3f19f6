"""The round: declare, roll initiative, move, attack, make extra attacks."""

from bladework.engine import IDLE, standing
from bladework.systems.trollslayers import declaring, effects, events, initiative, injury
from bladework.systems.trollslayers.fighter import FAILING, Fighter, Table
from bladework.systems.trollslayers.maneuvers.action import action_of
from bladework.systems.trollslayers.maneuvers.feint import age_opening
from bladework.systems.trollslayers.situation import Phase


def step(table: Table) -> None:
    scene = table.scene
    if scene.injuries:
        injury.take_stock(table, scene.injuries.pop(0))
    elif scene.phase is Phase.DECLARING:
        if scene.waiting or scene.declarer is not None:
            declaring.next_declaration(table)
        else:
            set_in_motion(table, initiative.roll_initiative(table))
    elif scene.waiting:
        next_turn(table)
    else:
        _new_round(table)


def midway(table: Table) -> bool:
    return bool(table.scene.injuries)


def set_in_motion(table: Table, order: list[Fighter]) -> None:
    """Everyone moves, the slowest first. Then their turns are lined up, the quickest first."""
    turns: dict[int, int] = {}
    for fighter in reversed(order):
        plan = fighter.status.plan
        assert plan
        action = action_of(table, plan)
        action.move(table, fighter, plan)
        if action.takes_turn:
            turns[fighter.index] = len(plan.blows) or 1
        else:
            fighter.status.plan = None
    passes = range(max(turns.values(), default=0))
    table.scene.waiting = [index for taken in passes for index in reversed(turns) if turns[index] > taken]
    table.scene.phase = Phase.ACTING


def next_turn(table: Table) -> None:
    fighter = table.fighters[table.scene.waiting.pop(0)]
    plan = fighter.status.plan
    assert plan
    if fighter.status.conditions and plan.action != IDLE and table.loses_turn(fighter):
        table.scene.waiting = [index for index in table.scene.waiting if index != fighter.index]
        plan.blows = []
    else:
        action_of(table, plan).act(table, fighter, plan)
    if not plan.blows:
        fighter.status.plan = None


def _new_round(table: Table) -> None:
    if table.conclude():
        return
    opening = table.scene.phase is Phase.OPENING
    stunned = [] if opening else [each for each in table.fighters if "stunned" in each.status.conditions]
    table.new_round()
    for fighter in table.fighters:
        if opening:
            note_shortfalls(table, fighter)
        elif not fighter.status.out:
            _wear_off(table, fighter, fighter in stunned)
    table.scene.phase = Phase.DECLARING
    table.scene.waiting = initiative.slowest_first(standing(table.fighters))


def note_shortfalls(table: Table, fighter: Fighter) -> None:
    if shortfalls := fighter.sheet.shortfalls:
        table.tell(events.BelowMinimum(fighter, f"no penalty for {fighter}, though {'; '.join(shortfalls)}"))


def _wear_off(table: Table, fighter: Fighter, was_stunned: bool) -> None:
    status = fighter.status
    age_opening(table, fighter)
    if status.aim and not table.ground.sees(fighter, table.fighters[status.aim.target]):
        effects.lose_aim(table, fighter)
    if fighter.band == FAILING or (was_stunned and not status.stun_served):
        table.impose(fighter, "reeling")
    status.stance, status.slowed, status.stun_served = "", was_stunned, False
    if fighter.band == FAILING:
        effects.stagger(fighter)
