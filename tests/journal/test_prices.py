"""The odds beside an option are those of the maneuver that it is part of."""

import pytest

import bladework
from bladework import encounter
from bladework.journal.advising.prices import prices
from tests.journal.playing import GM
from tests.systems.storyteller.scenes import at_the_table, duel, fighter, option_odds


def test_the_target_of_an_attack_in_a_series_is_priced_with_that_attack():
    gm = at_the_table({"weapons": []}, None, (3, 4, 4), fighter("Cy", "blue"))
    gm.say("multiple-strikes").until(lambda view: view.question.topic == "attack").say("kick")
    assert gm.asked == ("Ann", "target")
    priced = option_odds(gm)["Cy"]
    assert priced.maneuver == "kick"
    assert priced.hit == pytest.approx(bladework.odds(duel({"weapons": []}), "Ann", "Bo", "kick").hit)


def test_a_defence_with_no_blow_to_meet_says_that_it_is_the_foe_who_cannot_attack():
    gm = GM(encounter.read("dinky-dragons-duel"), paused=True)
    gm.do("condition", fighter="Brenna", name="entangled", rounds=3).do("proceed")
    dodge = next(each for each in prices(gm.live.standing()).options if each.option == "dodge")
    assert dodge.reason == "Brenna cannot attack: entangled"


def test_the_length_of_a_series_is_priced_with_the_whole_series():
    gm = at_the_table({"weapons": []}, None, (2, 4)).say("multiple-strikes")
    gm.until(lambda view: view.question.topic == "attack").say("punch")
    assert gm.asked == ("Ann", "attacks")
    assert {each.maneuver for each in option_odds(gm).values()} == {"multiple-strikes"}
