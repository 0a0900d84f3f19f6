"""Playouts from each answer to one question, on the same dice, and what they come to."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby
from math import inf

import numpy as np
from msgspec import Struct, structs

from bladework.analysis.budget import GRACE, crowding
from bladework.analysis.learning.evaluator import Goal
from bladework.analysis.learning.gaps import Gap, Samples, Standing, Trust, gap, standings
from bladework.analysis.learning.learner import Learner
from bladework.analysis.learning.records import SETTING_UP, Floats, PairedRecordingTable, Record
from bladework.analysis.sampling.paired import SET
from bladework.analysis.workers import share_out
from bladework.engine.fight import Fight, Moment

Start = Callable[[str, int], Moment]
"""Where the playout of this number stands once this answer is given."""
_Starts = Sequence[tuple[int, Moment, float]]
"""Each playout's number, where it starts, and the rounds that it may last."""

ONE_ROUND, TWO_ROUNDS = 4 * SET, 16 * SET
"""A practised evaluator errs less than a few whole playouts do. So those numbered below these last only one
round, or two."""
LONE = 1 / 3
"""Besides each whole playout on common dice, this many are on dice of their own. Those teach an evaluator
more, and tell the chance itself more surely."""
MOSTLY_LONE = 8
LONGER = 3
"""About how much more work the next length of playout takes."""
GROWTH = 4
TASK_STEPS = 5_000
FEWEST_ALIKE, ENOUGH_ALIKE = 12, 60
"""Options are the same if so many first rounds were. After the second number, only one of them plays on."""
MOST_EXAMPLES = 100
HEALTH_DOUBT = 0.25
"""A side's share of health varies about this much, beside a result that is all or nothing."""


class _Playout(Struct, frozen=True):
    key: str
    number: int
    """Below zero for one on dice of its own."""


