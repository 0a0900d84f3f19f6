"""Keeps a few advisers, since one that has solved a duel answers its later questions at once."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock
from typing import TYPE_CHECKING

import msgspec
from cachetools import LRUCache

from bladework.engine import Fight
from bladework.journal import setups

if TYPE_CHECKING:
    from bladework.analysis.advice import Adviser

MOST_KEPT = 6

_idle: LRUCache[tuple[str, bytes], Adviser] = LRUCache(MOST_KEPT)
_lock = Lock()


def fingerprint(fight: Fight) -> bytes:
    return msgspec.json.encode(setups.packed(fight, {}))


@contextmanager
def borrowed(fight: Fight, purpose: str) -> Iterator[Adviser]:
    """An adviser for this thread alone. Each purpose has its own, so that none waits for another."""
    from bladework.analysis.advice import Adviser

    key = purpose, fingerprint(fight)
    with _lock:
        adviser = _idle.pop(key, None)
    adviser = adviser or Adviser(fight)
    yield adviser
    with _lock:
        _idle[key] = adviser
