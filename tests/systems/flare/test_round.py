import pytest

from bladework import encounter
from bladework.analysis.advice import advise
from bladework.analysis.forecast import forecast
from bladework.engine.sampled import SampledTable
from tests.systems.flare.scenes import (
    CRITICAL,
    MISS,
    NORMAL,
    aldric,
    attackers,
    brenna,
    fighter,
    flare,
    menu,
    said,
    scene,
)


def test_each_attack_has_its_own_smaller_die():
    played = scene(aldric(rank=16, extra_attacks=1), brenna()).play([9, 7, 5, 3, 2, 1] + [MISS] * 6)
    thrown = [str(each.dice) for each in played.questions if getattr(each, "label", "") == "initiative"]
    assert thrown == ["1d10", "1d8", "1d6", "1d4", "1d4", "1d10"]


def test_the_second_of_two_attacks_on_one_number_slips():
    played = scene(aldric(rank=6), brenna()).play([6, 6, 5] + [MISS] * 3)
    assert said(played, "Order: Aldric on 6; Aldric and Brenna together on 5.")


def test_an_attack_at_minus_six_is_lost():
    played = scene(aldric(rank=6, initiative=-7), brenna()).play([2, 1, 1, MISS, MISS])
    assert attackers(played) == ["Brenna", "Aldric"]
    assert said(played, "Aldric is too slow")


def test_the_slowest_declares_first():
    played = scene(aldric(initiative=1), brenna()).play([])
    assert [each.who for each in played.questions] == [1, 0]


def test_tied_blows_both_land():
    played = scene(aldric(health=1), brenna(health=1)).play([7, 7, NORMAL, 1, NORMAL, 1])
    assert (played.table.result.winner, played.table.result.fallen) == (None, (0, 1))


def test_first_strike_wins_a_tie():
    played = scene(aldric(health=1), brenna(first_strike=True)).play([7, 7, NORMAL, 1])
    assert played.table.result.winner == "blue"


def test_a_tied_disarm_does_not_stop_the_blow_that_it_is_tied_with():
    played = scene(aldric(tactics=["disarm"]), brenna()).play([7, 7, CRITICAL, 4, NORMAL, 8])
    assert played.health("Aldric") == 22


def test_three_on_one_initiative_are_each_asked_once_though_one_falls():
    played = scene(aldric(health=1), brenna(), fighter("Cato", "red"))
    played.play([7, 7, 7, MISS, NORMAL, 1, MISS], target=["Aldric"])
    assert attackers(played) == ["Aldric", "Brenna", "Cato"]


def test_the_fallen_are_asked_nothing_more():
    played = scene(aldric(health=1, initiative=5), brenna(), fighter("Cato", "red"))
    played.play([9, 5, 1, MISS, NORMAL, 1, MISS], target=["Aldric"])
    played.questions.clear()
    played.play([5, 1, MISS, MISS])
    assert {each.who for each in played.questions} == {1, 2}


def test_an_attack_on_the_fallen_turns_to_another():
    played = scene(aldric(rank=6), brenna(health=1), fighter("Dara", "blue"))
    played.play([9, 8, 1, 1, NORMAL, 1, NORMAL, 4, MISS], target=["Brenna"])
    assert played.health("Dara") == 26


def test_a_plain_round_asks_one_question_of_each_duelist():
    played = scene(aldric(rank=6), brenna(rank=6)).play([9, 8, 2, 1] + [MISS] * 4)
    assert [each.topic for each in played.questions if hasattr(each, "topic")] == ["maneuver"] * 4


def test_pointless_routine_moves_are_barred():
    played = scene(aldric(rank=6, maneuvers=["strike", "great-blow"]), brenna()).play([])
    assert [name for name, reason in menu(played, "Aldric").items() if not reason] == ["strike", "great-blow"]


def test_something_else_spends_the_round():
    played = scene().play([9, 1, MISS], maneuver=["something-else"])
    assert attackers(played) == ["Brenna"]


def test_two_who_cannot_hurt_each_other_reach_a_stalemate():
    assert SampledTable(flare(aldric(defense=99), brenna(defense=99))).play().stalemate


@pytest.mark.parametrize(
    ("sets", "red"),
    [
        ([], 0.4914114047),
        (['Aldric.tactics=["great-blow"]'], 0.4976808714),
        (['Aldric.tactics=["great-blow"]', "*.protection=0"], 0.3205914505),
        (["*.weapons.1.rank=5"], 0.4958747672),
    ],
)
def test_forecasts_of_the_duel(sets, red):
    assert forecast(encounter.load("flare-duel", sets), method="exact").wins["red"] == pytest.approx(
        red, abs=1e-8
    )


def test_advice_in_the_duel():
    wins = {each.maneuver: each.win for each in advise(encounter.load("flare-duel"), 0).options}
    assert wins == pytest.approx({"great-blow": 0.5831723279, "strike": 0.5547419280}, abs=1e-8)


@pytest.mark.parametrize("protection", [0, 3, 8])
def test_default_tactics_do_no_worse_than_plain_in_the_duel(protection):
    fight = encounter.load("flare-duel", ["Aldric.tactics=default", f"*.protection={protection}"])
    wins = forecast(fight, method="exact").wins
    assert wins["red"] >= wins["blue"] - 1e-9


def test_default_tactics_beat_plain_in_the_skirmish():
    def orcs_win(tactics):
        sets = ["*.tactics=plain", f"Orc.tactics={tactics}", f"Ogre.tactics={tactics}"]
        table = SampledTable(encounter.load("flare-skirmish", sets), seed=1)
        return sum(table.play().winner == "orcs" for _ in range(200))

    assert orcs_win("default") > orcs_win("plain")


def test_something_else_comes_after_the_blows_that_it_is_tied_with():
    played = scene(aldric(health=1), brenna(), fighter("Cato", "red"))
    stops = []
    played.table.something_else = lambda who: stops.append((who.name, attackers(played)))
    played.play([7, 7, 1, NORMAL, 4, MISS], maneuver=["something-else"], target=["Aldric"])
    assert stops == [("Aldric", ["Brenna"])]
