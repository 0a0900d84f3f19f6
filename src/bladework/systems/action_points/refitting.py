"""Mending a round after the GM has changed a fighter's sheet or its side."""

from msgspec import structs

from bladework.engine import Places, renumber_lying
from bladework.systems.action_points import effects
from bladework.systems.action_points.fighter import Fighter, Table
from bladework.systems.action_points.ground import opening, set_distance
from bladework.systems.action_points.sheet import Sheet
from bladework.systems.action_points.situation import Blow


def refit(table: Table, fighter: Fighter, before: Sheet) -> None:
    places, status, scene = Places(before.weapons, fighter.sheet.weapons), fighter.status, table.scene
    status.dropped = places.all_of(status.dropped)
    renumber_lying(fighter, places.of)
    held = places.of(status.in_hand)
    if held is None or (places.new_first and not status.borrowed):
        held = fighter.empty_handed if 0 in status.dropped else 0
    status.in_hand, status.struck = held, min(status.struck, len(fighter.routine))
    if not fighter.disarmed:
        fighter.lose("disarmed")
    for each in table.fighters:
        if (borrowed := each.status.borrowed) and borrowed[0] == fighter.index:
            place = places.of(borrowed[1])
            each.status.borrowed = None if place is None else (fighter.index, place)
    if scene.blow and scene.blow.attacker == fighter.index:
        scene.blow = structs.replace(scene.blow, weapon=places.of(scene.blow.weapon))


def stand_down(table: Table, fighter: Fighter, ally: Fighter) -> None:
    status, scene = fighter.status, table.scene
    if status.hold and status.hold.partner == ally.index:
        effects.end_hold(table, fighter)
    if status.plan and status.plan.target == ally.index:
        effects.drop_plan(table, fighter, "its target is now an ally")
    if scene.blow and (scene.blow.attacker, scene.blow.target) == (fighter.index, ally.index):
        scene.blow = Blow(ally.index)
    # Allies keep no distance.
    set_distance(fighter, ally, opening(fighter, ally))
