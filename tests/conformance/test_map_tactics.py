"""The default tactics make sense of the ground in every game."""

import pytest

from bladework.analysis.attempts import Setup
from bladework.analysis.odds import odds
from tests.conformance.mapped import every_mapped_game, on_map, soldier, squares, staying
from tests.conformance.powered import STURDY, played

ASLEEP = {"asleep": {"loses_turn": True}}
ARCHERS = {
    "flare": {"weapons": [{"name": "long bow", "rank": 5}], "strength": 18},
    "storyteller": {"weapons": ["long bow"], "archery": 3, "strength": 4},
    "dinky-dragons": {"weapons": ["bow"]},
    "trollslayers": {"weapons": ["long bow"]},
}


def texts(table):
    return [entry.text for entry in table.log]


@every_mapped_game
def test_an_outnumbered_side_falls_back_through_a_door(game):
    rows = [row.ljust(24, ".") for row in ("#####", "#...#", "#....", "#...#", "#####")]
    party = [soldier(f"Guard {at}", "party", at) for at in ("F2", "F3", "F4", "G3")]
    horde = soldier("Raider", "horde", "X3", count=6, **staying(game))
    table = played(on_map(game, rows, *party, horde), 3)
    held = {at for name, at in squares(table).items() if name.startswith("Guard")}
    assert {"D2", "D3", "D4"} < held
    assert all(at[0] in "BCD" for at in held)


@every_mapped_game
def test_nobody_holds_a_door_against_sleepers(game):
    rows = [row.ljust(10, ".") for row in ("#####", "#...#", "#....", "#...#", "#####")]
    sleepers = soldier("Raider", "horde", "J3", count=2, conditions=["asleep"])
    table = played(on_map(game, rows, soldier("Aldric", "red", "D3"), sleepers, conditions=ASLEEP), 2)
    assert squares(table)["Aldric"][0] > "E"


@every_mapped_game
def test_three_equal_sides_do_not_all_wait_in_their_rooms(game):
    rows = ["#####.....#####", "#...#.....#...#", "#.............#", "#...#.....#...#", "#######.#######"]
    rows += ["######...######"] * 3
    sides = [soldier(side.title(), side, at) for side, at in (("red", "C3"), ("blue", "M3"), ("green", "H7"))]
    assert not played(on_map(game, rows, *sides, round_limit=60)).result.stalemate


@pytest.mark.parametrize("game", ARCHERS)
def test_an_archer_with_no_shot_keeps_behind_its_friend(game):
    rows = ["." * 20, "#" * 19 + ".", "." * 20]
    archer = {"creature": "bandit", "name": "Wat", "side": "red", "at": "B1", **ARCHERS[game]}
    others = soldier("Aldric", "red", "E1", **staying(game)), soldier("Brenna", "blue", "A3", **staying(game))
    assert squares(played(on_map(game, rows, archer, *others), 3))["Wat"] == "D1"


@pytest.mark.parametrize("game", ARCHERS)
def test_an_archer_in_a_room_is_screened_from_inside_it(game):
    rows = [row.ljust(18, ".") for row in ("#####", "#...#", "#....", "#...#", "#####")]
    archer = {"creature": "bandit", "name": "Wat", "side": "red", "at": "C3", **ARCHERS[game]}
    foe = soldier("Brenna", "blue", "R3", **STURDY, **staying(game))
    table = played(on_map(game, rows, archer, soldier("Aldric", "red", "B2"), foe), 2)
    assert squares(table)["Aldric"][0] == "D"


@pytest.mark.parametrize("game", ARCHERS)
def test_nobody_is_lured_out_of_an_archers_room(game):
    rows = [row.ljust(10, ".") for row in ("#####", "#...#", "#....", "#...#", "#####")]
    archer = {"creature": "bandit", "name": "Wat", "side": "red", "at": "B3", **ARCHERS[game]}
    bait = soldier("Brenna", "blue", "G3", **STURDY, **staying(game))
    table = played(on_map(game, rows, archer, soldier("Aldric", "red", "D3"), bait), 2)
    assert squares(table)["Aldric"][0] <= "D"


@every_mapped_game
def test_a_caster_who_is_cut_off_spends_its_power_and_then_it_is_a_stalemate(game):
    spark = {"spark": {"target": "foe", "range": 60, "harm": 1, "uses": 2}}
    fighters = soldier("Aldric", "red", "B1", powers=["spark"]), soldier("Brenna", "blue", "G1", **STURDY)
    table = played(on_map(game, ["..____.."], *fighters, powers=spark))
    assert table.fighters[0].uses_left("spark") == 0
    assert table.result.stalemate
    assert table.round <= 2


