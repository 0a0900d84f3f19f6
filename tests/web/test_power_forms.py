"""Powers, conditions and creatures in the builder's forms, and over the API."""

from html.parser import HTMLParser

import pytest

from bladework import encounter
from bladework.encounter.bestiary import bestiary
from bladework.web.pages.builder import forms
from bladework.web.pages.builder.controls import key_of, walk
from bladework.web.pages.builder.draft_check import check_draft
from bladework.web.pages.builder.drafts import tidy
from tests.web.serving import started
from tests.web.test_draft_check import draft, said
from tests.web.test_pages import form_of, words

GAME = "trollslayers"
BEFORE_POWERS = {"action-points": 43, "dinky-dragons": 47, "flare": 84, "storyteller": 65, "trollslayers": 65}
"""The controls on show for each game's duel, counted in the release that had no powers."""


class OnShow(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.folds, self.count = [], 0
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        if tag == "details":
            self.folds.append("open" in dict(attrs))
        if tag in ("input", "select", "textarea", "button", "summary") and "hidden" not in dict(attrs):
            self.count += all(self.folds[:-1] if tag == "summary" else self.folds)

    def handle_endtag(self, tag):
        if tag == "details":
            self.folds.pop()


@pytest.mark.parametrize("game", BEFORE_POWERS)
def test_a_plain_duel_shows_no_more_controls_than_before(client, game):
    written = encounter.read(f"{game}-duel")
    way_in = "rules" in written
    form = form_of(client, written)["html"]
    buttons = sum(map(form.count, ("+ A map", "data-improve", "data-keep=", "keep-party")))
    assert OnShow(form).count == BEFORE_POWERS[game] + way_in + buttons


@pytest.mark.parametrize("game", BEFORE_POWERS)
def test_the_whole_bestiary_passes_through_the_forms(client, game):
    stock = bestiary(encounter.game(game))
    fighters = [{"creature": name, "side": "ab"[at % 2]} for at, name in enumerate(stock.creatures)]
    written = {"system": game, "rules": {"powers": stock.powers, "conditions": stock.conditions}}
    form = form_of(client, {**written, "fighters": fighters})
    assert "not understood" not in form["html"]
    assert form["draft"]["fighters"] == fighters
    assert encounter.build(form["draft"]) == encounter.build({**written, "fighters": fighters})


def zap(**keys):
    (form,) = check_draft(draft(game=GAME, rules={"powers": {"zap": keys}})).live[:1]
    return form


def shown(**keys):
    return {key_of(each) for each in zap(**keys).parts if not each.idle and each.kind != "fold"}


def test_a_power_shows_only_the_fields_that_matter_so_far():
    first = {"when", "target", "harm", "heal", "condition", "uses"}
    assert shown() == first
    assert shown(target="foe", harm="1d6") - first == {"range", "radius", "type", "armor", "save"}
    assert {"save_bonus", "saved", "most"} <= shown(based_on="fireball")
    assert "rounds" in shown(rounds=2)


def test_a_power_says_what_it_does_so_far_even_with_a_mistake_in_it():
    assert zap().says == "As its action, it does nothing."
    assert (
        zap(when="round", heal=2, uses="x").says == "As each round starts, it gives back 2 health to itself."
    )


def test_each_mistake_in_a_power_is_told_once_and_blames_no_holder():
    powers = {
        "Zap": {"harm": "2x6"},
        "hex": {"target": "foe", "harm": 1, "condition": "hexd", "save": "wit", "save_bonus": 1},
    }
    rules = {"powers": powers, "conditions": {"hexed": {"rounds": 0}}, "attack": {"powers": ["zap"]}}
    found = said(draft({"powers": ["zap", "hex"], "tactics": ["zap"]}, game=GAME, rules=rules))
    assert set(found) == {
        ("rules", "powers", "Zap", "harm"),
        ("rules", "powers", "hex", "condition"),
        ("rules", "powers", "hex", "save"),
        ("rules", "conditions", "hexed", "rounds"),
    }


def test_a_leader_or_a_preferred_foe_who_is_not_there_is_marked_at_its_field():
    found = said(draft({"prefers": "Ork", "morale": {"leader": "Orc"}}, game=GAME))
    assert set(found) == {("fighters", 0, "prefers"), ("fighters", 0, "morale", "leader")}


def controls(**fighter):
    written, rules = tidy({"system": GAME, "fighters": [fighter]})
    sheet = forms.sheet(written["fighters"][0], ("fighter",), rules)
    return {each.path[1:]: each for each in reversed(list(walk(sheet.controls)))}


def test_a_creatures_form_shows_its_figures_and_offers_its_weapons():
    keys = bestiary(encounter.game(GAME)).fighter("troll")
    form = controls(creature="Troll")
    assert [form[key,].usual for key in ("name", "health")] == ["Troll", str(keys["health"])]
    assert form["weapons",].inherited == keys["weapons"]
    assert [each.value for each in form["routine",].offers] == ["claws", "bite"]
    assert controls(creature="troll", armor="banded")["armor_rating",].usual == "auto"


def test_a_table_that_is_text_still_replaces_the_creatures_after_the_form(client):
    written = draft({}, {"creature": "wraith", "resists": "fire double"}, game=GAME)
    assert encounter.build(form_of(client, written)["draft"]).entrants[1].resists == {"fire": "double"}


def test_a_newcomer_may_be_a_creature(client):
    url = f"/fights/{started(client, example=f'{GAME}-duel', paused=True)['id']}/newcomer"
    body = {"fighter": {"creature": "troll", "side": "trolls", "prefers": "Aldrik"}}
    form = client.post(url, json=body).json()
    assert form["draft"] == body
    assert bestiary(encounter.game(GAME)).creatures["troll"].danger in form["html"]
    assert "Prefers: unknown foe 'Aldrik'" in words(client.post(f"{url}/check", json=body))


def test_the_api_lists_a_bestiary_and_takes_what_it_lists(client):
    listing = client.get(f"/api/games/{GAME}/bestiary").json()
    assert "own making" in listing["credit"]
    assert "fireball" in [each["name"] for each in listing["actions"]]
    rat = {"creature": listing["creatures"][0]["name"], "health": "2d4"}
    rules = {"powers": {"zap": {"target": "foe", "range": 30, "harm": 3}}}
    written = draft({"powers": ["zap"]}, rat, game=GAME, rules=rules)
    marda, orc = client.post("/api/encounters/check", json=written).json()["fighters"]
    assert (marda["powers"], orc["health"], orc["health_dice"]) == (["zap"], 5, "2d4")
    asked = {"encounter": written, "actor": "Marda", "target": "Orc", "maneuver": "zap"}
    (odds,) = client.post("/api/encounters/odds", json=asked).json()["maneuvers"]
    assert odds["harm"] == {"3": 1}
    assert encounter.parse(client.post("/api/encounters/toml", json=written).content) == written
