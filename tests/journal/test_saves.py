import json
import sqlite3
from contextlib import closing

import pytest
from markdown_it import MarkdownIt

from bladework import encounter
from bladework.engine import Dice
from bladework.journal.errors import NoSuchFight, Unreadable
from bladework.journal.library import Library
from bladework.journal.saves import export, store
from tests.journal.playing import GM, boxers, substance, turn_of


def run_sql(path, statement):
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute(statement)


def test_two_fights_with_one_title_are_both_kept():
    first, second = GM(boxers()), GM(boxers())
    assert [(each.id, each.title) for each in Library().saves()] == [
        (second.live.id, "Bout"),
        (first.live.id, "Bout"),
    ]


def test_a_save_keeps_its_sheets_and_house_made_maneuvers(monkeypatch):
    gm = turn_of("Ash", rules={"uppercut": {"based_on": "jab", "extra_damage": 3}})
    gloves = encounter.game("fisticuffs").equipment["gloves"]
    monkeypatch.setitem(gloves, "light", gloves["loaded"])
    assert gm.reopen().say("uppercut", 1).view.question.dice == "1d4"
    assert gm.say(2).card("Birch").health == 8 - (2 + 3)


def test_opening_a_finished_fight_runs_no_rules(monkeypatch):
    gm = GM(boxers()).until(lambda view: view.outcome)
    view = gm.view
    monkeypatch.delattr(type(encounter.game("fisticuffs")), "step")
    assert gm.reopen().view == view


def test_a_half_finished_step_that_a_corrected_rule_upsets_restarts_and_says_so(monkeypatch):
    gm = turn_of("Ash").say("jab", 2)
    monkeypatch.setattr("fisticuffs.dice", lambda notation: Dice((8,)))
    assert gm.reopen().view.question.dice == "1d8"
    assert "1 answer no longer fits: Ash's attack roll" in gm.view.notice
    assert gm.say(3, 1).card("Birch").health == 7


def cut_short(path):
    path.write_bytes(path.read_bytes()[:9000])


DAMAGE = {
    "newer": (lambda path: run_sql(path, "PRAGMA user_version = 99"), "newer Bladework"),
    "empty": (lambda path: path.write_bytes(b""), "damaged"),
    "text": (lambda path: path.write_bytes(b"not a database" * 100), "damaged"),
    "cut short": (cut_short, "damaged"),
    "an old act lost": (lambda path: run_sql(path, "DELETE FROM acts WHERE act = 1"), "damaged"),
    "an old act garbled": (
        lambda path: run_sql(path, "UPDATE acts SET record = x'00' WHERE act = 1"),
        "damaged",
    ),
}


@pytest.mark.parametrize(("spoil", "message"), DAMAGE.values(), ids=DAMAGE)
def test_a_bad_save_is_refused_left_untouched_and_hides_no_other(spoil, message):
    bad, good = turn_of("Ash").say("jab").live, GM(boxers()).live
    spoil(bad.path)
    before, library = bad.path.read_bytes(), Library()
    with pytest.raises(Unreadable, match=message):
        library.open(bad.id)
    assert {each.id for each in library.saves()} == {bad.id, good.id}
    assert library.open(good.id).view().question
    assert bad.path.read_bytes() == before


def test_a_save_from_a_newer_version_of_its_game_is_refused(monkeypatch):
    with monkeypatch.context() as later:
        later.setattr(type(encounter.game("fisticuffs")), "version", 2)
        gm = GM(boxers())
    with pytest.raises(Unreadable, match="newer version of Fisticuffs"):
        gm.reopen()


def test_an_id_names_nothing_outside_the_folder():
    gm = GM(boxers())
    with pytest.raises(NoSuchFight):
        Library(gm.library.folder / "inner").open(f"../{gm.live.id}")


def test_a_discarded_save_can_be_put_back():
    gm = GM(boxers())
    gm.library.discard(gm.live.id)
    assert gm.library.saves() == []
    assert Library(gm.library.folder / "discarded").open(gm.live.id).view() == gm.view


def test_an_answer_reads_no_more_of_a_long_fight_than_of_a_short_one(monkeypatch):
    gm, read, reader = turn_of("Ash"), [], store.Save._read
    monkeypatch.setattr(store.Save, "_read", lambda *row: read.append(row) or reader(*row))
    counts = []
    for _ in range(200):
        read.clear()
        gm.say("something-else")
        counts.append(len(read))
    assert max(counts[150:]) == max(counts[60:110])


def test_an_export_imports_as_a_new_fight_with_its_undo_and_redo():
    gm = turn_of("Ash").do("add", copy="Birch").say("jab", "Birch", 2).do("undo")
    twin = GM(boxers())
    twin.live = twin.library.take_in(export.as_json(gm.live))
    assert twin.live.id != gm.live.id
    assert substance(twin.reopen().view) == substance(gm.view)
    for kind in ("redo", "undo", "undo", "undo", "undo"):
        assert substance(twin.do(kind).view) == substance(gm.do(kind).view)


@pytest.mark.parametrize(
    ("path", "value"),
    [
        ("format", 99),
        ("head.colour", "red"),
        ("setups.0.entrants.0.sheet.colour", "red"),
        ("acts.0.position.state.situation.statuses.0.colour", "red"),
        ("acts.0.position.setup", 3),
        ("acts.1.steps.0.entries.0.colour", "red"),
        ("head.at", 99),
        ("head.changed", "yesterday"),
        ("setups.0.system", "chess"),
        ("setups.0.entrants.0.sheet.damage", {"sides": [10**9]}),
        ("setups.0.entrants.0.sheet.health", 10**6),
        ("setups.0.entrants.0.sheet", "strong"),
        ("setups.0.entrants.0.tactics", "cunning"),
        ("setups.0.entrants.0.name", "Birch"),
        ("setups.0.maneuvers.0.name", "kick"),
        ("setups.0.encounter", {}),
        ("acts.0.position.state.situation", "AAAA"),
        ("acts.0.position.state.health", [8]),
        ("acts.0.position.party", "green"),
        ("acts.0.position.logged", 5),
        ("acts.1.steps.0.entries.0.fighters", [7]),
        ("acts", []),
    ],
)
def test_a_tampered_export_is_refused_and_saves_nothing(path, value):
    gm = turn_of("Ash")
    part = document = json.loads(export.as_json(gm.live))
    *outer, last = path.split(".")
    for key in outer:
        part = part[int(key) if isinstance(part, list) else key]
    part[last] = value
    with pytest.raises(Unreadable):
        gm.library.take_in(json.dumps(document).encode())
    assert len(list(gm.library.folder.iterdir())) == 1


@pytest.mark.parametrize("document", [b"", b"[]", b'{"format": 1}', b"\xff", b'{"x":' + b"[" * 100_000])
def test_what_is_not_an_export_is_refused(document):
    with pytest.raises(Unreadable, match="not a fight exported"):
        Library().take_in(document)


@pytest.mark.parametrize("name", ["<b>Ash</b>", "*A* | [b](http://c.example)", "1. `x` &amp;", "- # _a_ \\"])
def test_names_stay_text_in_markdown(name):
    gm = turn_of(name, {"name": name, "side": "red"}, "Birch/blue", title=name).say("jab", 6)
    tokens = MarkdownIt().enable("table").parse(export.as_markdown(gm.live))
    inline = [token.children for token in tokens if token.children]
    assert {child.type for children in inline for child in children} == {"text"}
    lines = ["".join(child.content for child in children) for children in inline]
    assert lines.count(name) == 2
    assert lines[-len(gm.log) :] == gm.log
