"""The map in `fight`, `check` and `rules`."""

import json

import pytest

from bladework import encounter
from bladework.cli.maps import picture_of
from bladework.engine.grid.drawing import picture
from bladework.engine.played import PlayedTable
from bladework.rulebook import rulebook_of
from tests.cli.test_commands import document, run
from tests.conformance.mapped import every_mapped_game, on_map, open_field, soldier

ANN, ORCS = soldier("[bold]Ann", "red", "A1"), soldier("Orc", "blue", "E1", count=2)


@pytest.fixture
def corridor(tmp_path):
    file = tmp_path / "corridor.json"
    file.write_text(
        json.dumps({"system": "trollslayers", "map": {"rows": ["..,..#"]}, "fighters": [ANN, ORCS]})
    )
    return file.as_posix()


def test_check_draws_the_map_with_a_key_to_what_is_on_it(corridor):
    lines = run(f"check {corridor}").stdout.splitlines()
    assert lines[2:7] == [
        "  A  B  C  D  E  F",
        "1 Bo .  ,  o2 o1 #",
        "red: Bo = [bold]Ann",
        "blue: o1 = Orc 1 and so on",
        "# wall   , rough ground",
    ]
    assert {"  At A1, facing east.", "  At E1 (Orc 1) and D1 (Orc 2), facing west."} <= set(lines)
    found = document(f"check {corridor} --set Orc.facing=north")
    assert found["map"] == {"rows": ["..,..#"]}
    assert found["squares"] == {"[bold]Ann": "A1", "Orc 1": "E1", "Orc 2": "D1"}
    assert (found["fighters"][1]["at"], found["fighters"][1]["facing"]) == ("E1", "north")


def test_a_fight_is_drawn_again_only_when_someone_has_moved(corridor):
    line = f"fight {corridor} --seed 1 --set *.health=90 --set *.tactics=plain --set rules.round_limit=5"
    rounds = document(line)["squares_by_round"]
    changed = [number for number in range(1, 6) if number == 1 or rounds[number - 1] != rounds[number - 2]]
    lines = run(line).stdout.splitlines()
    drawn_after = [lines[at - 1] for at, text in enumerate(lines) if text == "  A  B  C  D  E  F"]
    assert drawn_after == [f"Round {number}" for number in changed]
    assert 1 < len(changed) < 5


def test_without_a_map_the_json_says_nothing_of_one():
    assert not {"map", "squares", "squares_by_round"} & set(document("fight flare-duel"))
    checked = document("check flare-duel")
    assert not {"map", "squares", "at", "facing"} & {*checked, *checked["fighters"][0]}


def test_a_large_map_is_cropped_to_the_fighters():
    fighters = [ANN | {"at": "AX50"}, ORCS | {"at": "AZ50", "count": 1}, soldier("Far", "blue", "A1")]
    table = PlayedTable(on_map("flare", open_field(100, 100), *fighters))
    drawing = picture(table.grid.board, dict(zip(table.fighters, ["An", "Or", "Fa"], strict=True)), 40)
    assert max(map(len, drawing.lines)) <= 40
    assert drawing.key[-2:] == ["Cropped to AT45 to BD55. The map runs to CV100.", "Not shown: Far at A1."]


def test_one_who_shares_a_square_is_named_in_the_key():
    table = PlayedTable(on_map("flare", ["....."], ANN, ORCS))
    table.grid.join(table.fighters[1], table.fighters[0])
    assert picture_of(table).key[-1] == "Not shown: Orc 1 at A1."


@every_mapped_game
def test_the_manual_keeps_the_map_to_fights_that_have_one(game):
    assert "It needs a map." in document(f"rules {game} move")["sections"][0]["text"]
    assert "docs/maps.md" in document(f"rules {game} map")["sections"][0]["text"]
    [switches] = document(f"rules {game} wall_harm")["sections"]
    ours = [row[0] for row in switches["grids"][0]["rows"] if "our ruling" in row[-1]]
    assert {"wall_harm", "drop_harm"} <= set(ours)
    mapped, bare = on_map(game, ["....."], ANN, ORCS), encounter.load(f"{game}-duel")
    only = {each.topic for each in rulebook_of(mapped)} - {each.topic for each in rulebook_of(bare)}
    assert only == {"map", *(each.name for each in bare.system.maneuvers if each.needs_map)}
