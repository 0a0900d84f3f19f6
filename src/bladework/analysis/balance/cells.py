"""A cell is one fight under one set of tactics, with what has been learnt of who wins it."""

from bisect import bisect
from collections.abc import Iterable, Sequence
from math import hypot

from bladework.analysis.sampling import margins
from bladework.analysis.tasks import Play, Played, Solve, Team
from bladework.analysis.workers import Pool
from bladework.engine.fight import Fight
from bladework.report.estimate import Estimate

FIRST_FIGHTS = 1_000
WATCHED_FIGHTS = 300
"""Of a solved cell, to learn which maneuvers it uses. One never seen is used in under 1% of fights."""
MOST_FIGHTS = 40_000
GROWTH = 4
"""A cell's fights grow at most this many times over before the doubt is weighed again."""
CHUNK_STEPS = 8_000
CLEARLY = 1.4
"""Sampling stops once a question is settled by this many margins. It is asked often, so one would not do."""


class Cell:
    def __init__(self, fight: Fight, team: Team) -> None:
        self.fight, self.team = fight, team
        self.exact: Estimate | None = None
        self.played = Played()

    @property
    def figure(self) -> Estimate | None:
        fights, wins = self.played.fights, self.played.won.bit_count()
        if self.exact or not fights:
            return self.exact
        return Estimate(wins / fights, margins.wilson(wins, fights), "sampled", fights)

    @property
    def win(self) -> float:
        return figure.value if (figure := self.figure) else 0.0

    @property
    def cost(self) -> float:
        """The steps that one more fight would take."""
        return self.played.steps / self.played.fights

    def add(self, more: Played) -> None:
        played = self.played
        played.won |= more.won << played.fights
        played.fights += more.fights
        played.steps += more.steps
        played.used |= more.used

    def over(self, other: "Cell") -> Estimate:
        """How much more often this one wins. Both must have been measured."""
        one, two = self.figure, other.figure
        assert one
        assert two
        if self is other:
            return Estimate(0.0, 0.0, one.method, one.fights)
        if not (one.fights and two.fights):
            fights = one.fights or two.fights
            return Estimate(
                one.value - two.value, one.margin + two.margin, "sampled" if fights else "exact", fights
            )
        fights = min(one.fights, two.fights)
        shared = (1 << fights) - 1
        ahead = (self.played.won & ~other.played.won & shared).bit_count()
        behind = (other.played.won & ~self.played.won & shared).bit_count()
        paired = Estimate((ahead - behind) / fights, margins.paired(ahead, behind, fights), "sampled", fights)
        # Pairing leaves out the fights that only one of them has had, which can cost more than it gains.
        apart = Estimate(one.value - two.value, hypot(one.margin, two.margin), "sampled", fights)
        return paired if paired.margin <= apart.margin else apart


def ranked(cells: Iterable[Cell]) -> list[Cell]:
    """Those that have been measured, best first."""
    return sorted((cell for cell in dict.fromkeys(cells) if cell.figure), key=lambda cell: -cell.win)


def contenders(cells: Iterable[Cell], width: float = CLEARLY) -> list[Cell]:
    """The best, and any that do not trail it by this many margins."""
    order = ranked(cells)
    leads = ((cell, order[0].over(cell)) for cell in order)
    return [cell for cell, lead in leads if lead.value <= width * lead.margin]


class Bench:
    """Measures cells out of one budget of work. A `share` is of that whole budget."""

    def __init__(self, pool: Pool, seed: int, budget: float) -> None:
        self.pool, self.seed, self.budget = pool, seed, budget
        self._start = pool.spent

    @property
    def left(self) -> float:
        return 0 if self.pool.interrupted else max(0, self.budget - (self.pool.spent - self._start))

    def solve(self, cells: Iterable[Cell], steps: float) -> None:
        """Solve those that are duels and take no more than this many steps each."""
        duels = [cell for cell in dict.fromkeys(cells) if len(cell.fight.entrants) == 2 and not cell.figure]
        tasks = [Solve(cell.fight, cell.fight.entrants[cell.team[0]].side, int(steps) + 1) for cell in duels]
        for cell, figure in zip(duels, self.pool.answers(tasks), strict=False):
            cell.exact = figure

    def measure(self, cells: Iterable[Cell], share: float, *, watch: bool = False) -> None:
        """A first figure for each, solved or else sampled. `watch` learns what the solved ones use, too."""
        fresh = [cell for cell in dict.fromkeys(cells) if not cell.figure]
        steps = share * self.budget / max(1, len(fresh))
        # Most duels are solved, or given up, in far fewer steps than they are allowed.
        self.solve(fresh, min(1.5 * steps, self.left / max(1, len(fresh))))
        fresh = [cell for cell in fresh if watch or not cell.exact]
        tasks = [
            Play(
                cell.fight, cell.team, self.seed, range(WATCHED_FIGHTS if cell.exact else FIRST_FIGHTS), steps
            )
            for cell in fresh
        ]
        self._play(fresh, tasks)

    def sharpen(self, cells: Iterable[Cell], steps: float, most: int = MOST_FIGHTS) -> bool:
        """Level up the fights of the sampled ones within these steps, and say whether any were played."""
        sampled = [cell for cell in dict.fromkeys(cells) if cell.played.fights and not cell.exact]
        if not sampled:
            return False

        def cost(fights: int) -> float:
            return sum(cell.cost * max(0, fights - cell.played.fights) for cell in sampled)

        most = min(most, GROWTH * min(cell.played.fights for cell in sampled))
        target = bisect(range(1, most + 1), min(steps, self.left), key=cost)
        owners, tasks = [], []
        for cell in sampled:
            size = max(1, int(CHUNK_STEPS / cell.cost))
            for first in range(cell.played.fights, target, size):
                owners.append(cell)
                tasks.append(Play(cell.fight, cell.team, self.seed, range(first, min(target, first + size))))
        self._play(owners, tasks)
        return bool(tasks)

    def _play(self, cells: Sequence[Cell], tasks: Sequence[Play]) -> None:
        for cell, played in zip(cells, self.pool.answers(tasks), strict=False):
            cell.add(played)
