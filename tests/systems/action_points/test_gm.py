"""Edits in mid-fight."""

import pytest

from bladework.engine.script import Script
from tests.support import Scene
from tests.systems.action_points.scenes import duel, edit, fighter, menu, opened, step, upcoming


def trio():
    return opened(duel(None, None, fighter("Cade", "red")))


def test_a_fighter_removed_in_mid_pick_takes_the_picks_along():
    scene = edit(step(trio(), maneuver=["assurance"]), "Aldric", health=0)
    assert (upcoming(scene), scene.table.scene.chosen) == (["Brenna", "Cade"], ())


def test_an_edit_drops_only_the_picks_that_it_makes_illegal():
    scene = edit(step(trio(), maneuver=["assurance", "disarm"]), "Brenna", "disarmed")
    assert scene.table.scene.chosen == ("assurance",)


def test_a_revived_fighter_is_prone_and_joins_the_next_round():
    scene = edit(edit(trio(), "Aldric", health=0), "Aldric", health=5)
    step(scene, [9, 5, 1], maneuver=["pass", "pass"])
    assert (scene.conditions("Aldric"), upcoming(scene)[0]) == (["prone"], "Aldric")


def test_knocking_out_the_last_of_a_side_for_good_ends_the_fight():
    assert edit(trio(), "Brenna", "unconscious").table.result.winner == "red"


def test_the_fight_waits_for_one_knocked_out_for_a_time():
    scene = step(edit(opened(), "Brenna", "unconscious", 1))
    assert "Aldric passes" in scene.log[-1]
    assert upcoming(step(scene, [1, 9])) == ["Brenna", "Aldric"]
    assert scene.conditions("Brenna") == ["prone", "disarmed"]


def test_a_round_may_pass_with_nobody_awake():
    scene = edit(edit(opened(), "Brenna", "unconscious", 2), "Aldric", "unconscious", 2)
    assert upcoming(step(step(scene), [1, 9])) == ["Brenna", "Aldric"]


@pytest.mark.parametrize("name", ["prone", "disarmed", "held", "holding"])
def test_a_condition_lasts_as_long_as_the_gm_says(name):
    scene = edit(opened(), "Brenna", name, 2)
    step(step(scene, maneuver=["pass", "pass"]), [9, 1])
    assert scene.conditions("Brenna") == [name]
    step(step(scene, maneuver=["pass", "pass"]), [9, 1])
    assert (scene.conditions("Aldric"), scene.conditions("Brenna")) == ([], [])
    assert scene["Brenna"].weapon.name == "sword"


def test_the_time_of_a_hold_does_not_outlive_it():
    scene = step(edit(opened(), "Aldric", "holding", 1), maneuver=["release"])
    step(scene, [10], maneuver=["grapple", "attack"])
    step(step(scene, maneuver=["pass", "pass"]), [9, 1])
    assert scene.conditions("Aldric") == ["holding"]


def test_the_unconscious_stay_prone():
    scene = edit(edit(trio(), "Aldric", "unconscious"), "Aldric", "prone", 1)
    assert "prone" in step(step(scene, maneuver=["pass", "pass"]), [9, 1]).conditions("Aldric")


@pytest.mark.parametrize("change", [{"health": 0}, {"condition": "unconscious"}])
def test_an_attacker_whom_the_gm_puts_out_makes_no_disarm_roll(change):
    scene = step(trio(), maneuver=["disarm"])
    scene.table.source = Script([5], {"maneuver": ["attack"]})
    scene.table.step()
    assert scene.table.scene.blow.extras == ("disarm",)
    assert step(edit(scene, "Aldric", **change)).conditions("Brenna") == []


def test_a_fighter_may_start_in_a_hold_among_equally_near_foes():
    scene = Scene(duel(None, {"conditions": ["held"]}, fighter("Cade", "red")))
    assert scene.conditions("Aldric") == ["holding"]


def test_turning_incorporeal_ends_a_hold():
    scene = edit(opened(), "Brenna", "held")
    assert scene.conditions("Aldric") == ["holding"]
    assert edit(scene, "Brenna", circumstances=["incorporeal"]).conditions("Aldric") == []


def test_a_fighter_may_be_set_lurking_during_the_first_round():
    assert menu(edit(opened(), "Aldric", circumstances=["lurking"]))["ambush-attack"] is None


def test_a_hold_set_among_equally_near_foes_draws_its_holder_by_lot():
    def holder(seed):
        scene = trio()
        scene.table.seed = seed
        return edit(scene, "Brenna", "held")["Brenna"].status.hold.partner

    assert {holder(seed) for seed in range(20)} == {0, 2}
