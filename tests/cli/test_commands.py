"""The commands, as users type them."""

import json
import os
import shlex
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from bladework import encounter
from bladework.analysis.odds import odds
from bladework.cli import application

every_game = pytest.mark.parametrize("game", encounter.game_names())


def run(line, code=0):
    result = CliRunner().invoke(application(), shlex.split(line), catch_exceptions=False)
    assert result.exit_code == code, result.output
    return result


def document(line):
    return json.loads(run(f"{line} --json").stdout)


def in_a_shell(*args, **env):
    command = [sys.executable, "-m", "bladework", *args]
    return subprocess.run(command, capture_output=True, env={**os.environ, **env}, check=False)


def test_every_command_that_the_welcome_suggests_exists():
    suggested = [line.split()[1] for line in run("").stdout.splitlines() if line.startswith("bladework ")]
    assert {"table", "fight", "odds", "advise"} <= set(suggested)
    for command in suggested:
        run(f"{command} --help")


def test_the_list_of_commands_cuts_no_summary_short():
    listed = run("--help").stdout.partition("Commands:")[2]
    assert "..." not in listed
    assert "and how much was luck." in " ".join(listed.split())


@pytest.mark.parametrize("example", encounter.examples())
def test_each_example_is_played_and_a_seed_repeats_it(example):
    fight = document(f"fight {example} --seed 7")
    assert fight["winner"] in (None, *encounter.load(example).sides)
    assert (fight["seed"], f"Round {fight['rounds']}" in fight["log"]) == (7, True)
    told = run(f"fight {example} --seed 7").stdout
    assert all(line in told for line in fight["log"])


def test_a_seed_gives_the_same_fight_in_another_process():
    runs = [in_a_shell("fight", "flare-mob", "--seed", "3", PYTHONHASHSEED=salt).stdout for salt in "12"]
    assert runs[0] == runs[1]
    assert b"Round 1" in runs[0]


def test_odds_as_json():
    (disarm,) = document("odds flare-disarm baelic SNAKEMAN Disarm")["maneuvers"]
    assert (disarm["legal"], disarm["hit"], disarm["effects"]["disarmed"]) == (True, 0.61, 0.2512)
    assert {"name": "defense", "value": -20} in disarm["modifiers"]
    assert sum(disarm["harm"].values()) == pytest.approx(1)


def test_an_illegal_maneuver_has_only_its_reason():
    (bash,) = document("odds flare-duel Aldric Brenna shield_bash")["maneuvers"]
    assert (set(bash), bash["maneuver"], bash["legal"]) == (
        {"maneuver", "legal", "reason"},
        "shield-bash",
        False,
    )
    assert bash["reason"] in run("odds flare-duel Aldric Brenna").stdout


@every_game
def test_odds_print_for_each_maneuver_alone_and_together(game):
    actor, target = (each.name for each in encounter.load(f"{game}-duel").entrants)
    together = run(f"odds {game}-duel {actor} {target}").stdout
    for each in document(f"odds {game}-duel {actor} {target}")["maneuvers"]:
        assert each["maneuver"] in together
        assert each["maneuver"] in run(f"odds {game}-duel {actor} {target} {each['maneuver']}").stdout


def test_resolve_takes_the_faces_in_the_order_asked():
    result = document("resolve flare-disarm Baelic Snakeman disarm --dice 38,73")
    assert (result["hit"], result["harm"], result["effects"], result["rolled"]) == (True, 0, [], 0)
    assert any("81 - 20 defense = 61" in line for line in result["log"])


@pytest.mark.parametrize(("faces", "shown"), [("90 0", 90), ("00 1", 1), ("00 0", 100), ("07", 7)])
def test_resolve_reads_percentile_dice(faces, shown):
    log = document(f"resolve flare-duel Aldric Brenna strike --dice '{faces}'")["log"]
    assert any(f"1d100 shows {shown}:" in line for line in log)


def test_resolve_says_which_faces_it_did_not_need():
    assert "Not needed: 5" in run("resolve flare-duel Aldric Brenna strike --dice 95,5").stdout


@every_game
def test_the_starter_passes_check(game, tmp_path):
    (tmp_path / "new.toml").write_text(run(f"new {game}").stdout, encoding="utf-8")
    assert document(f"check '{tmp_path / 'new.toml'}'")["ok"]
    assert "valid" in run(f"check '{tmp_path / 'new.toml'}'").stdout


def test_new_never_overwrites(tmp_path):
    mine = tmp_path / "mine.csv"
    run(f"new flare --out '{mine}'")
    assert mine.read_text(encoding="utf-8").startswith("name,side")
    mine.write_text("precious")
    run(f"new flare --out '{mine}'", code=2)
    assert mine.read_text() == "precious"


@every_game
def test_rules_list_each_maneuver(game):
    topics = {section["topic"] for section in document(f"rules {game}")["sections"]}
    assert topics >= {each.name for each in encounter.game(game).maneuvers}
    assert "Switches" in run(f"rules {game}").stdout


