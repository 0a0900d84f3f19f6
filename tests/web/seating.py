"""A table with players at it, through the HTTP API."""

from tests.web.serving import act, started

SEAT = "/api/players/seat"


class Player:
    """It sends its secret as a bot does, so that several can share one client."""

    def __init__(self, client, name, *fighters):
        self.client = client
        reply = client.post(SEAT, json={"name": name, "fighters": fighters})
        assert reply.status_code == 200, reply.text
        client.cookies.clear()
        self.secret = reply.json()["secret"]
        self.headers = {"authorization": f"Bearer {self.secret}"}

    def get(self, path="", **query):
        return self.client.get(SEAT + path, headers=self.headers, params=query)

    def post(self, path, **body):
        return self.client.post(SEAT + path, headers=self.headers, json=body)

    @property
    def seat(self):
        return self.get().json()

    @property
    def fighters(self):
        return [each["name"] for each in self.seat["fighters"]]

    @property
    def question(self):
        return next(iter(self.seat["questions"]), None)

    def send(self, kind, ticket=None, **fields):
        return self.post(
            "/answers", ticket=ticket or self.question["ticket"], action={"type": kind, **fields}
        )

    def answer(self, kind, ticket=None, **fields):
        """Whether it was taken."""
        reply = self.send(kind, ticket, **fields)
        assert reply.status_code == 200, reply.text
        return reply.json()["taken"]


class Table:
    def __init__(self, client, encounter, **seating):
        self.client = client
        self.id = started(client, encounter=encounter, **seating)["id"]

    @property
    def view(self):
        return self.client.get(f"/api/fights/{self.id}").json()

    @property
    def seats(self):
        return self.client.get("/api/seats").json()

    @property
    def log(self):
        return [each["text"] for each in self.client.get(f"/api/fights/{self.id}/log").json()]

    def do(self, kind, **fields):
        reply = act(self.client, self.view, kind, **fields)
        assert reply.status_code == 200, reply.text
        return reply.json()

    def seat(self, name, *fighters):
        player = Player(self.client, name, *fighters)
        self.client.post(f"/api/seats/claims/{self.seats['claims'][-1]['id']}").raise_for_status()
        return player

    def until(self, player, wanted):
        """The GM takes the defaults until the player is asked for this topic or roll, and gives that."""
        for _ in range(200):
            if (asked := player.question) and wanted in (asked.get("topic"), asked.get("label")):
                return asked
            question = self.view["question"]
            if question and question["type"] == "choice":
                self.do("choose", option=question["default"])
            else:
                self.do("roll" if question else "proceed")
        raise AssertionError("the fight never got there")
