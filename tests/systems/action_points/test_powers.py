"""Powers in a round of actions. See `scenes` for the two fighters' figures."""

import pytest

from bladework.engine.played import PlayedTable
from bladework.engine.sampled import SampledTable
from tests.systems.action_points.scenes import blow, duel, edit, fighter, menu, odds, opened, step, upcoming

BOLT = {"target": "foe", "range": 30, "harm": 12}


def cast(power, brenna=None, *others, **rules):
    """Aldric, who has this power, is about to take the first turn."""
    return opened(duel({"powers": ["spell"]}, brenna, *others, powers={"spell": power}, **rules))


def settle(scene, dice=(), **choices):
    step(scene, dice, **choices).table.run(until=lambda: not scene.table.midway())
    return scene


@pytest.mark.parametrize(("pool", "left"), [(6, 3), (5, 2), (1, 0)])
def test_a_power_costs_half_of_the_pool_and_forces_no_knock_out_roll(pool, left):
    scene = settle(cast(BOLT, actions_per_round=pool), maneuver=["spell"])
    assert (scene["Aldric"].status.actions, scene.health("Brenna")) == (left, 13)
    assert not any("knock-out" in line for line in scene.log)


def test_a_power_may_end_in_the_next_round():
    scene = cast(BOLT)
    scene["Aldric"].status.actions = 1
    step(scene, maneuver=["spell", "pass"])
    assert (scene.health("Brenna"), scene.conditions("Aldric")) == (25, ["unfinished"])
    settle(step(scene, [10, 1]))
    assert (scene.health("Brenna"), scene["Aldric"].status.actions) == (13, 4)


def test_a_power_takes_no_extension_and_is_no_use_in_a_hold():
    assert "extends only" in menu(step(cast(BOLT), maneuver=["assurance"]))["spell"]
    assert "spell" not in menu(edit(cast(BOLT), "Aldric", "held"))


@pytest.mark.parametrize(
    ("weapon", "feet", "reaches"), [("sword", None, True), ("spear", 10, False), ("spear", 15, True)]
)
def test_a_point_of_distance_is_five_feet_beyond_the_weapons_reach(weapon, feet, reaches):
    touch = {"target": "foe", "harm": 1, **({"range": feet} if feet else {})}
    assert (not menu(cast(touch, {"weapons": [weapon]}))["spell"]) is reaches


def test_a_push_stops_at_the_greatest_distance():
    scene = settle(cast({"target": "foe", "push": 20}), maneuver=["spell"])
    assert scene["Aldric"].distance(scene["Brenna"]) == 3
    assert "Brenna is driven back 5 feet." in scene.log


def test_a_push_ends_a_hold():
    scene = cast({"target": "foe", "push": 5}, None, fighter("Corin", "red"))
    scene.table.ground.approach(scene["Corin"], scene["Brenna"], 1, 0)
    assert edit(scene, "Brenna", "held")["Corin"].status.hold
    assert not settle(scene, maneuver=["spell"])["Corin"].status.hold


@pytest.mark.parametrize(("bonus", "face", "left"), [(0, 6, 25), (0, 5, 13), (1, 5, 25), (20, 1, 13)])
def test_a_save_must_beat_seven_and_fails_on_a_one(bonus, face, left):
    scene = cast({**BOLT, "save": "AGI", "save_bonus": bonus})
    assert settle(scene, [face], maneuver=["spell"]).health("Brenna") == left


def test_the_healed_rise_prone_and_act_from_the_next_round():
    scene = edit(cast({"target": "ally", "heal": 9}, None, fighter("Corin", "red")), "Corin", health=-4)
    settle(scene, maneuver=["spell"], target=["Corin"])
    assert (scene.health("Corin"), scene["Corin"].fighting, scene.conditions("Corin")) == (5, True, ["prone"])
    assert upcoming(scene) == ["Brenna", "Aldric"]