def test_rules_on_one_maneuver_show_its_figures():
    shown = run("rules flare Disarm").stdout
    assert "25" in shown
    assert "Overwhelm" not in shown


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("fight nowhere/missing.toml", "missing.toml"),
        ("odds flare-duel Aldrik Brenna", "'Aldric'"),
        ("odds flare-duel Aldric Aldric", "named twice"),
        ("odds flare-duel Aldric Brenna disram", "'disarm'"),
        ("odds flare-duel Aldric Brenna --defense doge", "'dodge'"),
        ("odds trollslayers-duel Aldric Brenna --with raer", "'rear'"),
        ("odds flare-duel Aldric Brenna strike --choose nothing", "KEY=VALUE"),
        ("odds flare-duel Aldric Brenna strike --choose colour=red", "'colour'"),
        ("resolve flare-duel Aldric Brenna strike --dice 101", "cannot show 101"),
        ("resolve flare-duel Aldric Brenna strike --dice x", "whole numbers"),
        ("resolve flare-duel Aldric Brenna shield-bash", "not legal"),
        ("resolve flare-duel Aldric Brenna disarm --choose itme=weapon", "'item'"),
        ("resolve dinky-dragons-duel Aldric Brenna attack --dice 3,4", "3 faces"),
        (
            "resolve dinky-dragons-duel Aldric Brenna attack --defense dodge --with entangled-leg",
            "attack met by dodge is not legal here: Brenna cannot dodge",
        ),
        ("rules flare disram", "'disarm'"),
        ("new flair", "'flare'"),
    ],
)
def test_bad_input_exits_2_with_a_plain_message(line, words):
    result = run(f"{line} --json", code=2)
    assert words in result.stderr
    assert not result.stdout


@pytest.mark.parametrize(
    "command", ["fight FILE", "odds FILE [bold]Bob Brenna", "check FILE", "odds FILE \x1b[41m x"]
)
def test_a_name_cannot_restyle_the_terminal(tmp_path, command):
    written = encounter.read("flare-duel")
    written["title"], written["fighters"][0]["name"] = "\x1b[41m\x07", "[bold]Bob"
    written["fighters"][1]["side"] = "\x1b[41m\x9b41m[/red]"
    (tmp_path / "names.json").write_text(json.dumps(written))
    done = in_a_shell(*[str(tmp_path / "names.json") if word == "FILE" else word for word in command.split()])
    output = (done.stdout + done.stderr).decode()
    assert "[bold]Bob" in output
    assert not {"\x1b", "\x07", "\x9b"} & set(output)


def test_a_terminal_without_unicode_still_gets_the_odds():
    done = in_a_shell(
        "odds", "flare-duel", "Zoë", "Brenna", "--set", "Aldric.name=Zoë", PYTHONIOENCODING="ascii"
    )
    assert (done.returncode, b"61.0%" in done.stdout) == (0, True)


@pytest.mark.parametrize(
    ("line", "offered"),
    [
        ("fight flare-du", "flare-duel"),
        ("odds flare-duel Al", "Aldric"),
        ("odds flare-duel a b gre", "great-blow"),
        ("rules flare ble", "bleeder"),
    ],
)
def test_the_shell_completes_names(line, offered):
    words = f"bladework {line}"
    done = in_a_shell(
        _BLADEWORK_COMPLETE="complete_bash", COMP_WORDS=words, COMP_CWORD=str(len(words.split()) - 1)
    )
    assert done.stdout.decode().split() == [offered]


@pytest.mark.parametrize("command", ["odds", "resolve"])
def test_a_condition_given_with_the_question_is_no_effect_of_the_attack(command):
    answer = document(f"{command} dinky-dragons-duel Aldric Brenna attack --with stunned")
    assert "stunned" not in answer.get("maneuvers", [answer])[0]["effects"]


@pytest.mark.parametrize("dice", ["--dice 30 --dice 5", "--dice '30;5'", "--dice 30+5"])
def test_faces_stay_apart_however_they_are_separated(dice):
    # 30 hits, and 5 + 3 damage meets 3 protection.
    result = document(f"resolve flare-duel Aldric Brenna strike {dice}")
    assert (result["harm"], result["rolled"]) == (5, 0)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("resolve flare-duel Aldric Brenna strike --dice 99,x", "'x' is not a die's face"),
        ("resolve trollslayers-duel Aldric Brenna attack --dice 9", "each die's face"),
        ("odds dinky-dragons-duel Aldric Brenna --choose colour=red", "unknown question 'colour'"),
        ("new flare --roster --json", "neither"),
    ],
)
def test_an_option_is_never_dropped_in_silence(line, words):
    assert words in run(line, code=2).stderr


def test_tactics_that_the_maneuvers_rule_out_draw_a_warning():
    result = run("fight flare-duel --set Aldric.tactics=disarm,strike --json")
    assert "Aldric's tactics name disarm" in result.stderr
    assert json.loads(result.stdout)["rounds"]
    assert not run("fight flare-duel --set Aldric.tactics=great-blow,strike").stderr


@every_game
def test_new_writes_what_the_files_ending_promises(game, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("ours.json", "ours.tsv"):
        run(f"new {game} --out {name}")
    assert json.loads((tmp_path / "ours.json").read_bytes())["system"] == game
    assert (tmp_path / "ours.tsv").read_bytes().startswith(b"name\tside")
    assert ".csv" in run(f"new {game} --out ours.xlsx", code=2).stderr
    assert not (tmp_path / "ours.xlsx").exists()


def test_odds_take_a_smaller_budget():
    assert odds(encounter.load("flare-duel"), "Aldric", "Brenna", "strike", budget=1).method == "sampled"


def test_a_crowd_makes_the_budget_of_odds_go_less_far():
    def strike(copies):
        fight = encounter.load("flare-duel", [f"*.count={copies}"])
        return odds(fight, "Aldric 1", "Brenna 1", "strike", budget=5_000)

    assert strike(2).hit == pytest.approx(0.61)
    assert strike(250).method == "sampled"
