"""What the GM is told of a party that goes on, and what it still has two fights later."""

import pytest

from tests.journal.adventuring import GUARD, MAGE, ORCS, health, written
from tests.journal.playing import GM
from tests.journal.test_terminal import play
from tests.systems.storyteller.scenes import at_the_table


def test_what_an_injury_brings_with_it_is_not_said_to_be_left_behind():
    gm = at_the_table().do("condition", fighter="Bo", name="broken-leg")
    gm.do("condition", fighter="Bo", name="stapled")
    notes = gm.live.next_encounter()["notes"]
    assert notes == "Bo keeps: 7 of 7 health, broken leg, prone. Left behind: stapled."


def test_a_used_vial_stays_used_after_a_fight_whose_file_named_its_owner():
    hild = {"name": "Hild", "side": "party", "body": 9, "mind": 7, "antidotes": 2, "poisoned": "deadly"}
    rats = {"name": "Rat", "side": "vermin", "count": 2, "body": 2, "mind": 2, "tactics": ["dodge"]}
    both = {"system": "dinky-dragons", "fighters": [hild, rats]}
    first = GM(both, rolls="program").say("antidote")
    second = GM(both, first.library, carry_from=first.live.id, paused=True)
    third = GM(both | {"fighters": [rats]}, first.library, carry_from=second.live.id, paused=True)
    assert [dict(each.card("Hild").figures)["antidotes"] for each in (second, third)] == ["1", "1"]
    named_again = GM(both, first.library, carry_from=second.live.id, paused=True)
    assert dict(named_again.card("Hild").figures)["antidotes"] == "1"
    assert second.live.next_encounter()["fighters"][0]["antidotes"] == 1
    assert second.do("add", copy="Rat 2").view.fighters[-1].name == "Rat 3"


def onward(gm, *fighters, **seating):
    """To an encounter that defines no power."""
    there = {"system": "trollslayers", "fighters": [*fighters, ORCS]}
    return GM(there, gm.library, carry_from=gm.live.id, paused=True, **seating)


def uses(gm):
    return {each.name: each.left for each in gm.card("Mage").powers}


def worn_out():
    mage = MAGE | {"wounds": 9, "used": {"blast": 1, "tonic": 1, "glare": 1}}
    return GM(written(mage, GUARD, ORCS), paused=True).do("health", fighter="Guard", to=-50)


def test_uses_carry_with_their_powers_and_those_that_recharge_come_back():
    first = worn_out()
    second = onward(first)
    for gm in (second, onward(second), onward(first, MAGE)):
        assert uses(gm) == {"blast": 1, "mend": 2, "tonic": 0, "glare": 1}
    assert first.live.next_encounter()["fighters"][0]["used"] == {"blast": 1, "tonic": 1}


def test_a_rest_heals_the_living_and_brings_back_all_but_what_is_consumed():
    gm = worn_out()
    rested = onward(gm, rest=True)
    assert uses(rested) == {"blast": 2, "mend": 2, "tonic": 0, "glare": 1}
    assert health(rested, "Mage", "Guard") == [30, -50]
    mage = gm.live.next_encounter(rest=True)["fighters"][0]
    assert (mage["wounds"], mage["used"]) == (0, {"tonic": 1})
    assert "Mage keeps: 30 of 30" in play("trollslayers-duel", "--carry", gm.live.id, "--rest").output
    assert "Name that fight too" in play("trollslayers-duel", "--rest").output


def test_lasting_conditions_and_a_powers_own_maneuver_come_with_their_definitions():
    counter = {"when": "is-missed", "attack": "jab", "condition": "dizzy"}
    rules = {"powers": {"counter": counter}, "conditions": {"dizzy": {}}, "jab": {"based_on": "attack"}}
    gm = GM(written(GUARD | {"powers": ["counter"]}, ORCS, **rules), paused=True)
    gm.do("condition", fighter="Guard", name="cursed", lasting=True, changes={"damage": -1})
    gm.do("condition", fighter="Guard", name="blessed")
    later = onward(onward(gm))
    assert [each.name for each in later.card("Guard").conditions] == ["cursed"]
    fight = later.live.standing().fight
    assert (fight.conditions["cursed"].changes, fight.powers["counter"].attack) == ({"damage": -1}, "jab")


def test_rolled_health_stays_and_the_scene_does_not():
    scene = {"arrives": 3, "surprised": True, "prefers": "Orc", "hidden": True, "health": "10d100"}
    guard = GUARD | scene | {"morale": {"leader": "Chief", "losses": 0.5}}
    wolf = {"creature": "wolf", "side": "party"}
    gm = GM(written(guard, wolf, GUARD | {"name": "Chief"}, ORCS), paused=True)
    gm.do("remove", fighter="Chief").do("condition", fighter="Wolf", name="fled")
    rolled = health(gm, "Guard", "Wolf")
    draft = gm.live.next_encounter()
    built = GM(draft | {"fighters": [*draft["fighters"], ORCS | {"name": "Imp"}]}, paused=True, seed=3)
    for later in (onward(gm, seed=2), built):
        card = later.card("Guard")
        assert health(later, "Guard", "Wolf") == rolled
        assert (card.conditions, card.hidden, later.card("Wolf").fighting) == ((), False, True)
        assert card.morale == "It flees or yields when 50% of its side is beaten."
    assert health(onward(gm, GUARD | {"health": "10d100"}, wolf, seed=2), "Guard", "Wolf") == rolled
    pack = onward(gm, wolf | {"side": "foes", "count": 2}, seed=2)
    assert [each.health for each in pack.view.fighters if each.side == "party"] == rolled


def cards(gm):
    return [(each.name, each.side, each.full_health - each.health) for each in gm.view.fighters]


def test_a_member_who_was_renamed_is_still_the_one_whom_the_next_encounter_names():
    first = GM(written(MAGE, GUARD | {"count": 2}, ORCS), paused=True)
    for old, new in (("Mage", "Witch"), ("Witch", "Hag"), ("Guard 2", "Tom")):
        first.do("edit", fighter=old, name=new).do("health", fighter=new, change=-2)
    expected = [("Mage", "party", 4), ("Guard 1", "party", 0), ("Guard 2", "party", 2)]
    for last in (first.reopen(), onward(first)):
        found = cards(onward(last, MAGE, GUARD | {"count": 2}))
        assert [each for each in found if each[1] == "party"] == expected


@pytest.mark.parametrize("name", ["Orc 2", "Grub"])
def test_an_orc_who_has_joined_the_party_is_none_of_the_next_orcs(name):
    first = GM(written(MAGE, ORCS), paused=True).do("edit", fighter="Orc 2", name=name, side="party")
    found = cards(onward(first.do("health", fighter=name, change=-1), MAGE))
    assert sorted(lost for _, side, lost in found if side == "party") == [0, 1]
    assert [lost for _, side, lost in found if side != "party"] == [0] * ORCS["count"]


def test_a_members_own_maneuver_comes_along():
    there = written(GUARD | {"maneuvers": ["lunge"]}, ORCS)
    first = GM(there | {"rules": {"lunge": {"based_on": "attack"}}}, paused=True)
    assert "lunge" in [
        each.key for each in onward(first).do("proceed").view.question.options if not each.reason
    ]
