"""What the default tactics choose."""

import re

import pytest

from bladework.analysis.forecast import forecast
from bladework.analysis.plans.orders import Order, with_plan
from bladework.engine import edits
from bladework.engine.plan_rules import PlanRule
from bladework.systems.dinky_dragons.prospects.timing import first_strike
from tests.conformance import powered
from tests.conformance.mapped import on_map, open_field
from tests.support import Scene
from tests.systems.dinky_dragons.scenes import HIT, MISS, PASS, ann, bob, edit, fight, rolls, scene, warrior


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
    friend = warrior("Di", "red", health=8, tactics=[friends_blow])
    played = scene(fighter, friend, bob(count=2, health=60)).play([])
    assert any("Ann delays" in line for line in played.log) == delays


def test_a_blow_is_kept_where_a_plain_attack_does_as_well():
    """Any hit fells Bob, and he has had his turn, so neither a guard nor haste can gain anything."""
    fighter = ann(tactics="default", maneuvers=["attack", "decide-later", "wary-blow", "stunning-blow"])
    played = scene(fighter, bob(mind=12, health=2)).play(MISS * 2, maneuver=["decide-later"])
    assert rolls(played) == [("Bob", 11), ("Ann", 11)]
    assert not any("blow in mid-round" in line for line in played.log)


def marked(*others):
    """The foes go for Ann, who is the easier to fell."""
    fighter = ann(mind=12, health=60, tactics="default", maneuvers=["attack", "devastating-blow"])
    return scene(fighter, warrior("Di", "red", health=400), *others).play([])


@pytest.mark.parametrize(("health", "delays"), [(60, True), (4, False)])
def test_the_first_strike_is_kept_only_where_the_foe_may_fall_in_this_round(health, delays):
    assert any("Ann delays" in line for line in marked(bob(health=health)).log) == delays


def test_a_delay_still_spares_an_opening_from_the_foes_who_have_not_delayed():
    foes = bob(health=60, tactics=["delay"]), warrior("Cy", "blue", health=90, count=4)
    assert "Ann delays to the end of the round." in marked(*foes).log


@pytest.mark.parametrize(("health", "chosen"), [(30, "rabid-blow"), (6, "wary-blow")])
def test_a_guard_is_kept_for_the_round_in_which_its_user_may_fall(health, chosen):
    """Two foes do about 9 a round. She can count on striking now, and on a guard in the next round."""
    fighter = ann(mind=12, combat=3, health=health, tactics="default")
    fighter["maneuvers"] = ["attack", "rabid-blow", "wary-blow"]
    played = scene(fighter, warrior("Di", "red", health=400), bob(count=2, health=60)).play([])
    assert played.conditions("Ann") == [chosen]


@pytest.mark.parametrize("blow", ["devastating-blow", "fearless-blow", "rabid-blow", "savage-blow"])
def test_no_blow_at_the_first_chance_gains_much_in_a_solved_duel(blow):
    duel = fight(ann(mind=7, tactics="default"), bob(tactics="default"))
    keen = with_plan(duel, (0,), [Order((0,), PlanRule("use", blow))])
    assert forecast(keen, method="exact").wins["red"] < 0.53


def on_a_field(rows, *fighters):
    return " ".join(entry.text for entry in powered.played(on_map("dinky-dragons", rows, *fighters), 2).log)


def test_a_javelin_goes_to_the_foe_who_has_no_cover():
    thrower = ann(mind=12, weapons=["javelin"], tactics="default", maneuvers=["attack"], at="A2")
    foes = bob(at="F1", health=17), warrior("Cy", "blue", at="F3")
    assert "javelin at Bob" in on_a_field(["......"] * 3, thrower, *foes)
    assert "javelin at Cy" in on_a_field(["....o.", "......", "......"], thrower, *foes)


@pytest.mark.parametrize(("weapon", "rides"), [("long sword", False), ("bow", True)])
def test_a_rider_does_not_wait_for_its_friends_under_fire(weapon, rides):
    rider = ann(mounted=True, tactics="default", at="A1")
    foes = bob(at="R1", weapons=[weapon], tactics=["stand-ground"], count=2)
    story = on_a_field(open_field(20, 4), rider, warrior("Di", "red", at="A4"), foes)
    assert ("Ann rides" in story.partition("Round 2")[0]) == rides


def test_one_who_would_walk_up_to_a_waiting_foe_lets_its_turn_pass_first():
    fighter = ann(mind=5, tactics="default", maneuvers=["attack", "decide-later", "delay"], speed=60, at="A1")
    foe = bob(at="L1", tactics=["delay", "stand-ground"])
    played = Scene(on_map("dinky-dragons", open_field(14, 1), fighter, foe)).play(
        MISS, maneuver=["decide-later"]
    )
    story = " ".join(played.log)
    assert story.index("Bob stays") < story.index("Ann attacks")


def test_an_archers_guards_do_not_part_to_hold_two_doors():
    rows = [row.ljust(24, ".") for row in ("######", "#....#", "#.....", "#....#", "#....#", "##.###", "")]
    side = ann(at="C3", weapons=["bow"]), warrior("Di", "red", at="C4", tactics="default", count=2)
    story = on_a_field(rows, *side, bob(at="T3", health=200, tactics=["stand-ground"]))
    assert "shoots" in story
    assert not re.search(r"Di \d moves \d+ feet, to [BCD]5", story)


def test_one_fighters_haste_is_worth_no_more_for_having_more_friends():
    """Twice the side fells twice the health as soon, and its own is twice as dear. Her part is half."""

    def worth(friends):
        table = scene(ann(), warrior("Di", "red", count=friends), bob(health=4 * (friends + 1))).table
        return first_strike(table, table.fighters[0], table.fighters[-1])

    assert worth(3) == pytest.approx(worth(1), rel=0.1)
    assert worth(1) > 0.5
