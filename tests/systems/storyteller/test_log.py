"""The log says why a hit did less than it might have."""

import pytest

from tests.systems.storyteller.scenes import botch, initiative, roll, scene, told, wound

NET = "net successes"


@pytest.mark.parametrize(
    ("maneuver", "dice", "feat", "needed"),
    [
        ("disarm", roll(4, 6) + roll(2, 6), "disarm Bo", f"3 or more {NET}"),
        ("chokehold", roll(3, 6), "choke Bo", f"more {NET} than a Strength of 3"),
        ("leg-sweep", roll(3, 6) + wound(0, dice=3), "knock Bo down", f"more {NET} than a Dexterity of 3"),
        ("joint-break", roll(2, 6) + wound(0, dice=5), "break Bo's arm", f"3 or more {NET}"),
        (
            "flying-kick",
            roll(1, 6) + wound(3, dice=5),
            "knock Bo down",
            "more damage successes than a Strength of 3",
        ),
    ],
)
def test_the_gm_is_told_what_was_needed_and_players_only_that_it_fell_short(maneuver, dice, feat, needed):
    played = scene({"tactics": [maneuver], "kaensada": 3}, {"position": 10}).play(initiative(3, None) + dice)
    public = f"That is not enough to {feat}."
    assert (f"{public} It takes {needed}.", public) in [(each.text, each.public) for each in played.table.log]


def test_a_hit_whose_successes_count_says_how_many_the_defense_left():
    played = scene({"tactics": ["slam"]}, {"tactics": ["parry"]})
    played.play(initiative(3, 1) + roll(4, 5) + roll(1, 2) + wound(0, dice=3), defense_dice=["2"])
    assert told(played, "Ann hits Bo, with 3 successes left.")


def test_of_two_grapples_in_one_segment_the_log_accounts_for_the_second():
    played = scene({"tactics": ["grapple"], "wits": 4, "alertness": 1}, {"tactics": ["grapple"]})
    played.play(initiative(3, 3) + (roll(1, 5) + roll(0, 5)) * 2)
    assert played.conditions("Bo") == ["held"]
    assert told(played, "Bo's hold on Ann does not take")


@pytest.mark.parametrize(("levels", "passes_out"), [(6, 1), (7, 0), (8, 0)])
def test_a_victim_whom_the_last_squeeze_fells_does_not_pass_out_too(levels, passes_out):
    played = scene({"tactics": ["chokehold"], "kaensada": 3, "strength": 8}, {"stamina": 1})
    played.play(initiative(3, None) + roll(4, 6) + wound(levels, dice=8, soak=1))
    assert (told(played, "Bo passes out"), told(played, "Bo falls")) == (passes_out, 1 - passes_out)
    assert played.conditions("Bo") == ["unconscious"] * passes_out
    assert played.table.result.winner == "red"


@pytest.mark.parametrize("maneuver", ["leg-sweep", "throw", "flying-kick"])
@pytest.mark.parametrize("hits", [1, 4])
def test_a_killing_blow_neither_knocks_prone_nor_fails_to(maneuver, hits):
    played = scene({"tactics": [maneuver], "kaensada": 3}, {"position": 10, "wounds": 5})
    dice = 5 if maneuver == "flying-kick" else 3
    played.play(initiative(3) + botch(3) + roll(hits, 6) + wound(3, dice))
    after = played.log[next(at for at, line in enumerate(played.log) if line.endswith("dead.")) + 1 :]
    assert [line for line in after if "thrown" not in line][:-1] == ["Bo falls, and is out of the fight."]


def test_one_who_is_killed_as_she_grapples_is_not_said_to_hold_on():
    played = scene({"tactics": ["grapple"], "wits": 4, "alertness": 1}, {"strength": 4})
    played.play(initiative(3, 3) + roll(1, 5) + roll(0, 5) + roll(1, 6) + wound(8, dice=8))
    assert not told(played, "in a hold")
    assert played.conditions("Bo") == []


def test_the_blow_of_one_just_killed_is_said_to_come_in_the_same_instant():
    played = scene({"wits": 4, "alertness": 1}).play(initiative(2, 2) + roll(1, 6) + wound(7) + roll(0, 6))
    at = played.log.index("This comes in the same instant as the blow that fells Bo.")
    assert played.log[at + 1] == "Bo tries a strike at Ann."
