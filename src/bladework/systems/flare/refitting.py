"""Mending a round after the GM has changed a fighter's sheet or its side."""

from collections.abc import Callable
from functools import partial

from msgspec import structs

from bladework.engine import Places, renumber_lying, renumbered
from bladework.systems.flare import effects, events
from bladework.systems.flare.fighter import FOREIGN, Fighter, Table
from bladework.systems.flare.maneuvers.action import action_of
from bladework.systems.flare.maneuvers.disarm import Disarm
from bladework.systems.flare.maneuvers.routine import PickUp
from bladework.systems.flare.sheet import EMPTY, Sheet
from bladework.systems.flare.situation import BASIC_ATTACK, Catch, Drop, Seize, Turn


def refit(table: Table, fighter: Fighter, before: Sheet) -> None:
    sheet, places = fighter.sheet, Places(before.weapons, fighter.sheet.weapons)
    own = {before.fists.number: sheet.fists.number}
    for place, weapon in enumerate(before.weapons):
        if (now := places.of(place)) is not None:
            own[weapon.number] = sheet.weapons[now].number
    if before.shield and sheet.shield:
        own[before.shield.number] = sheet.shield.number

    def number(holder: int, item: int) -> int | None:
        """What the holder now calls the item, or None if it is gone."""
        place, mine = divmod(item, FOREIGN)
        if item == EMPTY or (place or holder + 1) != fighter.index + 1:
            return item
        return place * FOREIGN + own[mine] if mine in own else None

    for each in table.fighters:
        _renumber_items(each, partial(number, each.index))
    if _opening_grip(before) != _opening_grip(sheet):
        status = fighter.status
        lost = status.dropped + status.taken
        status.in_hand, status.off_hand = (EMPTY if each in lost else each for each in sheet.hands)
    _rewrite_turns(table, partial(_renumbered_turn, table, number))
    table.scene.changes = [
        structs.replace(each, item=item) if isinstance(each, Drop | Catch) else each
        for each in table.scene.changes
        if not isinstance(each, Drop | Catch) or (item := number(each.who, each.item))
    ]


def _opening_grip(sheet: Sheet) -> list[str | None]:
    names = {each.number: each.name for each in (*sheet.weapons, sheet.shield) if each}
    return [names.get(each) for each in sheet.hands]


def _renumber_items(holder: Fighter, number: Callable[[int], int | None]) -> None:
    status = holder.status
    status.in_hand, status.off_hand = number(status.in_hand) or EMPTY, number(status.off_hand) or EMPTY
    status.dropped, status.taken, status.gained = (
        renumbered(each, number) for each in (status.dropped, status.taken, status.gained)
    )
    renumber_lying(holder, number)


def _renumbered_turn(table: Table, number: Callable[[int, int], int | None], turn: Turn) -> Turn | None:
    """An attack with a weapon that is gone is made with the one in hand. A turn spent fetching it is lost."""
    action, option = action_of(table, turn.maneuver), turn.option
    if isinstance(action, Disarm) and turn.target is not None:
        option = number(turn.target, option) or EMPTY
    elif isinstance(action, PickUp) and not (option := number(turn.who, option) or EMPTY):
        return None
    weapon = number(turn.who, turn.weapon)
    return structs.replace(
        turn, weapon=table.fighters[turn.who].weapon.number if weapon is None else weapon, option=option
    )


def stand_down(table: Table, fighter: Fighter, ally: Fighter) -> None:
    """An attack that was declared on the ally is a plain strike at whatever foe is in reach when it comes."""
    pair = fighter.index, ally.index

    def turned(turn: Turn) -> Turn | None:
        if (turn.who, turn.target) != pair:
            return turn
        return Turn(turn.who, BASIC_ATTACK, None, turn.weapon) if turn.weapon and not turn.follows else None

    if fighter.status.holding == ally.index:
        effects.let_go(fighter, ally)
        table.tell(events.LETS_GO(fighter, held=ally))
    effects.leave_pile(fighter, ally)
    _rewrite_turns(table, turned)
    table.scene.changes = [
        each
        for each in table.scene.changes
        if not (isinstance(each, Seize) and (each.hold.by, each.who) == pair)
    ]


def _rewrite_turns(table: Table, rewritten: Callable[[Turn], Turn | None]) -> None:
    """Every turn that is still to come. None strikes one out."""
    scene = table.scene
    scene.acting, scene.following = (
        list(filter(None, map(rewritten, turns))) for turns in (scene.acting, scene.following)
    )
    scene.order = list(filter(None, (tuple(filter(None, map(rewritten, group))) for group in scene.order)))
    for fighter in table.fighters:
        if plan := fighter.status.plan:
            slots = (
                structs.replace(each, turn=turn) for each in plan.slots if (turn := rewritten(each.turn))
            )
            fighter.status.plan = structs.replace(plan, slots=tuple(slots))
