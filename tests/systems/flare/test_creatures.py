"""Natural weapons, routines, resistance and morale."""

import pytest

from bladework import encounter
from bladework.engine.played import PlayedTable
from tests.systems.flare.scenes import (
    GRIEVOUS,
    MISS,
    NORMAL,
    aldric,
    brenna,
    chances,
    flare,
    odds,
    said,
    scene,
    sword,
    tries,
)

BITE = {"name": "bite", "strike_chance": 70, "damage": "1d10+4"}
CLAWS = {"name": "claws", "strike_chance": 60, "damage": "1d6+3"}
MANTICORE = {"weapons": [BITE, CLAWS], "routine": ["bite", "claws", "claws"]}


def weapons_used(played, who="Aldric"):
    lines = (line for line in played.log if line.startswith(f"{who} ") and " declares " not in line)
    return [line[line.index("(") + 1 : -2] for line in lines if line.endswith(").")]


@pytest.mark.parametrize("tactics", ["plain", "default"])
def test_each_attack_of_a_routine_has_its_own_weapon_and_initiative(tactics):
    played = scene(aldric(**MANTICORE, tactics=tactics), brenna())
    played.play([10, 8, 6, 1, 50, 10, 41, 40, 6, MISS])
    assert chances(played, "Aldric") == [50, 40, 40]
    assert played.health("Brenna") == 30 - (14 - 3) - (9 - 3)


def test_a_maneuver_takes_the_place_of_one_attack_with_its_weapon():
    played = scene(aldric(**MANTICORE), brenna())
    played.play([10, 8, 6, 1, MISS, MISS, MISS, MISS], maneuver=["disarm"], weapon=["claws"])
    assert weapons_used(played) == ["claws", "bite", "claws"]


def test_a_knockdown_costs_a_routine_a_second_attack():
    played = scene(aldric(**MANTICORE), brenna())
    played.play([10, 8, 1, MISS, MISS, MISS], maneuver=["knockdown"], weapon=["bite"])
    assert weapons_used(played) == ["claws", "bite"]


def test_a_routine_can_be_given_up_to_dodge():
    played = scene(aldric(**MANTICORE), brenna()).play([5, MISS, 1], maneuver=["dodge"], attacks=["3"])
    assert chances(played, "Brenna") == [61 - 3 * 20]


def test_standing_up_costs_half_a_routine_and_haste_adds_to_its_first_weapon():
    assert said(scene(aldric(**MANTICORE, conditions=["prone"]), brenna()).play([]), "(bite, claws).")
    hasted = scene(aldric(**MANTICORE, extra_attacks=1), brenna()).play([])
    assert said(hasted, "(bite, claws, claws, bite).")


def test_a_routine_may_mix_held_weapons_with_natural_ones():
    minotaur = {"weapons": ["horns", "two-handed sword"], "routine": ["two-handed sword", "horns"]}
    assert said(scene(aldric(**minotaur), brenna()).play([]), "(two-handed sword, horns).")
    assert said(scene(aldric(**minotaur, conditions=["disarmed"]), brenna()).play([]), "Brenna (horns).")


def test_only_the_attacks_that_can_reach_are_declared():
    spikes = {"spikes": {"based_on": "sting", "range": 90}}
    beast = aldric(weapons=["spikes", BITE], routine=["bite", "spikes"])
    assert said(
        scene(beast, brenna(position=80), weapons=spikes).play([]), "a strike against Brenna (spikes)."
    )


@pytest.mark.parametrize(
    ("weapon", "rules"),
    [
        ("fangs", {"fangs": {"natural": True, "damage": "2d6"}}),
        ("fangs", {"fangs": {"based_on": "bite"}}),
        ("bite", {"bite": {"damage": "2d6"}}),
        ({"name": "dagger", "natural": True}, {}),
    ],
)
def test_a_house_ruled_natural_weapon_cannot_be_disarmed(weapon, rules):
    refusal = odds(flare(aldric(), brenna(weapons=[weapon]), weapons=rules), "disarm")
    assert refusal.reason == "the target holds nothing"


def test_a_house_rule_may_add_a_weapon_whose_name_is_like_a_natural_one():
    fight = flare(aldric(weapons=["sling"]), brenna(), weapons={"sling": {"range": 90}})
    assert not fight.entrants[0].sheet.weapons[0].traits.natural


def test_a_held_beast_struggles_and_does_not_punch():
    played = scene(aldric(weapons=[BITE], conditions=["held"]), brenna()).play([])
    assert said(played, "Aldric will try to break Brenna's hold")


def test_horns_can_charge():
    # Two steps of speed at a TMR of 60: 1d8 and 2d6, less 3 protection.
    result = tries(flare(aldric(weapons=["horns"]), brenna()), "charge", [14, 8, 3, 4])
    assert said(result, "Brenna takes 12 damage")


@pytest.mark.parametrize(
    ("weapon", "resists", "damage"),
    [
        (sword(), {"slash": "half"}, 3),
        (sword(), {"crush": "half"}, 7),
        (sword(type="crush"), {"slash": "half", "crush": "double"}, 14),
        (sword(type="silver"), {"slash": "half", "silver": "double"}, 6),
    ],
)
def test_resistance_goes_by_the_kind_of_wound_and_the_weapons_own_type(weapon, resists, damage):
    result = tries(flare(aldric(weapons=[weapon]), brenna(resists=resists)), "strike", [NORMAL, 7])
    assert said(result, f"Brenna takes {damage} damage")


def test_the_immune_neither_bleed_nor_suffer_an_injury():
    fight = flare(aldric(), brenna(resists={"slash": "immune"}), grievous_injuries=True)
    assert not said(tries(fight, "bleeder", [GRIEVOUS, 8, 100]), "will bleed")


def test_a_pushback_pushes_with_what_is_left_after_resistance():
    fight = flare(aldric(), brenna(resists={"slash": "half"}))
    # 11 less 3 protection is halved to 4, so the chance to push is 29.
    assert not said(tries(fight, "pushback", [NORMAL, 8, 30, 100]), "driven back")


def test_speed_is_tmr():
    wolf = {"creature": "wolf", "side": "blue", "speed": 45}
    assert [each.sheet.tmr for each in flare(aldric(speed=40), wolf).entrants] == [40, 45]


@pytest.mark.parametrize(
    ("keys", "fate"),
    [({}, "fled"), ({"circumstances": ["cornered"]}, "yielded"), ({"conditions": ["prone"]}, "yielded")],
)
def test_one_who_breaks_gets_away_if_it_can_and_takes_no_later_attack(keys, fate):
    played = scene(aldric(), brenna(morale={"health": 0.9}, **keys)).play([9, 1, NORMAL, 8])
    assert (played.table.result.winner, played["Brenna"].status.out) == ("red", fate)


def test_one_who_breaks_lets_go_of_its_victim_and_gets_away():
    played = scene(aldric(conditions=["held"]), brenna(morale={"health": 0.9}, wounds=5)).play([])
    assert (played["Brenna"].status.out, played.conditions("Aldric")) == ("fled", [])


def test_the_troll_bridge_plays_with_no_map():
    written = encounter.read("flare-troll-bridge")
    for each in written["fighters"]:
        del each["at"]
    del written["map"]
    fight, story = encounter.build(written), []
    for seed in range(3):
        table = PlayedTable(fight.with_rolled_health(seed), seed)
        assert not table.run().stalemate
        story += [entry.text for entry in table.log]
    for words in ("(claws, claws, bite)", "Odo uses fire bolt", "Goblin 1 arrives.", "morale is tested"):
        assert any(words in line for line in story), words
