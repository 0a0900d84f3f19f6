"""Mending a round after the GM has changed a fighter's sheet or its side."""

from bladework.engine import Places, renumber_lying, renumbered
from bladework.systems.dinky_dragons import effects
from bladework.systems.dinky_dragons.fighter import Fighter, Table
from bladework.systems.dinky_dragons.maneuvers.attack import finish
from bladework.systems.dinky_dragons.sheet import Sheet
from bladework.systems.dinky_dragons.situation import BARE_HANDS


def refit(table: Table, fighter: Fighter, before: Sheet) -> None:
    sheet, status = fighter.sheet, fighter.status
    places = Places(before.weapons, sheet.weapons)

    def number(item: int) -> int | None:
        """Weapons that it has picked up come after the sheet's."""
        found = item - len(before.weapons)
        return len(sheet.weapons) + found if found >= 0 else places.of(item)

    status.thrown = renumbered(status.thrown, number)
    renumber_lying(fighter, number)
    held = BARE_HANDS if status.in_hand == BARE_HANDS else number(status.in_hand)
    if held is None or places.new_first:
        held, status.prepared = next(iter(fighter.carried()), len(fighter.arms)), False
    status.in_hand = held
    status.vials_used = min(status.vials_used, sheet.antidotes)
    if sheet.mounted != before.mounted:
        status.set_circumstance("mounted", sheet.mounted)
    if sheet.poisoned != before.poisoned:
        fighter.lose(*effects.POISONS.values())
        if sheet.poisoned:
            table.set_condition(fighter, effects.POISONS[sheet.poisoned])


def stand_down(table: Table, fighter: Fighter, ally: Fighter) -> None:
    if fighter.status.pinning == ally.index:
        effects.let_go(table, fighter)
    if (turn := table.scene.turn) and (turn.actor, turn.target) == (fighter.index, ally.index):
        if turn.free:
            finish(table, turn)
        else:
            turn.target = None
