import pytest

from tests.systems.flare.scenes import (
    CRITICAL,
    GRIEVOUS,
    MISS,
    NORMAL,
    aldric,
    attackers,
    brenna,
    chances,
    flare,
    menu,
    modifiers,
    odds,
    said,
    scene,
    tries,
)

SIZES = ("tiny", "small", "medium", "large", "giant")
BY_SIZE_GAP = {
    "knockdown": [10, 10, 5, 5, 0, -25, None, None, None],
    "pushback": [20, 15, 10, 5, 0, -10, -25, -40, -60],
    "grab": [30, 20, 10, 0, 0, -50, None, None, None],
}


@pytest.mark.parametrize("maneuver", BY_SIZE_GAP)
def test_the_size_tables(maneuver):
    for row, attacker in enumerate(SIZES):
        for column, target in enumerate(SIZES):
            found = odds(flare(aldric(size=attacker), brenna(size=target)), maneuver)
            figure = modifiers(found).get("size", 0) if found.legal else None
            assert figure == BY_SIZE_GAP[maneuver][4 + column - row], (attacker, target)


def test_a_human_against_a_centaur():
    knockdown = odds(flare(aldric(), brenna(size="large", legs=4)), "knockdown")
    assert knockdown.working == ["strike chance 81 - 20 defense - 25 size - 20 legs = 16"]


@pytest.mark.parametrize(
    ("dice", "harm", "effects"),
    [
        ([NORMAL, 25], 0, {"prone"}),
        ([NORMAL, 26], 0, set()),
        ([CRITICAL, 5], 5, {"prone"}),
        ([GRIEVOUS, 5], 8, {"prone", "disarmed"}),
    ],
)
def test_each_grade_of_hit(dice, harm, effects):
    result = tries(flare(grievous_injuries=True), "knockdown", dice)
    assert (result.harm, set(result.effects)) == (harm, effects)


@pytest.mark.parametrize("keys", [{"legs": 0}, {"flying": True}])
def test_some_cannot_be_knocked_down(keys):
    assert not odds(flare(aldric(), brenna(**keys)), "knockdown").legal


def test_it_costs_an_attack_and_only_it_is_delayed():
    played = scene(aldric(rank=10, tactics=["knockdown", "strike"]), brenna()).play([10, 7, 6] + [MISS] * 3)
    assert said(played, "Order: Aldric on 7; Brenna on 6; Aldric on 5.")
    assert played.log.index("Aldric tries to knock down Brenna (broadsword).") > played.log.index(
        "Aldric strikes at Brenna (broadsword)."
    )


def test_the_extra_cost_can_be_switched_off():
    played = scene(
        aldric(rank=6, tactics=["knockdown", "strike"]), brenna(), maneuver_costs_extra_attack=False
    )
    assert attackers(played.play([10, 7, 6] + [MISS] * 3)).count("Aldric") == 2


@pytest.mark.parametrize(
    ("first_round", "made"),
    [([10, 3, 2, 1, NORMAL, 25], 0), ([1, 9, 8, 6, MISS, MISS, MISS, NORMAL, 25], 3)],
)
def test_one_of_three_attacks_is_lost_next_round_whenever_the_fall_came(first_round, made):
    played = scene(aldric(), brenna(rank=10)).play(first_round, maneuver=["knockdown"])
    assert attackers(played).count("Brenna") == made
    played.play([9, 10, 8, 6, MISS, MISS, MISS])
    assert attackers(played).count("Brenna") == made + 2
    assert played.conditions("Brenna") == []


@pytest.mark.parametrize(("initiative", "chance"), [(6, 81), (5, 61)])
def test_the_target_is_prone_until_its_first_initiative(initiative, chance):
    played = scene().play([10, 1, NORMAL, 25], maneuver=["knockdown"]).play([initiative, 10, MISS, MISS])
    assert chances(played, "Aldric")[-1] == chance


def test_a_grievous_knockdown_takes_a_round_and_a_half_to_undo():
    played = scene(aldric(), brenna(rank=6, shield={"kind": "kite", "rank": 2}, tactics="default"))
    played.play([10, 1, 1, GRIEVOUS, 1], maneuver=["knockdown"]).play([1, 10, MISS])
    assert (attackers(played).count("Brenna"), played["Brenna"].prone) == (0, False)
    played.play([1, 10, 8, MISS, MISS])
    assert (attackers(played).count("Brenna"), len(played["Brenna"].in_hands())) == (1, 2)


def test_the_attacker_flees_without_reprisal():
    played = scene().play([10, 1, NORMAL, 25], maneuver=["knockdown", "strike", "flee"], pace=["2"])
    played.play([10, 1])
    assert attackers(played) == ["Aldric"]
    assert played.table.result.fallen == ()


def test_the_prone_cannot_be_knocked_down_again():
    assert menu(scene().play([10, 1, NORMAL, 25], maneuver=["knockdown"]), "Aldric")["knockdown"]
