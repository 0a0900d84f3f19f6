"""What can be wrong with a saved map, and with the places on it."""

from collections.abc import Iterator

from bladework.engine import BadInput, Fight, dice
from bladework.engine.grid.bearings import FACINGS
from bladework.engine.grid.board import Board, board_of, check_rows
from bladework.engine.table import AnyTable
from bladework.journal.records import Position


def faults_of_map(fight: Fight) -> Iterator[str]:
    """A fighter's first square may be a wall by now."""
    if not fight.map:
        return
    if not (rules := fight.system.map_rules):
        yield "its game has no rules for a map"
        return
    try:
        check_rows(fight.map.rows)
        for harm in filter(None, (fight.map.wall_harm, fight.map.drop_harm)):
            dice(harm)
    except BadInput as error:
        yield f"its map is wrong: {str(error).rstrip('.')}"
        return
    board = board_of(fight.map.rows)
    for each in fight.entrants:
        if not _is_on(board, each.position, rules.footprint(each.sheet)) or not _is_facing(each.facing):
            yield "a fighter starts off the map, or faces no direction"


def faults_of_places(table: AnyTable, position: Position) -> Iterator[str]:
    placings = [each for each in position.deferred if each.what in ("square", "facing")]
    if not table.mapped:
        if placings or any(each.status.lying or each.status.faces_hidden for each in table.fighters):
            yield "it names a square, and has no map"
        return
    grid, board = table.grid, table.grid.board
    for fighter in table.fighters:
        status = fighter.status
        if not (_is_on(board, status.position, fighter.footprint) and _is_facing(status.facing)):
            yield "a fighter is off the map, or faces no direction"
        elif grid.walking.body(fighter) & ~board.open and not status.sharing:
            yield f"a fighter is in a wall or a drop, at {grid.where(fighter)}"
        for item, square in status.lying:
            if not (_is_on(board, square, 1) and _is_item(table, fighter.index, item)):
                yield "a dropped item is unknown, or off the map"
    for edit in placings:
        if not (_is_on(board, edit.square, table.fighters[edit.who].footprint) and _is_facing(edit.facing)):
            yield "an edit is off the map"


def _is_on(board: Board, square: int, size: int) -> bool:
    return 0 <= square < len(board.marks) and not board.body(square, size) & ~board.inside


def _is_facing(facing: int | None) -> bool:
    return facing is None or 0 <= facing < len(FACINGS)


def _is_item(table: AnyTable, owner: int, item: int) -> bool:
    try:
        return bool(table.grid.rules.item_name(table.fighters[owner], item))
    except LookupError:
        return False