@pytest.mark.parametrize("game", ARCHERS)
def test_nobody_paces_along_a_drop(game):
    archer = {"creature": "bandit", "name": "Wat", "side": "red", "at": "A2", **ARCHERS[game]}
    fighters = [soldier("Aldric", "red", "B2"), archer | {"conditions": ["asleep"]}]
    fighters += [
        soldier(name, "blue", at, conditions=["asleep"]) for name, at in (("Bo", "F1"), ("Cy", "F3"))
    ]
    fight = on_map(game, ["..___."] * 3, *fighters, conditions=ASLEEP)
    assert squares(played(fight, 3))["Aldric"] == "B2"


def test_too_few_do_not_dive_on_a_dragon_in_flare():
    party = [soldier(f"Guard {at}", "party", at, **STURDY) for at in ("A1", "A2", "A3", "A4")]
    wizard = {"creature": "hedge-wizard", "side": "party", "at": "B1", "powers": []}
    dragon = {"creature": "young-dragon", "side": "dragon", "at": "F1", "conditions": ["asleep"]}
    table = played(on_map("flare", ["." * 9] * 4, *party, wizard, dragon, conditions=ASLEEP), 2)
    assert not any("overwhelm" in text for text in texts(table))


def test_two_lines_that_close_in_flare_do_not_run_through_each_other():
    fighters = [soldier(f"Red {at}", "red", at) for at in ("B2", "B3")]
    fighters += [soldier(f"Blue {at}", "blue", at) for at in ("Q2", "Q3")]
    fight = on_map("flare", ["." * 18] * 4, *fighters)
    for seed in range(8):
        assert not any("free attack" in text for text in texts(played(fight, 1, seed)))


@pytest.mark.parametrize(("bank", "waits"), [("...__...", True), ("........", False)])
def test_a_spear_in_flare_lets_a_sword_cross_a_narrow_bridge_first(bank, waits):
    spear = {"name": "Tam", "side": "red", "at": "B2", "strength": 16, "weapons": ["spear"]}
    foe = soldier("Brenna", "blue", "F2", **STURDY, **staying("flare"))
    said = " ".join(
        texts(played(on_map("flare", [bank, "." * 8, bank], spear, soldier("Marda", "red", "C2"), foe), 4))
    )
    assert ("Tam waits" in said) == waits
    assert not waits or "past Marda" in said


def test_a_run_that_gets_nowhere_in_trollslayers_is_not_running():
    archer = {"creature": "bandit", "name": "Wat", "side": "red", "at": "A1", **ARCHERS["trollslayers"]}
    said = texts(played(on_map("trollslayers", [".___."], archer, soldier("Bo", "blue", "E1")), 1))
    assert "Bo can get no nearer to Wat." in said
    assert not any("running" in text for text in said)


def test_a_walk_and_its_attack_have_one_cost_in_action_points():
    fighters = soldier("Aldric", "red", "A1"), soldier("Brenna", "blue", "D1")
    found = odds(on_map("action-points", ["....."], *fighters), "Aldric", "Brenna", "attack", Setup())
    # Two squares at one action each, and three for the sword.
    assert found.cost.spends == {"5 actions": 1}


def test_a_ring_of_frail_foes_gets_plain_attacks_in_action_points():
    goblins = {"creature": "goblin", "side": "horde", "at": "D2", "count": 4, "health": 7}
    said = texts(
        played(on_map("action-points", ["." * 6] * 4, soldier("Aldric", "red", "C2", **STURDY), goblins), 2)
    )
    blows = [text for text in said if text.startswith(("Aldric declares", "Aldric works on"))]
    assert blows
    assert not any("stunning" in text or "push off" in text for text in blows)


@pytest.mark.parametrize("game", ARCHERS)
def test_an_archers_guard_keeps_the_head_of_a_bridge(game):
    rows = [row.ljust(24, ".") for row in ("......___", "......___", "", "......___", "......___")]
    archer = {"creature": "bandit", "name": "Wat", "side": "red", "at": "A1", **ARCHERS[game]}
    foe = soldier("Brenna", "blue", "P1", **STURDY, **staying(game))
    table = played(on_map(game, rows, archer, soldier("Aldric", "red", "F3"), foe), 3)
    assert squares(table)["Aldric"] == "F3"
