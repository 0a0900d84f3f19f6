"""Initiative, turns, reach, and maneuvers that span rounds."""

from tests.support import Scene
from tests.systems.action_points.scenes import duel, edit, fighter, menu, opened, step, upcoming

GREATSWORD = {"weapons": ["greatsword"]}


def test_turns_go_round_until_the_actions_are_spent_and_the_next_round_brings_six_more():
    scene = step(opened(duel({"weapons": ["mace"]})), [1, 1, 1, 1])
    declared = [line.split()[0] for line in scene.log if "declares" in line]
    assert declared == ["Aldric", "Brenna", "Aldric", "Brenna"]
    assert (step(scene, [1, 9])["Aldric"].status.actions, upcoming(scene)) == (6, ["Brenna", "Aldric"])


def test_passing_ends_ones_turns_but_keeps_the_actions_for_defense_until_they_lapse():
    scene = step(opened(), [5, 9], maneuver=["pass", "attack"], defense=["active"])
    assert (upcoming(scene), scene["Aldric"].status.actions) == (["Brenna"], 5)
    assert step(scene, [1, 9, 1])["Aldric"].status.actions == 6


def test_agility_breaks_a_tie_of_initiative():
    assert upcoming(step(Scene(duel(None, {"agility": 3})), [5, 4])) == ["Brenna", "Aldric"]


def test_of_three_tied_fighters_nobody_is_skipped_when_the_second_fells_the_first():
    frail = {"health": 1}
    scene = step(Scene(duel(frail, frail, fighter("Cade", "green", **frail))), [5, 5, 5])
    first, second, third = upcoming(scene)
    step(scene, [1, 5, 1], maneuver=["attack", "attack"], target=[third, first])
    assert upcoming(scene) == [third, second]


def test_the_fallen_roll_no_initiative():
    scene = opened(duel({"health": 1}, None, fighter("Cade", "red")))
    step(scene, [5, 1], maneuver=["pass", "attack", "pass", "pass"], target=["Aldric"])
    assert upcoming(step(scene, [1, 9])) == ["Cade", "Brenna"]


def test_something_else_takes_the_turn_and_the_actions_of_an_attack():
    scene = step(opened(), maneuver=["assurance", "something-else"])
    assert (scene["Aldric"].status.actions, upcoming(scene)[0], scene.table.scene.chosen) == (3, "Brenna", ())


def test_fights_open_at_the_longer_reach_and_plain_fighters_close():
    scene = opened(duel({"weapons": ["dagger"]}, {"weapons": ["spear"]}))
    assert "distance 3" in menu(scene)["attack"]
    step(step(step(scene), maneuver=["pass"]))
    assert (menu(scene)["attack"], scene["Aldric"].status.actions) == (None, 4)


def test_a_foe_two_inside_the_reach_is_harder_to_hit():
    scene = step(opened(duel({"weapons": ["spear"]})), maneuver=["step-in", "step-in"])
    assert step(scene, [2]).health("Brenna") == 25
    step(scene, maneuver=["pass", "step-back"])
    assert scene["Aldric"].distance(scene["Brenna"]) == 2


def test_each_pair_has_its_own_distance():
    scene = step(opened(duel(None, None, fighter("Cade", "blue"))), maneuver=["step-back"], target=["Cade"])
    assert [scene["Aldric"].distance(scene[name]) for name in ("Brenna", "Cade")] == [2, 3]


def begun(*extensions, brenna=None):
    """Aldric's second greatsword attack has had 2 of its actions, and Brenna is first in round 2."""
    scene = step(opened(duel(GREATSWORD, brenna)), [1], maneuver=["attack", "pass", *extensions, "attack"])
    return step(scene, [1, 9])


def test_a_maneuver_begun_with_what_is_left_is_finished_first_thing_next_round():
    scene = step(begun(), [5, 1])
    assert (scene.health("Brenna"), scene["Aldric"].status.actions) == (25 - 5, 4)
    assert upcoming(scene) == ["Brenna", "Aldric"]


def test_assurance_is_paid_in_the_finishing_round():
    assert step(begun("assurance"), [1, 1])["Aldric"].status.actions == 6 - 2 - 2


def test_the_last_action_waits_for_the_round_that_can_pay_for_assurance():
    scene = step(opened(), [1], maneuver=["attack", "pass", "assurance", "attack"])
    assert "2 actions now, 3 still to pay" in scene.log[-1]


def test_assurance_that_cannot_be_paid_is_dropped():
    scene = opened(duel(GREATSWORD, GREATSWORD))
    step(scene, [1, 1], maneuver=["attack", "attack", "assurance", "caution", "attack", "attack"])
    step(scene, [1, 9, 1, 5, 5], defense=["active+assurance"])
    step(scene, [1, 1])
    assert "Aldric has too few actions left for assurance, and goes without." in scene.log
    assert "Aldric finishes attack + caution against Brenna (3 actions)." in scene.log


def test_a_mix_that_two_rounds_cannot_pay_for_is_refused():
    scene = step(
        opened(), [1, 1], maneuver=["assurance", "attack", "pass", "assurance", "caution", "deception"]
    )
    assert "by the end of the next round" in menu(scene)["knock-down"]


def test_an_unfinished_attack_is_lost_when_the_foe_steps_out_of_reach():
    scene = opened(duel(GREATSWORD))
    step(scene, [1, 1], maneuver=["attack", "attack", "attack", "step-back", "pass"])
    step(step(scene, [9, 1]))
    assert "unfinished attack is lost" in scene.log[-1]


def test_an_unfinished_attack_is_lost_with_the_weapon():
    assert edit(begun(), "Aldric", "disarmed").conditions("Aldric") == ["disarmed"]


def test_a_weapon_dearer_than_two_pools_still_strikes():
    scene = opened(duel(GREATSWORD, {"maneuvers": []}, actions_per_round=1))
    for _ in range(3):
        step(step(step(scene)), [9, 1])
    assert step(scene, [5, 1]).health("Brenna") == 20


def test_an_unfinished_grapple_outlasts_the_weapon():
    fight = duel({"weapons": ["dagger"]}, {"weapons": []}, actions_per_round=1)
    scene = step(opened(fight), maneuver=["grapple", "attack"])
    assert edit(scene, "Aldric", "disarmed").conditions("Aldric") == ["disarmed", "unfinished"]


def test_the_ground_stops_at_the_reach_asked_for_and_at_the_farthest_band():
    scene = opened()
    ground, aldric, brenna = scene.table.ground, scene["Aldric"], scene["Brenna"]
    assert (ground.approach(aldric, brenna, 5, 1), brenna.distance(aldric)) == (1, 1)
    assert (ground.retreat(brenna, aldric, 5), aldric.distance(brenna)) == (2, 3)
