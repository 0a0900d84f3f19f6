"""Powers, morale and creatures in a spreadsheet, and rosters that are files of fighters."""

import json

import jsonschema
import pytest

from bladework import encounter
from bladework.encounter.roster_template import template
from bladework.encounter.schema import encounter_schema
from bladework.engine import BadInput
from tests.encounter.test_monster_sheets import read

GAME = "trollslayers"
HERO = {"name": "Hild", "side": "party"}


def built(*fighters):
    return encounter.build({"system": GAME, "fighters": [HERO, *fighters]}).entrants[1:]


def from_sheet(sheet):
    return built(*read(sheet, GAME)[0])


@pytest.mark.parametrize(
    ("headings", "cells", "keys"),
    [
        ("Powers", '"Healing potion, healing potion; bless"', {"powers": ["healing-potion"] * 2 + ["bless"]}),
        ("Powers,Used", "fire bolt,fire bolt 2", {"powers": ["fire-bolt"], "used": {"fire-bolt": 2}}),
        ("Resists", '"fire half, Poison: immune"', {"resists": {"fire": "half", "poison": "immune"}}),
        ("Weapon,Routine", 'claws,"claws, claws"', {"weapons": ["claws"], "routine": ["claws", "claws"]}),
        (
            "Resists",
            '"{ fire = ""half"", acid = ""double"" }"',
            {"resists": {"fire": "half", "acid": "double"}},
        ),
        ("Powers", '"[""bless"", \u201cfire-bolt\u201d]"', {"powers": ["bless", "fire-bolt"]}),
        ("Morale", '"{ health = 0.25, leader = ""Orc"" }"', {"morale": {"health": 0.25, "leader": "Orc"}}),
        ("HP", "2d8 + 4", {"health": "2d8+4"}),
        ("Morale losses,Morale nerve", "50%,30%", {"morale": {"losses": 0.5, "nerve": 30}}),
        ("Morale health (%)", "0.25", {"morale": {"health": 0.25}}),
        ("Morale", '"Losses 50%, leader Orc"', {"morale": {"losses": 0.5, "leader": "Orc"}}),
        ("Arrives,Surprised,Hidden", "3,x,yes", {"arrives": 3, "surprised": True, "hidden": True}),
        ("Prefers,Conditions", "hild,blessed 2", {"prefers": "Hild", "conditions": ["blessed 2"]}),
        ("Notes,Notes", "Limps.,Sings.", {"notes": "Limps. Sings."}),
        (
            "Weapon,Weapon type,Weapon powers,Weapon natural",
            "dagger,silver,venom,x",
            {"weapons": [{"name": "dagger", "type": "silver", "powers": ["venom"], "natural": True}]},
        ),
        ("Creature,Resists", "wraith,acid half", {"creature": "wraith", "resists": {"acid": "half"}}),
        ("Creature,Morale", "goblin,none", {"creature": "goblin", "morale": "none"}),
    ],
)
def test_a_cell_gives_what_the_key_of_a_file_does(headings, cells, keys):
    assert from_sheet(f"Name,{headings} / Orc,{cells}") == built({"name": "Orc", "side": "foes", **keys})


@pytest.mark.parametrize(
    "sheet",
    [
        "Creature,Qty / Troll, / goblin,2",
        "Name,Creature,Qty / ,troll, / ,goblin,2",
        "Creature,Name / troll, / goblin x2,",
    ],
)
def test_a_creature_needs_no_name(sheet):
    troll, goblins = {"creature": "troll", "side": "foes"}, {"creature": "goblin", "side": "foes", "count": 2}
    assert from_sheet(sheet) == built(troll, goblins)
    assert not read(sheet, GAME)[1]


def test_a_row_with_its_own_figures_takes_only_its_name_from_the_creature_column():
    fighters, warnings = read("Creature,HP / Orc,13 / Snik,4", GAME)
    assert [sorted(each) for each in fighters] == [["health", "name", "side"]] * 2
    assert "take nothing from our bestiary: Orc. " in warnings


def test_notes_make_no_fighter_and_stop_no_sheet():
    sheet = (
        f"Name,HP,Notes / Raiders,,the first wave / Orc,13,{'x' * 5000} / Total,13,all told / ,,a footnote"
    )
    fighters, warnings = read(sheet, GAME)
    assert fighters == [{"name": "Orc", "side": "foes", "health": 13, "notes": "x" * 2000}]
    assert "cut to 2,000 characters: Orc." in warnings


@pytest.mark.parametrize(
    ("heading", "cell", "words"),
    [
        ("Powers", "Darkvision 60", "unknown power 'Darkvision 60'"),
        ("Morale", "8", "expected losses, health, leader or nerve"),
        ("Morale losses", "50", "as 50% or 0.5"),
        ("Hidden", "a key", "expected true or false"),
        ("Creature", "humanoid", "unknown creature 'humanoid'"),
    ],
)
def test_a_column_that_holds_something_else_says_what_to_do(heading, cell, words):
    with pytest.raises(BadInput, match=f"row 2, column {heading}: .*{words}.*add the word `notes`"):
        read(f"Name,HP,{heading} / Orc,9,{cell}", GAME)
    assert read(f"Name,HP,{heading} notes / Orc,9,{cell}", GAME)[0] == read("Name,HP / Orc,9", GAME)[0]


