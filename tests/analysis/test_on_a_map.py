"""Odds, forecasts, advice and balance on a map."""

import msgspec
import pytest

import bladework
from bladework.analysis.advice import Adviser
from bladework.analysis.balance.as_written import as_written, compared_rules
from bladework.analysis.balance.hordes import Hordes
from bladework.analysis.play import install_best
from bladework.analysis.sampling.memoised import MemoisedSampler
from bladework.engine.errors import BadInput, Illegal
from bladework.engine.grid.board import board_of
from bladework.engine.played import PlayedTable
from bladework.engine.questions import Answer
from tests.conformance.mapped import every_mapped_game, on_map, open_field, soldier

ANN, BO = soldier("Ann", "red", "A1"), soldier("Bo", "blue", "C1")
CELLS = ["..#..", "..#.."]
PLAIN = {"tactics": "plain", "health": 10}
HILL = ["^...."]


def refusal(game, rows, *fighters):
    fight = on_map(game, rows, *fighters)
    return bladework.odds(fight, "Ann", "Bo", fight.system.basic_attack).reason


# One attempt


@every_mapped_game
def test_a_refusal_names_what_is_in_the_way(game):
    assert refusal(game, [".#."], ANN, BO) == "a wall leaves Ann no way to Bo"
    assert refusal(game, ["._."], ANN, BO) == "the ground leaves Ann no way to Bo"
    assert refusal(game, ["..."], ANN, BO, soldier("Cy", "red", "B1")) == "there is no room beside Bo"
    barred = refusal(game, ["....."], ANN, BO | {"at": "E1"}, soldier("Cy", "blue", "C1"))
    assert barred == "foes bar the way to Bo"
    # Ten rows down, round the end of the wall, and nine back up.
    assert refusal(game, [".#."] * 10 + ["..."], ANN, BO).startswith("the way to Bo takes 95 feet, and Ann")


def test_a_wall_stops_an_overwhelm():
    found = bladework.odds(on_map("flare", [".#."], ANN, BO), "Ann", "Bo", "overwhelm")
    assert found.reason == "a wall leaves Ann no way to Bo"


def test_odds_follow_the_squares_and_the_facing():
    def attack(*sets):
        written = {"system": "trollslayers", "map": {"rows": open_field(5, 3)}, "fighters": [ANN, BO]}
        return bladework.odds(bladework.build(written, sets), "Ann", "Bo", "attack")

    assert attack().working[-1] == "from B1 against C1, 5 feet away, after moving from A1"
    behind = attack("Ann.at=D1", "Bo.facing=west")
    assert behind.working[-1] == "from D1 against C1, 5 feet away"
    assert [each.value for each in behind.modifiers if "rear" in each.name] == [2]
    assert attack("Ann.at=D1").hit == attack().hit < behind.hit


def test_a_power_is_refused_for_the_wall_and_not_the_range():
    fight = on_map("trollslayers", CELLS, ANN | {"powers": ["fireball"]}, BO | {"at": "E1"})
    with pytest.raises(Illegal, match="behind a wall"):
        bladework.resolve(fight, "Ann", "Bo", "fireball")


def test_a_latecomer_who_counts_as_present_has_a_square_of_its_own():
    late = soldier("Cy", "blue", "B1", arrives=2)
    fight = on_map("trollslayers", open_field(3, 2), ANN, BO | {"at": "B1"}, late)
    assert "against B1" in bladework.odds(fight, "Ann", "Bo", "attack").working[-1]
    assert "against B1" not in bladework.odds(fight, "Ann", "Cy", "attack").working[-1]


# Forecasts


@every_mapped_game
def test_sides_that_cannot_meet_are_a_stalemate_at_once(game):
    fight = on_map(game, CELLS, ANN | {"count": 2}, BO | {"at": "E1"})
    found = bladework.forecast(fight)
    assert (found.method, found.stalemate, found.mean_rounds) == ("exact", 1, 0)
    assert "no way to reach" in found.why
    assert bladework.advise(fight, "Bo").why == found.why


def test_the_solver_and_both_samplers_agree_on_a_map():
    fight = on_map("trollslayers", ["^.,..#", "^.o..."], ANN | PLAIN, BO | PLAIN | {"at": "B2"})
    exact = bladework.forecast(fight, method="exact").wins["red"]
    assert exact > 0.53, "Ann has the high ground"
    memoised = MemoisedSampler(fight)
    assert sum(memoised.play().winner == "red" for _ in range(6000)) / 6000 == pytest.approx(exact, abs=0.02)
    # Dice that can come to only one total still give each fight a table of its own.
    health = fight.system.health(fight.entrants[0].sheet)
    rolled = bladework.forecast(fight.with_entrant(0, health_dice=str(health)), method="sampled", fights=300)
    assert "rolled for each fight" in rolled.why
    assert rolled.wins["red"] == pytest.approx(exact, abs=1.5 * rolled.margin)


