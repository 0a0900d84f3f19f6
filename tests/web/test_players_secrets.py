"""Two fights that differ only in what is secret look the same to the players, in every game."""

import re
from itertools import product
from random import Random

import pytest

from bladework.engine import IDLE, Asks
from bladework.engine.grid.walking import Walking
from bladework.engine.played import PlayedTable
from bladework.journal import players
from bladework.journal.views import RollView
from bladework.rulebook import rulebook_of
from tests.journal.adventuring import GUARD, MAGE, ORCS, at_the_table, idle_until, used
from tests.journal.playing import GAMES, MAPPED
from tests.web.serving import client_of
from tests.web.twins import pair

QUESTIONS = 30


@pytest.fixture(autouse=True)
def _same_lots(monkeypatch):
    """A lot would depend on how many steps there have been, and on who else is in it."""
    monkeypatch.setattr(PlayedTable, "lot", lambda table, items: items[table._settle(len(items) - 1)])
    # So would a side's liking for its left or its right.
    monkeypatch.setattr(Walking, "hand", lambda walking, fighter: 1)


def answer_alike(twins, random):
    question = twins[0].view.question
    if isinstance(question, RollView):
        faces = [random.randint(1, sides) for sides in question.sides]
        for twin in twins:
            twin.do("roll", faces=faces)
        return
    options = [twin.open_options() for twin in twins]
    shared = [each for each in options[0] if each in options[1]]
    choice = shared[0] if random.random() < 0.5 else random.choice(shared)
    for twin, keys in zip(twins, options, strict=True):
        twin.do("choose", option=keys[choice], note=str(twin.random.random()) if choice == IDLE else "")


def pages(twin):
    with client_of(twin.app_state) as client:
        paths = ("/players", "/players/board", "/players/rules", "/api/players", "/api/players/rulebook")
        return [client.get(path).raise_for_status().text for path in paths]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "seed", "mapped"),
    [*product(GAMES, [0], [False]), *((game, 1, game in MAPPED) for game in GAMES)],
)
def test_secrets_make_no_difference_to_the_players_view_or_pages(game, seed, mapped, tmp_path):
    random, twins = Random(seed), pair(tmp_path, game, seed, mapped)
    a, b = twins
    copies = random.sample(range(QUESTIONS), 2)
    for number in range(QUESTIONS):
        if number:
            answer_alike(twins, random)
        # At the same moments, since any edit has a game take stock of simultaneous blows.
        edits = random.random() < 0.2
        for twin in twins:
            if edits:
                twin.edit_in_secret()
            if twin.random.random() < 0.15:
                twin.write_in_secret()
            assert not any(view.prompt for view in twin.play_the_secret_turns())
            if number in copies:
                twin.add(False, copy=twin.cast[2])
                twin.play_the_secret_turns()
        assert a.seen() == b.seen()
        assert a.asked() == b.asked()
    assert pages(a) == pages(b)

    before = [card["name"] for card in a.seen()["fighters"]]
    for twin in twins:
        twin.reveal_a_mook()
        names = [card["name"] for card in twin.seen()["fighters"]]
        assert names == [*before, f"Mook {len(before) - 2}"]
        assert [
            twin.view.fighters[id].players_name or twin.view.fighters[id].name for id in twin.cast
        ] == names


@pytest.mark.parametrize("game", GAMES)
def test_a_hidden_attacker_shows_only_in_what_the_party_suffers(game, tmp_path):
    ambushed, spared = twins = pair(tmp_path, game, 0)
    ambushed.set_an_ambush()

    def beyond_the_party(twin):
        view = twin.seen()
        log = [each for each in view["log"] if not each["text"].startswith(("Hero is ", "Squire is "))]
        return {
            **view,
            "log": log,
            "fighters": [each for each in view["fighters"] if each["side"] != "heroes"],
        }

    def is_hurt(twin):
        return any(card.health < card.full_health for card in twin.view.fighters if card.side == "heroes")

    for _ in range(300):
        for twin in twins:
            assert not any(view.prompt for view in twin.play_the_secret_turns())
        while getattr(ambushed.view.question, "label", "") == "soak":
            ambushed.do("roll", total=0)
            ambushed.play_the_secret_turns()
        assert beyond_the_party(ambushed) == beyond_the_party(spared)
        if is_hurt(ambushed):
            break
        for twin in twins:
            if isinstance(question := twin.view.question, RollView):
                twin.do("roll", faces=[2] * len(question.sides))
            else:
                twin.do("choose", option=IDLE if question.asks is Asks.ACTION else question.default)
    assert (is_hurt(ambushed), is_hurt(spared)) == (True, False)


def test_those_yet_to_arrive_appear_then_and_renumber_nobody():
    late, here = ORCS | {"count": 2, "arrives": 2}, ORCS | {"count": 2}
    gm = at_the_table(MAGE, late, here, GUARD | {"name": "Spy", "side": "cult", "arrives": 2})
    gm.do("health", fighter="Orc 3", change=-1).do("remove", fighter="Spy")
    gm.do("add", fighter=GUARD | {"name": "Rider", "side": "foes", "arrives": 9})

    def seen():
        return [(card.name, card.wounds) for card in gm.live.players_view().fighters[1:]]

    assert seen() == [("Orc 1", "hurt"), ("Orc 2", "")]
    assert not re.search("Orc [34]|absent|arrive", gm.players)
    for _ in range(2):
        idle_until(gm, lambda gm, round=gm.view.round: gm.view.round > round)
        assert seen() == [("Orc 1", "hurt"), ("Orc 2", ""), ("Orc 3", ""), ("Orc 4", "")]
    assert "Orc 4 arrives." in gm.players
    assert not re.search("Spy|cult|Rider", gm.players)


@pytest.mark.parametrize("hidden", [False, True])
def test_a_monsters_power_shows_only_as_it_is_seen_to_be_used(hidden):
    witch = MAGE | {"name": "Witch", "side": "foes", "hidden": hidden}
    gm = at_the_table(GUARD | {"powers": ["tonic"]}, witch, ORCS)
    book = str(rulebook_of(players.rules(gm.live.standing().runner)))
    assert ("Tonic" in book, "Blast" in book, "blast" in gm.players) == (True, False, False)
    view = used(gm, "blast", "Witch").live.players_view()
    assert view.prompt == (None if hidden else "Guard rolls 2d6 for dexterity save.")
    view = gm.say("1 2", "3 4").live.players_view()
    lines = [each.text for each in view.log if re.search("blast|save|damage", each.text)]
    assert not any(re.search(r"left|blast damage", line) for line in lines)
    assert lines == [] if hidden else {"Witch uses blast on Guard.", "Guard takes 7 damage."} <= set(lines)
    assert [(card.health, [each.left for each in card.powers]) for card in view.fighters[:2]] == [
        (23, [1]),
        (None, []),
    ]
