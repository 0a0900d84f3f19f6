"""Advice at any question, and the `best` tactics that follow it."""

import subprocess
import sys

import pytest

from bladework.analysis.advice import Adviser, advise
from bladework.analysis.exact.graph import Graph
from bladework.analysis.forecast import forecast
from bladework.analysis.play import install_best, play
from bladework.encounter import load
from bladework.engine import Asks, BadInput
from bladework.engine.choices import IDLE
from bladework.engine.fight import Moment
from bladework.engine.played import PlayedTable
from bladework.engine.questions import Answer, ChoiceQuestion

ALDRIC, BRENNA = 0, 1


def questions(fight, seed=0):
    """Each question of a fight played by its tactics, with its moment."""
    asked = []

    def source(question):
        asked.append((question, table.moment()))
        return Answer()

    table = PlayedTable(fight, seed, source)
    install_best(table)
    table.play()
    return asked


def choices(fight, who, seed=0):
    return [
        each for each in questions(fight, seed) if isinstance(each[0], ChoiceQuestion) and each[0].who == who
    ]


def chances(advice):
    return {each.maneuver: each.win for each in advice.options}


@pytest.mark.parametrize("game", ["flare", "storyteller", "dinky-dragons", "trollslayers", "action-points"])
@pytest.mark.parametrize("kind", ["duel", "skirmish"])
def test_every_legal_option_of_any_question_is_ranked(game, kind):
    fight = load(f"{game}-{kind}", ["*.tactics=default"])
    adviser = Adviser(fight, budget=1_500)
    asked = [each for each in questions(fight) if isinstance(each[0], ChoiceQuestion)]
    for question, moment in {question.topic: (question, moment) for question, moment in asked}.values():
        advice = adviser.advise(question.who, moment)
        keys = [key for each in advice.options for key in (each.maneuver, *each.same_as)]
        wins = [each.win for each in advice.options if not each.by_cost]
        assert sorted(keys) == sorted(option.key for option in question.options if not option.reason)
        assert wins == pytest.approx(sorted(wins, reverse=True), abs=1e-8)
        assert advice.options[0].level
        assert advice.method == "exact" or all(each.margin > 0 for each in advice.options)


def test_the_outlook_at_every_question_is_the_forecast_from_there():
    fight = load("flare-duel", ["*.health=14"])
    adviser = Adviser(fight)
    for _, moment in questions(fight):
        outlook = adviser.outlook(moment)
        assert outlook.method == "exact"
        assert outlook.wins == pytest.approx(forecast(fight, start=moment).wins, abs=1e-8)


@pytest.mark.slow
def test_an_adviser_solves_once_for_a_whole_fight(monkeypatch):
    fight = load("flare-duel")
    adviser = Adviser(fight)
    adviser.advise(ALDRIC)
    monkeypatch.delattr(Graph, "explore")
    assert {adviser.advise(ALDRIC, moment).method for _, moment in choices(fight, ALDRIC)} == {"exact"}


@pytest.mark.slow
def test_an_adviser_follows_a_foe_who_leaves_its_tactics():
    expected, real = load("flare-duel"), load("flare-duel", ['Brenna.tactics=["great-blow"]'])
    adviser = Adviser(expected)
    adviser.advise(ALDRIC)
    for _, moment in choices(real, ALDRIC):
        kept, fresh = adviser.advise(ALDRIC, moment), advise(expected, ALDRIC, moment=moment)
        assert kept.method == "exact"
        assert chances(kept) == pytest.approx(chances(fresh), abs=1e-8)


def test_played_out_advice_agrees_with_the_solver():
    # At 1 health the default tactics strike, and so does best play.
    fight = load("flare-duel", ["*.health=1"])
    solved, sampled = advise(fight, ALDRIC), advise(fight, ALDRIC, method="sampled")
    assert list(chances(sampled)) == list(chances(solved)) == ["strike", "great-blow"]
    assert not sampled.options[1].level
    for option in sampled.options:
        assert option.win == pytest.approx(chances(solved)[option.maneuver], abs=2 * option.margin)


@pytest.mark.parametrize("method", ["exact", "sampled"])
def test_options_that_come_to_the_same_thing_are_shown_as_one(method):
    twin = "rules.twin-blow.based_on=great-blow"
    maneuvers = 'Aldric.maneuvers=["strike", "great-blow", "twin-blow"]'
    fight = load("flare-duel", [twin, "*.protection=11", "*.health=6", maneuvers])
    first, last = advise(fight, ALDRIC, method=method, budget=50_000 if method == "exact" else 8_000).options
    assert (first.maneuver, first.same_as, first.level) == ("great-blow", ("twin-blow",), True)
    assert (last.maneuver, last.same_as, last.level) == ("strike", (), False)


def defence_against(maneuver):
    """Brenna's first question about defending, when Aldric has declared this."""
    fight = load(
        "storyteller-duel", [f'Aldric.tactics=["{maneuver}"]', "Aldric.wits=5", "Brenna.tactics=default"]
    )
    return next(moment for question, moment in choices(fight, BRENNA) if question.asks is Asks.DEFENSE)


