"""The ground. A swordsman has WA 4 against Defense 3, and the passive die counts as 1."""

import pytest

from bladework import encounter
from bladework.engine import edits
from bladework.engine.sampled import SampledTable
from tests.conformance.mapped import open_field, squares
from tests.support import Scene, priced
from tests.systems.action_points.scenes import blow, duel, edit, fighter, menu, opened, step, upcoming

FIELD = open_field(12, 5)
SPEAR, DAGGER = {"weapons": ["spear"]}, {"weapons": ["dagger"]}


def mapped(aldric="B3", brenna="C3", *others, rows=FIELD, a=(), b=()):
    pair = fighter("Aldric", "red", at=aldric, **dict(a)), fighter("Brenna", "blue", at=brenna, **dict(b))
    return encounter.build({"system": "action-points", "map": {"rows": rows}, "fighters": [*pair, *others]})


def marked(**marks):
    """The field with these marks, as in `C3="#"`."""
    rows = [list(row) for row in FIELD]
    for square, mark in marks.items():
        rows[int(square[1:]) - 1][ord(square[0]) - ord("A")] = mark
    return ["".join(row) for row in rows]


def distance(scene, one="Aldric", other="Brenna"):
    return scene[one].distance(scene[other])


def at(scene, name):
    return squares(scene.table)[name]


def attack(fight, maneuver="attack", **setup):
    return priced(fight, "Aldric", "Brenna", maneuver, **setup)


@pytest.mark.parametrize(
    ("brenna", "weapons", "bands"),
    [("C3", DAGGER, 1), ("C4", {}, 2), ("C3", SPEAR, 2), ("D3", SPEAR, 3), ("D3", DAGGER, 3)],
)
def test_neighbours_meet_at_the_longer_reach_and_a_square_between_is_distance_three(brenna, weapons, bands):
    assert distance(Scene(mapped("B3", brenna, a=weapons, b=DAGGER))) == bands


@pytest.mark.parametrize("weapons", [{}, DAGGER])
def test_neighbours_fight_the_duel_that_they_fight_without_a_map(weapons):
    keys = {"tactics": "default"}
    fights = duel(keys, keys | weapons), mapped("E3", "F3", a=keys, b=keys | weapons)
    for seed in range(15):
        flat, on_map = (SampledTable(fight, seed) for fight in fights)
        assert (flat.play(), flat.health) == (on_map.play(), on_map.health)


@pytest.mark.parametrize(
    ("keys", "square", "left"),
    [({}, "G3", 1), ({"speed": 60}, "G3", 3), ({"speed": 15}, "E3", 0), ({"conditions": ["prone"]}, "E3", 0)],
)
def test_each_action_of_a_walk_covers_a_sixth_of_the_speed(keys, square, left):
    scene = step(opened(mapped("B3", "H3", a=keys)), maneuver=["step-in"])
    assert (at(scene, "Aldric"), scene["Aldric"].status.actions) == (square, left)


def test_an_attack_walks_as_far_as_its_spare_actions_pay_for():
    scene = step(opened(mapped("B3", "F3")), [1], maneuver=["attack"])
    assert (at(scene, "Aldric"), scene["Aldric"].status.actions) == ("E3", 0)
    assert "out of reach" in menu(opened(mapped("B3", "G3")))["attack"]
    assert menu(opened(mapped("B3", "F3")))["deception"]


def test_an_attack_does_not_walk_inside_a_longer_weapon():
    assert "a step of its own" in menu(opened(mapped("B3", "E3", b=SPEAR)))["attack"]


def test_a_push_off_moves_the_foe_a_square_for_everyone():
    fight = mapped("B3", "C3", fighter("Corin", "red", at="B2"), a=SPEAR)
    scene = step(opened(fight), [9, 1, 9, 1], maneuver=["push-off", "attack"])
    assert (at(scene, "Brenna"), distance(scene), distance(scene, "Corin")) == ("D3", 3, 3)


