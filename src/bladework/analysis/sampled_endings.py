"""How an attempt ends, found by playing it many times. It is for one that can go too many ways to list."""

from collections import Counter, defaultdict
from collections.abc import Callable

from bladework.analysis.endings import CROWD
from bladework.analysis.watching import Endings, Mark, Totals, Watcher
from bladework.engine.events import Sum
from bladework.engine.fight import Fight, Moment
from bladework.engine.fighter import AnyFighter
from bladework.engine.sampled import SampledTable
from bladework.engine.table import AnyTable, Step

FEWEST_ATTEMPTS, MOST_ATTEMPTS = 20, 10_000
_STEP = 10
"""What a step costs, in the units of `endings`."""


class SamplingTable(Watcher, SampledTable):
    """Its seed is fixed, so the same question always gets the same answer."""

    def __init__(self, fight: Fight, name: str, goes_on: Callable[[AnyTable], bool], aim: int) -> None:
        self.totals = [0] * 2 * len(fight.entrants)
        super().__init__(fight, name, goes_on, aim)

    def harm(self, target: AnyFighter, amount: int, nonlethal: float = 0, **sums: Sum) -> None:
        self.totals[target.index] += max(0, amount)
        super().harm(target, amount, nonlethal)

    def heal(self, target: AnyFighter, amount: int, **sums: Sum) -> None:
        before = self.health[target.index]
        super().heal(target, amount)
        self.totals[len(self.fighters) + target.index] += self.health[target.index] - before

    def attempt(self, moment: Moment, step: Step) -> None:
        self.take_up(moment)
        # No attempt is cut short by the limit on rounds.
        self.round, self.result, self.marks, self.totals = 0, None, [], list(self.unhurt())
        self.step(step)
        while self.result is None and self.goes_on(self):
            self.step()


def sampled_endings(table: SamplingTable, moment: Moment, step: Step, budget: int) -> Endings:
    """Each ending is weighed by the number of attempts that came to it."""
    found = defaultdict[frozenset[Mark], Counter[Totals]](Counter)
    steps = budget // _STEP // max(1, len(table.fighters) // CROWD)
    for made in range(MOST_ATTEMPTS):
        if steps <= 0 and made >= FEWEST_ATTEMPTS and not made % 10:
            break
        table.attempt(moment, step)
        found[frozenset(table.marks)][tuple(table.totals)] += 1
        steps -= table.steps + 1
    return [(marks, dict(harms)) for marks, harms in found.items()]
