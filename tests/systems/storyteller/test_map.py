"""What the ground is worth. Ann is at B3 and Bo at C3, unless a test says otherwise."""

import pytest

from bladework.engine import edits
from tests.conformance.mapped import on_map, squares
from tests.support import Scene, priced, settled
from tests.systems.storyteller.scenes import (
    asked,
    difficulty,
    fighter,
    initiative,
    miss,
    roll,
    rolls,
    told,
    wound,
)

ARCHER = {"weapons": ["short bow"]}
MONK = {"weapons": [], "kaensada": 3}
MASTER = {"blademaster": True}


def mapped(marks=(), ann=(), bo=(), *others, **rules):
    """A field of 12 by 7 squares. `marks` gives the squares of each mark."""
    rows = [["."] * 12 for _ in range(7)]
    for mark, places in dict(marks).items():
        for place in places.split():
            rows[int(place[1]) - 1][ord(place[0]) - ord("A")] = mark
    pair = (
        fighter("Ann", "red", **{"at": "B3", **dict(ann)}),
        fighter("Bo", "blue", **{"at": "C3", **dict(bo)}),
    )
    return on_map("storyteller", ["".join(row) for row in rows], *pair, *others, **rules)


def odds(maneuver, *setting, **setup):
    return priced(mapped(*setting), "Ann", "Bo", maneuver, **setup)


@pytest.mark.parametrize(
    ("marks", "bo", "name", "expected"),
    [
        ({}, {"facing": "north"}, "side", 5),
        ({}, {"facing": "east"}, "rear", 4),
        ({"^": "B3"}, {}, "high ground", 5),
        ({"^": "B3 C3"}, {}, "", 6),
        ({"?": "C3"}, {}, "darkness", 8),
    ],
)
def test_where_a_blow_comes_from(marks, bo, name, expected):
    strike = odds("strike", marks, {}, bo)
    assert (difficulty(strike), name in strike.working[0]) == (expected, True)


@pytest.mark.parametrize(
    ("marks", "flags", "others", "expected"),
    [
        ({}, [], [], 6),
        ({"o": "G3"}, [], [], 7),
        ({"o": "G3"}, ["cover"], [], 7),
        ({"?": "E3"}, [], [], 8),
        ({"?": "E3"}, ["darkness"], [], 8),
        ({}, [], [fighter("Cy", "red", at="E3")], 7),
    ],
)
def test_what_lies_in_the_way_of_a_shot(marks, flags, others, expected):
    assert difficulty(odds("shot", marks, ARCHER, {"at": "H3"}, *others, circumstances=flags)) == expected


def test_a_shot_needs_sight_and_is_harder_past_its_range():
    wall = {"#": "E1 E2 E3 E4 E5 E6 E7"}
    assert "out of sight" in odds("shot", wall, ARCHER, {"at": "H3"}).reason
    knives = [difficulty(odds("shot", {}, {"weapons": ["thrown knife"]}, {"at": at})) for at in ("H3", "I3")]
    assert knives == [6, 8]


@pytest.mark.parametrize(
    ("marks", "flags", "legal"),
    [({"#": "I3"}, [], True), ({"o": "I3"}, [], True), ({"#": "H2"}, [], False), ({}, ["backed"], True)],
)
def test_stapling_needs_something_on_the_arrows_line(marks, flags, legal):
    assert odds("stapling-shot", marks, ARCHER, {"at": "H3"}, circumstances=flags).legal == legal


@pytest.mark.parametrize(("at", "legal"), [("F7", True), ("E7", False)])
def test_two_arrows_spread_no_wider_than_45_degrees(at, legal):
    setting = {}, ARCHER, {"at": "H3"}, fighter("Cy", "blue", at=at)
    assert odds("two-arrow-shot", *setting, targets=["Cy"]).legal == legal
    assert odds("two-arrow-shot", *setting).legal == legal


@pytest.mark.parametrize(
    ("marks", "at", "legal"),
    [({}, "F3", True), ({}, "C3", False), ({",": "D3"}, "F3", False), ({"_": "D3"}, "F3", False)],
)
def test_a_flying_kick_needs_a_clear_run(marks, at, legal):
    assert odds("flying-kick", marks, MONK, {"at": at}).legal == legal


