"""What a map costs."""

import tracemalloc
from collections.abc import Iterator
from random import Random

from benchmarks.measure import Ratio, timed
from benchmarks.scaling import AttackCounter
from bladework import encounter
from bladework.engine.fight import Fight
from bladework.engine.grid.board import square_name

GAME = "flare"
APART = 4
"""Each side starts so many squares from the middle."""
MOST_MEMORY = 500e6


def terrain(side: int) -> list[str]:
    """One square in seven is a wall, rough ground or an obstacle, but for a lane through the middle."""
    random, middle = Random(1), side // 2
    rows = ["".join(random.choices("." * 24 + "#,,o", k=side)) for _ in range(side)]
    rows[middle] = "." * side
    return rows


def fight(red: int, blue: int, side: int = 0) -> Fight:
    """Soldiers 40 feet apart, on a map of this side or else without one."""
    fighters = []
    for name, count, way in (("red", red, -1), ("blue", blue, 1)):
        at = square_name(side // 2 + way * APART, side // 2)
        place = {"at": at} if side else {"position": way * APART * 5}
        fighters.append({"creature": "soldier", "name": name, "side": name, "count": count, **place})
    return encounter.build(
        {"system": GAME, "fighters": fighters} | ({"map": {"rows": terrain(side)}} if side else {})
    )


def costs(played: Fight, fights: int) -> tuple[float, float]:
    """The time for each round, and for each attack."""
    table = AttackCounter(played)

    def play() -> int:
        table.reseed(0)
        table.attacks = rounds = 0
        for _ in range(fights):
            table.play()
            rounds += table.round
        return rounds

    seconds, rounds = timed(play)
    return seconds / rounds, seconds / table.attacks


def run() -> Iterator[Ratio]:
    mapped, flat = costs(fight(4, 6, 20), 100)[0], costs(fight(4, 6), 100)[0]
    yield Ratio("a round of 4 against 6 on 20 by 20", "one without a map", mapped, flat, at_most=2)
    tracemalloc.start()
    AttackCounter(fight(50, 50, 100)).play()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    many, few = costs(fight(50, 50, 100), 5)[1], costs(fight(5, 5, 100), 50)[1]
    yield Ratio("an attack in 50 against 50 on 100 by 100", "one in 5 against 5", many, few, at_most=3)
    yield Ratio("peak heap of that fight", "its allowance", peak, MOST_MEMORY, at_most=1, unit="B")
