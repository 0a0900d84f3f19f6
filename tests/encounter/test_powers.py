"""Powers, conditions and creatures in a file, and what is said of mistakes in them."""

import json

import pytest

from bladework import encounter
from bladework.cli.common import load_to_play
from bladework.engine.errors import BadInput
from bladework.engine.powers.sentences import condition_sentence, power_sentence
from tests.conformance.powered import written

BOLT = {"target": "foe", "harm": "2d6"}


def build(aldric=(), sets=(), **rules):
    return encounter.build(written("trollslayers", aldric, **rules), sets)


@pytest.mark.parametrize(
    ("power", "message"),
    [
        ({**BOLT, "rnage": 30}, "unknown key 'rnage'. Did you mean 'range'"),
        ({"uses": 2}, "this power does nothing. Give it harm, heal"),
        ({"heal": "1d4-4"}, "heal: 1d4-4 never comes to more than 0"),
        ({**BOLT, "save": "wisdom"}, "save: unknown attribute 'wisdom'"),
        ({**BOLT, "condition": "stuned"}, "condition: unknown condition 'stuned'. Did you mean 'stunned'"),
        ({"cures": ["gloom"]}, "cures: unknown condition 'gloom'"),
        ({"when": "is-missed", "attack": "strike"}, "attack: unknown maneuver 'strike'"),
        ({"when": "is-missed", "attack": "run"}, "attack: run cannot be made as a free attack"),
        ({"target": "self", "attack": "attack"}, "target: an attack needs a foe"),
        ({**BOLT, "target": "other"}, "target: `other` is the other party to an attack"),
        ({"when": "falls", "attack": "attack"}, "attack: one who has fallen cannot attack"),
        ({"push": 10}, "target: this power does nothing"),
        ({**BOLT, "harm": "1d6 fire plus 1d6 cold"}, "harm: harm has one type, and this has cold and fire"),
        ({**BOLT, "harm": "1d6 fire", "type": "acid"}, "harm: harm has one type, and this has acid and fire"),
        ({**BOLT, "when": "dawn"}, "when: unknown value 'dawn'"),
        ({**BOLT, "rounds": 2}, "rounds: this is how long a condition lasts"),
        ({**BOLT, "saved": "half"}, "saved: the power has no `save`"),
        ({**BOLT, "harm": "999d6"}, "harm: '999d6' passes the limit"),
        ({**BOLT, "per_round": 21}, "per_round: 21 is out of range"),
        ({"based_on": "firebal"}, "based_on: unknown power 'firebal'. Did you mean 'fireball'"),
    ],
)
def test_a_mistake_in_a_power_names_the_power_and_the_field(power, message):
    with pytest.raises(BadInput) as raised:
        build(powers={"zap": power})
    assert str(raised.value).startswith(f"rules: powers: zap: {message}")
    assert raised.value.path[:2] == ("powers", "zap")


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"powers": ["fire-bal"]}, "powers: unknown power 'fire-bal'. Did you mean"),
        ({"routine": ["bite"]}, "routine: unknown weapon 'bite'"),
        ({"weapons": ["bite"], "routine": ["bite"] * 21}, "routine: it passes the limit of 20"),
        ({"weapons": [{"name": "bite", "powers": ["spit"]}]}, "weapons: powers: unknown power 'spit'"),
        ({"resists": {"fire": "most"}}, "resists: fire: unknown value 'most'"),
        ({"morale": {"nerve": 30}}, "morale: it is never tested"),
        ({"morale": {"losses": 50}}, "morale: losses: 50 is out of range"),
        ({"morale": {"leader": "Brenna"}}, "morale: leader: unknown ally 'Brenna'"),
        ({"prefers": "Brena"}, "prefers: unknown foe 'Brena'. Did you mean 'Brenna'"),
        ({"used": {"fireball": 1}}, "used: unknown power 'fireball'"),
        ({"creature": "trol"}, "creature: unknown creature 'trol'. Did you mean 'troll'"),
        ({"health": "1d4-9"}, "health: 1d4-9 is out of range"),
        ({"health": "100d1000"}, "health: 100d1000 is out of range"),
        ({"arrives": 0}, "arrives: 0 is out of range"),
        ({"notes": "x" * 2001}, "notes: the text passes the limit of 2,000"),
    ],
)
def test_a_mistake_in_a_fighter_names_the_fighter_and_the_field(keys, message):
    with pytest.raises(BadInput) as raised:
        build(keys)
    assert str(raised.value).startswith(f"Aldric: {message}")


