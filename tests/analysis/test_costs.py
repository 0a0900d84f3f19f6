"""Health lost, deaths, uses spent and the difficulty of one fight."""

from functools import cache
from random import Random

import pytest

from bladework import encounter
from bladework.analysis.costs import mean_margin
from bladework.analysis.difficulty import Danger, in_words, rate, word_for
from bladework.analysis.forecast import forecast
from bladework.engine.sampled import SampledTable
from bladework.report.estimate import Estimate
from tests.analysis.scripted import every_round, idler, scripted
from tests.support import fight_of


@cache
def under_thorns(health, margin):
    """At 1d4 a round: the chance of ending `margin` or more below zero, and the mean rounds."""
    if health <= 0:
        return health <= -margin, 0
    after = [under_thorns(health - harm, margin) for harm in (1, 2, 3, 4)]
    return sum(dies for dies, _ in after) / 4, 1 + sum(rounds for _, rounds in after) / 4


def thorny(margin, *others):
    fighters = idler("Ann", "party", wounds=3), idler("Briar", "foes", "thorns"), *others
    powers = {"thorns": every_round("1d4", uses=20)}
    return encounter.build(scripted(*fighters, powers=powers, death_margin=margin))


@pytest.mark.parametrize("margin", [0, 1, 2, 3, 4])
def test_a_solved_duel_tells_the_dead_from_the_fallen_and_counts_uses(margin):
    dies, rounds = under_thorns(7, margin)
    found = forecast(thorny(margin), method="exact")
    assert found.dies == pytest.approx({"Ann": dies, "Briar": 0})
    assert found.anyone_dies == pytest.approx({"party": dies, "foes": 0})
    assert found.anyone_falls == {"party": 1, "foes": 0}
    assert found.health_lost == {"Ann": 7, "Briar": 0}, "neither old wounds nor overkill count"
    assert found.party_health_lost == 0.7
    assert found.uses_spent == {"Briar": {"thorns": pytest.approx(rounds)}}
    assert (found.sampled_costs, found.difficulty_words) == ((), "hopeless")


@pytest.mark.parametrize("bystanders", [0, 2], ids=["remembered steps", "by the rules"])
def test_a_sample_gives_the_same_within_its_margins(bystanders):
    dies, rounds = under_thorns(7, 2)
    fight = thorny(2, *[idler("Bush", "foes")] * bystanders)
    found = forecast(fight, method="sampled", fights=400, jobs=1)
    assert abs(found.dies["Ann"] - dies) < found.death("Ann").margin < 0.05
    assert abs(found.uses_spent["Briar"]["thorns"] - rounds) < found.uses_margin < 0.2
    assert (found.health_lost["Ann"], found.anyone_dies["party"]) == (7, found.dies["Ann"])


@pytest.mark.parametrize("method", ["exact", "sampled"])
def test_one_who_ends_healthier_has_lost_less_than_nothing(method):
    powers = {"burn": every_round(4), "mend": {"when": "round", "heal": 3, "uses": 2}}
    fighters = idler("Ann", "party", "burn", "mend", wounds=8), idler("Bo", "foes")
    found = forecast(encounter.build(scripted(*fighters, powers=powers)), method=method, fights=10)
    assert found.health_lost == {"Ann": -6, "Bo": 10}
    assert found.uses_spent == {"Ann": {"mend": 2}}


def test_one_who_is_dead_already_is_no_cost_of_this_fight():
    party = idler("Ann", "party", "burn"), idler("Late", "party")
    written = scripted(*party, idler("Bo", "foes"), powers={"burn": every_round(4)})
    found = forecast(encounter.build(written).with_entrant(1, wounds=10), fights=200, jobs=1)
    assert (found.dies["Late"], found.anyone_dies["party"], found.anyone_falls["party"]) == (1, 0, 0)
    assert found.difficulty == "trivial"


def counted_by_hand(fight, fights, dead):
    """The first fighter's mean health lost and share of deaths."""
    table, lost, deaths = SampledTable(fight, "by hand"), 0, 0
    for _ in range(fights):
        table.play()
        lost += table.opening.health[0] - max(0, table.health[0])
        deaths += bool(dead(table.fighters[0], table.health[0], table.nonlethal[0]))
    return lost / fights, deaths / fights


