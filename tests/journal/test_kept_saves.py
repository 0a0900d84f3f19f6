"""Saves that earlier releases made, each against that release's own record of what it means."""

import json
import lzma
import re
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from functools import lru_cache
from os import environ
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

import bladework
from bladework import encounter
from bladework.journal.advising import live_advice
from bladework.journal.library import Library
from bladework.journal.records import FORMAT
from bladework.journal.saves import export
from tests.journal.meanings import as_read, differences, meaning
from tests.journal.playing import GM, boxers

FOLDER = Path(__file__).parent / "saves"
KEPT = sorted(path.name.split(".")[0] for path in FOLDER.glob("*.meaning.xz"))
FILES = sorted(path.stem for path in FOLDER.glob("*.sqlite"))


def opened(name, library):
    if name not in FILES:
        return library.take_in(lzma.decompress((FOLDER / f"{name}.json.xz").read_bytes()))
    library.folder.mkdir(parents=True, exist_ok=True)
    shutil.copy(FOLDER / f"{name}.sqlite", library.folder)
    return library.open(name)


def gm_of(name):
    gm = GM(boxers())
    gm.live = opened(name, gm.library)
    return gm.reopen()


def then(name):
    return json.loads(lzma.decompress((FOLDER / f"{name}.meaning.xz").read_bytes()))


# The exports are long fights at random.
@pytest.fixture(
    scope="module",
    params=[each if each in FILES else pytest.param(each, marks=pytest.mark.slow) for each in KEPT],
)
def name(request):
    """A module's fixture puts the tests of each save side by side, so that one process reads it, once."""
    return request.param


@lru_cache(maxsize=1)
def now(name):
    with TemporaryDirectory() as folder:
        return meaning(opened(name, Library(Path(folder))))


def upgraded(name):
    """What the save meant, as its game says that it would be written today."""
    old, system = then(name), encounter.game(name.rsplit("-", 1)[0])
    if old["version"] < system.version:
        for record, situation in zip(old["records"], old["situations"], strict=True):
            sheets = [each["sheet"] for each in old["setups"][str(record["position"]["setup"])]["entrants"]]
            system.upgrade_situation(old["version"], situation["scene"], situation["statuses"], sheets)
        for setup in old["setups"].values():
            sheets, figures = [each["sheet"] for each in setup["entrants"]], {}
            for each in setup["maneuvers"].values():
                figures.setdefault(each["based_on"] or each["name"], []).append(each["figures"])
            system.upgrade_setup(old["version"], sheets, setup["rules"], figures)
            for entrant, sheet in zip(setup["entrants"], sheets, strict=True):
                entrant["sheet"] = sheet
            setup["maneuvers"] = {
                key: each | {"figures": figures[base].pop(0)}
                for key, each in setup["maneuvers"].items()
                if (base := each["based_on"] or key) in figures
            }
    return old


def altered(new, old, *parts):
    return list(differences(new, {part: old[part] for part in parts}))[:10]


@lru_cache(maxsize=1)
def both_as_read(name):
    return as_read(now(name)), as_read(then(name))


def unexplained(name, *parts):
    """What differs, but for that which a corrected rule accounts for. `GAME.corrected.txt` lists those, as
    lines of a pattern for the difference, then ` # ` and the correction."""
    notes = FOLDER / f"{name.rsplit('-', 1)[0]}.corrected.txt"
    known = [line.split(" # ")[0] for line in notes.read_text("utf-8").splitlines()] if notes.exists() else []
    new, old = both_as_read(name)
    found = (f"{name}{line}" for line in differences(new, {part: old[part] for part in parts}))
    return [line for line in found if not any(re.match(pattern, line) for pattern in known)][:10]


def test_every_value_is_read_as_it_was_meant(name):
    assert altered(now(name), upgraded(name), "setups", "records", "situations", "chances") == []


def test_the_cards_and_the_log_are_what_they_were(name):
    """This is what checks a game's upgrade, however it has moved its fields about."""
    assert unexplained(name, "cards", "log") == []


def test_each_unfinished_step_comes_to_the_same_question(name):
    assert unexplained(name, "waiting") == []


