"""The folder of saves as people, backups and other programs leave it."""

import os
import shutil
import sqlite3
from contextlib import closing
from datetime import timedelta
from pathlib import PureWindowsPath
from urllib.parse import quote, unquote, urlsplit

import pytest

from bladework.engine import BadInput
from bladework.journal import library
from bladework.journal.errors import NoSuchFight, NotStored, Unavailable
from bladework.journal.kept_encounters import Draft, KeptEncounters
from bladework.journal.library import Library
from bladework.journal.saves import export, store
from tests.journal.playing import GM, boxers, turn_of
from tests.web.serving import client_of

ODD_NAMES = ["x (Bob's conflicted copy)", "[old] a&b, 50% #2+", "%41", "-Иван 龍.v2", "n" * 200]
ODD_NAMES += ["why? a\\b: ", '"<b>"'] if os.name == "posix" else []


def test_a_locked_save_is_called_locked_and_opens_once_it_is_free(monkeypatch):
    monkeypatch.setattr(store, "PATIENCE", 0.01)
    monkeypatch.setattr(library, "LISTING_PATIENCE", 0.01)
    gm = turn_of("Ash")
    with closing(sqlite3.connect(gm.live.path, isolation_level=None)) as other, client_of() as client:
        other.execute("BEGIN IMMEDIATE")
        with pytest.raises(NotStored, match="another program has locked it"):
            gm.say("jab")
        other.execute("ROLLBACK")
        other.execute("BEGIN EXCLUSIVE")
        with pytest.raises(Unavailable, match="another program has locked it"):
            gm.reopen()
        assert client.get(f"/api/fights/{gm.live.id}").status_code == 503
        (listed,) = Library().saves()
        assert "locked" in listed.problem
        assert "damaged" not in listed.problem
    assert gm.reopen().say("jab").asked == ("Ash", "attack")


@pytest.mark.parametrize("name", ODD_NAMES, ids=lambda name: name[:20])
def test_whatever_is_listed_opens(name):
    live = GM(boxers()).live
    live.path.rename(live.path.with_name(f"{name}.sqlite"))
    encounters = KeptEncounters(live.path.parents[1] / "encounters")
    (encounters.folder / f"{encounters.keep(Draft(boxers())).id}.json").rename(
        encounters.folder / f"{name}.json"
    )
    assert [each.id for each in (*Library().saves(), *encounters.listed())] == [name, name]
    assert Library().open(name).view().title == "Bout"
    assert encounters.keep(Draft(boxers(title="Rematch"), name, encounters.open(name).stamp)).id == name
    assert GM(boxers("Elm/green"), carry_from=name).card("Ash")


def test_what_is_no_save_is_not_listed():
    live = GM(boxers()).live
    (live.path.parent / "folder.sqlite").mkdir()
    shutil.copy(live.path, live.path.with_name(f"._{live.path.name}"))
    assert [each.id for each in Library().saves()] == [live.id]


@pytest.mark.parametrize("id", ["", ".", "..", "a\0b", "n" * 5000, "\ud800", "inner/x", "./x"], ids=ascii)
def test_an_id_that_is_no_files_name_is_not_found(id):
    live = GM(boxers()).live
    (live.path.parent / "inner").mkdir()
    for copy in ("x.sqlite", "inner/x.sqlite"):
        shutil.copy(live.path, live.path.parent / copy)
    with pytest.raises(NoSuchFight):
        Library().open(id)


def test_discarding_overwrites_nothing_that_was_discarded_before():
    for title in ("One", "Two"):
        live = GM(boxers(title=title)).live
        live.path.rename(live.path.with_stem("copy"))
        Library().discard("copy")
    assert {each.title for each in Library(Library().folder / "discarded").saves()} == {"One", "Two"}


