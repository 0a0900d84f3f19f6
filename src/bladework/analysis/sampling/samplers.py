"""Choosing how to sample a fight: a few trial fights show what one costs, and whether remembering pays."""

from math import inf

from msgspec import Struct

from bladework.analysis.budget import crowding, unfinished_work
from bladework.analysis.healing import heals_the_fallen
from bladework.analysis.sampling.memoised import MemoisedSampler, Policy
from bladework.analysis.tactics import without_best
from bladework.engine.fight import Fight, Moment
from bladework.engine.sampled import SampledTable

Sampler = SampledTable | MemoisedSampler

TRIAL_STEPS = 1_000
LONGEST_FIGHT = 200_000
MOST_FIGHTERS_MEMOISED = 3
BATCH = 20
MOST_BATCHES = 30
MOST_RUNS = 12_000
SEATING = 4
"""The steps that it costs to set one fighter at a new table."""


class Sampling(Struct):
    sampler: Sampler
    steps: float
    """The work of one fight."""
    stalemates: bool
    """Whether every trial fight was one."""
    finished: bool = True
    """If not even one trial fight ended, `steps` is a guess."""


def choose_sampler(
    fight: Fight,
    start: Moment,
    budget: int,
    policy: Policy | None = None,
    *,
    rolled: bool = False,
    most: float = inf,
) -> Sampling:
    """Its seed is fixed, so the same fight is always sampled in the same way. Without a `policy` for `best`
    fighters, they play by `default`. `rolled` says that each fight will need a table of its own. The first
    trial fight is given up after the `most` work."""
    if policy:
        sampler, work, stalemates = MemoisedSampler(fight, policy), 0.0, True
        for _ in range(BATCH):
            stalemates &= sampler.play(start, LONGEST_FIGHT).stalemate
            work += sampler.steps
        return Sampling(sampler, work / BATCH, stalemates)
    direct = SampledTable(without_best(fight), "trial")
    fights, steps, stalemates, weight = 0, 0.0, True, crowding(fight)
    while steps < TRIAL_STEPS:
        stalemates &= direct.play(start, min(LONGEST_FIGHT, most / weight)).stalemate
        if not (direct.result or fights) and direct.steps * weight >= most:
            return Sampling(direct, unfinished_work(fight, most), False, finished=False)
        fights, steps = fights + 1, steps + weight * direct.steps + 1
    by_rules = Sampling(direct, steps / fights + rolled * SEATING * len(fight.entrants), stalemates)
    if rolled or len(fight.entrants) > MOST_FIGHTERS_MEMOISED or heals_the_fallen(fight):
        return by_rules
    memoised, most_runs = MemoisedSampler(fight), min(MOST_RUNS, budget // 4)
    for _ in range(MOST_BATCHES):
        before, work = memoised.table.runs, 0.0
        for _ in range(BATCH):
            memoised.play(start, TRIAL_STEPS)
            work += memoised.steps
            if memoised.table.runs > most_runs or memoised.table.refused:
                return by_rules
        # New situations keep coming, but ever more seldom.
        fresh = memoised.table.runs - before
        if (work + fresh) / BATCH < by_rules.steps / 2:
            return Sampling(memoised, (work + fresh / 2) / BATCH, stalemates)
        if work / BATCH > by_rules.steps / 2:
            break
    return by_rules
