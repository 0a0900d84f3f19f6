"""Learns a live fight's encounter in a process of its own, so that advice need not, and never waits."""

from contextlib import suppress
from threading import Lock, Thread
from typing import NamedTuple

from cachetools import LRUCache

from bladework.analysis.learning.learner import Lessons
from bladework.analysis.learning.practice import PART, Practice
from bladework.engine import BadInput, Fight
from bladework.engine.fight import Moment
from bladework.journal.advising.advisers import fingerprint
from bladework.journal.advising.worker import LOWEST, Worker

MOST_KEPT = 3


class _Wanted(NamedTuple):
    key: bytes
    sides: frozenset[str]
    start: Moment


class Practising:
    """Each moment that it is told of gets one part of a practice, unless a later one comes first. A new
    practice goes on until it is full."""

    def __init__(self, part: int = PART) -> None:
        self._part = part
        self._worker, self._lock = Worker(LOWEST), Lock()
        self._learnt = LRUCache[bytes, dict[str, Lessons]](MOST_KEPT)
        self._latest: _Wanted | None = None
        self._waiting: tuple[_Wanted, Fight] | None = None
        self._running = False

    def lessons(self, fight: Fight, side: str) -> Lessons | None:
        key = fingerprint(fight)
        with self._lock:
            return self._learnt.get(key, {}).get(side)

    def begin(self, fight: Fight, sides: frozenset[str], start: Moment) -> None:
        wanted = _Wanted(fingerprint(fight), sides, start)
        with self._lock:
            if wanted == self._latest:
                return
            self._latest, self._waiting = wanted, (wanted, fight)
            if not self._running:
                self._running = True
                Thread(target=self._run, daemon=True).start()

    def follow(self, fight: Fight, start: Moment) -> None:
        """The same, but only if this is the fight that it has been practising."""
        if (latest := self._latest) and latest.key == fingerprint(fight):
            self.begin(fight, latest.sides, start)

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
                while not self._practise(*waiting) and not self._waiting:
                    pass

    def _practise(self, wanted: _Wanted, fight: Fight) -> bool:
        """Says whether the practice is full."""
        lessons, is_full = self._worker.call(_play_part, wanted, fight, self._part)
        if lessons:
            with self._lock:
                self._learnt[wanted.key] = lessons
        return is_full


_practices = LRUCache[tuple[bytes, frozenset[str]], Practice](MOST_KEPT)
"""In the worker."""


def _play_part(wanted: _Wanted, fight: Fight, part: int) -> tuple[dict[str, Lessons], bool]:
    key = wanted.key, wanted.sides
    _practices[key] = practice = _practices.get(key) or Practice(fight, wanted.sides, part=part)
    practice.play(wanted.start)
    return practice.lessons(), practice.is_full