def test_an_error_names_the_file(tmp_path):
    file = tmp_path / "cave.toml"
    file.write_text(encounter.to_toml(written("trollslayers", powers={"zap": {}})))
    with pytest.raises(BadInput, match=r"cave\.toml: rules: powers: zap: this power does nothing"):
        encounter.load(file)


def test_the_limits_on_powers_and_conditions():
    many = {f"zap-{number}": BOLT for number in range(201)}
    with pytest.raises(BadInput, match="the limit of 200 powers"):
        build(powers=many)
    with pytest.raises(BadInput, match="the limit of 200 conditions"):
        build(conditions={name: {} for name in many})
    names = list(many)[:21]
    with pytest.raises(BadInput, match="Aldric: powers: 21 powers pass the limit of 20"):
        build({"powers": names}, powers=dict.fromkeys(names, BOLT))


def test_a_name_that_the_game_uses_is_not_taken_over():
    with pytest.raises(BadInput, match="conditions: prone: Trollslayers has this already"):
        build(conditions={"prone": {}})
    with pytest.raises(BadInput, match="powers: feint: a maneuver or a tactic has that name"):
        build(powers={"feint": BOLT})


def test_a_rider_may_share_its_maneuvers_name_but_must_be_able_to_fire():
    trip = {"based_on": "attack", "powers": ["Trip"], "text": "Hook a leg."}
    fight = build(trip=trip, powers={"trip": {"when": "hits", "condition": "prone"}})
    assert (fight.maneuvers["trip"].powers, fight.maneuvers["trip"].summary) == (("trip",), "Hook a leg.")
    with pytest.raises(BadInput, match=r'trip: powers: zap would never fire.* when = "hits"'):
        build(trip=trip | {"powers": ["zap"]}, powers={"zap": BOLT})


def test_a_game_without_rules_for_powers_says_so():
    for keys in ({"powers": ["potion"]}, {"arrives": 2}):
        with pytest.raises(BadInput, match="Fisticuffs has no rules for this"):
            encounter.build(written("fisticuffs", keys))


def test_a_files_power_replaces_the_bestiarys_unless_it_is_based_on_it():
    holder = {"powers": ["Fireball"]}
    assert build(holder).powers["fireball"].radius == 10
    assert build(holder, powers={"fireball": BOLT}).powers["fireball"].radius == 0
    varied = build(holder, powers={"fireball": {"based_on": "fireball", "uses": 9}}).powers["fireball"]
    assert (varied.radius, varied.uses) == (10, 9)


def test_set_changes_one_key_of_a_power_from_the_file_or_the_bestiary():
    sets = ["rules.powers.fireball.harm=9d6", "rules.powers.zap.uses=4", "Aldric.powers=fireball, zap"]
    powers = build(sets=sets, powers={"zap": BOLT}).powers
    assert (powers["fireball"].harm, powers["fireball"].radius) == ("9d6", 10)
    assert (powers["zap"].harm, powers["zap"].uses) == ("2d6", 4)


def test_a_creature_is_changed_by_the_fighters_own_keys_and_by_set():
    fighters = [
        {"creature": "Troll", "side": "red", "health": 9},
        {"creature": "wolf", "side": "blue", "count": 2},
    ]
    pack = {"system": "trollslayers", "fighters": fighters}
    troll, wolf, _ = encounter.build(pack).entrants
    assert (troll.name, troll.sheet.health, troll.powers, wolf.name) == (
        "Troll",
        9,
        ("regeneration",),
        "Wolf 1",
    )
    _, bear, _ = encounter.build(pack, ["Wolf.creature=bear"]).entrants
    assert (bear.name, bear.routine, bear.morale) == ("Wolf 1", ("claws", "claws", "bite"), None)


