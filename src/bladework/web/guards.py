"""Who may ask what. Every request passes here before it is routed, so a new page is guarded by default."""

import secrets
from collections.abc import Callable, Collection
from enum import StrEnum
from ipaddress import IPv4Address, IPv6Address, ip_address
from typing import Any
from urllib.parse import parse_qs, urlsplit

from litestar import Request, Response
from litestar.datastructures import Cookie, Headers, MutableScopeHeaders
from litestar.types import ASGIApp, Message, Receive, Scope, Send
from msgspec import Struct, field

from bladework.web import origins
from bladework.web.showing import new_key

PLAYERS_PATHS = ("/players", "/api/players", "/static")
"""The players' link may read these, and what lies under them, and nothing else."""
SEAT_PATH = "/api/players/seat"
"""It may also post to this, and to what lies under it, where a seat's own secret is checked."""
REFUSAL_PATHS = ("/static/base.css", "/static/theme.js", "/static/icon.svg")
"""What the page that tells of a refusal is drawn with. These need no key, unless the table is public."""
PLAYERS_COOKIE_SECONDS = 365 * 24 * 3600
"""A phone's tab may no longer have the key in its address when it is opened at the next game."""
PROXY_HEADERS = (
    *("forwarded", "x-forwarded-", "x-original-", "via", "cdn-loop"),
    *("x-real-ip", "x-client-ip", "true-client-ip", "cf-connecting-ip", "tailscale-"),
)
"""How the names of the headers start that tunnels and proxies add."""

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
    """A table that is open to other devices. The GM's key is never stored, so it lasts for one run."""

    origin: str
    """Where other devices find it: `http://192.168.1.20:8000`."""
    players_key: str = field(default_factory=new_key)
    gm_key: str = field(default_factory=new_key)
    public: bool = False
    """Whether it is behind a tunnel or proxy, through which anyone may seem to be at this machine."""

    @property
    def secure(self) -> bool:
        return self.origin.startswith("https:")

    @property
    def gm_link(self) -> str:
        return f"{self.origin}/?key={self.gm_key}"

    @property
    def players_link(self) -> str:
        return f"{self.origin}/players?key={self.players_key}"

    def cookie_name(self, role: Role) -> str:
        """Browsers share cookies between ports, so two tables on one machine need two names. The GM's has
        its own, so that trying the players' link does not shut the GM out."""
        parts = urlsplit(self.origin)
        return f"bladework-{parts.port or origins.PORTS[parts.scheme]}{'-gm' if role is Role.GM else ''}"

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
    app: ASGIApp,
    network: Network | None,
    allowed_origins: Collection[str],
    reply: Callable[[Scope, Refused], Response[Any]],
) -> ASGIApp:
    """The application behind the guard, which answers what it refuses with `reply`."""

    async def guard(scope: Scope, receive: Receive, send: Send) -> None:
        # Not `from_scope`, which would keep a copy with the cookies that are taken out below.
        asked, cookie = Headers(scope["headers"]), None
        shares = bool(allowed_origins) and _lies_under(scope["path"], "/api")
        origin = asked.get("origin", "")
        guest = shares and origin in allowed_origins and origin != _own_origin(asked, network)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableScopeHeaders.from_message(message)
                headers.update({name: value for name, value in HEADERS.items() if name not in headers})
                if cookie:
                    headers.add("set-cookie", cookie.to_header(header=""))
                if shares:
                    headers.add("vary", "Origin")
                if guest:
                    del headers["set-cookie"]
                    headers.update(origins.reading_headers(origin))
            await send(message)

        if guest:
            # A site on another port of this host would otherwise act with the GM's cookie.
            del MutableScopeHeaders(scope)["cookie"]
        response: Response[Any] | None = None
        try:
            local = _is_local(scope, asked, network)
            if not guest:
                _refuse_other_sites(scope, asked, network)
            if guest and scope.get("method") == "OPTIONS":
                # A browser sends no key with this question.
                response = Response(None, status_code=204, headers=origins.preflight_headers(asked))
            elif network:
                cookie = _admit(scope, asked, network, local)
        except Refused as refusal:
            response = reply(scope, refusal)
        answer = response.to_asgi_response(None, Request(scope)) if response else app
        await answer(scope, receive, send_with_headers)

    return guard


