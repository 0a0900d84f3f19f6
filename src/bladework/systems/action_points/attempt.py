"""One maneuver on its own, as `odds` and `resolve` take it."""

from bladework.engine import NONE, Assumed, Attempt, Illegal, counted, refuse
from bladework.systems.action_points import effects
from bladework.systems.action_points.declaring import bar_declaring, on_foot, set_out, with_weapon
from bladework.systems.action_points.fighter import Fighter, Table
from bladework.systems.action_points.maneuvers.action import Deed, move_of
from bladework.systems.action_points.maneuvers.defense import bar_defense


def start(table: Table, attempt: Attempt) -> None:
    who, foe = table.fighters[attempt.actor], table.fighters[attempt.target]
    if attempt.other_targets:
        raise Illegal("a maneuver has only one target")
    if not who.fighting:
        raise Illegal(f"{who} is not {'in the fight' if who.spared else 'conscious'}")
    move = move_of(who, attempt.maneuver, (*attempt.extras, *_picked(table, who, attempt)))
    _set_round_aside(table, who, foe)
    deed = Deed(table, who, move, foe)
    deed.defense = attempt.defense or NONE
    move.action.assume(deed)
    refuse(move.bar(table, who) or bar_declaring(table, who, move, foe))
    if reason := bar_defense(deed, deed.defense):
        refuse(f"{foe} cannot defend: {reason}")
    if table.mapped and on_foot(deed):
        set_out(deed)
        return
    deed.move = move = with_weapon(table, who, move, foe)
    deed.weapon, whole = move.weapon(who), move.cost(who)
    if whole > who.status.actions:
        owed = counted(whole - move.down_payment(who), "action")
        table.tell(Assumed(who, f"that the maneuver ends in the next round, with {owed} paid then"))
        who.status.actions = whole
    deed.carry_out(whole)


def _picked(table: Table, who: Fighter, attempt: Attempt) -> list[str]:
    """The extensions already on the maneuver in hand, so that a question's options are priced with them."""
    scene, plan = table.scene, who.status.plan
    picked = scene.chosen if scene.waiting[:1] == [who.index] else ()
    if plan and plan.action == attempt.maneuver and scene.finishing[:1] == [who.index]:
        picked = plan.extras
    return [name for name in picked if name not in attempt.extras]


def _set_round_aside(table: Table, who: Fighter, foe: Fighter) -> None:
    """The doer has a whole pool. So has the foe, unless a round is under way."""
    scene, pool = table.scene, table.rules.actions_per_round
    if not scene.waiting and not scene.finishing:
        foe.status.actions = pool
    who.status.actions = pool
    if who.status.struck == len(who.routine):
        who.status.struck = 0
    scene.chosen, scene.blow = (), None
    effects.drop_plan(table, who)
    effects.count_heads(table)
