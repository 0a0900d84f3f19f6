"""Poison, antidotes, paralysis and toxins."""

import pytest
from msgspec import structs

from tests.support import priced, settled
from tests.systems.dinky_dragons.scenes import (
    FAIL,
    HIT,
    MISS,
    PASS,
    ann,
    bob,
    edit,
    fight,
    making,
    rolls,
    scene,
    warrior,
)


def envenomed(venom, **keys):
    return ann(weapons=[{"name": "knife", "venom": venom}], **keys)


@pytest.mark.parametrize(
    ("strength", "saved", "unsaved"), [("weak", 0, 3), ("strong", 1, 6), ("deadly", 2, 10)]
)
def test_all_that_a_poison_does(strength, saved, unsaved):
    for save, damage in ((PASS, saved), (FAIL, unsaved)):
        played = scene(envenomed(f"{strength} poison"), bob()).play(HIT + save + MISS * 23)
        assert (played.health("Bob"), played.conditions("Bob")) == (18 - 2 - damage, [])


def test_poison_bites_at_the_end_of_each_round_from_the_first():
    played = scene(envenomed("strong poison"), bob()).play(HIT + FAIL)
    assert played.health("Bob") == 16
    assert played.play(MISS).health("Bob") == 15
    assert played.play(MISS * 2).health("Bob") == 14


def test_a_dwarf_adds_one_against_poison_but_not_paralysis():
    played = scene(envenomed("weak poison"), bob(race="dwarf")).play(HIT + making(10))
    assert played.conditions("Bob") == []
    played = scene(envenomed("paralytic venom"), bob(race="dwarf")).play(HIT + making(10))
    assert played.conditions("Bob") == ["paralyzed"]


def test_a_new_dose_keeps_the_greater_strength_and_the_longer_time():
    played = edit(scene(envenomed("weak poison"), bob()), "Bob", "deadly-poison", 1).play(HIT + FAIL)
    assert played.log[-2] == "Bob is poisoned (deadly) for 3 rounds."


def test_poison_can_fell_both_sides_at_once():
    played = scene(ann(health=1, poisoned="weak"), bob(health=1, poisoned="weak")).play(MISS * 2)
    assert (played.table.result.winner, played.table.result.stalemate) == (None, False)


def test_a_venom_needs_a_wound():
    assert not settled(
        fight(ann(damage=0, venom="deadly poison"), bob()), "Ann", "Bob", "attack", HIT
    ).effects


@pytest.mark.parametrize(("strength", "cures"), [("weak", 4), ("strong", 3), ("deadly", 2)])
def test_an_antidote_cures_on_a_low_roll(strength, cures):
    for face, health in ((cures, 18), (cures + 1, 17)):
        played = scene(ann(poisoned=strength, antidotes=1, tactics=["antidote"]), bob()).play([face, *MISS])
        assert played.health("Ann") == health


def test_each_vial_gives_one_roll():
    played = scene(ann(poisoned="deadly", antidotes=2, tactics=["antidote"]), bob())
    played.play([6, *MISS, 6, *MISS, *MISS])
    assert [who for who, _ in rolls(played)] == ["Bob", "Bob", "Ann"]


def test_an_antidote_can_be_given_to_an_ally():
    played = scene(
        ann(antidotes=1, tactics=["antidote"]), bob(poisoned="weak"), warrior("Al", "red", poisoned="weak")
    )
    played.play([1])
    assert (played.conditions("Al"), played.conditions("Bob")) == ([], ["weak-poison"])


def test_an_antidote_on_its_own():
    duel = fight(ann(antidotes=1), bob())
    assert "poisoned" in priced(duel, "Ann", "Bob", "antidote", circumstances=["Ann.paralyzed"]).reason
    result = settled(duel, "Ann", "Bob", "antidote", [3], circumstances=["Ann.strong-poison"])
    assert result.log[-1] == "Ann is cured of the poison."


def penalties(played):
    return [11 - target for who, target in rolls(played) if who == "Bob"]


def test_paralysis_climbs_to_its_potency_and_fades():
    played = scene(envenomed("paralytic venom"), bob()).play(HIT + FAIL + MISS * 13)
    assert penalties(played) == [1, 1, 2, 3, 2, 1, 0]


def test_a_new_dose_of_paralysis_climbs_again_from_where_it_stands():
    played = scene(envenomed("paralytic venom"), bob()).play(HIT + FAIL + MISS * 7 + HIT + FAIL + MISS * 5)
    assert penalties(played) == [1, 1, 2, 3, 2, 3, 2]


@pytest.mark.parametrize(("rounds", "course"), [(1, [1]), (4, [1, 1, 2, 1]), (7, [1, 2, 3, 4, 3, 2, 1])])
def test_a_paralysis_that_the_gm_sets_climbs_and_fades_within_its_time(rounds, course):
    assert penalties(edit(scene(), "Bob", "paralyzed", rounds).play(MISS * 2 * (rounds + 1))) == [*course, 0]


def test_a_save_avoids_paralysis_wholly():
    assert penalties(scene(envenomed("paralytic venom"), bob()).play(HIT + PASS + MISS)) == [0]


def test_paralysis_adds_to_a_stun():
    assert penalties(
        edit(scene(envenomed("paralytic venom"), bob()), "Bob", "stunned").play(HIT + FAIL + MISS)
    ) == [4]


def test_a_toxin_stuns_for_a_die_of_turns_unless_saved_against():
    assert penalties(scene(envenomed("stunning toxin"), bob()).play([*HIT, *FAIL, 2, *MISS * 5])) == [3, 3, 0]
    assert penalties(scene(envenomed("stunning toxin"), bob()).play(HIT + PASS + MISS)) == [0]


@pytest.mark.parametrize(
    ("figures", "dice", "condition"),
    [
        ({"strength": "deadly"}, [], ("deadly-poison", "10 rounds")),
        ({"effect": "stun"}, [4], ("stunned", "4 turns")),
        ({"effect": "paralysis"}, [], ("paralyzed", "-1, rising to -3, 6 rounds")),
    ],
)
def test_a_new_venom_has_the_usual_duration_or_potency_of_its_kind(figures, dice, condition):
    venoms = {"ichor": figures}
    played = scene(ann(venom="ichor"), bob(), venoms=venoms).play(HIT + FAIL + dice)
    shown = played.fight.system.view(played.table, played["Bob"]).conditions
    assert [structs.astuple(each) for each in shown] == [condition]


def test_the_log_says_why_one_who_has_saved_is_still_poisoned():
    played = scene(ann(venom="deadly poison"), bob()).play(HIT + PASS)
    assert "Bob resists, but deadly poison still does 2 damage in all." in played.log
