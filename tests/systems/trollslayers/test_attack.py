import pytest

from bladework.engine import BadInput
from bladework.engine.played import PlayedTable
from bladework.engine.questions import Answer, RollQuestion
from tests.systems.trollslayers.cast import ALDRIC_FIRST, ARCHER, MISS, duel, price, settle


@pytest.mark.parametrize(
    ("dice", "hit", "harm"),
    [
        ([3, 4], False, 0),
        ([3, 5], True, 2),  # a graze: half of 6, less 1 for cloth
        ([4, 5], True, 5),
        ([4, 6], True, 6),
        ([5, 6], True, 6),
        ([1, 1, 1, 2], False, 0),
        ([2, 2, 3, 3, 1, 3], True, 8),
    ],
)
def test_the_margin_sets_the_damage_and_doubles_roll_on(dice, hit, harm):
    result = settle(duel(), "attack", dice)
    assert (result.hit, result.harm) == (hit, harm)


def test_a_graze_rounds_its_half_up():
    assert settle(duel({"strength": 14}, {"armor": "none"}), "attack", [3, 5]).harm == 4


def test_armor_can_stop_a_blow_that_lands():
    result = settle(duel(brenna={"armor_rating": 9}), "attack", [4, 5])
    assert (result.hit, result.harm, result.effects) == (True, 0, [])


def test_no_roll_misses_by_itself():
    assert price(duel({"talents": {"hand axe": 5}})).hit == 1


def test_a_fighter_with_no_weapon_punches():
    assert settle(duel({"weapons": []}), "attack", [4, 5]).harm == 3


def test_a_melee_attack_closes_up_to_thirty_feet():
    assert "Aldric moves 30 ft toward Brenna." in settle(duel({"position": 35}), "attack", MISS).log
    assert price(duel({"position": 36})).reason == "Brenna is 36 ft away, out of reach"


@pytest.mark.parametrize(("bow", "feet"), [("short bow", 150), ("long bow", 300), ("light crossbow", 200)])
def test_a_bow_has_a_range(bow, feet):
    archer = {"weapons": [bow], "strength": 14}
    assert price(duel({**archer, "position": feet})).legal
    assert not price(duel({**archer, "position": feet + 1})).legal


@pytest.mark.parametrize(
    ("aldric", "flag"), [({}, "climbing"), ({}, "pinned"), ({}, "unconscious"), (ARCHER, "prone")]
)
def test_some_cannot_attack(aldric, flag):
    assert not price(duel(aldric), circumstances=[f"Aldric.{flag}"]).legal


def play_with_total(total):
    initiative = iter(ALDRIC_FIRST)

    def source(question):
        label = question.label if isinstance(question, RollQuestion) else ""
        return (
            Answer(faces=(next(initiative),))
            if label == "initiative"
            else Answer(total=total if label else None)
        )

    table = PlayedTable(duel(), source=source)
    while table.health == [13, 13]:
        table.step()
    return table


@pytest.mark.parametrize(("total", "harm"), [(12, 7), (31, 16), (100, 51)])
def test_a_typed_total_may_be_far_above_twelve(total, harm):
    assert play_with_total(total).health == [13, 13 - harm]


def test_a_total_of_two_is_refused_since_doubles_roll_again():
    with pytest.raises(BadInput, match="cannot come to 2"):
        play_with_total(2)
