"""Directions, and settling ties between squares in a way that a mirror does not change."""

from collections.abc import Sequence
from functools import lru_cache
from math import atan2, degrees

from bladework.engine.grid.board import FLOOR, Board, Squares, each_square

Point = tuple[int, int]

FACINGS = ("north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west")
STEPS: tuple[Point, ...] = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))
ARCS = ("front", "front", "side", "rear", "rear", "rear", "side", "front")
"""By how many eighths of a turn from a fighter's facing."""


def bearing(start: Point, end: Point) -> int | None:
    """The nearest of the eight directions, or None from the same spot."""
    return bearing_of(end[0] - start[0], end[1] - start[1])


@lru_cache(maxsize=4_096)
def bearing_of(across: int, down: int) -> int | None:
    """The same, of a difference between two points."""
    if not (across or down):
        return None
    # A direction is diagonal from 22.5 degrees, whose tangent is a little over 0.414.
    x = (across > 0) - (across < 0) if 1000 * abs(across) > 414 * abs(down) else 0
    y = (down > 0) - (down < 0) if 1000 * abs(down) > 414 * abs(across) else 0
    return STEPS.index((x, y))


def degrees_between(start: Point, one: Point, other: Point) -> int:
    (x, y), (other_x, other_y) = ((each[0] - start[0], each[1] - start[1]) for each in (one, other))
    return round(degrees(atan2(abs(x * other_y - y * other_x), x * other_x + y * other_y)))


def straightest(board: Board, squares: Squares, size: int, start: Point, goal: Point, hand: int) -> int:
    """Of these squares, the one that is least out of the way from start to goal. Of two that mirror each
    other, `hand` picks the left or the right."""
    if not squares & squares - 1:
        return squares.bit_length() - 1
    (start_x, start_y), (goal_x, goal_y) = start, goal
    ahead_x, ahead_y = (goal_x - start_x, goal_y - start_y) if goal != start else (0, 1)

    def rank(square: int) -> tuple[int, int, int]:
        x, y = board.centre(square, size)
        off_x, off_y = x - start_x, y - start_y
        return (
            (x - goal_x) ** 2 + (y - goal_y) ** 2,
            off_x**2 + off_y**2,
            hand * (ahead_x * off_y - ahead_y * off_x),
        )

    return min(each_square(squares), key=rank)


@lru_cache(maxsize=256)
def handedness(board: Board, own: tuple[tuple[Point, str], ...], foes: tuple[tuple[Point, str], ...]) -> int:
    """1 or -1, for a side that starts at these points, each with its fighter's name. A mirror image of the
    map and the fighters gives the other, so the two fights are mirror images too."""
    start, goal = _middle(own, len(foes)), _middle(foes, len(own))
    scale, ahead = len(own) * len(foes), (goal[0] - start[0], goal[1] - start[1])
    terrain = [(board.centre(at, 1), mark) for at, mark in enumerate(board.marks) if mark not in f"{FLOOR} "]
    corners = [((x, y), "") for x in (0, 2 * board.width) for y in (0, 2 * board.height)]
    unnamed = [[(point, "") for point, _ in side] for side in (own, foes)]
    for things in (terrain, corners, *unnamed, own, foes):
        leans: dict[tuple[str, int], int] = {}
        for (x, y), kind in things:
            off = x * scale - start[0], y * scale - start[1]
            aside, along = ahead[0] * off[1] - ahead[1] * off[0], ahead[0] * off[0] + ahead[1] * off[1]
            for power, lean in enumerate((aside, aside * along, aside**3)):
                leans[kind, power] = leans.get((kind, power), 0) + lean
        if lean := next((leans[key] for key in sorted(leans) if leans[key]), 0):
            return 1 if lean > 0 else -1
    return 1


def _middle(side: Sequence[tuple[Point, str]], times: int) -> Point:
    return times * sum(point[0] for point, _ in side), times * sum(point[1] for point, _ in side)
