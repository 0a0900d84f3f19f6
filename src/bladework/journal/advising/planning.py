"""Searches for plans behind a live fight, so that no answer waits for one."""

from concurrent.futures import Future
from functools import cache
from threading import Lock, Thread

from bladework.analysis.plans.finding import Plan, plan_for
from bladework.analysis.plans.orders import Orders
from bladework.analysis.tactics import Team
from bladework.engine.fight import Fight, Moment
from bladework.journal.advising.advisers import fingerprint
from bladework.journal.advising.worker import Worker

BUDGET = 200_000
MOST_KEPT = 8

Found = tuple[Plan, Orders]

_searches: dict[tuple[object, ...], Future[Found]] = {}
_lock, _turn = Lock(), Lock()
_worker = cache(Worker)


def search(fight: Fight, team: Team, start: Moment, seed: int, asked: int) -> Future[Found]:
    """The search that was asked for at that step of the fight. If none is kept, it begins from `start`."""
    key = seed, team[0], asked, fingerprint(fight)
    with _lock:
        if key not in _searches:
            # Those for the same side of the same fight are stale, and must not hold this one up.
            for stale in [each for each in _searches if each[:2] == key[:2] and _searches[each].cancel()]:
                del _searches[stale]
            _searches[key] = Future()
            Thread(target=_run, args=(_searches[key], fight, team, start, seed), daemon=True).start()
            if len(_searches) > MOST_KEPT:
                _searches.pop(next(iter(_searches))).cancel()
        found = _searches[key]
        # One that has failed is reported once, and may then be asked for again.
        return _searches.pop(key) if found.done() and found.exception() else found


def _run(future: Future[Found], fight: Fight, team: Team, start: Moment, seed: int) -> None:
    with _turn:
        if future.set_running_or_notify_cancel():
            try:
                future.set_result(_worker().call(plan_for, fight, team, start, seed, BUDGET))
            except Exception as error:
                future.set_exception(error)
