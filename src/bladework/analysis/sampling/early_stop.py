"""Ending a sample before its budget is spent, once more fights would tell a GM nothing: in a walkover."""

from collections.abc import Iterable, Iterator
from itertools import takewhile
from typing import TypeVar

from bladework.analysis.costs import costs_of
from bladework.analysis.ledger import Stakes
from bladework.analysis.sampling.margins import wilson
from bladework.analysis.tally import Tally

CallT = TypeVar("CallT")

FEWEST_FIGHTS = 400
"""So many put every figure, the foes' too, within about 5% of the most that it could be."""
WIDEST = 0.01
"""The margin at which the outcomes and the party's chances are sure enough."""
HEALTH = 2
"""The margin of a member's health lost, as a share of its health, may be so many times that."""
STOPPED = "The outcome and the party's costs were sure enough before the budget was spent."


class EarlyStop:
    """It sees the totals after each chunk, in order, so where it stops does not depend on the workers."""

    def __init__(self, *stakes: Stakes) -> None:
        """For each of the tallies that it will be shown. With none, it never stops."""
        self._stakes, self.reached = stakes, False

    def wanted(self, calls: Iterable[CallT]) -> Iterator[CallT]:
        """Workers finish the calls in hand, since they may be serving other threads too."""
        return takewhile(lambda _: not self.reached, calls)

    def look(self, total: int, *tallies: Tally) -> None:
        """A larger budget asks for more: at least the margin that its `total` would give an even fight."""
        if self._stakes and FEWEST_FIGHTS <= tallies[0].fights < total:
            widest = min(WIDEST, wilson(total / 2, total))
            self.reached = all(_is_sure(*each, widest) for each in zip(self._stakes, tallies, strict=True))


def _is_sure(stakes: Stakes, tally: Tally, widest: float) -> bool:
    party = [index for index, each in enumerate(stakes.fight.entrants) if each.side == stakes.party]
    counts = [*tally.wins.values(), tally.draws, tally.stalemates]
    counts += [fate[stakes.party] for fate in (tally.anyone_falls, tally.anyone_dies)]
    counts += [fate[index] for fate in (tally.falls, tally.flees, tally.dies) for index in party]
    if any(wilson(count, tally.fights) > widest for count in counts):
        return False
    lost = costs_of(stakes, tally).lost
    return all(lost[index].margin <= HEALTH * widest * stakes.full[index] for index in party)
