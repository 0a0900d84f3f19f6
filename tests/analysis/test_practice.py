"""Learning an encounter ahead of its questions, and the quick advice that it allows."""

from itertools import islice
from random import Random

import numpy as np
import pytest

from bladework.analysis.advice import Adviser
from bladework.analysis.forecast import forecast
from bladework.analysis.learning.evaluator import Goal
from bladework.analysis.learning.experience import Experience, Viewpoint
from bladework.analysis.learning.judge import Judge
from bladework.analysis.learning.network import Network
from bladework.analysis.learning.practice import Practice
from bladework.analysis.learning.records import Record, RecordingTable
from bladework.analysis.sampling.lookahead import Lookahead
from bladework.analysis.tactics import opening
from bladework.encounter import build, load
from bladework.engine.fight import Moment, Result
from bladework.engine.sampled import SampledTable


def lessons(fight, steps, start=None):
    practice = Practice(fight, ["red"], part=steps)
    practice.play(start or opening(fight))
    return practice.lessons()


@pytest.mark.parametrize("game", ["flare", "dinky-dragons", "trollslayers"])
def test_a_practised_first_answer_and_a_surer_one_agree_with_the_solver(game):
    fight = load(f"{game}-duel", ["Aldric.tactics=default", "Brenna.tactics=plain"])
    asked = Lookahead(fight, 0).next_choice(opening(fight), 100)
    answers = Adviser(fight, method="sampled").sharpening(0, asked.moment, 1, lessons(fight, 25_000)["red"])
    first, surer = islice(answers, 2)
    keys = {each.key for advice in (first, surer) for each in advice.options[:3]}
    solved = {key: forecast(fight, start=asked.answered(key)).wins["red"] for key in keys}
    for advice in (first, surer):
        best = advice.options[0]
        for each in advice.options[:3]:
            gap = solved[best.key] - solved[each.key]
            assert each.behind - best.behind == pytest.approx(gap, abs=each.behind_margin + 1e-9)
            assert each.win == pytest.approx(solved[each.key], abs=each.margin)
    assert surer.options[0].fights > first.options[0].fights


def test_practice_learns_what_the_tactics_never_do():
    """Plain tactics never trade a sword for a knife, and one round shows little of the cost."""
    ann = {"name": "Ann", "side": "red", "weapons": ["long sword", "knife"], "tactics": "plain"}
    bo = {"name": "Bo", "side": "blue", "weapons": ["long sword"], "tactics": "plain"}
    fight = build({"system": "dinky-dragons", "fighters": [ann, bo]})
    asked = Lookahead(fight, 0).next_choice(opening(fight), 100)
    solved = {
        key: forecast(fight, start=asked.answered(key)).wins["red"] for key in ("attack", "change-weapon")
    }
    judge = lessons(fight, 30_000)["red"].judges[Goal.WINNING]
    table, judged = RecordingTable(fight), {}
    for key in solved:
        records = [table.record(asked.answered(key), rounds=1) for _ in range(100)]
        judged[key] = judge.scores(Experience(judge.view, records)).first.mean()
    assert solved["attack"] - solved["change-weapon"] > 0.2
    assert judged == pytest.approx(solved, abs=0.06)


def test_practice_learns_the_position_that_it_follows():
    """No fight from the opening comes near one in which Aldric is all but down, and Brenna is unhurt."""
    fight = load("flare-duel", ["Aldric.health=90", "Brenna.health=12", "*.tactics=plain"])
    table = SampledTable(fight)
    table.run(lambda: table.round == 1)
    table.harm(table.fighters[0], 80)
    table.step()
    late, practice = Moment(table.state()), Practice(fight, ["red"], part=3_000)
    records = [RecordingTable(fight, seed).record(late, rounds=1) for seed in range(200)]

    def judged_after(start):
        for _ in range(5):
            practice.play(start)
        judge = practice.lessons()["red"].judges[Goal.WINNING]
        return judge.scores(Experience(judge.view, records)).first.mean()

    solved = forecast(fight, start=late).wins["red"]
    before, after = judged_after(opening(fight)), judged_after(late)
    assert before != pytest.approx(solved, abs=0.1)
    assert after == pytest.approx(solved, abs=0.04)


def test_a_practice_is_full_after_five_parts_and_then_grows_no_more():
    fight = load("flare-duel", ["*.health=6"])
    practice, full, fights = Practice(fight, ["red"], part=2_000), [], []
    for _ in range(8):
        practice.play(opening(fight))
        full.append(practice.is_full)
        fights.append(practice.lessons()["red"].fights if practice.is_full else 0)
    assert full == [False] * 4 + [True] * 4
    assert fights[-1] == pytest.approx(fights[4], rel=0.15)


def test_a_practice_of_a_fight_too_long_to_learn_comes_to_an_end():
    fight = load("flare-duel", ["*.health=400"])
    practice = Practice(fight, ["red"], part=200)
    for _ in range(10):
        assert not practice.is_full
        practice.play(opening(fight))
    assert practice.is_full
    assert practice.lessons() == {}


def test_a_few_fights_give_no_lessons():
    assert lessons(load("flare-duel"), 1_000) == {}


def test_practice_goes_on_from_a_fight_that_is_all_but_over():
    fight = load("flare-duel", ["*.health=1"])
    start = Lookahead(fight, 0).next_choice(opening(fight), 100).moment
    assert lessons(fight, 5_000, start)["red"].fights >= 200


def test_a_network_learns_a_mark_whose_worth_turns_on_health():
    """The mark is worth 20 points to a fighter who is unhurt, and costs as much to one who is nearly down."""
    fight, random, mark = load("flare-duel"), Random(0), 7
    chances = {(30, True): 0.8, (30, False): 0.6, (6, True): 0.2, (6, False): 0.4}

    def record(health, marked):
        won = random.random() < chances[health, marked]
        rows = np.array([[health, 30], [health, 0] if won else [0, 30]])
        marks, result = [[0, mark] * marked, []], Result("red" if won else "blue")
        return Record(rows, rows == 0, np.zeros((0, 5), int), [0, 1], marks, result, 1, {})

    judge = Judge(Network(Viewpoint(fight, "red"), Goal.WINNING))
    judge.learn(Experience(judge.view, [record(*case) for case in list(chances) * 1_500]))
    found = judge.scores(Experience(judge.view, [record(*case) for case in chances])).first
    assert found == pytest.approx(list(chances.values()), abs=0.04)


def test_after_a_practice_luck_explains_most_of_a_melee_and_averages_to_nothing():
    """A fall changes marks too, and its whole worth must still be put down to the roll."""
    fight = load("trollslayers-skirmish")
    practice = Practice(fight, [fight.party], part=30_000)
    practice.play(opening(fight))
    judge = practice.lessons()[fight.party].judges[Goal.WINNING]
    fresh = Experience(judge.view, [RecordingTable(fight, seed).record() for seed in range(200)])
    luck = judge.luck(fresh)[fresh.last_cuts]
    assert (fresh.won - luck).var() < 0.5 * fresh.won.var()
    assert luck.mean() == pytest.approx(0, abs=3 * luck.std() / 200**0.5)