def test_a_wall_stops_a_push_off():
    scene = opened(mapped(rows=marked(D3="#"), a=SPEAR))
    step(scene, [9, 1, 9, 1], maneuver=["push-off", "attack"])
    assert (at(scene, "Brenna"), distance(scene)) == ("C3", 2)
    assert "Brenna is stopped by a wall." in scene.log


def test_a_spear_meets_a_walk_that_passes_it_and_the_walk_ends():
    fight = mapped("A1", "D2", fighter("Corin", "blue", at="G1"), rows=["." * 7, "###.###"], b=SPEAR)
    scene = step(opened(fight), [1], maneuver=["step-in"], target=["Corin"], intercept=["push-off"])
    assert (at(scene, "Aldric"), scene["Aldric"].status.actions, scene["Brenna"].status.actions) == (
        "C1",
        4,
        2,
    )


def test_a_walk_keeps_out_of_a_spear_if_it_can():
    fight = mapped("A3", "D3", fighter("Corin", "blue", at="G3"), b=SPEAR | {"tactics": "default"})
    scene = step(opened(fight), maneuver=["step-in"], target=["Corin"])
    assert distance(scene, "Aldric", "Corin") == 2
    assert scene["Brenna"].status.actions == 6


def test_a_dagger_gets_too_close_for_a_spear_which_needs_room_to_step_back():
    for rows, reason in ((FIELD, None), (marked(D2="#", D3="#", D4="#"), "no room to step back")):
        scene = step(opened(mapped(rows=rows, a=DAGGER, b=SPEAR)), maneuver=["step-in"])
        assert (at(scene, "Aldric"), distance(scene), menu(scene)["step-back"] or None) == ("B3", 1, reason)
        assert "too close" in " ".join(step(scene, [1], maneuver=["attack"]).log)


def test_the_step_back_to_distance_three_takes_a_square():
    assert at(step(opened(mapped()), maneuver=["step-back"]), "Aldric") == "A3"


def test_a_pair_that_the_gm_parts_meets_afresh():
    scene = step(opened(mapped()), maneuver=["step-in"])
    for square in ("H3", "B3"):
        place = scene.table.grid.board.square(square)
        edits.amend(scene.table, lambda: edits.move(scene.table, scene["Aldric"], place))  # noqa: B023
    assert distance(scene) == 2


WALLED_IN = marked(B2="#", C2="#", D2="#", D3="#", D4="#")


@pytest.mark.parametrize(
    ("name", "hit", "keys"),
    [
        ("passive die", 0.5, {}),
        ("side", 0.6, {"b": {"facing": "north"}}),
        ("rear", 0.7, {"b": {"facing": "east"}}),
        ("high ground", 0.6, {"rows": marked(B3="^")}),
        ("low ground", 0.4, {"rows": marked(C3="^")}),
        ("darkness", 0.3, {"rows": marked(C3="?")}),
        ("cornered", 0.6, {"rows": WALLED_IN}),
        ("cover", 0.3, {"rows": marked(B3="o"), "aldric": "A3", "a": SPEAR}),
    ],
)
def test_the_ground_is_a_named_part_of_the_roll_to_hit(name, hit, keys):
    found = attack(mapped(**keys | {"b": keys.get("b", {}) | {"defense": 8}}))
    assert found.hit == pytest.approx(hit)
    assert name in " ".join(found.working)


def test_a_spear_strikes_past_a_friend():
    found = attack(mapped("A3", "C3", fighter("Corin", "red", at="B3"), a=SPEAR, b={"defense": 8}))
    assert found.hit == pytest.approx(0.3)


