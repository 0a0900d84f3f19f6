"""Tactics weigh a blow by the rule that is in force."""

import pytest

from bladework.engine import edits, useful_harm
from bladework.systems.flare.maneuvers.overwhelm import bury
from tests.conformance.mapped import on_map, open_field
from tests.support import Scene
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


@pytest.mark.parametrize(("protection", "great"), [(3, False), (6, True)])
def test_a_great_blow_is_worth_less_for_what_the_last_one_wastes(protection, great):
    """Solved, always making Great Blows is level with striking at protection 3, and far ahead at 6."""
    keys = {"weapons": [sword(6)], "protection": protection}
    played = scene(aldric(**keys), brenna(tactics="default", **keys)).play([])
    assert said(played, "Brenna declares a great blow") == great


def test_useful_harm_is_health_over_the_blows_that_it_takes():
    """A blow that always does 10 takes two for 11 health, and one for 10."""

    def ten(table, attacker, target):
        table.harm(target, 10)

    table = scene().table
    found = [useful_harm(table, ten, *table.fighters, health=health) for health in (10, 11, 1000)]
    assert found == pytest.approx([10, 5.5, 10])


@pytest.mark.parametrize(("count", "dives"), [(5, False), (9, True)])
def test_a_larger_mob_dives_where_a_smaller_one_strikes(count, dives):
    """A strike does about 1.75. Five divers force two rolls, of which Aldric fails 1.2, for 3.4 each: 0.8 a
    head, and 0.5 for his blows. Nine force six, of which he fails 4.75: 1.8 a head, and 0.4."""
    mob = brenna(count=count, tactics="default", weapons=[sword(strike_chance=53)])
    played = scene(aldric(), mob).play([])
    assert said(played, "will try to overwhelm") == dives


@pytest.mark.parametrize(("tmr", "target"), [(60, "Aldric"), (90, "Cy")])
def test_a_mob_takes_one_who_would_come_out_ahead_of_its_friends(tmr, target):
    """Aldric is the better catch. But with 90 feet, half a move brings Cy up to strike."""
    mob = brenna(count=9, dexterity=9, position=45, tactics=["overwhelm"])
    played = scene(aldric(weapons=[sword(6)], tmr=60), fighter("Cy", "red", tmr=tmr), mob).play([])
    assert said(played, f"Brenna 1 will try to overwhelm {target}")


@pytest.mark.parametrize(("health", "target"), [(25, "Brenna"), (5, "Dara")])
def test_on_a_map_a_far_worse_menace_is_worth_a_walk(health, target):
    foes = brenna(at="D1"), fighter("Dara", "blue", at="A4", health=health)
    fighters = aldric(at="B1", tactics="default", maneuvers=["strike"], tmr=40), *foes
    played = Scene(on_map("flare", open_field(6, 6), *fighters)).play([])
    assert said(played, f"Aldric declares a strike against {target}")


@pytest.mark.parametrize(
    ("weapon", "declared"), [("dagger", "declares a strike"), ("broadsword", "will try")]
)
def test_one_under_a_pile_fights_on_if_its_weapon_serves_there(weapon, declared):
    """He breaks out on 38. A dagger loses nothing by staying, and fists do less than 38% of a sword."""
    played = scene(aldric(tactics="default", weapons=[sword(name=weapon)]), brenna(count=4))
    edits.amend(played.table, lambda: bury(played.table, played["Aldric"], played.table.fighters[1:]))
    assert said(played.play([]), f"Aldric {declared}")


def test_a_dodge_that_is_worth_one_attack_is_worth_the_second():
    """Each attack given up takes 20 from three blows that hit on 61 for about 20, and his own does 3."""
    foes = brenna(count=3, dexterity=9, weapons=[sword(damage="1d8+18")])
    hurt = aldric(tactics="default", weapons=[sword(6)], health=400, wounds=250)
    friends = fighter("Cy", "red", count=3, position=-500, weapons=[sword(damage="1d8+18")])
    played = scene(hurt, friends, {**foes, "tactics": ["strike"]}).play([])
    assert said(played, "Aldric gives up 2 attacks to dodge")


