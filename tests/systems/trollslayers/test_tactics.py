import pytest

from bladework.systems.trollslayers.tactics import Prospect
from tests.systems.trollslayers.cast import ARCHER, CROSSBOW, TWO_WEAPONS, corin, price, scene

DEFAULT = {"tactics": "default"}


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


def test_the_outnumbered_keep_their_guard_up():
    assert "declares: attack" in declared({}, {}, corin())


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
