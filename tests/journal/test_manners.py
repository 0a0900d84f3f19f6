"""The GM has the monsters play plainly, sensibly or ruthlessly."""

from concurrent.futures import Future

import pytest

from bladework.analysis.plans.finding import plan_for
from bladework.engine import BadInput
from bladework.journal.advising import planning
from bladework.journal.saves import export
from tests.journal.playing import GM, boxers, substance

UPPERCUT = "Each Birch uses uppercut whenever possible."


def bout():
    fighters = {"name": "Ash", "side": "red", "count": 2}, {"name": "Birch", "side": "blue", "count": 2}
    return boxers(*fighters, rules={"uppercut": {"based_on": "jab", "extra_damage": 3}})


@pytest.fixture
def finish(monkeypatch):
    """Searches that end only when this is called."""
    searches = {}

    def search(fight, team, start, seed, asked):
        return searches.setdefault((team, asked), (Future(), (fight, team, start, seed)))[0]

    def finish():
        for future, arguments in searches.values():
            if not future.done():
                future.set_result(plan_for(*arguments, 10_000))

    monkeypatch.setattr(planning, "search", search)
    return finish


def tactics(gm):
    return [(each.tactics, bool(each.plan)) for each in gm.live.standing().fight.entrants[2:]]


def test_plain_play_is_saved_undone_and_kept_from_the_players():
    gm = GM(bout())
    before = substance(gm.view)
    assert gm.view.tactics["blue"].plays == "sensibly"
    gm.do("tactics", side="Blue", plays="plainly").do(
        "add", fighter={"name": "Cedar", "side": "blue"}
    ).reopen()
    assert (gm.view.tactics["blue"].plays, tactics(gm)) == ("plainly", [("plain", False)] * 3)
    assert "plainly" not in gm.players
    assert substance(gm.do("undo").do("undo").view) == before


def test_answers_do_not_wait_for_a_plan_and_it_is_kept_once_found(finish, monkeypatch):
    gm = GM(bout(), monsters="ruthlessly").carry_on()
    assert gm.view.tactics["blue"].planning
    finish()
    planned = substance(gm.carry_on().view)
    assert UPPERCUT in gm.view.tactics["blue"].plan
    assert "plan" not in gm.players
    monkeypatch.delattr(planning, "search")
    assert tactics(gm.do("undo")) == [("default", False)] * 2
    assert substance(gm.do("redo").reopen().view) == planned
    gm.live = gm.library.take_in(export.as_json(gm.live))
    gm.reopen().until(lambda view: view.outcome)
    assert any(line.startswith("Birch") and "uppercut" in line for line in gm.log)


def test_a_newcomer_has_the_plan_sought_again(finish):
    gm = GM(bout(), monsters="ruthlessly", paused=True)
    finish()
    gm.do("proceed").do("add", copy=2)
    assert (gm.view.tactics["blue"].planning, tactics(gm)) == (True, [("default", True)] * 3)
    assert tactics(gm.do("tactics", side="blue", plays="sensibly")) == [("default", False)] * 3


def test_a_program_can_wait_for_the_plan(monkeypatch):
    monkeypatch.setattr(planning, "BUDGET", 10_000)
    gm = GM(bout()).do("tactics", side="blue", plays="ruthlessly", wait=True)
    assert UPPERCUT in gm.view.tactics["blue"].plan


def test_an_unknown_side_is_refused():
    with pytest.raises(BadInput, match="unknown side"):
        GM(bout()).do("tactics", side="green", plays="plainly")
