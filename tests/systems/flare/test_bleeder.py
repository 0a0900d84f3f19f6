import pytest

from tests.systems.flare.scenes import (
    MISS,
    NORMAL,
    aldric,
    attackers,
    brenna,
    flare,
    odds,
    said,
    scene,
    sword,
    tries,
)

NO_OPENING = 99


def slasher(**keys):
    return aldric(tactics=["bleeder", "strike"], **keys)


@pytest.mark.parametrize(("rank", "chance"), [(8, 0.31), (6, 0.25), (2, 0.25)])
def test_the_chance_of_a_free_attack(rank, chance):
    bleeder = odds(flare(aldric(rank=6), brenna(rank=rank)), "bleeder")
    assert bleeder.cost.effects["free-attack"] == pytest.approx(chance)


def test_a_hit_that_does_no_damage_does_not_bleed():
    assert tries(flare(aldric(), brenna(protection=4)), "bleeder", [NORMAL, 1, NO_OPENING]).effects == []


def test_a_miss_still_risks_the_free_attack_which_costs_no_other():
    played = scene(slasher(), brenna()).play([9, 1, MISS, 25, NORMAL, 4, MISS])
    assert attackers(played) == ["Aldric", "Brenna", "Brenna"]
    assert played.health("Aldric") == 26


def test_the_fallen_get_no_free_attack():
    assert tries(flare(aldric(), brenna(health=2)), "bleeder", [NORMAL, 2]).harm == 2


@pytest.mark.parametrize(("stacks", "health"), [(True, 30 - 2 - 1 - 2), (False, 30 - 2 - 1 - 1)])
def test_wounds_bleed_from_the_next_round(stacks, health):
    played = scene(slasher(), brenna(), bleeding_stacks=stacks).play([9, 1, NORMAL, 1, NO_OPENING, MISS])
    assert (played.table.round, played.health("Brenna")) == (2, 28)
    assert played.play([9, 1, NORMAL, 1, NO_OPENING, MISS]).health("Brenna") == health


def test_bleeding_can_end_the_fight():
    played = scene(slasher(), brenna(health=2)).play([9, 1, NORMAL, 1, NO_OPENING, MISS])
    assert played.table.result.winner == "red"


def test_the_declared_attack_counts_in_order_of_initiative():
    played = scene(slasher(rank=6), brenna()).play([2, 8, 5, MISS, MISS, MISS, NO_OPENING], attack=["2"])
    turns = [
        line for line in played.log if line.startswith(("Aldric strikes", "Brenna strikes", "Aldric tries"))
    ]
    assert [line.split()[1] for line in turns] == ["strikes", "strikes", "tries"]


def test_what_bars_it():
    assert (
        odds(flare(aldric(weapons=[sword(name="mace")]), brenna()), "bleeder").reason
        == "needs a slashing weapon"
    )
    assert odds(flare(aldric(), brenna(bloodless=True)), "bleeder").reason == "the target does not bleed"


def test_wounds_are_bound_in_a_round_out_of_melee():
    played = scene(aldric(tmr=0), brenna(position=200))
    played.table.set_condition(played["Brenna"], "bleeding")
    played.play([5], maneuver=["wait", "bind"])
    assert (played.health("Brenna"), played.conditions("Brenna")) == (29, [])
    assert said(played, "Brenna has stopped the bleeding")
