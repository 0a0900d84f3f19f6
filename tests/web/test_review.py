"""The review at the table, and the processes that work behind it."""

import os
import time

import pytest

from bladework.engine import BadInput
from bladework.journal.advising.worker import Worker
from bladework.journal.errors import Stale, Unavailable
from bladework.journal.library import Library
from bladework.web.app_state import AppState
from bladework.web.guards import Network
from tests.journal.test_review import first_to_punch
from tests.web.serving import client_of


def finished(client, url):
    while (found := client.get(url).json())["running"]:
        time.sleep(0.05)
    return found


def test_a_review_runs_behind_the_table_and_its_moments_open_as_copies(client):
    gm = first_to_punch().say("jab", 1).until(lambda view: view.outcome)
    id, fight = gm.live.id, f"/api/fights/{gm.live.id}"
    assert client.get(f"{fight}/review").status_code == 404
    assert client.post(f"{fight}/review").status_code == 202
    found = finished(client, f"{fight}/review")
    assert found["review"]["account"]["luck"]["value"] == pytest.approx(0.5)
    assert not client.post(f"{fight}/review").json()["running"]
    assert "<script" not in client.get(f"{fight}/review.html").text

    place = found["review"]["decisions"][0]["place"]
    assert client.post(f"{fight}/copies", json=place).json()["question"]["topic"] == "maneuver"
    clicked = {"place": f"{place['acts']}.{place['steps']}"}
    assert f'value="{clicked["place"]}"' in client.get(f"/fights/{id}/review").text
    assert "Bout (copy)" in client.post(f"/reviews/{id}/copy?undos=0", data=clicked).text
    assert client.post(f"/reviews/{id}/copy?undos=0", data={"place": "soon"}).status_code == 400

    gm.do("undo")
    assert "has changed since" in client.get(f"/reviews/{id}").text
    assert client.post(f"{fight}/copies", json=place | {"undos": found["undos"]}).status_code == 409


def test_a_review_can_be_stopped(client):
    id = first_to_punch().live.id
    assert "<progress" in client.get(f"/fights/{id}/review").text
    client.post(f"/reviews/{id}/stop")
    assert finished(client, f"/api/fights/{id}/review")["error"] == ""
    assert "Review it again" in client.get(f"/reviews/{id}").text


def test_the_review_is_the_gms():
    id, network = first_to_punch().live.id, Network("http://192.168.1.20:8642")
    with client_of(AppState(Library(), network), network.origin, "192.168.1.30") as phone:
        phone.get(network.players_link)
        for url in (f"/fights/{id}/review", f"/reviews/{id}", f"/api/fights/{id}/review.html"):
            assert phone.get(url).status_code == 403


def test_a_worker_keeps_errors_recovers_from_a_crash_and_ends_when_closed():
    worker = Worker()
    assert worker.call(os.getpid) != os.getpid()
    with pytest.raises(BadInput, match="cut short"):
        worker.call(os._exit, 1)
    with pytest.raises(RuntimeError, match="ValueError"):
        worker.call(int, "x")
    assert type(worker.call(Stale)) is Stale
    assert list(worker.each(iter, [1, 2])) == [1, 2]
    process = worker._process
    # As when the table is killed outright.
    process.stdin.close()
    assert process.wait(60) == 0
    worker.close()
    with pytest.raises(Unavailable):
        worker.call(os.getpid)
