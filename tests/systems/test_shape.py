"""The five games have one shape, so that whoever has read one can read the rest."""

import re
from pathlib import Path

import pytest

from bladework import encounter, systems

FOLDERS = sorted(path.parent for path in Path(systems.__file__).parent.glob("*/system.py"))
every_folder = pytest.mark.parametrize("folder", FOLDERS, ids=lambda path: path.name)

FILES = {
    *("__init__", "system", "switches", "equipment", "sheet", "equip", "situation", "fighter", "rolls"),
    *("modifiers", "circumstances", "conditions", "effects", "injury", "initiative", "declaring", "round"),
    *("attempt", "events", "tactics", "gm", "manual", "upgrade"),
}


def game_in(folder):
    return encounter.game(folder.name.replace("_", "-"))


@every_folder
def test_a_game_has_the_same_files_as_the_others(folder):
    assert {path.stem for path in folder.glob("*.py")} == FILES
    assert {"action", "attack", "routine"} <= {path.stem for path in folder.glob("maneuvers/*.py")}


@every_folder
def test_a_game_has_the_same_words_as_the_others(folder):
    system = game_in(folder)
    assert system.rules_type.__name__ == "Switches"
    assert "in_hand" in system.status_type.__struct_fields__
    assert "weapons" in system.sheet_type.__struct_fields__
    assert {"phase", "waiting"} <= set(system.scene_type.__struct_fields__)
    assert hasattr(system.fighter_type, "weapon")


@every_folder
def test_no_rule_reads_a_position(folder):
    rules = [path for path in folder.rglob("*.py") if path.stem != "upgrade"]
    assert [path.name for path in rules if re.search(r"\.position\b", path.read_text(encoding="utf-8"))] == []


@every_folder
def test_a_maneuvers_manual_text_is_its_own(folder):
    system = game_in(folder)
    assert not {rule.topic for rule in system.manual.rules} & {each.name for each in system.maneuvers}