def _is_local(scope: Scope, asked: Headers, network: Network | None) -> bool:
    """Whether the asker is at this machine, and so needs no key. Refuses one whom no key could let in."""
    if network and network.public:
        return False
    host = _host(asked.get("host", ""))
    peer = _address(scope["client"][0]) if scope["client"] else None
    proxied = _is_proxied(scope, asked)
    local = bool(peer and peer.is_loopback and host and host.is_loopback and not proxied)
    # A site can point its own name at this machine, so no name but `localhost` is answered to.
    if host and (local or network):
        return local
    if proxied:
        raise Refused(
            "this request came through a tunnel or proxy. For that, start the table with --public-url."
        )
    raise Refused("this table answers only at the address that it printed when it started.")


def _is_proxied(scope: Scope, asked: Headers) -> bool:
    """Left to itself nginx adds no header, but speaks HTTP/1.0 and says to close, as no browser does."""
    like_nginx = scope["http_version"] == "1.0" and asked.get("connection") == "close"
    return like_nginx or any(name.lower().startswith(PROXY_HEADERS) for name in asked)


def _own_origin(asked: Headers, network: Network | None) -> str:
    return network.origin if network and network.public else f"http://{asked.get('host')}"


def _reads(scope: Scope) -> bool:
    return scope.get("method") in ("GET", "HEAD")


def _refuse_other_sites(scope: Scope, asked: Headers, network: Network | None) -> None:
    own = _own_origin(asked, network)
    foreign = asked.get("sec-fetch-site", "none") not in ("none", "same-origin")
    follows_link = _reads(scope) and asked.get("sec-fetch-dest") == "document"
    if asked.get("origin", own) != own or (foreign and not follows_link):
        raise Refused(f"this table takes no requests from other sites. Its own pages are at {own}.")


def _admit(scope: Scope, asked: Headers, network: Network, local: bool) -> Cookie | None:
    """Refuse a request without the right key, or give any cookie with which its page fetches more."""
    path, reads = scope["path"], _reads(scope)
    linked = parse_qs(scope["query_string"].decode("latin-1")).get("key", [""])[0]
    given = linked or asked.get("authorization", "").removeprefix("Bearer ")
    if (local and not given) or (reads and path in REFUSAL_PATHS and not network.public):
        return None
    cookies = Request(scope).cookies
    gms, players = (cookies.get(network.cookie_name(role), "") for role in (Role.GM, Role.PLAYER))
    key = scope["state"]["key"] = given or (gms if network.role(gms) else players)
    role = network.role(key)
    if role is not Role.GM and gms and not network.role(gms) and not is_for_players(path):
        raise Refused(
            "the table has restarted, so the GM's link has changed. "
            "Open the new one, which is printed in its terminal. Nothing is lost."
        )
    if role is None:
        raise Refused("this table needs its secret link, which may have changed. Ask the GM for it.")
    seated = scope.get("method") == "POST" and _lies_under(path, SEAT_PATH)
    if role is Role.PLAYER and not (seated or (reads and is_for_players(path))):
        raise Refused(
            "that is for the GM. The players' link can only watch, and play from a seat.", "/players"
        )
    if local or not linked:
        return None
    return Cookie(
        network.cookie_name(role),
        value=linked,
        max_age=PLAYERS_COOKIE_SECONDS if role is Role.PLAYER else None,
        httponly=True,
        secure=network.secure,
        samesite="lax",
    )


def still_admitted(scope: Scope, network: Network | None) -> bool:
    """Whether the key that let a request in, if it needed one, has not been renewed since."""
    key = scope["state"].get("key")
    return not (network and key) or network.role(key) is not None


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
