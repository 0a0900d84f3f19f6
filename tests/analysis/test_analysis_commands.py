"""`bladework forecast` and `bladework advise`."""

import json

import pytest
from typer.testing import CliRunner

from bladework.analysis.moves import key_in_words
from bladework.cli import application
from tests.analysis.scripted import ANN, WASP, fought_out, room
from tests.journal.playing import GM


def run(*args):
    return CliRunner().invoke(application(), args)


def test_a_forecast_as_json():
    found = json.loads(run("forecast", "flare-duel", "--json").stdout)
    assert {"method", "margin", "wins", "draw", "stalemate", "mean_rounds", "falls", "why"} <= set(found)
    assert found["wins"]["red"] == pytest.approx(0.4914114047)


def test_a_forecast_always_names_its_method():
    assert "Exact." in run("forecast", "flare-duel").stdout
    sampled = run("forecast", "flare-duel", "--set", "Aldric.count=9", "--fights", "20", "--seed", "5").stdout
    assert "Sampled from 20 fights with seed 5" in sampled
    assert "10 fighters" in sampled
    assert "100%" not in sampled, "a sample shows no certainty"


def test_advice_in_words_and_as_json():
    lines = run("advise", "flare-duel", "aldric").stdout.splitlines()
    assert ["great-blow", "58.3%", "best"] in [line.split() for line in lines]
    advice = json.loads(run("advise", "flare-duel", "Aldric", "--json").stdout)
    assert [option["maneuver"] for option in advice["options"]] == ["great-blow", "strike"]


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["forecast", "flare-skirmish", "--method", "exact"], "only duels are solved"),
        (["advise", "flare-duel", "Aldric", "--method", "exact", "--budget", "10"], "cannot be solved"),
        (["advise", "flare-duel", "Aldrik"], "Did you mean 'Aldric'"),
        (["forecast", "flare-duel", "--fights", "0"], "--fights"),
    ],
)
def test_bad_input_exits_2_with_a_plain_message(args, message):
    result = run(*args)
    assert result.exit_code == 2
    assert message in result.stderr


def test_an_option_that_the_budget_did_not_reach_is_given_no_chance():
    output = run("advise", "flare-skirmish", "Hadrec", "--budget", "500", "--set", "Orc.count=200").stdout
    assert "untried" in output
    assert "%" not in output
    assert "No option was tried" in output
    assert "Give --budget 50000" in output


def test_a_sampled_stalemate_is_put_down_to_the_round_limit():
    output = run("forecast", "flare-duel", "--set", "*.health=10000", "--fights", "5").stdout
    assert "undecided after round 200" in output


def test_a_plain_duel_shows_its_costs_in_no_more_lines_and_no_empty_column():
    lines = run("forecast", "dinky-dragons-duel").stdout.splitlines()
    assert len(lines) == 15
    assert lines[7].split() == ["Fighter", "Side", "Falls", "Health", "lost"]
    assert lines[-3].endswith("Difficulty for red, on our scale: deadly.")


def rooms(tmp_path, *encounters):
    for number, each in enumerate(encounters):
        (tmp_path / f"{number}.json").write_text(json.dumps(each), encoding="utf-8")
    return [str(tmp_path / f"{number}.json") for number in range(len(encounters))]


def test_several_files_are_an_evening(tmp_path):
    files = rooms(tmp_path, room(ANN, WASP) | {"title": "[b]Nest"}, room(WASP), room(WASP))
    found = json.loads(run("forecast", *files, "--rest", "--fights", "2", "--json").stdout)
    assert (found["health_lost"], len(found["encounters"])) == ({"Ann": 12}, 3)
    told = run("forecast", *files, "--fights", "2").stdout
    assert "1. [b]Nest" in told
    assert "Sampled from 2 evenings" in told
    assert "two files or more" in run("forecast", files[0], "--rest").stderr
    assert "cannot be solved exactly" in run("forecast", *files, "--method", "exact").stderr


def test_a_saved_fight_is_forecast_from_where_it_stands(tmp_path):
    gm = GM(room(WASP, ANN), party="party", paused=True).do("health", fighter="Ann", to=7)
    found = json.loads(run("forecast", gm.live.id, "--json").stdout)
    assert (found["party"], found["wins"]["party"], found["health_lost"]["Ann"]) == ("party", 1, 4)
    onward = run("forecast", gm.live.id, *rooms(tmp_path, room(WASP)), "--fights", "2", "--json")
    assert json.loads(onward.stdout)["health_lost"] == {"Ann": 7}
    assert "--set changes only a file" in run("forecast", gm.live.id, "--set", "Ann.health=3").stderr


def test_a_saved_fight_that_is_over_can_only_begin_an_evening(tmp_path):
    gm = fought_out(room(ANN, WASP))
    assert "is over" in run("forecast", gm.live.id).stderr
    files = rooms(tmp_path, room(WASP), room(WASP))
    found = json.loads(run("forecast", gm.live.id, *files, "--fights", "2", "--json").stdout)
    assert [leg["health_lost"]["Ann"] for leg in found["encounters"]] == [0, 4, 2]
    assert "only be the first" in run("forecast", "flare-duel", gm.live.id).stderr


def test_a_fight_that_the_party_lost_begins_no_evening(tmp_path):
    gm = GM(room(ANN, WASP), party="party").do("health", fighter="Ann", to=0)
    assert "did not win" in run("forecast", gm.live.id, *rooms(tmp_path, room(WASP))).stderr


def test_one_who_is_down_has_no_option_and_is_not_counted_as_anyone():
    gm = GM(room(ANN, ANN | {"name": "Bo"}, WASP), party="party", paused=True).do(
        "health", fighter="Bo", to=0
    )
    advised = run("advise", gm.live.id, "Bo", "--budget", "300").stdout
    assert "Bo gets no chance to act. The side wins >" in advised
    assert "something-else" not in advised
    assert "not counted under anyone: Bo." in run("forecast", gm.live.id, "--fights", "5").stdout


def test_a_move_that_shares_a_row_is_named_by_its_purpose():
    assert list(map(key_in_words, ["move:doorway", "step-in"])) == ["move: hold the doorway", "step-in"]


def test_a_horde_has_one_row_with_its_mean():
    words = ["forecast", "flare-duel", "--fights", "4", "--jobs", "1", "--set", "Aldric.count=10", "--set"]
    words += ["Brenna.count=11", "--set", "*.powers=spit", "--set"]
    words += ['rules.powers.spit={when="round", target="foe", range=500, harm=1, uses=1}']
    printed, found = run(*words).stdout, json.loads(run(*words, "--json").stdout)
    (row,) = (line for line in printed.splitlines() if line.startswith("Brenna"))
    lost = sum(found["health_lost"][f"Brenna {number}"] for number in range(1, 12)) / 11
    assert (row.split()[:4], row.split()[-1]) == (["Brenna", "(mean", "of", "11)"], f"{lost:.1f}")
    assert sum(line.startswith("Aldric") for line in printed.splitlines()) == 10
    assert "Uses spent by Brenna (mean of 11): spit 1.00." in printed


def test_fighters_whose_names_only_end_in_numbers_are_no_horde(tmp_path):
    guards = ({"name": f"Guard {number}", "side": "blue", "health": number} for number in range(1, 12))
    file = tmp_path / "guards.json"
    file.write_text(
        json.dumps({"system": "trollslayers", "fighters": [{"name": "Ann", "side": "red"}, *guards]})
    )
    printed = run("forecast", str(file), "--fights", "2", "--jobs", "1").stdout
    assert sum(line.startswith("Guard") for line in printed.splitlines()) == 11
