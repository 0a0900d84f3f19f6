"""Short wound tracks, natural weapons, routines, size and speed."""

import pytest

from tests.support import priced
from tests.systems.storyteller.scenes import (
    difficulty,
    duel,
    initiative,
    miss,
    roll,
    rolls,
    scene,
    told,
    wound,
)

WAITS = {"maneuvers": []}
BEAR = {"weapons": ["bite", "claws"], "routine": ["claws", "claws", "bite"]}


@pytest.mark.parametrize(
    ("health", "track"),
    [
        (1, ["Incapacitated"]),
        (2, ["Bruised", "Incapacitated"]),
        (4, ["Bruised", "Hurt", "Injured", "Incapacitated"]),
        (6, ["Bruised", "Hurt", "Injured", "Wounded", "Mauled", "Incapacitated"]),
    ],
)
def test_a_short_wound_track_keeps_the_first_levels(health, track):
    fight = duel({"health": health})
    words = [fight.system.wound_words(fight.entrants[0].sheet, left, 0) for left in range(health, -2, -1)]
    assert words == ["", *track, "dead"]


def test_a_short_wound_track_costs_the_dice_of_its_levels():
    assert [scene({"health": 5, "wounds": lost})["Ann"].dice_lost for lost in range(5)] == [0, 0, 1, 1, 2]


def test_one_level_fells_a_rat():
    played = scene(None, {"health": 1}).play(initiative(3, 1) + roll(1, 6) + wound(1))
    assert played.table.result.winner == "red"


def test_a_bite_is_dexterity_and_brawl_for_strength_and_two():
    played = scene({"weapons": ["bite"]}, WAITS).play(initiative(3, 1) + roll(1, 5) + wound(2, dice=5))
    assert (rolls(played, "attack"), played.health("Bo")) == ([("Ann", 5, 6)], 5)


def test_a_wolf_bites_even_where_a_kick_would_do_more():
    wolf = {"weapons": [{"name": "bite", "damage": 1}], "tactics": "default"}
    played = scene(wolf, WAITS).play(initiative(3, 1))
    assert told(played, "Ann declares") == told(played, "(bite") == 1


@pytest.mark.parametrize(
    ("actor", "target", "maneuver"),
    [("Ann", "Bo", "thrust"), ("Ann", "Bo", "feint"), ("Ann", "Bo", "parry"), ("Bo", "Ann", "disarm"),
     ("Bo", "Ann", "bind")],
)  # fmt: skip
def test_a_natural_weapon_has_no_part_in_fencing(actor, target, maneuver):
    assert priced(duel({"weapons": ["bite"]}), actor, target, maneuver).reason


def test_a_natural_weapon_is_ready_whatever_is_in_hand():
    played = scene({"weapons": ["short bow", "sting"]}, WAITS)
    played.play(initiative(3, 1) + miss(5), maneuver=["wait", "strike"])
    assert (rolls(played, "attack"), played["Ann"].weapon.name) == ([("Ann", 5, 5)], "short bow")


def test_each_attack_of_a_routine_has_a_whole_pool_a_segment_after_the_last():
    played = scene(BEAR, WAITS).play(initiative(1, 0) + miss(5) * 3)
    assert rolls(played, "attack") == [("Ann", 5, 6)] * 3
    assert [
        line.removeprefix("Ann declares a strike at Bo ") for line in played.log if "declares" in line
    ] == [
        "(claws) for segment 1.",
        "(claws) for segment 0.",
        "(bite) for segment 0.",
    ]


def test_a_maneuver_takes_the_place_of_one_attack_of_a_routine():
    played = scene({**BEAR, "tactics": ["sweep"]}, WAITS).play(initiative(3, 0) + miss(5) * 3)
    assert rolls(played, "attack") == [("Ann", 5, 8), ("Ann", 5, 6), ("Ann", 5, 6)]


def test_a_routines_odds_are_those_of_its_attacks_together():
    bo = {"health": 100}
    claws, bite = (priced(duel({"weapons": [each]}, bo), "Ann", "Bo", "strike") for each in ("claws", "bite"))
    whole = priced(duel(BEAR, bo), "Ann", "Bo", "strike")
    assert whole.mean_harm == pytest.approx(2 * claws.mean_harm + bite.mean_harm)


def test_the_disarmed_keep_only_the_natural_weapons_of_a_routine():
    ann = {"weapons": ["mace", "sting"], "routine": ["mace", "sting"], "conditions": ["disarmed"]}
    played = scene(ann, WAITS).play(initiative(3, 1) + miss(5), maneuver=["wait", "strike"])
    assert rolls(played, "attack") == [("Ann", 5, 5)]


@pytest.mark.parametrize(("size", "shot"), [("small", 7), ("medium", 6), ("large", 5), ("huge", 3)])
def test_size_tells_on_shots(size, shot):
    assert difficulty(priced(duel({"weapons": ["short bow"]}, {"size": size}), "Ann", "Bo", "shot")) == shot


def test_nobody_holds_a_foe_two_sizes_larger():
    assert priced(duel(None, {"size": "large"}), "Ann", "Bo", "grapple").hit
    assert "too large" in priced(duel({"size": "small"}, {"size": "large"}), "Ann", "Bo", "grapple").reason


def test_speed_is_half_a_run():
    fighters = [scene({"speed": 20, "wounds": lost})["Ann"] for lost in (0, 4, 5)]
    assert [(each.stride, each.speed) for each in fighters] == [(20, 40), (20, 20), (9, 9)]


def test_the_surprised_cannot_defend():
    played = scene(None, {"surprised": True, "tactics": ["parry"]}).play(initiative(1, 3) + miss())
    assert (rolls(played, "attack"), rolls(played, "parry")) == ([("Ann", 6, 6)], [])


@pytest.mark.parametrize(("levels", "out"), [(5, "fled"), (6, "yielded")])
def test_the_crippled_yield_where_others_flee(levels, out):
    played = scene(None, {"morale": {"health": 0.5}}).play(initiative(3, 1) + roll(1, 6) + wound(levels))
    assert played["Bo"].status.out == out
