"""Powers in a live fight: offered, priced, rolled for, edited around, saved and shown on the cards."""

import json

import pytest

from bladework.engine import BadInput
from bladework.journal.advising.prices import prices
from bladework.journal.errors import Unreadable
from bladework.journal.saves import export
from tests.conformance.powered import every_powered_game
from tests.conformance.powered import written as duel
from tests.journal.adventuring import (
    GUARD,
    MAGE,
    ORCS,
    asked_for,
    at_the_table,
    health,
    idle_until,
    left,
    turn_of,
    used,
    written,
)
from tests.journal.playing import GM, substance
from tests.journal.test_terminal import play

THE_ORCS = ("Orc 1", "Orc 2", "Orc 3")
FAILS, SAVES = "1 2", "6 5"


def priced(gm):
    return {each.option: each for each in prices(gm.live.standing()).options}


def in_mid_blast():
    """Orc 1 has taken 7, and Orc 2 is to save."""
    return used(at_the_table(), "blast").say(FAILS, "3 4")


def test_healing_is_priced_where_it_does_most_and_then_on_each_target():
    gm = at_the_table().do("health", fighter="Mage", change=-1).do("health", fighter="Guard", change=-4)
    mend = priced(turn_of(gm, "Mage"))["mend"]
    assert (mend.target, mend.odds.mean_healing) == (gm.card("Guard").id, (1 + 2 + 3 + 4 + 4 + 4) / 6)
    assert set(priced(gm)["blast"].odds.others) == {"Orc 2", "Orc 3"}

    asked_for(gm.say("mend"), "target")
    assert (gm.view.question.prompt, gm.view.question.power) == ("Whom does Mage use mend on?", "mend")
    assert {name: each.odds.mean_healing for name, each in priced(gm).items()} == {"Mage": 1, "Guard": 3}
    assert gm.view.question.default == "Guard"
    assert health(gm.say("Guard", 3), "Guard") == [29]
    assert "Guard regains 3 health (healing 3 mend): 29 of 30 left." in gm.log


def test_an_area_survives_undo_a_restart_and_an_export_between_two_saves():
    gm = in_mid_blast()
    assert (gm.asked, left(gm, "blast")) == (("Orc 2", "dexterity save"), 1)
    before = substance(gm.view)
    assert health(gm.do("undo"), "Orc 1") == [20]
    assert substance(gm.do("redo").reopen().view) == before
    gm.live = gm.library.take_in(export.as_json(gm.live))
    assert substance(gm.reopen().view) == before
    assert health(gm.say(SAVES, FAILS), *THE_ORCS) == [13, 17, 13]
    assert "Orc 2 takes 3 damage (damage 7 blast - 4 saved for half = 3): 17 of 20 left." in gm.log


@pytest.mark.parametrize(
    ("edit", "asked", "ends"),
    [
        ({"kind": "remove", "fighter": "Orc 2"}, "Orc 3", [13, -10, 13]),
        ({"kind": "condition", "fighter": "Orc 2", "name": "fled"}, "Orc 3", [13, 20, 13]),
        ({"kind": "remove", "fighter": "Mage"}, "Orc 2", [13, 13, 13]),
        ({"kind": "health", "fighter": "Orc 2", "to": 9}, "Orc 2", [13, 2, 13]),
        ({"kind": "condition", "fighter": "Orc 2", "name": "sooty"}, "Orc 2", [13, 13, 13]),
        ({"kind": "add", "fighter": {"creature": "troll", "side": "foes"}}, "Orc 2", [13, 13, 13]),
    ],
)
def test_an_edit_between_two_saves(edit, asked, ends):
    gm = in_mid_blast().do(**edit)
    assert gm.asked == (asked, "dexterity save")
    while gm.view.question and gm.asked[1] != "maneuver" and health(gm, "Orc 3") == [20]:
        gm.say(FAILS) if gm.asked[1] == "dexterity save" else gm.carry_on()
    assert health(gm.reopen(), *THE_ORCS) == ends