def test_a_flying_kick_does_not_go_round_to_a_flank():
    fight = mapped({}, MONK, {"at": "F3"}, fighter("Cy", "red", at="F2"))
    assert "Ann moves 15 feet toward Bo, to E3." in settled(fight, "Ann", "Bo", "flying-kick", miss()).log


@pytest.mark.parametrize(
    ("marks", "successes", "direction", "at", "health"),
    [
        ({}, 2, [], "C3", 7),
        ({}, 3, ["east"], "D3", 7),
        ({}, 3, ["north"], "C2", 7),
        ({"#": "C2"}, 3, ["north"], "C3", 5),
    ],
)
def test_a_throw_goes_the_chosen_way_until_a_wall(marks, successes, direction, at, health):
    dice = initiative(3, None) + roll(successes, 6) + wound(0, dice=3)
    played = Scene(mapped(marks, MONK, wall_harm=2)).play(dice, maneuver=["throw"], direction=direction)
    assert (squares(played.table)["Bo"], played.health("Bo")) == (at, health)
    assert told(played, f"Bo is thrown {successes} feet")


@pytest.mark.parametrize(
    ("marks", "expected"), [({"#": "D2 D3 D4"}, 6), ({"#": "D2 D3 D4 C2"}, 7), ({"?": "B3"}, 8)]
)
def test_a_dodge_needs_room_and_light(marks, expected):
    played = Scene(mapped(marks)).play(
        initiative(3, 1) + miss() + miss(5),
        maneuver=["wait", "strike"],
        defense=["dodge"],
        defense_dice=["5"],
    )
    assert rolls(played, "dodge") == [("Bo", 5, expected)]


@pytest.mark.parametrize(("at", "expected"), [("D3", 7), ("H3", 6)])
def test_only_those_who_have_come_outnumber_a_dodger(at, expected):
    played = Scene(mapped({}, {}, {}, fighter("Cy", "red", at=at))).play(
        initiative(3, 1, 2) + miss() + miss(5),
        maneuver=["wait", "strike", "strike"],
        defense=["dodge"],
        defense_dice=["5"],
    )
    assert rolls(played, "dodge") == [("Bo", 5, expected)]


@pytest.mark.parametrize(
    ("marks", "ann", "segment"),
    [
        ({}, {}, 3),
        ({",": "B3"}, {}, 2),
        ({"#": "A2 A3 A4 B2"}, {}, 2),
        ({",": "B3"}, {"circumstances": ["quickened"]}, 4),
    ],
)
def test_footing_and_clearance_slow_recovery(marks, ann, segment):
    played = Scene(mapped(marks, {"weapons": ["spear"], **ann}))
    played.play(initiative(5, None), maneuver=["multiple-strikes"], attacks=["2"])
    assert told(played, f"Ann declares a strike at Bo for segment {segment}.")


def disarmed(ann=(), bo=(), *others):
    """Bo's weapon lies at its feet."""
    return Scene(mapped({}, ann, {"conditions": ["disarmed"], **dict(bo)}, *others))


def test_a_disarmed_weapon_flies_two_squares():
    played = Scene(mapped()).play(initiative(3, None) + roll(3, 6) + miss(), maneuver=["disarm"])
    [(_, square)], board = played["Bo"].status.lying, played.table.grid.board
    assert board.gap(square, 1, board.square("C3"), 1) == 2
    assert told(played, f"Bo's broadsword falls to the ground at {board.name(square)}.")


def test_tactics_fetch_their_own_weapon():
    played = disarmed()
    edits.amend(
        played.table, lambda: edits.move(played.table, played["Bo"], played.table.grid.board.square("H3"))
    )
    played.play(initiative(None, 3))
    assert (squares(played.table)["Bo"], played["Bo"].weapon.name) == ("D3", "broadsword")
    assert not played["Bo"].status.lying


