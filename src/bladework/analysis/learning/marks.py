"""What the evaluator sees of a fighter besides its health. A mark is a fact such as `in_hand is 1`, taken
from the fields of the status and from the ground, so no game is named."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from hashlib import blake2b
from typing import Any

from msgspec import Struct, msgpack, structs

from bladework.engine.conditions import Duration
from bladework.engine.fighter import AnyFighter, Status
from bladework.engine.grid.board import FLOOR, SQUARE
from bladework.engine.table import AnyTable

GROUND_FIELDS = ("position", "facing", "sharing", "beset_by", "hidden", "faces_hidden", "out", "distances")
"""These say little until the ground has read them."""
RANGES = (SQUARE, 15, 30, 60)
"""Feet to the nearest foe."""
LONG = 4
"""Conditions with at least so many rounds left are alike."""
MOST_KEPT = 20_000


def number_of(*words: object) -> int:
    """A number for a mark or a roll that is the same in every process."""
    return int.from_bytes(blake2b(repr(words).encode(), digest_size=7).digest())


class Marker:
    """Gives each mark twice: once for anyone who has it, and once for this kind of fighter. Several facts
    together make one mark more, since an unloaded bow matters only in the hand and at a distance."""

    def __init__(self, kinds: Sequence[int]) -> None:
        self._kinds = kinds
        self._known: dict[tuple[object, ...], tuple[int, ...]] = {}
        self._encode = msgpack.Encoder().encode

    def marks(self, table: AnyTable) -> list[int]:
        """A flat list of pairs: a fighter, and the number of one of its marks."""
        found: list[int] = []
        standing = [each for each in table.fighters if not each.status.out]
        foes = {side: [each for each in standing if each.side != side] for side in table.fight.sides}
        if len(self._known) > MOST_KEPT:
            self._known.clear()
        for fighter in table.fighters:
            status, index = fighter.status, fighter.index
            gone = status.out and not fighter.returning
            place = () if status.out else _place(table, fighter, foes[fighter.side])
            key = (index, status.out if gone else self._encode(status), place)
            if key not in self._known:
                numbers = self._numbers(index, [("out", status.out)] if gone else list(_facts(status)), place)
                self._known[key] = tuple(part for number in numbers for part in (index, number))
            found += self._known[key]
        return found

    def _numbers(self, index: int, facts: list[tuple[object, ...]], place: tuple[object, ...]) -> list[int]:
        kind, single = self._kinds[index], [*facts, *(each for each in enumerate(place) if each[1])]
        numbers = [number_of(*who, *fact) for fact in single for who in ((), (kind,))]
        return [*numbers, number_of(kind, facts, place[:1])] if facts and single[1:] else numbers


def _place(table: AnyTable, fighter: AnyFighter, foes: Sequence[AnyFighter]) -> tuple[object, ...]:
    """How far off its foes are and, on a map, how many are on it, what it stands on, how walled in it is
    and its very square. Each is nothing where there is nothing to remark."""
    ground = table.ground
    beside = len(ground.within(fighter, SQUARE, foes))
    far = (
        0 if beside or not foes else bisect_left(RANGES, min(ground.distance(fighter, each) for each in foes))
    )
    if not table.mapped:
        return (far,)
    board, square = table.grid.board, fighter.status.position
    x, y, size = board.x[square], board.y[square], fighter.footprint
    around = (board.box(x - 1, y - 1, x + size, y + size) & board.open).bit_count() - size * size
    return far, min(beside, 3), board.marks[square].strip(FLOOR), (4 * size + 4 - around) // 2, square + 1


def _facts(status: Status) -> Iterator[tuple[object, ...]]:
    usual = type(status)()
    for name in status.__struct_fields__:
        value = getattr(status, name)
        if name not in GROUND_FIELDS and value != getattr(usual, name):
            yield from ((name, *detail) for detail in _details(value))


def _details(value: Any) -> list[tuple[object, ...]]:
    """Words are kept, such as a condition's name, and so are small numbers, such as the weapon in hand."""
    if isinstance(value, dict):
        times = ((key, min(LONG, each.left)) for key, each in value.items() if isinstance(each, Duration))
        return [*((key,) for key in value), *(each for each in times if each[1])]
    if isinstance(value, tuple | list):
        words: list[tuple[object, ...]] = [(each,) for each in value if isinstance(each, str)]
        return words or [()]
    if isinstance(value, Struct):
        parts = (
            each for each in structs.asdict(value).items() if each[1] is True or isinstance(each[1], str)
        )
        return [(type(value).__name__,), *parts]
    return [(max(-4, min(4, value)) if isinstance(value, int) else value,)]
