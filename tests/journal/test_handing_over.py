import pytest

from bladework import encounter
from tests.journal.playing import GAMES, GM


@pytest.mark.parametrize("game", GAMES)
def test_a_question_handed_over_with_a_pause_comes_back_as_it_was(game):
    gm = GM(encounter.read(f"{game}-duel"))
    for _ in range(3):
        before = gm.view
        gm.do("control", fighters=[0], decides="program", rolls="program", pause=True)
        assert (gm.view.paused, gm.view.question, gm.view.begun) == (True, None, True)
        gm.do("control", fighters=[0], decides="person", rolls="person", pause=True).do("proceed")
        assert (gm.view.question, gm.view.fighters, gm.view.notice) == (before.question, before.fighters, "")
        if gm.carry_on().view.outcome:
            break


def test_the_question_stays_when_other_work_is_handed_over():
    gm = GM(encounter.read("flare-duel"))
    asked = gm.view.question
    assert gm.do("control", fighters=[0], rolls="program", pause=True).view.question == asked


@pytest.mark.parametrize("game", GAMES)
def test_a_step_that_is_handed_over_half_way_still_shows_its_lines_and_harm(game):
    gm = GM(encounter.read(f"{game}-duel"), everyone=True)
    gm.until(lambda view: view.log.settled < view.log.start + len(view.log.entries))
    log, players, health = gm.log, gm.live.players_view().log, [each.health for each in gm.view.fighters]
    gm.do("control", fighters=[0, 1], decides="program", rolls="program", pause=True)
    gm.do("health", fighter=1, change=-1).reopen()
    assert [line for line in gm.log if not line.startswith(("For ", "The GM "))] == [
        line for line in log if not line.startswith("For ")
    ]
    assert gm.live.players_view().log == players
    assert [each.health for each in gm.view.fighters] == [health[0], health[1] - 1]
    assert (gm.view.paused, gm.view.question, gm.view.notice) == (True, None, "")
