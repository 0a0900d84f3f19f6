"""The default tactics use a power when it is worth the turn, in every game."""

import pytest

from bladework import encounter
from bladework.encounter.bestiary import YARDSTICK, bestiary
from tests.conformance.powered import NO_KNOCKOUTS, STURDY, by_round, duel, every_powered_game, played


def fight(game, party, foes, **powers):
    sides = (("party", party), ("foes", foes))
    fighters = [{"creature": YARDSTICK, "side": side, **each} for side, listed in sides for each in listed]
    rules = {**NO_KNOCKOUTS.get(game, {}), "powers": powers}
    return encounter.build({"system": game, "fighters": fighters, "rules": rules})


def uses(table, who="Odo"):
    """Each use of a power, with its round."""
    rounds = enumerate(by_round(table))
    return [(number, line) for number, lines in rounds for line in lines if line.startswith(f"{who} uses ")]


def first_use(table):
    return next((line for _, line in uses(table) if " uses no " not in line), "")


@every_powered_game
def test_a_healer_tends_whoever_is_about_to_fall(game):
    hurt = [{"name": name, "health": 400, "wounds": wounds} for name, wounds in (("Ann", 220), ("Bo", 320))]
    party = [{"name": "Odo", "health": 400, "powers": ["cure"]}, *hurt]
    cure = {"uses": 1, "target": "ally", "range": 60, "heal": 60}
    assert first_use(played(fight(game, party, [{"health": 900}], cure=cure), 2)).startswith(
        "Odo uses cure on Bo"
    )


@every_powered_game
def test_a_potion_is_kept_until_it_is_needed(game):
    party = [{"name": "Odo", "health": 400, "powers": ["potion"]}]
    assert not first_use(played(fight(game, party, [{"health": 400}], potion={"uses": 1, "heal": 60}), 3))


@every_powered_game
def test_a_fireball_is_kept_for_the_group(game):
    party = [{"name": "Odo", "health": 900, "powers": ["blast"]}]
    foes = [{"name": "Chief", "health": 900}, {"name": "Thug", "count": 4, "arrives": 3, "health": 90}]
    blast = {"uses": 1, "target": "foes", "range": 90, "radius": 30, "harm": 50}
    used = [
        (number, line)
        for number, line in uses(played(fight(game, party, foes, blast=blast), 5))
        if "blast" in line
    ]
    assert [number >= 3 and "Thug 4" in line for number, line in used] == [True]


@every_powered_game
def test_fire_goes_to_the_troll(game):
    party = [{"name": "Odo", "health": 400, "powers": ["flame"]}]
    foes = [
        {"name": "Brute", "health": 400, "count": 2},
        {"name": "Troll", "health": 400, "powers": ["regeneration"]},
    ]
    flame = {"uses": 1, "target": "foe", "range": 90, "harm": 50, "type": "fire"}
    assert "regeneration" in bestiary(encounter.game(game)).powers
    assert first_use(played(fight(game, party, foes, flame=flame), 2)).startswith("Odo uses flame on Troll")


@every_powered_game
@pytest.mark.parametrize(("powers", "rounds"), [(["regeneration"], [2, 3]), ([], [1])])
def test_two_who_can_burn_a_troll_take_turns(game, powers, rounds):
    """Ann's three bolts outnumber Odo's one flask until she has thrown two. Whether he throws it in the
    second round or the third is then a matter of who chooses first."""
    party = [{"name": "Odo", **STURDY, "powers": ["flask"]}, {"name": "Ann", **STURDY, "powers": ["bolt"]}]
    flask = {"uses": 1, "target": "foe", "range": 90, "harm": 50, "type": "fire"}
    both = fight(game, party, [{"health": 900, "powers": powers}], flask=flask, bolt=flask | {"uses": 3})
    assert [number in rounds for number, line in uses(played(both, 4)) if "flask" in line] == [True]


@every_powered_game
def test_a_power_that_does_less_than_a_weapon_is_left_alone(game):
    party = [{"name": "Odo", "powers": ["spark", "flame"]}]
    spark = {"target": "foe", "range": 60, "harm": 1, "chance": 10}
    flame = {"target": "foe", "range": 60, "harm": 50, "type": "fire"}
    foes = [{"resists": {"fire": "immune"}}]
    table = played(fight(game, party, foes, spark=spark, flame=flame))
    assert not [entry for entry in table.log if "spark" in entry.text or "flame" in entry.text]


@every_powered_game
def test_a_fighter_who_waits_for_its_foe_gets_ready_but_not_too_soon(game):
    powers = {"brace": {"uses": 1, "condition": "braced-up"}, "purge": {"uses": 1, "cures": ["sick"]}}
    conditions = {"braced-up": {"rounds": 3, "changes": {"damage": 3}}, "sick": {"harm": 1}}
    aldric = {"powers": list(powers), "conditions": ["sick"], "tactics": "default"}
    rounds = by_round(played(duel(game, aldric, {"arrives": 5}, powers=powers, conditions=conditions), 4))
    uses = {
        line.split()[2]: at
        for at, lines in enumerate(rounds)
        for line in lines
        if " uses " in line and "left" in line
    }
    assert uses == {"purge": 1, "brace": 4}


@every_powered_game
@pytest.mark.parametrize(("latecomers", "round_used"), [(4, 3), (0, 1)])
def test_a_blessing_is_kept_until_the_round_before_the_main_body_comes(game, latecomers, round_used):
    powers = {"brace": {"uses": 1, "condition": "braced-up"}}
    conditions = {"braced-up": {"rounds": 4, "changes": {"damage": 30}}}
    aldric = {"powers": ["brace"], "tactics": "default", **STURDY}
    late = [{"name": f"Corin {number}", "arrives": 4} for number in range(latecomers)]
    table = played(duel(game, aldric, STURDY, *late, powers=powers, conditions=conditions), 3)
    assert uses(table, "Aldric")[0][0] == round_used


def test_a_power_at_the_head_of_a_list_of_tactics_comes_before_any_extra():
    aldric = {"powers": ["zap"], "tactics": ["zap", "attack+assurance"]}
    fight = duel(
        "action-points", aldric | STURDY, STURDY, powers={"zap": {"target": "foe", "range": 60, "harm": 1}}
    )
    assert "Aldric uses zap on Brenna." in by_round(played(fight, 1))[1]
