"""Who may ask what. Every request passes here before it is routed, so a new page is guarded by default."""

import secrets
from collections.abc import Callable
from enum import StrEnum
from ipaddress import IPv4Address, IPv6Address, ip_address
from typing import Any
from urllib.parse import parse_qs, urlsplit

from litestar import Request, Response
from litestar.datastructures import Cookie, Headers, MutableScopeHeaders
from litestar.types import ASGIApp, Message, Receive, Scope, Send
from msgspec import Struct, field

from bladework.web.showing import new_key

PLAYERS_PATHS = ("/players", "/api/players", "/static")
"""The players' link may read these, and what lies under them, and nothing else."""
SEAT_PATH = "/api/players/seat"
"""It may also post to this, and to what lies under it, where a seat's own secret is checked."""
REFUSAL_PATHS = ("/static/base.css", "/static/theme.js", "/static/icon.svg")
"""What the page that tells of a refusal is drawn with. These need no key."""
PLAYERS_COOKIE_SECONDS = 365 * 24 * 3600
"""A phone's tab may no longer have the key in its address when it is opened at the next game."""

HEADERS = {
    "content-security-policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; font-src 'self'; "
        "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "cross-origin-opener-policy": "same-origin",
    "cross-origin-resource-policy": "same-origin",
    "referrer-policy": "same-origin",
    "x-content-type-options": "nosniff",
    "cache-control": "no-store",
}


class Role(StrEnum):
    GM = "gm"
    PLAYER = "player"


class Network(Struct):
    """A table that is open to the local network. The GM's key is never stored, so it lasts for one run."""

    origin: str
    """Where other devices find it: `http://192.168.1.20:8000`."""
    players_key: str = field(default_factory=new_key)
    gm_key: str = field(default_factory=new_key)

    @property
    def gm_link(self) -> str:
        return f"{self.origin}/?key={self.gm_key}"

    @property
    def players_link(self) -> str:
        return f"{self.origin}/players?key={self.players_key}"

    def role(self, key: str) -> Role | None:
        keys = {Role.GM: self.gm_key, Role.PLAYER: self.players_key}
        offered = key.encode(errors="replace")
        return next(
            (role for role, own in keys.items() if secrets.compare_digest(offered, own.encode())), None
        )


class Refused(Exception):
    def __init__(self, why: str, home: str = "") -> None:
        super().__init__(why)
        self.home = home
        """A page that the asker may open instead."""


def guarded(
    app: ASGIApp, network: Network | None, reply: Callable[[Scope, Refused], Response[Any]]
) -> ASGIApp:
    """The application behind the guard, which answers what it refuses with `reply`."""

    async def guard(scope: Scope, receive: Receive, send: Send) -> None:
        cookie = None

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableScopeHeaders.from_message(message)
                headers.update({name: value for name, value in HEADERS.items() if name not in headers})
                if cookie:
                    headers.add("set-cookie", cookie.to_header(header=""))
            await send(message)

        try:
            cookie = _admit(scope, network)
        except Refused as refusal:
            response = reply(scope, refusal)
            await response.to_asgi_response(None, Request(scope))(scope, receive, send_with_headers)
        else:
            await app(scope, receive, send_with_headers)

    return guard


def _admit(scope: Scope, network: Network | None) -> Cookie | None:
    """Refuse the request, or give the cookie, if any, that lets its page fetch what it needs."""
    headers = Headers.from_scope(scope)
    host = _host(headers.get("host", ""))
    peer = _address(scope["client"][0]) if scope["client"] else None
    local = bool(peer and peer.is_loopback and host and host.is_loopback)
    # A site can point its own name at this machine, so no name but `localhost` is answered to.
    if not host or not (local or network):
        raise Refused("this table answers only at the address that it printed when it started.")
    reads = scope.get("method") in ("GET", "HEAD")
    _refuse_other_sites(headers, reads)
    if not network:
        return None
    # Browsers share cookies between ports, so two tables on one machine need two names.
    name = f"bladework-{urlsplit(network.origin).port}"
    linked = parse_qs(scope["query_string"].decode("latin-1")).get("key", [""])[0]
    key = linked or headers.get("authorization", "").removeprefix("Bearer ")
    if (local and not key) or (reads and scope["path"] in REFUSAL_PATHS):
        return None
    key = scope["state"]["key"] = key or Request(scope).cookies.get(name, "")
    role = network.role(key)
    if role is None:
        raise Refused("this table needs its secret link, which may have changed. Ask the GM for it.")
    seated = scope.get("method") == "POST" and _lies_under(scope["path"], SEAT_PATH)
    if role is Role.PLAYER and not (seated or (reads and is_for_players(scope["path"]))):
        raise Refused(
            "that is for the GM. The players' link can only watch, and play from a seat.", "/players"
        )
    if local or not linked:
        return None
    lasts = PLAYERS_COOKIE_SECONDS if role is Role.PLAYER else None
    return Cookie(name, value=linked, max_age=lasts, httponly=True, samesite="lax")


def still_admitted(scope: Scope, network: Network | None) -> bool:
    """Whether the key that let a request in, if it needed one, has not been renewed since."""
    key = scope["state"].get("key")
    return not (network and key) or network.role(key) is not None


def _refuse_other_sites(headers: Headers, reads: bool) -> None:
    origin = headers.get("origin")
    foreign = headers.get("sec-fetch-site", "none") not in ("none", "same-origin")
    follows_link = reads and headers.get("sec-fetch-dest") == "document"
    if origin not in (None, f"http://{headers['host']}") or (foreign and not follows_link):
        raise Refused("this table takes no requests from other sites.")


def is_for_players(path: str) -> bool:
    return any(_lies_under(path, each) for each in PLAYERS_PATHS)


def _lies_under(path: str, folder: str) -> bool:
    return ".." not in path and f"{path}/".startswith(f"{folder}/")


def _address(text: str | None) -> IPv4Address | IPv6Address | None:
    try:
        return ip_address(text or "")
    except ValueError:
        return None


def _host(header: str) -> IPv4Address | IPv6Address | None:
    try:
        name = urlsplit(f"//{header}").hostname
    except ValueError:
        return None
    return _address("127.0.0.1" if name == "localhost" else name)
