import pytest

from bladework.engine.branching import BranchingTable
from tests.systems.storyteller.scenes import (
    asked,
    at_the_table,
    duel,
    fighter,
    initiative,
    miss,
    roll,
    rolls,
    scene,
    told,
    wound,
)


def test_the_slowest_declares_first_and_the_fastest_acts_first():
    played = scene().play(initiative(1, 4) + miss() + miss())
    declared = [line.split()[0] for line in played.log if "declares" in line]
    assert declared == ["Ann", "Bo"]
    assert rolls(played, "attack") == [("Bo", 6, 6), ("Ann", 6, 6)]


def test_in_one_segment_lower_wits_declares_first():
    played = scene({"wits": 4, "alertness": 1}).play(initiative(2, 2))
    assert [line.split()[0] for line in played.log if "declares" in line] == ["Bo", "Ann"]


def test_no_successes_still_acts_in_segment_zero():
    assert told(scene().play(initiative(0, 3)), "Ann declares a strike at Bo for segment 0")


def test_a_botch_loses_the_round_and_every_defense():
    played = scene(None, {"tactics": ["parry"]}).play(initiative(2, None) + miss())
    assert rolls(played, "attack") == [("Ann", 6, 6)]
    assert not asked(played, "maneuver", "Bo") + asked(played, "defense", "Bo")


def test_a_house_rule_lets_a_botcher_defend():
    played = scene(None, {"tactics": ["parry"]}, botcher_may_defend=True)
    played.play(initiative(2, None) + roll(1, 6) + roll(1, 6))
    assert rolls(played, "parry") == [("Bo", 6, 6)]


@pytest.mark.parametrize(("rule", "lost"), [("ones-outnumber-successes", 1), ("no-success-and-a-one", 0)])
def test_the_two_readings_of_a_botch(rule, lost):
    assert told(scene(botch=rule).play([1, 1, 9, 2, 2, *roll(3, 5)]), "Ann loses the round") == lost


@pytest.mark.parametrize(("levels", "dice"), [(1, 6), (2, 5), (3, 5), (4, 4), (5, 4), (6, 1)])
def test_a_wound_takes_dice_from_the_same_round(levels, dice):
    played = scene().play(initiative(3, 1) + roll(1, 6) + wound(levels) + miss(dice))
    assert rolls(played, "attack")[1] == ("Bo", dice, 6)


def test_wounds_slow_initiative_but_spare_damage_and_soak():
    played = scene({"wounds": 6}, {"wounds": 4}).play(roll(0, 3), maneuver=["strike", "wait"])
    played.play(roll(1, 1) + wound(1))
    assert told(played, "Ann declares a strike at Bo for segment 0")
    assert played.health("Bo") == 2


def test_blows_in_one_segment_all_land_at_full_strength():
    played = scene().play(initiative(2, 2) + (roll(1, 6) + wound(7)) * 2)
    assert played.table.result.winner is None
    assert played.table.result.fallen == (0, 1)


def test_a_disarm_does_not_stop_a_blow_in_the_same_segment():
    played = scene({"wits": 4, "alertness": 1, "tactics": ["disarm"]})
    played.play(initiative(2, 2) + roll(3, 6) + roll(0, 6) + roll(1, 6) + wound(2))
    assert played.health("Ann") == 5
    assert played.conditions("Bo") == ["disarmed"]


def test_three_on_one_segment_each_act_once_though_one_is_felled():
    played = scene({"wits": 5, "alertness": 0}, {"wits": 4, "alertness": 1}, fighter("Cy", "red"))
    played.play(initiative(4, 4, 4) + miss() + roll(1, 6) + wound(7) + miss(), target=["Ann"])
    assert [who for who, *_ in rolls(played, "attack")] == ["Ann", "Bo", "Cy"]
    assert [len(asked(played, "maneuver", name)) for name in ("Ann", "Bo", "Cy")] == [1, 1, 1]


