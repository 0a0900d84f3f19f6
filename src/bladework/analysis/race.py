"""Options compared on the same dice, with more fights wherever the answer is still in doubt."""

from abc import ABC, abstractmethod
from bisect import bisect
from collections.abc import Callable, Iterable, Sequence
from math import hypot, inf
from typing import TypeVar

from msgspec import Struct

from bladework.analysis.sampling import margins
from bladework.analysis.workers import Pool, Task
from bladework.report.estimate import Estimate

CLEARLY = 1.4
"""A question is settled by this many margins. It is asked often, so one would not do."""
GROWTH = 4
"""A contender's fights grow at most this many times over before the doubt is weighed again."""
PORTION = 0.08
"""It is also weighed again after this share of the budget."""
CHUNK_STEPS = 8_000
MOST_FIGHTS = 40_000
ENOUGH_FIGHTS = 2_500
"""For a figure on which nothing hangs: a margin of two points at worst."""


class Score(Struct):
    """How some numbered fights went. Each number has its own dice, so that luck cancels out."""

    fights: int = 0
    won: int = 0
    """A bit for each fight."""
    steps: float = 0
    used: set[str] = set()
    """The maneuvers that were seen."""

    def record(self, won: bool, steps: float) -> None:
        self.extend(Score(1, won, steps))

    def extend(self, more: "Score") -> None:
        self.won |= more.won << self.fights
        self.fights += more.fights
        self.steps += more.steps
        self.used |= more.used


class Contender(ABC):
    """One option in a race, with what has been learnt of how often it wins."""

    def __init__(self) -> None:
        self.score = Score()
        self.exact: Estimate | None = None

    @abstractmethod
    def playing(self, numbers: range, most_steps: float) -> Task[Score]:
        """The task of playing these fights in order, until the steps are spent."""

    @property
    def estimate(self) -> Estimate | None:
        fights, wins = self.score.fights, self.score.won.bit_count()
        if self.exact or not fights:
            return self.exact
        return Estimate(wins / fights, margins.wilson(wins, fights), "sampled", fights)

    @property
    def win(self) -> float:
        return estimate.value if (estimate := self.estimate) else 0.0

    def over(self, other: "Contender") -> Estimate:
        """How much more often this one wins."""
        one, two = self.estimate, other.estimate
        if not one or not two:
            return Estimate(0.0, 1.0, "sampled", 0)
        if self is other:
            return Estimate(0.0, 0.0, one.method, one.fights)
        if not (one.fights and two.fights):
            fights = one.fights or two.fights
            return Estimate(
                one.value - two.value, one.margin + two.margin, "sampled" if fights else "exact", fights
            )
        fights = min(one.fights, two.fights)
        differ = (self.score.won ^ other.score.won) & ((1 << fights) - 1)
        ahead, behind = ((each.score.won & differ).bit_count() for each in (self, other))
        paired = Estimate((ahead - behind) / fights, margins.paired(ahead, behind, fights), "sampled", fights)
        # Pairing leaves out the fights that only one of them has had, which can cost more than it gains.
        apart = Estimate(one.value - two.value, hypot(one.margin, two.margin), "sampled", fights)
        return paired if paired.margin <= apart.margin else apart


ContenderT = TypeVar("ContenderT", bound=Contender)


def ranked(contenders: Iterable[ContenderT]) -> list[ContenderT]:
    """Those that have been measured, best first."""
    return sorted((each for each in dict.fromkeys(contenders) if each.estimate), key=lambda each: -each.win)


def leaders(contenders: Iterable[ContenderT], width: float = CLEARLY) -> list[ContenderT]:
    """The best, and any that do not trail it by this many margins."""
    order = ranked(contenders)
    leads = ((each, order[0].over(each)) for each in order)
    return [each for each, lead in leads if lead.value <= width * lead.margin]


class Race:
    """Shares one budget of work among contenders."""

    def __init__(self, budget: float, pool: Pool | None = None) -> None:
        """Without a pool the work runs here and stops at the budget, even if some contenders are untried."""
        self.budget, self.pool = budget, pool or Pool(budget)
        self._start = self.pool.spent

    @property
    def left(self) -> float:
        return 0 if self.pool.interrupted else max(0, self.budget - (self.pool.spent - self._start))

    def start(self, contenders: Iterable[Contender], fights: int, steps: float = inf) -> None:
        """Give each that has had none its first fights: this many, or as many as these steps buy."""
        fresh = [each for each in dict.fromkeys(contenders) if not each.score.fights]
        self._play([(each, each.playing(range(fights), steps)) for each in fresh])

    def level(self, contenders: Iterable[Contender], steps: float, most: int = MOST_FIGHTS) -> bool:
        """Bring the sampled ones up to one number of fights within these steps. False if none is played."""
        scores = {each: each.score for each in contenders if each.score.fights and not each.exact}
        if not scores:
            return False

        def cost(fights: int) -> float:
            return sum(each.steps / each.fights * max(0, fights - each.fights) for each in scores.values())

        most = min(most, GROWTH * min(each.fights for each in scores.values()))
        target = bisect(range(1, most + 1), min(steps, self.left), key=cost)
        chunks = [
            (each, each.playing(range(first, min(target, first + size)), inf))
            for each, score in scores.items()
            for size in [max(1, int(CHUNK_STEPS * score.fights / score.steps))]
            for first in range(score.fights, target, size)
        ]
        self._play(chunks)
        return bool(chunks)

    def settle(self, in_doubt: Callable[[], Iterable[Contender]], most: int = MOST_FIGHTS) -> None:
        """Ask again and again which are in doubt, and give those more fights, while the budget lasts."""
        while self.left and (doubts := list(in_doubt())):
            if not (self.level(doubts, PORTION * self.budget, most) or self.level(doubts, self.left, most)):
                return

    def _play(self, chunks: Sequence[tuple[Contender, Task[Score]]]) -> None:
        for (contender, _), more in zip(
            chunks, self.pool.answers([task for _, task in chunks]), strict=False
        ):
            contender.score.extend(more)
