"""The table's practice behind a live fight."""

import os
import sys
import time
from contextlib import closing
from queue import Queue

import pytest

from bladework import encounter
from bladework.journal.advising import live_advice
from bladework.journal.advising.practising import Practising
from bladework.journal.advising.worker import Worker
from tests.journal.playing import GM


def standing_of(**keys):
    written = encounter.read("flare-duel")
    fighters = [{**each, "health": 6, **keys} for each in written["fighters"]]
    return GM({**written, "fighters": fighters}, rolls="program").live.standing()


def melee():
    return standing_of(count=2)


def test_a_question_that_is_waited_on_starts_a_practice_that_later_advice_uses():
    standing, practising, given = melee(), Practising(6_000), []

    def call(function, *args):
        given.append(args[-1])
        return function(*args)

    try:
        live_advice.advice(standing, 1, call, practising)
        deadline = time.monotonic() + 120
        while not practising.lessons(standing.fight, "red") and time.monotonic() < deadline:
            time.sleep(0.05)
        live_advice.advice(standing, 0, call, practising)
        assert given[0] is None
        assert given[1].fights >= 200
        assert practising.lessons(standing.fight, "blue") is None
        assert practising.lessons(standing.fight.with_entrant(3, tactics="dodge"), "red") is None
    finally:
        practising.close()


def test_a_first_answer_or_a_solved_duel_starts_none(monkeypatch):
    begun, practising = [], Practising()
    monkeypatch.setattr(practising, "begin", lambda *args: begun.append(args))
    live_advice.advice(melee(), 0, practising=practising)
    assert live_advice.advice(standing_of(), 1, practising=practising).advice.method == "exact"
    assert begun == []
    live_advice.warm_up(melee(), live_advice.here, practising)
    assert [sides for _, sides, _ in begun] == [{"red"}]


def test_the_practice_follows_its_own_fight_to_moments_that_have_no_advice(monkeypatch):
    written = encounter.read("flare-duel")
    gm = GM({**written, "fighters": [{**each, "count": 2} for each in written["fighters"]]})
    practising, parts = Practising(), Queue()
    monkeypatch.setattr(practising, "_practise", lambda wanted, _: not parts.put(wanted.start))
    first = gm.live.standing()
    live_advice.headline(first, practising=practising)
    assert not practising._running
    live_advice.warm_up(first, live_advice.here, practising)
    assert parts.get(timeout=60) == first.runner.moment()
    gm.carry_on()
    later = gm.live.standing()
    live_advice.headline(melee(), practising=practising)
    live_advice.headline(later, practising=practising)
    assert parts.get(timeout=60) == later.runner.moment() != first.runner.moment()


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no niceness")
def test_the_practice_gives_way_to_advice_on_a_busy_core():
    with closing(Practising()) as practising, closing(Worker()) as advising:
        assert practising._worker.call(os.nice, 0) >= max(19, advising.call(os.nice, 0))
