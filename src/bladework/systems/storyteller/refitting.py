"""Mending a round after the GM has changed a fighter's sheet or its side."""

from functools import partial

from bladework.engine import Places, renumber_lying
from bladework.systems.storyteller import effects, injury
from bladework.systems.storyteller.fighter import Fighter, Table
from bladework.systems.storyteller.sheet import Sheet
from bladework.systems.storyteller.situation import EMPTY_HANDED, FOUND


def refit(table: Table, fighter: Fighter, before: Sheet) -> None:
    places, status = Places(before.weapons, fighter.sheet.weapons), fighter.status

    def number(holder: Fighter, item: int) -> int | None:
        """What the holder now calls the weapon, or None if it is gone."""
        if item == EMPTY_HANDED or holder.whose(item)[0] != fighter.index:
            return item
        place = places.of(item % FOUND)
        return None if place is None else item - item % FOUND + place

    status.lost = places.all_of(status.lost)
    for order in status.plan:
        order.weapon = None if order.weapon is None else number(fighter, order.weapon)
    for each in table.fighters:
        renumber_lying(each, partial(number, each))
        held = number(each, each.status.in_hand)
        if held is None or (each is fighter and places.new_first):
            first = each is fighter and fighter.sheet.weapons and 0 not in status.lost
            _change_hands(table, each, 0 if first else EMPTY_HANDED)
        else:
            each.status.in_hand = held
    if fighter.sheet.arrows_set_out != before.arrows_set_out:
        (fighter.gain if fighter.sheet.arrows_set_out else fighter.lose)("arrows-set-out")
    # The band that it still feels was one of the old track's.
    injury.take_stock(table)


def _change_hands(table: Table, who: Fighter, number: int) -> None:
    who.status.in_hand = number
    if who.status.clinch and who.status.clinch.locks_weapon:
        effects.part(table, who)


def stand_down(table: Table, fighter: Fighter, ally: Fighter) -> None:
    """An attack that was declared on the ally finds another target when it comes, as after a fall."""
    if fighter.status.clinch and fighter.status.clinch.foe == ally.index:
        effects.part(table, fighter)
    ally.status.attackers = tuple(each for each in ally.status.attackers if each != fighter.index)
    pair = fighter.index, ally.index
    table.scene.outcomes = [each for each in table.scene.outcomes if (each.by, each.who) != pair]
