import re

import pytest

from bladework.systems.trollslayers.prospects import Prospect, harm_let_in
from bladework.systems.trollslayers.situation import Blow
from tests.conformance.mapped import on_map, open_field
from tests.support import Scene
from tests.systems.trollslayers.cast import ARCHER, CROSSBOW, TWO_WEAPONS, WARRIOR, corin, price, scene

DEFAULT = {"tactics": "default"}
BIG_SWORD = {"weapons": ["bastard sword"], "strength": 16}


def declared(aldric, *others):
    played = scene({**DEFAULT, **aldric}, *others).play([])
    return " ".join(line for line in played.log if line.startswith("Aldric"))


@pytest.mark.parametrize(
    ("aldric", "words"),
    [
        ({}, "takes 1 extra attack at -2 DEF."),
        (TWO_WEAPONS, "declares: all out attack, against"),
        ({**TWO_WEAPONS, "talents": {"dual attacks": 2}}, "declares: all out attack (two weapons)"),
        ({"maneuvers": ["attack"]}, "declares: attack"),
        ({"maneuvers": ["feint"]}, "declares: feint"),
        ({"circumstances": ["prone"]}, "declares: stand"),
        ({"circumstances": ["climbing"]}, "declares: all out defense"),
        ({"circumstances": ["sheathed"]}, "draws the hand axe"),
        ({"position": 100}, "declares: run"),
        (ARCHER, "declares: attack"),
        ({**ARCHER, "position": 160}, "declares: moving shot"),
        ({**CROSSBOW, "circumstances": ["reeling"]}, "declares: aim"),
        ({"weapons": ["short bow", "dagger", "club"]}, "draws the club"),
    ],
)
def test_the_default_choice(aldric, words):
    assert words in declared(aldric)


def test_one_whom_every_foe_goes_for_keeps_its_guard_up_while_its_friends_fight():
    """When the same two are its foes' friends, it has nobody to buy time for."""
    foes = [{"dexterity": 9}, corin(dexterity=9), corin(name="Dara", dexterity=9)]
    friends = [corin(name=name, side="red", position=-200) for name in ("Edda", "Finn")]
    assert "declares: attack" in declared({}, *foes, *friends)
    assert "declares: all out attack" in declared({}, *foes, *({**each, "side": "blue"} for each in friends))


def test_one_who_draws_blows_from_a_frailer_friend_goes_all_out():
    """Edda hits harder than he does, and one blow would fell her."""
    foes = [{"dexterity": 9}, corin(dexterity=9), corin(name="Dara", dexterity=9)]
    edda, finn = (corin(name=name, side="red", position=-200) for name in ("Edda", "Finn"))
    assert "declares: all out attack" in declared({}, *foes, edda | {"health": 1, **BIG_SWORD}, finn)


def test_a_low_guard_lets_in_more_of_a_blow_that_comes_with_a_bonus():
    """Aldric needs 11 against her. With +2 he needs 9, and 7 if she lowers her guard."""
    shielded = {"strength": 14, "defense": 3}
    played = scene({}, shielded)
    needing = {7 + at: price(scene({}, shielded | {"defense": at - 1}).fight).mean_harm for at in (0, 2, 4)}
    for bonus, harm in ((0, needing[9] - needing[11]), (2, needing[7] - needing[9])):
        blows = [(played["Aldric"], Blow(bonus=bonus))]
        assert harm_let_in(played.table, played["Brenna"], blows, -2) == pytest.approx(harm)


@pytest.mark.parametrize(("maneuver", "words"), [("attack", "all out attack"), ("all-out-attack", "attack")])
def test_the_foes_victim_fears_extra_attacks_that_were_declared_on_a_friend(maneuver, words):
    """Both go for Edda, but an extra attack picks its target as it comes, and Aldric is the frailer."""
    foe = {"tactics": [maneuver], "damage": 12}
    edda = corin(name="Edda", side="red", health=200, damage=40)
    played = scene({**DEFAULT, "health": 3}, foe | {"dexterity": 9}, corin(dexterity=10, **foe), edda)
    options = ["two-attacks"] * 2 if maneuver == "all-out-attack" else []
    played.play([], target=["Edda", "Edda"], option=options)
    assert f"Aldric declares: {words}, against" in " ".join(played.log)


@pytest.mark.parametrize(("feet", "target"), [(20, "Brenna"), (-20, "Corin")])
def test_nobody_pushes_past_a_foe_at_hand_for_a_weaker_one(feet, target):
    """Two friends hold Brenna up, so the way to Corin is open on either side of her."""
    friends = [corin(name=name, side="red", dexterity=dex) for name, dex in (("Edda", 16), ("Finn", 17))]
    assert f"against {target}" in declared({}, {"position": 5}, corin(position=feet, health=3), *friends)


