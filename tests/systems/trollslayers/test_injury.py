import pytest

from tests.systems.trollslayers.cast import (
    ALDRIC_FIRST,
    BRENNA_FIRST,
    MISS,
    corin,
    duel,
    initiatives,
    needs,
    scene,
    settle,
)

SEVEN_DAMAGE, FIVE_DAMAGE = [3, 3, 2, 4], [4, 5]
QUIET_ROUND = ALDRIC_FIRST + MISS * 2
WORN = {"wounds": 8}
"""Five more damage leaves no Health."""


@pytest.mark.parametrize(
    ("brenna", "serious"),
    [
        ({}, 7),
        ({"level": 12}, 8),
        ({"health": 40, "endurance": 10}, 7),
        ({"health": 9}, 5),
        ({"wounds": 3}, 7),
    ],
)
def test_a_serious_wound_is_half_of_health_or_two_thirds_of_end(brenna, serious):
    def effects(harm):
        return settle(duel({"damage": harm + 1}, brenna), "attack", [4, 5]).effects

    assert (effects(serious - 1), effects(serious)) == ([], ["stunned"])


def test_a_stun_lowers_def_now_and_attack_and_initiative_next_round():
    played = scene().play(
        ALDRIC_FIRST + SEVEN_DAMAGE + MISS * 2 + QUIET_ROUND * 2,
        maneuver=["all-out-attack"],
        option=["two-attacks"],
    )
    assert needs(played.table.log) == [8, 7, 8, 8]
    assert needs(played.table.log, "Brenna") == [6, 11, 8]
    assert initiatives(played, "Brenna") == [1, 0, 1]


def test_a_stun_can_tell_on_the_next_action_instead():
    early = scene(stun_applies="next-action").play(ALDRIC_FIRST + SEVEN_DAMAGE + MISS + QUIET_ROUND)
    assert needs(early.table.log, "Brenna") == [11, 8]
    assert initiatives(early, "Brenna") == [1, 0]
    late = scene(stun_applies="next-action").play(BRENNA_FIRST + MISS + SEVEN_DAMAGE + QUIET_ROUND)
    assert needs(late.table.log, "Brenna") == [8, 11]


@pytest.mark.parametrize(
    ("weapon", "endurance", "check", "effect"),
    [
        ("hand axe", 12, [3, 4], "unconscious"),
        ("hand axe", 12, [3, 5], "stunned"),
        ("hand axe", 13, [3, 4], "stunned"),
        ("hand axe", 12, [1, 1, 2, 4], "stunned"),
        ("club", 12, [4, 5], "unconscious"),
        ("club", 12, [4, 6], "stunned"),
    ],
)
def test_staying_conscious_with_no_health(weapon, endurance, check, effect):
    fight = duel({"weapons": [weapon]}, {"wounds": 12, "endurance": endurance})
    assert settle(fight, "attack", [3, 5, *check]).effects == [effect]


def test_one_who_stays_awake_is_stunned_throughout_and_checks_at_each_injury():
    played = scene(brenna=WORN).play(
        ALDRIC_FIRST + FIVE_DAMAGE + [4, 6] + MISS + QUIET_ROUND * 2 + ALDRIC_FIRST + [3, 4] + MISS
    )
    assert needs(played.table.log) == [8, 7, 7, 7]
    assert needs(played.table.log, "Brenna") == [8, 11, 11]
    assert initiatives(played, "Brenna") == [1, 0, 0, 0]
    assert played.table.result.winner == "red"


def test_a_blow_that_armor_stops_calls_for_no_check():
    assert settle(duel(brenna={"wounds": 14, "armor_rating": 9}), "attack", FIVE_DAMAGE).effects == []


def test_death_comes_at_minus_end_with_no_check():
    assert "dead" in settle(duel({"damage": 26}), "attack", FIVE_DAMAGE).effects
    assert "dead" not in settle(duel({"damage": 25}), "attack", FIVE_DAMAGE + MISS).effects


def test_the_unconscious_can_be_finished_off():
    played = scene({}, {"wounds": 20, "circumstances": ["unconscious"]}, corin())
    played.play(ALDRIC_FIRST + MISS + MISS, target=["Brenna"])
    assert played.conditions("Brenna") == ["dead"]


def test_a_second_stun_after_acting_tells_on_the_next_action_too():
    played = scene({}, {"health": 40}, stun_applies="next-action").play(
        ALDRIC_FIRST + [6, 6, 1, 2] + MISS + [6, 6, 1, 2] + QUIET_ROUND * 2,
        maneuver=["all-out-attack"],
        option=["two-attacks"],
    )
    assert needs(played.table.log, "Brenna") == [6 + 3, 8 + 3, 8]


def test_each_round_of_reeling_is_announced():
    stunning_round = [*ALDRIC_FIRST, 6, 6, 1, 2, *MISS]
    played = scene({}, {"health": 40}).play(stunning_round * 2)
    assert played.log.count("Brenna is reeling from the stun this round.") == 2


def test_the_log_explains_a_serious_wound_and_the_check_that_follows():
    result = settle(duel({"weapons": ["club"]}, WORN), "attack", [5, 6, 4, 5])
    story = " ".join(result.log)
    assert "damage 7 + 1 half the margin = 8" in story
    assert "A serious wound (7 or more)" in story
    assert "target number 8 + 2 blunt blow = 10" in story
    assert not any("7 or more" in entry.public for entry in result.entries)


def test_the_dead_do_not_recover_from_anything():
    played = scene({"damage": 30}, {}, corin())
    played.table.set_condition(played["Brenna"], "blind", 1)
    played.play([6, 1, 1, *FIVE_DAMAGE, *MISS], target=["Brenna"])
    assert "Brenna dies." in played.log
    assert "Brenna is no longer blind." not in played.log
