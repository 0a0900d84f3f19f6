"""A map's terrain as SVG paths, which `templates/map/terrain.html` draws. A square is `UNIT` wide, and the
top left corner of A1 is at 0, 0."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache

from msgspec import Struct

from bladework.engine.grid.bearings import STEPS
from bladework.engine.grid.board import DARK, DROP, HIGH, OBSTACLE, ROUGH, WALL, square_name

UNIT = 40
_PASSAGE = 6
Cell = tuple[int, int]
"""A column and a row, each from 0."""


class Terrain(Struct, frozen=True):
    width: int
    height: int
    columns: list[str]
    paths: dict[str, str]
    """The outline of each kind of ground that the map has."""


@lru_cache(maxsize=32)
def terrain(rows: tuple[str, ...]) -> Terrain:
    """A mark's look follows its surroundings: an obstacle is a crate indoors, and a boulder outdoors."""
    paved = _both_ways(rows, _indoors)
    rough, obstacles, drops = (_marked(rows, mark) for mark in (ROUGH, OBSTACLE, DROP))
    shallows = _both_ways(rows, lambda lines: _matching(lines, r"(?<=_)o?,[,o]{0,3}(?=_)")) - paved
    kinds = {
        "paving": paved,
        "planks": _both_ways(rows, lambda lines: _matching(lines, r"(?<=_)\.{1,2}(?=_)")),
        "high": _marked(rows, HIGH),
        "shallows": shallows,
        "tufts": rough - paved - shallows,
        "rubble": rough & paved,
        "water": drops - paved,
        "pit": drops & paved,
        "boulders": obstacles - paved,
        "crates": obstacles & paved,
        "dark": _marked(rows, DARK),
        "walls": _marked(rows, WALL),
    }
    columns = [square_name(column, 0)[:-1] for column in range(len(rows[0]))]
    paths = {kind: outline(cells) for kind, cells in kinds.items() if cells}
    return Terrain(len(columns), len(rows), columns, paths)


def outline(cells: Iterable[Cell]) -> str:
    """One path round all these squares, and round the holes among them, to fill or to stroke."""
    inside = set(cells)
    edges: dict[Cell, list[Cell]] = {}
    for x, y in sorted(inside):
        sides = (
            ((x, y - 1), (x, y), (1, 0)),
            ((x + 1, y), (x + 1, y), (0, 1)),
            ((x, y + 1), (x + 1, y + 1), (-1, 0)),
            ((x - 1, y), (x, y + 1), (0, -1)),
        )
        for neighbour, corner, step in sides:
            if neighbour not in inside:
                edges.setdefault(corner, []).append(step)
    parts = []
    for start, steps in edges.items():
        while steps:
            parts.append(f"M{start[0] * UNIT} {start[1] * UNIT}")
            (x, y), heading = start, steps.pop()
            while (x + heading[0], y + heading[1]) != start:
                x, y = x + heading[0], y + heading[1]
                if (step := edges[x, y].pop()) != heading:
                    parts.append(f"H{x * UNIT}" if heading[0] else f"V{y * UNIT}")
                heading = step
            parts.append("z")
    return "".join(parts)


def _marked(rows: Sequence[str], mark: str) -> set[Cell]:
    return _matching(rows, f"{re.escape(mark)}+")


def _matching(rows: Sequence[str], pattern: str) -> set[Cell]:
    runs = ((y, run) for y, line in enumerate(rows) for run in re.finditer(pattern, line))
    return {(x, y) for y, run in runs for x in range(*run.span())}


def _both_ways(rows: Sequence[str], find: Callable[[Sequence[str]], set[Cell]]) -> set[Cell]:
    columns = ["".join(column) for column in zip(*rows, strict=True)]
    return find(rows) | {(x, y) for y, x in find(columns)}


def _lengths_of_wall(rows: Sequence[str]) -> set[Cell]:
    """A doorway counts as part of its wall."""
    return _matching(rows, r"#+[^#]{1,2}##+(?:[^#]{1,2}#+)*|##+(?:[^#]{1,2}#+)+|###+")


def _buildings(walls: set[Cell]) -> dict[Cell, Cell]:
    """For each square of wall, one that stands for all those joined to it."""
    found: dict[Cell, Cell] = {}
    for first in walls:
        reached = [first]
        while reached:
            if (cell := reached.pop()) in walls and cell not in found:
                found[cell] = first
                reached += [(cell[0] + x, cell[1] + y) for x, y in STEPS]
    return found


def _indoors(rows: Sequence[str]) -> set[Cell]:
    """Squares with a length of wall both above and below them: of one building, or a passage apart."""
    buildings = _buildings(_both_ways(rows, _lengths_of_wall))
    last: dict[int, int] = {}
    last_of_building: dict[tuple[int, Cell], int] = {}
    inside: set[Cell] = set()
    for x, y in sorted(_lengths_of_wall(rows)):
        near = last[x] if x in last and y - last[x] <= _PASSAGE else y
        if (top := min(near, last_of_building.get((x, buildings[x, y]), y))) < y:
            inside.update((x, each) for each in range(top, y + 1))
        last[x] = last_of_building[x, buildings[x, y]] = y
    return inside
