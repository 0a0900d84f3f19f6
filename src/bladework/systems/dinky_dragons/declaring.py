"""Declarations: what each fighter may do this round, and what it says it will."""

from functools import partial

from bladework.engine import IDLE, NONE, Asks, Topic, spoken
from bladework.systems.dinky_dragons import initiative
from bladework.systems.dinky_dragons.fighter import Fighter, Table
from bladework.systems.dinky_dragons.maneuvers.action import Action, Extra
from bladework.systems.dinky_dragons.maneuvers.attack import Offense
from bladework.systems.dinky_dragons.maneuvers.blows import blows_left, quick_blows
from bladework.systems.dinky_dragons.situation import Phase

MANEUVER = Topic("maneuver", "What does {who} do this round?", Asks.ACTION)
CUT_IN = Topic("cut-in", "Does {who} cut in ahead of {against} with a Blow?", Asks.EXTRA)


def bar(table: Table, fighter: Fighter, name: str) -> str | None:
    """Why the fighter cannot choose this."""
    action: Action = fighter.figures[name]
    reason = action.bar_declaring(table, fighter, name) or bar_turn(table, fighter, name)
    if not reason and isinstance(action, Extra) and not _has_carrier(table, fighter):
        return "has no attack in reach to make it with" if table.mapped else "has no attack to make it with"
    return reason


def _has_carrier(table: Table, fighter: Fighter) -> bool:
    """Whether some attack is open that could carry an extra."""
    return any(
        not (bar(table, fighter, name) or fighter.figures[name].bar_extra(fighter))
        for name in fighter.maneuvers_of(Offense)
        if name not in fighter.ruled_out
    )


def bar_turn(table: Table, fighter: Fighter, name: str) -> str | None:
    """Why the fighter cannot spend its turn on this."""
    if reason := bar_doing(table, fighter, name):
        return reason
    if not isinstance(action := fighter.figures[name], Offense):
        return None
    for foe in table.foes(fighter):
        if not (foe.status.out and foe.gone):
            return action.bar_reach(table, fighter, name) if table.mapped else None
    return "there is no foe to attack"


def bar_doing(table: Table, fighter: Fighter, name: str, free: bool = False) -> str | None:
    """Why the fighter cannot do this now, along with any extra already chosen. A `free` attack has none."""
    action: Action = fighter.figures[name]
    if "pinned" in fighter.status.conditions and isinstance(action, Offense | Extra):
        return "cannot attack while pinned"
    reason, extra = fighter.helpless or action.bar(table, fighter), fighter.status.extra
    if reason or free or not extra:
        return reason
    if not isinstance(action, Offense):
        return f"cannot go with a {spoken(extra)} attempt"
    reason = fighter.figures[extra].bar(table, fighter) or action.bar_extra(fighter)
    return f"cannot go with a {spoken(extra)} attempt: {reason}" if reason else None


def open_declarations(table: Table) -> None:
    """Only a Blow needs declaring. The first round asks everyone, so nobody's first choice is a parry."""
    scene, free = table.scene, filter(_may_declare, table.fighters)
    declarers = [each for each in free if scene.phase is Phase.OPENING or _has_blow(table, each)]
    scene.phase = Phase.DECLARING
    scene.waiting = [each.index for each in reversed(table.ranked(declarers, Fighter.precedence))]
    if not (scene.waiting or table.pending):
        initiative.set_order(table)


def _may_declare(fighter: Fighter) -> bool:
    """Those in a pin choose when its contest has been rolled."""
    return not (fighter.helpless or fighter.on_the_ground)


def _has_blow(table: Table, fighter: Fighter) -> bool:
    return any(not fighter.figures[name].bar(table, fighter) for name in blows_left(fighter))


def next_declaration(table: Table) -> None:
    waiting = table.scene.waiting
    if waiting:
        if _may_declare(fighter := table.fighters[waiting[0]]):
            choose_plan(table, fighter, early=True)
        del waiting[0]
    if not waiting:
        initiative.set_order(table)


def choose_plan(table: Table, fighter: Fighter, early: bool) -> None:
    """Ask for a maneuver and declare it. An extra asks once more, for what carries it."""
    barred = partial(bar, table, fighter)
    name = table.choose(fighter, MANEUVER, fighter.menu, barred)
    if isinstance(fighter.figures.get(name), Extra):
        fighter.status.extra = name
        name = table.choose(fighter, MANEUVER, fighter.menu, barred)
    if name == IDLE:
        fighter.status.plan, fighter.status.extra = IDLE, ""
    else:
        fighter.figures[name].declare(table, fighter, name, early)


def someone_cuts_in(table: Table, next_up: Fighter) -> bool:
    """Ask each undecided fighter whom a quick Blow would put ahead of the one about to act."""
    mark, scene = next_up.precedence(), table.scene
    for fighter in [table.fighters[index] for index in scene.waiting[1:] if index in scene.watching]:
        gains = {name: fighter.figures[name].initiative for name in quick_blows(fighter)}
        blows = [name for name, gain in gains.items() if fighter.precedence(gain) <= mark]
        if not blows or not _may_declare(fighter):
            continue
        barred = partial(_bar_cutting_in, table, fighter)
        name = table.choose(fighter, CUT_IN, [NONE, *blows], barred, against=next_up)
        if name != NONE:
            initiative.stop_watching(table, fighter)
            fighter.figures[name].declare(table, fighter, name, early=False)
            return True
    return False


def _bar_cutting_in(table: Table, fighter: Fighter, name: str) -> str | None:
    return None if name == NONE else bar(table, fighter, name)


def declared(table: Table, foe: Fighter, target: Fighter) -> str | None:
    """A declared attack has no target yet, so it may come at anyone."""
    status = foe.status
    attacks = isinstance(foe.figures.get(status.plan), Offense)
    return "+".join(filter(None, [status.plan, status.extra])) if attacks else None
