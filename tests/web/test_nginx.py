"""Behind a real nginx, which buffers replies unless it is told not to."""

import httpx
import pytest

from bladework.journal.library import Library
from bladework.web.app_state import AppState
from bladework.web.guards import Network
from tests.web.proxying import bare, free_port, nginx, recipe
from tests.web.serving import act, events_of, started, threaded_table

pytestmark = pytest.mark.slow


def visitor(origin):
    return httpx.Client(base_url=origin, verify=False, trust_env=False, timeout=30)


@pytest.fixture(params=["https", "http"], ids=["the manual's recipe", "only proxy_pass"])
def proxy(request, tmp_path):
    """Its address, and a function that runs it before the table that a client reaches."""
    port = free_port()

    def before(table):
        inner = table.base_url.port
        return nginx(
            tmp_path, recipe(tmp_path, port, inner) if request.param == "https" else bare(port, inner)
        )

    return f"{request.param}://127.0.0.1:{port}", before


def test_a_gm_plays_and_a_phone_is_pushed_each_change(proxy):
    origin, before = proxy
    network = Network(origin, public=True)
    with (
        threaded_table(AppState(Library(), network)) as direct,
        before(direct),
        visitor(origin) as gm,
        visitor(origin) as phone,
    ):
        assert direct.get("/api/fights").status_code == gm.get("/api/fights").status_code == 403
        gm.get(network.gm_link), phone.get(network.players_link)
        gm.headers["origin"] = origin
        view = started(gm)
        assert phone.get("/api/fights", headers={"host": "localhost"}).status_code == 403
        assert network.players_link in gm.get(f"/fights/{view['id']}/share").text
        with (
            events_of(phone, "/api/players/events") as players,
            events_of(gm, f"/api/fights/{view['id']}/events") as gms,
        ):
            assert (next(players), next(gms)) == (phone.get("/api/players").json(), view)
            view = act(gm, view, "note", text="Thunder rolls.", public=True).json()
            assert (next(players)["log"][-1]["text"], next(gms)) == ("Thunder rolls.", view)
            gm.post("/api/players/link")
            assert list(players) == []


def test_a_table_put_behind_it_by_mistake_refuses_the_world(proxy):
    origin, before = proxy
    with threaded_table(AppState(Library())) as direct, before(direct), visitor(origin) as stranger:
        assert direct.get("/api/fights").status_code == 200
        refusal = stranger.get("/api/fights", headers={"host": "127.0.0.1"})
        assert (refusal.status_code, "--public-url" in refusal.json()["error"]) == (403, True)
