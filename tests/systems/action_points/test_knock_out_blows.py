"""Perfect Attack and Stunning Strike."""

from tests.systems.action_points.scenes import blow, duel, odds


def test_a_perfect_attack_adds_a_point_after_armor():
    assert blow("perfect-attack", [5, 1], duel(None, {"armor": "plate"})).harm == 1


def test_its_point_counts_towards_a_knock_out_on_which_it_adds_five():
    assert blow("perfect-attack", [5, 7]).harm == 9
    assert blow("perfect-attack", [5, 8, 2, 3]).effects == ["unconscious"]
    assert blow("perfect-attack", [5, 8, 2, 4]).effects == []


def test_a_perfect_attack_needs_the_feat():
    assert "feat" in odds("perfect-attack", duel({"feats": []})).reason


def test_a_stunning_strike_is_at_minus_two_and_deals_half_rounded_down():
    assert not blow("stunning-strike", [2]).hit
    assert blow("stunning-strike", [3, 4]).harm == 3 // 2


def test_one_level_before_halving_forces_a_knock_out_roll_with_five_added():
    won, tied = blow("stunning-strike", [3, 6, 5, 5]), blow("stunning-strike", [3, 6, 4, 5])
    assert (won.harm, won.effects, tied.effects) == (2, ["unconscious"], [])


def test_the_switch_halves_the_damage_before_the_test():
    assert blow("stunning-strike", [3, 10], duel(stun_halving="before")).effects == []


def test_the_two_bonuses_add_and_lengthen_the_knock_out():
    assert "knocked out for 6 rounds" in " ".join(blow("stunning-strike+perfect-attack", [3, 5, 5, 5]).log)


def test_an_assured_stunner_may_keep_the_die_that_hurts_less():
    dice = [3, 3, 10, 6, 1, 1, 5]
    assert blow("stunning-strike+assurance", dice).harm == 4
    assert blow("stunning-strike+assurance", dice, choices={"keep": "lowest"}).harm == 2


def test_a_stunning_strike_cannot_kill():
    assert "beaten senseless" in " ".join(blow("stunning-strike", [3, 10], duel(None, {"wounds": 24})).log)


def test_a_victim_who_loses_the_knock_out_roll_to_a_natural_one_is_knocked_out():
    # 1 + 1 level + 5 against 1 + 3 + Toughness 2.
    assert blow("stunning-strike", [3, 6, 1, 1]).effects == ["unconscious"]
