import html
import json
import re

import pytest

from bladework import encounter
from bladework.engine.grid.board import board_of
from bladework.web.pages.builder.draft_check import check_draft
from bladework.web.pages.builder.ready_maps import READY
from tests.web.serving import started

MAPPED = [name for name in encounter.game_names() if encounter.game(name).map_rules]
ROWS = "......\n..#...\n......\n"


def duel(first=(), second=(), **keys):
    fighters = [
        {"name": "Hild", "side": "party", "at": "A1", **dict(first)},
        {"name": "Orc", "side": "foes", "at": "F2", **dict(second)},
    ]
    return {"system": "trollslayers", "map": {"rows": ROWS}, "fighters": fighters, **keys}


def ground(client, draft, **body):
    return client.post("/build/ground", json={"encounter": draft, **body}).json()


def paths(client, draft):
    form = client.post("/build/form", json=draft).json()["html"]
    return {tuple(json.loads(html.unescape(each))) for each in re.findall('data-path="(.*?)"', form)}


def drawn(client, draft):
    """The square of each token by its name, and the squares that are marked as wrong."""
    svg = html.unescape(client.post("/build/map", json=draft).text)
    tokens = re.findall(r'data-box="\[(\d+),(\d+),\d\]">\s*<title>(.*?)<', svg)
    faults = re.findall(r'class="fault" transform="translate\((\d+) (\d+)', svg)
    return {name: (int(x), int(y)) for x, y, name in tokens}, [
        (int(x) // 40, int(y) // 40) for x, y in faults
    ]


@pytest.mark.parametrize("game", MAPPED)
def test_each_ready_map_gives_a_fight_and_taking_it_away_gives_back_the_encounter(client, game):
    draft = client.post("/build/form", json=encounter.read(f"{game}-skirmish")).json()["draft"]
    positions = {each.get("name", each.get("creature")): each.get("position") for each in draft["fighters"]}
    for name, ready in READY.items():
        laid = ground(client, draft, ready=name)
        fight, board = encounter.build(laid), board_of(ready.rows)
        walkable = board.region(fight.entrants[0].position, 1)
        assert all(walkable >> each.position & 1 for each in fight.entrants)
        party, foes = (
            [board.x[each.position] for each in fight.entrants if (each.side == fight.party) is ours]
            for ours in (True, False)
        )
        assert max(party) < min(foes), name
    assert ground(client, laid, positions=positions) == draft


def test_a_map_that_was_always_there_leaves_its_distances_behind(client):
    bare = ground(client, duel({"facing": "north"}, {"count": 2}))
    assert [each.position for each in encounter.build(bare).entrants] == [0, 25, 25]


def test_the_form_asks_for_squares_or_positions_and_never_both(client):
    on_a_map = {
        ("fighters", 0, "at"),
        ("fighters", 0, "facing"),
        ("rules", "wall_harm"),
        ("rules", "drop_harm"),
    }
    position = {("fighters", 0, "position")}
    assert paths(client, duel()) & (on_a_map | position) == on_a_map
    assert paths(client, ground(client, duel())) & (on_a_map | position) == position


def test_copies_are_drawn_where_the_fight_puts_them_whatever_else_is_wrong(client):
    draft, board = duel(second={"count": 4}), board_of(tuple(ROWS.split()))
    expected = {e.name: (board.x[e.position], board.y[e.position]) for e in encounter.build(draft).entrants}
    draft["fighters"][1]["health"] = "many"
    assert drawn(client, draft) == (expected, [])


@pytest.mark.parametrize(
    ("draft", "path", "words", "faults"),
    [
        (duel({"at": "c2"}), ("fighters", 0, "at"), "C2 is a wall", [(2, 1)]),
        (duel(second={"at": "A1"}), ("fighters", 1, "at"), "Hild is already at A1", [(0, 0)]),
        (duel({"at": "Z9"}), ("fighters", 0, "at"), "off the map", []),
        (duel({"at": ""}), ("fighters", 0, "at"), "nobody on this side", []),
        (duel(second={"count": 30}), ("fighters", 1, "at"), "no room", [(5, 1)]),
        (duel({"position": 0}), ("fighters", 0, "position"), "without a map", []),
        (duel(map={"Rows": "......\n.x....\n"}), ("map", "rows"), "B2 has the unknown mark", [(1, 1)]),
        (duel(map={"rows": "......\n.....\n......"}), ("map", "rows"), "F2 is missing", [(5, 1)]),
        (duel(map={"rows": "x.....\n......"}), ("map", "rows"), "A1 has the unknown mark", [(0, 0)]),
        (duel(map={}), ("map", "rows"), "write the rows", []),
        (duel(map={"rows": ROWS, "scale": 3}), ("map", "scale"), "means nothing", []),
        (duel(rules={"Wall harm": "much"}), ("rules", "wall_harm"), "dice", []),
    ],
)
def test_a_mistake_is_marked_at_its_field_and_its_square(client, draft, path, words, faults):
    (remark,) = check_draft(draft).remarks
    assert (remark.path, words in remark.problem, drawn(client, draft)[1]) == (path, True, faults)
    for fix in remark.fixes:
        draft["fighters"][fix.path[1]]["at"] = fix.value
        assert not check_draft(draft).remarks


def test_a_party_with_no_squares_is_placed_by_one_button():
    draft = duel({"at": "", "count": 3}, {"at": ""})
    for remark in check_draft(draft).remarks:
        draft["fighters"][remark.path[1]]["at"] = remark.fixes[0].value
    assert len({each.position for each in encounter.build(draft).entrants}) == 4


def test_a_newcomer_is_asked_for_a_square(client):
    url = f"/fights/{started(client, encounter=duel())['id']}/newcomer"
    form = client.post(url, json={}).json()["html"]
    assert ('id="fighter/at"' in form, 'id="fighter/position"' in form) == (True, False)
    for at, words in (("A1", "Hild is already"), ("C2", "C2 is a wall"), ("C3", "data-figures")):
        text = client.post(f"{url}/check", json={"fighter": {"name": "Wolf", "side": "foes", "at": at}}).text
        assert (words in text, "mistake" in text) == (True, at != "C3")
