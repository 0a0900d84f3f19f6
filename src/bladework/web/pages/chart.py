"""The party's chance of winning as a fight goes on, as points for an SVG."""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from bladework.journal.records import Chance
from bladework.report.estimate import Estimate

LEFT, RIGHT, TOP, BOTTOM = 34, 332, 6, 86
LABEL_WIDTH = 24

Point = tuple[float, float]


class Chart(Struct, frozen=True):
    side: str
    latest: Estimate
    supposing: str
    line: str
    band: str
    """The outline of the margins."""
    end: Point
    rounds: tuple[tuple[float, int], ...]
    """Where each round starts, for as many as there is room to label."""
    levels: tuple[tuple[float, str], ...]
    left: int = LEFT
    right: int = RIGHT


def chart(chances: Sequence[Chance], side: str, supposing: str = "") -> Chart | None:
    if not chances:
        return None
    step = (RIGHT - LEFT) / max(len(chances) - 1, 8)
    placed = [(LEFT + step * number, each) for number, each in enumerate(chances)]

    def curve(margins: int) -> list[Point]:
        return [(x, _height(each.wins.get(side, 0) + margins * each.margin)) for x, each in placed]

    rounds: list[tuple[float, int]] = []
    for x, each in placed:
        if each.round and (not rounds or (each.round != rounds[-1][1] and x - rounds[-1][0] >= LABEL_WIDTH)):
            rounds.append((x, each.round))
    levels = tuple((_height(level / 100), f"{level}%") for level in (0, 50, 100))
    band = _points([*curve(1), *reversed(curve(-1))])
    latest = Estimate(chances[-1].wins.get(side, 0), chances[-1].margin, chances[-1].method)
    return Chart(side, latest, supposing, _points(curve(0)), band, curve(0)[-1], tuple(rounds), levels)


def _height(chance: float) -> float:
    return BOTTOM - (BOTTOM - TOP) * min(1, max(0, chance))


def _points(points: Iterable[Point]) -> str:
    return " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