class Comparison:
    def __init__(
        self,
        learner: Learner,
        fight: Fight,
        side: str,
        keys: Sequence[str],
        start: Start,
        seed: int,
        *,
        mostly_lone: bool = False,
    ) -> None:
        """`fight` is the learner's, or the same with other tactics. `mostly_lone` puts most playouts on
        dice of their own, for when the chance itself is all that is wanted."""
        self.learner, self.side, self.keys = learner, side, list(keys)
        self._fight, self._start, self._seed = fight, start, seed
        self._table, self._weight = PairedRecordingTable(fight), crowding(fight)
        self._work: dict[float, float] = defaultdict(float)
        self._played: Counter[float] = Counter()
        """Both by the rounds that a playout may last."""
        self.winners: Counter[str | None] = Counter()
        self.examples: dict[str, list[Record]] = {key: [] for key in keys}
        """Each option's first records, by number."""
        self._playouts: list[_Playout] = []
        self._serials: list[int] = []
        """Each playout's number with the learner."""
        self._paired: dict[str, list[int]] = {key: [] for key in keys}
        """By number: where the option's playout is in those two lists."""
        self._first_rounds: dict[str, list[int]] = {key: [] for key in keys}
        self._scores = {goal: np.zeros((0, 4)) for goal in Goal}
        self._lone, self._mostly_lone = 0, mostly_lone

    @property
    def spent(self) -> float:
        return sum(self._work.values())

    # What they come to

    def twins(self, least: int = FEWEST_ALIKE) -> dict[str, list[str]]:
        """Each option that is like no earlier one, with the later ones that are like it."""
        found: dict[str, list[str]] = {}
        for key, rounds in self._first_rounds.items():
            alike = (each for each in found if self._first_rounds[each][: len(rounds)] == rounds)
            if len(rounds) >= least and (first := next(alike, None)) is not None:
                found[first].append(key)
            else:
                found[key] = []
        return found

    def standings(self, goal: Goal, keys: Iterable[str]) -> list[Standing]:
        """Of those that have been played at least twice, best first."""
        if not (keys := [key for key in keys if self._paired[key][1:]]):
            return []
        return standings(*self._samples(goal, keys))

    def lead(self, key: str, other: str) -> Gap | None:
        """Of two that were named beforehand, so that neither is flattered by being picked."""
        if not (self._paired[key][1:] and self._paired[other][1:]):
            return None
        samples, trust = self._samples(Goal.WINNING, [key, other])
        return gap(samples[key], samples[other], trust)

    def _samples(self, goal: Goal, keys: Iterable[str]) -> tuple[dict[str, Samples], Trust]:
        first, second, last, doubt = self._score(goal).T
        numbers = np.array([each.number for each in self._playouts])
        owners = np.array([each.key for each in self._playouts])
        samples = {}
        for key in keys:
            paired, lone = self._paired[key], (owners == key) & (numbers < 0)
            longer, whole = (
                [at for number, at in enumerate(paired) if self._rounds(number) > least] for least in (1, 2)
            )
            samples[key] = Samples(
                first[paired], (second - first)[longer], (last - second)[whole], last[whole], last[lone]
            )
        swing, fights = 1 if goal is Goal.WINNING else HEALTH_DOUBT, self.learner.whole_fights
        doubt = swing * (float(doubt.mean()) + 1 / (fights + 4))
        return samples, Trust(doubt, swing, fights, bool(self.learner.lessons))

    def _rounds(self, number: int) -> float:
        if not (self.learner.lessons and 0 <= number < TWO_ROUNDS):
            return inf
        return 1 if number < ONE_ROUND else 2

    def _score(self, goal: Goal) -> Floats:
        """A row of `Scores` for each playout. One that the learner has forgotten keeps what it had."""
        found, places = self.learner.scores(self.side, goal), np.array(self._serials) - self.learner.first
        scores = np.zeros((len(places), 4))
        scores[: len(self._scores[goal])] = self._scores[goal]
        scores[places >= 0] = np.stack(structs.astuple(found), axis=1)[places[places >= 0]]
        self._scores[goal] = scores
        return scores

    # Playing

    def play(self, steps: float, keys: Iterable[str], jobs: int = 1) -> None:
        """Share about this much work among these options. `jobs` never changes the result."""
        if self.learner.is_full:
            for goal in Goal:
                if len(self._scores[goal]) < len(self._playouts):
                    self._score(goal)
            self.learner.make_room()
        distinct, end, most = self.twins(ENOUGH_ALIKE), self.spent + steps, max(steps, GRACE)
        keys = [key for key in keys if key in distinct]
        # One at a time at first, since even that may be more than the work allows.
        for key in self.keys:
            if not self._paired[key] and (left := end - steps + most - self.spent) > 0:
                self._play([_Playout(key, 0)], 1, left)
        while keys and all(self._paired.values()) and (batch := self._batch(keys, end - self.spent)):
            self._play(batch, jobs, most)

    def _batch(self, keys: Sequence[str], steps: float) -> list[_Playout]:
        """It takes every option through the same numbers."""
        number, batch = min(len(self._paired[key]) for key in keys), list[_Playout]()
        rounds = self._rounds(number)
        if done := self._played[rounds]:
            most = min(GROWTH * done, steps * done / self._work[rounds])
        else:
            most = min(2 * len(keys), steps * len(self._playouts) / self.spent / LONGER)
        while self._rounds(number) == rounds:
            more = [_Playout(key, number) for key in keys if len(self._paired[key]) <= number]
            count = MOSTLY_LONE if self._mostly_lone else max(1, round(LONE * len(more)))
            lone = range(self._lone + 1, self._lone + 1 + count * (rounds == inf))
            more += [_Playout(keys[each % len(keys)], -each) for each in lone]
            # Two numbers are needed to say anything at all.
            if len(batch) + len(more) > most and (number > 1 or self.spent > GRACE):
                break
            batch, number, self._lone = batch + more, number + 1, self._lone + len(lone)
        return batch

    def _play(self, batch: Sequence[_Playout], jobs: int, most: float) -> None:
        starts = [
            (each.number, self._start(each.key, each.number), self._rounds(each.number)) for each in batch
        ]
        tasks, most = list(self._tasks(starts)) if jobs != 1 else [], most / self._weight
        if len(tasks) > 1:
            done = share_out(_record_afar, ((self._fight, self._seed, each, most) for each in tasks), jobs)
            records = [record for each in done for record in each]
        else:
            records = _record(self._table, self._seed, starts, most)
        self._note(batch, records)

    def _tasks(self, starts: _Starts) -> Iterator[_Starts]:
        """Playouts of one number stay together, since they may share their ends."""
        size, task = TASK_STEPS * len(self._playouts) / self.spent, list[tuple[int, Moment, float]]()
        for _, together in groupby(starts, key=lambda each: each[0]):
            if len(task) >= size:
                yield task
                task = []
            task += together
        yield task

    def _note(self, batch: Sequence[_Playout], records: Sequence[Record]) -> None:
        for playout, record in zip(batch, records, strict=True):
            self._serials.append(self.learner.add(record))
            if playout.number >= 0:
                self._paired[playout.key].append(len(self._playouts))
                self._first_rounds[playout.key].append(record.first_round)
            if 0 <= playout.number < MOST_EXAMPLES:
                self.examples[playout.key].append(record)
            if record.result:
                self.winners[record.result.winner] += 1
            self._playouts.append(playout)
            work, rounds = self._weight * (record.steps + SETTING_UP), self._rounds(playout.number)
            self._work[rounds] += work
            self._played[rounds] += 1


def _record(table: PairedRecordingTable, seed: int, starts: _Starts, most: float) -> list[Record]:
    records = []
    for number, together in groupby(starts, key=lambda each: each[0]):
        table.reseed(seed, number)
        records += [table.record(moment, rounds, most) for _, moment, rounds in together]
    return records


def _record_afar(fight: Fight, seed: int, starts: _Starts, most: float) -> list[Record]:
    return _record(PairedRecordingTable(fight), seed, starts, most)