def set_upon(foe, friends=3, *idlers):
    """Aldric is unhurt, and declares after a foe who strikes at him. His friends hit as hard as it does."""
    others = [fighter("Cy", "red", count=friends, position=-500, weapons=[sword(damage="1d8+18")])]
    ours = aldric(tactics="default", weapons=[sword(6)], maneuvers=["strike", "dodge"])
    return scene(ours, *others[:friends], *idlers, brenna(dexterity=9, tactics="plain", **foe)).play([])


@pytest.mark.parametrize(("friends", "dodges"), [(0, False), (3, True)])
def test_an_unhurt_fighter_dodges_while_its_friends_do_the_work(friends, dodges):
    """Each attack given up spares him under a third of her harm. Alone, it costs him half of his own. With
    friends who hit much harder, it costs the side under a tenth."""
    assert said(set_upon({"weapons": [sword(damage="1d8+18")]}, friends), "to dodge") == dodges


def test_a_shot_is_no_reason_to_give_up_attacks_in_melee():
    archer = {"weapons": [{"name": "long bow", "rank": 5, "damage": "1d8+18"}], "position": 60, "count": 3}
    played = set_upon(archer, 3, fighter("Dara", "blue", tactics=["wait"]))
    assert said(played, "against Aldric (long bow)")
    assert not said(played, "Aldric gives up")


def test_a_creature_dodges_in_place_of_its_routine():
    foes = brenna(count=3, dexterity=9, tactics=["strike"], weapons=[sword(damage="1d8+18")])
    friends = fighter("Cy", "red", count=3, position=-500, weapons=[sword(damage="1d8+18")])
    beast = aldric(tactics="default", weapons=[sword(name="dagger")], routine=["dagger", "dagger"])
    assert said(scene(beast, friends, foes).play([]), "Aldric gives up 2 attacks to dodge")


@pytest.mark.parametrize(("tmr", "declared"), [(90, "Aldric waits"), (60, "Aldric will close")])
def test_one_who_is_too_far_off_to_strike_waits_for_a_foe_who_is_not(tmr, declared):
    """Half of 90 feet brings Brenna up to strike in this round. Half of 60 does not."""
    slow = aldric(tactics="default", tmr=60, maneuvers=["strike"])
    assert said(scene(slow, brenna(dexterity=9, position=45, tmr=tmr)).play([]), declared)


def awaiting_help(*foes, arrives=2, **keys):
    """Aldric is outmatched, and the swifter. Three friends are on their way."""
    friends = fighter("Edda", "red", count=3, position=40, arrives=arrives)
    return scene(aldric(**{"tactics": "default", "tmr": 90, **keys}), friends, *foes)


@pytest.mark.parametrize(("rank", "backs_off"), [(5, False), (6, True)])
def test_one_who_awaits_help_leaves_three_foes_if_their_free_attacks_are_the_lesser_harm(rank, backs_off):
    """Two of the three get a free attack. That is 2 of their 3 blows at rank 5, and 2 of 6 at rank 6."""
    foes = (fighter(name, "blue", rank, dexterity=15 + at) for at, name in enumerate(("Bo", "Cy", "Di")))
    assert bool(said(awaiting_help(*foes).play([]), "Aldric looks for a chance to disengage")) == backs_off


@pytest.mark.parametrize("dexterity", [14, 16])
@pytest.mark.parametrize(("arrives", "declared"), [(2, "2 strikes"), (4, "a great blow")])
def test_no_great_blow_is_wound_up_at_a_foe_who_is_about_to_slip_away(dexterity, arrives, declared):
    """Whether he has declared it yet or not. Against protection 9, a great blow is otherwise the better."""
    foe = brenna(tactics="default", weapons=[sword(6)], maneuvers=["strike", "great-blow"])
    played = awaiting_help(
        foe, arrives=arrives, dexterity=dexterity, protection=9, weapons=[sword(damage="1d4")]
    ).play([])
    assert said(played, f"Brenna declares {declared}")