def test_advantage_comes_from_flank_height_and_the_numbers_at_hand():
    def points(*others, **keys):
        fight = mapped("B3", "C3", *others, **keys)
        return sum(attack(fight, f"attack+{name}").legal for name in ("pressure", "overwhelm"))

    near, far = (fighter("Corin", "red", at=square) for square in ("B2", "K3"))
    facing = {"facing": "west"}
    assert [points(), points(far), points(near, b=facing)] == [0, 0, 1]
    assert points(near, fighter("Dara", "blue", at="A3"), b=facing) == 0
    assert [points(b={"facing": "north"}), points(b={"facing": "east"}, rows=marked(B3="^"))] == [1, 2]


@pytest.mark.parametrize(("marks", "dark"), [({"B3": "?"}, True), ({"D3": "o", "C3": "#"}, False)])
def test_an_ambush_comes_out_of_darkness_or_from_out_of_sight(marks, dark):
    result = blow("attack+ambush-attack", [9, 1, 1], mapped("B3", "E3", rows=marked(**marks)))
    story = " ".join(result.log)
    assert ("gains the ambush bonus" in story, "5 dark" in story) == (True, dark)
    assert not attack(mapped("B3", "E3"), "attack+ambush-attack").legal


def test_wrestlers_share_a_square_and_part_at_distance_zero():
    scene = edit(opened(mapped()), "Aldric", "holding")
    assert (at(scene, "Aldric"), at(scene, "Brenna")) == ("C3", "C3")
    step(scene, maneuver=["release"])
    assert (at(scene, "Aldric"), distance(scene)) == ("B3", 0)


def test_nobody_is_assumed_into_a_hold_from_afar():
    assert [attack(mapped("B3", square), "choke").legal for square in ("C3", "F3")] == [True, False]


def test_anyone_picks_up_a_dropped_weapon_and_uses_its_own_skill():
    scene = opened(mapped("B3", "E3", a={"skill": 5, "weapons": []}, b={"weapons": ["greatsword"]}))
    step(edit(scene, "Brenna", "disarmed"), maneuver=["pick-up"])
    view = scene.fight.system.view(scene.table, scene["Aldric"])
    assert (at(scene, "Aldric"), view.holding) == ("D3", ("greatsword",))
    assert {("Actions", "2"), ("WA", "6"), ("WP", "6"), ("Defense", "3")} <= set(view.figures)
    assert menu(scene)["pick-up"]
    step(edit(scene, "Aldric", "disarmed"), maneuver=["pick-up"])
    assert (scene["Aldric"].weapon.name, scene["Brenna"].weapon.name) == ("unarmed", "greatsword")


def test_a_shield_leaves_no_hand_for_a_two_handed_weapon():
    assert menu(edit(opened(mapped(a={"shield": True}, b=SPEAR)), "Brenna", "disarmed"))["pick-up"]


def test_tactics_fetch_their_own_weapon():
    scene = edit(opened(mapped("B3", "L3")), "Aldric", "disarmed")
    edits.amend(
        scene.table, lambda: edits.move(scene.table, scene["Aldric"], scene.table.grid.board.square("F3"))
    )
    step(scene)
    assert (at(scene, "Aldric"), scene["Aldric"].weapon.name) == ("C3", "sword")


def test_one_who_stands_its_ground_acts_when_a_foe_comes():
    scene = step(opened(mapped("B3", "G3")), maneuver=["stand-ground"])
    assert upcoming(scene) == ["Brenna"]
    assert upcoming(step(scene, maneuver=["step-in"])) == ["Brenna", "Aldric"]


def test_without_a_map_the_ninth_foe_goes_for_another_target():
    sturdy = {"health": 900, "protection": 20}
    mob = fighter("Thug", "blue", count=11, prefers="Aldric", **sturdy)
    table = SampledTable(
        duel(sturdy, sturdy | {"prefers": "Aldric"}, mob, fighter("Corin", "red", **sturdy)), 0
    )
    table.run(until=lambda: table.round and not table.scene.waiting)
    assert [len(table.called(name)[0].status.beset_by) for name in ("Aldric", "Corin")] == [8, 4]
