"""Dinky Dragons on a map, and its limit on a crowd without one. Ann and Bob hit each other on 11."""

import pytest

from bladework.encounter import build
from bladework.engine import edits
from tests.support import Scene, priced, settled
from tests.systems.dinky_dragons.scenes import FAIL, HIT, MISS, PASS, ann, asked, bob, rolls, scene, warrior

FIELD = ["." * 40] * 6
PRIEST = {"class": "priest"}
"""With no Blows, a fighter declares only in the first round."""
ASLEEP = {"conditions": ["asleep"]}


def mapped(rows, *fighters, **rules):
    rules = {"conditions": {"asleep": {"loses_turn": True}}, **rules}
    return build({"system": "dinky-dragons", "map": {"rows": rows}, "fighters": [*fighters], "rules": rules})


def played_on(rows, *fighters, **rules):
    return Scene(mapped(rows, *fighters, **rules))


def at(played, name):
    return played.table.ground.where(played[name])


def needs(rows, attacker, target, *others):
    """The number to hit of Ann's first attack."""
    return rolls(played_on(rows, attacker, target | ASLEEP, *others).play(MISS))[0][1]


@pytest.mark.parametrize(
    ("weapon", "maneuver", "farthest"),
    [
        ("long sword", "attack", 35),
        ("large net", "entangle", 50),
        ("bola", "entangle", 60),
        ("javelin", "attack", 90),
        ("bow", "attack", 180),
    ],
)
def test_an_attack_reaches_a_move_of_30_ft_and_its_weapons_range(weapon, maneuver, farthest):
    def odds(feet):
        fight = mapped(["."] * 40, ann(at="A1", weapons=[weapon]), bob(at=f"A{1 + feet // 5}"))
        return priced(fight, "Ann", "Bob", maneuver)

    assert odds(farthest).legal
    assert f"Bob is {farthest + 5} ft away" in odds(farthest + 5).reason


def test_a_weapon_of_the_house_has_its_own_range_or_the_usual_one():
    sling = {"attack_value": 4, "damage": 2, "style": "thrown"}
    for keys, legal in (({}, False), ({"range": 35}, True)):
        fighters = ann(at="A1", weapons=["sling"]), bob(at="N1")
        fight = mapped(FIELD, *fighters, weapons={"sling": sling | keys})
        assert priced(fight, "Ann", "Bob", "attack").legal is legal


def test_a_far_foe_is_run_at_and_no_blow_is_spent_on_the_way():
    played = played_on(FIELD, ann(at="A1", tactics="default"), bob(at="T1", **ASLEEP)).play([])
    assert "Ann runs 60 feet toward Bob, to M1." in played.log
    assert len(played["Ann"].status.blows_spent) <= 1


def test_one_who_declared_a_move_chooses_again_when_a_foe_comes_up():
    played = played_on(FIELD, ann(at="A1", **PRIEST), bob(at="D1", **PRIEST))
    played.play(MISS * 2, maneuver=["move", "attack", "attack"])
    assert rolls(played) == [("Ann", 11), ("Bob", 11)]


@pytest.mark.parametrize(("facing", "number"), [("west", 11), ("north", 12), ("east", 13)])
def test_the_side_adds_1_and_the_rear_2(facing, number):
    assert needs(FIELD, ann(at="A2"), bob(at="B2", facing=facing)) == number


@pytest.mark.parametrize(("row", "number"), [("^.", 12), (".^", 10), ("^^", 11), (".?", 9), ("?.", 11)])
def test_height_and_darkness(row, number):
    assert needs([row], ann(at="A1"), bob(at="B1")) == number


def test_cover_is_counted_from_each_shooter_and_the_gms_takes_its_place():
    def number(row, square="A1", **keys):
        return needs([row], ann(at=square, weapons=["bow"]), bob(at="G1", **keys))

    assert [number(row) for row in (".........", "...o.....", ".....o...")] == [10, 9, 8]
    assert number(".....o...", "I1") == 10
    assert number(".....o...", circumstances=["cover"]) == 8


def test_a_friend_in_the_line_of_fire_costs_2():
    friend = warrior("Cy", "red", at="C1", **ASLEEP)
    assert needs(FIELD, ann(at="A1", weapons=["bow"]), bob(at="G1"), friend) == 8


def test_a_dodge_needs_room_and_a_shot_cannot_be_parried():
    for rows, number in ((["....."] * 3, 10), (["#####", ".....", "#####"], 8)):
        played = played_on(rows, ann(at="B2", tactics=["dodge"]), bob(at="E2", weapons=["bow"]))
        assert rolls(played.play(PASS + HIT), "dodge") == [("Ann", number)]
        assert (asked(played, "defense"), played.health("Ann")) == ([], 14)


def test_a_pinner_shares_the_square_until_the_pin_is_broken():
    played = played_on(
        FIELD, ann(at="A2", weapons=[], tactics=["tackle"]), bob(at="D2", weapons=[], **ASLEEP)
    )
    assert at(played.play(HIT), "Ann") == "D2"
    assert at(played.play([1, 6]), "Ann") == "C2"
    assert at(played, "Bob") == "D2"