def test_the_fallen_lose_their_attack_and_roll_no_more():
    played = scene(None, None, fighter("Cy", "blue"))
    played.play(initiative(4, 3, 1) + roll(1, 6) + wound(7) + miss() + initiative(2, 1), target=["Bo"])
    assert [who for who, *_ in rolls(played, "attack")] == ["Ann", "Cy"]
    assert [who for who, *_ in rolls(played, "initiative")][3:] == ["Ann", "Cy"]


def test_an_attack_turns_on_another_foe_when_its_target_falls():
    played = scene(None, None, fighter("Cy", "red"), fighter("Di", "blue"))
    played.play(
        initiative(4, None, 2, None) + roll(1, 6) + wound(7) + roll(1, 6) + wound(2), target=["Bo", "Bo"]
    )
    assert played.health("Di") == 5


def test_half_a_run_may_come_before_an_attack():
    # A run is 29 yards at Dexterity 3: half is 43 feet, and reach is 3 more.
    assert (
        asked(scene(None, {"position": 46}).play(initiative(2, None)), "maneuver", "Ann")[0]["strike"] is None
    )
    assert asked(scene(None, {"position": 47}).play(initiative(2, None)), "maneuver", "Ann")[0]["strike"]


@pytest.mark.parametrize(
    ("wounds", "dice", "feet"), [(2, 4, 87), (3, 4, 45), (4, 3, 45), (5, 3, 9), (6, 0, 3)]
)
def test_wounds_slow_a_fighter(wounds, dice, feet):
    played = scene({"wounds": wounds}, {"position": 500}).play(roll(0, dice) + initiative(None))
    assert played["Ann"].status.position == feet


def test_standing_takes_the_turn():
    played = scene()
    played["Ann"].gain("prone")
    played.play(initiative(2, None), maneuver=["stand"])
    assert not played.conditions("Ann")
    assert not rolls(played, "attack")


@pytest.mark.parametrize(("successes", "difficulty"), [(1, 6), (0, 8)])
def test_springing_up_shares_the_pool_with_an_attack(successes, difficulty):
    played = scene()
    played["Ann"].gain("prone")
    played.play(
        initiative(2, None) + roll(successes, 2) + miss(3),
        maneuver=["spring-up", "strike"],
        attack_dice=["2"],
    )
    assert rolls(played, "attack") == [("Ann", 3, difficulty)]


def test_something_else_spends_the_turn():
    played = scene().play(initiative(1, 4) + miss(), maneuver=["something-else"])
    assert rolls(played, "attack") == [("Bo", 6, 6)]


def test_two_who_have_no_dice_left_reach_a_stalemate():
    played = scene({"wounds": 6, "melee": 1}, {"wounds": 6, "melee": 1}).play([])
    assert played.table.result.stalemate


def test_every_way_of_ending_a_plain_round_meets_in_one_situation():
    table = BranchingTable(duel())
    seen, front, before_initiative = set(), {table.opening.situation}, set()
    while front:
        seen |= front
        found = {situation: table.branches(situation, (0, 0)) for situation in front}
        before_initiative |= {situation for situation, branches in found.items() if branches[0].rounds}
        front = {branch.situation for branches in found.values() for branch in branches} - seen
    assert before_initiative == {table.opening.situation}
    assert len(seen) < 200


def test_something_else_in_place_of_a_later_attack_waits_for_its_segment():
    gm = at_the_table(None, None, (4, 2)).say("strike", "multiple-strikes", "strike", "2")
    gm.say("something-else", "none", "6").do("roll", total=0).do("roll", total=0)
    assert gm.view.paused
    assert [line for line in gm.log if "something else" in line] == ["Ann does something else."]
    assert sum("fails to hit" in line for line in gm.log) == 2


def test_something_else_is_told_once():
    played = scene().play(initiative(1, 4) + miss(), maneuver=["something-else"])
    assert [line for line in played.log if "something else" in line] == ["Ann does something else."]
