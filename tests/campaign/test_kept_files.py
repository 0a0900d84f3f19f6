"""Parties and monsters are files, which encounters name."""

import json
import shutil
import tomllib
from pathlib import Path

import pytest
from typer.testing import CliRunner

import bladework
from bladework import encounter
from bladework.campaign.folder import Campaign
from bladework.cli import application
from bladework.journal.library import home
from tests.campaign.table import COMPANY, OGRE, RAT
from tests.journal.adventuring import GUARD, MAGE
from tests.journal.test_terminal import play

ROOM = {"rows": "......\n" * 4}


def checked(table, written):
    return {each["name"]: each["health"] for each in table.post("/api/encounters/check", written)["fighters"]}


def test_an_edit_shows_in_every_encounter_under_its_own_count_and_overrides(table):
    table.party()
    ogre = table.post("/api/monsters", OGRE)
    two = table.against({"from": ogre["reference"], "count": 2})
    chief = table.against({"from": ogre["reference"], "name": "Chief", "health": 60})
    table.edit(f"/api/monsters/{ogre['id']}", lambda keys: keys["fighters"][0].update(health=45))
    table.edit(table.address, lambda keys: keys["fighters"].append(GUARD | {"name": "Cook", "health": 9}))
    party = {"Mage": 30, "Guard": 30, "Cook": 9}
    assert checked(table, two) == party | {"Ogre 1": 45, "Ogre 2": 45}
    assert checked(table, chief) == party | {"Chief": 60}


def test_members_keep_their_squares_as_others_come_and_go(table):
    source = table.party()["reference"]
    placed = [{"from": source, "member": "mage", "at": "A1"}, {"from": source, "member": "Guard", "at": "A4"}]
    written = {"system": "trollslayers", "map": ROOM, "fighters": [*placed, RAT | {"at": "F4"}]}

    def squares():
        return {each["name"]: each.get("at") for each in Campaign().standalone(written)["fighters"]}

    table.edit(table.address, lambda keys: keys["fighters"].append(GUARD | {"name": "Cook"}))
    assert squares() == {"Mage": "A1", "Guard": "A4", "Cook": None, "Rat": "F4"}
    table.edit(table.address, lambda keys: [each.update(away=True) for each in keys["fighters"][:2]])
    assert squares() == {"Cook": "A4", "Rat": "F4"}
    moved = table.post("/build/ground", {"encounter": written, "ready": None})
    assert [sorted(each.keys() - {"position"}) for each in moved["fighters"][:1]] == [
        ["from", "member", "side"]
    ]


def test_a_monster_that_is_kept_takes_its_own_power_along_and_leaves_its_place_behind(table):
    ogre = OGRE["fighters"][0] | {"count": 2, "position": 30}
    rules = OGRE["rules"] | {"attack": {"to_hit": 1}}
    written = {"system": "trollslayers", "fighters": [GUARD, ogre], "rules": rules}
    draft = table.post("/build/keep", {"encounter": written, "fighter": 1})
    (path,) = (home() / "monsters").glob("*.toml")
    sheet = OGRE["fighters"][0] | {"weapons": [{"name": "club"}]}
    assert tomllib.loads(path.read_text()) == OGRE | {"version": 1, "fighters": [sheet]}
    named = {"from": f"../monsters/{path.name}", "side": "foes", "count": 2, "position": 30}
    assert (draft["fighters"][1], draft["rules"]) == (named, {"attack": {"to_hit": 1}})


def test_a_kept_monster_joins_in_mid_fight_with_its_own_power(table):
    table.party()
    fight, ogre = table.fight(), table.post("/api/monsters", OGRE)["reference"]
    assert ogre in table.post(f"/fights/{fight}/newcomer")["html"]
    draft = table.post(f"/fights/{fight}/newcomer", {"fighter": {"from": ogre, "side": "foes"}})["draft"]
    assert "mistake" not in table.post(f"/fights/{fight}/newcomer/check", draft)
    card = table.do(fight, "add", **draft)["fighters"][-1]
    assert (card["name"], card["health"], card["powers"][0]["name"]) == ("Ogre", 40, "roar")


def test_two_monsters_powers_of_one_name_are_not_blended(table):
    table.party()
    louder = OGRE | {"rules": {"powers": {"roar": {"target": "foe", "harm": 9}}}}
    foes = [{"from": table.post("/api/monsters", each)["reference"]} for each in (OGRE, louder)]
    assert "'roar' differently" in table.refusal("POST", "/api/encounters/check", table.against(*foes))
    assert "differently" in table.post("/build/check", table.against(*foes))


