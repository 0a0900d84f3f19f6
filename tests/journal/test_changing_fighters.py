"""The GM changes a fighter's name, side or sheet in mid-fight."""

import pytest

from bladework import encounter
from bladework.engine import BadInput
from bladework.journal.advising.retracing import cut_at, story_of
from bladework.journal.saves import export
from tests.journal import playing
from tests.journal.adventuring import GUARD, MAGE, ORCS, at_the_table, left, turn_of, used
from tests.journal.playing import GAMES, GM, substance

ALDRIC = {"name": "Aldric", "side": "party", "health": 40, "weapons": [{"name": "broadsword", "rank": 6}]}
ORC = {"name": "Orc", "side": "foes", "health": 20, "weapons": ["mace"]}


def flare(*fighters, **keys):
    return GM({"system": "flare", "fighters": list(fighters or (ALDRIC, ORC)), **keys}, everyone=True)


def entrant(gm, name):
    fight = gm.live.standing().fight
    return fight.entrants[fight.index(name)]


def last_edit(gm):
    return next(each.text for each in reversed(gm.live.whole_log()) if each.kind == "edit")


def seen(gm):
    return [each.name for each in gm.live.players_view().fighters]


def lines_seen(gm):
    return [each.text for each in gm.live.players_view().log]


# The sheet


def test_worked_out_figures_follow_and_typed_ones_stay():
    gm = flare(ALDRIC, ORC | {"defense": 33})
    for name in ("Aldric", "Orc"):
        gm.do("edit", fighter=name, DEX=22, weapons={"1": {"rank": 2}})
    fresh = {"dexterity": 22, "weapons": [{"name": "broadsword", "rank": 2}]}
    written = encounter.build({"system": "flare", "fighters": [ALDRIC | fresh, ORC]})
    assert entrant(gm, "Aldric").sheet == written.entrants[0].sheet
    assert entrant(gm, "Orc").sheet.defense == 33
    assert "dexterity from 15 to 22" in last_edit(gm)
    gm.do("edit", fighter="Orc", defense=None)
    assert entrant(gm, "Orc").sheet.defense == entrant(gm, "Aldric").sheet.defense


def test_a_roll_of_health_stays_and_a_copy_still_rolls_its_own():
    gm = flare(ALDRIC, ORC | {"health": "20d20"})
    rolled = gm.card("Orc").full_health
    gm.do("edit", fighter="Orc", strength=20, health=rolled).do("add", copy="Orc")
    assert gm.card("Orc").full_health == rolled != gm.card("Orc 2").full_health


@pytest.mark.parametrize("game", GAMES)
def test_a_new_full_health_keeps_the_wounds_and_can_end_and_reopen_a_fight(game):
    gm = GM(encounter.read(f"{game}-duel"), everyone=True)
    card = gm.view.fighters[1]
    gm.do("health", fighter=1, change=-3).do("edit", fighter=1, full_health=200)
    assert (gm.view.fighters[1].health, gm.view.fighters[1].full_health) == (197, 200)
    assert f"full health from {card.full_health} to 200" in last_edit(gm)
    assert "200" not in gm.players
    gm.do("health", fighter=1, change=-100).do("edit", fighter=1, full_health=4)
    assert (gm.view.fighters[1].health, gm.view.winner) == (-99, gm.view.fighters[0].side)
    assert gm.do("edit", fighter=1, full_health=110).view.fighters[1].health == 7
    assert not gm.view.outcome


def test_storyteller_keeps_the_levels_lost():
    gm = GM(encounter.read("storyteller-duel"), everyone=True).do("health", fighter=1, change=-4)
    assert gm.view.fighters[1].wounds == "Wounded"
    assert gm.do("edit", fighter=1, full_health=10).view.fighters[1].wounds == "Bruised"


def test_uses_are_given_back_and_taken():
    gm = used(at_the_table(), "blast")
    assert left(gm.do("edit", fighter="Mage", used={"blast": 0, "tonic": 1}), "blast") == 2
    assert left(gm, "tonic") == 0
    assert "uses of blast gone from 1 to none" in last_edit(gm)
    assert left(gm.do("edit", fighter="Mage", notes="Limps."), "tonic") == 0
    assert "Limps" not in gm.players
    assert [each.name for each in gm.do("edit", fighter="Mage", powers=["mend"]).card("Mage").powers] == [
        "mend"
    ]


def test_a_typed_roll_is_read_again_with_the_new_figures():
    gm = flare(ALDRIC, ORC | {"defense": 0}).until(
        lambda view: hasattr(view.question, "dice") and (view.question.who, view.question.against) == (0, 1)
    )
    gm.say(50)
    assert gm.asked == ("Aldric", "damage")
    gm.do("edit", fighter="Orc", defense=90)
    assert any("shows 50" in line and "miss" in line for line in gm.log)


