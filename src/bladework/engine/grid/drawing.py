"""A map in text, with a letter for each fighter."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import count
from operator import itemgetter
from string import ascii_letters

from msgspec import Struct

from bladework.engine.fighter import AnyFighter
from bladework.engine.grid.board import FLOOR, MARKS, Board, each_square, square_name
from bladework.engine.names import listed

MOST_ROWS = 30
"""A taller map is cropped."""
SURROUNDINGS = 5
"""The squares that a cropped map keeps around the fighters, if it has the room."""

_SO_ON = " and so on"
_LETTERS = ascii_letters.replace("o", "")
"""Without the one that marks an obstacle."""


def tokens(names: Sequence[str]) -> list[str]:
    """A short form of each name: `Hi` for Hild, and `g4` for Goblin 4, which is not read as a square."""
    found: list[str] = []
    for name in names:
        letters = [each for each in name if each.isascii() and each.isalpha()] or ["X"]
        first, number = letters[0].upper(), name.rpartition(" ")[2]
        own = [first.lower() + number] if number.isascii() and number.isdecimal() else []
        spare = (f"{first}{each}" for each in count(1))
        choices = [*own, *(first + each.lower() for each in (*letters[1:], *_LETTERS))]
        found.append(
            next((each for each in choices if each not in found), None)
            or next(each for each in spare if each not in found)
        )
    return found


def drawn(
    board: Board,
    fighters: Mapping[AnyFighter, str],
    columns: range | None = None,
    rows: range | None = None,
    cell: int = 0,
) -> list[str]:
    """The lines of the map, or of part of it, under its columns' letters. `fighters` gives the token of each
    one to show, and `cell` the width of a square, if it is not to have a space after the longest token."""
    cells, columns = _cells(board, fighters), columns or range(board.width)
    cell, margin = cell or _longest(fighters) + 1, len(str(board.height))

    def line(start: object, texts: Iterable[str]) -> str:
        return f"{start:>{margin}} {''.join(text.ljust(cell) for text in texts)}".rstrip()

    return [
        line("", map(_letters, columns)),
        *(
            line(row + 1, (cells[row * board.stride + column] for column in columns))
            for row in rows or range(board.height)
        ),
    ]


class Picture(Struct, frozen=True):
    lines: list[str]
    key: list[str]
    """Sentences to go under it, which may need wrapping."""


def picture(board: Board, fighters: Mapping[AnyFighter, str], width: int) -> Picture:
    """The map in lines no longer than `width`. One that is too large is cropped to the fighters."""
    room, longest = width - len(str(board.height)) - 1, _longest(fighters)
    cell = longest + 1 if board.width * (longest + 1) <= room else max(3, longest)
    across = max(1, room // cell)
    columns, rows = range(board.width), range(board.height)
    if fighters:
        spots = [(board.x[each.status.position], each) for each in fighters]
        columns = _window(spots, board.width, across) if board.width > across else columns
        within = [each for each in fighters if board.x[each.status.position] in columns]
        spots = [(board.y[each.status.position], each) for each in within]
        rows = _window(spots, board.height, board.height) if board.height > MOST_ROWS else rows
    columns, cells = columns[:across], _cells(board, fighters)
    seen = {cells[row * board.stride + column] for row in rows for column in columns}
    key = _who_is_who({each: token for each, token in fighters.items() if token in seen})
    if marks := [f"{mark} {meaning}" for mark, meaning in MARKS.items() if mark in seen and mark != FLOOR]:
        key.append("   ".join(marks))
    if (len(columns), len(rows)) != (board.width, board.height):
        part = f"{square_name(columns[0], rows[0])} to {square_name(columns[-1], rows[-1])}"
        key.append(f"Cropped to {part}. The map runs to {square_name(board.width - 1, board.height - 1)}.")
    if unseen := [each for each, token in fighters.items() if token not in seen]:
        key.append(
            f"Not shown: {listed(f'{each} at {board.name(each.status.position)}' for each in unseen)}."
        )
    return Picture(drawn(board, fighters, columns, rows, cell), key)


def _cells(board: Board, fighters: Mapping[AnyFighter, str]) -> dict[int, str]:
    """One who has come into another's space is drawn under it."""
    cells = dict(enumerate(board.marks))
    for fighter in sorted(fighters, key=lambda each: not each.status.sharing):
        body = board.body(fighter.status.position, fighter.footprint)
        cells |= dict.fromkeys(each_square(body), fighters[fighter])
    return cells


def _longest(fighters: Mapping[AnyFighter, str]) -> int:
    return max([2, *map(len, fighters.values())])


def _letters(column: int) -> str:
    return square_name(column, 0)[:-1]


def _window(spots: Sequence[tuple[int, AnyFighter]], whole: int, most: int) -> range:
    """No more than `most` columns or rows: those that hold the most fighters, and some ground around them."""
    groups = (
        [(at, each) for at, each in spots if first <= at < first + most]
        for first, _ in sorted(spots, key=itemgetter(0))
    )
    held = max(groups, key=len)
    low, high = min(at for at, _ in held), max(at + each.footprint for at, each in held)
    spare = max(0, min(SURROUNDINGS, (most - high + low) // 2))
    return range(max(0, low - spare), min(whole, high + spare))[:most]


def _who_is_who(fighters: Mapping[AnyFighter, str]) -> list[str]:
    """A line for each side. Of copies whose tokens carry their numbers, the first stands for all."""
    sides: dict[str, dict[object, str]] = {}
    for fighter, token in fighters.items():
        stem, _, number = fighter.name.rpartition(" ")
        kind = (stem, token[0]) if token[0].islower() and token[1:] == number else fighter
        entries = sides.setdefault(fighter.side, {})
        entries[kind] = (
            entries[kind].removesuffix(_SO_ON) + _SO_ON if kind in entries else f"{token} = {fighter}"
        )
    return [f"{side}: {', '.join(entries.values())}" for side, entries in sides.items()]
