import re

import pytest

from tests.systems.flare.scenes import (
    MISS,
    NORMAL,
    aldric,
    attackers,
    brenna,
    chances,
    fighter,
    flare,
    odds,
    said,
    scene,
    sword,
    tries,
)


def test_a_half_move_and_an_attack_costs_five_initiative():
    played = scene(aldric(), brenna(position=35, tmr=0)).play([9, 3, MISS, MISS])
    assert attackers(played) == ["Aldric", "Brenna"]
    assert said(played, "5 half move")
    assert played["Aldric"].status.position == 30


def test_farther_than_that_takes_the_round():
    played = scene(aldric(), brenna(position=36)).play([9, 3])
    assert attackers(played) == []
    assert (played["Aldric"].status.position, played["Brenna"].status.position) == (31, 36)


def test_two_who_close_together_do_not_pass_each_other():
    played = scene(aldric(), brenna(position=50)).play([5, 5])
    assert played["Brenna"].status.position - played["Aldric"].status.position == 5


@pytest.mark.parametrize(
    ("pace", "defense", "tiring"), [(1, 50, []), (2, 40, []), (3, 34, [6]), (4, 5, [6, 6])]
)
def test_running_costs_defense_and_then_wind(pace, defense, tiring):
    runner = aldric(defense=50, shield={"kind": "kite", "rank": 2}, defense_rank=3, magic_defense=5)
    played = scene(runner, brenna(position=500, weapons=[sword(name="long bow")]))
    played.play([9, 1, *tiring, 99], pace=[str(pace)])
    assert chances(played, "Brenna") == [81 - defense]
    assert (played["Aldric"].status.position, played.table.nonlethal[0]) == (60 * pace, sum(tiring))


def test_fleeing_gives_a_free_attack_and_ends_the_fight():
    played = scene(aldric(tactics=["flee"]), brenna()).play([9, 1, NORMAL, 4])
    assert (played.health("Aldric"), played.table.result.winner, played.table.result.fallen) == (
        26,
        "blue",
        (),
    )


def test_there_is_no_free_attack_where_the_runners_side_is_the_larger():
    assert (
        tries(flare(aldric(), brenna(), fighter("Cato", "red")), "flee", []).log[-1]
        == "Aldric runs 120 feet."
    )


def test_a_pursuer_keeps_the_runner_in_the_fight():
    played = scene().play([1, 9, MISS], maneuver=["flee", "close"], pace=["2", "2"])
    assert played.table.result is None
    assert abs(played["Brenna"].status.position) == 115


GUARDED = {"defense_rank": 2, "shield": {"kind": "buckler", "rank": 5}}


@pytest.mark.parametrize(
    ("dice", "harm", "free_attack"),
    [([42, MISS], 0, True), ([41], 0, False), ([27], 0, False), ([26, 5], 5, False)],
)
def test_the_feint_against_the_higher_of_shield_and_defense_rank(dice, harm, free_attack):
    result = tries(flare(aldric(), brenna(**GUARDED)), "disengage", dice)
    assert (result.harm, said(result, "free attack")) == (harm, free_attack)
    assert said(result, "backs off 30 feet")


def test_the_feints_bands_come_from_the_guarded_chance():
    fight = flare(aldric(), brenna(**GUARDED))
    assert [tries(fight, "disengage", [roll, 5]).harm for roll in (1, 2, 4, 5)] == [16, 8, 8, 5]


def test_the_feints_damage_can_be_switched_off():
    assert odds(flare(disengage_damages=False), "disengage").mean_harm == 0


def test_any_attack_may_be_the_feint_and_later_ones_are_lost():
    played = scene(aldric(rank=10), brenna())
    played.play([9, 8, 6, 1, MISS, 41, 1], maneuver=["disengage"], break_off=["no", "yes"])
    assert chances(played, "Aldric") == [61, 41]
    assert attackers(played) == ["Aldric", "Aldric"]


def test_the_wary_may_disengage_without_having_declared_it():
    played = scene(aldric(circumstances=["wary"]), brenna()).play([9, 1, 41, 1], break_off=["yes"])
    assert abs(played["Aldric"].status.position) == 30


def test_other_foes_keep_their_free_attacks():
    assert said(
        tries(flare(aldric(), brenna(), fighter("Dara", "blue")), "disengage", [41, 1, MISS]),
        "Dara takes a free",
    )


def test_every_foe_in_a_crowd_gets_its_free_attack():
    crowd = flare(aldric(health=500), brenna(), fighter("Dara", "blue", count=3))
    assert odds(crowd, "flee").cost.mean_harm == pytest.approx(4 * 3.24)
    assert said(tries(crowd, "flee", [MISS] * 3 + [NORMAL, 4]), "496 of 500 left")
    assert said(tries(crowd, "disengage", [MISS] * 4 + [NORMAL, 4]), "496 of 500 left")
    played = scene(aldric(tactics=["flee"]), brenna(), fighter("Dara", "blue", count=3))
    assert len(attackers(played.play([9, 1, 1, 1, 1] + [MISS] * 4))) == 4


def test_a_runner_who_is_crippled_far_from_the_foe_does_not_get_away():
    archer = brenna(position=300, weapons=[sword(name="long bow")])
    played = scene(aldric(tactics=["flee"]), archer, grievous_injuries=True).play([])
    played.table.set_condition(played["Aldric"], "crippled")
    played.play([1, 9, MISS])
    assert said(played, "Aldric is on the ground, and the action is lost")
    assert played.table.result is None


def test_the_gm_can_make_a_fighter_wary_between_two_attacks():
    played = scene(aldric(rank=6), brenna()).play([9, 8, 1, MISS])
    played["Aldric"].status.circumstances = ("wary",)
    assert chances(played.play([41, 1], break_off=["yes"]), "Aldric") == [61, 41]


def moves(played):
    return [int(feet) for line in played.log for feet in re.findall(r"move[sd] (\d+) f", line)]


def test_two_who_step_up_to_each_other_at_once_share_the_ground_between():
    played = scene(aldric(), brenna(position=30)).play([9, 9, MISS, MISS])
    assert sorted(moves(played)) == [12, 13]
    assert (played["Aldric"].status.position, played["Brenna"].status.position) == (12, 17)


def test_the_faster_covers_more_of_it():
    played = scene(aldric(tmr=120), brenna(position=35)).play([9, 9, MISS, MISS])
    assert (played["Aldric"].status.position, played["Brenna"].status.position) == (20, 25)


def test_a_crowd_is_told_as_moving_just_as_far_as_it_does():
    played = scene(aldric(), brenna(position=30), fighter("Dara", "blue", position=30))
    played.play([9, 9, 9, MISS, MISS, MISS], target=["Brenna"])
    assert [played[name].status.position for name in ("Aldric", "Brenna", "Dara")] == [12, 17, 17]
    assert sorted(moves(played)) == [12, 13, 13]
