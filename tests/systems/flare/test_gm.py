import pytest

from bladework.engine import edits
from tests.systems.flare.scenes import (
    CRITICAL,
    MISS,
    NORMAL,
    aldric,
    attackers,
    brenna,
    chances,
    fighter,
    scene,
)


def edit(played, name, condition=None, rounds=None, health=None):
    table, who = played.table, played[name]
    if condition:
        edits.amend(table, lambda: table.set_condition(who, condition, rounds))
    if health is not None:
        edits.amend(table, lambda: edits.change_health(table, who, health - played.health(name)))
    return played


def trio():
    return scene(aldric(), brenna(), fighter("Cato", "red"))


def test_a_fighter_removed_after_declaring_rolls_nothing():
    assert attackers(edit(trio().play([]), "Cato", health=0).play([9, 1, MISS, MISS])) == ["Aldric", "Brenna"]


def test_a_revived_fighter_joins_the_next_round():
    played = edit(edit(trio().play([]), "Cato", health=0), "Cato", health=5).play([9, 1, MISS, MISS])
    assert attackers(played.play([9, 5, 1, MISS, MISS, MISS]))[-1] == "Cato"


@pytest.mark.parametrize("condition", ["dead", "unconscious", "fled"])
def test_putting_out_the_last_foe_ends_the_fight(condition):
    assert edit(scene().play([]), "Brenna", condition).table.result.winner == "red"


def test_a_hold_ends_with_its_holder():
    played = edit(trio().play([]), "Brenna", "pinned")
    assert played.conditions("Brenna") == ["pinned"]
    assert edit(played, "Aldric", health=0).conditions("Brenna") == []


def test_a_condition_runs_for_the_rounds_given():
    played = edit(scene().play([]), "Brenna", "off-balance", 3)
    assert chances(played.play([9, 1, MISS, MISS] * 4), "Aldric") == [81, 81, 81, 61]


def test_the_card_shows_defense_as_it_stands():
    played = scene(aldric(rank=6, tactics=["great-blow"]), brenna()).play([])
    card = played.fight.system.view(played.table, played["Aldric"])
    assert (dict(card.figures)["Defense"], card.holding) == ("-5", ("broadsword",))


def test_who_is_still_to_act():
    played = trio().play([2, 9, 5])
    assert [each.name for each in played.fight.system.upcoming(played.table)] == ["Brenna", "Cato", "Aldric"]


def test_one_who_is_unconscious_for_a_round_wakes_and_fights_on():
    played = edit(scene().play([]), "Brenna", "unconscious", 1)
    assert (played.table.result, played.conditions("Brenna")) == (None, ["unconscious"])
    played.play([5, 9, 1, MISS, MISS])
    assert played.log.index("Brenna comes to.") == played.log.index("Round 2") + 1
    assert attackers(played) == ["Aldric", "Brenna"]


@pytest.mark.parametrize("rounds", [1, 3])
@pytest.mark.parametrize("begun", [False, True])
def test_bleeding_for_so_many_rounds_costs_as_many_points(rounds, begun):
    played = edit(scene().play([]) if begun else scene(), "Brenna", "bleeding", rounds)
    assert played.play([9, 1, MISS, MISS] * 5).health("Brenna") == 30 - rounds


def test_a_disarming_that_runs_out_gives_the_weapon_back():
    played = edit(scene().play([]), "Brenna", "disarmed", 1).play([9, 1, MISS, MISS] * 2)
    assert chances(played, "Brenna") == [45 - 20, 61]


def test_the_gms_time_does_not_outlive_the_condition():
    """She picks the sword up in round 2 and loses it again in round 3, the last of the GM's time."""
    played = edit(scene().play([]), "Brenna", "disarmed", 3).play([9, 1, MISS, MISS])
    played.play([9, 1, MISS, MISS, 9, 1, CRITICAL, 4, MISS], maneuver=["disarm", "strike"])
    assert sum("to pick up the broadsword" in line for line in played.log) == 2


def test_one_whose_crippling_ends_is_still_on_the_ground():
    played = edit(scene().play([]), "Brenna", "crippled", 1).play([9, 1, MISS, MISS])
    assert played.conditions("Brenna") == ["prone"]


@pytest.mark.parametrize("how", ["felled", "removed", "unconscious"])
def test_one_whom_the_gm_puts_out_in_a_tie_neither_attacks_nor_is_attacked(how):
    played = scene(aldric(), brenna(), fighter("Cato", "red"), fighter("Dara", "blue"))
    # Each goes for the first foe that it can, so both reds declare against Brenna.
    played.table.tactics = [lambda table, choice: choice.first("strike")] * 4
    played.play([7, 7, 7, 7, MISS])
    if how == "removed":
        edits.amend(played.table, lambda: edits.remove(played.table, played["Brenna"]))
    else:
        edit(played, "Brenna", **({"health": 0} if how == "felled" else {"condition": how}))
    played.play([NORMAL, 4, MISS])
    assert attackers(played) == ["Aldric", "Cato", "Dara"]
    assert played.health("Dara") == 26


def test_a_blow_struck_earlier_in_the_tie_takes_effect_though_the_gm_fells_the_last_to_act():
    played = scene(aldric(tactics=["disarm"]), brenna(), fighter("Cato", "red"))
    played.play([7, 1, 7, CRITICAL, 4], target=["Aldric"])
    edit(played, "Cato", health=0).play([MISS])
    assert chances(played, "Brenna") == [45 - 20]


def test_what_outlasts_a_fight():
    lasting = {name for name, rule in scene().fight.system.conditions.items() if rule.lasting}
    assert lasting == {"dead", "crippled", "main-arm-useless", "off-arm-useless"}


def test_one_who_comes_to_a_fight_with_a_useless_sword_arm_has_changed_hands():
    played = edit(scene(), "Brenna", "main-arm-useless")
    assert played.conditions("Brenna") == ["main-arm-useless"]
    assert chances(played.play([9, 1, MISS, MISS]), "Brenna") == [61]