def test_a_curse_that_the_party_has_caught_follows_an_edit_of_its_monster(table):
    table.party()
    hag = table.post(
        "/api/monsters", OGRE | {"rules": OGRE["rules"] | {"conditions": {"hex": {"lasting": True}}}}
    )
    table.do(table.fight({"from": hag["reference"]}), "condition", fighter="Guard", name="hex")
    table.edit(f"/api/monsters/{hag['id']}", lambda keys: keys["rules"]["conditions"]["hex"].update(harm=1))
    fight = encounter.build(Campaign().standalone(table.against({"from": hag["reference"]})))
    assert (fight.entrants[1].conditions[0].name, dict(fight.house_conditions)["hex"].harm) == ("hex", "1")


def test_a_download_stands_alone_and_so_does_an_encounter_whose_party_is_discarded(table):
    table.party()
    ogre = table.post("/api/monsters", OGRE)
    table.hurt(table.fight(), "Mage", 5)
    draft = table.post(
        "/build/drafts", {"encounter": table.against({"from": ogre["reference"]}, title="Den")}
    )
    downloaded = encounter.build(
        encounter.parse(table.post("/api/encounters/toml", draft["encounter"]).encode())
    )
    table.edit(table.address, lambda keys: keys.update(title="Renamed"))
    for address in (table.address, f"/api/monsters/{ogre['id']}"):
        assert table.ask("DELETE", address) == {"copied_into": ["Den"]}
    left = encounter.load(home() / "encounters" / f"{draft['id']}.json")
    assert left.entrants == downloaded.entrants
    assert (left.entrants[0].wounds, "roar" in left.powers) == (5, True)


def test_a_request_reads_no_file_but_a_kept_one(table, tmp_path):
    table.party()
    private = tmp_path / "private.toml"
    for path in (private, home() / "private.toml"):
        path.write_text(encounter.to_toml({"fighters": [RAT | {"name": "Secret"}]}))
    go_between = table.post("/api/monsters", OGRE | {"roster": str(private)})["reference"]
    for name in (str(private), "../private.toml", "../monsters/../private.toml", go_between):
        for written in (table.against({"from": name}), table.against(roster=name)):
            assert "Secret" not in table.refusal("POST", "/api/encounters/check", written)
            assert "Secret" not in str(table.post("/build/form", written))


def test_a_hand_edit_shows_and_a_broken_file_is_named_and_never_overwritten(table):
    kept = table.party()
    table.post("/build/drafts", {"encounter": table.against()})
    path = home() / "parties" / f"{kept['id']}.toml"
    path.write_text(path.read_text().replace("health = 30", "health = 33", 1))
    assert "Mage 33/33" in table.get("/")
    late = {"stamp": kept["stamp"], "contents": COMPANY}
    assert "changed elsewhere" in table.refusal("PUT", table.address, late)
    for text, why in (
        ("title = ", "not valid TOML"),
        ("version = 2", "newer Bladework"),
        ("fighters = 3", "system"),
    ):
        path.write_text(text)
        assert why in table.get("/")
        assert why in table.post("/build/check", table.against())
        table.refusal("PUT", table.address, late)
        assert path.read_text() == text


def run(*arguments):
    result = CliRunner().invoke(application(), list(map(str, arguments)))
    assert result.exit_code == 0, result.output
    return result


def test_the_commands_see_the_party_as_it_stands_and_say_so(table, tmp_path):
    table.party()
    table.hurt(table.fight(), "Mage", 5)
    kept = home() / "encounters" / f"{table.post('/api/kept-encounters', table.against())['id']}.json"
    own, party = tmp_path / "own.toml", home() / "parties" / f"{table.kept['id']}.toml"
    own.write_text(encounter.to_toml({"system": "trollslayers", "roster": str(party), "fighters": [RAT]}))
    for file in (kept, own):
        said = run("forecast", file, "--fights", 5, "--jobs", 1).stderr
        assert "The Company, in the unfinished fight “party against foes”: Mage 25/30" in said
        with pytest.warns(UserWarning, match="Mage 25/30"):
            assert {each.name: each.wounds for each in bladework.load(file).entrants}["Mage"] == 5
    play(str(own), typed=["health Guard -4"])
    assert table.health() == [25, 26]


