import pytest

from tests.systems.trollslayers.cast import (
    ALDRIC_FIRST,
    MISS,
    TWO_WEAPONS,
    attackers,
    duel,
    initiatives,
    need,
    needs,
    price,
    scene,
    settle,
)


@pytest.mark.parametrize(
    ("talents", "main", "off"),
    [
        ({}, -2, -4),
        ({"ambidexterity": 1}, -2, -2),
        ({"ambidexterity": 3}, -2, -2),
        ({"dual attacks": 1}, -1, -3),
        ({"dual attacks": 5}, 0, -2),
        ({"dual attacks": 2, "ambidexterity": 1}, 0, 0),
    ],
)
def test_two_weapons_and_the_talents_that_offset_them(talents, main, off):
    assert need(duel({**TWO_WEAPONS, "talents": talents}), "two-weapons") == [8 - main, 8 - off]


def test_the_two_penalties_can_be_kept_from_adding():
    assert need(duel(TWO_WEAPONS, off_hand_stacks=False), "two-weapons") == [10, 10]
    trained = {**TWO_WEAPONS, "talents": {"dual attacks": 2}}
    assert need(duel(trained, off_hand_stacks=False), "two-weapons") == [8, 10]


def test_the_off_hand_strikes_with_the_extra_attacks_and_its_own_weapon():
    played = scene(TWO_WEAPONS).play(ALDRIC_FIRST + MISS * 2 + [3, 3, 3, 4], maneuver=["two-weapons"])
    assert attackers(played) == ["Aldric", "Brenna", "Aldric"]
    assert played.health("Brenna") == 13 - 3


def test_a_feint_with_one_hand_opens_the_way_for_the_other():
    result = settle(duel(TWO_WEAPONS), "feint+two-weapons", [4, 4, 2, 4, *MISS])
    assert needs(result.entries) == [11, 10]


def test_holding_two_costs_nothing_and_the_better_one_parries():
    assert need(duel(TWO_WEAPONS, {"weapons": ["dagger", "club"]})) == [8]


@pytest.mark.parametrize(("level", "needed"), [(0, 10), (1, 8)])
def test_the_off_hand_alone(level, needed):
    played = scene({**TWO_WEAPONS, "talents": {"ambidexterity": level}})
    played.play(ALDRIC_FIRST + MISS * 2, maneuver=["off-hand"])
    assert needs(played.table.log) == [needed]
    assert "Aldric attacks Brenna with the off-hand dagger." in played.log


@pytest.mark.parametrize(
    "aldric",
    [
        {},
        {**TWO_WEAPONS, "shield": "buckler"},
        {"weapons": ["two-handed bastard sword", "dagger"]},
        {"weapons": ["hand axe", {"name": "dagger", "stowed": True}]},
    ],
)
def test_two_weapons_need_two_free_hands(aldric):
    assert price(duel(aldric), "two-weapons").reason == "needs a weapon in each hand"


@pytest.mark.parametrize(("weapon", "penalty"), [("dagger", 1), ("club", 2)])
def test_drawing_and_attacking_costs_accuracy_and_initiative_for_one_round(weapon, penalty):
    played = scene({"weapons": ["short bow", "dagger", {"name": "club", "stowed": True}]})
    played.play((ALDRIC_FIRST + MISS * 2) * 2, maneuver=["draw-weapon"], weapon=[weapon])
    assert needs(played.table.log) == [8 + penalty, 8]
    assert initiatives(played) == [1 - penalty, 1]


def test_the_draw_tells_on_every_attack_of_the_round():
    assert need(duel(), "all-out-attack+draw-weapon", "sheathed", choices={"option": "two-attacks"}) == [
        10,
        10,
    ]


def test_a_draw_without_an_attack_costs_nothing():
    played = scene({"circumstances": ["sheathed"]})
    played.play(ALDRIC_FIRST + MISS, maneuver=["draw-weapon", "all-out-defense"])
    assert initiatives(played) == [1]
    assert needs(played.table.log, "Brenna") == [10]


def test_a_plain_fighter_spends_a_round_rearming():
    played = scene({"circumstances": ["sheathed"]}).play(ALDRIC_FIRST + MISS + ALDRIC_FIRST + MISS * 2)
    assert attackers(played) == ["Brenna", "Aldric", "Brenna"]
    assert needs(played.table.log) == [8]


def test_a_shield_is_slung_while_both_hands_are_full():
    assert need(duel(brenna={"weapons": ["short bow", "club"], "shield": "medium"})) == [7]


def test_of_two_javelins_each_is_thrown_once():
    javelin = {"strength_share": "1/2", "range": 60, "thrown": True}
    played = scene({"weapons": ["javelin"] * 2, "position": 50}, {"move": 0}, weapons={"javelin": javelin})
    played.play((ALDRIC_FIRST + MISS + ALDRIC_FIRST) * 2)
    assert played.log.count("Aldric shoots at Brenna with the javelin.") == 2
    assert "Aldric runs 45 ft toward Brenna." in played.log


@pytest.mark.parametrize(("level", "needed"), [(0, 10), (1, 8)])
def test_a_single_weapon_in_the_off_hand(level, needed):
    played = scene({"circumstances": ["off-hand"], "talents": {"ambidexterity": level}})
    assert needs(played.play(ALDRIC_FIRST + MISS * 2).table.log) == [needed]


def test_one_who_has_only_the_off_hand_cannot_use_two_weapons():
    refusal = price(duel(TWO_WEAPONS), "two-weapons", circumstances=["off-hand"])
    assert refusal.reason == "needs a weapon in each hand"


def test_the_draw_does_not_tell_on_a_weapon_that_was_already_out():
    aldric = {"weapons": ["hand axe", {"name": "dagger", "stowed": True}]}
    played = scene(aldric).play(ALDRIC_FIRST + MISS * 3, maneuver=["draw-weapon", "two-weapons"])
    assert needs(played.table.log) == [8 + 2 + 1, 8 + 4]


def test_the_draw_tells_on_both_weapons_when_both_were_sheathed():
    drawn = need(duel(TWO_WEAPONS), "draw-weapon+two-weapons", "sheathed", choices={"weapon": "hand-axe"})
    assert drawn == [8 + 2 + 2, 8 + 4 + 1]


def test_a_slow_weapon_in_the_off_hand_is_named_as_the_cause_of_delay():
    played = scene({"strength": 14, "weapons": ["dagger", "battle axe"]})
    played.play(ALDRIC_FIRST + MISS * 3 + ALDRIC_FIRST, maneuver=["two-weapons"])
    assert any("- 1 readying the battle axe" in line for line in played.log)