@pytest.mark.parametrize(("health", "words"), [(3, "all out defense"), (40, "run")])
def test_the_foes_victim_walks_when_they_run_at_a_friend(health, words):
    """Her run of 60, his walk of 30, and next round's move and reach of 35 cover the 120 feet."""
    played = scene({**DEFAULT, "health": health}, {"dexterity": 9, "position": 120}, corin(side="red"))
    assert f"Aldric declares: {words}" in " ".join(played.play([], target=["Corin"]).log)


def test_an_aim_is_taken_at_a_foe_whom_friends_will_not_fell_first():
    friend = corin(name="Edda", side="red", **DEFAULT)
    aimer = {**CROSSBOW, "tactics": ["aim", "attack"], "position": -30}
    assert "aim, against Corin" in declared(aimer, {"wounds": 9}, corin(), friend)


def test_a_weapon_that_cannot_get_through_is_changed_for_one_that_can():
    assert "draws the bastard sword" in declared(
        {"weapons": ["dagger", "bastard sword"], "strength": 15}, {"armor_rating": 7}
    )


def test_a_sly_fighter_feints_at_a_foe_behind_a_large_shield():
    fortress = {"strength": 14, "dexterity": 18, "shield": "large", "armor": "chain", "observation": 5}
    assert "opens with a feint" in declared({"observation": 18, "talents": {"hand axe": 4}}, fortress)


def test_a_plain_fighter_goes_for_the_nearest_foe_still_fighting():
    sleeper = {"circumstances": ["unconscious"]}
    assert "against Corin" in declared({"tactics": "plain"}, sleeper, corin(position=20))


@pytest.mark.parametrize(
    ("aldric", "brenna"), [({}, {}), ({"damage": 9}, {"armor": "chain", "strength": 14})]
)
def test_tactics_expect_the_harm_that_the_odds_give(aldric, brenna):
    played = scene(aldric, {**brenna, "circumstances": ["prone"]})
    prospect = Prospect(played.table, played["Aldric"], played["Brenna"])
    assert prospect.blow() == pytest.approx(price(played.fight).mean_harm)


@pytest.mark.parametrize(("used", "walks"), [(0, False), (3, True)])
def test_a_magician_on_guard_keeps_her_distance_while_she_has_a_spell(used, walks):
    magician = {"position": 40, "powers": ["fire-bolt"], "used": {"fire-bolt": used} if used else {}}
    played = scene({**magician, "tactics": ["all-out-defense"]}).play([1, 1, 1, 1])
    assert any(line.startswith("Aldric") and "toward" in line for line in played.log) == walks


@pytest.mark.parametrize(("feet", "words"), [(120, "declares: all out defense"), (130, "declares: run")])
def test_one_whom_a_foe_runs_at_walks_up_on_guard_if_that_loses_no_time(feet, words):
    """Her run of 60, his walk of 30, and next round's move and reach of 35 cover 125 feet."""
    assert words in declared({}, {"dexterity": 9, "position": feet})


@pytest.mark.parametrize(("feet", "words"), [(65, "declares: all out defense"), (70, "declares: run")])
def test_the_last_stretch_is_walked_on_guard(feet, words):
    """She has yet to declare. His walk of 30, and next round's move and reach of 35, cover 65 feet."""
    assert words in declared({"dexterity": 9}, {"position": feet})


def guardroom(*foes, at):
    aldric = {**WARRIOR, **DEFAULT, "name": "Aldric", "side": "red", "dexterity": 9, "at": at}
    return " ".join(Scene(on_map("trollslayers", open_field(32, 3), aldric, *foes)).play([]).log)


@pytest.mark.parametrize(("at", "target"), [("U1", "Dara"), ("AE1", "Corin")])
def test_a_runner_makes_for_the_victim_unless_that_is_a_run_beyond_the_nearest_foe(at, target):
    foes = corin(at="P3"), corin(name="Dara", at=at, health=3)
    assert f"Aldric declares: run, against {target}" in guardroom(*foes, at="A1")


def test_on_a_map_nobody_leaves_a_foe_at_hand_for_a_weaker_one():
    foes = corin(at="B1"), corin(name="Dara", at="E3", health=3)
    assert re.search(r"Aldric declares: [a-z ]*attack, against Corin", guardroom(*foes, at="A1"))
