"""`--lan` for real: a table and a phone in two network namespaces, joined by a cable and to nothing else."""

import json
import os
import re
import shutil
import subprocess
import sys
from contextlib import ExitStack, contextmanager

import pytest

pytestmark = pytest.mark.slow

TABLE, PHONE, PORT = "192.168.77.1", "192.168.77.2", 8642

DEVICE = """
import json, sys, httpx
client = httpx.Client(trust_env=False, timeout=60)
for line in sys.stdin:
    try:
        reply = client.request(**json.loads(line))
        print(json.dumps([reply.status_code, reply.text]), flush=True)
    except httpx.TransportError:
        print(json.dumps([None, ""]), flush=True)
"""
"""Makes the requests that it is sent, and keeps its cookies as a browser does."""


def ip(command):
    subprocess.run(["ip", *command.split()], check=True, capture_output=True)


@pytest.fixture
def namespaces():
    if not shutil.which("ip"):
        if os.environ.get("CI") and sys.platform == "linux":
            pytest.fail("CI must install iproute2")
        pytest.skip("needs iproute2")
    table, phone = (f"bladework-{os.getpid()}-{name}" for name in ("table", "phone"))
    with ExitStack() as made:
        try:
            for name in (table, phone):
                ip(f"netns add {name}")
                made.callback(ip, f"netns delete {name}")
            ip(f"-n {table} link add name eth0 type veth peer name eth0 netns {phone}")
        except subprocess.CalledProcessError as error:
            pytest.skip(f"needs root and a kernel with namespaces: {error.stderr.decode().strip()}")
        for name, address in ((table, TABLE), (phone, PHONE)):
            ip(f"-n {name} address add {address}/24 dev eth0")
            ip(f"-n {name} link set eth0 up")
            ip(f"-n {name} link set lo up")
        yield table, phone


@contextmanager
def python_in(namespace, *arguments):
    command = ["ip", "netns", "exec", namespace, sys.executable, *arguments]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8"
    ) as process:
        try:
            yield process
        finally:
            process.kill()


@contextmanager
def table_in(namespace, *arguments):
    """The players' link and the GM's, as the table prints them."""
    with python_in(namespace, "-m", "bladework", "table", "--lan", "--no-browser", *arguments) as process:
        links = (re.search(r"http://\S+key=\S+", line) for line in process.stdout)
        found = filter(None, links)
        yield next(found)[0], next(found)[0]


@contextmanager
def device_in(namespace):
    with python_in(namespace, "-c", DEVICE) as process:

        def ask(url, method="GET", **more):
            print(json.dumps({"method": method, "url": url, **more}), file=process.stdin, flush=True)
            return tuple(json.loads(process.stdout.readline()))

        yield ask


def test_a_player_on_another_machine_watches_through_a_restart(namespaces):
    machine, elsewhere = namespaces
    origin, browser = f"http://{TABLE}:{PORT}", {"accept": "text/html"}
    board = f"{origin}/players/board"
    with device_in(elsewhere) as phone, device_in(elsewhere) as tablet:
        with table_in(machine) as (link, gms_link):
            assert link.startswith(f"{origin}/players?key=")
            assert phone(board)[0] == 403
            assert "No fight yet" in phone(link)[1]
            tablet(gms_link)
            start = {"example": "flare-skirmish", "hidden": ["Ogre"], "seed": 1}
            view = json.loads(tablet(f"{origin}/api/fights", "POST", json=start)[1])
            fight, watching = f"{origin}/api/fights/{view['id']}", phone(board)
            assert ("Orc" in watching[1], "Ogre" in watching[1]) == (True, False)
            assert phone(fight)[0] == 403
        assert phone(board)[0] is None

        with table_in(machine) as (same_link, gms_link):
            assert (same_link, phone(board)) == (link, watching)
            assert tablet(fight)[0] == 403
            tablet(gms_link)
            note = {"type": "note", "text": "Thunder rolls.", "public": True}
            tablet(f"{fight}/actions", "POST", json={"version": view["version"], "action": note})
            assert "Thunder rolls." in phone(board)[1]

        with table_in(machine, "--new-link") as (new_link, _):
            status, page = phone(link, headers=browser)
            assert (status, page.startswith("<!doctype html>"), "Ask the GM" in page) == (403, True, True)
            assert "Thunder rolls." in phone(new_link)[1]
