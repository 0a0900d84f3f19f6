"""The solver against arithmetic done by hand, and at the edges of what it can hold."""

from collections import Counter
from functools import cache
from itertools import permutations, product

import pytest
from msgspec import structs

from bladework.analysis.advice import Adviser
from bladework.analysis.forecast import forecast
from bladework.analysis.odds import odds
from bladework.analysis.tactics import opening
from bladework.encounter import load
from bladework.engine import BadInput
from bladework.engine.branching import BranchingTable
from bladework.engine.fight import Moment, State

HOPELESS = ["*.protection=99", "*.weapons.1.strike_chance=1"]
TWO_MANEUVERS = '*.maneuvers=["strike", "great-blow"]'


def first_blood(*sets):
    """Flare at 1 health and one attack each, so that any hit ends it."""
    return load("flare-duel", ["*.health=1", "*.weapons.1.rank=5", *sets])


def test_a_duel_to_first_blood_is_a_geometric_series():
    hit, first, tie = 0.61, 0.45, 0.1
    ends = 1 - (1 - hit) ** 2
    win = (first * hit + (first + tie) * (1 - hit) * hit) / ends
    draw = tie * hit * hit / ends
    found = forecast(first_blood())
    assert found.wins == pytest.approx({"red": win, "blue": win})
    assert found.draw == pytest.approx(draw)
    assert found.falls == pytest.approx({"Aldric": win + draw, "Brenna": win + draw})
    assert found.mean_rounds == pytest.approx(1 / ends)
    assert (found.margin, found.stalemate) == (0, 0)


def test_a_forecast_from_mid_fight_is_that_of_the_health_left():
    fight = load("flare-duel")
    start = Moment(State(opening(fight).state.situation, (7, 19), (0, 0), round=3))
    later, fresh = (
        forecast(fight, start=start),
        forecast(load("flare-duel", ["Aldric.health=7", "Brenna.health=19"])),
    )
    assert later.wins == pytest.approx(fresh.wins)
    assert later.mean_rounds == pytest.approx(fresh.mean_rounds + 3)


def test_first_advice_is_averaged_over_whatever_the_foe_may_declare_before_it():
    fight = load("flare-duel", [TWO_MANEUVERS, "Aldric.tactics=best", "Brenna.tactics=random"])
    table, adviser = BranchingTable(fight), Adviser(fight)
    expected, moments = Counter(), set()

    def play_on(situation, so_far):
        for branch in table.branches(situation, (0, 0)):
            if not branch.open:
                play_on(branch.situation, so_far * branch.chance)
                continue
            moments.add(
                moment := Moment(structs.replace(table.opening, situation=situation), branch.open.path)
            )
            for option in adviser.advise(0, moment).options:
                expected[option.maneuver] += so_far * branch.chance * option.win

    play_on(table.opening.situation, 1)
    assert len(moments) > 1
    assert {each.maneuver: each.win for each in adviser.advise(0).options} == pytest.approx(expected)


def test_best_play_by_both_is_even_and_cannot_be_beaten():
    def red(aldric, brenna):
        tactics = [f"Aldric.tactics={aldric}", f"Brenna.tactics={brenna}"]
        found = forecast(load("flare-duel", [TWO_MANEUVERS, "*.health=16", *tactics]), method="exact")
        return found.wins

    both = red("best", "best")
    assert both["red"] == pytest.approx(both["blue"], abs=1e-8)
    for other in ("plain", '["great-blow"]', "random"):
        assert red(other, "best")["red"] < both["red"]


@pytest.mark.slow
def test_the_margin_covers_what_a_small_budget_leaves_out():
    fight = load("flare-duel", ["rules.grievous_injuries=true", "*.health=12"])
    rough, fine = forecast(fight, method="exact", budget=25_000), forecast(fight, method="exact")
    assert fine.margin < rough.margin
    assert rough.wins["red"] < fine.wins["red"] < rough.wins["red"] + rough.margin


@pytest.mark.parametrize("method", ["exact", "sampled"])
@pytest.mark.parametrize("sets", [[], ["*.health=10000"], ["Aldric.tactics=best"]])
def test_a_fight_that_nobody_can_win_is_a_stalemate(method, sets):
    found = forecast(load("flare-duel", [*HOPELESS, *sets]), method=method, budget=50_000, jobs=1)
    assert (found.stalemate, found.wins, found.draw) == (1, {"red": 0, "blue": 0}, 0)
    assert found.mean_rounds == pytest.approx(200)


@pytest.mark.parametrize(
    ("sets", "reason"),
    [
        (["Aldric.count=2"], "3 fighters"),
        (["*.health=10000"], "memory"),
        (["*.weapons.1.rank=20"], "too many combinations"),
    ],
)
def test_what_cannot_be_solved_is_refused_or_sampled_with_the_reason(sets, reason):
    fight = load("flare-duel", sets)
    with pytest.raises(BadInput, match=f"cannot be solved exactly.*{reason}"):
        forecast(fight, method="exact")
    found = forecast(fight, fights=20)
    assert (found.method, found.fights) == ("sampled", 20)
    assert reason in found.why


@pytest.mark.slow
def test_best_play_that_cannot_be_solved_says_how_it_was_approximated():
    duel = load("dinky-dragons-duel", ["*.tactics=plain"])
    found = forecast(duel.with_entrant(0, tactics="best"), budget=200_000, jobs=1)
    assert (found.method, found.approximate) == ("sampled", True)
    assert "likeliest situations" in found.best_play
    assert found.wins["red"] + found.margin > forecast(duel.with_entrant(0, tactics="default")).wins["red"]


def test_best_play_in_a_melee_finds_the_maneuver_that_wins():
    armoured = ["*.count=2", "*.protection=11", "Aldric.tactics=best"]
    found = forecast(load("flare-duel", armoured), budget=60_000, jobs=1)
    assert found.approximate
    assert "red is a lower estimate" in found.best_play
    assert found.wins["red"] - found.margin > 0.5


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_best_is_never_forecast_to_do_worse_than_default(seed):
    duel = load("action-points-duel", ["*.tactics=default"])
    found = forecast(duel.with_entrant(0, tactics="best"), seed=seed, budget=30_000, jobs=1)
    assert found.wins["red"] >= forecast(duel).wins["red"]
    assert found.approximate
    assert "red is a lower estimate" in found.best_play


def test_a_lopsided_duel_is_that_of_a_recursion_over_rounds():
    sets = ["*.weapons.1.rank=5", "Aldric.health=9", "Brenna.health=23", "Aldric.protection=7"]
    fight = load("flare-duel", sets)
    dealt, taken = (odds(fight, *pair, "strike").harm for pair in permutations(["Aldric", "Brenna"]))
    first, tie = 0.45, 0.1

    @cache
    def ahead(aldric, brenna):
        """Aldric's chance of winning, and the rounds still to come."""
        win, rounds = 0, 1
        for (blow, one), (answer, other) in product(dealt.items(), taken.items()):
            if blow >= brenna:
                win += one * other * (first if answer >= aldric else first + tie + first)
            elif answer < aldric and (blow or answer):
                later, longer = ahead(aldric - answer, brenna - blow)
                win, rounds = win + one * other * later, rounds + one * other * longer
        moves_on = 1 - dealt[0] * taken[0]
        return win / moves_on, rounds / moves_on

    found = forecast(fight)
    assert (found.wins["red"], found.mean_rounds) == pytest.approx(ahead(9, 23), abs=1e-8)
