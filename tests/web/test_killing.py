"""A real table is killed again and again, while the GM and two players race to answer."""

import re
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import chain
from random import Random

import httpx
import pytest

from tests.web.game_night import PLAYERS, TableProcess, faces_logged, health_of, keep_evening
from tests.web.seating import Player

pytestmark = pytest.mark.slow

HEALTH, KILLS = 900, 3


class Race:
    """Whoever answers a question gives the same faces, so the log that must come of it is known."""

    def __init__(self, table, fight):
        self.table, self.fight = table, fight
        self.players = {}
        for fighter, name in PLAYERS.items():
            self.players[fighter] = Player(table.api, name, fighter)
            table.api.post(f"/api/seats/claims/{table.get('seats')['claims'][0]['id']}").raise_for_status()
        self.faces = {fighter: {} for fighter in PLAYERS}
        self.taken, self.notes = [], []
        self.progress, self.over = threading.Semaphore(0), threading.Event()

    def action(self, question):
        if question["type"] == "choice":
            return {
                "type": "choose",
                "option": next(it["key"] for it in question["options"] if not it["reason"]),
            }
        random = Random(question["ticket"])
        faces = [random.randint(1, sides) for sides in question["sides"]]
        self.faces[question["fighter"]][question["ticket"]] = faces
        return {"type": "roll", "faces": faces}

    def insist(self, request):
        """The very same request, until the table replies."""
        while True:
            try:
                return request()
            except httpx.TransportError:
                assert not self.over.is_set(), "the table did not come back"
                time.sleep(0.05)

    def as_player(self, fighter):
        player = self.players[fighter]
        if question := self.insist(lambda: player.question):
            body = {"ticket": question["ticket"], "action": self.action(question)}
            if self.insist(lambda: player.post("/answers", **body)).raise_for_status().json()["taken"]:
                self.taken.append(question["ticket"])
                self.progress.release()
        else:
            time.sleep(0.01)

    def as_gm(self, random):
        version = self.insist(lambda: self.table.get(self.fight))["version"]
        fighter = random.choice(list(PLAYERS))
        question = self.insist(lambda: self.players[fighter].question)
        note = {"type": "note", "text": f"Note {random.random()}"}
        action = self.action(question) | {"fighter": fighter} if question else note
        body = {"version": version, "action": action}
        reply = self.insist(lambda: self.table.api.post(f"/api/{self.fight}/actions", json=body))
        assert reply.status_code in (200, 409), reply.text
        if reply.is_success:
            (self.taken if question else self.notes).append(question["ticket"] if question else note["text"])

    def keep_on(self, turn, *arguments):
        try:
            while not self.over.is_set():
                turn(*arguments)
        finally:
            self.progress.release(1_000)

    def act(self, **action):
        return self.table.post(
            f"{self.fight}/actions", version=self.table.get(self.fight)["version"], action=action
        )


def test_kills_lose_nothing_acknowledged_and_count_nothing_twice():
    random = Random(1)
    with closing(TableProcess()) as table, ThreadPoolExecutor(4) as pool:
        party, evening = keep_evening(table, "trollslayers", HEALTH, ghouls_health=HEALTH)
        race = Race(table, f"fights/{table.post(f'evenings/{evening}/next', seed=1)['id']}")
        race.act(type="note", text="Note 0")
        race.notes.append("Note 0")
        # Sam has the page open twice.
        racers = [pool.submit(race.keep_on, race.as_player, each) for each in (*PLAYERS, "Marda")]
        racers.append(pool.submit(race.keep_on, race.as_gm, Random(2)))
        try:
            for kill in range(KILLS + 1):
                for _ in range(random.randint(4, 8)):
                    assert race.progress.acquire(timeout=120)
                if kill < KILLS:
                    time.sleep(random.uniform(0, 0.03))
                    table.kill()
                    table.start_again()
        finally:
            race.over.set()
        for racer in racers:
            racer.result()

        # An initiative that was rolled early is logged only when the rest have been.
        while table.get(race.fight)["question"]["type"] == "roll":
            for fighter in PLAYERS:
                race.as_player(fighter)
        log = table.get(f"{race.fight}/log")
        assert set(Counter(race.taken).values()) == {1}
        for fighter, player in race.players.items():
            assert faces_logged(log, fighter) == list(chain(*race.faces[fighter].values())) != []
            assert player.fighters == [fighter]
        notes = Counter(each["text"] for each in log if each["text"].startswith("Note "))
        assert set(notes.values()) == {1}
        assert set(race.notes) <= set(notes)

        wounds = Counter()
        for name, points in re.findall(r"(?m)^(\w+) takes (\d+) damage", "\n".join(it["text"] for it in log)):
            wounds[name] += int(points)
        left = {fighter: HEALTH - wounds[fighter] for fighter in PLAYERS}
        assert health_of(table.get(f"parties/{party}/standing")["members"]) == left
        race.act(type="health", fighters=["foes"], to=-HEALTH)
        assert health_of(table.post(f"evenings/{evening}/next", paused=True)["fighters"]) == left