# Advice


class Asked(Exception):
    pass


def at_the_square(fight):
    """The moment at which Ann, who has chosen to move, is asked where."""

    def source(question):
        if question.key == "choice/0/square":
            raise Asked
        keys = [each.key for each in getattr(question, "options", ()) if not each.reason]
        return Answer("move") if question.who == 0 and "move" in keys else Answer()

    table = PlayedTable(fight, 0, source)
    with pytest.raises(Asked):
        table.play()
    return table.moment()


@every_mapped_game
def test_advice_has_a_row_for_each_intent_and_none_for_a_square(game):
    fight = on_map(game, ["^" + "." * 39], ANN | {"at": "B1"}, BO | {"at": "AN1"})
    adviser = Adviser(fight, method="sampled", budget=600)
    rows = [each.words(each.maneuver) for each in adviser.advise(0).options if each.maneuver == "move"]
    # Falling back and the way out lead to the same square.
    assert rows == ["move: take the high ground (A1)"]
    rows = {each.maneuver: each.square for each in adviser.advise(0, at_the_square(fight)).options}
    assert rows == {"high-ground": "A1", "stay": "B1"}


def hill_duel(**ann):
    keys = {"maneuvers": ["strike"], "health": 4}
    far = BO | keys | {"at": "J1", "tactics": "plain"}
    return on_map("flare", ["^" + "." * 9], ANN | keys | {"at": "B1"} | ann, far)


@pytest.mark.slow
def test_a_solved_move_is_worth_what_its_square_is_worth():
    fight = hill_duel()
    advice = bladework.advise(fight, "Ann", method="exact")
    best = advice.options[0]
    assert (best.maneuver, best.intent, best.square) == ("move", "high-ground", "A1")
    assert best.win == pytest.approx(bladework.forecast(hill_duel(tactics="best")).wins["red"], abs=1e-4)
    there = Adviser(fight).advise(0, at_the_square(fight)).options[0]
    assert (there.maneuver, there.win) == ("high-ground", pytest.approx(best.win, abs=1e-4))
    assert advice.why.startswith("Take the high ground (A1)")
    assert "in this round and the next 2" in advice.why


def test_best_tactics_take_the_hill():
    table = PlayedTable(hill_duel(tactics="best"))
    install_best(table)
    table.run(until=lambda: table.round == 2)
    assert table.log[1].text.startswith("Ann will move to A1")


def test_advice_without_a_map_has_no_keys_for_one():
    advice = bladework.advise(bladework.load("trollslayers-duel"), "Aldric", method="sampled", budget=500)
    assert not {"intent", "square"} & set(msgspec.to_builtins(advice.options[0]))


# Balance


def test_extra_copies_get_squares_of_their_own_while_there_are_any():
    fight = on_map("trollslayers", ["....#."], ANN, BO | {"at": "D1"})
    hordes = Hordes(fight, (1,), 10**6)
    three = hordes.of(3)
    assert [board_of(three.map.rows).name(each.position) for each in three.entrants] == [
        "A1",
        "D1",
        "C1",
        "B1",
    ]
    assert hordes.most == 3


def test_an_even_fight_stops_when_the_map_is_full():
    written = {"system": "trollslayers", "map": {"rows": ["..."]}, "fighters": [ANN | {"health": 60}, BO]}
    report = bladework.balance(written, budget=10_000, jobs=1)
    assert report.even_fight.summary.startswith("Even 2 of Bo, the most that fit on the map, is too few")


def test_as_written_keeps_the_map_and_drops_the_harm_of_walls():
    written = {"system": "flare", "map": {"rows": HILL}, "fighters": [ANN, BO]}
    sets = ["rules.wall_harm=1d6", "Ann.at=E1"]
    ruled = bladework.build(written, sets)
    assert compared_rules(ruled) == ["wall_harm is 1d6 (was none)"]
    plain = as_written(written, sets, ruled)
    assert (plain.map.rows, plain.map.wall_harm, plain.entrants) == (tuple(HILL), "", ruled.entrants)


@pytest.mark.parametrize(
    ("rows", "vary", "reason"),
    [
        (["..."], "Bo.count=1..3", "no room left"),
        (["...#."], "Bo.at=B1,D1", "D1 is a wall"),
        (["...#."], "Bo.at=B1,E1", "Bo.at=E1: there is nothing to judge"),
        (None, "rules.wall_harm=1,2", "needs a map"),
    ],
)
def test_a_sweep_says_why_a_value_cannot_be_fought(rows, vary, reason):
    written = {"system": "flare", "map": {"rows": rows}, "fighters": [ANN, BO]}
    with pytest.raises(BadInput, match=reason):
        bladework.balance(written if rows else bladework.read("flare-duel"), vary=[vary])
