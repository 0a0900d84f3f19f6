"""`--public-url` and `--allow-origin`. The addresses are only claimed: nothing is sent to them."""

import webbrowser
from queue import Queue

import pytest
from typer.testing import CliRunner

from bladework.cli import application
from bladework.engine import BadInput
from bladework.journal.library import Library
from bladework.web import server
from bladework.web.app_state import AppState
from bladework.web.guards import Network
from bladework.web.origins import origin_of
from tests.web.serving import HERE, client_of, started

PUBLIC, SITE = "https://table.example", "https://vtt.example"
PREFLIGHT = {"access-control-request-method": "POST", "access-control-request-headers": "authorization"}


@pytest.fixture(scope="module")
def public(tmp_path_factory):
    library = Library(tmp_path_factory.mktemp("public") / "fights")
    return AppState(library, Network(PUBLIC, public=True), [SITE])


@pytest.fixture
def visitor(public):
    """On loopback, as everyone is who comes through a tunnel."""
    return client_of(public, PUBLIC)


def sharing(response):
    return {name: value for name, value in response.headers.items() if name.startswith("access-control-")}


@pytest.mark.parametrize(
    "headers",
    [
        {},
        {"host": "127.0.0.1:8642"},
        {"host": "localhost", "x-forwarded-for": "127.0.0.1", "forwarded": "for=127.0.0.1"},
        {"host": "["},
        {"origin": SITE},
    ],
    ids=str,
)
def test_a_public_table_wants_a_key_with_every_request(public, visitor, headers):
    for path in ("/", "/players", "/api/fights", "/api/players/events", "/static/base.css", "/nowhere"):
        assert visitor.get(path, headers=headers).status_code == 403, path
    assert visitor.post("/api/players/seat", headers=headers).status_code == 403
    keyed = headers | {"authorization": f"Bearer {public.network.gm_key}"}
    assert visitor.get("/api/fights", headers=keyed).status_code == 200
    assert visitor.get("/api/nowhere", headers=keyed).status_code == 404


def test_a_strangers_refusal_is_a_page_that_needs_nothing_more(visitor):
    page = visitor.get("/", headers={"accept": "text/html"}).text
    assert ("Ask the GM" in page, "/static" in page) == (True, False)


def test_the_public_address_is_the_tables_own_site_whatever_the_host(public, visitor):
    cookie = visitor.get(public.network.gm_link).headers["set-cookie"].lower()
    assert ("secure" in cookie, "httponly" in cookie) == (True, True)
    for origin, status in ((PUBLIC, 200), ("http://table.example", 403), (HERE, 403)):
        asked = {"origin": origin, "host": "127.0.0.1:8642"}
        assert visitor.get("/api/fights", headers=asked).status_code == status, origin


def test_a_gm_who_tries_the_players_link_is_still_the_gm(public, visitor):
    visitor.get(public.network.gm_link)
    visitor.get(public.network.players_link)
    assert visitor.get("/api/fights").status_code == 200


def test_after_a_restart_the_gm_is_told_what_to_do(public, visitor, monkeypatch):
    visitor.get(old := public.network.gm_link)
    visitor.get(public.network.players_link)
    monkeypatch.setattr(public.network, "gm_key", "the-next-one")
    for address in ("/api/fights", old):
        assert "Open the new one, which is printed in its terminal" in visitor.get(address).json()["error"]
    assert visitor.get("/api/players").status_code == 200
    visitor.get(public.network.gm_link)
    assert visitor.get("/api/fights").status_code == 200


@pytest.mark.parametrize("header", ["Forwarded", "X-Forwarded-For", "X-Forwarded-Proto", "X-Real-IP", "Via"])
def test_a_request_through_a_proxy_is_not_the_local_gms(client, header):
    response = client.get("/api/fights", headers={header: "127.0.0.1"})
    assert (response.status_code, "--public-url" in response.json()["error"]) == (403, True)


def test_nor_is_it_with_lan():
    gm = client_of(AppState(Library(), Network("http://192.0.2.10:8642")))
    assert gm.get("/api/fights").status_code == 200
    assert gm.get("/api/fights", headers={"x-forwarded-for": "192.0.2.77"}).status_code == 403


