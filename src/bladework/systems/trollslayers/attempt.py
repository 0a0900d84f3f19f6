"""One maneuver on its own, for `odds` and `resolve`. It is declared and carried out as in a fight."""

from bladework.engine import Attempt, Illegal, refuse, whole_routine
from bladework.systems.trollslayers import declaring
from bladework.systems.trollslayers.fighter import DEAD, Fighter, Table
from bladework.systems.trollslayers.maneuvers import ATTACK
from bladework.systems.trollslayers.maneuvers.hands import Grip
from bladework.systems.trollslayers.maneuvers.missiles import TakeAim
from bladework.systems.trollslayers.round import next_turn, note_shortfalls, set_in_motion
from bladework.systems.trollslayers.situation import Plan, Scene


def start(table: Table, attempt: Attempt) -> None:
    actor, target = table.fighters[attempt.actor], table.fighters[attempt.target]
    if not actor.fighting:
        raise Illegal(f"{actor} is out of the fight")
    if target.band == DEAD:
        raise Illegal(f"{target} is dead")
    if attempt.allies:
        raise Illegal("no maneuver in this game takes an ally")
    for fighter in (actor, target):
        note_shortfalls(table, fighter)
    plan = _clear_the_round(table, actor)
    # A weapon is drawn before the hands are chosen.
    for name in sorted(attempt.extras, key=lambda name: isinstance(table.maneuvers[name].figures, Grip)):
        refuse(declaring.bar(table, actor, plan, name))
        table.maneuvers[name].figures.take(table, actor, plan, name)
    name, action = attempt.maneuver, table.maneuvers[attempt.maneuver].figures
    refuse(declaring.bar(table, actor, plan, name) or action.bar_target(actor, target))
    if attempt.defense:
        refuse(None if target.fighting else f"{target} is unconscious")
        table.maneuvers[attempt.defense].figures.adopt(table, target, attempt.defense)
    if isinstance(action, TakeAim):
        rounds = action.assume_rounds(table, actor)
        declaring.declare(table, actor, plan, name, target)
        for _ in range(rounds):
            action.perform(table, actor, plan)
        name, plan = ATTACK.name, Plan()
    actor.status.plan = plan
    declaring.declare(table, actor, plan, name, target)
    if len(attempt.other_targets) > (len(plan.blows) > 1):
        raise Illegal("another target needs an extra attack, and all extra attacks go to the same one")
    if plan.blows[1:] and actor.status.in_hand in actor.routine_places:
        table.tell(whole_routine(actor))
    plan.later_target = (*attempt.other_targets, attempt.target)[0]
    set_in_motion(table, [actor])
    next_turn(table)


def unsettled(table: Table) -> bool:
    return bool(table.scene.injuries or table.scene.waiting)


def _clear_the_round(table: Table, actor: Fighter) -> Plan:
    """Others keep the stances that they have declared, and the actor any extras that it has just taken."""
    plan = actor.status.plan if table.scene.declarer == actor.index else None
    for fighter in table.fighters:
        fighter.status.plan = None
    actor.status.stance = ""
    table.scene = Scene()
    return plan or Plan()
