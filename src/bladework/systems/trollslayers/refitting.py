"""Mending a round after the GM has changed a fighter's sheet or its side."""

from msgspec import structs

from bladework.engine import Places
from bladework.systems.trollslayers import effects
from bladework.systems.trollslayers.fighter import Fighter, Table
from bladework.systems.trollslayers.sheet import Sheet


def refit(table: Table, fighter: Fighter, before: Sheet) -> None:
    places, status = Places(before.weapons, fighter.sheet.weapons), fighter.status
    status.thrown, status.unloaded = places.all_of(status.thrown), places.all_of(status.unloaded)
    held = places.of(status.in_hand)
    if places.new_first or (held is None and before.weapons):
        status.in_hand = 0
        status.set_circumstance("sheathed", 0 in status.thrown)
        effects.lose_aim(table, fighter)
    else:
        status.in_hand = held or 0
    if plan := status.plan:
        plan.weapon = places.of(plan.weapon) or 0
        plan.blows = [structs.replace(each, weapon=places.of(each.weapon)) for each in plan.blows]
    if fighter.sheet.mounted != before.mounted:
        status.set_circumstance("mounted", fighter.sheet.mounted)


def stand_down(table: Table, fighter: Fighter, ally: Fighter) -> None:
    effects.forget_target(fighter, ally)
