"""A map in text, with a letter for each fighter."""

from collections.abc import Mapping, Sequence
from itertools import count
from string import ascii_letters

from bladework.engine.fighter import AnyFighter
from bladework.engine.grid.board import Board, each_square, square_name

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


def drawn(board: Board, fighters: Mapping[AnyFighter, str]) -> list[str]:
    """The lines of the map, under its columns' letters. `fighters` gives the token of each one to show."""
    cells = dict(enumerate(board.marks))
    for fighter, token in fighters.items():
        cells |= dict.fromkeys(each_square(board.body(fighter.status.position, fighter.footprint)), token)
    wide, margin = max(2, *map(len, cells.values())), len(str(board.height))

    def line(start: str, texts: Sequence[str]) -> str:
        return f"{start:>{margin}} {' '.join(text.ljust(wide) for text in texts)}".rstrip()

    columns = range(board.width)
    rows = ([cells[row * board.stride + column] for column in columns] for row in range(board.height))
    heading = line("", [square_name(column, 0)[:-1] for column in columns])
    return [heading, *(line(str(number), texts) for number, texts in enumerate(rows, start=1))]
