"""Many fights, in chunks whose seeds and sizes do not depend on where or in what order they run."""

import threading
import uuid
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache

from bladework.analysis.sampling.memoised import MemoisedSampler, Policy
from bladework.analysis.sampling.samplers import Sampler, choose_sampler
from bladework.analysis.tactics import without_best
from bladework.analysis.tally import Tally
from bladework.analysis.workers import share_out
from bladework.engine.fight import Fight, Moment, Result
from bladework.engine.sampled import SampledTable

Progress = Callable[[int, int], None]
"""Is told how many fights have been played, and how many there will be."""

CHUNK_STEPS = 10_000
FEWEST_CHUNKS_TO_SHARE = 8
"""Less work than this is over before other processes could start."""
FEWEST_FIGHTS = 10
MOST_FIGHTS = 100_000


@dataclass(frozen=True)
class _Job:
    """All that a worker needs. Copies are equal, so a worker keeps one sampler for all of a job's chunks."""

    name: uuid.UUID
    fight: Fight = field(compare=False)
    start: Moment = field(compare=False)
    memoised: bool
    rolled: bool


def simulate(
    fight: Fight,
    start: Moment,
    policy: Policy | None,
    fights: int | None,
    budget: int,
    seed: int,
    jobs: int | None,
    progress: Progress | None,
    rolled: bool = False,
) -> tuple[Tally, bool]:
    """The fights played, and whether Ctrl-C cut them short. With no number given, as many as the budget buys.

    `policy` makes the choices of `best` fighters. It is too large to send to workers, so it runs here.
    With `rolled`, every fight has its own roll of each health that is written as dice, and its own opening.
    """
    chosen = choose_sampler(fight, start, budget, policy, rolled=rolled)
    if fights is None:
        affordable = budget / chosen.steps / (4 if chosen.stalemates else 1)
        fights = min(MOST_FIGHTS, max(FEWEST_FIGHTS, int(affordable)))
        fights = round(fights, 2 - len(str(fights)))
    size, tally = max(1, int(CHUNK_STEPS / chosen.steps)), Tally(0, {})
    chunks = ((f"{seed}/{first}", min(size, fights - first)) for first in range(0, fights, size))
    try:
        if policy or jobs == 1 or fights < size * FEWEST_CHUNKS_TO_SHARE:
            tallies: Iterator[Tally] = (_play(chosen.sampler, start, rolled, *chunk) for chunk in chunks)
        else:
            job = _Job(uuid.uuid4(), fight, start, isinstance(chosen.sampler, MemoisedSampler), rolled)
            tallies = share_out(_play_afar, ((job, *chunk) for chunk in chunks), jobs)
        for more in tallies:
            tally += more
            if progress:
                progress(int(tally.fights), fights)
    except KeyboardInterrupt:
        if not tally.fights:
            raise
    return tally, tally.fights < fights


def _play_afar(job: _Job, seed: str, fights: int) -> Tally:
    return _play(_sampler(job, threading.get_ident()), job.start, job.rolled, seed, fights)


@lru_cache(maxsize=4)
def _sampler(job: _Job, thread: int) -> Sampler:
    return MemoisedSampler(job.fight) if job.memoised else SampledTable(without_best(job.fight))


def _play(sampler: Sampler, start: Moment, rolled: bool, seed: str, fights: int) -> Tally:
    sampler.reseed(seed)
    endings, rounds = Counter[Result](), 0
    for number in range(fights):
        player = _with_rolled_health(sampler, f"{seed}/{number}") if rolled else sampler
        endings[player.play(None if rolled else start)] += 1
        rounds += player.round
    return Tally(fights, endings, rounds)


def _with_rolled_health(usual: Sampler, seed: str) -> SampledTable:
    assert isinstance(usual, SampledTable)
    table = SampledTable(usual.fight.with_rolled_health(seed), seed)
    for fighter, like in zip(table.fighters, usual.fighters, strict=True):
        fighter.measure_as(like)
    return table
