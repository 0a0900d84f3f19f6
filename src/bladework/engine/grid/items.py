"""Weapons that lie on the map. Each is kept in its owner's status, under the game's own number for it."""

from __future__ import annotations

from msgspec import Struct

from bladework.engine.fighter import AnyFighter
from bladework.engine.grid.bearings import STEPS
from bladework.engine.grid.board import Squares, each_square, in_squares
from bladework.engine.grid.grid import Grid
from bladework.engine.grid.sight import ring, sees
from bladework.engine.grid.walking import Route


class Lying(Struct, frozen=True):
    owner: AnyFighter
    item: int
    square: int


def drop_item(grid: Grid, owner: AnyFighter, item: int, feet: int = 0, direction: int | None = None) -> int:
    """It flies so many feet from its owner, by lot if no direction is given, and stops short of a wall or a
    drop. Gives the square where it lands."""
    board, steps = grid.board, in_squares(feet)
    if steps and direction is None:
        direction = grid.any_direction(owner)
    (x, y), (across, down) = (
        grid.walking.centre(owner),
        STEPS[owner.status.facing if direction is None else direction],
    )
    leading = grid.walking.centre(owner) if owner.footprint == 1 else (x + 9 * across, y + 9 * down)
    square = grid.walking.own_square(owner, leading)
    for _ in range(steps):
        ahead = board.at(board.x[square] + across, board.y[square] + down)
        if ahead is None or not board.spread(1 << square, board.open) >> ahead & 1:
            break
        square = ahead
    lay_item(owner, item, square)
    return square


def throw_item(grid: Grid, owner: AnyFighter, item: int, target: AnyFighter) -> int:
    """It falls at the target's feet. Gives the square."""
    lay_item(owner, item, square := grid.walking.own_square(target, grid.walking.centre(owner)))
    return square


def spots_near(grid: Grid, owner: AnyFighter, feet: int) -> dict[str, int]:
    """By name, the open squares in sight to which an item could be sent from its owner."""
    board, here, size, steps = grid.board, owner.status.position, owner.footprint, in_squares(feet)
    x, y, far = board.x[here], board.y[here], steps + size - 1
    squares = sorted(each_square(board.box(x - steps, y - steps, x + far, y + far) & board.open))
    return {board.name(each): each for each in squares if sees(board, here, size, each, 1)}


def lay_item(owner: AnyFighter, item: int, square: int) -> None:
    take_item(owner, item)
    owner.status.lying = tuple(sorted((*owner.status.lying, (item, square))))


def take_item(owner: AnyFighter, item: int) -> None:
    """It lies there no longer."""
    owner.status.lying = tuple(each for each in owner.status.lying if each[0] != item)


def items_near(grid: Grid, fighter: AnyFighter, most: int = 0) -> list[Lying]:
    """Those that the fighter could pick up after walking up to so many feet, its own first. It reaches into
    the next square."""
    owners = sorted(
        (each for each in grid.table.fighters if each.status.lying),
        key=lambda each: (each is not fighter, each.name),
    )
    lying = [Lying(owner, *each) for owner in owners for each in owner.status.lying]
    stops = grid.walking.reach(fighter, in_squares(most)).stops if lying else 0
    return [each for each in lying if _beside(grid, fighter, each) & stops]


def go_to_item(grid: Grid, fighter: AnyFighter, lying: Lying, most: int) -> int:
    """Walk until it is in reach, and give the feet gone."""
    return grid.go(fighter, item_route(grid, fighter, lying, most).end, most)


def item_route(grid: Grid, fighter: AnyFighter, lying: Lying, most: int) -> Route:
    walking, places, goal = grid.walking, _beside(grid, fighter, lying), grid.board.centre(lying.square, 1)
    move = walking.reach(fighter, in_squares(most))
    if nearest := next((each & places & move.stops for each in move.costs if each & places & move.stops), 0):
        return move.route(walking.pick(fighter, nearest, goal))
    return walking.toward(fighter, places, in_squares(most), goal)


def _beside(grid: Grid, fighter: AnyFighter, lying: Lying) -> Squares:
    return ring(grid.board, lying.square, 1, fighter.footprint, 1)