def test_a_push_breaks_a_pin():
    gust = {"gust": {"target": "foe", "range": 60, "push": 10}}
    cy = warrior("Cy", "blue", at="H2", mind=5, powers=["gust"], tactics=["gust"])
    fighters = ann(at="C2", weapons=[], tactics=["tackle"]), bob(at="D2", weapons=[], **ASLEEP), cy
    played = played_on(FIELD, *fighters, powers=gust).play(HIT, target=["Bob"])
    assert (at(played, "Ann"), played.conditions("Bob")) == ("B2", ["asleep"])


def test_a_caster_walks_into_range():
    touch = {"touch": {"target": "foe", "harm": 50}}
    played = played_on(FIELD, ann(at="A1", powers=["touch"], tactics=["touch"]), bob(at="H1"), powers=touch)
    assert (at(played.play([]), "Ann"), played.table.result.winner) == ("G1", "red")


@pytest.mark.parametrize(
    ("row", "facing", "check"), [("....", "west", FAIL), ("....", "east", []), ("?...", "west", [])]
)
def test_a_net_is_not_seen_from_behind_or_out_of_the_dark(row, facing, check):
    fight = mapped([row], ann(at="A1", weapons=["large net"]), bob(at="D1", facing=facing))
    assert "entangled for 3" in " ".join(settled(fight, "Ann", "Bob", "entangle", [*HIT, *check, 3]).log)


def test_a_rider_covers_four_squares_and_rides_60_ft_and_the_unhorsed_land_beyond():
    rider = {"mounted": True, "weapons": ["lance"]}
    played = played_on(FIELD, ann(at="A2", **rider), bob(at="O2", **rider, **ASLEEP))
    mounted = played.table.state()
    played.play(HIT)
    assert (at(played, "Ann")[0], at(played, "Bob")[0]) == ("M", "P")
    assert (played["Bob"].footprint, played["Bob"].speed) == (1, 30)
    played.table.restore(mounted)
    assert (played["Bob"].footprint, played["Bob"].speed) == (2, 60)


def test_one_whom_the_gm_puts_in_the_saddle_finds_room_for_the_mount():
    played = played_on(FIELD, ann(at="B2"), bob(at="C2"))
    edits.amend(played.table, lambda: played["Ann"].status.set_circumstance("mounted"))
    one, other = map(played.table.grid.walking.body, played.table.fighters)
    assert (one.bit_count(), one & other) == (4, 0)


def test_two_weapons_need_both_foes_at_hand():
    def odds(square):
        fighters = ann(at="B2", weapons=["axe", "knife"]), bob(at="C2"), warrior("Cy", "blue", at=square)
        return priced(mapped(FIELD, *fighters), "Ann", "Bob", "two-weapon-attack", targets=("Cy",))

    assert (odds("A1").legal, odds("D2").legal) == (True, False)


def test_an_antidote_is_carried_to_an_ally_within_a_move():
    def fight(square):
        patient = warrior("Cy", "red", at=square, poisoned="weak")
        return mapped(FIELD, ann(at="A1", antidotes=1), bob(at="Z6"), patient)

    assert "Ann moves 30 feet toward Cy, to G1." in settled(fight("H1"), "Ann", "Bob", "antidote", [1]).log
    assert "nobody in reach" in priced(fight("I1"), "Ann", "Bob", "antidote").reason


def test_a_stunning_blow_helps_an_archer_who_can_see_the_target():
    archer = warrior("Cy", "red", at="B6", weapons=["bow"])
    fighters = ann(at="A2", tactics=["stunning-blow"]), bob(at="B2", facing="south-west", **ASLEEP), archer
    assert rolls(played_on(FIELD, *fighters).play(HIT + FAIL + MISS))[1] == ("Cy", 10 + 1)


def test_a_javelin_lies_where_it_fell_and_a_foe_can_throw_it_back():
    fighters = ann(at="A1", weapons=["javelin"], attack_rank=9), bob(at="Z1", weapons=["knife"])
    played = played_on(FIELD, fighters[0] | {"speed": 0}, fighters[1] | {"at": "K1"})
    played.play(MISS * 2, maneuver=["decide-later", "attack", "pick-up", "attack", "stand-ground"])
    assert "Bob picks up a javelin." in played.log
    assert rolls(played) == [("Ann", 13), ("Bob", 9)]
    assert (played["Ann"].status.lying, len(played["Bob"].status.lying)) == ((), 1)


def test_tactics_fetch_their_own_javelin():
    far = warrior("Cy", "blue", at="AN1", **ASLEEP)
    played = played_on(FIELD, ann(at="A1", weapons=["javelin"]), bob(at="E1", health=1, **ASLEEP), far)
    assert "Ann picks up a javelin." in played.play(HIT).log


@pytest.mark.parametrize("tactics", ["plain", "default"])
def test_a_bow_is_taken_up_against_a_foe_beyond_a_drop(tactics):
    archer = ann(at="A1", weapons=["long sword", "knife", "bow"], tactics=tactics)
    assert "Ann shoots a bow at Bob." in played_on([".__."], archer, bob(at="D1")).play(MISS).log


def test_without_a_map_a_ninth_waits_but_an_archer_needs_no_place():
    archer = warrior("Cy", "blue", mind=1, weapons=["bow"])
    played = scene(ann(health=500), bob(count=9, **PRIEST), archer).play(MISS * 10)
    assert sum("finds no place" in line for line in played.log) == 1
    assert rolls(played)[-1][0] == "Cy"
