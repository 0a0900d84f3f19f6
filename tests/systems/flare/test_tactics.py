"""Tactics weigh a blow by the rule that is in force."""

import pytest

from tests.systems.flare.scenes import aldric, brenna, fighter, said, scene, sword


@pytest.mark.parametrize(("critical", "target"), [("ignores-protection", "Brenna"), ("doubled", "Dara")])
def test_the_choice_of_target_follows_critical_damage(critical, target):
    """Against protection 30, a critical does 7.5 or else nothing: 0.90 or 0.45 an attack, with the grievous.
    Against none it does 7.5 or 15: 4.80 or 5.25. So 30 health behind armor is as hard to take as 160 without
    it, or as 350."""
    foes = brenna(protection=30), fighter("Dara", "blue", protection=0, health=250)
    played = scene(aldric(tactics="default", maneuvers=["strike"]), *foes, critical_damage=critical).play([])
    assert said(played, f"Aldric declares a strike against {target}")


@pytest.mark.parametrize(("damage", "declared"), [("2d8", "2 strikes"), ("10d8", "a great blow")])
def test_the_choice_of_maneuver_follows_a_house_rule(damage, declared):
    rules = {"great-blow": {"one_handed": {"single_class": {"damage": damage}}}}
    played = scene(aldric(tactics="default", weapons=[sword(6)]), brenna(protection=0), **rules).play([])
    assert said(played, f"Aldric declares {declared}")
