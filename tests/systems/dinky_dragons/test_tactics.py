"""What the default tactics choose."""

import pytest

from bladework.engine import edits
from tests.systems.dinky_dragons.scenes import HIT, MISS, PASS, ann, bob, edit, rolls, scene, warrior


def test_a_devastating_blow_waits_until_the_foe_has_struck_and_a_quick_one_then_closes_the_opening():
    fighter = ann(mind=7, tactics="default", maneuvers=["attack", "devastating-blow", "agile-blow"])
    played = scene(fighter, bob(maneuvers=["attack"])).play(MISS * 4)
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


@pytest.mark.parametrize(("mind", "chosen"), [(12, "rabid-blow"), (6, "fearless-blow")])
def test_an_opening_is_counted_on_only_by_one_who_will_strike_before_it_closes(mind, chosen):
    """Through the opening she needs 12, and two tries at 10 beat one at 14. Without it she needs 9, and two
    tries at 7 are worse than one at 11."""
    fighter = ann(mind=mind, combat=3, tactics="default", maneuvers=["attack", "fearless-blow", "rabid-blow"])
    played = scene(fighter, bob(armor="plate", damage=0))
    edits.amend(played.table, lambda: setattr(played["Bob"].status, "lingering", "devastating-blow"))
    assert played.play([]).conditions("Ann") == [chosen]


def test_nobody_delays_or_spends_a_rabid_blow_against_a_foe_whom_one_hit_fells():
    rat = {"creature": "giant-rat", "side": "blue"}
    played = scene(ann(mind=12, tactics="default"), rat).play([])
    assert not any("delays" in line or "rabid" in line for line in played.log)


@pytest.mark.parametrize(("foes", "tackles"), [(1, True), (3, False)])
def test_an_unbreakable_pin_is_for_the_last_foe(foes, tackles):
    brawler = ann(body=13, combat=3, weapons=[], tactics="default", maneuvers=["kick", "tackle"])
    goblins = bob(body=6, armor="light leather", weapons=["knife"], count=foes)
    played = scene(brawler, goblins).play([])
    assert ("Ann declares: tackle." in played.log) == tackles


def test_a_knockout_is_not_tried_on_the_foe_whose_armor_would_stop_it():
    watch = ann(mind=12, combat=3, weapons=["mace"], tactics=["knockout", "attack"])
    foes = (
        bob(body=8, combat=4, armor="plate", weapons=["halberd"]),
        warrior("Cy", "blue", body=9, armor="light leather"),
    )
    played = scene(watch, *foes).play(MISS)
    assert "Ann attacks Cy with a mace, trying for a knockout." in played.log


@pytest.mark.parametrize(("friends", "knocks_out"), [(0, True), (1, False)])
def test_a_heavy_club_wounds_where_a_friend_can_finish_the_foe(friends, knocks_out):
    """Alone it needs two hits of 10 for 14 health, so the second is mostly wasted."""
    ogre = {"creature": "ogre", "name": "Ogre", "side": "red", "powers": []}
    frail = {"name": "Bob", "side": "blue", "body": 7, "mind": 7, "defense_rank": 0, "count": 2}
    played = scene(ogre, *[ann()] * friends, frail).play([])
    assert any("knockout" in line for line in played.log) == knocks_out


def test_a_guard_is_weighed_against_every_foe_and_not_only_the_victim():
    """Bob, her victim, can hardly hurt her. Cy can."""
    fighter = ann(mind=12, tactics="default", maneuvers=["attack", "fearless-blow", "wary-blow"], health=60)
    friends = warrior("Di", "red", count=2, health=400)
    foes = bob(health=40, wounds=31, damage=1), warrior("Cy", "blue", damage=12, health=900)
    assert scene(fighter, friends, *foes).play([]).conditions("Ann") == ["wary-blow"]


@pytest.mark.parametrize(
    ("spent", "delays"), [((), True), (("fearless-blow", "savage-blow", "wary-blow"), False)]
)
def test_late_in_a_duel_nobody_gives_up_the_first_strike(spent, delays):
    played = scene(ann(mind=12, tactics="default", maneuvers=["attack", "devastating-blow"]), bob())
    edits.amend(played.table, lambda: setattr(played["Ann"].status, "blows_spent", spent))
    assert any("Ann delays" in line for line in played.play([]).log) == delays


@pytest.mark.parametrize(("friends_blow", "delays"), [("attack", False), ("wary-blow", True)])
def test_one_whose_friend_raises_its_guard_expects_the_foes_to_turn_to_it(friends_blow, delays):
    fighter = ann(mind=12, tactics="default", maneuvers=["attack", "fearless-blow"])
    friend = warrior("Di", "red", health=11, tactics=[friends_blow])
    played = scene(fighter, friend, bob(count=2, health=60)).play([])
    assert any("Ann delays" in line for line in played.log) == delays


def test_a_blow_is_kept_where_a_plain_attack_does_as_well():
    """Any hit fells Bob, and he has had his turn, so neither a guard nor haste can gain anything."""
    fighter = ann(tactics="default", maneuvers=["attack", "decide-later", "wary-blow", "stunning-blow"])
    played = scene(fighter, bob(mind=12, health=2)).play(MISS * 2, maneuver=["decide-later"])
    assert rolls(played) == [("Bob", 11), ("Ann", 11)]
    assert not any("blow in mid-round" in line for line in played.log)
