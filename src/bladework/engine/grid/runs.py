"""What a run across the map comes to: its run-up, and whom it goes by."""

from __future__ import annotations

from collections.abc import Iterable

from bladework.engine.fighter import AnyFighter, FighterT
from bladework.engine.grid.board import SQUARE, in_squares
from bladework.engine.grid.grid import Grid
from bladework.engine.grid.sight import line_of_fire, sees
from bladework.engine.grid.walking import Route


def straight_route(grid: Grid, fighter: AnyFighter, target: AnyFighter, most: int) -> Route:
    """The shortest way to a place beside the target. It seeks no flank, and shuns no guard."""
    return grid.walking.to_strike(fighter, target, in_squares(most), 1, 0, flank=False)


def run_up(grid: Grid, fighter: AnyFighter, route: Route, target: AnyFighter) -> int:
    """The feet gained on the target in the route's last stretch, where no wall, drop, rough ground or other
    foe is in the way."""
    board, size, theirs = grid.board, fighter.footprint, (target.status.position, target.footprint)
    slow, path = board.slow[size], grid.walking.path(fighter, route)
    start = max((step for step, square in enumerate(path) if slow >> square & 1), default=0)
    blocked = ~board.open | board.slow[1] | grid.walking.foes_of(fighter)
    for square in path[start:]:
        if sees(board, square, size, *theirs) and not line_of_fire(board, square, size, *theirs)[0] & blocked:
            return SQUARE * max(0, board.gap(square, size, *theirs) - board.gap(route.end, size, *theirs))
    return 0


def ends_before(grid: Grid, fighter: AnyFighter, route: Route, foe: AnyFighter, reach: int) -> bool:
    """Whether the route ends in the foe's front arc, and within its reach."""
    walking, end = grid.walking, grid.board.centre(route.end, fighter.footprint)
    near = walking.striking(fighter, foe, in_squares(reach) or 1, 1 << route.end)
    return bool(near) and walking.arc(end, foe) == "front"


def passed(grid: Grid, fighter: AnyFighter, route: Route, foes: Iterable[FighterT]) -> list[FighterT]:
    """Those whom the route comes next to, and then leaves behind. It neither starts nor ends beside them."""
    if len(route.costs) < 3:
        return []
    board, walking = grid.board, grid.walking
    swept = sum(route.costs[1:-1])
    ends = 1 << fighter.status.position | 1 << route.end
    beside = {foe: walking.striking(fighter, foe, 1, board.inside) for foe in foes}
    near = [foe for foe, squares in beside.items() if squares & swept and not squares & ends]
    path = sum(1 << square for square in walking.path(fighter, route)) if near else 0
    return [foe for foe in near if beside[foe] & path]