def test_no_healing_brings_back_one_whom_the_gm_removed():
    gm = at_the_table().do("health", fighter="Guard", change=-9)
    asked_for(turn_of(gm, "Mage").say("mend"), "target").say("Guard").do("remove", fighter="Guard")
    assert gm.asked[1] != "mend healing"
    assert priced(turn_of(gm, "Mage"))["mend"].target == gm.card("Mage").id
    assert health(gm, "Guard") == [-10]


def test_a_test_of_morale_that_an_edit_causes_loses_no_roll_already_typed():
    gm = turn_of(at_the_table(MAGE, GUARD, ORCS | {"morale": {"health": 0.5, "nerve": 50}}), "Mage")
    asked_for(gm, "initiative").do("roll")
    waiting = gm.asked
    gm.do("health", fighter="Orc 2", to=10)
    assert gm.asked == ("Orc 2", "morale roll")
    assert (gm.reopen().say(1).asked, gm.view.notice) == (waiting, "")


@pytest.mark.parametrize(
    ("path", "value"),
    [
        ("setup.powers.blast.harm", "9999d6"),
        ("setup.powers.blast.condition", "nothing"),
        ("setup.powers.blast.save", "charm"),
        ("setup.powers.blast.attack", "blast"),
        ("setup.powers.blast.uses", 10**6),
        ("setup.conditions.prone", {}),
        ("setup.conditions.odd", {"heal": "many"}),
        ("setup.entrants.0.powers", ["nothing"]),
        ("setup.entrants.0.used", {"blast": 10**6}),
        ("setup.entrants.1.routine", ["tail"]),
        ("setup.entrants.1.arrives", 10**6),
        ("situation.pending.0.name", "mend-all"),
        ("situation.pending.0.targets", [3, 99]),
        ("situation.pending.0.task", "heal"),
        ("situation.pending.0.amount", 10**12),
    ],
)
def test_an_import_with_powers_that_cannot_be_played_is_refused(path, value, exported_in_mid_blast):
    library, document = exported_in_mid_blast
    data = json.loads(document)
    part = {"setup": data["setups"]["0"], "situation": data["acts"][-1]["position"]["state"]["situation"]}
    *keys, last = path.split(".")
    for key in keys:
        part = part[int(key) if key.isdecimal() else key]
    part[last] = value
    with pytest.raises(Unreadable, match="damaged"):
        library.take_in(json.dumps(data).encode())


