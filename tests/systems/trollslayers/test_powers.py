"""Saves, armor, routines and surprise, as our rulings have them."""

from tests.systems.trollslayers.cast import ALDRIC_FIRST, BRENNA_FIRST, MISS, needs, scene

BOLT = {"target": "foe", "range": 30, "harm": "2d6", "save": "dexterity", "saved": "half"}
CASTER = {"powers": ["bolt"], "tactics": ["bolt"]}


def test_a_save_is_a_check_of_8_with_the_attribute():
    # Brenna's DEX of 14 gives +1.
    for save, left in (([3, 4], 13 - 4), ([2, 4], 13 - 9)):
        played = scene(CASTER, powers={"bolt": BOLT}).play([*ALDRIC_FIRST, *save, 4, 5])
        assert played.health("Brenna") == left


def test_a_powers_damage_never_stuns_but_calls_for_the_check_to_stay_conscious():
    played = scene(CASTER, powers={"bolt": BOLT}).play([*ALDRIC_FIRST, 1, 2, 6, 6])
    assert played.conditions("Brenna") == []
    played = scene(CASTER, {"wounds": 1}, powers={"bolt": BOLT}).play([*ALDRIC_FIRST, 1, 2, 6, 6, 1, 2])
    assert played.table.result.winner == "red"


def test_armor_meets_a_power_by_its_kind():
    for type, rating in (("fire", 5), ("piercing", 2)):
        bolt = {"target": "foe", "harm": 9, "type": type, "armor": True}
        played = scene(CASTER, {"armor": "chain"}, powers={"bolt": bolt}).play(ALDRIC_FIRST)
        assert played.health("Brenna") == 13 - 9 + rating


def test_a_resisted_blow_stuns_by_what_is_left_of_it():
    # 6 and 5 hit by 3, for 6 + 1 - 1 armor = 6, which doubled passes the 7 that stuns.
    played = scene((), {"resists": {"cutting": "double"}}).play([*ALDRIC_FIRST, 6, 5])
    assert (played.health("Brenna"), played.conditions("Brenna")) == (1, ["stunned"])


def test_a_routines_later_attacks_come_with_the_extra_attacks():
    beast = {"weapons": ["bite", "claws"], "routine": ["claws", "bite"]}
    played = scene(beast).play([*ALDRIC_FIRST, *MISS * 3])
    blows = [line for line in played.log if " attacks " in line]
    assert [line.split()[0] + " " + line.split()[-1] for line in blows] == [
        "Aldric claws.",
        "Brenna axe.",
        "Aldric bite.",
    ]


def test_the_surprised_are_attacked_at_plus_2_for_a_round():
    played = scene((), {"surprised": True}).play([*BRENNA_FIRST, *MISS, *ALDRIC_FIRST, *MISS])
    assert needs(played.table.log) == [6, 8]
    assert not needs(played.table.log, "Brenna")


def test_a_healer_walks_to_a_friend_out_of_reach():
    friend = {"name": "Corin", "side": "red", "position": -20, "wounds": 6, "weapons": ["short bow"]}
    healer = {"powers": ["cure"], "tactics": ["cure"]}
    played = scene(healer, (), friend, powers={"cure": {"target": "ally", "heal": 4}})
    played.play([6, 1, 1], target=["Corin"])
    assert (played.health("Corin"), played["Aldric"].distance(played["Corin"])) == (8, 5)


def test_one_who_cannot_move_yields():
    afraid = {"wounds": 7, "morale": {"health": 0.5}}
    assert scene((), afraid).play([]).conditions("Brenna") == ["fled"]
    assert "yielded" in scene((), afraid | {"conditions": ["pinned"]}).play([]).conditions("Brenna")
