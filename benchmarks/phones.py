"""An answer with ten phones watching, against the same answer with none.

Two real tables play one fight, turn about. The cost is all the CPU time of a table's process. Each answer
has reached every phone before the next is given, so no push is saved by skipping it.
"""

import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from itertools import product
from pathlib import Path
from typing import Any

import httpx
import psutil

from benchmarks.measure import Ratio
from bladework import encounter
from bladework.journal.library import Library

FIGHTS = {"4 against 6": "flare-skirmish", "a fight on a map": "flare-ford"}
PHONES, ANSWERS, WARM_UP = 10, 100, 5
PAUSE = 0.05
"""Seconds after each answer, for the work on one that the players do not see."""
STREAM = "/players/events"
"""What a phone's page follows. Each event holds all that it draws, so it fetches nothing more."""


class Table:
    def __init__(self, process: psutil.Process, address: str, home: Path, running: ExitStack) -> None:
        self.process, self.address, self.running = process, address, running
        self.library, self.gm = Library(home / "fights"), self.client()
        self.phones: list[Iterator[str]] = []
        self.view: dict[str, Any] = {}

    def client(self) -> httpx.Client:
        client = httpx.Client(base_url=self.address, timeout=60, trust_env=False, verify=False)
        return self.running.enter_context(client)

    def start(self, example: str) -> None:
        written = encounter.read(example)
        for fighter in written["fighters"]:
            fighter["health"] = 500
        self.view = (
            self.gm.post("/api/fights", json={"encounter": written, "seed": 0}).raise_for_status().json()
        )

    def watch(self, seated: bool) -> None:
        """With `seated`, each of the party has a phone of its own, and the other phones' claims wait."""
        phone = self.client()
        if seated:
            party = [each["name"] for each in self.view["fighters"] if each["side"] == self.view["party"]]
            claim = {"name": "A player", "fighters": [party[len(self.phones) % len(party)]]}
            phone.post("/api/players/seat", json=claim).raise_for_status()
            if len(self.phones) < len(party):
                self.gm.post(f"/api/seats/claims/{self.gm.get('/api/seats').json()['claims'][0]['id']}")
        lines = self.running.enter_context(phone.stream("GET", STREAM)).raise_for_status().iter_lines()
        self.phones.append(events := (line for line in lines if line.startswith("data: ")))
        next(events)

    def answer(self) -> None:
        question, live = self.view["question"], self.library.open(self.view["id"])
        action = (
            {"type": "choose", "option": question["default"]} if "options" in question else {"type": "roll"}
        )
        before, sent = live.players_view(), {"version": self.view["version"], "action": action}
        self.view = self.gm.post(f"/api/fights/{live.id}/actions", json=sent).raise_for_status().json()
        if live.players_view() != before:
            for events in self.phones:
                next(events)
        time.sleep(PAUSE)

    def spent(self) -> float:
        times = self.process.cpu_times()
        return float(times.user + times.system)


@contextmanager
def table() -> Iterator[Table]:
    command = [sys.executable, "-m", "bladework", "table", "--port", "0", "--no-browser"]
    with ExitStack() as running:
        home = running.enter_context(tempfile.TemporaryDirectory())
        process = running.enter_context(
            subprocess.Popen(
                command, env=os.environ | {"BLADEWORK_HOME": home}, stdout=subprocess.PIPE, text=True
            )
        )
        running.callback(process.kill)
        assert process.stdout
        (address,) = re.findall(r"http://[\d.:]+", process.stdout.readline())
        yield Table(psutil.Process(process.pid), address, Path(home), running)


def run() -> Iterator[Ratio]:
    for (name, example), seated in product(FIGHTS.items(), (False, True)):
        with table() as watched, table() as alone:
            tables = (watched, alone)
            for each in tables:
                each.start(example)
            for _ in range(PHONES):
                watched.watch(seated)
            for each in tables * WARM_UP:
                each.answer()
            starts = [each.spent() for each in tables]
            for each in tables * ANSWERS:
                each.answer()
            ours, theirs = (
                (each.spent() - start) / ANSWERS for each, start in zip(tables, starts, strict=True)
            )
            assert watched.view["log"] == alone.view["log"]
        phones = "ten phones with seats" if seated else "ten phones watching"
        yield Ratio(f"an answer in {name}, {phones}", "with none", ours, theirs, at_most=2)
