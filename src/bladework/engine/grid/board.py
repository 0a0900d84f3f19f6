"""A map's terrain. A set of squares is one whole number with a bit for each, so a step of a search over the
whole map is a few shifts."""

import re
from collections.abc import Iterator
from functools import lru_cache

from msgspec import Struct

from bladework.engine import limits
from bladework.engine.errors import BadInput

SQUARE = 5
"""Feet."""
FLOOR, WALL, ROUGH, OBSTACLE, HIGH, DROP, DARK = ".#,o^_?"
MARKS = {
    FLOOR: "floor",
    WALL: "wall",
    ROUGH: "rough ground",
    OBSTACLE: "low obstacle",
    HIGH: "high ground",
    DROP: "drop",
    DARK: "darkness",
}
FOOTPRINTS = {"large": 2, "very-large": 3, "huge": 3, "giant": 3}
"""The side of a fighter in squares, by its size. Any other covers one."""
LARGEST = max(FOOTPRINTS.values())

Squares = int
"""Bit `n` is square `n`. Squares are numbered along each row, and one number is skipped between rows."""


class BattleMap(Struct, frozen=True, cache_hash=True):
    rows: tuple[str, ...]
    wall_harm: str = ""
    drop_harm: str = ""
    """Dice, for one who is pushed against either."""

    def harm(self, what: str) -> str:
        return self.wall_harm if what == MARKS[WALL] else self.drop_harm


