"""Many fights, in chunks whose seeds and sizes do not depend on where or in what order they run."""

from __future__ import annotations

import threading
import uuid
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from math import inf
from typing import TYPE_CHECKING

from bladework.analysis.budget import GRACE, TELLING_FIGHTS, Progress, crowding, roughly
from bladework.analysis.ledger import Bill, Ledger, Marks, marks
from bladework.analysis.sampling.early_stop import EarlyStop
from bladework.analysis.sampling.memoised import MemoisedSampler, Policy
from bladework.analysis.sampling.reweighing import Luck, without_luck
from bladework.analysis.sampling.samplers import SEATING, Sampler, choose_sampler
from bladework.analysis.tactics import without_best
from bladework.analysis.tally import Tally
from bladework.analysis.workers import share_out
from bladework.engine.errors import TooMuchWork
from bladework.engine.fight import Fight, Moment, Result
from bladework.engine.sampled import SampledTable

if TYPE_CHECKING:
    from bladework.analysis.learning.judge import Judge
    from bladework.analysis.learning.records import Record, RecordingTable


CHUNK_STEPS = 10_000
FEWEST_CHUNKS_TO_SHARE = 8
"""Less work than this is over before other processes could start."""
FEWEST_FIGHTS = 10
MOST_FIGHTS = 100_000
OVERRUN = 2
"""A chunk that the budget pays for starts no fight after this many times the work that was foreseen."""
FEWEST_TO_LEARN, LEARNING_STEPS = 100, 25_000
"""Luck is learnt from the first fights: so many of them, and at least so much work."""
FEWEST_UPSETS = 4
"""With fewer wins or fewer losses among those, there is too little to learn from."""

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
    judge: Judge | None = field(compare=False)


@dataclass
class _Played:
    tally: Tally
    luck: Luck | None = None
    recorded: list[tuple[Bill, int, Record]] = field(default_factory=list)
    """If the table keeps records: each fight's bill, rounds and record."""

    def judged(self, judge: Judge | None) -> _Played:
        if not judge:
            return _Played(self.tally)
        bills, rounds, records = zip(*self.recorded, strict=True)
        return _Played(self.tally, Luck.of(bills, rounds, judge.luck_of(records)))

    def __add__(self, other: _Played) -> _Played:
        luck = self.luck + other.luck if self.luck and other.luck else other.luck
        return _Played(self.tally + other.tally, luck, self.recorded + other.recorded)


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
    stop: EarlyStop | None = None,
) -> tuple[Tally, bool]:
    """The fights played, and whether Ctrl-C cut them short. With no number given, as many as the budget buys.

    `policy` makes the choices of `best` fighters. It is too large to send to workers, so it runs here.
    With `rolled`, every fight has its own roll of each health that is written as dice, and its own opening.
    `stop` may end the sample sooner.
    """
    chosen = choose_sampler(fight, start, budget, policy, rolled=rolled, most=max(budget, GRACE))
    if not (fights or chosen.finished):
        raise too_little(budget, chosen.steps)
    total = fights or affordable(budget / (4 if chosen.stalemates else 1), chosen.steps)
    stop = stop or EarlyStop()
    chunks, sampler = stop.wanted(chunked(seed, total, chosen.steps, bounded=not fights)), chosen.sampler
    played, judge, interrupted = _Played(Tally(0, {})), None, False
    tell = progress or (lambda done, total: None)
    try:
        lessons = max(FEWEST_TO_LEARN, LEARNING_STEPS / chosen.steps)
        if isinstance(sampler, SampledTable) and total >= 1.5 * lessons:
            recording = _recording(sampler.fight)
            while played.tally.fights < lessons and (chunk := next(chunks, None)):
                played += _play(recording, start, rolled, *chunk)
                tell(int(played.tally.fights), total)
            judge = _learnt(sampler.fight, played)
            played, sampler = played.judged(judge), recording if judge else sampler
        if policy or not worth_sharing(total, chosen.steps, jobs):
            rest: Iterator[_Played] = (_play(sampler, start, rolled, *each).judged(judge) for each in chunks)
        else:
            job = _Job(uuid.uuid4(), fight, start, isinstance(sampler, MemoisedSampler), rolled, judge)
            rest = share_out(_play_afar, ((job, *chunk) for chunk in chunks), jobs)
        for more in rest:
            if not stop.reached:
                played += more
                stop.look(total, played.tally)
                tell(int(played.tally.fights), total)
    except KeyboardInterrupt:
        if not played.tally.fights:
            raise
        interrupted = played.tally.fights < total and not stop.reached
    return without_luck(played.tally, played.luck) if played.luck else played.tally, interrupted


def _recording(fight: Fight) -> RecordingTable:
    # Imported here so that a duel or a small sample never waits for NumPy.
    from bladework.analysis.learning.records import RecordingTable

    return RecordingTable(fight, marks=False)


def _learnt(fight: Fight, played: _Played) -> Judge | None:
    from bladework.analysis.learning.evaluator import Goal
    from bladework.analysis.learning.judge import fitted

    side = max(fight.sides, key=played.tally.wins.__getitem__)
    if not FEWEST_UPSETS <= played.tally.wins[side] <= played.tally.fights - FEWEST_UPSETS:
        return None
    return fitted(fight, side, Goal.WINNING, [record for _, _, record in played.recorded])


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


def _play_afar(job: _Job, seed: str, fights: int, most: float) -> _Played:
    return _play(_sampler(job, threading.get_ident()), job.start, job.rolled, seed, fights, most).judged(
        job.judge
    )


@lru_cache(maxsize=4)
def _sampler(job: _Job, thread: int) -> Sampler:
    if job.memoised:
        return MemoisedSampler(job.fight)
    return _recording(without_best(job.fight)) if job.judge else SampledTable(without_best(job.fight))


def _play(sampler: Sampler, start: Moment, rolled: bool, seed: str, fights: int, most: float) -> _Played:
    sampler.reseed(seed)
    fight = sampler.table.fight if isinstance(sampler, MemoisedSampler) else sampler.fight
    player, ledger, weight = sampler, Ledger.at(fight, start), crowding(fight)
    # A duel's endings repeat, so each is priced only once.
    endings, rounds, work, recorded = Counter[_Ending](), 0, 0.0, []
    for number in range(fights):
        if rolled:
            assert isinstance(sampler, SampledTable)
            player = sampler.with_rolled_health(f"{seed}/{number}")
            ledger, work = Ledger(player), work + SEATING * len(fight.entrants)
        result = player.play(None if rolled else start)
        left = player.marks if isinstance(player, MemoisedSampler) else marks(player)
        ending = ledger, result, tuple(player.health), tuple(player.nonlethal), left
        endings[ending] += 1
        if record := getattr(player, "latest", None):
            recorded.append((ending, player.round, record))
        rounds, work = rounds + player.round, work + weight * player.steps
        if work > most:
            break
    priced, bills = {ending: _bill(*ending) for ending in endings}, Counter[Bill]()
    for ending, times in endings.items():
        bills[priced[ending]] += times
    kept = [(priced[ending], count, record) for ending, count, record in recorded]
    return _Played(Tally(endings.total(), bills, rounds, work), None, kept)


def _bill(
    ledger: Ledger, result: Result, health: tuple[int, ...], nonlethal: tuple[int, ...], left: Marks
) -> Bill:
    return ledger.bill(result, health, ledger.dead(health, nonlethal, left), left)
