"""Other sites: reading a site's address as a browser writes it, and letting one call the API."""

import re
from ipaddress import ip_address
from urllib.parse import urlsplit

from litestar.datastructures import Headers

from bladework.engine import BadInput

PORTS = {"http": 80, "https": 443}
PREFLIGHT_SECONDS = 600


def origin_of(url: str, option: str) -> str:
    """`HTTPS://Table.example:443/` is `https://table.example`. `option` is named in any complaint."""

    def bad(why: str) -> BadInput:
        return BadInput(f"{option} {url[:200]!r} {why}")

    if "*" in url:
        raise bad("has a wildcard. Name the site in full.")
    if not url.strip().lower().startswith(("http://", "https://")):
        raise bad("must start with https:// or http://, as in https://table.example.com.")
    try:
        parts = urlsplit(url.strip())
        host, port = _host(parts.hostname or ""), parts.port
    except ValueError:
        raise bad("needs a host's name or address, and a port from 1 to 65535 if it has one.") from None
    if port == 0:
        raise bad("needs a port from 1 to 65535.")
    origin = f"{parts.scheme}://{host}{'' if port in (None, PORTS[parts.scheme]) else f':{port}'}"
    if "@" in parts.netloc:
        raise BadInput(f"{option} takes no user name or password. Give only the site, {origin}.")
    if parts.path.strip("/") or parts.query or parts.fragment:
        raise bad(f"has more after its host. It must be a whole site, such as {origin}, with no path.")
    return origin


def _host(name: str) -> str:
    if ":" in name:
        return f"[{ip_address(name)}]"
    name = name.encode("idna").decode()
    if not re.fullmatch(r"[\w.-]+", name):
        raise ValueError(name)
    return name


def reading_headers(origin: str) -> dict[str, str]:
    """They let that site's scripts read a reply. None allows credentials, so a browser sends no cookies."""
    return {
        "access-control-allow-origin": origin,
        "access-control-expose-headers": "bladework-warnings, content-disposition",
    }


def preflight_headers(asked: Headers) -> dict[str, str]:
    """The answer to a browser that asks whether it may send a request."""
    return {
        "access-control-allow-methods": "GET, POST, PUT, PATCH, DELETE",
        "access-control-allow-headers": asked.get("access-control-request-headers", ""),
        "access-control-allow-private-network": "true",
        "access-control-max-age": str(PREFLIGHT_SECONDS),
    }
