import pytest

from bladework.engine import edits
from bladework.engine.branching import BranchingTable
from bladework.systems.trollslayers import SYSTEM
from tests.systems.trollslayers.cast import (
    ALDRIC_FIRST,
    ARCHER,
    BRENNA_FIRST,
    MISS,
    attackers,
    corin,
    duel,
    initiatives,
    needs,
    price,
    scene,
)

QUIET_ROUND = ALDRIC_FIRST + MISS * 2


def test_the_slowest_declares_first_and_a_plain_attack_is_one_question():
    played = scene({"dexterity": 15}).play([])
    assert [(question.who, question.topic) for question in played.questions] == [
        (1, "maneuver"),
        (0, "maneuver"),
    ]


@pytest.mark.parametrize(("dice", "first"), [([4, 3], "Aldric"), ([3, 4], "Brenna"), ([3, 3], "Brenna")])
def test_the_higher_initiative_strikes_first_and_then_the_higher_dex(dice, first):
    assert attackers(scene().play(dice + MISS)) == [first]


def test_of_three_who_tie_none_is_skipped_when_one_falls():
    played = scene({"dexterity": 15}, {"dexterity": 14, "side": "green", "damage": 40}, corin(dexterity=13))
    played.play([6, 6, 6, *MISS, 4, 5, *MISS], target=["Aldric", "Aldric", "Corin"])
    assert attackers(played) == ["Aldric", "Brenna", "Corin"]
    assert "Corin attacks Brenna with the hand axe." in played.log


def test_the_fallen_are_asked_nothing():
    played = scene({"damage": 40}, {}, corin()).play([6, 1, 5, 4, 5, *MISS, *QUIET_ROUND], target=["Corin"])
    assert attackers(played) == ["Aldric", "Brenna", "Aldric", "Brenna"]
    assert [question.who for question in played.questions].count(2) == 2


@pytest.mark.parametrize(
    ("aldric", "bonus"),
    [
        ({"circumstances": ["above"]}, +1),
        ({"mounted": True}, +1),
        ({**ARCHER, "circumstances": ["above"]}, 0),
        ({"circumstances": ["bad-footing"]}, -2),
        ({"circumstances": ["hindered"]}, -4),
        ({"circumstances": ["crouching"]}, -1),
        ({"circumstances": ["kneeling"]}, -1),
        ({**ARCHER, "circumstances": ["kneeling"]}, 0),
        ({"circumstances": ["prone"]}, -3),
        ({"circumstances": ["climbing"], "tactics": ["all-out-defense"]}, -4),
        ({"initiative": 5}, +4),
    ],
)
def test_initiative_modifiers(aldric, bonus):
    assert initiatives(scene(aldric).play([3, 3])) == [1 + bonus]


def test_a_heavy_weapon_is_slow_after_its_use():
    played = scene({"weapons": ["greatsword"], "strength": 14}).play(QUIET_ROUND * 2)
    assert initiatives(played) == [1, 0]


def test_the_slower_moves_first_so_only_the_quicker_can_give_ground():
    def played(dice):
        archer = {**ARCHER, "position": -10}
        return scene(archer).play(dice, maneuver=["moving-shot"], feet=["-10"])

    assert attackers(played(BRENNA_FIRST + MISS * 2)) == ["Brenna", "Aldric"]
    assert "Brenna cannot act as declared: no foe is in reach." in played(ALDRIC_FIRST + MISS).log


def test_the_pinned_must_escape_before_they_attack():
    played = scene({"circumstances": ["pinned"], "strength": 13}, {"armor_rating": 20})
    played.play([*ALDRIC_FIRST, 2, 4, *MISS, *ALDRIC_FIRST, 3, 4, *MISS, *QUIET_ROUND])
    assert attackers(played) == ["Brenna", "Brenna", "Aldric", "Brenna"]
    assert needs(played.table.log, "Brenna") == [5, 8, 8]


def test_standing_up_takes_the_round():
    played = scene({"circumstances": ["prone"]}).play(BRENNA_FIRST + MISS + QUIET_ROUND, maneuver=["stand"])
    assert needs(played.table.log, "Brenna") == [6, 8]
    assert needs(played.table.log) == [8]


def test_a_flag_for_one_round_set_in_the_file_lasts_through_the_first():
    played = scene(brenna={"circumstances": ["off-balance"]}).play(QUIET_ROUND * 2)
    assert needs(played.table.log) == [7, 8]


def test_situations_merge_after_a_quiet_round():
    table = BranchingTable(duel())
    seen, front = set(), {table.opening.situation}
    while front := front - seen:
        seen |= front
        branches = (branch for situation in front for branch in table.branches(situation, (0, 0)))
        front = {branch.situation for branch in branches}
    assert len(seen) < 150


def edit(played, change):
    edits.amend(played.table, change)


def test_a_condition_lasts_as_long_as_the_gm_says():
    played = scene().play([])
    edit(played, lambda: played.table.set_condition(played["Aldric"], "blind", 2))
    assert SYSTEM.view(played.table, played["Aldric"]).conditions[0].detail == "2 rounds"
    assert needs(played.play(QUIET_ROUND * 3).table.log) == [12, 12, 8]
    assert "Aldric is no longer blind." in played.log


def test_a_fighter_pinned_after_declaring_loses_the_attack():
    played = scene().play([])
    edit(played, lambda: played.table.set_condition(played["Aldric"], "pinned", None))
    assert attackers(played.play(ALDRIC_FIRST + MISS)) == ["Brenna"]


def test_harm_from_the_gm_calls_for_a_check_and_healing_wakes():
    played = scene({}, {}, corin()).play([])
    edit(played, lambda: played.table.health.__setitem__(1, 0))
    assert played.play(MISS).conditions("Brenna") == ["unconscious"]
    edit(played, lambda: played.table.health.__setitem__(1, 5))
    assert played.conditions("Brenna") == []
    assert attackers(played.play([*QUIET_ROUND, 1, 6, 1, *MISS])) == ["Aldric", "Corin", "Brenna"]


def test_being_moved_by_the_gm_spoils_an_aim():
    played = scene(ARCHER, {"move": 0}).play(ALDRIC_FIRST, maneuver=["aim"])
    edit(played, lambda: edits.move(played.table, played["Aldric"], -70))
    assert needs(played.play(ALDRIC_FIRST + MISS).table.log) == [7]


@pytest.mark.parametrize(("gap", "reaches"), [(20, True), (25, False)])
def test_a_crouch_halves_speed(gap, reaches):
    assert price(duel({"position": gap, "circumstances": ["crouching"]})).legal is reaches


def test_the_log_tells_of_a_death_that_the_gm_causes():
    played = scene({}, {}, corin()).play([])
    edit(played, lambda: edits.change_health(played.table, played["Brenna"], -25))
    assert played.log[-1] == "Brenna dies."
