"""Sheets, equipment and house rules."""

import pytest

from bladework.engine import BadInput
from tests.support import settled
from tests.systems.dinky_dragons.scenes import FAIL, HIT, MISS, ann, bob, fight, making, rolls, scene


@pytest.mark.parametrize(
    ("weapon", "attack_value", "damage"),
    [
        ("knife", 3, 2),
        ("short sword", 4, 3),
        ("axe", 5, 3),
        ("long sword", 6, 5),
        ("broadsword", 7, 6),
        ("club", 4, 2),
        ("mace", 5, 4),
        ("staff", 5, 3),
        ("halberd", 7, 7),
        ("lance", 6, 6),
        ("javelin", 4, 3),
        ("bow", 5, 4),
    ],
)
def test_each_weapon(weapon, attack_value, damage):
    played = scene(ann(weapons=[weapon]), bob()).play(HIT)
    assert (rolls(played), played.health("Bob")) == ([("Ann", 5 + attack_value)], 18 - damage)


def test_each_armor_and_shield():
    armors = [
        "none",
        "furs",
        "light leather",
        "studded",
        "scale",
        "chainmail",
        "brigandine",
        "augmented mail",
        "double mail",
        "plate",
    ]
    for value, armor in enumerate(armors):
        assert rolls(scene(ann(), bob(armor=armor)).play(MISS)) == [("Ann", 16 - value)]
    for value, shield in enumerate(["small leather", "wood", "metal", "tower"], start=1):
        assert rolls(scene(ann(), bob(shield=shield, body=10, mind=1)).play(MISS)) == [("Ann", 11 - value)]


def test_health_comes_from_body():
    assert scene(ann(race="Orc"), bob()).table.health == [20, 18]
    assert scene(health_per_body=3).table.health == [27, 27]


def test_a_monster_needs_only_its_totals():
    ogre = {
        "name": "Ogre",
        "side": "blue",
        "health": 30,
        "initiative": 20,
        "attack_rank": 9,
        "defense_rank": 3,
        "damage": 8,
    }
    played = scene(ann(), {**ogre, "tactics": "plain"}).play(HIT * 2)
    assert rolls(played) == [("Ogre", 13), ("Ann", 13)]
    assert played.table.health == [10, 25]


def test_a_written_rank_is_final():
    played = scene(ann(shield="wood", attack_rank=7, defense_rank=5), bob()).play(MISS * 2)
    assert rolls(played) == [("Ann", 11), ("Bob", 11)]


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"body": 7, "weapons": ["broadsword"]}, "broadsword needs a Body of 8"),
        ({"body": 7, "armor": "plate"}, "plate needs a Body of 8"),
        ({"shield": "tower"}, "tower shield needs a Body of 10"),
        ({"shield": "wood", "weapons": ["halberd"]}, "both hands"),
        ({"class": "warior"}, "Did you mean 'warrior'"),
        ({"race": "dwarff"}, "Did you mean 'dwarf'"),
        ({"weapons": ["long swrod"]}, "long sword"),
        ({"venom": "strong"}, "strong poison"),
        ({"weapons": ["knife"] * 21}, "at most 20"),
        ({"body": 0}, "no health"),
        ({"combat": -1}, "combat"),
    ],
)
def test_a_bad_sheet_is_refused(keys, message):
    with pytest.raises(BadInput, match=message) as error:
        fight(ann(**keys), bob())
    assert "Ann" in str(error.value)


def test_a_house_rule_changes_a_blow_and_is_logged():
    played = scene(ann(tactics=["agile-blow"]), bob(), **{"agile-blow": {"damage": 4}}).play(HIT)
    assert played.health("Bob") == 9
    assert any(line.startswith("House rule") for line in played.log)


def test_a_new_blow_has_its_own_use():
    flurry = {"based_on": "rabid-blow", "attacks": 3, "attack": -4}
    played = scene(ann(tactics=["flurry", "rabid-blow"]), bob(), flurry=flurry).play(MISS * 8)
    assert [target for who, target in rolls(played) if who == "Ann"] == [7, 7, 7, 9, 9, 11]


def test_a_new_weapon_can_knock_out():
    weapons = {"maul": {"based_on": "halberd", "blunt": True}}
    result = settled(
        fight(ann(weapons=["maul"]), bob(), weapons=weapons), "Ann", "Bob", "knockout", making(7) + FAIL
    )
    assert result.log[-1] == "Bob is knocked unconscious for 7 turns."
