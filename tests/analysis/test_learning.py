"""Records, luck and the evaluator, and the margins that are built on them."""

import numpy as np
import pytest

from bladework.analysis.forecast import forecast
from bladework.analysis.learning.evaluator import Goal
from bladework.analysis.learning.experience import Experience
from bladework.analysis.learning.gaps import Samples, Trust, standings
from bladework.analysis.learning.judge import fitted
from bladework.analysis.learning.marks import Marker
from bladework.analysis.learning.records import PairedRecordingTable, RecordingTable, kinds_of
from bladework.analysis.sampling.margins import wilson
from bladework.encounter import load
from bladework.engine.conditions import Duration
from bladework.engine.sampled import SampledTable

GAMES = ["flare", "storyteller", "dinky-dragons", "trollslayers", "action-points"]


def recorded(table, seeds):
    records = []
    for seed in seeds:
        table.reseed(seed)
        records.append(table.record())
    return records


@pytest.mark.parametrize("game", GAMES)
def test_keeping_a_record_changes_no_fight(game):
    fight = load(f"{game}-adventure")
    for seed, record in enumerate(recorded(RecordingTable(fight), range(3))):
        plain = SampledTable(fight, seed)
        assert record.result == plain.play()
        assert list(record.health[-1]) == plain.health
        assert len(record.cuts) == plain.round + 1


def test_a_playout_that_meets_an_earlier_one_borrows_its_very_end():
    table = PairedRecordingTable(load("flare-skirmish"))
    first, second = table.record(), table.record()
    assert second.steps < first.steps / 10
    for part in ("health", "out", "draws", "cuts"):
        assert np.array_equal(getattr(first, part), getattr(second, part))
    assert (first.result, first.marks) == (second.result, second.marks)


@pytest.mark.parametrize("game", GAMES)
def test_subtracting_luck_takes_away_noise_and_leaves_the_solved_chance(game):
    fight = load(f"{game}-duel", ["*.tactics=plain", "Brenna.wounds=2"])
    table = RecordingTable(fight)
    judge = fitted(fight, "red", Goal.WINNING, recorded(table, range(200)))
    fresh = Experience(judge.view, recorded(table, range(200, 600)))
    fair = judge.scores(fresh).last
    assert fair.var() < 0.8 * fresh.won.var()
    assert fair.mean() == pytest.approx(forecast(fight).wins["red"], abs=3 * fair.std() / 20)


def test_the_evaluator_comes_near_the_solver_at_any_health():
    def duel(red, blue):
        return load("flare-duel", ["*.weapons.1.rank=5", f"Aldric.wounds={red}", f"Brenna.wounds={blue}"])

    judge = fitted(duel(0, 0), "red", Goal.WINNING, recorded(RecordingTable(duel(0, 0)), range(400)))
    for wounds in [(0, 0), (0, 10), (12, 4), (20, 20), (24, 14)]:
        opening = Experience(judge.view, [RecordingTable(duel(*wounds)).record(rounds=1)])
        solved = forecast(duel(*wounds)).wins["red"]
        assert judge.worths(opening)[0] == pytest.approx(solved, abs=0.05)


def marks_of(fight, change=None):
    table = SampledTable(fight)
    if change:
        change(table)
    found = Marker(kinds_of(fight)).marks(table)
    return {mark for who, mark in zip(found[::2], found[1::2], strict=True) if who == 0}


def test_the_evaluator_sees_conditions_uses_and_the_ground():
    fight = load("flare-troll-bridge")
    board = SampledTable(fight).grid.board

    def status(**fields):
        return lambda table: [setattr(table.fighters[0].status, *each) for each in fields.items()]

    changes = [
        None,
        lambda table: table.impose(table.fighters[0], "prone"),
        status(powers_used=("potion",)),
        status(position=board.marks.index("^")),
        status(conditions={"stunned": Duration(1)}),
        status(conditions={"stunned": Duration(3)}),
        status(out="fled"),
        status(out="fallen"),
    ]
    assert len({frozenset(marks_of(fight, change)) for change in changes}) == len(changes)


def invented(random, leads, biases=0.0):
    """Options that lead by so much, of which the evaluator misses `biases`."""
    shared = np.linspace(0.3, 0.7, 30).repeat(2)
    samples = {}
    for place, (lead, bias) in enumerate(zip(leads, np.broadcast_to(biases, len(leads)), strict=True)):
        first, second = shared + random.normal(lead - bias, 0.08, 60), random.normal(bias / 2, 0.1, 60)
        later = random.normal(bias / 2, 0.15, 30)
        samples[str(place)] = Samples(first, second, later, (first + second)[::2] + later, np.zeros(0))
    return standings(samples, Trust(0.1, 1, 300))


def test_among_many_equal_options_all_are_level_and_the_leader_is_not_flattered():
    random = np.random.default_rng(0)
    trials = [invented(random, [0] * 10) for _ in range(100)]
    assert sum(any(each.behind > each.behind_margin for each in found) for found in trials) <= 5
    flattery = np.mean([found[0].value for found in trials]) - 0.5
    # Of ten, the best is 1.54 standard errors too high. The first rounds alone have one of 0.08 / 60**0.5.
    assert abs(flattery) < 0.5 * 1.54 * 0.08 / 60**0.5


def test_a_margin_covers_what_the_evaluator_misses():
    random, covered = np.random.default_rng(1), 0
    for _ in range(200):
        bias = random.normal(0, 0.02)
        _, last = invented(random, [0.2, 0], [bias, 0])
        covered += abs(last.behind - 0.2) <= last.behind_margin
    assert covered >= 180


def test_whole_playouts_overrule_an_evaluator_that_is_far_out():
    first, second = invented(np.random.default_rng(2), [0.3, 0], [0.35, 0])
    assert first.key == "0"
    assert second.behind > second.behind_margin


def test_a_forecast_with_its_luck_taken_out_is_surer_and_still_adds_up():
    fight = load("flare-duel", ["*.weapons.1.rank=5", "*.health=15", "*.count=2"])
    found = forecast(fight, fights=1_200, jobs=1)
    assert found.margin < 0.8 * wilson(600, 1_200)
    assert found.wins["red"] == pytest.approx((1 - found.draw) / 2, abs=1.5 * found.margin)
    assert sum(found.wins.values()) + found.draw == pytest.approx(1)
    assert found.falls["Brenna 1"] >= found.wins["red"]


def test_whole_playouts_overrule_a_practised_evaluator_about_the_chance_itself():
    """The evaluator says 60% where three fights in ten are won."""
    first, results = np.full(140, 0.6), np.tile([1.0, 0, 0, 1, 0, 0, 1, 0, 0, 0], 10)
    samples = Samples(first, np.zeros(120), results - 0.6, results, np.zeros(0))
    (found,) = standings({"only": samples}, Trust(0.24, 1, 3_000, practised=True))
    assert found.value == pytest.approx(0.3, abs=0.02)
    assert found.margin > 0.08
