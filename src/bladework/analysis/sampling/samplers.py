"""A few trial fights, to learn what a fight costs and whether remembering its steps will pay."""

from msgspec import Struct

from bladework.analysis.sampling.memoised import MemoisedPlayer, Policy
from bladework.analysis.tactics import without_best
from bladework.engine.fight import Fight, Moment
from bladework.engine.sampled import SampledTable

Player = SampledTable | MemoisedPlayer

TRIAL_STEPS = 1_000
LONGEST_TRIAL = 200_000
MOST_FIGHTERS_MEMOISED = 3
BATCH = 20
MOST_BATCHES = 30
MOST_RUNS = 12_000


class Pilot(Struct):
    player: Player
    steps: float
    """The work of one fight."""
    stalemates: bool
    """Whether every trial fight was one."""


def pilot_with(policy: Policy, fight: Fight, start: Moment) -> Pilot:
    """For `best` fighters who follow a solved policy."""
    player, steps, stalemates = MemoisedPlayer(fight, policy), 0.0, True
    for _ in range(BATCH):
        stalemates &= player.play(start, LONGEST_TRIAL).stalemate
        steps += player.steps
    return Pilot(player, steps / BATCH, stalemates)


def pilot(fight: Fight, start: Moment, budget: int) -> Pilot:
    """Its seed is fixed, so the same fight is always sampled in the same way."""
    direct = SampledTable(without_best(fight), "pilot")
    fights, steps, stalemates = 0, 0, True
    while steps < TRIAL_STEPS:
        stalemates &= direct.play(start, LONGEST_TRIAL).stalemate
        fights, steps = fights + 1, steps + direct.steps + 1
    by_rules = Pilot(direct, steps / fights, stalemates)
    if len(fight.entrants) > MOST_FIGHTERS_MEMOISED:
        return by_rules
    memoised, most_runs = MemoisedPlayer(fight), min(MOST_RUNS, budget // 4)
    for _ in range(MOST_BATCHES):
        before, work = memoised.table.runs, 0.0
        for _ in range(BATCH):
            memoised.play(start, TRIAL_STEPS)
            work += memoised.steps
            if memoised.table.runs > most_runs:
                return by_rules
        # New situations keep coming, but ever more seldom.
        fresh = memoised.table.runs - before
        if (work + fresh) / BATCH < by_rules.steps / 2:
            return Pilot(memoised, (work + fresh / 2) / BATCH, stalemates)
        if work / BATCH > by_rules.steps / 2:
            break
    return by_rules
