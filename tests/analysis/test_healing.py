"""Duels in which health can rise."""

from functools import cache

import pytest
from msgspec import structs

from bladework import encounter
from bladework.analysis.advice import Adviser
from bladework.analysis.exact import settling
from bladework.analysis.forecast import forecast
from bladework.analysis.sampling.margins import wilson
from bladework.analysis.sampling.memoised import MemoisedSampler
from bladework.analysis.sampling.samplers import choose_sampler
from bladework.analysis.tactics import opening
from bladework.engine.errors import TooMuchWork
from bladework.engine.fight import Moment
from bladework.engine.sampled import SampledTable
from tests.conformance.powered import duel

POWERS = {
    "regrow": {"when": "round", "heal": 1},
    "mend": {"when": "round", "heal": 3},
    "restore": {"when": "round", "heal": 99},
    "potion": {"heal": "1d3+2", "uses": 2},
    "dart": {"target": "foe", "range": 30, "harm": "1d4"},
    "thorns": {"when": "round", "target": "foe", "range": 30, "harm": "1d4"},
    "pray": {"cures": ["prone"]},
    "second-wind": {"when": "falls", "heal": 6, "uses": 1},
    "cure": {"target": "ally", "heal": 4},
}
RANK_5 = {"weapons": [{"name": "broadsword", "rank": 5, "strike_chance": 81, "damage": "1d8+3"}]}


def fight(*fighters, **rules):
    return duel("flare", *fighters, powers=POWERS, **rules)


def one_attack_each(power, **rules):
    return fight(RANK_5 | {"powers": [power]}, RANK_5, **rules)


def only(action, *others, **keys):
    return {"powers": [action, *others], "maneuvers": [action], "tactics": [action], **keys}


@pytest.mark.parametrize(("power", "red"), [("regrow", 0.6899908402), ("mend", 0.9403519141)])
def test_regeneration_meets_the_reference(power, red):
    found = forecast(one_attack_each(power), method="exact")
    assert found.wins["red"] == pytest.approx(red, abs=1e-9)
    assert found.margin < 1e-9


def test_what_is_left_unsettled_is_in_the_margin(monkeypatch):
    monkeypatch.setattr(settling, "ENOUGH", {float("inf"): 1e-4})
    found = forecast(one_attack_each("mend"), method="exact")
    assert 1e-6 < 0.9403519141 - found.wins["red"] <= found.margin < 1e-4


# Each round Brenna's thorns do 1d4, and then Aldric throws a dart for 1d4 or drinks. She does nothing else.
FULL = 10
THORNY = only("pray", "thorns", health=9)
DRINKER = only("dart", "potion", health=FULL) | {"maneuvers": ["dart", "potion"], "tactics": "best"}


@cache
def before_thorns(aldric, brenna, potions):
    if brenna <= 0:
        return 1
    return sum(max(choices(aldric - harm, brenna, potions).values()) for harm in range(1, min(5, aldric))) / 4


def choices(aldric, brenna, potions):
    found = {"dart": sum(before_thorns(aldric, brenna - harm, potions) for harm in (1, 2, 3, 4)) / 4}
    if potions:
        healed = (min(FULL, aldric + gain) for gain in (3, 4, 5))
        found["potion"] = sum(before_thorns(each, brenna, potions - 1) for each in healed) / 3
    return found


@pytest.mark.parametrize("wounds", [0, 5])
def test_best_play_drinks_when_a_recursion_says_to(wounds):
    found = forecast(fight(DRINKER | {"wounds": wounds}, THORNY), method="exact")
    assert found.wins["red"] == pytest.approx(before_thorns(FULL - wounds, 9, 2), abs=1e-8)
    assert found.wins["red"] > before_thorns(FULL - wounds, 9, 0) + 0.1


def test_advice_follows_health_that_rises_in_mid_fight():
    wounded = fight(DRINKER | {"wounds": 5}, THORNY)
    adviser, start = Adviser(wounded, budget=5_000), opening(wounded).state
    for health in (5, 8, FULL):
        advice = adviser.advise(0, Moment(structs.replace(start, health=(health, 9))))
        alive = range(1, min(5, health))
        for name in ("dart", "potion"):
            expected = sum(choices(health - harm, 9, 2)[name] for harm in alive) / 4
            (option,) = (each for each in advice.options if each.maneuver == name)
            assert (advice.method, option.win) == ("exact", pytest.approx(expected, abs=1e-8))


