"""Pushed updates, from a server on a loopback port."""

import signal
import socket
import time
from contextlib import ExitStack, contextmanager

import pytest

from bladework.journal import players as journal_players
from bladework.journal.actions import Note
from bladework.journal.library import Library
from bladework.web import changes, events
from bladework.web.app_state import AppState
from bladework.web.guards import Network
from tests.journal.playing import boxers
from tests.web.serving import act, events_of, real_table, started, threaded_table

PLAYERS = "/api/players/events"


@pytest.fixture
def app_state():
    return AppState(Library())


@pytest.fixture
def gm(app_state):
    with threaded_table(app_state) as client:
        yield client


def said(gm, view, text, public=True):
    return act(gm, view, "note", text=text, public=public).json()


def eventually(holds):
    deadline = time.monotonic() + 20
    while not holds():
        assert time.monotonic() < deadline
        time.sleep(0.01)


@contextmanager
def never_reading(gm, path):
    with socket.socket() as asleep:
        asleep.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1)
        asleep.connect(("127.0.0.1", gm.base_url.port))
        asleep.sendall(f"GET {path} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
        yield


def test_each_view_comes_on_connecting_and_at_every_change(gm, monkeypatch):
    monkeypatch.setattr(changes, "POLL", 60)
    with events_of(gm, PLAYERS) as players:
        assert next(players) is None
        view = started(gm)
        fight = f"/api/fights/{view['id']}"
        assert next(players) == gm.get("/api/players").json() is not None
        with events_of(gm, f"{fight}/events") as gms:
            assert next(gms) == view
            view = said(gm, view, "Thunder\r\n\r\ndata: rolls.")
            assert (next(gms), next(players)) == (view, gm.get("/api/players").json())
            gm.patch(fight, json={"title": "Storm"})
            assert next(gms)["title"] == next(players)["title"] == "Storm"
            gm.delete(fight)
            assert (list(gms), next(players)) == ([], None)
    assert gm.get(f"{fight}/events").status_code == 404


@pytest.mark.parametrize("path", [PLAYERS, "/players/events"])
def test_a_secret_change_sends_the_players_not_one_byte(gm, path):
    view = started(gm, encounter=boxers("Ash/red", "Birch/blue", "Lurker/blue"), hidden=["Lurker"])
    with gm.stream("GET", path) as players, events_of(gm, f"/api/fights/{view['id']}/events") as gms:
        lines = players.iter_lines()
        assert (next(lines)[:6], next(lines), next(gms)) == ("data: ", "", view)
        view = said(gm, view, "The lurker waits.", public=False)
        assert next(gms) == view
        view = act(gm, view, "health", fighter="Lurker", change=-1).json()
        assert next(gms) == view
        said(gm, view, "Thunder rolls.")
        event = next(lines)
        assert (event[:6], "Thunder rolls." in event, next(lines)) == ("data: ", True, "")


def test_a_keep_alive_carries_nothing(gm, monkeypatch):
    monkeypatch.setattr(events, "KEEP_ALIVE", 0.01)
    with gm.stream("GET", PLAYERS) as response:
        lines = response.iter_lines()
        assert [next(lines) for _ in range(6)] == ["data: null", "", ": ", "", ": ", ""]


def test_once_ends_the_stream_after_one_event(client):
    assert client.get(f"{PLAYERS}?once=true").text == "data: null\r\n\r\n"


def test_what_another_program_does_to_the_save_arrives(gm):
    view = started(gm)
    with events_of(gm, PLAYERS) as players, events_of(gm, f"/api/fights/{view['id']}/events") as gms:
        next(players), next(gms)
        Library().open(view["id"]).act(view["version"], Note("Thunder rolls.", public=True))
        assert next(players)["log"][-1]["text"] == "Thunder rolls."
        assert next(gms)["version"] == view["version"] + 1


def test_watchers_share_one_computation_and_none_is_made_while_nothing_changes(gm, monkeypatch):
    view, made, make = started(gm), [], journal_players.players_view
    monkeypatch.setattr(journal_players, "players_view", lambda *given: made.append(1) or make(*given))
    with ExitStack() as open:
        phones = [open.enter_context(events_of(gm, path)) for path in (PLAYERS, "/players/events") * 5]
        assert all(next(each) for each in phones)
        made.clear()
        said(gm, view, "Thunder rolls.")
        assert all("Thunder rolls." in str(next(each)) for each in phones)
        monkeypatch.setattr(changes, "POLL", 0.01)
        time.sleep(0.7)
    # A look for another program's changes may have come between the save and the word of it.
    assert len(made) in (1, 2)


def test_a_watcher_that_never_reads_holds_up_nobody_and_not_the_stop(app_state, monkeypatch):
    count = iter(range(10**6))
    monkeypatch.setattr(app_state, "players_view", lambda: [next(count), "x" * 10**6])
    with ExitStack() as phone, threaded_table(app_state) as gm:
        phone.enter_context(never_reading(gm, PLAYERS))
        with events_of(gm, PLAYERS) as awake:
            for _ in range(12):
                assert next(awake)
                app_state.changes.notify()


def test_the_players_streams_are_bounded_and_leave_the_gm_room(app_state, gm, monkeypatch):
    monkeypatch.setattr(events, "MOST_STREAMS", 2)
    view = started(gm)
    with events_of(gm, PLAYERS), events_of(gm, "/players/events"):
        refusal = gm.get(PLAYERS)
        assert (refusal.status_code, "2 of the players' pages" in refusal.json()["error"]) == (429, True)
        with events_of(gm, f"/api/fights/{view['id']}/events") as gms:
            assert next(gms) == view
    eventually(lambda: not app_state.changes.watchers)
    with events_of(gm, PLAYERS) as players:
        assert next(players)


def test_a_stream_ends_when_its_key_is_renewed():
    network = Network("http://192.0.2.10:8642")
    with (
        threaded_table(AppState(Library(), network)) as gm,
        events_of(gm, PLAYERS, params={"key": network.players_key}) as phone,
        events_of(gm, PLAYERS) as second_screen,
    ):
        assert next(phone) is next(second_screen) is None
        gm.post("/api/players/link")
        started(gm)
        assert (list(phone), bool(next(second_screen))) == ([], True)


def test_ctrl_c_stops_the_table_with_streams_open(capfd):
    with real_table() as (process, gm), events_of(gm, PLAYERS) as players:
        assert next(players) is None
        process.send_signal(signal.SIGINT)
        assert (list(players), process.wait(10)) == ([], 0)
    assert capfd.readouterr().err == ""
