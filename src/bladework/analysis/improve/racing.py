"""Changes compared on common dice. One that is clearly behind the best of its kind plays no more."""

from collections.abc import Sequence
from math import hypot, sqrt

import numpy as np

from bladework.analysis.budget import roughly, unfinished_work
from bladework.analysis.improve.changes import Change
from bladework.analysis.improve.findings import SURE, Goal, Worth
from bladework.analysis.improve.playing import AS_PLAYED, LOST, WON, Recording, Scorer, Scoring
from bladework.analysis.learning.records import Floats
from bladework.analysis.sampling.margins import Z, wilson
from bladework.analysis.tactics import without_best
from bladework.analysis.workers import Pool
from bladework.engine.errors import TooMuchWork
from bladework.engine.fight import Fight

FEWEST_FIGHTS, FIRST_FIGHTS, MOST_FIGHTS = 4, 40, 50_000
"""For each change."""
GROWTH = 1.5
SAME_AFTER = 150
"""A change that has altered none of so many fights plays no more."""
CLEARLY = 1.4
"""So many margins behind. The race looks often and at many, so one margin would drop too many by chance."""
TASK_STEPS = 10_000
MEMORY = 6_000_000
"""For learning, in steps times the numbers that each records."""
FEWEST_LESSONS = 100
LONGEST = 10
"""Times the usual length. A fight that goes on for longer counts as a stalemate."""


class Runner:
    def __init__(self, fight: Fight, kind: str = "", scale: float = 1) -> None:
        self.fight, self.kind, self.scale = without_best(fight), kind, scale
        self.scores: Floats = np.zeros((0, 5))

    def add(self, scores: Floats) -> None:
        scores[:, LOST] *= self.scale
        self.scores = np.concatenate([self.scores, scores])


