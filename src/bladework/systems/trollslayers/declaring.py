"""Declarations: what each fighter may do this round, and what it says it will."""

from bisect import bisect
from functools import partial

from bladework.engine import IDLE, Asks, Topic, bar_power, spoken
from bladework.systems.trollslayers import effects, events
from bladework.systems.trollslayers.fighter import Fighter, Table
from bladework.systems.trollslayers.maneuvers.action import TARGET, Action, Extra
from bladework.systems.trollslayers.maneuvers.attack import Attack, Offense, take_on, with_routine
from bladework.systems.trollslayers.maneuvers.feint import forgo_opening
from bladework.systems.trollslayers.maneuvers.hands import Grip, Rearm
from bladework.systems.trollslayers.maneuvers.missiles import TakeAim
from bladework.systems.trollslayers.maneuvers.power import UsePower
from bladework.systems.trollslayers.maneuvers.routine import Run
from bladework.systems.trollslayers.situation import Plan

MANEUVER = Topic("maneuver", "What does {who} declare?", Asks.ACTION)


def next_declaration(table: Table) -> None:
    """A step: the slowest who has yet to declare takes an extra, or declares an action."""
    scene = table.scene
    fighter = table.fighters[_draw_declarer(table) if scene.declarer is None else scene.declarer]
    plan = fighter.status.plan or Plan()
    name = table.choose(fighter, MANEUVER, fighter.menu, partial(_menu_bar, table, fighter, plan))
    scene.declarer = None
    if name == IDLE:
        fighter.status.plan = Plan(IDLE)
        if not fighter.idled_by:
            table.tell(events.PASSES(fighter))
        effects.lose_aim(table, fighter)
        return
    figures = table.maneuvers[name].figures
    fighter.status.plan = plan
    if isinstance(figures, Extra):
        figures.take(table, fighter, plan, name)
        scene.declarer = fighter.index
    else:
        foes = figures.targets(table, fighter) if figures.targeted else None
        target = None if foes is None else table.choose(fighter, TARGET, foes, about=figures)
        declare(table, fighter, plan, name, target)


def _draw_declarer(table: Table) -> int:
    waiting, fighters = table.scene.waiting, table.fighters
    slowest = fighters[waiting[0]].sheet.dexterity
    tied = bisect(waiting, slowest, key=lambda index: fighters[index].sheet.dexterity)
    return waiting.pop(table.lot(range(tied)) if tied > 1 else 0)


def bar(table: Table, fighter: Fighter, plan: Plan, name: str) -> str | None:
    """Why a maneuver cannot join the plan, whoever its target."""
    figures: Action | Extra = table.maneuvers[name].figures
    if isinstance(figures, Extra):
        return figures.bar(fighter, plan)
    if plan.grip and not isinstance(figures, Offense):
        return f"{spoken(plan.grip)} goes only with a melee attack"
    if plan.draw and isinstance(figures, Rearm):
        return "has already drawn a weapon this round"
    if table.powered and isinstance(figures, UsePower):
        return bar_power(table, fighter, name)
    return figures.bar(fighter)


def _menu_bar(table: Table, fighter: Fighter, plan: Plan, name: str) -> str | None:
    if reason := bar(table, fighter, plan, name):
        return reason
    figures = table.maneuvers[name].figures
    action = Offense() if isinstance(figures, Grip) else figures
    if isinstance(action, Extra) or not action.targeted:
        return None
    # On a map, one search serves for every foe.
    for foe in action.targets(table, fighter) if table.mapped else table.foes(fighter):
        if foe.fighting and (table.mapped or not action.bar_target(fighter, foe)):
            return None
    return "every foe is already in reach" if isinstance(action, Run) else "no foe is in reach"


def declare(table: Table, fighter: Fighter, plan: Plan, name: str, target: Fighter | None) -> None:
    """Commit the fighter to a legal action."""
    action: Action = table.maneuvers[name].figures
    status = fighter.status
    plan.action, plan.target = name, target.index if target else None
    table.tell(events.Declares(fighter, name, plan.grip, target))
    if target and (table.mapped or table.ground.crowded):
        plan.unseen = table.mapped and not table.ground.sees(target, fighter)
        if isinstance(action, Offense):
            take_on(table, fighter, target, fighter.weapon)
    action.declare(table, fighter, plan)
    if status.in_hand in fighter.routine_places and plan.blows and fighter.armed:
        plan.blows = with_routine(fighter, plan.blows)
    if plan.grip:
        plan.blows = table.maneuvers[plan.grip].figures.blows(plan.blows)
    if status.aim and not (isinstance(action, Attack | TakeAim) and status.aim.target == plan.target):
        effects.lose_aim(table, fighter)
    # Dropped as soon as no attack can use it, so that situations which differ only by its size merge.
    if status.opening and all(blow.feint for blow in plan.blows):
        forgo_opening(table, fighter)


def declared(table: Table, foe: Fighter, target: Fighter) -> str | None:
    plan = foe.status.plan
    if plan and plan.blows and plan.target == target.index:
        return "+".join(filter(None, [plan.action, plan.grip]))
    return None