def test_any_file_of_fighters_can_lend_one(tmp_path):
    (tmp_path / "cast.toml").write_text(encounter.to_toml(COMPANY | {"fighters": [MAGE, GUARD, RAT]}))
    borrowed = [{"from": "cast.toml", "member": "mage"}, {"from": "cast.toml", "member": "Rat", "count": 2}]
    file = tmp_path / "fight.json"
    file.write_text(json.dumps({"system": "trollslayers", "fighters": borrowed}))
    assert [each.name for each in encounter.load(file).entrants] == ["Mage", "Rat 1", "Rat 2"]
    file.write_text(file.read_text().replace('"Rat"', '"Bat"'))
    with pytest.raises(bladework.BadInput, match=r"cast\.toml: it has no fighter 'Bat'"):
        encounter.load(file)


def test_the_files_of_version_1_open(table):
    """These are never remade. In the fight, which is not kept, Marda lost 7 health and drank her tonic."""
    shutil.copytree(Path(__file__).parent / "version-1", home(), dirs_exist_ok=True)
    marda, tam = table.get("/api/parties/company/standing")["members"]
    assert (marda["health"], marda["marks"], tam["health"]) == (23, ["tonic: 0 left"], 20)
    assert [each["state"] for each in table.get("/api/evenings/friday/fights")["fights"]] == [
        "done",
        "waiting",
    ]
    cards = table.cards(table.post("/api/evenings/friday/next", {"paused": True})["id"])
    assert {name: each["health"] for name, each in cards.items()} == {
        "Marda": 30,
        "Tam": 20,
        "Ogre 1": 40,
        "Ogre 2": 40,
    }


@pytest.mark.parametrize("game", ["flare", "storyteller", "dinky-dragons", "trollslayers", "action-points"])
def test_a_monster_who_joins_in_mid_fight_brings_its_own_maneuver(table, game):
    sheet = encounter.read(f"{game}-duel")["fighters"][1] | {"name": "Brute", "maneuvers": ["maul"]}
    rules = {"maul": {"based_on": encounter.game(game).basic_attack}}
    kept = table.post("/api/monsters", {"system": game, "fighters": [sheet], "rules": rules})
    fight = table.post("/api/fights", {"example": f"{game}-duel", "seed": 1, "paused": True})["id"]
    table.do(fight, "add", fighter={"from": kept["reference"]})
    table.do(fight, "control", fighters=["Brute"], decides="person")
    table.do(fight, "control", fighters=[0], decides="program", rolls="program")
    view = table.do(fight, "proceed", rounds=9)
    while view["question"]["topic"] != "maneuver":
        view = table.do(fight, "choose", option=view["question"]["default"])
    table.do(fight, "choose", option="maul")
    assert table.post("/api/encounters/check", table.get(f"/api/fights/{fight}/encounter"))["fighters"][2]


def test_check_reads_a_party_a_monster_and_an_evening(table):
    party, ogre = table.party(), table.post("/api/monsters", OGRE | {"fighters": [{"name": "Ogre"}]})
    evening = table.evening([RAT], [{"from": ogre["reference"], "side": "foes"}]).removeprefix("/api/")
    table.hurt(table.fight(), "Mage", 4)

    def check(name):
        found = CliRunner().invoke(application(), ["check", str(home() / name)])
        return found.exit_code, " ".join(found.output.split())

    code, said = check(f"parties/{party['id']}.toml")
    assert (code, "file of fighters, with 2 fighters" in said, "Mage 26/30" in said) == (0, True, True)
    assert check(f"monsters/{ogre['id']}.toml")[0] == 0
    assert check(f"{evening}.toml")[1].endswith("with 2 fights. 1. Room 1 2. Room 2")
    table.edit(f"/api/monsters/{ogre['id']}", lambda keys: keys["fighters"][0].update(helth=3))
    for name in (f"monsters/{ogre['id']}.toml", f"{evening}.toml"):
        code, said = check(name)
        assert (code, "'helth'" in said) == (2, True)


def test_a_trial_in_the_terminal_leaves_the_party_as_it_was(table):
    table.party()
    file = home() / "encounters" / f"{table.post('/api/kept-encounters', table.against())['id']}.json"
    for options, left in ((["--trial"], 30), ([], 27)):
        CliRunner().invoke(application(), ["play", str(file), *options], input="health Mage -3\n")
        assert table.health()[0] == left


def test_a_party_that_is_carried_on_follows_a_member_who_was_renamed(table):
    table.party()
    first = table.fight()
    table.do(first, "edit", fighter="Mage", name="Witch")
    table.hurt(first, "Witch", 4)
    second = table.fight(carry_from=first)
    assert list(table.cards(second)) == ["Mage", "Guard", "Rat"]
    table.hurt(second, "Mage", 1)
    assert table.health()[0] == 25
