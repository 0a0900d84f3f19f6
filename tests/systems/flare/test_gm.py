import pytest

from bladework.engine import edits
from tests.systems.flare.scenes import MISS, aldric, attackers, brenna, chances, fighter, scene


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
