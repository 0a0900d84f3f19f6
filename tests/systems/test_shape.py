"""The five games have one shape, so that whoever has read one can read the rest."""

import ast
import importlib
import inspect
import pkgutil
import re
from pathlib import Path

import pytest

from bladework import encounter, systems
from bladework.engine import Wording

FOLDERS = sorted(path.parent for path in Path(systems.__file__).parent.glob("*/system.py"))
every_folder = pytest.mark.parametrize("folder", FOLDERS, ids=lambda path: path.name)

FILES = {
    *("__init__", "system", "switches", "equipment", "sheet", "equip", "situation", "fighter", "rolls"),
    *("modifiers", "circumstances", "conditions", "effects", "injury", "initiative", "declaring", "round"),
    *("attempt", "events", "tactics", "prospects", "gm", "manual", "upgrade", "powers", "ground"),
    "refitting",
}


def game_in(folder):
    return encounter.game(folder.name.replace("_", "-"))


@every_folder
def test_a_game_has_the_same_files_as_the_others(folder):
    """`prospects` may be a package, where it would be long."""
    assert {path.stem for path in (*folder.glob("*.py"), *folder.glob("prospects"))} == FILES
    assert {"action", "attack", "power", "routine"} <= {path.stem for path in folder.glob("maneuvers/*.py")}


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


def wordings_told(module):
    """Each call of a `Wording` that a module's source names, with the keywords that it is given."""
    for call in ast.walk(ast.parse(inspect.getsource(module))):
        for node in ast.walk(call.func) if isinstance(call, ast.Call) else ():
            owner = module.events if ast.unparse(node).startswith("events.") else module
            found = getattr(owner, getattr(node, "attr", None) or getattr(node, "id", ""), None)
            for wording in found.values() if isinstance(found, dict) else [found]:
                if isinstance(wording, Wording):
                    yield wording, {each.arg for each in call.keywords}


@every_folder
def test_every_blank_of_a_wording_is_filled(folder):
    """A simulation never reads an event, so a forgotten blank in a rare one would first show at the table."""
    names = pkgutil.walk_packages([str(folder)], f"{systems.__name__}.{folder.name}.")
    told = [each for module in names for each in wordings_told(importlib.import_module(module.name))]
    assert told
    for wording, given in told:
        blanks = re.findall(r"{(\w+)", f"{wording.words} {wording.cost} {wording.public}")
        assert set(blanks) <= {"who", *given}, wording
