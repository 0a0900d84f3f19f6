"""Two fights that differ only in what is secret look the same from a seat, and take the same answers."""

from random import Random

import msgspec
import pytest

from bladework import encounter
from bladework.engine import IDLE, BadInput
from bladework.engine.grid.walking import Walking
from bladework.engine.played import PlayedTable
from bladework.journal.actions import Action, Seating
from bladework.journal.library import Library
from bladework.journal.seats import belief, odds
from bladework.journal.seats.own_actions import OwnAction
from bladework.web.app_state import AppState
from bladework.web.pages.rendering import drawn
from tests.web.test_players_secrets import answer_alike
from tests.web.twins import pair

QUESTIONS = 12
TOUGHER = {
    "flare": {"defense": 35, "protection": 6},
    "storyteller": {"stamina": 5, "dodge": 4, "melee": 4},
    "dinky-dragons": {"armor": "none", "body": 12, "combat": 3},
    "trollslayers": {"armor": "chain", "dexterity": 16},
    "action-points": {"agility": 4, "toughness": 4, "armor": "none"},
}


@pytest.fixture(autouse=True)
def _same_lots(monkeypatch):
    monkeypatch.setattr(PlayedTable, "lot", lambda table, items: items[table._settle(len(items) - 1)])
    monkeypatch.setattr(Walking, "hand", lambda walking, fighter: 1)


class Seated:
    def __init__(self, app_state, *fighters):
        self.app_state, self.phones = app_state, app_state.phones
        self.id, _ = self.phones.claim(None, "Sam", fighters)
        self.phones.settle(self.phones.gms_view().claims[0].id, consent=True)

    @property
    def questions(self):
        return self.phones.view(self.id).questions

    def seen(self):
        """The seat as JSON and as drawn, but for its tickets."""
        seat = self.phones.view(self.id)
        text = msgspec.json.encode(seat).decode() + drawn(
            "players/seat", seat=seat, view=self.phones.now().view
        )
        for each in seat.questions:
            text = text.replace(each.ticket, "")
        return text.replace("},{", "},\n{")

    def answer(self, at=0, **action):
        """True, or the words of the refusal."""
        try:
            return self.phones.answer(self.id, self.questions[at].ticket, msgspec.convert(action, OwnAction))
        except BadInput as refusal:
            return str(refusal)


def some_answer(question, random):
    if hasattr(question, "sides"):
        return {"type": "roll", "faces": [random.randint(1, sides) for sides in question.sides]}
    legal = [each.key for each in question.options if not each.reason and each.key != IDLE] or [IDLE]
    return {"type": "choose", "option": legal[0] if random.random() < 0.6 else random.choice(legal)}


@pytest.mark.parametrize(("game", "seed"), [(game, at % 2) for at, game in enumerate(TOUGHER)])
def test_secrets_make_no_difference_to_a_seat_its_tickets_or_its_refusals(game, seed, tmp_path):
    random, twins = Random(seed), pair(tmp_path, game, seed, mapped=seed % 2 == 0)
    seats = [Seated(twin.app_state, "Hero", "Squire") for twin in twins]
    answered = 0
    for _ in range(QUESTIONS):
        edits = random.random() < 0.15
        for twin, seat in zip(twins, seats, strict=True):
            twin.play_the_secret_turns()
            tickets = [each.ticket for each in seat.questions]
            if edits:
                twin.edit_in_secret()
            if twin.random.random() < 0.15:
                twin.write_in_secret()
            twin.play_the_secret_turns()
            assert [each.ticket for each in seat.questions] == tickets
        assert seats[0].seen() == seats[1].seen()
        if not (asked := seats[0].questions):
            answer_alike(twins, random)
            continue
        for stranger in ("Assassin", "Mook 9"):
            naming = (
                {"type": "roll", "faces": stranger}
                if hasattr(asked[0], "sides")
                else {"type": "choose", "target": stranger}
            )
            assert seats[0].answer(**naming) == seats[1].answer(**naming) is not True
        at = random.randrange(len(asked))
        action = some_answer(asked[at], random)
        for twin, seat in zip(twins, seats, strict=True):
            assert seat.answer(at, **action) is True
            twin.view = twin.app_state.library.open(twin.view.id).view()
            if twin.view.deed:
                twin.do("proceed")
        answered += 1
    assert answered >= 2


