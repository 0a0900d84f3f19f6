"""Natural weapons, routines, size, speed, resistance and surprise."""

import pytest

from bladework.engine import Illegal
from tests.support import priced, settled
from tests.systems.dinky_dragons.scenes import (
    FAIL,
    HIT,
    MISS,
    PASS,
    ann,
    asked,
    bob,
    fight,
    rolls,
    scene,
    warrior,
)

BEAST = {"weapons": ["bite", "claws"], "routine": ["claws", "claws", "bite"]}


def test_a_natural_weapon_needs_no_hand():
    tangled = ann(weapons=["halberd", "bite"], conditions=["entangled-main-arm"])
    assert settled(fight(tangled, bob()), "Ann", "Bob", "attack", HIT).harm == 3


def test_a_natural_weapon_is_at_hand_beside_a_sword_and_shield():
    played = scene(ann(weapons=["long sword", "horns"], shield="wood"), bob()).play(
        HIT, **{"with": ["horns"]}
    )
    assert played.health("Bob") == 18 - 4
    assert "Ann attacks Bob with its horns." in played.log


def test_a_natural_missile_is_never_gone():
    played = scene(ann(weapons=[{"name": "javelin", "natural": True}]), bob()).play(HIT + MISS + HIT)
    assert played.health("Bob") == 18 - 2 * 3


def test_a_blow_takes_the_place_of_one_attack_of_a_routine():
    played = scene(ann(**BEAST, tactics=["devastating-blow"]), bob()).play(HIT * 3)
    assert rolls(played) == [("Ann", 10 + 2), ("Ann", 10), ("Ann", 10)]
    assert played.health("Bob") == 18 - (2 + 2) - 2 - 3


def test_a_routine_goes_on_to_another_foe():
    played = scene(ann(**BEAST), bob(health=2), warrior("Cat", "blue")).play(HIT * 3, target=["Bob"])
    assert (played.health("Bob"), played.health("Cat")) == (0, 18 - 2 - 3)


def test_a_parry_is_rolled_against_each_hit_of_a_routine_however_it_is_spread():
    played = scene(ann(**BEAST), bob(), warrior("Cat", "blue"))
    played.play(HIT + PASS + MISS + HIT + PASS, target=["Bob", "Cat", "Bob"], defense=["parry"])
    assert (played.health("Bob"), asked(played, "defense")) == (18, ["Bob"])


def test_the_odds_of_an_attack_count_the_whole_routine():
    # Of 216 throws, 108 come to 10 or less, and three of those are triples.
    odds = priced(fight(ann(**BEAST), bob()), "Ann", "Bob", "attack")
    assert odds.mean_harm == pytest.approx((2 + 2 + 3) * (108 + 3) / 216)


def test_nobody_tackles_a_foe_two_sizes_larger():
    assert priced(fight(ann(weapons=[]), bob(size="large")), "Ann", "Bob", "tackle").effects["pinned"]
    with pytest.raises(Illegal, match="too large"):
        settled(fight(ann(weapons=[], size="small"), bob(size="large")), "Ann", "Bob", "tackle", [])


def test_a_large_creatures_weapon_is_too_big_for_a_knife_to_parry():
    def parried(size):
        duel = fight(ann(weapons=["club"], size=size), bob(weapons=["knife"]))
        return settled(duel, "Ann", "Bob", "attack", HIT + PASS, defense="parry")

    assert not parried("medium").hit
    with pytest.raises(Illegal, match="no weapon large enough"):
        parried("large")


@pytest.mark.parametrize(
    ("hers", "his", "out"),
    [
        ({}, {}, "fled"),
        ({"speed": 35}, {}, "yielded"),
        ({"speed": 35, "conditions": ["entangled-leg"]}, {}, "fled"),
        ({}, {"speed": 60, "conditions": ["entangled-leg"]}, "yielded"),
        ({"speed": 0}, {"speed": 0}, "yielded"),
    ],
)
def test_one_who_breaks_flees_unless_a_foe_could_run_it_down(hers, his, out):
    played = scene(ann(**hers), bob(morale={"health": 0.9}, **his)).play(HIT)
    assert played["Bob"].status.out == out


def test_poison_does_not_harm_one_who_has_fled():
    played = scene(ann(), bob(poisoned="deadly", morale={"health": 0.9}), warrior("Cat", "blue"))
    assert played.play(HIT + MISS * 3, target=["Bob"]).health("Bob") == 13


@pytest.mark.parametrize("arrives", [1, 3])
def test_surprise_costs_five_initiative_in_the_fighters_first_round(arrives):
    played = scene(ann(surprised=True, arrives=arrives), bob()).play(MISS * 3)
    orders = [line for line in played.log if line.startswith("Initiative")][arrives - 1 :]
    assert orders == ["Initiative: Bob 16, Ann 12 (-5 surprised).", "Initiative: Ann 17, Bob 16."]


def test_a_fight_waits_while_nobody_has_arrived():
    assert scene(ann(arrives=3), bob(arrives=3)).play(HIT).table.round == 3


def test_blunt_weapons_have_that_type():
    duel = fight(ann(weapons=["mace"]), bob(resists={"blunt": "double"}))
    assert settled(duel, "Ann", "Bob", "attack", HIT).harm == 8


def test_a_stun_counts_the_damage_that_resistance_would_leave():
    played = scene(ann(weapons=["mace"], tactics=["stun", "attack"]), bob(resists={"blunt": "half"}))
    assert "Bob is stunned for 2 turns." in played.play(HIT + FAIL).log


@pytest.mark.parametrize(
    ("resists", "save", "lost"), [("double", FAIL, 2), ("half", FAIL, 0), ("immune", [], 0)]
)
def test_the_games_poison_has_that_type(resists, save, lost):
    played = scene(ann(venom="weak poison"), bob(resists={"poison": resists})).play(HIT + save + MISS)
    assert played.health("Bob") == 18 - 5 - lost
