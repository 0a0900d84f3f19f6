"""Learns a live fight's encounter in a process of its own, so that advice need not, and never waits."""

from collections.abc import Iterator
from contextlib import suppress
from threading import Lock, Thread
from typing import NamedTuple

from bladework.analysis.learning.learner import Lessons
from bladework.analysis.learning.practice import STEPS, Practice
from bladework.engine import BadInput, Fight
from bladework.engine.fight import Moment
from bladework.journal.advising.advisers import fingerprint
from bladework.journal.advising.worker import Worker

PARTS, FIRST_PARTS = 20, 5
"""A practice can be called off after each of its parts. The first of a fight gives early lessons too."""
MOST_KEPT = 4


class _Wanted(NamedTuple):
    key: bytes
    sides: frozenset[str]
    round: int


class Practising:
    """One practice runs at a time. A fight gets another in each round in which it is asked for."""

    def __init__(self, steps: int = STEPS) -> None:
        self._steps = steps
        self._worker, self._lock = Worker(), Lock()
        self._learnt: dict[bytes, dict[str, Lessons]] = {}
        self._latest: _Wanted | None = None
        self._waiting: tuple[_Wanted, Fight, Moment] | None = None
        self._running = False

    def lessons(self, fight: Fight, side: str) -> Lessons | None:
        return self._learnt.get(fingerprint(fight), {}).get(side)

    def begin(self, fight: Fight, sides: frozenset[str], start: Moment) -> None:
        wanted = _Wanted(fingerprint(fight), sides, max(1, start.state.round))
        with self._lock:
            if wanted == self._latest:
                return
            self._latest, self._waiting = wanted, (wanted, fight, start)
            if not self._running:
                self._running = True
                Thread(target=self._run, daemon=True).start()

    def close(self) -> None:
        self._worker.close()

    def _run(self) -> None:
        while True:
            with self._lock:
                waiting, self._waiting = self._waiting, None
                if not waiting:
                    self._running = False
                    return
            # Advice does without the lessons, and a fault of the rules shows there.
            with suppress(BadInput, RuntimeError):
                self._practise(*waiting)

    def _practise(self, wanted: _Wanted, fight: Fight, start: Moment) -> None:
        early = not wanted.sides <= self._learnt.get(wanted.key, {}).keys()
        for lessons in self._worker.each(_practice, fight, wanted.sides, start, self._steps, early):
            if lessons:
                others = [each for each in self._learnt.items() if each[0] != wanted.key][1 - MOST_KEPT :]
                self._learnt = dict([*others, (wanted.key, lessons)])
            # One for an earlier round of the same fight is still worth finishing.
            if self._latest and self._latest.key != wanted.key:
                return


def _practice(
    fight: Fight, sides: frozenset[str], start: Moment, steps: int, early: bool
) -> Iterator[dict[str, Lessons]]:
    practice = Practice(fight, sides, start)
    for part in range(1, PARTS + 1):
        practice.play(steps / PARTS)
        yield practice.lessons() if part == PARTS or (early and part == FIRST_PARTS) else {}
