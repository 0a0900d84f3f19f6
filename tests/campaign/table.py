"""A GM with a small campaign of Trollslayers, who does everything through the HTTP API."""

from tests.journal.adventuring import GUARD, MAGE, POWERS
from tests.web.serving import act

COMPANY = {
    "system": "trollslayers",
    "title": "The Company",
    "fighters": [MAGE, GUARD],
    "rules": {"powers": POWERS},
}
OGRE = {
    "system": "trollslayers",
    "fighters": [{"name": "Ogre", "side": "foes", "health": 40, "weapons": ["club"], "powers": ["roar"]}],
    "rules": {"powers": {"roar": {"target": "foe", "range": 30, "harm": 2, "uses": 1}}},
}
RAT = {"name": "Rat", "side": "foes", "health": 2}


class Table:
    def __init__(self, client):
        self.client = client

    def ask(self, method, path, body=None):
        response = self.client.request(method, path, json=body)
        assert response.is_success, response.text
        return (
            response.json()
            if "json" in response.headers.get("content-type", "") and response.content
            else response.text
        )

    def get(self, path):
        return self.ask("GET", path)

    def post(self, path, body=None):
        return self.ask("POST", path, body or {})

    def refusal(self, method, path, body=None):
        response = self.client.request(method, path, json=body)
        assert 400 <= response.status_code < 500, response.text
        return response.json()["error"]

    def party(self, keys=COMPANY):
        self.kept = self.post("/api/parties", keys)
        self.address = f"/api/parties/{self.kept['id']}"
        return self.kept

    def edit(self, address, change):
        kept = self.get(address)
        change(kept["contents"])
        self.ask("PUT", address, {"stamp": kept["stamp"], "contents": kept["contents"]})

    def against(self, *foes, **keys):
        system = self.kept["contents"]["system"]
        return {"system": system, "fighters": [{"from": self.kept["reference"]}, *(foes or [RAT])], **keys}

    def fight(self, *foes, **seating):
        body = {"encounter": self.against(*foes), "paused": True, "seed": 1, **seating}
        return self.post("/api/fights", body)["id"]

    def do(self, fight, kind, **fields):
        response = act(self.client, self.get(f"/api/fights/{fight}"), kind, **fields)
        assert response.is_success, response.text
        return response.json()

    def hurt(self, fight, who, by):
        self.do(fight, "health", fighter=who, to=self.cards(fight)[who]["health"] - by)

    def win(self, fight):
        for name, card in self.cards(fight).items():
            if card["side"] == "foes":
                self.do(fight, "health", fighter=name, to=-99)
        assert self.get(f"/api/fights/{fight}")["outcome"]

    def cards(self, fight):
        return {each["name"]: each for each in self.get(f"/api/fights/{fight}")["fighters"]}

    def standing(self):
        return self.get(f"{self.address}/standing")

    def health(self):
        return [each["health"] for each in self.standing()["members"]]

    def rest(self, **how):
        self.post(f"{self.address}/rest", how)

    def evening(self, *fights):
        """Each is an encounter's fighters, or `rest`."""
        planned = []
        for at, fighters in enumerate(fights):
            if fighters != "rest":
                keys = {"system": "trollslayers", "title": f"Room {len(planned) + 1}", "fighters": fighters}
                name = self.post("/api/kept-encounters", keys)["reference"]
                planned.append({"encounter": name, "rest": bool(at) and fights[at - 1] == "rest"})
        keys = {"title": "Friday", "party": self.kept["reference"], "fights": planned}
        return f"/api/evenings/{self.post('/api/evenings', keys)['id']}"
