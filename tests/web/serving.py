"""Ways to reach a table: in this process, or as the real command on a loopback port."""

import json
import re
import subprocess
import sys
import threading
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, lru_cache

import httpx
import uvicorn
from litestar.testing import TestClient

from bladework.journal.advising import live_advice
from bladework.journal.library import Library
from bladework.web import server
from bladework.web.app import create_app
from bladework.web.app_state import AppState

HERE = "http://127.0.0.1:8642"

_served = ContextVar("the AppState of the client that is asking")


@cache
def local_app():
    """Building the routes takes longer than most tests, so all tables without a network share one set."""
    app = create_app(AppState(Library()))
    app.dependencies["app_state"].dependency = _served.get
    app.on_shutdown.append(lambda: _served.get().close())
    return app


_networked_app = lru_cache(maxsize=1)(create_app)
"""The guard is made for one network. The GM's client and the players' share it."""


def client_of(app_state=None, base_url=HERE, peer="127.0.0.1"):
    """An in-process client. `peer` is the address that its requests seem to come from."""
    app_state = app_state or AppState(Library())
    # A worker would take a second to start, and would not see what a test has patched.
    app_state.analyse = live_advice.here
    return TestClient(_app_of(app_state, peer), base_url=base_url)


def _app_of(app_state, peer):
    app = _networked_app(app_state) if app_state.network or app_state.allowed_origins else local_app()

    async def from_peer(scope, receive, send):
        scope["client"] = (peer, 50000)
        _served.set(app_state)
        await app(scope, receive, send)

    return from_peer


@contextmanager
def threaded_table(app_state, listener=None):
    """A client for a server in this process. Unlike `client_of`, it can read a stream that has not ended."""
    app_state.analyse = live_advice.here
    config = uvicorn.Config(_app_of(app_state, "127.0.0.1"), lifespan="off", ws="none", log_config=None)
    running = server.Server(config, app_state.changes)
    with listener or server.listen(0, False) as listener:
        address = f"http://127.0.0.1:{listener.getsockname()[1]}"
        thread = threading.Thread(target=running.run, args=([listener],), daemon=True)
        thread.start()
        try:
            with httpx.Client(base_url=address, timeout=30, trust_env=False, verify=False) as client:
                yield client
        finally:
            running.should_exit = True
            thread.join()


@contextmanager
def events_of(client, path, **more):
    """The data of each event that a stream sends."""
    with client.stream("GET", path, **more) as response:
        assert response.status_code == 200, response.read()
        yield (json.loads(line[6:]) for line in response.iter_lines() if line.startswith("data: "))


@contextmanager
def real_table(*arguments):
    """The process, and a client for the address that it prints."""
    command = [sys.executable, "-m", "bladework", "table", "--port", "0", "--no-browser", *arguments]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as process:
        try:
            address = re.search(r"http://127\.0\.0\.1:\d+", process.stdout.readline())[0]
            with httpx.Client(base_url=address, timeout=120, trust_env=False) as client:
                yield process, client
        finally:
            process.kill()


def act(client, view, kind, **fields):
    body = {"version": view["version"], "action": {"type": kind, **fields}}
    return client.post(f"/api/fights/{view['id']}/actions", json=body)


def started(client, **body):
    response = client.post("/api/fights", json={"seed": 1, **(body or {"example": "fisticuffs-duel"})})
    assert response.status_code == 201, response.text
    return response.json()