@pytest.mark.parametrize("game", [game for game in GAMES if game != "fisticuffs"])
def test_the_weapon_in_hand_is_known_by_its_name(game):
    written = encounter.read(f"{game}-duel")
    gm, first = GM(written, everyone=True), encounter.build(written).entrants[0].sheet.weapons[0].name
    other = "knife" if game in ("storyteller", "dinky-dragons") else "dagger"
    assert gm.do("edit", fighter=0, weapons=[other, first]).view.fighters[0].holding[0] == other
    assert gm.do("edit", fighter=0, weapons=[first]).view.fighters[0].holding[0] == first


def test_one_who_grows_makes_room_or_is_refused():
    fighters = [ALDRIC | {"at": "B2"}, ORC | {"at": "E3"}]
    gm = flare(*fighters, map={"rows": ".....\n.....\n....."}).do("edit", fighter="Orc", size="large")
    assert gm.view.map.tokens[1].square == "D2"
    assert substance(gm.library.take_in(export.as_json(gm.live)).view()) == substance(gm.view)
    assert encounter.build(gm.live.standing().written).entrants[1].sheet == entrant(gm, "Orc").sheet
    corridor = flare(ALDRIC | {"at": "A1"}, ORC | {"at": "E1"}, map={"rows": "....."})
    with pytest.raises(BadInput, match="no room"):
        corridor.do("edit", fighter="Orc", size="large")


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"strenght": 3}, "Orc: unknown key 'strenght'. Did you mean 'strength'?"),
        ({"weapons": ["broadswrod"]}, "Did you mean 'broadsword'?"),
        ({"full_health": 0}, "Orc: health: 0 is out of range"),
        ({"full_health": 9, "health": 8}, "health is given twice"),
        ({"name": "aldric"}, "'Aldric' is taken"),
        ({"name": " "}, "name is empty"),
        ({"name": None}, "name: expected text"),
        ({"side": "prty"}, "Did you mean 'party'?"),
        ({"prefers": "Aldrik"}, "Did you mean 'Aldric'?"),
        ({"used": {"fireball": 1}}, "unknown power"),
        ({"wounds": 3}, "Change its health instead"),
        ({"strength": 15}, "changes nothing"),
        ({}, "say what is to change"),
    ],
)
def test_a_mistake_is_named_and_changes_nothing(changes, message):
    gm = flare()
    with pytest.raises(BadInput) as refusal:
        gm.do("edit", fighter="Orc", **changes)
    assert message in str(refusal.value)
    assert gm.live.view() == gm.view


# Sides


@pytest.mark.parametrize("game", GAMES)
def test_a_change_of_side_ends_a_duel_and_reopens_it(game):
    gm = GM(encounter.read(f"{game}-duel"), everyone=True).until(lambda view: view.round == 1).carry_on()
    ours, theirs = gm.view.sides
    assert gm.do("edit", fighter=0, side=theirs).view.winner == theirs
    assert all(each.health is None for each in gm.live.players_view().fighters)
    assert substance(gm.library.take_in(export.as_json(gm.live)).view()) == substance(gm.view)
    assert gm.do("edit", fighter=0, side=ours.upper()).view.question
    assert gm.view.sides == (ours, theirs)


@pytest.mark.parametrize("game", GAMES)
def test_nobody_goes_on_attacking_a_new_ally(game):
    written = encounter.read(f"{game}-duel")
    written["fighters"] = [each | {"health": 500} for each in written["fighters"]]
    written["fighters"].append(written["fighters"][1] | {"name": "Turncoat"})
    written["fighters"][0]["prefers"] = "Turncoat"
    gm = GM(written, everyone=True)
    gm.until(lambda view: view.question and hasattr(view.question, "dice") and view.question.against == 0)
    gm.do("edit", fighter="Turncoat", side=gm.view.party)
    for _ in range(15):
        assert {gm.view.question.who, gm.view.question.against} != {0, 2}
        gm.carry_on()


@pytest.mark.parametrize(("game", "hold"), [("storyteller", "held"), ("action-points", "held")])
def test_a_hold_between_new_allies_ends(game, hold):
    gm = GM(encounter.read(f"{game}-duel"), everyone=True).do("condition", fighter=0, name=hold)
    gm.do("add", fighter={"name": "Zed", "side": "others", "position": 90})
    assert hold in [each.name for each in gm.view.fighters[0].conditions]
    gm.do("edit", fighter=1, side=gm.view.party)
    assert [card.conditions for card in gm.view.fighters[:2]] == [(), ()]


def test_the_players_see_a_new_allys_figures_only_from_then_on():
    gm = at_the_table().until(lambda view: view.round == 2)
    gm.do("health", fighter="Orc 1", to=17).do("health", fighter="Guard", to=19)
    before = lines_seen(gm)
    gm.do("edit", fighter="Orc 1", side="party").do("edit", fighter="Guard", side="foes", full_health=77)
    moves = ["The GM moves Orc 1 to the side party.", "The GM moves Guard to the side foes."]
    assert [each for each in lines_seen(gm) if each not in moves] == before
    assert [each.health for each in gm.live.players_view().fighters[1:3]] == [None, 17]


