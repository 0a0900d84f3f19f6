"""Pages that follow a table: behind a real nginx, in a hidden tab, and from another site."""

from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from bladework.journal.library import Library
from bladework.web import server
from bladework.web.app_state import AppState
from bladework.web.guards import Network
from tests.web.browser.conftest import ANALYSIS, NEVER_ANSWERED
from tests.web.browser.driving import PATIENCE, PHONE, one_action, wait_until
from tests.web.proxying import bare, free_port, nginx, recipe
from tests.web.serving import act, started, threaded_table

SET_HIDDEN = """(hidden) => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""


@pytest.fixture
def new_device(browser):
    """Its requests fail on purpose, so only a script's own error fails the test."""
    errors = []

    def new_device(**more):
        context = devices.enter_context(browser.new_context(ignore_https_errors=True, **more))
        context.set_default_timeout(PATIENCE)
        context.add_init_script(NEVER_ANSWERED % ANALYSIS)
        context.on("weberror", lambda failure: errors.append(str(failure.error)))
        return context.new_page()

    with ExitStack() as devices:
        yield new_device
    assert errors == []


def as_gm(client, network):
    client.headers["authorization"] = f"Bearer {network.gm_key}"
    return client


def test_behind_nginx_a_phone_rides_out_a_restart_and_the_gm_is_told_what_to_do(new_device, tmp_path):
    gm, phone = new_device(), new_device(viewport=PHONE)
    listener, port = server.listen(0, False), free_port()
    inner, first = listener.getsockname()[1], Network(f"https://127.0.0.1:{port}", public=True)
    with nginx(tmp_path, recipe(tmp_path, port, inner)):
        with threaded_table(AppState(Library(), first), listener) as api:
            id = started(as_gm(api, first), example="trollslayers-duel")["id"]
            gm.goto(f"{first.origin}/fights/{id}?key={first.gm_key}")
            expect(gm).to_have_url(f"{first.origin}/fights/{id}")
            with one_action(gm):
                gm.keyboard.press("Enter")
            phone.goto(first.players_link)
            expect(phone.locator(".log")).to_contain_text("Aldric")
        expect(phone.locator("#offline")).to_contain_text("Out of touch")

        second = Network(first.origin, first.players_key, public=True)
        with threaded_table(AppState(Library(), second), server.listen(inner, False)) as api:
            view = as_gm(api, second).get(f"/api/fights/{id}").json()
            gm.keyboard.press("Enter")
            expect(gm.get_by_text("Open the new one, which is printed in its terminal").first).to_be_visible()
            act(api, view, "note", text="Thunder rolls.", public=True)
            expect(phone.locator(".log")).to_contain_text("Thunder rolls.")
            expect(phone.locator("#offline")).to_be_hidden()

            gm.context.new_page().goto(second.gm_link)
            gm.reload()
            expect(gm.locator("#log")).to_contain_text("Thunder rolls.")
            api.post("/api/players/link")
            expect(phone.locator("#offline")).to_contain_text("Ask the GM")


def test_a_phone_keeps_up_through_a_proxy_that_holds_streams_back(new_device, tmp_path):
    phone, port = new_device(viewport=PHONE), free_port()
    network = Network(f"http://127.0.0.1:{port}", public=True)
    holding = "proxy_ignore_headers X-Accel-Buffering; proxy_buffer_size 128k; proxy_buffers 8 128k;"
    with (
        threaded_table(AppState(Library(), network)) as api,
        nginx(tmp_path, bare(port, api.base_url.port, holding)),
    ):
        view = started(as_gm(api, network), example="trollslayers-duel")
        with phone.expect_request("**/*once=true"):
            phone.goto(network.players_link)
        for text in ("Thunder rolls.", "Rain falls."):
            view = act(api, view, "note", text=text, public=True).json()
            expect(phone.locator(".log")).to_contain_text(text)
        expect(phone.locator("#offline")).to_be_hidden()


def test_a_hidden_tab_lets_go_of_its_stream_and_catches_up_when_it_is_shown(new_device):
    phone, app_state = new_device(), AppState(Library())
    with threaded_table(app_state) as api:
        view = started(api, example="trollslayers-duel")
        phone.goto(f"{api.base_url}/players")
        wait_until(phone, lambda: app_state.changes.watchers)
        phone.evaluate(SET_HIDDEN, True)
        wait_until(phone, lambda: not app_state.changes.watchers)
        act(api, view, "note", text="Thunder rolls.", public=True)
        phone.evaluate(SET_HIDDEN, False)
        expect(phone.locator(".log")).to_contain_text("Thunder rolls.")


CALL = """async ([table, key]) => {
    const headers = { authorization: `Bearer ${key}`, "content-type": "application/json" };
    const body = JSON.stringify({ example: "trollslayers-duel" });
    const { id } = await (await fetch(`${table}/api/fights`, { method: "POST", headers, body })).json();
    const events = new EventSource(`${table}/api/fights/${id}/events?key=${key}`);
    return new Promise((resolve) => (events.onmessage = ({ data }) => resolve(JSON.parse(data).system)));
}"""


def test_a_page_of_an_allowed_site_starts_a_fight_and_follows_it(new_device, tmp_path):
    page, port, listener = new_device(), free_port(), server.listen(0, False)
    network = Network(f"http://127.0.0.1:{listener.getsockname()[1]}", public=True)
    site = f"server {{ listen 127.0.0.1:{port}; return 200 ''; }}"
    allowed = AppState(Library(), network, [f"http://localhost:{port}"])
    with nginx(tmp_path, site), threaded_table(allowed, listener):
        page.goto(f"http://localhost:{port}")
        assert page.evaluate(CALL, [network.origin, network.gm_key]) == "trollslayers"
        page.goto(f"http://127.0.0.1:{port}")
        with pytest.raises(Exception, match="Failed to fetch"):
            page.evaluate(CALL, [network.origin, network.gm_key])
    assert len(Library().saves()) == 1
