"""Declarations, initiative, and the GM's edits."""

import pytest
from msgspec import structs

from bladework.engine import edits
from bladework.engine.played import PlayedTable
from tests.systems.dinky_dragons.scenes import (
    HIT,
    MISS,
    ann,
    asked,
    bob,
    edit,
    fight,
    making,
    rolls,
    scene,
    warrior,
)


def order_of(played):
    return [who for who, _ in rolls(played)]


def test_the_slowest_declares_first_and_the_quickest_acts_first():
    played = scene().play(MISS * 2)
    assert (asked(played)[:2], order_of(played)) == (["Bob", "Ann"], ["Ann", "Bob"])


def test_a_plain_attack_takes_one_answer_a_round_and_a_target():
    played = scene(ann(), bob(), warrior("Cy", "blue", mind=1)).play(MISS * 6)
    ann_was_asked = [each.topic for each in played.questions if each.who == 0 and hasattr(each, "topic")]
    assert ann_was_asked == ["maneuver", "target", "maneuver", "target", "maneuver"]


def test_after_the_first_round_one_with_no_blows_chooses_on_its_turn():
    played = scene(ann(), bob(**{"class": "wizard"})).play(MISS * 4)
    assert asked(played) == ["Bob", "Ann", "Ann", "Bob", "Ann"]


def test_a_tie_goes_to_the_higher_body():
    assert order_of(scene(ann(), bob(body=10)).play(MISS * 2)) == ["Bob", "Ann"]


def test_a_full_tie_is_drawn_afresh_each_round():
    assert set(order_of(scene(ann(mind=7), bob()).play(MISS * 40))[::2]) == {"Ann", "Bob"}


def test_among_three_who_tie_nobody_is_skipped_when_the_second_fells_the_first():
    played = scene(*(warrior(name, name, health=5) for name in ("Al", "Bo", "Cy"))).play([])
    first, second, third = (each.name for each in played.fight.system.upcoming(played.table))
    played.play(MISS + HIT + MISS, target=[second, first])
    assert order_of(played) == [first, second, third]


def test_the_fallen_get_no_more_questions():
    played = scene(ann(health=5), bob(), warrior("Al", "red", mind=1)).play(MISS + HIT, target=["Ann"])
    played.questions.clear()
    assert 0 not in {each.who for each in played.play(MISS * 5).questions}


def test_surprise_costs_five_initiative_in_the_first_round_only():
    played = scene(ann(circumstances=["surprised"]), bob()).play(MISS * 4)
    assert order_of(played) == ["Bob", "Ann", "Ann", "Bob"]
    assert "Initiative: Bob 16, Ann 12 (-5 surprised)." in played.log


@pytest.mark.parametrize(("total", "first"), [(10, "Ann"), (11, "Bob")])
def test_a_perception_check_avoids_an_ambush(total, first):
    played = scene(ann(perception=2, circumstances=["ambushed"]), bob()).play(making(total) + MISS)
    assert order_of(played) == [first]


def test_one_who_delays_acts_last_in_that_round_only():
    played = scene().play(MISS * 4, maneuver=["attack", "delay", "attack"])
    assert order_of(played) == ["Bob", "Ann", "Ann", "Bob"]


def test_something_else_spends_the_turn():
    assert order_of(scene().play(MISS * 2, maneuver=["attack", "something-else"])) == ["Bob", "Ann"]


def test_a_fight_without_harm_is_a_stalemate():
    assert PlayedTable(fight(ann(damage=0), bob(damage=0))).play().stalemate


def set_health(played, name, health):
    table = played.table
    fighter = played[name]
    edits.amend(table, lambda: edits.change_health(table, fighter, health - table.health[fighter.index]))


def test_a_fighter_removed_between_two_attacks_makes_no_second():
    played = scene(ann(tactics=["rabid-blow"]), bob(), warrior("Al", "red", mind=1)).play(MISS)
    set_health(played, "Ann", 0)
    assert order_of(played.play(MISS * 2)) == ["Ann", "Bob", "Al"]


def test_a_revived_fighter_joins_the_next_round_with_its_blows_still_spent():
    played = scene(ann(tactics=["fearless-blow"]), bob(), warrior("Al", "red", mind=1)).play([])
    set_health(played, "Ann", 0)
    set_health(played, "Ann", 9)
    assert rolls(played.play(MISS * 3)) == [("Bob", 11), ("Al", 11), ("Ann", 11)]


def test_surprise_set_in_mid_round_changes_the_order():
    played = scene().play([])
    played["Ann"].status.circumstances = ("surprised",)
    played.table.step(played.fight.system.repair)
    assert order_of(played.play(MISS * 2)) == ["Bob", "Ann"]


def test_a_pin_set_by_the_gm_lasts_its_turns():
    assert rolls(edit(scene(), "Bob", "pinned", 1).play(MISS * 3)) == [("Ann", 13), ("Ann", 11), ("Bob", 11)]


def test_the_card_shows_conditions_with_their_time_left():
    played = edit(edit(scene(ann(shield="wood"), bob()), "Ann", "stunned", 2), "Ann", "strong-poison")
    view = played.fight.system.view(played.table, played["Ann"])
    assert [structs.astuple(each) for each in view.conditions] == [
        ("stunned", "2 turns"),
        ("strong-poison", "6 rounds"),
    ]
    assert view.holding == ("long sword", "shield")
    assert {("attack rank", "3"), ("defense rank", "7")} <= set(view.figures)


def test_a_delay_declared_by_the_slowest_is_not_lost():
    played = scene().play(MISS * 2, maneuver=["delay", "attack", "attack"])
    assert "Initiative: Ann 17, Bob delaying." in played.log
    assert not [line for line in played.log if "lost" in line]


def test_a_delay_can_be_chosen_when_the_turn_comes():
    played = scene().play(MISS * 2, maneuver=["attack", "decide-later", "delay", "attack"])
    assert order_of(played) == ["Bob", "Ann"]


def test_a_delay_does_not_end_the_opening_that_a_late_blow_has_left():
    choices = ["attack", "delay", "devastating-blow", "attack", "delay"]
    played = scene().play(MISS * 3, maneuver=choices)
    assert rolls(played) == [("Bob", 11), ("Ann", 13), ("Bob", 14)]


def test_the_log_says_what_surprise_costs():
    played = scene(ann(circumstances=["ambushed"]), bob()).play(MISS)
    assert "Ann is taken by surprise: -5 initiative for a round." in played.log


def test_the_fight_waits_for_one_whom_the_gm_makes_unconscious_for_a_time():
    played = edit(scene(ann(weapons=["bow"]), bob()), "Bob", "unconscious", 2).play(MISS * 4)
    assert (order_of(played), played.table.result) == (["Ann", "Ann", "Ann", "Bob"], None)


def test_the_fallen_lose_their_conditions_and_take_on_no_more():
    played = scene(ann(poisoned="deadly"), bob(), warrior("Al", "red", mind=1)).play([])
    set_health(played, "Ann", 0)
    assert edit(played, "Ann", "weak-poison").conditions("Ann") == []
    assert played.play(MISS * 4).health("Ann") == 0
