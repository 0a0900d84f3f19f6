"""What befalls a fighter besides damage: spent actions, a lost weapon or hold, and leaving the round."""

from collections import Counter

from bladework.engine import FALLEN, Wording, standing, take_item, throw_item
from bladework.systems.action_points import events
from bladework.systems.action_points.fighter import Fighter, Table
from bladework.systems.action_points.ground import forget_distances, reach_in_feet
from bladework.systems.action_points.situation import Blow


def spend(table: Table, fighter: Fighter, actions: int) -> None:
    fighter.status.actions -= actions
    if not fighter.status.actions:
        end_turns(table, fighter)


def end_turns(table: Table, fighter: Fighter) -> None:
    """The fighter takes no further maneuver in this round."""
    scene = table.scene
    if fighter.index in scene.waiting:
        if scene.waiting[0] == fighter.index:
            scene.chosen = ()
        scene.waiting.remove(fighter.index)


def rouse(table: Table, comer: Fighter) -> None:
    """Foes who were standing their ground take turns again, if the comer is now at hand."""
    scene = table.scene
    watchers = (table.fighters[index] for index in scene.watching)
    for each in sorted(watchers, key=lambda each: each.name):
        if each.side != comer.side and each.within(reach_in_feet(each.next_weapon.reach), [comer]):
            scene.watching = tuple(index for index in scene.watching if index != each.index)
            if each.status.actions and each.index not in scene.waiting:
                scene.waiting.append(each.index)


def drop_plan(table: Table, fighter: Fighter, reason: str = "") -> None:
    """Strike out any unfinished maneuver. With a reason, the log says that it is lost."""
    if plan := fighter.status.plan:
        if reason:
            table.tell(events.ABANDONED(fighter, name=plan.action, reason=reason))
        fighter.status.plan = None
        if fighter.index in table.scene.finishing:
            table.scene.finishing.remove(fighter.index)


def get_up(table: Table, fighter: Fighter) -> None:
    if fighter.fighting:
        table.tell(events.STOOD(fighter))
    else:
        fighter.gain("prone")


def drop_weapon(table: Table, fighter: Fighter, told: Wording = events.DISARMED) -> None:
    status = fighter.status
    if fighter.weapon.hands:
        table.tell(told(fighter, weapon=fighter.weapon.name))
        if status.borrowed:
            _let_go(table, fighter)
        else:
            status.dropped = tuple(sorted((*status.dropped, status.in_hand)))
            if table.mapped:
                throw_item(table.grid, fighter, status.in_hand, fighter)
        status.in_hand = fighter.empty_handed
        if plan := status.plan:
            action, *extras = (table.maneuvers[name].figures for name in (plan.action, *plan.extras))
            if action.attacks and not any(each.bare_handed for each in extras):
                drop_plan(table, fighter, "the weapon is gone")


def _let_go(table: Table, fighter: Fighter) -> None:
    """Another's weapon is left where the fighter stands."""
    if borrowed := fighter.status.borrowed:
        fighter.status.borrowed = None
        throw_item(table.grid, table.fighters[borrowed[0]], borrowed[1], fighter)


def wield(table: Table, fighter: Fighter, place: int, owner: Fighter | None = None) -> None:
    status, owner = fighter.status, owner or fighter
    _let_go(table, fighter)
    if table.mapped:
        # The GM can hand a weapon back to its owner, whoever has picked it up.
        for each in table.fighters:
            if each.status.borrowed == (owner.index, place):
                drop_weapon(table, each)
        take_item(owner, place)
    if owner is fighter:
        status.in_hand, status.dropped = place, tuple(each for each in status.dropped if each != place)
    else:
        status.in_hand, status.borrowed = fighter.empty_handed, (owner.index, place)
    fighter.lose("disarmed")
    table.tell(events.ARMED(fighter, weapon=fighter.weapon.name))


def end_hold(table: Table, fighter: Fighter) -> None:
    if hold := fighter.status.hold:
        partner = table.fighters[hold.partner]
        table.tell(events.PARTED(fighter, partner=partner))
        for each in (fighter, partner):
            each.status.hold = None
            each.lose("held", "holding")
            drop_plan(table, each, "the hold has ended")


def displaced(table: Table, fighter: Fighter) -> None:
    """A power or the GM has moved it."""
    end_hold(table, fighter)
    if table.mapped:
        forget_distances(fighter, table.fighters)


def lose_turns(table: Table, fighter: Fighter) -> None:
    """A condition keeps the fighter from acting in this round."""
    drop_plan(table, fighter, "the turn is lost")
    end_turns(table, fighter)


def collapse(table: Table, fighter: Fighter) -> None:
    fighter.gain("prone")
    if not fighter.band:
        drop_weapon(table, fighter, events.GOES_DOWN)


def withdraw(table: Table, fighter: Fighter) -> None:
    scene, status = table.scene, fighter.status
    drop_plan(table, fighter)
    end_hold(table, fighter)
    spend(table, fighter, status.actions)
    count_heads(table)
    if scene.blow and fighter.index in (scene.blow.attacker, scene.blow.target):
        scene.blow = Blow(scene.blow.target)
    if status.out == FALLEN:
        # One whom the GM revives is awake and prone, with its weapons as they were.
        fighter.lose("unconscious", "disarmed")
        fighter.gain("prone")
        status.intercepted, status.revealed, status.attacked_by = False, False, ()
        forget_distances(fighter, table.fighters)
        _let_go(table, fighter)


def count_heads(table: Table) -> None:
    table.scene.headcount = dict(Counter(fighter.side for fighter in standing(table.fighters)))