def test_a_template_has_only_the_traits_that_its_fighters_use():
    def headings(fighter):
        return set(template(encounter.game(GAME), [fighter]).splitlines()[0].split(","))

    assert not headings(HERO) & {"powers", "notes", "creature", "morale losses", "weapon type", "arrives"}
    assert headings({**HERO, "powers": ["bless"]}) - headings(HERO) == {"powers"}


PARTY = {
    "rules": {
        "powers": {"tonic": {"heal": 3}},
        "weapons": {"fang": {"based_on": "dagger", "powers": ["venom"]}},
    },
    "fighters": [{**HERO, "powers": ["tonic"], "weapons": ["fang"]}],
}
FIGHT = {"system": GAME, "fighters": [{"creature": "troll", "side": "mill"}]}


def loaded(folder, files, **keys):
    for name, written in {**files, "fight.toml": {**FIGHT, "roster": next(iter(files)), **keys}}.items():
        text = {"json": json.dumps, "toml": encounter.to_toml, "csv": str}[name.rpartition(".")[2]](written)
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text)
    return encounter.load(folder / "fight.toml")


@pytest.mark.parametrize("name", ["party.toml", "party.json"])
def test_a_shared_party_brings_its_rules_and_stays_the_party(tmp_path, name):
    fight = loaded(tmp_path, {name: PARTY}, rules={"powers": {"tonic": {"heal": 5}}})
    assert [each.name for each in fight.entrants] == ["Troll", "Hild"]
    assert (fight.party, fight.powers["tonic"].heal) == ("party", "5")
    assert list(fight.powers_of(fight.entrants[1])) == ["tonic", "venom"]


def test_a_whole_encounter_brings_all_its_fighters_from_beside_it(tmp_path):
    whole = {**PARTY, "system": GAME, "title": "Old", "roster": "more.csv"}
    files = {"old/whole.toml": whole, "old/more.csv": "name,side,powers\nOrc,mill,tonic"}
    fight = loaded(tmp_path, files, party="mill")
    assert [each.name for each in fight.entrants] == ["Troll", "Hild", "Orc"]
    assert (fight.title, fight.party) == ("", "mill")


@pytest.mark.parametrize(
    ("party", "words"),
    [
        ({"roster": "fight.toml"}, "fight.toml: this file includes itself"),
        ({"roster": "./party.toml"}, "./party.toml: this file includes itself"),
        ({**PARTY, "system": "flare"}, "these fighters are for flare"),
        ({"rules": {}}, "found no fighters"),
        ({"fighters": 3}, "fighters: write each one"),
        ({"fighters": [{**HERO, "powers": ["tonic"]}]}, "Hild: powers: unknown power"),
        ({"fighters": [{**HERO, "count": 300}] * 2}, "600 fighters pass the limit"),
        (
            {**PARTY, "rules": {"powers": {"tonic": {"uses": 1}}}},
            "rules: powers: tonic: this power does nothing",
        ),
        ({"notes": "x" * 1_000_000}, "the file passes the limit of 1 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_mistake_in_a_file_of_fighters_names_that_file(tmp_path, party, words):
    with pytest.raises(BadInput, match=f"fight.toml: party.toml: {words}"):
        loaded(tmp_path, {"party.toml": party})


def test_files_that_fan_out_meet_a_limit(tmp_path):
    files = {f"{number}.toml": {"roster": [f"{number + 1}.toml"] * 20} for number in range(5)}
    with pytest.raises(BadInput, match="limit of 60 files"):
        loaded(tmp_path, {**files, "5.toml": PARTY})


def test_the_schema_describes_powers_and_creatures():
    validator = jsonschema.Draft202012Validator(encounter_schema([encounter.game(GAME)]))
    rules = {
        "powers": {"zap": {"based_on": "fire-bolt", "harm": "2d6", "condition": "dazed"}},
        "conditions": {"dazed": {"rounds": 1, "changes": {"attack": -2}}},
        "attack": {"text": "Ours", "powers": ["venom"]},
        "sting": {"based_on": "attack", "powers": ["venom"]},
    }
    goblin = {
        "creature": "goblin",
        "side": "mill",
        "health": "2d8+4",
        "circumstances": ["dazed"],
        "morale": "none",
    }
    written = {"system": GAME, "rules": rules, "fighters": [HERO, goblin]}
    validator.validate(written)
    assert encounter.build(written).entrants[1].morale is None
    for wrong in (
        {"fighters": [{"side": "mill"}]},
        {"fighters": [{**HERO, "health": "lots"}]},
        {"rules": {"powers": {"zap": {"when": "never"}}}},
        {"rules": {"conditions": {"dazed": {"changes": {"luck": 1}}}}},
    ):
        assert not validator.is_valid({**written, **wrong})
