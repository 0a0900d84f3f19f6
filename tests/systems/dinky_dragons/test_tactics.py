"""What the default tactics choose."""

import pytest

from tests.systems.dinky_dragons.scenes import HIT, MISS, PASS, ann, bob, edit, rolls, scene, warrior


def test_a_devastating_blow_waits_until_the_foe_has_struck_and_a_quick_one_then_closes_the_opening():
    fighter = ann(mind=7, tactics="default", maneuvers=["attack", "devastating-blow", "agile-blow"])
    played = scene(fighter, bob()).play(MISS * 4)
    assert rolls(played) == [("Bob", 11), ("Ann", 13), ("Ann", 11), ("Bob", 11)]


def test_a_wary_blow_is_passed_over_when_it_would_cost_a_further_hit():
    played = scene(ann(tactics="default", maneuvers=["attack", "wary-blow"]), bob(health=5)).play(MISS * 2)
    assert rolls(played) == [("Ann", 11), ("Bob", 11)]


def test_nobody_delays_to_wait_for_a_foe_who_is_delaying():
    played = scene(ann(mind=7, tactics="default"), bob(tactics="default")).play([])
    assert sum("delays" in line for line in played.log) == 1


def test_one_who_has_put_a_sword_away_takes_it_up_again():
    played = scene(ann(tactics="default", **{"class": "priest"}), bob())
    played.play(MISS * 2, maneuver=["attack", "change-weapon"])
    assert "Ann takes up a long sword." in played.log


@pytest.mark.parametrize(("hit_base", "chosen"), [(9, "fearless"), (18, "rabid")])
def test_the_choice_of_a_blow_follows_a_house_rule(hit_base, chosen):
    """She needs 7, so two tries at 5 are worse than one at 9. When she needs 16 they are better."""
    fighter = ann(tactics="default", maneuvers=["attack", "fearless-blow", "rabid-blow"])
    played = scene(fighter, bob(armor="plate", damage=0), hit_base=hit_base).play([])
    assert played.conditions("Ann") == [f"{chosen}-blow"]


@pytest.mark.parametrize(("rules", "target"), [({}, "Bob"), ({"punch": {"damage": 20}}, "Cy")])
def test_the_worst_menace_follows_a_house_rule(rules, target):
    """Cy has no sword, but Combat 3 makes his punch the likelier to land."""
    foes = bob(), warrior("Cy", "blue", weapons=[], combat=3)
    played = scene(ann(tactics="default", maneuvers=["attack"]), *foes, **rules).play(HIT)
    assert played.health(target) == 13


def test_an_archer_uses_blows():
    played = scene(ann(weapons=["bow"], tactics="default", maneuvers=["attack", "agile-blow"]), bob()).play(
        HIT
    )
    assert played.health("Bob") == 18 - 4 - 1


def test_the_pinned_parry_since_they_have_no_attack_to_give_up():
    played = edit(scene(ann(), bob(tactics="default")), "Bob", "pinned").play(HIT + PASS)
    assert played.health("Bob") == 18