def in_squares(feet: int) -> int:
    """The nearest whole number."""
    return (feet + SQUARE // 2) // SQUARE


def square_name(column: int, row: int) -> str:
    """`A1` is the top left, and `AA` follows `Z`."""
    first, second = divmod(column, 26)
    return f"{chr(64 + first) if first else ''}{chr(65 + second)}{row + 1}"


def check_rows(rows: tuple[str, ...]) -> None:
    if not rows or not rows[0]:
        raise BadInput("the map has no squares. Write its rows, with `.` for floor and `#` for wall.")
    for row, line in enumerate(rows):
        if len(line) > limits.MAP or row >= limits.MAP:
            past = square_name(limits.MAP if len(line) > limits.MAP else 0, row)
            raise BadInput(f"{past} passes the limit of {limits.MAP} by {limits.MAP} squares.")
        if unknown := re.search(f"[^{re.escape(''.join(MARKS))}]", line):
            key = ", ".join(f"`{mark}` {meaning}" for mark, meaning in MARKS.items())
            raise BadInput(
                f"{square_name(unknown.start(), row)} has the unknown mark {unknown[0]!r}. Use {key}."
            )
    widths = [len(line) for line in rows]
    usual = max(widths, key=widths.count)
    for row, width in enumerate(widths):
        if width != usual:
            fault = (
                f"{square_name(min(width, usual), row)} is {'missing' if width < usual else 'one too many'}"
            )
            raise BadInput(f"{fault}: row {row + 1} has {width} squares, and the others have {usual}.")


def each_square(squares: Squares) -> Iterator[int]:
    while squares:
        square = squares.bit_length() - 1
        yield square
        squares ^= 1 << square


class Board:
    """A fighter's square is the top left of those that it covers, and its `size` is their side."""

    def __init__(self, rows: tuple[str, ...]) -> None:
        self.rows, self.width, self.height = rows, len(rows[0]), len(rows)
        self.stride = stride = self.width + 1
        self.marks = " ".join(rows)
        self.x = [square % stride for square in range(len(self.marks))]
        self.y = [square // stride for square in range(len(self.marks))]
        self.walls, self.drops, self.obstacles = self.marked(WALL), self.marked(DROP), self.marked(OBSTACLE)
        self.high, self.dark, self.inside = self.marked(HIGH), self.marked(DARK), self.marked("".join(MARKS))
        self.open = self.inside & ~self.walls & ~self.drops
        self._blocks = [self.box(0, 0, size - 1, size - 1) for size in range(LARGEST + 1)]
        self.slow = [self.touching(self.marked(ROUGH + OBSTACLE), size) for size in range(LARGEST + 1)]
        """By size: the squares that cost double to enter."""
        self.exits = self.open & ~self.box(1, 1, self.width - 2, self.height - 2)
        self._regions: dict[int, list[Squares]] = {}

    def marked(self, marks: str) -> Squares:
        return int("".join("01"[mark in marks] for mark in reversed(self.marks)), 2)

    # Names

    def name(self, square: int) -> str:
        return square_name(self.x[square], self.y[square])

    def square(self, name: str) -> int:
        found = re.fullmatch(r"([A-Z]{1,3}) ?([0-9]{1,4})", name.strip().upper())
        if not found:
            raise BadInput(f"{name[:20]!r} is not a square. Give its column and row, such as C4.")
        column = sum(26**at * (ord(letter) - 64) for at, letter in enumerate(reversed(found[1]))) - 1
        if (square := self.at(column, int(found[2]) - 1)) is None:
            last = square_name(self.width - 1, self.height - 1)
            raise BadInput(f"{found[1]}{found[2]} is off the map, which runs from A1 to {last}.")
        return square

    def standing_at(self, name: str, size: int) -> int:
        """The named square, if a fighter of this size can stand there."""
        square, covers = self.square(name), f", and this fighter covers {size} by {size} squares" * (size > 1)
        if self.at(self.x[square] + size - 1, self.y[square] + size - 1) is None:
            raise BadInput(f"{self.name(square)} is too near the edge of the map{covers} from it.")
        if (blocked := min(each_square(self.body(square, size) & ~self.open), default=None)) is not None:
            raise BadInput(f"{self.name(blocked)} is a {MARKS[self.marks[blocked]]}{covers}.")
        return square

    def at(self, x: int, y: int) -> int | None:
        return y * self.stride + x if 0 <= x < self.width and 0 <= y < self.height else None

    # Shapes

    def box(self, left: int, top: int, right: int, bottom: int) -> Squares:
        """As much of it as is on the map, edges included."""
        left, right = max(0, left), min(self.width - 1, right)
        line = ((1 << max(0, right - left + 1)) - 1) << left
        return sum(line << row * self.stride for row in range(max(0, top), min(self.height - 1, bottom) + 1))

    def body(self, square: int, size: int) -> Squares:
        return self._blocks[size] << square

    def fitting(self, free: Squares, size: int) -> Squares:
        """Where a fighter can stand wholly on these squares."""
        for _ in range(size - 1):
            free &= free >> 1
            free &= free >> self.stride
        return free

    def touching(self, squares: Squares, size: int) -> Squares:
        """Where a fighter would cover any of these squares."""
        for _ in range(size - 1):
            squares |= squares >> 1
            squares |= squares >> self.stride
        return squares

    def gap(self, one: int, size: int, other: int, other_size: int) -> int:
        """In squares, with a diagonal as one. Neighbours are 1 apart."""
        across, down = self.x[other] - self.x[one], self.y[other] - self.y[one]
        return max(0, across - size + 1, -across - other_size + 1, down - size + 1, -down - other_size + 1)

    def centre(self, square: int, size: int) -> tuple[int, int]:
        """In half squares."""
        return 2 * self.x[square] + size, 2 * self.y[square] + size

    # Walking

    def spread(self, squares: Squares, through: Squares) -> Squares:
        """One step on. A diagonal step needs one of the two squares that it passes between."""
        stride = self.stride
        across = (squares << 1 | squares >> 1) & through
        down = (squares << stride | squares >> stride) & through
        return across | down | (across << stride | across >> stride | down << 1 | down >> 1) & through

    def steps(self, start: Squares, through: Squares, slow: Squares = 0) -> Iterator[Squares]:
        """The squares at each cost from the start, from 0 up."""
        front, late, unseen = start, 0, through & ~start
        while front or late:
            yield front
            new = self.spread(front, through) & unseen
            unseen ^= new
            delayed = new & slow
            front, late = new ^ delayed | late, delayed

    def flood(self, start: Squares, through: Squares) -> Squares:
        return sum(self.steps(start, through))

    def parts(self, squares: Squares) -> list[Squares]:
        """Those of these squares that are joined to one another."""
        found = []
        while squares:
            found.append(self.flood(squares & -squares, squares))
            squares ^= found[-1]
        return found

    def region(self, square: int, size: int) -> Squares:
        """Wherever a fighter could walk from here, with nobody in the way."""
        known = self._regions.setdefault(size, [])
        for region in known:
            if region >> square & 1:
                return region
        known.append(self.flood(1 << square, self.fitting(self.open, size)))
        return known[-1]


@lru_cache(maxsize=16)
def board_of(rows: tuple[str, ...]) -> Board:
    return Board(rows)
