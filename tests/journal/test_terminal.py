import re

import pytest
from typer.testing import CliRunner

from bladework import encounter
from bladework.cli import application
from bladework.journal.library import Library
from tests.journal.playing import boxers, turn_of


def play(*arguments, typed=()):
    return CliRunner().invoke(
        application(), ["play", *arguments], input="".join(f"{line}\n" for line in typed)
    )


def test_typed_dice_undo_and_a_modifier():
    gm = turn_of("Ash")
    result = play(gm.live.id, typed=["2", "9", "6", "undo", "mod +2 high ground", "5", "total 4"])
    assert result.exit_code == 0
    assert "Not taken: a d6 cannot show 9" in result.output
    assert result.output.count("skill 3 + 2 high ground = 5") == 1
    assert gm.reopen().card("Birch").health == 8 - (4 + 2)


def test_odds_advice_and_rules_change_nothing():
    gm = turn_of("Ash")
    output = play(
        gm.live.id, typed=["odds", "advice", "forecast", "rule haymaker", "status", "log", "help"]
    ).output
    for expected in ("50.0%", "Chance of winning (exact)", "Chance of winning: red", "leaves you winded"):
        assert expected in output
    assert "Not taken" not in output
    assert gm.live.view().version == gm.view.version


def test_the_gms_edits():
    gm = turn_of("Ash")
    typed = ["copy Birch", "health Birch 2 -3", "health ash 4", "hide Birch 2", "rolls blue program"]
    typed += [
        'add name="Old Elm", side="blue", health=20',
        "remove Birch",
        "else casts a spell",
        "quit",
        "undo",
    ]
    assert "Not taken" not in play(gm.live.id, typed=typed).output
    cards = [(card.name, card.health, card.hidden, card.removed) for card in gm.reopen().view.fighters]
    assert cards == [
        ("Ash", 4, False, False),
        ("Birch", 0, False, True),
        ("Birch 2", 5, True, False),
        ("Old Elm", 20, False, False),
    ]
    assert gm.card("Old Elm").rolls == "program"
    assert "Ash does something else: casts a spell" in gm.log


@pytest.mark.parametrize(
    "line",
    [
        "health",
        "health Ash lots",
        "set",
        "set Ash",
        "add [",
        "mod x",
        "rolls Ash",
        "export a.txt",
        "kick",
        "99",
        "note",
    ],
)
def test_a_mistyped_line_is_refused_and_the_fight_goes_on(line):
    gm = turn_of("Ash")
    assert "Not taken" in play(gm.live.id, typed=[line, "jab"]).output
    assert gm.reopen().asked == ("Ash", "attack")


def test_a_fight_is_started_listed_exported_and_imported(tmp_path):
    file, exported = tmp_path / "bout.toml", tmp_path / "bout.json"
    file.write_text(encounter.to_toml(boxers("[bold]Ash/red", "Birch/blue")), encoding="utf-8")
    output = play(str(file), "--auto-roll", typed=[""] * 60 + [f"export {exported}"] * 2).output
    assert "[bold]Ash" in output
    assert output.count("Written to") == 1
    (saved,) = Library().saves()
    assert saved.id in play().output
    assert saved.outcome in play(str(exported)).output
    assert len(Library().saves()) == 2


def test_an_unknown_fight_is_a_plain_error():
    result = play("no-such-fight")
    assert (result.exit_code, "Traceback" in result.output) == (2, False)


def test_a_mistaken_command_points_to_help():
    output = play(turn_of("Ash").live.id, typed=["damage birch 3", "something else"]).output
    assert "Not taken: unknown maneuver 'damage'" in output
    assert output.count("Type `help` to see the commands") == 1


def test_effects_are_given_in_words():
    output = play("flare-disarm", typed=["odds"]).output
    assert "Overwhelm" in output
    assert "off-balance" not in output


def test_a_sample_never_prints_as_a_certainty(tmp_path):
    giant = {"name": "Giant", "side": "red", "health": 500}
    midges = {"name": "Midge", "side": "blue", "health": 1, "count": 2}
    file = tmp_path / "lopsided.toml"
    file.write_text(
        encounter.to_toml({"system": "fisticuffs", "fighters": [giant, midges]}), encoding="utf-8"
    )
    output = play(str(file), "--auto-roll", typed=["forecast", "advice"]).output
    assert re.search(r"sampled: red >[\d.]+% \(±[\d.]+\), blue <[\d.]+%", output)
    assert "100% (±" not in output
