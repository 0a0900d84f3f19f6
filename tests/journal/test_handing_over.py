import pytest

from bladework import encounter
from tests.journal.playing import GAMES, GM


@pytest.mark.parametrize("game", GAMES)
def test_a_question_handed_over_with_a_pause_comes_back_as_it_was(game):
    gm = GM(encounter.read(f"{game}-duel"))
    for _ in range(3):
        before = gm.view
        gm.do("control", fighters=[0], decides="program", rolls="program", pause=True)
        assert (gm.view.paused, gm.view.question) == (True, None)
        gm.do("control", fighters=[0], decides="person", rolls="person", pause=True).do("proceed")
        assert (gm.view.question, gm.view.fighters, gm.view.notice) == (before.question, before.fighters, "")
        if gm.carry_on().view.outcome:
            break


def test_the_question_stays_when_other_work_is_handed_over():
    gm = GM(encounter.read("flare-duel"))
    asked = gm.view.question
    assert gm.do("control", fighters=[0], rolls="program", pause=True).view.question == asked
