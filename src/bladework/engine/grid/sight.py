"""Lines of sight, from the centre of one square to the centre of another. Only walls block them."""

from functools import lru_cache
from itertools import product

from bladework.engine.grid.board import LARGEST, Board, Squares, each_square

_UNIT, _INSET = 10, 4
"""A square's side, and how far from its centre its corners are taken to be."""
HALF_COVER, MOST_COVER = 2, 4
"""In quarters of the body."""


@lru_cache(maxsize=16_384)
def _ray(stride: int, across: int, down: int) -> tuple[int, Squares, Squares, int]:
    """What a line of so many `_UNIT`s crosses between its two squares. It gives the least square as an offset
    from the first; the squares crossed; and for each corner that it passes through, the lesser of the two
    squares that meet there, with how far on the greater one is."""
    step_x, step_y = (1 if across > 0 else -1), (stride if down > 0 else -stride)
    end = (across + _UNIT // 2) // _UNIT + (down + _UNIT // 2) // _UNIT * stride
    square, next_x, next_y = 0, _UNIT // 2, _UNIT // 2
    crossed, corners = [], []
    while square != end:
        lead = next_x * abs(down) - next_y * abs(across)
        if not lead:
            corners.append(square + min(step_x, step_y))
        if lead <= 0:
            square, next_x = square + step_x, next_x + _UNIT
        if lead >= 0:
            square, next_y = square + step_y, next_y + _UNIT
        crossed.append(square)
    least = min([0, *crossed, *corners])
    line, pinches = (sum(1 << each - least for each in squares) for squares in (crossed[:-1], corners))
    return least, line, pinches, abs(step_x - step_y)


def _trace(board: Board, one: int, other: int, shift: tuple[int, int] = (0, 0)) -> tuple[Squares, bool]:
    """The squares between, and whether no wall is in the way."""
    across, down = board.x[other] - board.x[one], board.y[other] - board.y[one]
    least, line, pinches, apart = _ray(board.stride, across * _UNIT + shift[0], down * _UNIT + shift[1])
    line, walls = line << one + least, board.walls
    return line, not (line & walls or (pinches and ((pinches << one + least) & walls) << apart & walls))


@lru_cache(maxsize=65_536)
def sees(board: Board, one: int, size: int, other: int, other_size: int) -> bool:
    """Whether any square of the one fighter is in sight of any square of the other."""
    if not board.walls:
        return True
    if size == other_size == 1:
        return _trace(board, one, other)[1]
    pairs = product(each_square(board.body(one, size)), each_square(board.body(other, other_size)))
    return any(_trace(board, *pair)[1] for pair in pairs)


@lru_cache(maxsize=8_192)
def ring(board: Board, target: int, target_size: int, size: int, reach: int) -> Squares:
    """Where a fighter of this size has the target within so many squares, and in sight."""
    x, y, far = board.x[target], board.y[target], reach + target_size - 1
    near = board.box(x - reach - size + 1, y - reach - size + 1, x + far, y + far)
    near &= board.fitting(board.open, size)
    if not board.walls:
        return near
    return sum(1 << each for each in each_square(near) if sees(board, each, size, target, target_size))


@lru_cache(maxsize=16_384)
def beside(board: Board, square: int, size: int) -> tuple[frozenset[int], ...]:
    """By another's size, where it would be next to this fighter. A set is quicker to ask than a `ring`."""
    sizes = range(1, LARGEST + 1)
    return frozenset(), *(frozenset(each_square(ring(board, square, size, each, 1))) for each in sizes)


@lru_cache(maxsize=8_192)
def line_of_fire(board: Board, one: int, size: int, other: int, other_size: int) -> tuple[Squares, int]:
    """The squares between two fighters, and the second's cover from the first, in quarters. Of a large
    fighter's squares, those that give the least cover count."""
    bodies = board.body(one, size), board.body(other, other_size)
    shots = {pair: _cover(board, *pair) for pair in product(each_square(bodies[0]), each_square(bodies[1]))}
    least = min(shots.values())
    lines = [_trace(board, *pair)[0] for pair, cover in shots.items() if cover == least]
    shared = ~(bodies[0] | bodies[1])
    for line in lines:
        shared &= line
    return shared, least


def _cover(board: Board, one: int, other: int) -> int:
    """A wall hides a quarter for each corner of the square that it hides. A low obstacle hides half of one
    who is in it or just behind it, and a quarter from farther off. One beside the shooter is shot over."""
    line, clear = _trace(board, one, other)
    if not clear:
        return MOST_COVER
    shifts = product((-_INSET, _INSET), repeat=2) if board.walls and one != other else ()
    hidden = sum(not _trace(board, one, other, (across, down))[1] for across, down in shifts)
    low = list(each_square((line | 1 << other) & board.obstacles))
    if any(board.gap(each, 1, other, 1) <= 1 for each in low):
        hidden += HALF_COVER
    elif any(board.gap(each, 1, one, 1) > 1 for each in low):
        hidden += 1
    return min(hidden, MOST_COVER)