def stamp(path):
    with closing(sqlite3.connect(path)) as connection:
        return connection.execute("PRAGMA user_version").fetchone()[0]


@pytest.mark.slow
@pytest.mark.parametrize("name", FILES, indirect=True)
def test_the_first_change_stamps_an_old_save_and_alters_nothing_else(name):
    gm = gm_of(name)
    gm.library.saves(), gm.live.players_view(), export.as_json(gm.live)
    assert gm.live.path.read_bytes() == (FOLDER / f"{name}.sqlite").read_bytes()
    gm.do("undo")
    assert stamp(gm.live.path) == FORMAT
    assert meaning(gm.do("redo").reopen().live) == now(name)
    assert gm.until(lambda view: view.outcome).view.question is None


def test_a_forecast_leaves_an_old_save_untouched():
    gm = gm_of("dinky-dragons-1")
    assert sum(live_advice.forecast(gm.live).wins.values()) > 0.9
    assert gm.live.path.read_bytes() == (FOLDER / "dinky-dragons-1.sqlite").read_bytes()


def test_an_upgrade_that_fails_leaves_the_old_save_untouched(monkeypatch):
    gm = gm_of("flare-1")
    monkeypatch.setattr("bladework.journal.live._moved", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        gm.do("undo")
    assert gm.live.path.read_bytes() == (FOLDER / "flare-1.sqlite").read_bytes()


LATER_RELEASE = """
import json, sys
from pathlib import Path
from bladework.journal.library import Library
from bladework.journal.records import Handling
from tests.journal.meanings import meaning
assert Handling().hidden, "the altered copy is not the one in use"
print(json.dumps([meaning(Library(Path(sys.argv[1])).open(id)) for id in sys.argv[2:]]))
"""


def test_inserting_an_enum_member_or_changing_a_default_alters_no_save(tmp_path):
    """On a copy of the source, for a save of format 1 and one of today's."""
    changes = {
        "    TINY = 0\n    SMALL = 1\n    MEDIUM = 2\n    LARGE = 3\n    GIANT = 4\n": (
            "    TINY = 0\n    SMALL = 1\n    SLIGHT = 2\n    MEDIUM = 3\n    LARGE = 4\n    GIANT = 5\n"
        ),
        "    pointed: bool = False\n": "    pointed: bool = True\n",
        "    position: int = 0\n": "    position: int = 5\n",
        "    hidden: bool = False\n    removed": "    hidden: bool = True\n    removed",
    }
    later = shutil.copytree(Path(bladework.__file__).parent, tmp_path / "later" / "bladework")
    sources = {path: path.read_text(encoding="utf-8") for path in later.rglob("*.py")}
    for old, new in changes.items():
        found = [path for path, text in sources.items() if old in text]
        assert found, f"choose another change in place of {old!r}"
        for path in found:
            sources[path] = sources[path].replace(old, new)
            path.write_text(sources[path], encoding="utf-8")
    library = Library()
    old = opened("flare-1", library)
    ids = [old.id, library.take_in(export.as_json(old)).id]
    run = [sys.executable, "-c", LATER_RELEASE, library.folder, *ids]
    paths = environ | {"PYTHONPATH": str(later.parent)}
    printed = subprocess.run(run, env=paths, cwd=FOLDER.parents[2], stdout=subprocess.PIPE, check=True).stdout
    for read in json.loads(printed):
        assert altered(read, now("flare-1"), "setups", "records", "situations", "cards", "log") == []


def test_every_bundled_game_has_a_kept_save():
    assert set(encounter.game_names()) - {"fisticuffs"} <= {name.rsplit("-", 1)[0] for name in FILES}


def test_the_saves_of_format_5_hold_all_that_it_added():
    meant = [then(name) for name in FILES if name.endswith("-5early")]
    positions = [each["position"] for one in meant for each in one["records"]]
    for key in ("aims", "early_rolls", "spare_dice", "repeats", "orders"):
        assert any(each[key] for each in positions), key
    for one in meant:
        assert any(each["formerly"] for setup in one["setups"].values() for each in setup["entrants"])
