"""Puts the application on a port."""

import errno
import os
import socket
from ipaddress import IPv4Address, IPv4Network

import ifaddr
import uvicorn

from bladework.engine import BadInput
from bladework.web.app import create_app
from bladework.web.app_state import AppState
from bladework.web.changes import Changes


def listen(port: int, lan: bool) -> socket.socket:
    """From here on connections queue up, so a browser may be opened before the server runs."""
    try:
        if port and _answers(port):
            raise OSError(errno.EADDRINUSE, os.strerror(errno.EADDRINUSE))
        listener = socket.create_server(("0.0.0.0" if lan else "127.0.0.1", port))
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            problem = "is in use, perhaps by another `bladework table`"
        else:
            problem = f"cannot be used: {error.strerror}"
        raise BadInput(f"port {port} {problem}. Choose another with --port, or any with --port 0.") from None
    # Without this, each reply's body waits some 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _answers(port: int) -> bool:
    """macOS and Windows let one program listen on every address and another on 127.0.0.1, at one port.
    Binding without `SO_REUSEADDR` would stop that on macOS, but also a restart for the next minute."""
    with socket.socket() as caller:
        # Windows takes seconds to report a refusal.
        caller.settimeout(0.2)
        return caller.connect_ex(("127.0.0.1", port)) == 0


def network_addresses() -> list[str]:
    """This machine's own addresses, the likeliest to be on a home network first."""
    own = (each.ip for adapter in ifaddr.get_adapters() for each in adapter.ips if each.is_IPv4)
    addresses = [each for each in map(IPv4Address, dict.fromkeys(own)) if not each.is_loopback]
    if not addresses:
        raise BadInput("--lan needs a network, and this machine is on none.")
    return [str(each) for each in sorted(addresses, key=_unlikeliness)]


def _unlikeliness(address: IPv4Address) -> tuple[bool, ...]:
    home, office = IPv4Network("192.168.0.0/16"), IPv4Network("10.0.0.0/8")
    return address not in home, address not in office, not address.is_private, address.is_link_local


class Server(uvicorn.Server):
    """Uvicorn waits for every reply to end before it stops, and a stream of events never would."""

    def __init__(self, config: uvicorn.Config, changes: Changes) -> None:
        super().__init__(config)
        self._changes = changes

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._changes.close()
        for connection in list(self.server_state.connections):
            # Its reader has stopped reading, as a sleeping phone does.
            if connection.transport.get_write_buffer_size():
                connection.transport.abort()
        await super().shutdown(sockets)


def serve(app_state: AppState, listener: socket.socket) -> None:
    """Run until interrupted."""
    # No proxy is trusted to say who is asking, and no log line may record a secret link.
    config = uvicorn.Config(
        create_app(app_state),
        proxy_headers=False,
        access_log=False,
        log_level="warning",
        ws="none",
        lifespan="off",
    )
    try:
        Server(config, app_state.changes).run([listener])
    finally:
        app_state.close()
