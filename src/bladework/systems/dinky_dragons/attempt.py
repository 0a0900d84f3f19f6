"""One maneuver on its own, for `odds` and `resolve`. It is declared and carried out as in a fight."""

from bladework.engine import Assumed, Attempt, Illegal, refuse, spoken, whole_routine
from bladework.systems.dinky_dragons import declaring, effects, initiative
from bladework.systems.dinky_dragons.fighter import Fighter, Table
from bladework.systems.dinky_dragons.maneuvers.action import Defense
from bladework.systems.dinky_dragons.maneuvers.attack import (
    NOBODY_IN_REACH,
    Offense,
    begin_turn,
    make_attack,
    out_of_reach,
)
from bladework.systems.dinky_dragons.maneuvers.blows import take_back_blow
from bladework.systems.dinky_dragons.situation import Phase, Scene


def start(table: Table, attempt: Attempt) -> None:
    actor = table.fighters[attempt.actor]
    order = table.scene.waiting if table.scene.phase is Phase.ACTING else None
    _clear_the_round(table, actor)
    if len(attempt.extras) > 1:
        raise Illegal("an attack can try for a stun or a knockout, not both")
    for extra in attempt.extras:
        refuse(declaring.bar(table, actor, extra))
        actor.status.extra = extra
    action = actor.figures[attempt.maneuver]
    if (reason := declaring.bar(table, actor, attempt.maneuver)) != NOBODY_IN_REACH:
        refuse(reason)  # An attack has a better reason to give, which names its target.
    if isinstance(action, Offense):
        _attack(table, attempt, action, order)
    else:
        action.perform_alone(table, actor, attempt)


def unsettled(table: Table) -> bool:
    return bool(table.scene.turn or table.scene.struck)


def _clear_the_round(table: Table, actor: Fighter) -> None:
    """Give the actor a fresh turn. Others keep the Blows that they have declared."""
    take_back_blow(table, actor)
    if actor.status.pinning is not None:
        table.tell(Assumed(actor, "that the pin is let go"))
        effects.let_go(table, actor)
    table.scene = Scene(Phase.ATTEMPT)
    table.ground.round_begins()
    for fighter in table.fighters:
        fighter.status.plan = fighter.status.extra = ""
        fighter.status.ready = fighter.status.delayed = False
        fighter.status.parried_by = ()


def _attack(table: Table, attempt: Attempt, offense: Offense, order: list[int] | None) -> None:
    actor, name, defends = table.fighters[attempt.actor], attempt.maneuver, attempt.defense
    targets = [table.fighters[index] for index in (attempt.target, *attempt.other_targets)]
    if len(targets) > (1 if offense.keeps_target and not (offense.leads_routine and actor.routine) else 2):
        raise Illegal(f"{spoken(name)} cannot be spread over {len(targets)} targets")
    for each in targets:
        refuse(offense.bar_target(actor, each))
    target, means = targets[0], offense.means(table, actor)
    arms = [swing.arm for swing in offense.swings(table, actor, name, means)]
    refuse(out_of_reach(actor, target, arms[0], actor.pace))
    if table.mapped:
        effects.walk(table, actor, target, actor.pace, arms[0].reach)
    for each in targets[1:]:
        refuse(out_of_reach(actor, each, arms[-1], 0))
    defense: Defense | None = target.figures.get(defends or "")
    if defends:
        reasons = (
            [defense.bar_against(table, target, arm) for arm in arms] if defense else ["nothing adds to it"]
        )
        if all(reasons):
            raise Illegal(f"{target} cannot {spoken(defends)}: {reasons[0]}")
    if arms[0].row.needs_preparing and not actor.status.prepared:
        actor.status.prepared = True
        table.tell(Assumed(actor, f"that a turn has gone to preparing the {arms[0].name}"))
    if target.has("ambushed"):
        initiative.notice_ambush(table, target)
    offense.declare(table, actor, name, early=True)
    turn = begin_turn(table, actor, name, means)
    if turn.rest:
        table.tell(whole_routine(actor))
    turn.target, turn.next_target = target.index, targets[-1].index
    if defends and defense:
        defense.adopt(table, target, defends, turn, order)
    make_attack(table, turn)
