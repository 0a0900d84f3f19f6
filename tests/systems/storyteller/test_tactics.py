import re

import pytest

from bladework import encounter
from bladework.analysis.forecast import forecast
from bladework.engine.sampled import SampledTable
from bladework.systems.storyteller.prospects import usual_harm
from tests.conformance import powered
from tests.systems.storyteller.scenes import duel, fighter, initiative, miss, rolls, scene, told


@pytest.mark.slow
@pytest.mark.parametrize("example", ["duel", "blademasters", "skirmish"])
def test_default_tactics_beat_plain_ones(example):
    fight = encounter.load(f"storyteller-{example}", ["*.tactics=plain"])

    def wins(fight):
        table = SampledTable(fight, seed=1)
        return sum(table.play().winner == fight.sides[0] for _ in range(150))

    plain = wins(fight)
    for index, entrant in enumerate(fight.entrants):
        if entrant.side == fight.sides[0]:
            fight = fight.with_entrant(index, tactics="default")
    assert wins(fight) > plain + 15


def test_always_thrusting_beats_always_striking():
    fight = encounter.load("storyteller-duel", ["*.tactics=plain"]).with_entrant(0, tactics=("thrust",))
    wins = forecast(fight).wins
    assert wins["red"] > wins["blue"] + 0.1


def test_plain_takes_whatever_attack_its_list_of_maneuvers_leaves():
    assert told(scene({"maneuvers": ["thrust"]}).play(initiative(3, 1)), "Ann declares a thrust")


def test_an_archer_draws_a_blade_when_a_foe_closes():
    played = scene({"tactics": "default", "weapons": ["short bow", "dagger"]}).play(initiative(3, None))
    assert played["Ann"].weapon.name == "dagger"


def test_an_archer_staples_a_swordsman_who_is_still_far_off():
    played = scene(
        {"tactics": "default", "weapons": ["short bow"]}, {"position": 80, "circumstances": ["backed"]}
    )
    assert told(played.play(initiative(3, None)), "Ann declares a stapling shot")


def test_a_master_of_kaensada_chokes_a_weak_brawler():
    master = {"tactics": "default", "weapons": [], "dexterity": 5, "kaensada": 5}
    played = scene(master, {"weapons": [], "strength": 2}).play(initiative(3, None))
    assert told(played, "Ann declares a chokehold")


@pytest.mark.parametrize("keys", [{"tactics": "plain"}, {"tactics": "default", "athletics": 0}])
def test_a_prone_fighter_stands_rather_than_fight_on_from_the_ground(keys):
    played = scene(keys)
    played["Ann"].gain("prone")
    played.play(initiative(3, None))
    assert told(played, "Ann gets up")
    assert played.conditions("Ann") == []


def test_a_plain_fighter_who_cannot_stand_attacks_from_the_ground():
    played = scene()
    played.table.set_condition(played["Ann"], "broken-leg")
    assert rolls(played.play(initiative(3, None) + miss()), "attack") == [("Ann", 6, 8)]


@pytest.mark.parametrize(
    ("rules", "chosen"),
    [
        ({}, "thrust"),
        ({"thrust": {"extra_dice": -5}, "head_shot_dice": 0}, "strike"),
        ({"head_shot_dice": 20}, "called shot"),
    ],
)
def test_the_choice_of_attack_follows_a_house_rule(rules, chosen):
    played = scene({"tactics": "default"}, None, **rules).play(initiative(0, None))
    assert told(played, f"Ann declares a {chosen}")


@pytest.mark.parametrize(("spare", "chosen"), [("bows", "called shot"), ("all", "strike")])
def test_tactics_count_spare_successes_where_a_house_rule_does(spare, chosen):
    ann = {"tactics": "default", "maneuvers": ["strike", "called-shot"], "dexterity": 10, "melee": 10}
    played = scene(ann, {"soak": 8}, spare_successes_add_damage=spare)
    assert told(played.play(initiative(0, None)), f"Ann declares a {chosen}")


@pytest.mark.parametrize(("side", "defense"), [("red", "bind"), ("blue", "parry")])
def test_a_bind_is_for_the_side_that_has_swords_to_spare(side, defense):
    """Among equals, one for one leaves two against one with a free sword, and one against two with none."""
    ann = {"tactics": "default", "maneuvers": ["strike", "parry", "bind"]}
    log = powered.played(duel(ann, None, fighter("Cy", side, position=500)), 3).log
    assert set(re.findall(r"Ann [^.]*(bind|parry)", " ".join(entry.text for entry in log))) == {defense}


@pytest.mark.parametrize(("feet", "target"), [(-6, "Cy"), (-20, "Bo")])
def test_a_worse_menace_is_worth_a_step(feet, target):
    ann = {"tactics": "default", "maneuvers": ["strike"], "position": 0}
    played = scene(ann, {"position": 4}, fighter("Cy", "blue", strength=5, position=feet))
    assert told(played.play(initiative(3, None, None)), f"Ann declares a strike at {target}")


@pytest.mark.parametrize(
    ("weapon", "alertness", "more"), [("mace", 0, False), ("mace", 1, True), ("knife", 0, True)]
)
def test_a_foe_is_feared_for_only_as_many_blows_as_its_recovery_leaves_time_for(weapon, alertness, more):
    """A mace strikes twice only from segment 4, which three dice of initiative cannot reach."""

    def feared(*maneuvers):
        played = scene({"weapons": [weapon], "alertness": alertness, "maneuvers": ["strike", *maneuvers]})
        return usual_harm(played.table, played["Ann"], played["Bo"])

    assert (feared("multiple-strikes") > feared() + 1e-9) == more


@pytest.mark.parametrize(("segment", "first"), [(4, "kick"), (2, "punch")])
def test_a_brawler_punches_where_kicks_would_leave_no_time_for_a_third_blow(segment, first):
    """Her Dexterity allows three. Two kicks take 4 segments to recover from, and two punches 2."""
    ann = {
        "tactics": "default",
        "weapons": [],
        "strength": 5,
        "brawl": 5,
        "maneuvers": ["punch", "kick", "multiple-strikes"],
    }
    played = scene(ann, {"tactics": ["wait"]}).play(initiative(segment, 0))
    plan = [order.maneuver for order in played["Ann"].status.plan]
    assert (plan[0], len(plan)) == (first, 3)


def test_a_blademaster_is_taken_to_be_harder_to_hurt():
    def harm(blademaster):
        played = scene({}, {"melee": 4, "blademaster": blademaster})
        return usual_harm(played.table, played["Ann"], played["Bo"])

    assert 0 < harm(True) < harm(False)


@pytest.mark.parametrize(("brute", "staples"), [("Cy", False), ("Bo", True)])
def test_an_archer_with_friends_staples_only_a_foe_who_matters_more_than_she_does(brute, staples):
    # Ann and Di are alike, so she does half of her side's harm. The brute does over half of his.
    might = {"Bo": {"strength": 2, "melee": 1}, "Cy": {"strength": 2, "melee": 1}}
    might[brute] = {"strength": 5, "melee": 4}
    archer = {"weapons": ["short bow"], "dexterity": 4, "archery": 3, "position": 0}
    ann, bo = {"tactics": "default", **archer}, {"position": 70, "circumstances": ["backed"], **might["Bo"]}
    others = fighter("Di", "red", **archer), fighter("Cy", "blue", position=900, **might["Cy"])
    played = scene(ann, bo, *others).play(initiative(3, None, None, None))
    assert bool(told(played, "Ann declares a stapling shot")) == staples