def test_an_untitled_fight_still_keeps_a_hidden_side_from_the_players():
    gm = flare(ALDRIC, ORC | {"side": "assassins", "hidden": True}, ORC | {"name": "Thug"})
    assert "assassins" not in gm.do("edit", fighter="Orc", side="foes").players


# Names


def test_references_follow_a_rename_into_the_encounter_and_the_next_fight():
    chief = ORCS | {"name": "Chief", "count": 1}
    gm = at_the_table(MAGE | {"prefers": "Orc 2"}, GUARD, ORCS | {"morale": {"leader": "Chief"}}, chief)
    for old, new in (("Orc 2", "Grub"), ("Chief", "Azog"), ("Mage", "Isaude")):
        gm.do("edit", fighter=old, name=new)
    for fight in (gm.live.standing().fight, encounter.build(gm.live.standing().written)):
        assert [each.name for each in fight.entrants] == ["Isaude", "Guard", "Orc 1", "Grub", "Orc 3", "Azog"]
        assert (fight.entrants[0].prefers, fight.entrants[3].morale.leader) == ("Grub", "Azog")
    assert [each["name"] for each in gm.live.next_encounter()["fighters"]] == ["Isaude", "Guard"]
    assert "The GM renames Orc 2 to Grub." in gm.log


def test_a_renamed_copy_still_counts_among_those_who_are_named_together():
    gm = at_the_table(MAGE | {"prefers": "Orc"}, GUARD, ORCS).do("edit", fighter="Orc 2", name="Grub")
    standing = gm.live.standing()
    assert [each.name for each in standing.runner.table.called("Orc")] == ["Orc 1", "Grub", "Orc 3"]
    assert encounter.build(standing.written).entrants[0].prefers == "Orc"


def test_a_half_given_answer_follows_a_rename():
    gm = playing.turn_of("Ash", "Ash/red", "Birch/blue", "Cedar/blue").say("jab", "Cedar")
    asked = gm.view.question.label
    gm.do("edit", fighter="Cedar", name="Yew")
    assert (gm.view.question.label, gm.view.question.against, gm.view.notice) == (asked, 2, "")


def test_last_rounds_answers_follow_a_rename():
    sturdy = ORC | {"count": 3, "health": 500}
    gm = flare(ALDRIC | {"health": 500}, sturdy).until(lambda view: view.question.who == 0)
    gm.say("strike", "Orc 3").do("edit", fighter="Orc 3", name="Grub")
    assert not gm.view.notice
    gm.until(
        lambda view: (
            view.round == 2 and (view.question.who, getattr(view.question, "topic", "")) == (0, "target")
        )
    )
    assert gm.view.question.default == "Grub"


def test_an_aim_follows_a_rename_and_the_review_copies_both_sides_of_it():
    gm = turn_of(at_the_table(), "Mage").do("choose", option="glare", target="Orc 3")
    gm.do("edit", fighter="Orc 3", name="Grub").until(lambda view: view.round == 2)
    assert any(line.startswith("Mage uses glare on Grub") for line in gm.log)
    archive = gm.live.archive()
    stages = story_of(archive).stages
    names = [cut_at(archive, each.place).setups for each in (stages[1], stages[-1])]
    assert [setups[max(setups)].entrants[-1].name for setups in names] == ["Orc 3", "Grub"]


def test_a_rename_shows_the_players_no_gap_and_renumbers_nobody():
    written = {"system": "flare", "fighters": [ALDRIC | {"health": 500}, ORC | {"count": 4, "health": 500}]}
    gm = GM(written, hidden=["Orc 2"]).until(lambda view: view.round == 2)
    before = lines_seen(gm)
    gm.do("edit", fighter="Orc 2", name="Assassin")
    assert (seen(gm), lines_seen(gm)) == (["Aldric", "Orc 1", "Orc 2", "Orc 3"], before)
    gm.do("edit", fighter="Orc 3", name="Grub")
    assert seen(gm) == ["Aldric", "Orc 1", "Grub", "Orc 3"]
    assert lines_seen(gm) == [each.replace("Orc 2", "Grub") for each in before]
    gm.do("edit", fighter="Orc 4", name="Snaga")
    assert "Orc 4" not in gm.players
    assert "Assassin" not in gm.players


def test_a_standing_order_follows_a_rename():
    gm = at_the_table().do("order", fighter="Guard", topic="target", option="Orc 3")
    gm.do("edit", fighter="Orc 3", name="Grub")
    assert [each.option for each in gm.card("Guard").orders] == ["Grub"]