@pytest.fixture(scope="module")
def exported_in_mid_blast(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("BLADEWORK_HOME", str(tmp_path_factory.mktemp("home")))
        gm = in_mid_blast()
        return gm.library, export.as_json(gm.live)


def test_a_card_shows_powers_and_traits():
    troll = {"creature": "troll", "side": "foes", "notes": "Vain.", "resists": {"cold": "half"}}
    gm = at_the_table(
        MAGE, troll | {"morale": {"health": 0.25}}, ORCS | {"arrives": 4}, ORCS | {"name": "Zombie"}
    )
    card = gm.card("Troll")
    assert (card.notes, card.resists, card.routine) == ("Vain.", {"cold": "half"}, ("claws", "claws", "bite"))
    assert "25% of its health" in card.morale
    used(gm, "glare")
    assert [each.detail for each in gm.card("Mage").powers][2:] == ["1 of 1 left", "0 of 1 left, recharging"]
    assert [each.detail for each in gm.card("Orc 1").conditions] == ["arrives in round 4"]
    used(gm, "blast").say(FAILS, "1 2")
    assert gm.card("Troll").powers[0].detail == "stopped next round"
    burnt = gm.view.round
    idle_until(gm, lambda gm: gm.view.round == burnt + 1)
    assert gm.card("Troll").powers[0].detail == "stopped"
    idle_until(gm, lambda gm: gm.view.round == 4)
    assert gm.card("Orc 1").fighting


def test_health_is_rolled_from_the_seed_for_the_start_and_for_each_who_joins():
    def rolled(seed):
        gm = GM(written(MAGE, ORCS | {"health": "10d100"}), seed=seed, paused=True).do("add", copy="Orc 1")
        gm.do("add", fighter={"name": "Ogre", "side": "foes", "health": "10d100", "count": 2})
        return [card.full_health for card in gm.reopen().view.fighters[1:]]

    assert rolled(1) == rolled(1) != rolled(2)
    assert len(set(rolled(1))) == 6


def test_a_copy_is_fresh_and_here_and_a_newcomer_brings_its_own_powers():
    late = MAGE | {"name": "Witch", "side": "foes", "used": {"blast": 2}, "arrives": 5, "hidden": True}
    gm = at_the_table(MAGE, ORCS, late).do("add", copy="Witch")
    assert (gm.card("Witch").hidden, gm.card("Witch").arrives, left(gm, "blast", "Witch")) == (True, 5, 0)
    assert (gm.card("Witch 2").fighting, left(gm, "blast", "Witch 2")) == (True, 2)
    gm.do("add", fighter={"creature": "hedge wizard", "side": "foes", "hidden": True})
    assert gm.card("Hedge wizard").hidden
    assert left(used(gm.reopen(), "fire-bolt", "Hedge wizard"), "fire-bolt", "Hedge wizard") == 2
    with pytest.raises(BadInput, match="unknown foe 'Mgae'"):
        gm.do("add", fighter=GUARD | {"side": "foes", "prefers": "Mgae"})


def test_the_terminal_offers_a_power_with_its_sentence_uses_and_odds():
    gm = turn_of(at_the_table().do("health", fighter="Guard", change=-9), "Mage")
    output = " ".join(play(gm.live.id, typed=["odds", "rule blast"]).output.split())
    assert "Mend, 2 of 2 left As its action, it gives back 1d6 health" in output
    assert "3.5" in output
    assert "Not taken" not in output


@every_powered_game
def test_enter_waits_for_a_late_foe_without_a_pause_and_then_attacks_it(game):
    gm = GM(duel(game, (), {"arrives": 3}), rolls="program")
    waits = set()
    while gm.view.round < 3:
        waits.add(gm.view.question.default)
        assert not gm.carry_on().view.paused
    assert not any("something else" in line for line in gm.log)
    gm.until(lambda view: getattr(view.question, "asks", None) == "action")
    assert gm.view.question.default not in waits


def test_something_else_with_a_note_stops_the_fight_though_there_is_no_foe():
    gm = GM(written(GUARD, ORCS | {"arrives": 3}), rolls="program")
    assert gm.do("choose", option="something-else", note="Bars the door").view.deed.note == "Bars the door"


def test_a_condition_that_has_ended_is_not_said_to_be_still_there():
    alight = {"alight": {"harm": 1, "rounds": 2}}
    gm = at_the_table(GUARD | {"conditions": ["alight"]}, ORCS, conditions=alight)
    log = idle_until(gm, lambda gm: gm.view.round == 4).log
    assert [line for line in log if line.endswith("alight.")] == [
        "Guard is still alight.",
        "Guard is no longer alight.",
        "Guard takes the last harm of being alight.",
    ]


def test_dinky_dragons_shows_what_surprise_does_to_initiative():
    gm = GM(duel("dinky-dragons", {"surprised": True})).until(lambda view: view.round == 2)
    assert any("Aldric 11 (-5 surprised)" in line for line in gm.log)


def test_the_players_read_of_an_area_that_also_catches_a_hidden_fighter():
    gm = used(at_the_table(MAGE, ORCS, ORCS | {"name": "Imp", "count": 1, "hidden": True}), "blast")
    assert any(line.startswith("Mage uses blast on") and "Imp" in line for line in gm.log)
    assert "Mage uses blast on Orc 1, Orc 2 and Orc 3." in gm.players
    assert "Imp" not in gm.players