def test_a_list_of_maneuvers_does_not_take_away_a_power():
    assert build({"maneuvers": ["attack"], "powers": ["fireball"]}).entrants[0].maneuvers == (
        "attack",
        "fireball",
    )


@pytest.mark.parametrize(
    ("power", "sentence"),
    [
        (
            {"uses": 2, "target": "foes", "range": 60, "radius": 10, "harm": "4d6", "type": "fire"}
            | {"save": "DEX", "saved": "half"},
            "As its action, it deals 4d6 fire damage to every foe within 10 feet of a foe within 60 feet. "
            "On a map, the area catches both sides. A dexterity save halves the damage. "
            "It has 2 uses until a rest.",
        ),
        (
            {"when": "round", "heal": 3, "stopped_by": ["fire", "acid"]},
            "As each round starts, it gives back 3 health to itself. "
            "Fire or acid damage stops it for the next round.",
        ),
        (
            {"when": "is-missed", "attack": "attack", "chance": 50},
            "When it is missed, 50% of the time, it makes a free attack on the attacker. "
            "It fires at most once a round.",
        ),
        (
            {"target": "ally", "heal": "1d8", "cures": ["blind"], "consumable": True},
            "As its action, it gives back 1d8 health to itself or an ally in reach and clears blind from "
            "that fighter. It has 1 use in all.",
        ),
    ],
)
def test_a_power_is_put_in_plain_sentences(power, sentence):
    assert power_sentence(build(powers={"zap": power}).powers["zap"]) == sentence


def test_a_condition_is_put_in_the_games_own_units():
    fight = build(conditions={"hexed": {"changes": {"defense": -2}, "harm": "1d4", "loses_turn": True}})
    sentence = condition_sentence(dict(fight.house_conditions)["hexed"], fight.system.powers.units)
    assert sentence == "The fighter has -2 DEF, takes 1d4 damage each round and takes no action."


def test_a_type_after_the_dice_is_the_type_of_the_harm():
    frost = {"based_on": "fireball", "harm": "3d6 Cold damage"}
    fight = build(powers={"frost": frost}, conditions={"alight": {"harm": "1d4 fire"}})
    assert (fight.powers["frost"].harm, fight.powers["frost"].type) == ("3d6", "cold")
    assert dict(fight.house_conditions)["alight"].type == "fire"


def test_an_override_of_a_misspelt_power_is_refused():
    with pytest.raises(BadInput, match="did you mean 'fireball'"):
        build({"powers": ["fireball"]}, ["rules.powers.firebal.harm=6d6"])
    assert build(sets=["rules.powers.firebal={ heal = 2 }"]).powers["firebal"].heal == "2"


def test_a_power_that_goes_the_wrong_way_for_want_of_a_target_is_warned_of(tmp_path):
    powers = {"zap": {"harm": 2}, "drain": {"when": "hits", "heal": 2}, "pact": {"harm": 2, "target": "self"}}
    (file := tmp_path / "duel.json").write_text(json.dumps(written("trollslayers", powers=powers)))
    warnings = []
    load_to_play(str(file), (), warnings.append)
    assert warnings == [
        "zap has no `target`, so it harms its own user.",
        "drain has no `target`, so it heals the foe.",
    ]


@pytest.mark.parametrize(
    ("damage", "type"), [("1d8 fire", "fire"), ("1d8", ""), ("1d8 slashing plus 1d6 fire", "")]
)
def test_a_weapons_damage_may_name_its_type(damage, type):
    fight = encounter.build(written("flare", {"weapons": [{"name": "mace", "damage": damage}]}))
    assert fight.entrants[0].sheet.weapons[0].traits.type == type
