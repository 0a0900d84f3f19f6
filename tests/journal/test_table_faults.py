"""Faults that users of other trackers have met, in the games that they met them in."""

import pytest

from bladework import encounter
from bladework.engine import BadInput
from bladework.journal.views import RollView
from tests.journal.playing import GM, boxers


def at_the_disarm_roll():
    gm = GM(encounter.read("flare-disarm")).say("disarm")
    return gm.until_roll("attack").say(38)


def test_a_bleeder_bleeds_once_however_often_the_round_is_undone():
    written = encounter.read("flare-duel")
    written["fighters"][0]["maneuvers"] = ["strike", "bleeder"]
    gm = GM(written, everyone=True).say("bleeder", "1", "strike", "something-else", 2, 1, 10)
    gm.until_roll("attack").say(30, 4).say(100)
    assert gm.card("Brenna").health == 30 - (4 + 3 - 3)
    for _ in range(2):
        gm.say(95).do("undo")
    assert (gm.say(95).view.round, gm.card("Brenna").health) == (2, 26 - 1)


def test_undo_brings_back_a_stun_that_ran_out():
    gm = GM(encounter.read("dinky-dragons-duel"), party="blue")
    gm.do("condition", fighter="Brenna", name="stunned", rounds=1).until_roll("attack")
    assert "stunned" not in [each.name for each in gm.say("6 6 6").card("Brenna").conditions]
    assert "stunned" in [each.name for each in gm.do("undo").card("Brenna").conditions]
    assert ("stunned", -3) in gm.view.question.sums[0].parts


def test_quitting_between_a_disarms_hit_and_its_roll_resumes_at_that_roll():
    gm = at_the_disarm_roll()
    before = gm.view
    assert gm.reopen().view == before
    assert (gm.asked, gm.view.question.sums[0].total) == (("Baelic", "disarm"), 31)
    assert gm.say(31).until_roll("attack").card("Snakeman").holding == ("war club",)


@pytest.mark.parametrize(("typed", "face"), [("90 0", 90), ("00 1", 1), ("00 0", 100), ("07", 7)])
def test_percentile_faces(typed, face):
    gm = at_the_disarm_roll().say(typed)
    assert next(each for each in gm.view.log.entries if "'s disarm:" in each.text).faces == (face,)


def test_a_percentile_of_101_is_refused():
    with pytest.raises(BadInput, match="cannot show 101"):
        at_the_disarm_roll().say("101")


def test_names_that_are_alike():
    gm = GM(boxers("Daniel/red", "Dan/red", "Orc/blue", "Orc/blue"), paused=True)
    assert [card.health for card in gm.do("health", fighter="dan", to=1).view.fighters] == [8, 1, 8, 8]
    with pytest.raises(BadInput, match="Orc 1 or Orc 2"):
        gm.do("health", fighter="Orc", to=1)


def test_typed_initiative_survives_the_removal_of_another_fighter():
    written = encounter.read("storyteller-duel")
    written["fighters"][0]["count"] = 3
    gm = (
        GM(written, everyone=True).say("9 9 9 9 9", "8 8 8 2 2", "7 2 2 2 2").do("remove", fighter="Aldric 1")
    )
    assert gm.asked == ("Brenna", "initiative")
    assert gm.view.notice.endswith("1 answer no longer fits: Aldric 1's initiative roll.")
    assert [each.faces for each in gm.view.log.entries if each.faces] == [(8, 8, 8, 2, 2), (7, 2, 2, 2, 2)]


def test_a_wound_healed_in_mid_step_leaves_the_health_that_the_gm_set():
    written = encounter.read("flare-duel")
    written["fighters"][0]["maneuvers"] = ["strike", "bleeder"]
    gm = (
        GM(written, everyone=True)
        .say("bleeder", "1", "strike", "something-else", 2, 1, 10)
        .until_roll("attack")
        .say(30, 4)
    )
    assert gm.do("health", fighter="Brenna", to=30).card("Brenna").health == 30
    assert gm.do("remove", fighter="Aldric").card("Brenna").health == 30


def test_the_dice_that_continue_an_open_ended_roll_take_only_faces():
    gm = GM(encounter.read("trollslayers-duel"), everyone=True).until_roll("attack").say("6 6")
    assert isinstance(gm.view.question, RollView)
    assert not gm.view.question.adjusts
    with pytest.raises(BadInput, match="only their faces"):
        gm.do("roll", total=3)
