"""How many of a monster make an even fight, with everyone following the tactics in the file."""

from bisect import bisect_left
from collections import Counter
from itertools import cycle

from msgspec import structs

from bladework.analysis.balance.judged import named
from bladework.analysis.race import ENOUGH_FIGHTS, Race
from bladework.analysis.strategies import Candidate, Strategies, measure
from bladework.analysis.tasks import Play, Team
from bladework.encounter.maps import placed
from bladework.engine import limits
from bladework.engine.errors import BadInput
from bladework.engine.fight import Fight
from bladework.engine.grid.board import board_of
from bladework.report.balance import EvenFight, Horde

EVEN = 0.5
NEARLY = 0.1
"""A chance this near to a half is called even."""


def monsters(strategies: Strategies, name: str | None) -> Team:
    """The foes of that name, or else the most numerous kind."""
    entrants = strategies.fight.entrants
    kinds = {index: entrants[index].group or entrants[index].name for index in strategies.foes}
    if name is None:
        kind = Counter(kinds.values()).most_common(1)[0][0]
    elif len(chosen := {kinds.get(index, "") for index in named(strategies.fight, name, "monster")}) > 1:
        raise BadInput(f"--monster: {name!r} is a side of several kinds. Name one of its fighters.")
    elif not (kind := chosen.pop()):
        raise BadInput(f"--monster: {name!r} is on the judged side. Name one of its foes.")
    return tuple(index for index in kinds if kinds[index] == kind)


def even_fight(strategies: Strategies, kind: Team, race: Race) -> EvenFight | None:
    """Doubles or halves the count until the chance passes a half, then closes in from both sides."""
    entrants = strategies.fight.entrants
    name = entrants[kind[0]].group or entrants[kind[0]].name
    allowed = limits.FIGHTERS - len(entrants) + len(kind)
    most = _room_for(strategies.fight, kind, name, allowed)
    by_count: dict[int, Candidate] = {}
    count: int | None = len(kind)
    while count and race.left:
        by_count[count] = _against(strategies, kind, name, count)
        measure(race, [by_count[count]], 0.08)
        few, many = _bracket(by_count)
        count = _next_count(few, many, most)
        nearest = [by_count[at] for at in (few, many) if at]
        if count is None and race.level(nearest, race.left / 2, ENOUGH_FIGHTS):
            # More fights can move the bracket.
            count = _next_count(*_bracket(by_count), most)
    race.settle(lambda: [by_count[at] for at in _bracket(by_count) if at], ENOUGH_FIGHTS)
    tried = [Horde(count, figure) for count, each in sorted(by_count.items()) if (figure := each.estimate)]
    if not tried or race.pool.interrupted:
        return None
    bracket = [each for each in tried if each.count in _bracket(by_count)]
    return _conclusion(
        name,
        strategies.side,
        bracket,
        tried,
        "the most that fit on the map" if tried[-1].count == most < allowed else "the most tried",
    )


def _against(strategies: Strategies, kind: Team, name: str, count: int) -> Candidate:
    fight = _with_count(strategies.fight, kind, name, count)
    team = tuple(index for index, each in enumerate(fight.entrants) if each.side == strategies.side)
    return Candidate(Play(fight, team, strategies.seed))


def _with_count(fight: Fight, kind: Team, name: str, count: int) -> Fight:
    """On a map, each extra copy takes the free square nearest to one of the file's."""
    entrants = fight.entrants
    others = [each for index, each in enumerate(entrants) if index not in kind]
    copies = [
        structs.replace(entrants[index], name=f"{name} {number}", group=name)
        for number, index in zip(range(1, count + 1), cycle(kind))
    ]
    everyone = [*others, *copies]
    if fight.map and count > len(kind):
        squares = [board_of(fight.map.rows).name(each.position) for each in everyone]
        everyone = placed(everyone, squares, fight.map, fight.system)
    return structs.replace(fight, entrants=tuple(everyone))


def _room_for(fight: Fight, kind: Team, name: str, most: int) -> int:
    """How many of the monster, up to `most`, have a square to start on."""

    def overflows(count: int) -> bool:
        try:
            _with_count(fight, kind, name, count)
        except BadInput:
            return True
        return False

    if not (fight.map and overflows(most)):
        return most
    return bisect_left(range(most), True, lo=len(kind) + 1, key=overflows) - 1


def _bracket(by_count: dict[int, Candidate]) -> tuple[int, int]:
    """The counts on either side of even, with 0 for a side on which none has been tried."""
    many = min((count for count, each in by_count.items() if each.win < EVEN), default=0)
    return max((count for count in by_count if not many or count < many), default=0), many


def _next_count(few: int, many: int, most: int) -> int | None:
    if not many:
        return min(most, 2 * few) if few < most else None
    return (few + many) // 2 if many - few > 1 else None


def _conclusion(name: str, side: str, bracket: list[Horde], tried: list[Horde], most: str) -> EvenFight:
    nearest = min(bracket, key=_uneven)
    close = [
        each for each in bracket if _uneven(each) - _uneven(nearest) <= each.win.margin + nearest.win.margin
    ]
    counts = " or ".join(str(each.count) for each in close)
    if _uneven(nearest) <= NEARLY:
        finding = f"An even fight takes {counts} of {name}"
    elif len(bracket) == 2:
        finding = f"No count of {name} that was tried is even; {counts} comes nearest"
    elif nearest.win.value < EVEN:
        finding = f"Even {counts} of {name} is too many"
    else:
        finding = f"Even {counts} of {name}, {most}, is too few"
    odds = ", and ".join(f"{each.win} against {each.count}" for each in bracket)
    return EvenFight(
        name,
        tuple(each.count for each in close),
        f"{finding}. The chance for {side} is {odds}.",
        tuple(tried),
    )


def _uneven(horde: Horde) -> float:
    return abs(horde.win.value - EVEN)
