"""How many of a monster make an even fight, with everyone following the tactics in the file."""

from bladework.analysis.balance.hordes import Hordes, bracket
from bladework.analysis.race import ENOUGH_FIGHTS, Race
from bladework.analysis.strategies import Candidate, measure
from bladework.analysis.tasks import Play
from bladework.report.balance import EvenFight, Horde

EVEN = 0.5
NEARLY = 0.1
"""A chance this near to a half is called even."""


def even_fight(hordes: Hordes, side: str, seed: int, race: Race) -> EvenFight | None:
    """Doubles or halves the count until the chance passes a half, then closes in from both sides."""
    by_count: dict[int, Candidate] = {}

    def turn() -> tuple[int, int]:
        return bracket(by_count, lambda count: by_count[count].win < EVEN)

    count: int | None = hordes.written
    while count and race.left:
        fight = hordes.of(count)
        team = tuple(index for index, each in enumerate(fight.entrants) if each.side == side)
        by_count[count] = Candidate(Play(fight, team, seed))
        measure(race, [by_count[count]], 0.08)
        count = hordes.next_count(*turn())
        if count is None and race.level([by_count[at] for at in turn() if at], race.left / 2, ENOUGH_FIGHTS):
            # More fights can move the bracket.
            count = hordes.next_count(*turn())
    race.settle(lambda: [by_count[at] for at in turn() if at], ENOUGH_FIGHTS)
    tried = [Horde(count, figure) for count, each in sorted(by_count.items()) if (figure := each.estimate)]
    if not tried or race.pool.interrupted:
        return None
    nearest = [each for each in tried if each.count in turn()]
    return _conclusion(hordes.name, side, nearest, tried, hordes.last(tried[-1].count))


def _conclusion(name: str, side: str, ends: list[Horde], tried: list[Horde], most: str) -> EvenFight:
    nearest = min(ends, key=_uneven)
    close = [
        each for each in ends if _uneven(each) - _uneven(nearest) <= each.win.margin + nearest.win.margin
    ]
    counts = " or ".join(str(each.count) for each in close)
    if _uneven(nearest) <= NEARLY:
        finding = f"An even fight takes {counts} of {name}"
    elif len(ends) == 2:
        finding = f"No count of {name} that was tried is even; {counts} comes nearest"
    elif nearest.win.value < EVEN:
        finding = f"Even {counts} of {name} is too many"
    else:
        finding = f"Even {counts} of {name}, {most}, is too few"
    odds = ", and ".join(f"{each.win} against {each.count}" for each in ends)
    return EvenFight(
        name,
        tuple(each.count for each in close),
        f"{finding}. The chance for {side} is {odds}.",
        tuple(tried),
    )


def _uneven(horde: Horde) -> float:
    return abs(horde.win.value - EVEN)