DEAD = {
    "flare": lambda fighter, health, nonlethal: health + nonlethal <= 0 or fighter.has("dead"),
    "storyteller": lambda fighter, health, nonlethal: health < 0,
    "trollslayers": lambda fighter, health, nonlethal: health <= -fighter.sheet.endurance,
    "dinky-dragons": lambda *_: False,
    "action-points": lambda *_: False,
}


@pytest.mark.parametrize("game", DEAD)
def test_each_game_is_solved_for_its_own_rule_of_dying(game):
    fight = encounter.load(f"{game}-duel", ["*.health=3", "*.tactics=plain"])
    found, (lost, deaths) = forecast(fight, method="exact"), counted_by_hand(fight, 500, DEAD[game])
    assert found.health_lost["Aldric"] == pytest.approx(lost, abs=0.2)
    assert found.dies["Aldric"] == pytest.approx(deaths, abs=0.06)
    assert not found.sampled_costs


@pytest.mark.parametrize("method", ["exact", "sampled"])
def test_deaths_that_turn_on_non_lethal_harm_are_sampled_and_say_so(method):
    boxer = {"health": 4, "strength": 20, "weapons": [], "tactics": "plain"}
    fight = fight_of("flare", boxer | {"name": "A", "side": "a"}, boxer | {"name": "B", "side": "b"})
    found, (_, deaths) = (
        forecast(fight, method=method, fights=2000),
        counted_by_hand(fight, 500, DEAD["flare"]),
    )
    assert deaths < found.falls["A"] - 0.2
    assert found.dies["A"] == pytest.approx(deaths, abs=0.06)
    assert found.death("A").method == "sampled"
    assert found.sampled_costs == (("dies", "anyone_dies") if method == "exact" else ())


def test_a_game_with_no_rule_for_dying_is_sure_that_nobody_does():
    found = forecast(encounter.load("dinky-dragons-duel"), method="sampled", fights=20)
    assert str(found.death("Aldric")) == "0% (exact)"


def test_a_games_own_supplies_are_counted():
    hild = {"name": "Hild", "side": "party", "body": 9, "mind": 7, "antidotes": 1, "poisoned": "deadly"}
    rats = {"name": "Rat", "side": "vermin", "count": 3, "body": 2, "mind": 2, "tactics": ["dodge"]}
    found = forecast(fight_of("dinky-dragons", hild | {"tactics": ["antidote"]}, rats), fights=20)
    assert found.uses_spent == {"Hild": {"antidotes": 1}}


@pytest.mark.parametrize("rare", [0.01, 0.3])
def test_the_margin_of_a_mean_holds_though_the_heavy_loss_is_seldom_seen(rare):
    random, held = Random(0), 0
    for _ in range(400):
        losses = [30 if random.random() < rare else 1 for _ in range(30)]
        margin = mean_margin(sum(losses), sum(each * each for each in losses), 30, 30)
        held += abs(sum(losses) / 30 - (1 + 29 * rare)) <= margin
    assert held >= 0.94 * 400


@pytest.mark.parametrize(
    ("danger", "word"),
    [
        ((0.04, 0.04, 0.04, 0.09), "trivial"),
        ((0, 0, 0, 0.1), "easy"),
        ((0, 0, 0.05, 0), "medium"),
        ((0, 0, 0, 0.25), "medium"),
        ((0.05, 0, 0, 0), "hard"),
        ((0, 0, 0.2, 0), "hard"),
        ((0.24, 0.39, 1, 1), "hard"),
        ((0, 0, 0, 0.5), "hard"),
        ((0.25, 0, 0, 0), "deadly"),
        ((0, 0.4, 0.4, 0), "deadly"),
        ((0.75, 0, 0, 0), "hopeless"),
    ],
)
def test_the_words_follow_the_manuals_thresholds(danger, word):
    assert word_for(Danger(*danger)) == word


@pytest.mark.parametrize(
    ("margin", "words"),
    [(0.01, "hard"), (0.03, "hard, or perhaps medium"), (0.2, "hard, or anything down to trivial")],
)
def test_a_margin_that_straddles_a_threshold_is_told(margin, words):
    sure, none = Estimate(1, 0, "exact"), Estimate(0, 0, "exact")
    assert in_words(*rate(sure, none, Estimate(0.22, margin, "sampled"), none)) == words
