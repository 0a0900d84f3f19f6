"""The manual, the bestiary and `check` say what powers do, and whose they are."""

import json
import tomllib

import pytest
from msgspec import structs
from typer.testing import CliRunner

from bladework import encounter
from bladework.cli import application
from bladework.encounter.bestiary import bestiary
from bladework.rulebook import Figures, contents, markdown, rulebook, rulebook_of, sections_on
from bladework.rulebook.bestiary import listing
from tests.conformance.powered import duel, every_powered_game, written
from tests.generated import game_page

RULES = {
    "powers": {
        "zap": {"text": "A spark.", "target": "foe", "harm": 2, "condition": "dazzled", "uses": 2},
        "equipment": {"when": "round", "heal": 1},
    },
    "conditions": {"dazzled": {"rounds": 2, "changes": {"attack": -1}}},
}


def run(*words):
    return CliRunner().invoke(application(words[:1]), words)


@every_powered_game
def test_the_manual_gives_what_a_power_may_name(game):
    system = encounter.game(game)
    text = markdown(system, sections_on(system, "powers"))
    assert all(word in text for word in (*system.powers.attributes, *system.powers.units.values()))
    assert "| yielded | until it ends or is cleared | Our ruling: " in markdown(
        system, sections_on(system, "yielded")
    )


@every_powered_game
def test_a_fights_book_has_its_powers_and_conditions_as_house_rules(game):
    fight = duel(game, {"powers": ["zap"]}, **RULES)
    book = rulebook_of(fight)
    regeneration, zap = contents(book)["Powers (house rules)"]
    assert zap.text.startswith("A spark. House rule: As its action, it deals 2 damage")
    assert "As each round starts" in regeneration.text
    assert len({each.topic for each in book}) == len(book)
    assert "| dazzled | 2 rounds | House rule: The fighter has -1 " in markdown(fight.system, book)


def test_powers_can_be_kept_from_the_players():
    fight = duel("trollslayers", {"powers": ["zap"]}, **RULES)
    assert rulebook_of(fight, powers=False) == rulebook_of(duel("trollslayers"))
    assert rulebook(fight.system, fight.maneuvers.values()) == rulebook(fight.system)
    assert "dazzled" not in Figures.of(fight, powers=False).conditions()


@every_powered_game
def test_all_that_the_bestiary_prints_can_be_pasted(game):
    found, stock = listing(encounter.game(game)), bestiary(encounter.game(game))
    assert [each.name for each in found.creatures] == list(stock.creatures)
    assert {each.name for each in (*found.actions, *found.traits)} == set(stock.powers)
    for each in (*found.actions, *found.traits):
        assert tomllib.loads(each.toml)["rules"]["powers"] == {each.name: stock.powers[each.name]}
    foe = written(game)["fighters"][:1]
    pasted = tomllib.loads("".join(each.toml for each in found.creatures))["fighters"]
    named = [{"creature": name, "side": "monsters"} for name in stock.creatures]
    ours, theirs = (encounter.build({"system": game, "fighters": foe + each}) for each in (pasted, named))
    assert list(map(structs.asdict, ours.entrants)) == list(map(structs.asdict, theirs.entrants))


def test_the_bestiary_command_marks_it_as_ours():
    ours = "None of it comes from Trollslayers itself."
    printed = " ".join(run("bestiary", "trollslayers").stdout.split())
    danger = bestiary(encounter.game("trollslayers")).creatures["troll"].danger
    assert all(words in printed for words in (ours, danger, "healing-potion", "regeneration"))
    one = run("bestiary", "trollslayers", "Troll").stdout
    assert ours in one
    assert tomllib.loads(one)["fighters"][0]["powers"] == ["regeneration"]
    document = json.loads(run("bestiary", "trollslayers", "troll", "--json").stdout)
    assert ([each["danger"] for each in document["creatures"]], document["actions"]) == ([danger], [])
    assert "Did you mean 'troll'?" in run("bestiary", "trollslayers", "trol").stderr
    assert ours in game_page(encounter.game("trollslayers"))


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        ({"powers": ["zap", "zap"], "used": {"zap": 1}}, "It has 4 uses until a rest. It has 3 left."),
        ({"powers": ["zap"]}, "House rule: dazzled: The fighter has -1 to hit. It lasts 2 rounds."),
        ({"resists": {"fire": "half", "cold": "half"}}, "It takes half damage from fire or cold."),
        ({"morale": {"losses": 0.5}}, "It flees or yields when 50% of its side is beaten."),
        ({"arrives": 3}, "It arrives in round 3."),
        ({"health": "2d8+4"}, "Its health is rolled as 2d8+4"),
        ({"weapons": ["club"], "routine": ["club", "club"]}, "Each round it attacks with club and club."),
    ],
)
def test_check_shows_what_makes_a_creature(tmp_path, keys, said):
    file = tmp_path / "fight.json"
    file.write_text(json.dumps(written("trollslayers", keys, **RULES)))
    assert said in run("check", str(file)).stdout


def test_check_has_two_lines_a_fighter_for_a_plain_duel():
    assert len(run("check", "trollslayers-duel").stdout.splitlines()) == 2 + 2 * 2