class Duel(Seated):
    """Aldric has a seat, and the GM runs everyone else by hand."""

    def __init__(self, home, game, foe=(), *others, **keys):
        written = encounter.read(f"{game}-duel")
        hero, rival = ({key: each[key] for key in each if key != "maneuvers"} for each in written["fighters"])
        hero, rival = (each | ({"at": at} if keys else {}) for each, at in ((hero, "B2"), (rival, "F2")))
        fighters = [hero, rival | dict(foe), *(rival | each for each in others)]
        app_state = AppState(Library(home / "fights"))
        self.fight = app_state.start(written | keys | {"fighters": fighters}, Seating(seed=1, paused=True)).id
        self.app_state = app_state
        self.do("control", fighters=list(range(len(fighters))), decides="person", rolls="person")
        self.do("proceed")
        super().__init__(app_state, "Aldric")

    @property
    def view(self):
        return self.app_state.library.open(self.fight).view()

    def do(self, kind, **fields):
        self.app_state.act(self.fight, self.view.version, msgspec.convert({"type": kind, **fields}, Action))

    def until_asked(self, **choices):
        """The others roll low, and do nothing but what is given for a topic."""
        while not self.questions:
            question = self.view.question
            if not question:
                self.do("proceed")
            elif hasattr(question, "sides"):
                self.do("roll", faces=[2 + at % 2 for at, _ in enumerate(question.sides)])
            else:
                legal = [each.key for each in question.options if not each.reason]
                quiet = IDLE if IDLE in legal else "none" if "none" in legal else legal[0]
                self.do("choose", option=choices.get(question.topic, quiet))
        return self.questions[0]


def attack_alike(duels, until, **choices):
    """Gives the last question."""
    for _ in range(30):
        asked, _ = (duel.until_asked(**choices) for duel in duels)
        assert duels[0].seen() == duels[1].seen()
        if until(asked):
            return asked
        if hasattr(asked, "sides"):
            action = {"type": "roll", "faces": [sides - at % 2 for at, sides in enumerate(asked.sides)]}
        else:
            legal = [each.key for each in asked.options if not each.reason]
            basic = encounter.game(duels[0].view.system).basic_attack
            action = {"type": "choose", "option": basic if basic in legal else legal[0]}
        assert [duel.answer(**action) for duel in duels] == [True, True]
    raise AssertionError("the fight never got there")


def is_the_attack(question):
    return getattr(question, "label", "") == "attack"


@pytest.mark.parametrize("game", TOUGHER)
def test_a_monsters_figures_show_in_no_question_up_to_the_roll_to_hit(game, tmp_path):
    duels = Duel(tmp_path / "a", game), Duel(tmp_path / "b", game, TOUGHER[game])
    assert attack_alike(duels, is_the_attack).against == "Brenna"


@pytest.mark.parametrize("game", TOUGHER)
def test_a_lurker_within_reach_adds_no_target_no_wait_and_no_odds(game, tmp_path):
    duels = Duel(tmp_path / "a", game), Duel(tmp_path / "b", game, {}, {"name": "Knife", "hidden": True})
    attack_alike(duels, lambda asked: getattr(asked, "topic", "") == "maneuver")
    alone, ambushed = (odds.odds(*each.phones.question(each.id, each.questions[0].ticket)) for each in duels)
    assert alone.options
    assert alone == ambushed
    for name in ("Knife", "Nobody"):
        assert {each.answer(type="choose", target=name) for each in duels} == {
            f"unknown fighter {name!r}. Choose from: Aldric, Brenna."
        }
    assert attack_alike(duels, is_the_attack).against == "Brenna"


@pytest.mark.parametrize(("game", "foe"), [*((game, {}) for game in TOUGHER), ("flare", {"hidden": True})])
def test_a_lurker_on_the_way_leaves_no_hole_in_the_reach(game, foe, tmp_path):
    ground = {"map": {"rows": ["." * 8] * 3}}
    duels = [
        Duel(tmp_path / at, game, foe, {"name": "Knife", "hidden": True, "at": at}, **ground)
        for at in ("H3", "C2")
    ]
    asked = attack_alike(duels, lambda asked: getattr(asked, "reach", None))
    assert "C2" in asked.reach.squares
    assert "ask the GM" in duels[1].answer(type="choose", square="C2")


def test_nor_does_it_where_the_step_would_go_another_way_without_the_lurker(tmp_path, monkeypatch):
    knife = {"name": "Knife", "hidden": True, "at": "C2"}
    duel = Duel(tmp_path, "trollslayers", {}, knife, map={"rows": ["." * 8] * 3})
    monkeypatch.setattr(belief, "WAYS_TO_VANISH", ())
    while not getattr(asked := duel.until_asked(), "reach", None):
        duel.answer(type="roll")
    assert "C2" in asked.reach.squares


def test_a_feint_is_met_as_the_strike_that_it_seems(tmp_path):
    duels = [Duel(tmp_path / name, "storyteller") for name in ("strike", "feint")]
    for duel, maneuver in zip(duels, ("strike", "feint"), strict=True):
        while getattr(asked := duel.until_asked(maneuver=maneuver), "topic", "") != "defense":
            roll = {"type": "roll", "total": 0}
            duel.answer(**(roll if hasattr(asked, "sides") else {"type": "choose", "option": IDLE}))
    assert "feint" in str(duels[1].view.log)
    for _ in ("defense", "defense-dice"):
        assert duels[0].seen() == duels[1].seen()
        priced = [odds.odds(*each.phones.question(each.id, each.questions[0].ticket)) for each in duels]
        assert priced[0] == priced[1]
        option = [each.key for each in duels[0].questions[0].options if not each.reason][-1]
        assert [duel.answer(type="choose", option=option) for duel in duels] == [True, True]
