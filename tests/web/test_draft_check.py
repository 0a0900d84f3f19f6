"""What the builder says of a draft, and the figures that its forms show in grey."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bladework import encounter
from bladework.encounter.house_rules import HouseRules
from bladework.engine import BadInput
from bladework.engine.shapes import figures_in, written
from bladework.web.pages.builder import forms
from bladework.web.pages.builder.draft_check import check_draft
from bladework.web.pages.builder.drafts import tidy
from bladework.web.pages.builder.rule_forms import rules_form
from tests.web.serving import act, started

GAMES = encounter.game_names()


def draft(*fighters, game="flare", **keys):
    usual = [{"name": "Marda", "side": "heroes"}, {"name": "Orc", "side": "raiders"}]
    more = [*fighters, *[{}] * (2 - len(fighters))]
    return {"system": game, "fighters": [a | b for a, b in zip([*usual, {}], more, strict=False)], **keys}


def said(written):
    return {each.path: f"{each.label}: {each.problem}" for each in check_draft(written).remarks}


def test_every_mistake_stands_at_its_own_field_under_the_forms_label():
    weapons = [
        {"name": "sord", "rank": 999},
        {"name": "mace", "rank": "x"},
        {"name": "dagger", "damage": "d"},
    ]
    wrong = {"health": "lots", "count": 0, "weapons": weapons, "tactics": ["grate-blow"], "typo": 1}
    found = said(draft({}, wrong, title="x" * 200))
    assert {path[2:] or path: words.partition(":")[0] for path, words in found.items()} == {
        ("title",): "Title",
        ("health",): "Health",
        ("count",): "Copies",
        ("typo",): "typo",
        ("tactics",): "Tactics",
        ("weapons", 0, "name"): "Weapons 1, Name",
        ("weapons", 0, "rank"): "Weapons 1, Rank",
        ("weapons", 1, "rank"): "Weapons 2, Rank",
        ("weapons", 2, "damage"): "Weapons 3, Damage",
    }
    assert found["fighters", 1, "health"] == "Health: expected a whole number, not 'lots'."


def test_mistakes_after_a_weapon_that_is_left_out_keep_their_rows():
    found = said(draft({"weapons": [{"name": "sord"}, {"rank": 1}, {"name": "mace", "rank": "x"}]}))
    assert [path[3:] for path in found] == [(0, "name"), (1, "name"), (2, "rank")]


def test_a_games_own_objections_come_together_but_not_those_that_a_misread_figure_causes():
    heavy = {"body": 1, "armor": "plate", "weapons": [{"name": "broadsword"}], "race": "dwarff"}
    assert {path[2] for path in said(draft(heavy, game="dinky-dragons"))} == {"armor", "weapons", "race"}
    strong = {"strength": "lots", "weapons": [{"name": "great sword"}]}
    assert list(said(draft(strong, game="storyteller"))) == [("fighters", 0, "strength")]


def test_a_message_for_a_file_is_put_in_the_forms_words():
    weak = draft(
        {"class": "warrior", "strength": 3}, game="trollslayers", rules={"minimum_attributes": "refuse"}
    )
    (words,) = said(weak).values()
    assert words.startswith("Strength: ")
    assert words.endswith("set minimum attributes to note under House rules.")


@pytest.mark.parametrize("game", GAMES)
def test_a_mistake_blanks_no_other_card(game):
    written = encounter.read(f"{game}-duel")
    sound = check_draft(written).figures
    del written["fighters"][1]["name"]
    found = check_draft(written)
    assert [(each.path, each.owner) for each in found.remarks] == [(("fighters", 1, "name"), "Fighter 2")]
    assert list(found.figures) == [0]
    assert found.figures[0][:2] == sound[0][:2]


anything = st.recursive(
    st.sampled_from([None, True, -1, 7, "", "x", "mace", "mace, x", "strike"]),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["name", "1", "rank"]), inner)
    ),
    max_leaves=4,
)


@given(game=st.sampled_from(GAMES), data=st.data())
def test_a_draft_is_stopped_just_when_it_cannot_be_built(game, data):
    keys = st.sampled_from(encounter.fighter_type(encounter.game(game)).__struct_encode_fields__)
    written, _ = tidy(draft(data.draw(st.dictionaries(keys, anything, max_size=3)), game=game))
    if any(each.blocks for each in check_draft(written).remarks):
        with pytest.raises(BadInput):
            encounter.build(written)
    else:
        assert encounter.build(written).entrants


def test_a_kept_encounter_with_like_sides_opens_whole(client):
    kept = draft({}, {}, {"name": "Bob", "side": "Hero"})
    id = client.post("/build/drafts", json={"encounter": kept}).json()["id"]
    assert "Bob" in client.get(f"/build?draft={id}").text
    assert client.post("/build/form", json=kept).json()["draft"] == kept


def test_a_repeated_name_is_pointed_out_and_stops_nothing():
    (remark,) = check_draft(draft({}, {"name": "marda"})).remarks
    assert (remark.path, remark.blocks) == (("fighters", 1, "name"), False)


def test_faults_of_the_sides_stand_at_a_side():
    assert "two sides" in said(draft({}, {"side": "Heroes"}))["fighters", 1, "side"]
    assert list(said(draft(party="elves"))) == [("party",)]
    slipped = draft({}, {}, {"name": "Bob", "side": "Hero"})
    (remark,) = check_draft(slipped).remarks
    assert (remark.path, remark.fixes[0].value) == (("fighters", 2, "side"), "heroes")
    assert said({**slipped, "sides": remark.fixes[1].value}) == {}


def test_wrong_house_rules_are_all_marked_and_blame_no_fighter():
    rules = {
        "Round Limit": 0,
        "disarm": {"base_chance": "x", "per_rank": "y"},
        "weapons": {"Katana": {"based_on": "broadsword", "damage": "z"}},
    }
    found = check_draft(draft({"weapons": ["katana"]}, rules=rules))
    assert [each.label for each in found.remarks] == [
        "Round limit",
        "Disarm, Base chance",
        "Disarm, Per rank",
        "Katana, Damage",
    ]
    assert list(found.figures) == [0, 1]


def greys(rules, game="flare"):
    return {each.path[1:]: each.usual for each in check_draft(draft(game=game, rules=rules)).inherited}


def test_a_grey_figure_is_the_one_that_its_base_has_now():
    flick = {"based_on": "wrist-cut"}
    rules = {
        "flick": flick,
        "wrist-cut": {"based_on": "disarm"},
        "disarm": {"base_chance": 41, "per_rank": "x"},
    }
    assert greys(rules)["flick", "base_chance"] == "41"
    assert greys(rules)["disarm", "base_chance"] == "25"
    weapons = {"mace": {"based_on": "dagger"}, "dagger": {"damage": "3d4"}}
    assert greys({"weapons": weapons})["weapons", "mace", "damage"] == "3d4"


@pytest.mark.parametrize("game", GAMES)
def test_every_grey_number_of_a_maneuver_is_in_force(game):
    maneuvers = encounter.game(game).maneuvers
    shown = {".".join(path): usual for path, usual in greys({m.name: {} for m in maneuvers}, game).items()}
    for maneuver in maneuvers:
        for key, value, _ in figures_in(maneuver.figures):
            if type(value) in (int, float):
                assert shown[f"{maneuver.name}.{key}"] == written(value)


def test_a_list_of_maneuvers_is_unfolded_and_says_which_new_one_it_leaves_out(client):
    written = draft({"maneuvers": ["strike"]}, rules={"flick": {"based_on": "disarm"}})
    html = client.post("/build/form", json=written).json()["html"]
    assert html.count("This leaves out your Flick") == 1
    assert html.index("This leaves out") < html.index("<details")


def test_a_file_opens_whatever_its_top_level_keys_and_notes_stop_nothing(client):
    text = 'Notes = "At dusk"\nweather = "rain"\n' + encounter.starter("flare")
    written = client.post("/api/encounters/parse", content=text).json()
    assert list(said(written)) == [("weather",)]
    del written["weather"]
    assert started(client, encounter=written)["party"] == "heroes"


def test_the_party_named_at_the_table_goes_on_to_the_builder(client):
    view = started(client, encounter=draft(party="raiders"), paused=True)
    assert view["party"] == "raiders"
    act(client, view, "party", side="heroes")
    assert "party&#34;:&#34;heroes" in client.get(f"/build?again={view['id']}").text
    assert "party" not in client.get(f"/api/fights/{view['id']}/next-encounter").json()


def tried(client, path, written=None, **given):
    body = {"encounter": written or encounter.read("flare-duel"), "path": path, **given}
    return client.post("/reports/range", json=body).json()


@pytest.mark.parametrize("game", GAMES)
def test_the_usual_range_of_health_lies_round_the_fighters_own(client, game):
    written = encounter.read(f"{game}-duel")
    fight = encounter.build(written)
    values = tried(client, f"{fight.entrants[0].name}.health", written)
    assert 0 < int(values[0]) <= fight.system.health(fight.entrants[0].sheet) < int(values[-1])


def test_the_usual_range_leaves_out_what_the_game_forbids(client):
    written = draft({"weapons": ["great sword"]}, game="storyteller")
    least = encounter.game("storyteller").equipment["weapons"]["great sword"].strength
    written["fighters"][0]["strength"] = least
    assert tried(client, "Marda.strength", written, now=least)[0] == str(least)


def test_a_range_reaches_both_its_ends(client):
    assert tried(client, "Aldric.health", first=10, last=45) == [
        "10",
        "15",
        "20",
        "25",
        "30",
        "35",
        "40",
        "45",
    ]
    values = tried(client, "Aldric.health", first=47, last=10)
    assert (values[0], values[-1], len(values)) == ("10", "47", 11)
    assert tried(client, "Aldric.health", first=2, last=4) == ["2", "3", "4"]
    assert "0 is out of range" in tried(client, "Aldric.health", first=0, last=5)["error"]


def test_a_loosely_spelled_file_opens_with_its_own_choices_picked():
    loose = {"Defence": 9, "weapons": ["battleaxe"], "maneuvers": ["greatblow"], "conditions": ["Prone"]}
    rules = {"greatblow": {}, "chop": {"based_on": "greatblow"}}
    written = draft(loose, rules=rules)
    encounter.build(written)
    tidied, in_force = tidy(written)
    assert list(tidied["fighters"][0].items())[2:] == [
        ("defense", 9),
        ("weapons", [{"name": "battle axe"}]),
        ("maneuvers", ["great-blow"]),
        ("conditions", [{"name": "prone"}]),
    ]
    changed = rules_form(rules, in_force).categories[0].changed
    assert [(each.kind, each.hint) for each in changed] == [("group", ""), ("group", "built on great blow")]


def test_an_upload_says_how_a_windows_file_was_read_even_when_it_is_refused(client):
    opened = client.post("/api/encounters/parse", content='title = "Dvořák"'.encode("cp1250"))
    assert "Western European: Dvo\\u00f8\\u00e1k" in opened.headers["bladework-warnings"]
    refused = client.post("/api/games/flare/roster", content="Имя;HP\nOrc;9".encode("cp1251"))
    assert "'Èìÿ' is no Western European word" in refused.json()["error"]


def test_a_shield_that_is_only_a_flag_clears_the_written_defense():
    form = forms.sheet({"defense": 9}, ("fighter",), HouseRules(encounter.game("action-points")))
    [shield] = [each for each in (*form.main, *form.rest) if each.path == ("fighter", "shield")]
    assert shield.clears == (("fighter", "defense"),)
