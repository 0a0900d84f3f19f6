"""Many fights, in chunks whose seeds and sizes do not depend on where or in what order they run."""

import threading
import uuid
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from math import inf

from bladework.analysis.budget import GRACE, TELLING_FIGHTS, crowding, roughly
from bladework.analysis.ledger import Bill, Ledger, Marks, marks
from bladework.analysis.sampling.memoised import MemoisedSampler, Policy
from bladework.analysis.sampling.samplers import Sampler, choose_sampler
from bladework.analysis.tactics import without_best
from bladework.analysis.tally import Tally
from bladework.analysis.workers import share_out
from bladework.engine.errors import TooMuchWork
from bladework.engine.fight import Fight, Moment, Result
from bladework.engine.sampled import SampledTable

Progress = Callable[[int, int], None]
"""Is told how many fights have been played, and how many there will be."""

CHUNK_STEPS = 10_000
FEWEST_CHUNKS_TO_SHARE = 8
"""Less work than this is over before other processes could start."""
FEWEST_FIGHTS = 10
MOST_FIGHTS = 100_000
OVERRUN = 2
"""A chunk that the budget pays for starts no fight after this many times the work that was foreseen."""

Chunk = tuple[str, int, float]
"""A seed, a number of fights, and the work after which to start no more of them."""
_Ending = tuple[Ledger, Result, tuple[int, ...], tuple[int, ...], Marks]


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
    chosen = choose_sampler(fight, start, budget, policy, rolled=rolled, most=max(budget, GRACE))
    if not (fights or chosen.finished):
        raise too_little(budget, chosen.steps)
    total = fights or affordable(budget / (4 if chosen.stalemates else 1), chosen.steps)
    chunks, tally = chunked(seed, total, chosen.steps, bounded=not fights), Tally(0, {})
    try:
        if policy or not worth_sharing(total, chosen.steps, jobs):
            tallies: Iterator[Tally] = (_play(chosen.sampler, start, rolled, *chunk) for chunk in chunks)
        else:
            job = _Job(uuid.uuid4(), fight, start, isinstance(chosen.sampler, MemoisedSampler), rolled)
            tallies = share_out(_play_afar, ((job, *chunk) for chunk in chunks), jobs)
        for more in tallies:
            tally += more
            if progress:
                progress(int(tally.fights), total)
    except KeyboardInterrupt:
        if not tally.fights:
            raise
        return tally, tally.fights < total
    return tally, False


def affordable(budget: float, steps: float) -> int:
    """How many to play, where each takes this much work."""
    return roughly(min(MOST_FIGHTS, max(1, budget / steps, min(FEWEST_FIGHTS, GRACE / steps))))


def too_little(budget: int, steps: float, what: str = "fight") -> TooMuchWork:
    return TooMuchWork(
        f"a budget of {budget:,} steps does not finish even one {what}, so it can tell nothing. One takes "
        f"perhaps {roughly(steps):,}. {telling_budget(steps)}"
    )


def telling_budget(steps: float) -> str:
    return f"A budget of about {roughly(TELLING_FIGHTS * steps):,} would give a margin of 10 points."


def chunked(seed: int, fights: int, steps: float, *, bounded: bool) -> Iterator[Chunk]:
    size = _chunk_size(steps)
    for first in range(0, fights, size):
        count = min(size, fights - first)
        yield f"{seed}/{first}", count, max(GRACE, OVERRUN * count * steps) if bounded else inf


def worth_sharing(fights: int, steps: float, jobs: int | None) -> bool:
    return jobs != 1 and fights >= _chunk_size(steps) * FEWEST_CHUNKS_TO_SHARE


def _chunk_size(steps: float) -> int:
    return max(1, int(CHUNK_STEPS / steps))


def _play_afar(job: _Job, seed: str, fights: int, most: float) -> Tally:
    return _play(_sampler(job, threading.get_ident()), job.start, job.rolled, seed, fights, most)


@lru_cache(maxsize=4)
def _sampler(job: _Job, thread: int) -> Sampler:
    return MemoisedSampler(job.fight) if job.memoised else SampledTable(without_best(job.fight))


def _play(sampler: Sampler, start: Moment, rolled: bool, seed: str, fights: int, most: float) -> Tally:
    sampler.reseed(seed)
    fight = sampler.table.fight if isinstance(sampler, MemoisedSampler) else sampler.fight
    player, ledger, weight = sampler, Ledger.at(fight, start), crowding(fight)
    # A duel's endings repeat, so each is priced only once.
    endings, rounds, work = Counter[_Ending](), 0, 0.0
    for number in range(fights):
        if rolled:
            player = _with_rolled_health(sampler, f"{seed}/{number}")
            ledger = Ledger(player)
        result = player.play(None if rolled else start)
        left = player.marks if isinstance(player, MemoisedSampler) else marks(player)
        endings[ledger, result, tuple(player.health), tuple(player.nonlethal), left] += 1
        rounds, work = rounds + player.round, work + weight * player.steps
        if work > most:
            break
    bills = Counter[Bill]()
    for (ledger, result, health, nonlethal, left), times in endings.items():
        bills[ledger.bill(result, health, ledger.dead(health, nonlethal, left), left)] += times
    return Tally(endings.total(), bills, rounds, work)


def _with_rolled_health(usual: Sampler, seed: str) -> SampledTable:
    assert isinstance(usual, SampledTable)
    table = SampledTable(usual.fight.with_rolled_health(seed), seed)
    for fighter, like in zip(table.fighters, usual.fighters, strict=True):
        fighter.measure_as(like)
    return table
