"""One maneuver on its own, declared and played as in a fight but with no initiative."""

from bladework.engine import Attempt, Illegal
from bladework.systems.flare import effects, round
from bladework.systems.flare.fighter import Fighter, Table
from bladework.systems.flare.maneuvers.action import Aim, action_of
from bladework.systems.flare.maneuvers.exertion import pay_for_pumping
from bladework.systems.flare.situation import Phase, Scene


def start(table: Table, attempt: Attempt) -> None:
    fighters = table.fighters
    actor, target = fighters[attempt.actor], fighters[attempt.target]
    allies = [fighters[index] for index in attempt.allies]
    others = [fighters[index] for index in attempt.other_targets]
    action, aim = action_of(table, attempt.maneuver), Aim(target, allies, others)
    for fighter in (actor, target, *allies, *others):
        if not fighter.fighting:
            raise Illegal(f"{fighter} is out of the fight")
    if others and not action.takes_other_foes:
        raise Illegal("only a break-out takes more than one foe")
    if attempt.defense and "+" in attempt.defense:
        raise Illegal("exertion adds nothing to a dodge")
    _set_plans_aside(table, actor, target if attempt.defense else None)

    action.assume(table, attempt.maneuver, actor, target, aim)
    for extra in attempt.extras:
        _declare(table, extra, actor, aim)
    if attempt.defense:
        _declare(table, attempt.defense, target, Aim(actor), f"{target} cannot defend: ")
    _declare(table, attempt.maneuver, actor, aim)
    if action.allies_join:
        for ally in allies:
            _declare(table, attempt.maneuver, ally, Aim(target), f"{ally} cannot join: ")

    scene, planners = table.scene, [each for each in (actor, *allies, target) if each.status.plan]
    scene.order = [tuple(each.plan.slots[0].turn for each in planners if each.plan.slots)]
    round.muster(table, planners)
    scene.acting = list(scene.order.pop())
    if actor.status.exerted and attempt.extras:
        pay_for_pumping(table, actor)
    else:
        round.act(table)


def unsettled(table: Table) -> bool:
    return table.scene.phase is Phase.ATTEMPT


def _set_plans_aside(table: Table, actor: Fighter, defender: Fighter | None) -> None:
    """What others have declared still changes their defense, and the actor keeps any exertion just chosen."""
    effects.settle(table)
    if table.scene.phase is not Phase.DECLARING:
        effects.refresh(actor)
    actor.status.stride = actor.status.charging = 0
    if defender:
        defender.status.stance = None
    table.scene = Scene(Phase.ATTEMPT)
    for fighter in table.fighters:
        fighter.status.plan = None


def _declare(table: Table, name: str, fighter: Fighter, aim: Aim, whose: str = "") -> None:
    action = action_of(table, name)
    if reason := action.bar(table, fighter, aim):
        raise Illegal(whose + reason)
    action.declare(table, name, fighter, aim)
