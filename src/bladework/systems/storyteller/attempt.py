"""One maneuver on its own, with a whole pool, for `odds` and `resolve`."""

from bladework.engine import Assumed, Attempt, Illegal, refuse, spoken, whole_routine
from bladework.systems.storyteller.declaring import close_declarations
from bladework.systems.storyteller.fighter import Fighter, Table
from bladework.systems.storyteller.maneuvers import natural
from bladework.systems.storyteller.maneuvers.action import action_of
from bladework.systems.storyteller.maneuvers.attack import Attack
from bladework.systems.storyteller.round import clear_round, next_turn, under_way
from bladework.systems.storyteller.situation import LoneAttempt, Phase, Scene


def start(table: Table, attempt: Attempt) -> None:
    who = table.fighters[attempt.actor]
    named = [table.fighters[index] for index in dict.fromkeys((attempt.target, *attempt.other_targets))]
    segment = who.status.segment
    table.scene = Scene(Phase.ACTING, trial=LoneAttempt(attempt.target, attempt.defense))
    for each in table.fighters:
        clear_round(each)
        each.status.felt = None
    if who.status.out:
        raise Illegal(f"{who} is out of the fight")
    name = _maneuver(table, who, attempt)
    action = action_of(table, name)
    action.set_stage(table, who, named[0], segment)
    refuse(natural.bar(table, who, name))
    weapon = natural.pick_weapon(table, who, name)
    with who.using(weapon):
        if seen := action.met_as(table, who, name):
            _check_targets(table, who, seen, named[: action.targets], attempt.defense)
    if isinstance(action, Attack):
        natural.declare_attack(table, who, name, weapon, named)
        if who.routine and who.status.plan[1:]:
            table.tell(whole_routine(who))
    else:
        action.declare_alone(table, who, name, named)
    close_declarations(table)
    if table.scene.segments:
        next_turn(table)


def unsettled(table: Table) -> bool:
    return bool(table.scene.struck) or under_way(table.scene)


def _maneuver(table: Table, who: Fighter, attempt: Attempt) -> str:
    """A defense is priced against the attacker's basic attack, which is not a Strike for everyone."""
    if attempt.defense and attempt.maneuver == table.fight.system.basic_attack and not who.melee_armed:
        table.tell(Assumed(who, f"a {spoken(who.plainest_attack)}, for want of a melee weapon"))
        return who.plainest_attack
    return attempt.maneuver


def _check_targets(table: Table, who: Fighter, name: str, named: list[Fighter], defense: str | None) -> None:
    attack: Attack = table.maneuvers[name].figures
    for target in named:
        refuse(attack.bar_attacking(table, who, target))
    refuse(attack.bar_together(table, who, named))
    if table.mapped and len(named) < attack.targets:
        refuse(None if attack.options(table, who, named) else "needs a second target")
    threat = attack.threat(table, who)
    if defense and (reason := table.maneuvers[defense].figures.bar_now(table, named[0], threat)):
        raise Illegal(f"{named[0]} cannot {spoken(defense)}: {reason}")
