"""The same fight against more or fewer of one monster, and closing in on the count at which it turns."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Collection
from itertools import cycle

from msgspec import structs

from bladework.analysis.balance.judged import named
from bladework.analysis.budget import unfinished_work
from bladework.analysis.strategies import Strategies
from bladework.analysis.tactics import Team
from bladework.encounter.maps import placed
from bladework.engine import limits
from bladework.engine.errors import BadInput
from bladework.engine.fight import Fight
from bladework.engine.grid.board import board_of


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


class Hordes:
    def __init__(self, fight: Fight, kind: Team, budget: float) -> None:
        self._fight, self._kind = fight, kind
        self.name = fight.entrants[kind[0]].group or fight.entrants[kind[0]].name
        self.written = len(kind)
        allowed = limits.FIGHTERS - len(fight.entrants) + len(kind)
        affordable = self._most(allowed, lambda count: unfinished_work(self._copied(count), 0) > budget / 2)
        self.most = self._most(affordable, self._overflows) if fight.map else affordable
        """The count at which a search must stop."""
        self.why_no_more = (
            "the most that fit on the map"
            if self.most < affordable
            else "the most that the budget allows"
            if affordable < allowed
            else "the most tried"
        )

    def of(self, count: int) -> Fight:
        """On a map, each extra copy takes the free square nearest to one of the file's."""
        fight = self._copied(count)
        if not fight.map or count <= self.written:
            return fight
        squares = [board_of(fight.map.rows).name(each.position) for each in fight.entrants]
        return structs.replace(
            fight, entrants=tuple(placed(fight.entrants, squares, fight.map, fight.system))
        )

    def _copied(self, count: int) -> Fight:
        entrants = self._fight.entrants
        others = [each for index, each in enumerate(entrants) if index not in self._kind]
        copies = [
            structs.replace(entrants[index], name=f"{self.name} {number}", group=self.name)
            for number, index in zip(range(1, count + 1), cycle(self._kind))
        ]
        return structs.replace(self._fight, entrants=(*others, *copies))

    def _overflows(self, count: int) -> bool:
        try:
            self.of(count)
        except BadInput:
            return True
        return False

    def _most(self, most: int, too_many: Callable[[int], bool]) -> int:
        if most <= self.written or not too_many(most):
            return most
        return bisect_left(range(most), True, lo=self.written + 1, key=too_many) - 1

    def next_count(self, few: int, many: int) -> int | None:
        """Doubles until there are too many, then halves the gap."""
        if not many:
            return min(self.most, 2 * few) if few < self.most else None
        return (few + many) // 2 if many - few > 1 else None

    def last(self, count: int) -> str:
        return self.why_no_more if count == self.most else "the most tried"


def bracket(counts: Collection[int], too_many: Callable[[int], bool]) -> tuple[int, int]:
    """The counts on either side of the turn, with 0 for a side on which none has been tried."""
    many = min(filter(too_many, counts), default=0)
    return max((count for count in counts if not many or count < many), default=0), many
