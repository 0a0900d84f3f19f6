"""A kept party's evening, and a real table that can be killed and started again on its port."""

from contextlib import ExitStack

import httpx

from bladework import encounter
from tests.web.serving import real_table

GAMES = ("flare", "storyteller", "dinky-dragons", "trollslayers", "action-points")
PLAYERS = {"Marda": "Sam", "Osric": "Kit"}
STENCH = {"when": "round", "target": "foes", "range": 60, "harm": 1, "uses": 1}
"""Whatever the dice do, the party leaves each fight with a wound."""
CRYPT = ["#######", "#.....#", "#..,..#", "#.....#", "#######"]


class TableProcess:
    def __init__(self):
        self._running = ExitStack()
        self.process, first = self._running.enter_context(real_table())
        self.api = httpx.Client(base_url=first.base_url, timeout=120, trust_env=False, verify=False)

    def kill(self):
        self._running.close()

    def start_again(self):
        self.process, _ = self._running.enter_context(real_table("--port", str(self.api.base_url.port)))

    def close(self):
        self.kill()
        self.api.close()

    def get(self, path):
        return self.api.get(f"/api/{path}").raise_for_status().json()

    def post(self, path, **body):
        reply = self.api.post(f"/api/{path}", json=body)
        assert reply.is_success, reply.text
        return reply.json()


def keep_evening(table, game, health, ghouls_health):
    """Two ghouls at the gate, and then one in the crypt. Gives the ids of the party and the evening."""
    duellist = encounter.read(f"{game}-duel")["fighters"][0]
    sheet = {key: duellist[key] for key in duellist if key not in ("maneuvers", "tactics")}
    members = [sheet | {"name": name, "side": "party", "health": health} for name in PLAYERS]
    ghoul = {
        "name": "Ghoul",
        "side": "foes",
        "health": ghouls_health,
        "tactics": "plain",
        "powers": ["stench"],
    }
    party = table.post("parties", system=game, title=f"The {game} company", fighters=members)
    monster = table.post(
        "monsters", system=game, fighters=[sheet | ghoul], rules={"powers": {"stench": STENCH}}
    )
    kept = {"from": monster["reference"]}
    rooms = [
        {"title": "The gate", "fighters": [kept | {"count": 2}]},
        {"title": "The crypt", "fighters": [kept | {"at": "E3"}], "map": {"rows": CRYPT}},
    ]
    fights = [
        {"encounter": table.post("kept-encounters", system=game, **each)["reference"]} for each in rooms
    ]
    evening = table.post("evenings", title=f"A night of {game}", party=party["reference"], fights=fights)
    return party["id"], evening["id"]


def health_of(fighters):
    return {each["name"]: each["health"] for each in fighters if each["name"] in PLAYERS}


def faces_logged(log, fighter):
    """Those of all the fighter's rolls, in order."""
    rolls = (each for each in log if each["kind"] == "roll" and each["text"].startswith(f"{fighter}'s "))
    return [face for each in rolls for face in each["faces"]]