def test_an_allowed_site_calls_the_api_and_no_other_site_does():
    site = client_of(AppState(Library(), allowed_origins=[SITE]))
    site.headers.update({"origin": SITE, "sec-fetch-site": "cross-site"})
    id = started(site)["id"]
    for path in (f"/api/fights/{id}", f"/api/fights/{id}/events?once=true"):
        response = site.get(path)
        assert (response.status_code, response.headers["vary"]) == (200, "Origin")
        assert sharing(response)["access-control-allow-origin"] == SITE
    for path in ("/", f"/fights/{id}/board", "/players/events", "/static/page.js", "/api/%2e%2e/players"):
        response = site.get(path)
        assert (response.status_code, sharing(response)) == (403, {}), path
    for other in ("http://vtt.example", f"{SITE}:8443", f"{SITE}.evil.example", "null"):
        for response in (
            site.get("/api/fights", headers={"origin": other}),
            site.options("/api/fights", headers={"origin": other} | PREFLIGHT),
        ):
            assert (response.status_code, sharing(response), response.headers["vary"]) == (403, {}, "Origin")
    assert site.get("/api/fights", headers={"host": "rebound.example"}).status_code == 403


def test_by_default_no_site_is_answered_a_preflight(client):
    response = client.options("/api/fights", headers={"origin": SITE} | PREFLIGHT)
    assert (response.status_code, sharing(response)) == (403, {})


def test_an_allowed_site_needs_a_key_and_gets_no_use_of_cookies(public, visitor):
    site, network = {"origin": SITE}, public.network
    preflight = visitor.options("/api/fights", headers=site | PREFLIGHT)
    assert (preflight.status_code, preflight.content) == (204, b"")
    assert sharing(preflight)["access-control-allow-headers"] == "authorization"
    assert "access-control-allow-credentials" not in sharing(preflight)
    keyed = visitor.get("/api/players", params={"key": network.players_key}, headers=site)
    assert (keyed.status_code, "set-cookie" in keyed.headers) == (200, False)
    assert visitor.get("/api/fights", params={"key": network.players_key}, headers=site).status_code == 403
    visitor.get(network.gm_link)
    refusal = visitor.get("/api/fights", headers=site)
    assert (refusal.status_code, sharing(refusal)["access-control-allow-origin"]) == (403, SITE)


@pytest.mark.parametrize(
    ("typed", "origin"),
    [
        (" HTTPS://Table.Example:443/ ", "https://table.example"),
        ("http://localhost:30000", "http://localhost:30000"),
        ("http://table.example:443", "http://table.example:443"),
        ("http://[0:0:0:0:0:0:0:1]:80", "http://[::1]"),
        ("https://bücher.example", "https://xn--bcher-kva.example"),
    ],
)
def test_an_address_is_read_as_a_browser_writes_it(typed, origin):
    assert origin_of(typed, "--public-url") == origin


@pytest.mark.parametrize(
    ("typed", "complaint"),
    [
        *(
            (each, "must start with https://")
            for each in ("", "null", "table.example", "ftp://table.example")
        ),
        *((each, "wildcard") for each in ("*", "https://*.example")),
        *((f"https://{each}", "needs a host") for each in ("", "a b", "[", "a..b", "a:x", "a:65536", "a,b")),
        ("https://table.example:0", "needs a port"),
        ("https://gm:secret@table.example", "no user name or password"),
        *((f"{PUBLIC}{each}", f"such as {PUBLIC}, with no path") for each in ("/table", "/?key=1", "#top")),
    ],
)
def test_a_bad_address_is_refused_with_the_reason(typed, complaint):
    with pytest.raises(BadInput, match=complaint):
        origin_of(typed, "--public-url")


@pytest.mark.parametrize("option", ["--public-url", "--allow-origin"])
def test_the_command_refuses_a_bad_address_before_it_starts_a_fight(option):
    result = CliRunner().invoke(application(), ["table", "fisticuffs-duel", "--port", "0", option, ""])
    assert (result.exit_code, option in result.output, Library().saves()) == (2, True, [])


def test_the_command_listens_on_loopback_and_gives_only_public_links(monkeypatch):
    served, browser = [], Queue()
    monkeypatch.setattr(
        server, "serve", lambda state, listener: served.extend((state, listener.getsockname()))
    )
    monkeypatch.setattr(webbrowser, "open", browser.put)
    options = [
        "--public-url",
        f"{PUBLIC}/",
        "--allow-origin",
        SITE,
        "--allow-origin",
        "http://localhost:30000",
    ]
    output = CliRunner().invoke(application(), ["table", "fisticuffs-duel", "--port", "0", *options]).output
    app_state, (host, port) = served
    network, id = app_state.network, Library().saves()[0].id
    assert (host, network.public) == ("127.0.0.1", True)
    assert set(app_state.allowed_origins) == {SITE, "http://localhost:30000"}
    assert browser.get(timeout=10) == f"{PUBLIC}/fights/{id}?key={network.gm_key}"
    assert f"{PUBLIC}/players?key={network.players_key}" in output
    assert f"http://127.0.0.1:{port}" in output
