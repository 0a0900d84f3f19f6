"""Many fights, in chunks whose seeds and sizes do not depend on where or in what order they run."""

import threading
import uuid
from collections import Counter
from collections.abc import Callable, Iterator
from functools import lru_cache

from bladework.analysis.sampling.memoised import MemoisedSampler, Policy
from bladework.analysis.sampling.samplers import Sampler, choose_sampler
from bladework.analysis.tactics import without_best
from bladework.analysis.tally import Tally
from bladework.engine.fight import Fight, Moment, Result
from bladework.engine.sampled import SampledTable

Progress = Callable[[int, int], None]
"""Is told how many fights have been played, and how many there will be."""

CHUNK_STEPS = 10_000
FEWEST_CHUNKS_TO_SHARE = 8
"""Less work than this is over before other processes could start."""
FEWEST_FIGHTS = 10
MOST_FIGHTS = 100_000


class _Job:
    """All that a worker needs. Copies are equal, so a worker keeps one sampler for all of a job's chunks."""

    def __init__(self, fight: Fight, start: Moment, memoised: bool) -> None:
        self.fight, self.start, self.memoised = fight, start, memoised
        self.name = uuid.uuid4()

    def __hash__(self) -> int:
        return hash(self.name)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Job) and self.name == other.name


def simulate(
    fight: Fight,
    start: Moment,
    *,
    fights: int | None,
    budget: int,
    seed: int,
    jobs: int | None,
    progress: Progress | None = None,
    policy: Policy | None = None,
) -> tuple[Tally, bool]:
    """The fights played, and whether Ctrl-C cut them short. With no number given, as many as the budget buys.

    `policy` makes the choices of `best` fighters. It is too large to send to workers, so it runs here.
    """
    chosen = choose_sampler(fight, start, budget, policy)
    if fights is None:
        affordable = budget / chosen.steps / (4 if chosen.stalemates else 1)
        fights = _rounded(min(MOST_FIGHTS, max(FEWEST_FIGHTS, int(affordable))))
    job = _Job(fight, start, isinstance(chosen.sampler, MemoisedSampler))
    size = max(1, int(CHUNK_STEPS / chosen.steps))
    tally = Tally()
    try:
        for chunk in _chunks(job, chosen.sampler, seed, fights, size, 1 if policy else jobs):
            tally += chunk
            if progress:
                progress(int(tally.fights), fights)
    except KeyboardInterrupt:
        if not tally.fights:
            raise
    return tally, tally.fights < fights


def _rounded(fights: int) -> int:
    return round(fights, 2 - len(str(fights)))


def _chunks(
    job: _Job, ready: Sampler, seed: int, fights: int, size: int, jobs: int | None
) -> Iterator[Tally]:
    chunks = ((f"{seed}/{first}", min(size, fights - first)) for first in range(0, fights, size))
    if jobs == 1 or fights < size * FEWEST_CHUNKS_TO_SHARE:
        return (_play(ready, job.start, *chunk) for chunk in chunks)
    from joblib import Parallel, delayed

    parallel = Parallel(jobs, return_as="generator", batch_size=1)
    tallies: Iterator[Tally] = parallel(delayed(_play_afar)(job, *chunk) for chunk in chunks)
    return tallies


def _play_afar(job: _Job, seed: str, fights: int) -> Tally:
    return _play(_sampler(job, threading.get_ident()), job.start, seed, fights)


@lru_cache(maxsize=4)
def _sampler(job: _Job, thread: int) -> Sampler:
    return MemoisedSampler(job.fight) if job.memoised else SampledTable(without_best(job.fight))


def _play(sampler: Sampler, start: Moment, seed: str, fights: int) -> Tally:
    sampler.reseed(seed)
    tally, results = Tally(), Counter[Result]()
    for _ in range(fights):
        results[sampler.play(start)] += 1
        tally.rounds += sampler.round
    for result, times in results.items():
        tally.count(result, times)
    return tally