@pytest.mark.slow
@pytest.mark.parametrize("method", ["exact", "sampled"])
def test_advice_does_not_see_through_a_feint(method):
    fight = load(
        "storyteller-duel", ["*.tactics=plain", "Aldric.wits=5", 'Brenna.maneuvers=["strike", "parry"]']
    )
    feint, strike = defence_against("feint"), defence_against("strike")
    assert feint != strike
    budget = 200_000 if method == "exact" else 3_000
    first, second = (
        advise(fight, BRENNA, moment=each, method=method, budget=budget) for each in (feint, strike)
    )
    assert first == second


@pytest.mark.parametrize("method", ["exact", "sampled"])
def test_best_does_not_put_off_a_sure_win(method):
    harmless_foe = ["Brenna.weapons.1.strike_chance=0", "Brenna.health=10", "*.tactics=plain"]
    fight = load("flare-duel", [*harmless_foe, 'Aldric.maneuvers=["dodge", "strike"]', "Aldric.tactics=best"])
    table = PlayedTable(fight)
    install_best(table, Adviser(fight, method=method, budget=50_000 if method == "exact" else 2_000))
    assert table.play().winner == "red"
    assert table.round < 10
    assert forecast(fight).wins["red"] == pytest.approx(1)


def test_best_plays_what_is_advised():
    fight = load("flare-duel", ["Aldric.tactics=best"])
    advised = [
        advise(fight, ALDRIC, moment=moment).options[0].maneuver for _, moment in choices(fight, ALDRIC, 3)
    ]
    adviser = Adviser(fight)
    assert [adviser.choose(ALDRIC, moment) for _, moment in choices(fight, ALDRIC, 3)] == advised
    assert advised[0] == "great-blow"
    assert play(fight, 3).log == play(fight, 3).log


def test_a_fighter_with_one_maneuver_is_told_its_chance():
    (only,) = advise(load("flare-duel", ['Aldric.maneuvers=["strike"]']), ALDRIC).options
    assert (only.maneuver, only.win) == ("strike", pytest.approx(0.4914114047, abs=1e-8))


def test_a_question_with_one_answer_is_not_mistaken_for_a_later_one():
    limited = [
        'Aldric.maneuvers=["strike"]',
        'Brenna.maneuvers=["strike", "great-blow"]',
        "Brenna.tactics=best",
    ]
    fight = load("flare-duel", limited)
    _, moment = choices(fight, ALDRIC)[0]
    (only,) = advise(fight, ALDRIC, moment=moment).options
    assert (only.maneuver, only.win) == ("strike", pytest.approx(forecast(fight, start=moment).wins["red"]))


def test_there_is_no_advice_once_the_fight_is_over():
    fight = load("flare-duel")
    table = play(fight)
    end = Moment(table.state())
    assert Adviser(fight).outlook(end).wins[table.result.winner] == 1
    with pytest.raises(BadInput, match="over"):
        advise(fight, ALDRIC, moment=end)


def test_a_fight_without_best_never_loads_numpy():
    script = (
        "import sys, bladework.cli; from bladework.analysis.play import play;"
        "from bladework.encounter import load; play(load('flare-duel'));"
        "sys.exit(bool({'numpy', 'scipy', 'joblib'} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0


def test_the_only_option_goes_by_its_own_name():
    (only,) = advise(load("flare-duel", ['Aldric.maneuvers=["great-blow"]']), ALDRIC).options
    assert (only.maneuver, only.win) == ("great-blow", pytest.approx(0.4976808714, abs=1e-8))


@pytest.mark.parametrize("method", ["exact", "sampled"])
def test_a_fighter_who_starts_out_of_the_fight_is_not_told_to_attack(method):
    fight = load("trollslayers-duel", ['Aldric.circumstances=["unconscious"]'])
    advice = advise(fight, ALDRIC, method=method, budget=2_000)
    assert advice.why == "Aldric gets no chance to act."
    assert chances(advice) == {IDLE: 0}


def test_a_routine_move_at_the_top_is_explained_and_the_best_maneuver_named():
    blows = 'Aldric.maneuvers=["attack", "savage-blow", "rabid-blow"]'
    fight = load("dinky-dragons-duel", ["*.tactics=plain", blows])
    advice = advise(fight, ALDRIC, method="exact")
    first = advice.options[0]
    assert first.routine
    assert fight.maneuvers[first.maneuver].summary[1:] in advice.why
    assert "attack does best" in advice.why


def test_a_maneuver_stands_for_a_routine_move_that_does_no_better():
    fight = load("dinky-dragons-duel", ["*.tactics=plain", 'Aldric.maneuvers=["attack"]'])
    advice = advise(fight, ALDRIC, method="exact")
    assert "decide-later" in next(each for each in advice.options if each.maneuver == "attack").same_as


def test_an_option_that_is_seldom_legal_is_marked():
    """Aldric can stand up only if Brenna goes first and knocks him down."""
    bully = ["Brenna.tactics=attack+knock-down", "Brenna.strength=5", "Brenna.skill=5"]
    options = advise(load("action-points-duel", bully), 0, method="sampled", budget=5_000).options
    assert not next(each for each in options if each.maneuver == "stand-up").always_legal
    assert next(each for each in options if each.maneuver == "pass").always_legal