def test_anyone_can_wield_a_dropped_weapon_with_its_own_strength():
    played = disarmed({"weapons": [], "strength": 5, "tactics": "default"})
    played.play(initiative(3, None), maneuver=["rearm"])
    played.play(initiative(3, None) + roll(1, 6) + wound(2, dice=5 + 4), maneuver=["strike"])
    assert (played.health("Bo"), played["Bo"].spare_weapons()) == (5, {})
    played.play(initiative(3) + roll(0, 4))
    assert told(played, "Ann declares a thrust")


def test_a_weapon_too_heavy_stays_where_it_lies():
    played = disarmed({"weapons": [], "strength": 1}).play(initiative(3, None), maneuver=["wait"])
    assert asked(played, "maneuver", "Ann")[0]["rearm"] == "no other weapon to take up"


def test_a_holder_shares_its_victims_square_until_it_lets_go():
    played = Scene(mapped({}, {"weapons": []}))
    played.play(initiative(3, None) + roll(1, 5) + miss(5), maneuver=["grapple"])
    assert squares(played.table) == {"Ann": "C3", "Bo": "C3"}
    played.play(initiative(3, None), maneuver=["let-go"])
    assert squares(played.table) == {"Ann": "B3", "Bo": "C3"}


def blademasters(at, *maneuvers):
    others = fighter("Cy", "red", at=at), fighter("Di", "blue", at="L7")
    return Scene(mapped({}, MASTER, MASTER, *others)).play(
        initiative(3, 2, 1, None), maneuver=list(maneuvers)
    )


@pytest.mark.parametrize(("at", "duel"), [("G3", True), ("F3", False)])
def test_blademasters_apart_from_the_rest_do_not_declare(at, duel):
    played = blademasters(at, "wait")
    assert (told(played, "duel with Sword Forms"), told(played, "Ann declares")) == (duel, not duel)


def test_an_attack_from_outside_breaks_up_the_duel():
    played = blademasters("G3", "strike")
    assert told(played, "Bo is set upon") == told(played, "Ann declares") == told(played, "Bo declares") == 1


def test_one_who_stands_its_ground_strikes_whoever_has_come():
    played = Scene(mapped({}, {}, {"at": "H3"}))
    played.play(initiative(1, None), maneuver=["stand-ground"])
    assert told(played, "Nobody has come")
    played.play(initiative(1, 3) + miss(), maneuver=["stand-ground", "close"])
    assert (rolls(played, "attack"), squares(played.table)["Ann"]) == ([("Ann", 6, 6)], "B3")


def test_one_who_is_cut_off_takes_up_a_bow():
    ann = {"weapons": ["broadsword", "dagger", "short bow"], "tactics": "default"}
    played = Scene(mapped({"_": "E1 E2 E3 E4 E5 E6 E7"}, ann, {"at": "H3"})).play(initiative(3, None))
    assert played["Ann"].weapon.name == "short bow"


@pytest.mark.parametrize(("bo", "cy", "target"), [("E3", "F4", "Cy"), ("C3", "F4", "Bo"), ("E3", "L3", "Bo")])
def test_one_who_must_walk_anyway_goes_for_the_worst_menace_that_it_could_strike(bo, cy, target):
    """With Dexterity 2, half a run is 39 feet, and the walk to L3 is 45."""
    ann = {"tactics": "default", "maneuvers": ["strike"], "dexterity": 2}
    played = Scene(mapped({}, ann, {"at": bo}, fighter("Cy", "blue", strength=5, at=cy)))
    assert told(played.play(initiative(3, None, None)), f"Ann declares a strike at {target}")


@pytest.mark.parametrize(("weapons", "chokes"), [([], True), (["broadsword"], False)])
def test_a_chokehold_is_judged_by_the_foe_that_it_would_be_tried_on(weapons, chokes):
    """Bo is nearer and easy to choke, but Cy is the worse menace."""
    ann = {"tactics": "default", "weapons": [], "dexterity": 5, "kaensada": 5}
    bo = {"at": "E3", "weapons": [], "strength": 1, "dexterity": 1}
    played = Scene(mapped({}, ann, bo, fighter("Cy", "blue", strength=2, weapons=weapons, at="F4")))
    played.play(initiative(3, None, None))
    assert told(played, " at Cy")
    assert bool(told(played, "Ann declares a chokehold")) == chokes