def test_a_potion_is_solved_where_its_drinker_may_be_felled_in_the_act():
    drinker = RANK_5 | {"health": 12, "powers": ["potion"], "maneuvers": ["strike", "potion"]}
    found = forecast(fight(drinker | {"tactics": "best"}, RANK_5 | {"health": 12}), method="exact")
    assert found.margin < 1e-9


def test_the_outlook_of_a_regenerator_is_its_forecast():
    outlook = Adviser(one_attack_each("regrow")).outlook()
    assert outlook.method == "exact"
    assert outlook.wins["red"] == pytest.approx(0.6899908402, abs=outlook.margin + 1e-9)


def test_a_regenerator_who_cannot_be_killed_is_a_stalemate():
    found = forecast(fight(only("pray", "restore", health=9), THORNY), method="exact", budget=10_000)
    assert (found.stalemate, found.mean_rounds) == (1, 200)


def test_a_stalemate_that_only_some_fights_come_to():
    """The one dart fells Aldric on a 3 or a 4. If it does not, he is healed for ever."""
    powers = POWERS | {"dart": POWERS["dart"] | {"when": "round", "uses": 1}, "rest": {"heal": 3}}
    found = forecast(
        duel("flare", only("rest", health=3), only("pray", "dart"), powers=powers), method="exact"
    )
    assert (found.wins["blue"], found.stalemate) == pytest.approx((0.5, 0.5))
    assert found.mean_rounds == pytest.approx((1 + 200) / 2)


def test_healing_that_runs_into_the_round_limit_is_sampled():
    found = forecast(one_attack_each("mend", round_limit=8), fights=500, jobs=1)
    assert (found.method, found.stalemate > 0.02) == ("sampled", True)
    assert "round limit of 8" in found.why


def test_a_fight_that_healing_draws_out_is_given_up_early():
    slow = fight(only("pray", "mend", health=12), THORNY, round_limit=10_000)
    with pytest.raises(TooMuchWork, match="its healing draws it out"):
        forecast(slow, method="exact", budget=30_000)


def test_healing_the_fallen_is_sampled_and_says_why():
    found = forecast(one_attack_each("second-wind"), fights=100, jobs=1)
    assert found.method == "sampled"
    assert "Aldric can be healed after falling" in found.why


def test_the_memoised_sampler_heals_up_to_full_health_and_no_further():
    sampler = MemoisedSampler(one_attack_each("mend"))
    wins = sum(sampler.play().winner == "red" for _ in range(4000))
    assert wins / 4000 == pytest.approx(0.9403519141, abs=1.5 * wilson(wins, 4000))


@pytest.mark.parametrize(
    ("fighters", "sampler"),
    [
        ([{"powers": ["regrow"]}, {}], MemoisedSampler),
        ([{"powers": ["second-wind"]}, {}], SampledTable),
        ([{}, {"powers": ["cure"]}, {"name": "Corin"}], SampledTable),
    ],
)
def test_steps_are_not_remembered_where_the_fallen_can_be_healed(fighters, sampler):
    healed = fight(*fighters)
    assert type(choose_sampler(healed, opening(healed), 600_000).sampler) is sampler


def test_a_game_may_heal_by_its_own_rules(monkeypatch):
    """Ash is whole again after each of his punches, and Birch has at most two jabs of 1d4 in between."""
    import fisticuffs

    punch = fisticuffs.punch

    def and_recover(table, name, boxer, foe):
        punch(table, name, boxer, foe)
        if boxer.name == "Ash":
            table.heal(boxer, 99)

    def bout(**ash):
        boxers = [{"name": "Ash", "side": "red", "health": 9, **ash}, {"name": "Birch", "side": "blue"}]
        written = {"system": "fisticuffs", "fighters": [each | {"tactics": "plain"} for each in boxers]}
        return forecast(encounter.build(written), fights=100, jobs=1)

    monkeypatch.setattr(fisticuffs, "punch", and_recover)
    assert (bout().method, bout().wins["red"]) == ("exact", pytest.approx(1))
    assert "can heal a fighter who starts wounded" in bout(wounds=2).why
