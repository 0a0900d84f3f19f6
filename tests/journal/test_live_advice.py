import pytest

from bladework.analysis.odds import odds_from
from bladework.engine import BadInput
from bladework.journal.advising import live_advice
from bladework.journal.advising.prices import prices
from tests.journal.playing import first_turn_of, turn_of

FRAIL = [
    {"name": name, "side": side, "health": 1, "tactics": "plain"}
    for name, side in (("Ash", "red"), ("Birch", "blue"))
]


def test_options_are_priced_from_where_the_fight_stands():
    gm = first_turn_of("Birch").say("haymaker", 6)
    assert gm.asked == ("Ash", "maneuver")
    # Birch is winded, so a punch lands on 4 or less; a d4 averages 2.5.
    found = {each.option: (each.odds.hit, each.odds.mean_harm) for each in prices(gm.live.standing()).options}
    assert found == {"jab": pytest.approx((4 / 6, 4 / 6 * 2.5)), "haymaker": pytest.approx((4 / 6, 3))}


def test_targets_are_priced_with_the_maneuver_chosen():
    gm = turn_of("Ash", "Ash/red", "Birch/blue", "Cedar/blue").say("haymaker")
    found = [(each.option, each.target, each.odds.maneuver) for each in prices(gm.live.standing()).options]
    assert found == [("Birch", 1, "haymaker"), ("Cedar", 2, "haymaker")]


def test_a_roll_has_the_chance_of_each_outcome():
    outcomes = prices(turn_of("Ash").say("jab").live.standing()).outcomes
    assert {each.words: each.chance for each in outcomes} == pytest.approx({"success": 0.5, "failure": 0.5})


def test_the_forecast_follows_the_dice_and_its_history_follows_undo():
    gm = turn_of("Ash", *FRAIL)
    # The first punch to land wins, and a fresh round is even. Birch may still have a punch in this one.
    after_a_miss = 0.25 if gm.view.order else 0.5
    assert live_advice.forecast(gm.live).wins["red"] == pytest.approx(0.5 + 0.5 * after_a_miss)
    assert live_advice.forecast(gm.say("jab", 1).live).wins["red"] == pytest.approx(1)
    assert len(gm.live.view().chances) == 2
    assert len(gm.do("undo").view.chances) == 1
    assert len(gm.say(6).view.chances) == 1


def test_a_forecast_that_an_undo_overtook_is_dropped():
    gm = turn_of("Ash", *FRAIL).say("jab", 1)
    standing, chance = gm.live.standing(), live_advice.forecast(gm.live)
    gm.do("undo").say(6).live.record(standing, chance)
    assert gm.live.chances() == []


def test_advice_ranks_the_waiting_choice():
    gm = turn_of("Ash", *FRAIL)
    ranked = live_advice.advice(gm.live.standing()).advice.options
    assert [each.maneuver for each in ranked] == ["jab", "haymaker"]
    with pytest.raises(BadInput, match="none is waiting"):
        live_advice.advice(gm.say("jab").live.standing())


def test_one_option_past_the_budget_is_sampled_and_the_others_are_not(monkeypatch):
    def costly_jab(fight, moment, maneuver, foe, budget):
        return odds_from(fight, moment, maneuver, foe, 0 if maneuver == "jab" else budget)

    monkeypatch.setattr("bladework.journal.advising.prices.odds_from", costly_jab)
    jab, haymaker = prices(turn_of("Ash").live.standing()).options
    assert (jab.odds.method, haymaker.odds.method) == ("sampled", "exact")
    assert haymaker.odds.maneuver == "haymaker"
