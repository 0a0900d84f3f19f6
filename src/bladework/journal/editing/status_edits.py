"""A condition, circumstance or position that the GM sets: making it, reading it back, and wording it."""

from bladework.engine import counted, edits, spoken
from bladework.engine.grid.bearings import FACINGS
from bladework.engine.table import AnyTable
from bladework.journal.records import StatusEdit


def make(table: AnyTable, edit: StatusEdit) -> None:
    fighter = table.fighters[edit.who]
    match edit.what:
        case "condition" if edit.on:
            table.set_condition(fighter, edit.name, edit.rounds)
        case "condition":
            table.clear_condition(fighter, edit.name)
        case "circumstance":
            fighter.status.set_circumstance(edit.name, edit.on)
        case "position":
            edits.move(table, fighter, edit.feet)
        case "square":
            edits.move(table, fighter, edit.square)
    if edit.facing is not None:
        fighter.status.facing, fighter.status.faces_hidden = edit.facing, False


def shown(table: AnyTable, edit: StatusEdit) -> object:
    """What the fighter's card now says on the edit's subject."""
    fighter = table.fighters[edit.who]
    match edit.what:
        case "condition":
            conditions = table.fight.system.view(table, fighter).conditions
            return [each for each in conditions if each.name == edit.name]
        case "circumstance":
            return edit.name in fighter.status.circumstances
        case "position":
            return fighter.status.position
        case "square":
            return fighter.status.position, None if edit.facing is None else fighter.status.facing
        case "facing":
            return fighter.status.facing


def words(table: AnyTable, edit: StatusEdit) -> str:
    """`clears prone on Orc`."""
    fighter = table.fighters[edit.who]
    if edit.what == "position":
        return f"moves {fighter} to {edit.feet} feet"
    facing = "" if edit.facing is None else FACINGS[edit.facing]
    if edit.what == "square":
        return f"moves {fighter} to {table.grid.board.name(edit.square)}{facing and f', facing {facing}'}"
    if edit.what == "facing":
        return f"moves {fighter} to face {facing}"
    lasting = f" for {counted(edit.rounds, 'round')}" if edit.on and edit.rounds else ""
    return f"{'sets' if edit.on else 'clears'} {spoken(edit.name)} on {fighter}{lasting}"
