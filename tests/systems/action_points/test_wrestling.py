"""Grapple, and the hold that it starts."""

import pytest

from bladework.analysis.attempts import Setup
from bladework.analysis.odds import odds as find_odds
from tests.systems.action_points.scenes import blow, duel, edit, fighter, menu, odds, opened, step, upcoming

BARE = {"weapons": []}


def holding(*others, brenna=None):
    """Aldric holds Brenna, with 4 actions left to her 6, and it is her turn."""
    scene = opened(duel(BARE, {**BARE, **(brenna or {})}, *others))
    return step(scene, [10], maneuver=["grapple", "attack"])


def test_a_grapple_is_an_unarmed_attack_at_minus_five_for_no_damage():
    found = odds("grapple")
    assert (found.effects, found.mean_harm) == ({"held": pytest.approx(0.3)}, 0)
    assert found.cost.spends == {"2 actions": 1}


def test_a_deceived_foe_is_held_without_a_hit_or_a_defense():
    assert blow("grapple+deception", [6, 5], defense="active").effects == ["deceived", "held"]


@pytest.mark.parametrize("aldric", [{"shield": True}, {"weapons": ["spear"]}])
def test_a_grapple_needs_a_free_hand(aldric):
    assert "free hand" in odds("grapple", duel(aldric)).reason


@pytest.mark.parametrize("pair", [({"incorporeal": True}, None), (None, {"incorporeal": True})])
@pytest.mark.parametrize("maneuver", ["grapple", "grapple+deception", "choke"])
def test_the_incorporeal_neither_wrestle_nor_are_wrestled(pair, maneuver):
    assert "incorporeal" in odds(maneuver, duel(*pair)).reason


def test_a_hold_gives_each_role_its_own_moves():
    scene = holding()
    assert (scene.conditions("Aldric"), scene.conditions("Brenna")) == (["holding"], ["held"])

    def open_moves():
        return {name for name, reason in menu(scene).items() if not reason} - {"assurance", "caution", "pass"}

    assert open_moves() == {"escape", "swap-roles"}
    step(scene, maneuver=["pass"])
    assert open_moves() == {"choke", "throw", "release"}


def test_a_choke_deals_unarmed_damage_through_any_armor():
    scene = step(holding(brenna={"armor": "plate"}), [6, 5, 9], maneuver=["pass", "choke"])
    assert (scene.health("Brenna"), scene["Aldric"].status.actions) == (25 - 7, 1)


def test_a_choke_takes_assurance():
    assert blow("choke+assurance", [1, 6, 5, 2, 9]).harm == 7


def test_a_throw_floors_the_foe_and_ends_the_hold():
    scene = step(holding(), [6, 5], maneuver=["pass", "throw"])
    assert (scene.conditions("Aldric"), scene.conditions("Brenna")) == ([], ["prone"])


def test_release_is_free_and_keeps_the_turn():
    scene = step(holding(), [1, 5], maneuver=["escape", "release"])
    assert (scene.conditions("Brenna"), scene["Aldric"].status.actions) == ([], 4)
    assert upcoming(scene)[0] == "Aldric"


def test_an_escape_needs_the_higher_roll():
    assert step(holding(), [5, 5]).conditions("Brenna") == ["held"]
    assert step(holding(), [6, 5]).conditions("Brenna") == []


def test_roles_can_be_swapped():
    scene = step(holding(), [6, 5], maneuver=["swap-roles"])
    assert (scene.conditions("Aldric"), scene.conditions("Brenna")) == (["held"], ["holding"])


def test_a_wrestler_defends_passively_and_cannot_be_grappled_by_another():
    scene = step(holding(fighter("Cade", "blue")), maneuver=["pass"])
    assert menu(scene)["grapple"] == "the foe is already wrestling"
    refusal = find_odds(scene.fight, "Cade", "Aldric", "attack", Setup("active"), scene.table.state())
    assert refusal.reason == "Aldric cannot defend: wrestlers defend only passively"


def test_a_hold_ends_when_either_is_out():
    scene = edit(holding(fighter("Cade", "blue"), fighter("Dara", "red")), "Aldric", health=0)
    assert scene.conditions("Brenna") == []


def test_an_equal_escapes_on_the_higher_of_two_dice():
    assert odds("escape").cost.effects == {"freed": pytest.approx(0.45)}
