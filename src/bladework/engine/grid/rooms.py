"""The rooms of a map, and which of them a side would hold."""

from __future__ import annotations

from functools import lru_cache
from itertools import islice
from typing import TYPE_CHECKING

from bladework.engine.fighter import AnyFighter, standing
from bladework.engine.grid.board import Board, Squares, in_squares

if TYPE_CHECKING:
    from bladework.engine.grid.grid import Grid

WIDEST_DOOR = 2

Room = tuple[Squares, Squares]
"""Its floor, and the last squares of the ways into it."""


@lru_cache(maxsize=16)
def rooms(board: Board) -> list[Room]:
    """Each part of the map that only narrow ways lead into."""
    narrow = _narrow(board, WIDEST_DOOR)
    parts = board.parts(board.open & ~narrow)
    return [(room, doors) for room in parts if (doors := board.spread(room, board.open) & narrow)]


@lru_cache(maxsize=32)
def _narrow(board: Board, width: int) -> Squares:
    """The squares at which a way is no wider than this."""
    narrow = 0
    for step in (1, board.stride):
        wide = board.open
        for _ in range(width):
            wide &= wide >> step
        for _ in range(width):
            wide |= wide << step
        narrow |= board.open & ~wide
    return narrow


def in_single_file(grid: Grid, fighter: AnyFighter, foe: AnyFighter) -> bool:
    """Whether every way to a place beside the foe leads through a gap of one square."""
    board, body = grid.board, grid.walking.body
    if not (narrow := _narrow(board, 1)):
        return False
    beside = board.spread(body(foe), board.open)
    return not board.flood(body(fighter), board.open & ~narrow) & beside


def room_around(board: Board, square: int) -> Squares:
    """Empty if the square is in no room."""
    return next((room for room, _ in rooms(board) if room >> square & 1), 0)


def room_to_hold(grid: Grid, fighter: AnyFighter) -> Room | None:
    """A room with no foe in it, and the doors that foes could come by, if the side has the numbers to bar
    them. It is the one that most of the side is in, or else one that all could fall back into first."""
    board = grid.board
    own, foes = grid.walking.bodies()[fighter.side], grid.walking.foes_of(fighter)
    clear = [each for each in rooms(board) if not each[0] & foes]
    counts = {each: (each[0] & own).bit_count() for each in clear}
    most = max(counts.values(), default=0)
    best = [each for each in clear if most and counts[each] == most]
    holders = ((best[0][0] | best[0][1]) & own).bit_count() if len(best) == 1 else 0
    if 2 * holders <= own.bit_count():
        best, holders = _refuges(grid, fighter, clear), own.bit_count()
    if len(best) != 1:
        return None
    room, doors = best[0]
    doors &= board.flood(foes, board.open & ~room)
    return (room, doors) if 0 < doors.bit_count() <= holders else None


def _refuges(grid: Grid, fighter: AnyFighter, clear: list[Room]) -> list[Room]:
    """The nearest of these that the whole side could enter in one move, if each foe is over twice as far."""
    board = grid.board
    own, foes = grid.walking.bodies()[fighter.side], grid.walking.foes_of(fighter)
    side = [each for each in standing(grid.table.fighters) if each.side == fighter.side]
    if not (clear and side) or board.spread(own, board.inside) & foes:
        return []
    if any(each.footprint > 1 for each in side):
        return []
    pace, walks = in_squares(min(grid.rules.pace(grid.table, each) for each in side)), {}
    for room, doors in clear:
        fronts = list(islice(board.steps(room, board.open), 2 * pace + 1))
        steps = max((cost for cost, front in enumerate(fronts) if front & own), default=0)
        near = steps <= pace and not own & ~sum(fronts)
        if near and room.bit_count() >= len(side) and not sum(fronts[: 2 * steps + 1]) & foes:
            walks[room, doors] = steps
    return [each for each, steps in walks.items() if steps == min(walks.values())]
