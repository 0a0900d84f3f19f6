"""The default tactics judge a blow by the real rule."""

import pytest

from bladework.engine.script import Script
from tests.conformance.powered import played
from tests.systems.action_points.scenes import duel, fighter, opened, step


def first_pick(aldric=None, brenna=None, **rules):
    scene = opened(duel({"tactics": "default", **(aldric or {})}, brenna, **rules))
    scene.table.source = Script([], {})
    scene.table.step()
    return scene.table.scene.chosen


@pytest.mark.parametrize("house_rule", [{"attack": {"wp": -6}}, {"stunning-strike": {"wp": -8}}])
def test_a_stun_is_not_tried_where_a_house_rule_leaves_it_too_weak_to_knock_out(house_rule):
    assert first_pick() == ("stunning-strike",)
    assert "stunning-strike" not in first_pick(**house_rule)


def test_wrestling_is_chosen_by_what_a_choke_really_deals():
    """A fist at WP -2 deals a mean of 0.3 through plate. A choke deals 3.6, or 0.1 at -7."""
    pair = {"weapons": []}, {"weapons": [], "armor": "plate"}
    assert first_pick(*pair) == ("grapple",)
    assert "grapple" not in first_pick(*pair, choke={"wp": -7})


def declared(actions, aldric=None, brenna=None):
    """The extensions that Aldric picks with so many actions left."""
    scene = opened(duel({"tactics": "default", **(aldric or {})}, brenna))
    scene["Aldric"].status.actions, scene.table.source = actions, Script([], {})
    while not (said := [line for line in scene.log if line.startswith(("Aldric declares", "Aldric works"))]):
        scene.table.step()
    return said[0]


def test_a_stunning_strike_waits_a_round_for_every_help_rather_than_go_without_perfect_attack():
    helped = "works on attack + assurance + deception + outwit + perfect attack + stunning strike"
    assert helped in declared(3)
    assert "declares attack + perfect attack + stunning strike" in declared(4)


@pytest.mark.parametrize(("brenna", "actions"), [({}, 5), ({"feats": []}, 6), ({"tactics": "plain"}, 6)])
def test_an_action_is_kept_to_begin_the_next_blow_against_a_foe_who_will_spread_her_own(brenna, actions):
    """The sword's 3 and Perfect Attack's 1 leave 2, for Assurance, or for Deception and one to spare."""
    assert f"({actions} actions)" in declared(6, brenna={"tactics": "default", **brenna})


def test_no_action_goes_on_a_contest_with_a_far_better_foe():
    assert "deception" not in declared(3, brenna={"perception": 5})


def test_a_stunning_strike_is_met_with_assurance():
    scene = opened(duel({"tactics": ["stunning-strike", "attack"]}, {"tactics": "default"}))
    step(scene, [1, 10, 10])
    assert "Brenna defends actively with assurance (3 actions)." in scene.log


@pytest.mark.parametrize(("actions", "tried"), [(4, True), (6, False)])
def test_a_knock_down_is_not_bought_with_the_next_attack(actions, tried):
    strong = {"strength": 5, "maneuvers": ["attack", "knock-down"]}
    assert ("knock down" in declared(actions, strong, {"health": 100})) == tried


def test_of_two_like_foes_the_one_who_can_stun_is_felled_first():
    """A tie would go to Brenna, by her name."""
    scene = opened(duel({"tactics": "default"}, {"maneuvers": ["attack"]}, fighter("Corin", "blue")))
    scene.table.source = Script([], {})
    while not (said := [line for line in scene.log if line.startswith("Aldric declares")]):
        scene.table.step()
    assert "against Corin" in said[0]


@pytest.mark.parametrize(("friends", "pushes"), [(0, True), (1, False)])
def test_without_a_map_only_a_lone_spear_keeps_a_foe_off(friends, pushes):
    spear = {"tactics": "default", "weapons": ["spear"], "maneuvers": ["attack", "push-off"]}
    fight = duel(spear, {"weapons": ["dagger"]}, *[fighter("Corin", "red", weapons=["dagger"])] * friends)
    logs = [" ".join(entry.text for entry in played(fight, seed=seed).log) for seed in range(10)]
    assert any("push off" in log for log in logs) == pushes