@pytest.mark.parametrize(("cures", "wakes"), [([], False), (["unconscious"], True)])
def test_only_a_cure_ends_a_knock_out(cures, wakes):
    scene = cast({"target": "ally", "heal": 9, "cures": cures}, None, fighter("Corin", "red", wounds=12))
    settle(edit(scene, "Corin", "unconscious", 3), maneuver=["spell"], target=["Corin"])
    assert (scene.health("Corin"), scene["Corin"].fighting) == (22, wakes)


def test_a_free_attack_may_carry_an_extension_and_costs_only_the_defender():
    riposte = {"riposte": {"when": "is-missed", "attack": "knock-down"}}
    scene = opened(duel(None, {"powers": ["riposte"]}, powers=riposte))
    # A miss; then 9 + 4 against 2 + 3, 1 + 3 - 2 through, and a contest of 8 against 3.
    settle(scene, [1, 9, 2, 1, 8, 3], maneuver=["attack"], defense=["none", "active"])
    assert (scene.health("Aldric"), scene.conditions("Aldric")) == (23, ["prone"])
    assert [scene[name].status.actions for name in ("Aldric", "Brenna")] == [2, 6]


def test_an_active_defense_fires_its_own_powers():
    rules = {"powers": {"jab": {"when": "is-missed", "harm": 2}}, "active": {"powers": ["jab"]}}
    assert odds("attack", duel(**rules)).cost.mean_harm == 0
    # WA 4 beats Defense 3 on 55 pairs of faces, less the one with a natural 1.
    assert odds("attack", duel(**rules), defense="active").cost.mean_harm == pytest.approx(2 * 0.46)


def test_a_choke_is_an_attack_to_a_power():
    thorns = {"thorns": {"when": "is-hit", "harm": 2}}
    choke = odds("choke", duel(None, {"powers": ["thorns"]}, powers=thorns))
    assert choke.cost.mean_harm == pytest.approx(2 * 0.45)


def test_one_who_loses_the_turn_loses_its_unfinished_attack_and_defends_passively():
    scene = opened(duel(conditions={"frozen": {"loses_turn": True}}))
    scene["Aldric"].status.actions = 1
    edit(step(scene, maneuver=["attack", "pass"]), "Aldric", "frozen")
    step(step(scene, [10, 1]))
    assert (scene.conditions("Aldric"), upcoming(scene)) == (["frozen"], ["Brenna"])
    assert scene.log.count("Aldric takes no action: frozen.") == 1
    assert "only passively" in odds("attack", frozen_foe(), defense="active").reason


def frozen_foe():
    return duel(None, {"conditions": ["frozen"]}, conditions={"frozen": {"loses_turn": True}})


def test_one_condition_on_both_fighters_counts_for_each():
    both, changes = {"conditions": ["blessed"]}, {"attack": 1, "defense": 3, "damage": 2, "protection": 1}
    fight = duel(both, both, conditions={"blessed": {"changes": changes}})
    assert not blow("attack", [2], fight).hit
    assert blow("attack", [3, 5], fight).harm == 5 + 3 + 2 - 2 - 1


def test_no_condition_takes_armor_below_nothing():
    fight = duel(None, {"conditions": ["rusted"]}, conditions={"rusted": {"changes": {"protection": -5}}})
    assert blow("attack", [5, 5], fight).harm == 5 + 3


@pytest.mark.parametrize(("harm", "used"), [(1, False), (15, False), (25, True)])
def test_a_stunner_gives_up_its_turn_only_to_harm_that_wins_sooner(harm, used):
    aldric = {"powers": ["spell"], "tactics": "default"}
    table = PlayedTable(duel(aldric, powers={"spell": {**BOLT, "harm": harm}}), 1)
    table.run()
    assert any("uses spell" in entry.text for entry in table.log) is used


@pytest.mark.parametrize("count", [1, 3])
@pytest.mark.parametrize("power", [{**BOLT, "harm": 1}, {"target": "ally", "heal": 1}])
def test_a_feeble_power_changes_no_fight(count, power):
    def results(powers):
        side = {"tactics": "default", "count": count}
        table = SampledTable(duel({**side, "powers": powers}, side, powers={"spell": power}), 1)
        return [table.play() for _ in range(10)]

    assert results(["spell"]) == results([])
