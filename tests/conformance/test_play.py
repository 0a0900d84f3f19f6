"""Whole fights, in any game."""

import pickle
from collections import Counter
from itertools import product
from math import sqrt

import msgspec
import pytest
from msgspec import structs

from bladework import encounter
from bladework.engine.played import PlayedTable
from bladework.engine.questions import Answer
from bladework.engine.sampled import SampledTable
from tests.conformance.fights import (
    Observed,
    duel,
    encounters,
    every_game,
    fights,
    one_of_each,
    random_play,
    seeds,
    some,
    under,
)


@every_game
def test_random_legal_play_ends_and_never_sticks(game):
    tables = random_play(game)
    assert all(table.result for table in tables)
    assert sum(table.result.stalemate for table in tables) <= len(tables) / 4


@every_game
@pytest.mark.parametrize("tactics", ["plain", "default"])
def test_built_in_tactics_give_legal_answers_and_finish_the_fight(game, tactics):
    for fight in fights(game, tactics):
        for seed in seeds(fight, 3):
            assert not Observed(fight, seed).play().result.stalemate, fight.title


@every_game
def test_every_maneuver_gets_used(game):
    unused = set(encounter.build(encounters(game)[0]).maneuvers)
    unused -= {name for table in random_play(game) for name in table.used}
    for seed, fight in product(range(4, 60), fights(game, "random")):
        if unused:
            unused -= Observed(fight, seed).play(rounds=8).used
    assert not unused


@every_game
def test_the_same_seed_gives_the_same_fight(game):
    first = random_play(game)[0]
    again = PlayedTable(pickle.loads(pickle.dumps(first.fight)), first.seed)
    again.play()
    assert again.log == first.log


class Interrupted(Exception):
    pass


@every_game
def test_a_fight_restored_at_every_question_equals_its_twin(game):
    for whole in one_of_each(game):
        state, log, steps = whole.opening, [], 0
        table = PlayedTable(whole.fight, whole.seed)
        for expected in whole.states[1:150]:
            answers = []
            while True:
                table.restore(msgspec.json.decode(msgspec.json.encode(state), type=type(state)))
                table.steps, table.log, table.source = steps, [], one_more_than(answers)
                try:
                    table.step()
                    break
                except Interrupted:
                    answers = [answer for _, answer in table.answers]
            state, steps = table.state(), steps + 1
            log += table.log
            assert state == expected
        assert [each for each in log if each.kind != "note"] == whole.log[: len(log)]


def one_more_than(answers):
    """Replays these answers, lets the program give one more, and breaks off at the question after that."""
    left = [Answer(), *reversed(answers)]

    def source(question):
        if not left:
            raise Interrupted
        return left.pop()

    return source


@every_game
def test_equal_situations_have_equal_snapshots(game):
    for table in one_of_each(game):
        for state in some(table.states, 100):
            table.restore(state)
            assert table.situation() == state.situation


@pytest.mark.slow
@every_game
def test_reversing_the_roster_favours_nobody(game):
    count = 400
    crowd = min(fights(game, "default"), key=lambda fight: (len(fight.entrants) < 3, len(fight.entrants)))
    shares = []
    for entrants in (crowd.entrants, crowd.entrants[::-1]):
        table = SampledTable(structs.replace(crowd, entrants=entrants), seed=1)
        shares.append(sum(table.play().winner == crowd.sides[0] for _ in range(count)) / count)
    assert abs(shares[0] - shares[1]) < 3.5 * sqrt(2 * 0.25 / count)


@every_game
def test_three_sides_fight_to_a_finish(game):
    fight = fights(game, "default")[0]
    third = structs.replace(fight.entrants[0], name="Stranger", side="strangers")
    fight = structs.replace(fight, entrants=(*fight.entrants, third))
    for tactics in ("default", "random"):
        assert Observed(under(fight, tactics), 0).play().result


@pytest.mark.slow
@every_game
@pytest.mark.parametrize("tactics", ["plain", "default"])
def test_three_equals_on_three_sides_win_equally_often(game, tactics):
    fight, count = under(duel(game), tactics), 450
    equals = tuple(structs.replace(fight.entrants[0], name=name, side=name) for name in "ABC")
    table = SampledTable(structs.replace(fight, entrants=equals), seed=1)
    wins = Counter(table.play().winner for _ in range(count))
    assert all(abs(wins[name] - (count - wins[None]) / 3) < 3.5 * sqrt(count * 2 / 9) for name in "ABC")


@every_game
def test_a_log_entry_lists_everyone_it_names(game):
    for table in random_play(game):
        names = [each.name for each in table.fighters]
        plain = [
            name
            for name in names
            if not any(name in other for other in [*names, *table.fight.sides] if other != name)
        ]
        for entry in table.log:
            named = {names.index(name) for name in plain if name in entry.text}
            assert entry.kind == "end" or named <= set(entry.fighters), entry.text