@pytest.mark.parametrize("path", [r"\\nas\games\Bob's #1\x.sqlite", r"C:\Users\Иван\x?.sqlite"])
def test_sqlite_is_handed_a_windows_path_unchanged(path, tmp_path, monkeypatch):
    address = store.uri(PureWindowsPath(path), "rwc")
    assert (urlsplit(address).netloc, unquote(urlsplit(address).path)) == ("", path)
    if os.name == "posix":
        # Here a backslash is part of a name, so the file shows what SQLite asked the system for.
        monkeypatch.chdir(tmp_path)
        with closing(sqlite3.connect(address, uri=True)) as connection:
            connection.execute("CREATE TABLE made (it)")
        assert os.listdir() == [path]


@pytest.mark.parametrize("failure", [sqlite3.OperationalError("disk is full"), KeyboardInterrupt()])
def test_a_save_that_fails_leaves_no_file(failure, monkeypatch):
    def put(*_):
        raise failure

    monkeypatch.setattr(store.Save, "put", put)
    with pytest.raises((NotStored, KeyboardInterrupt)):
        GM(boxers())
    assert list(Library().folder.iterdir()) == []


def test_an_encounter_that_fails_to_be_kept_leaves_its_last_writing_and_no_other_file(tmp_path, monkeypatch):
    encounters = KeptEncounters(tmp_path)
    kept = encounters.keep(Draft(boxers()))
    monkeypatch.setattr(os, "fsync", lambda _: os.stat(tmp_path / "gone"))
    with pytest.raises(NotStored):
        encounters.keep(Draft(boxers(title="Rematch"), kept.id, kept.stamp))
    assert [path.stem for path in tmp_path.iterdir()] == [kept.id]
    assert encounters.open(kept.id) == kept


def test_runs_of_one_encounter_keep_their_numbers_and_show_their_health():
    first, second, other = turn_of("Ash"), turn_of("Ash"), GM(boxers(title="Other"), paused=True)
    first.do("health", fighter="Birch", change=-3)
    assert [(each.id, each.run, each.health) for each in Library().saves()] == [
        (first.live.id, 1, {"red": (8, 8), "blue": (5, 8)}),
        (other.live.id, 0, {"red": (8, 8), "blue": (8, 8)}),
        (second.live.id, 2, {"red": (8, 8), "blue": (8, 8)}),
    ]


def test_a_renamed_fight_keeps_its_title_through_answers_and_undo():
    gm = turn_of("Ash")
    with client_of() as client:
        address = f"/api/fights/{quote(gm.live.id)}"
        assert client.patch(address, json={"title": " Friday's\n bout\x1b "}).status_code == 204
        for title in ("  ", "n" * 101, 7):
            assert client.patch(address, json={"title": title}).status_code == 400
        assert client.patch("/api/fights/none", json={"title": "A"}).status_code == 404
    assert gm.say("jab").do("undo").view.title == Library().saves()[0].title == "Friday's bout?"


def test_a_tentative_fight_is_listed_once_anything_is_done_in_it():
    looked_at, edited, renamed = (GM(boxers(), paused=True, tentative=True) for _ in range(3))
    assert Library().saves() == []
    edited.do("hide", fighter="Birch").do("undo")
    renamed.live.rename("For Friday")
    imported = Library().take_in(export.as_json(looked_at.live))
    assert {each.id for each in Library().saves()} == {edited.live.id, renamed.live.id, imported.id}


def test_only_a_fight_in_which_nothing_was_done_is_discarded_and_only_when_it_is_old(monkeypatch):
    abandoned, edited = (GM(boxers(), paused=True, tentative=True) for _ in range(2))
    edited.do("note", text="Bring snacks")
    kept = GM(boxers(), paused=True)
    assert abandoned.reopen().view.paused
    monkeypatch.setattr(library, "TENTATIVE_LIFE", timedelta(0))
    GM(boxers(), paused=True, tentative=True)
    with pytest.raises(BadInput):
        abandoned.reopen()
    assert os.listdir(kept.library.folder / "discarded") == [abandoned.live.path.name]
    assert {each.id for each in Library().saves()} == {edited.live.id, kept.live.id}
