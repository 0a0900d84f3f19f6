"""No edit is overturned by the step that it was made in."""

import pytest

from bladework import encounter
from bladework.engine import BadInput
from tests.journal.playing import GAMES, GM, substance


def conditions(gm, name):
    return [each.name for each in gm.card(name).conditions]


def rushing():
    """An Overwhelm puts Aldric off balance, and the same step then wants Brenna's free attack."""
    written = encounter.read("flare-duel")
    written["fighters"][0]["maneuvers"] = ["strike", "overwhelm"]
    gm = GM(written, everyone=True).say("overwhelm", "something-else").until_roll("attack")
    assert "off-balance" in conditions(gm, "Aldric")
    return gm


def test_a_condition_that_the_step_has_set_is_cleared_when_it_ends():
    gm = rushing().do("condition", fighter="Aldric", name="off-balance", on=False).reopen()
    assert gm.asked == ("Brenna", "attack")
    assert gm.view.notice.endswith("step ends, the GM clears off balance on Aldric.")
    waiting = substance(gm.view)
    gm.say(90)
    assert (conditions(gm, "Aldric"), gm.view.notice) == ([], "")
    assert "The GM clears off balance on Aldric." in gm.log
    assert substance(gm.do("undo").view) == waiting


def test_a_waiting_edit_is_made_if_the_fight_ends_first():
    gm = (
        rushing()
        .do("condition", fighter="Aldric", name="off-balance", rounds=7)
        .do("remove", fighter="Brenna")
    )
    assert gm.view.outcome
    assert [(each.name, each.detail) for each in gm.card("Aldric").conditions] == [
        ("off-balance", "7 rounds")
    ]


def test_an_edit_that_the_step_leaves_alone_is_made_at_once():
    gm = rushing().do("condition", fighter="Brenna", name="bleeding")
    assert ("bleeding" in conditions(gm, "Brenna"), gm.view.notice) == (True, "")


def test_a_fighter_who_has_just_moved_ends_where_the_gm_puts_it():
    written = encounter.read("storyteller-duel")
    written["fighters"][1]["position"] = 10
    gm = GM(written, everyone=True).until(
        lambda view: view.fighters[0].position or view.fighters[1].position < 10
    )
    mover = gm.view.fighters[0 if gm.view.fighters[0].position else 1]
    gm.do("move", fighter=mover.id, position=200)
    assert f"moves {mover.name} to 200 feet" in gm.view.notice
    assert gm.until(lambda view: not view.notice).card(mover.name).position == 200


def test_a_condition_that_the_rules_cannot_set_is_refused():
    gm = GM(encounter.read("flare-duel"), paused=True).do("condition", fighter="Aldric", name="prone")
    with pytest.raises(BadInput, match="nothing changes if the GM sets held on Brenna"):
        gm.do("condition", fighter="Brenna", name="held")


def questions_of_a_long_duel(game, rounds):
    """The GM at each question of its first rounds, with people rolling for both."""
    written = encounter.read(f"{game}-duel")
    gm = GM(written | {"fighters": [each | {"health": 90} for each in written["fighters"]]}, everyone=True)
    while gm.view.round <= rounds:
        yield gm
        gm.carry_on()


@pytest.mark.parametrize("game", [each for each in GAMES if each != "fisticuffs"])
def test_one_knocked_out_for_a_round_at_its_attack_roll_does_not_make_it(game):
    checked = 0
    for gm in questions_of_a_long_duel(game, rounds=1):
        if getattr(asked := gm.view.question, "label", "") == "attack":
            assert gm.do("condition", fighter=asked.who, name="unconscious", rounds=1).view.question != asked
            gm.do("undo")
            checked += 1
    assert checked


@pytest.mark.parametrize("game", ["storyteller", "action-points"])
def test_a_knock_out_at_an_initiative_roll_has_its_whole_time(game):
    for gm in questions_of_a_long_duel(game, rounds=2):
        if gm.view.round == 2 and getattr(asked := gm.view.question, "label", "") == "initiative":
            last = asked.who, gm.live.archive().head.at
    while gm.live.archive().head.at > last[1]:
        gm.do("undo")
    gm.do("condition", fighter=last[0], name="unconscious", rounds=2)
    assert not gm.until(lambda view: view.round == 3).view.fighters[last[0]].fighting
    assert gm.until(lambda view: view.round == 4).view.fighters[last[0]].fighting