class Race:
    def __init__(
        self, fight: Fight, side: str, changes: Sequence[Change], goal: Goal | None, seed: int
    ) -> None:
        """Without a `goal`, it depends on how often the side is found to win."""
        self.base, self.runners = (
            Runner(fight),
            [Runner(each.fight, each.kind, each.scale) for each in changes],
        )
        self._scorer, self._goal, self._seed, self._longest = Scorer(side), goal, seed, 0.0
        healths = [fight.system.health(each.sheet) for each in fight.entrants if each.side == side]
        self._swing = {WON: 1.0, LOST: sum(healths) / len(healths)}
        """What it comes to when one fight goes another way."""

    @property
    def goal(self) -> Goal:
        scores = self.base.scores
        return self._goal or ("health" if len(scores) and scores[:, WON].mean() > SURE else "wins")

    def run(self, pool: Pool, budget: float) -> None:
        end, each_has = pool.spent + budget, budget / (len(self.runners) + 1)
        if not (cost := self._trial(pool, each_has / FEWEST_FIGHTS)):
            return
        self._longest, running, played = max(1_000, LONGEST * cost), [self.base, *self.runners], 0
        while running[1:] and not pool.interrupted:
            affordable = int((end - pool.spent) / cost / len(running))
            more = min(affordable, max(FIRST_FIGHTS, int(played * (GROWTH - 1))), MOST_FIGHTS - played)
            if played and more < max(FEWEST_FIGHTS, played / 50):
                break
            more, before = max(more, FEWEST_FIGHTS), pool.spent
            if not played:
                self._learn(pool, running, more, cost)
            self._play(pool, running, range(len(self.base.scores), played + more), cost)
            played, cost = played + more, max(1, (pool.spent - before) / more / len(running))
            running = [self.base, *(each for each in running[1:] if self._goes_on(each, running[1:]))]

    def _trial(self, pool: Pool, most: float) -> float:
        """The work of one fight, or 0 if interrupted."""
        fight, before = self.base.fight, pool.spent
        if not pool.answers([Recording(fight, self._seed, range(-1, 0), most)]):
            return 0
        if (cost := pool.spent - before) >= most:
            needed = roughly(unfinished_work(fight, cost) * FIRST_FIGHTS * (len(self.runners) + 1))
            raise TooMuchWork(
                f"the budget is too small to compare {len(self.runners)} changes. Try at least {needed:,}."
            )
        return cost

    def _turns(self, running: list[Runner], numbers: range, cost: float) -> list[tuple[Runner, Recording]]:
        """A few fights of everyone at a time, so that an interrupt leaves them about level."""
        size = max(1, min(int(TASK_STEPS / cost), max(numbers.start, FIRST_FIGHTS // 4)))
        return [
            (each, Recording(each.fight, self._seed, numbers[at : at + size], self._longest))
            for at in range(0, len(numbers), size)
            for each in running
        ]

    def _learn(self, pool: Pool, running: list[Runner], most: int, cost: float) -> None:
        """The first fights teach the scorer what luck is, as far as memory allows."""
        fight = self.base.fight
        count = min(most, int(MEMORY / (cost * len(running) * (len(fight.entrants) + 15))))
        turns = self._turns(running, range(count), cost)
        answers = pool.answers([recording for _, recording in turns])
        if len(lessons := [record for records in answers for record in records]) >= FEWEST_LESSONS:
            self._scorer = self._scorer.taught(fight, lessons)
        for (runner, _), records in zip(turns, answers, strict=False):
            runner.add(self._scorer.scores(runner.fight, records))

    def _play(self, pool: Pool, running: list[Runner], numbers: range, cost: float) -> None:
        turns = self._turns(running, numbers, cost)
        tasks = [Scoring(recording, self._scorer) for _, recording in turns]
        for (runner, _), scores in zip(turns, pool.answers(tasks), strict=False):
            runner.add(scores)

    def _goes_on(self, runner: Runner, running: list[Runner]) -> bool:
        if len(runner.scores) >= SAME_AFTER and self.alters_nothing(runner):
            return False
        rivals = [each for each in running if each.kind == runner.kind and len(each.scores)]
        return bool(rivals) and not self.is_behind(runner, max(rivals, key=self.mean_gain), CLEARLY)

    # What the fights so far come to

    def alters_nothing(self, runner: Runner) -> bool:
        return len(runner.scores) >= FIRST_FIGHTS and not self._differs(runner)

    def is_behind(self, runner: Runner, other: Runner, margins: float = 1) -> bool:
        column = self._column
        gains = self._gains(other, runner)[:, column]
        return bool(len(gains) and gains.mean() > margins * self._margin(gains, column))

    @property
    def _column(self) -> int:
        return WON if self.goal == "wins" else LOST

    @staticmethod
    def _gains(runner: Runner, over: Runner) -> Floats:
        """Fight by fight, with more always better."""
        count = min(len(runner.scores), len(over.scores))
        return (runner.scores[:count, :2] - over.scores[:count, :2]) * (1, -1)

    def _differs(self, runner: Runner) -> bool:
        count = min(len(runner.scores), len(self.base.scores))
        same = np.array_equal(runner.scores[:count, AS_PLAYED], self.base.scores[:count, AS_PLAYED])
        return not same or runner.scale != 1

    def mean_gain(self, runner: Runner) -> float:
        return float(self._gains(runner, self.base)[:, self._column].mean())

    def _margin(self, values: Floats, column: int) -> float:
        """As if a fight or two more had gone otherwise, so that it holds where few have."""
        unseen = 1 if self._scorer.judges else 2
        squares = float(((values - values.mean()) ** 2).sum()) + unseen * self._swing[column] ** 2
        return Z * sqrt(squares) / len(values)

    def as_it_stands(self) -> Worth:
        scores, count = self.base.scores, len(self.base.scores)
        wins, lost = float(scores[:, WON].mean()), float(scores[:, LOST].mean())
        margin = self._margin(scores[:, WON], WON) if self._scorer.judges else wilson(wins * count, count)
        return Worth(min(1, max(0, wins)), margin, lost, self._margin(scores[:, LOST], LOST), count)

    def worths(self) -> dict[Runner, Worth]:
        """What each that has played gains."""
        played, found = [each for each in self.runners if len(each.scores)], {}
        shifts: dict[Runner, float] = {}
        for kind in {each.kind for each in played}:
            shifts |= self._drawn_together([each for each in played if each.kind == kind])
        for runner in played:
            gains, shift = self._gains(runner, self.base), shifts.get(runner, 0)
            means = [float(each) for each in gains.mean(axis=0)]
            margins = [self._margin(gains[:, column], column) for column in (WON, LOST)]
            means[self._column] += shift
            margins[self._column] = hypot(margins[self._column], shift)
            found[runner] = Worth(means[WON], margins[WON], means[LOST], margins[LOST], len(gains))
        return found

    def _drawn_together(self, rivals: Sequence[Runner]) -> dict[Runner, float]:
        """The best of many noisy figures is too high. So those near the lead are drawn toward their mean, by
        the share of their spread that noise accounts for (James and Stein's estimate)."""
        rivals = [each for each in rivals if self._differs(each)]
        leader = max(rivals, key=self.mean_gain, default=self.base)
        near = [each for each in rivals if not self.is_behind(each, leader, CLEARLY)]
        count = min((len(each.scores) for each in near), default=0)
        if len(near) < 2 or count < 2:
            return {}
        scores = np.array([each.scores[:count, self._column] for each in near])
        noise = float((scores - scores.mean(axis=0)).var(axis=1, ddof=1).sum()) / count
        means = np.array([self.mean_gain(each) for each in near])
        apart = means - means.mean()
        share = min(1.0, noise / max(float(apart @ apart), 1e-18))
        return dict(zip(near, (-share * apart).tolist(), strict=True))
