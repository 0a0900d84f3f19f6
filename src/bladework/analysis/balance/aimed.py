"""How many of a monster make a fight of a given difficulty, if all follow the tactics in the file."""

from msgspec import Struct, structs

from bladework.analysis.balance.hordes import Hordes, bracket
from bladework.analysis.difficulty import WORDS, Difficulty
from bladework.analysis.forecast import Forecast, summary
from bladework.analysis.ledger import Ledger
from bladework.analysis.race import ENOUGH_FIGHTS, Race
from bladework.analysis.sampling.samplers import TRIAL_STEPS
from bladework.analysis.sampling.simulate import simulate
from bladework.analysis.tactics import opening
from bladework.analysis.tally import Tally
from bladework.engine.errors import TooMuchWork
from bladework.engine.fight import Fight
from bladework.engine.names import listed
from bladework.report.balance import EvenFight, Horde

BATCHES = 30
"""The budget is spent in so many parts, two at a time for a count."""


class _Batch(Struct, frozen=True):
    """The task of playing as many fights as some work buys."""

    fight: Fight
    seed: int
    budget: int

    def run(self) -> tuple[Tally, float]:
        try:
            tally, interrupted = simulate(
                self.fight, opening(self.fight), None, None, self.budget, self.seed, 1, None
            )
        except TooMuchWork:
            return Tally(0, {}), self.budget
        if interrupted:
            raise KeyboardInterrupt
        return tally, max(self.budget, tally.work + TRIAL_STEPS)


class _Search:
    def __init__(self, hordes: Hordes, side: str, seed: int, race: Race) -> None:
        self._hordes, self._side, self._seed, self._race = hordes, side, seed, race
        self._tallies: dict[int, Tally] = {}
        self._batches = 0
        self.found: dict[int, Forecast] = {}

    def play(self, count: int) -> bool:
        """Give this count more fights, and say whether any were had."""
        fight = structs.replace(self._hordes.of(count), party=self._side)
        first, self._batches = self._seed * 10 * BATCHES + self._batches, self._batches + 2
        batches = [_Batch(fight, first + at, int(self._race.budget / BATCHES) + 1) for at in range(2)]
        more = sum(self._race.pool.answers(batches), Tally(0, {}))
        if more.fights:
            self._tallies[count] = self._tallies.get(count, Tally(0, {})) + more
            self.found[count] = summary(Ledger.at(fight, opening(fight)), self._tallies[count], "")
        return bool(more.fights)

    def turn(self, level: int) -> tuple[int, int]:
        """The counts on either side of where the fight becomes at least this hard."""
        return bracket(self.found, lambda count: WORDS.index(self.found[count].difficulty) >= level)

    def wanted(self, levels: list[int]) -> int | None:
        """A count that narrows a turn, or else the least played of those whose word is in doubt at one."""
        for level in levels:
            if count := self._hordes.next_count(*self.turn(level)):
                return count
        doubts = {
            count: found.fights or 0
            for level in levels
            for count in filter(None, self.turn(level))
            for found in [self.found[count]]
            if WORDS.index(found.difficulty_range[0]) < level <= WORDS.index(found.difficulty_range[1])
        }
        return min(
            (count for count in doubts if doubts[count] < ENOUGH_FIGHTS), key=doubts.__getitem__, default=None
        )


def aimed_fight(hordes: Hordes, side: str, aim: Difficulty, seed: int, race: Race) -> EvenFight | None:
    """Finds the count at which the fight becomes that hard, and the one at which it becomes harder."""
    search, level = _Search(hordes, side, seed, race), WORDS.index(aim)
    levels = [each for each in (level, level + 1) if each < len(WORDS)]
    count: int | None = hordes.written
    while count and race.left and search.play(count):
        count = search.wanted(levels)
    if race.pool.interrupted:
        return None
    if not search.found:
        return EvenFight(hordes.name, (), f"The budget is too small to seek a count that is {aim}.", (), aim)
    (_, least), (most, harder) = search.turn(level), search.turn(level + 1)
    counts = tuple(range(least, most + 1)) if least else ()
    ends = sorted({count for each in levels for count in search.turn(each) if count})
    told = [f"against {count} it is {search.found[count].difficulty_words}" for count in ends]
    tried = tuple(
        Horde(count, found.outcome(found.wins[side]), found.difficulty, found.difficulty_range)
        for count, found in sorted(search.found.items())
    )
    finding = _finding(hordes, aim, counts, ends, open_ended=not harder)
    return EvenFight(
        hordes.name, counts, f"{finding}. For {side}, on our scale: {'; '.join(told)}.", tried, aim
    )


def _finding(hordes: Hordes, aim: str, counts: tuple[int, ...], ends: list[int], *, open_ended: bool) -> str:
    name, fight = hordes.name, f"{'An' if aim[0] in 'aeiou' else 'A'} {aim} fight"
    if counts and aim == WORDS[-1]:
        return f"{fight} takes {counts[0]} or more of {name}"
    if counts:
        span = f"{counts[0]} to {counts[-1]}" if counts[2:] else listed(map(str, counts), "or")
        return f"{fight} takes {span} of {name}" + (f", {hordes.last(counts[-1])}" if open_ended else "")
    if open_ended:
        return f"Even {ends[-1]} of {name}, {hordes.last(ends[-1])}, is too few for {fight.lower()}"
    if ends == [1]:
        return f"Even 1 of {name} is too many for {fight.lower()}"
    return f"No count of {name} that was tried makes {fight.lower()}"
