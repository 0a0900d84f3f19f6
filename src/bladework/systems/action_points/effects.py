"""What befalls a fighter besides damage: spent actions, a lost weapon or hold, and leaving the round."""

from collections import Counter

from bladework.engine import FALLEN, Wording, standing
from bladework.systems.action_points import events
from bladework.systems.action_points.fighter import BANDS, Fighter, Table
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
        status.dropped = tuple(sorted((*status.dropped, status.in_hand)))
        status.in_hand = fighter.naturals[0] if fighter.naturals else len(fighter.sheet.weapons) - 1
        if plan := status.plan:
            action, *extras = (table.maneuvers[name].figures for name in (plan.action, *plan.extras))
            if action.attacks and not any(each.bare_handed for each in extras):
                drop_plan(table, fighter, "the weapon is gone")


def wield(table: Table, fighter: Fighter, place: int) -> None:
    fighter.status.in_hand = place
    fighter.status.dropped = tuple(each for each in fighter.status.dropped if each != place)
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
        BANDS.forget(fighter, table.fighters)


def count_heads(table: Table) -> None:
    table.scene.headcount = dict(Counter(fighter.side for fighter in standing(table.fighters)))
