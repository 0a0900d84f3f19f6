"""A condition, circumstance or position that the GM sets: making it, reading it back, and wording it."""

from bladework.engine import counted, edits, spoken
from bladework.engine.table import AnyTable
from bladework.journal.records import Mark


def make(table: AnyTable, mark: Mark) -> None:
    fighter = table.fighters[mark.who]
    match mark.what:
        case "condition" if mark.on:
            table.set_condition(fighter, mark.name, mark.rounds)
        case "condition":
            table.clear_condition(fighter, mark.name)
        case "circumstance":
            fighter.status.set_circumstance(mark.name, mark.on)
        case "position":
            edits.move(table, fighter, mark.feet)


def shown(table: AnyTable, mark: Mark) -> object:
    """What the fighter's card now says on the mark's subject."""
    fighter = table.fighters[mark.who]
    match mark.what:
        case "condition":
            conditions = table.fight.system.view(table, fighter).conditions
            return [each for each in conditions if each.name == mark.name]
        case "circumstance":
            return mark.name in fighter.status.circumstances
        case "position":
            return fighter.status.position


def words(table: AnyTable, mark: Mark) -> str:
    """`clears prone on Orc`."""
    fighter = table.fighters[mark.who]
    if mark.what == "position":
        return f"moves {fighter} to {mark.feet} feet"
    lasting = f" for {counted(mark.rounds, 'round')}" if mark.on and mark.rounds else ""
    return f"{'sets' if mark.on else 'clears'} {spoken(mark.name)} on {fighter}{lasting}"
