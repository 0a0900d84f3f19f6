import re

import pytest

from bladework import encounter
from bladework.cli.terminal import commands
from bladework.engine.log import Entry
from bladework.journal.secrecy import Censor
from tests.journal.playing import GM, boxers, first_turn_of, turn_of

CAST = ("Ash/red", {"name": "Birch", "side": "blue", "health": 777}, "Lurker/shadows")


def test_a_hidden_fighters_turn_changes_nothing_that_the_players_see():
    gm = turn_of("Lurker", *CAST).do("hide", fighter="Lurker")
    seen = gm.players
    assert "Lurker" not in seen
    assert "shadows" not in seen
    for answer in ("haymaker", "Ash", 1):
        assert gm.say(answer).players == seen
    assert gm.do("health", fighter="Lurker", to=2).do("add", copy="Lurker", hidden=True).players == seen


def test_a_hidden_fighters_blow_shows_only_in_its_victims_health():
    gm = turn_of("Lurker", *CAST).do("hide", fighter="Lurker")
    log = gm.live.players_view().log
    view = gm.say("jab", "Ash", 1, 3).live.players_view()
    assert view.fighters[0].health == 5
    assert [line for line in view.log if line.kind != "round"] == [
        line for line in log if line.kind != "round"
    ]


def test_what_was_done_in_hiding_stays_secret_after_the_reveal():
    gm = GM(boxers(*CAST), hidden=["Lurker"]).until(lambda view: view.round == 2)
    assert any(line.startswith("Lurker's attack") for line in gm.log)
    view = gm.do("hide", fighter="Lurker", hidden=False).live.players_view()
    assert [line.text for line in view.log if "Lurker" in line.text] == ["The GM reveals Lurker."]
    assert [card.name for card in view.fighters] == ["Ash", "Birch", "Lurker"]


def test_a_hidden_winner_is_not_named():
    gm = GM(boxers("Ash/red", "Lurker/shadows"), hidden=["Lurker"]).do("health", fighter="Ash", to=0)
    assert gm.view.winner == "shadows"
    assert "shadows" not in gm.players


def test_the_players_see_the_partys_figures_and_no_monsters():
    gm = turn_of("Ash", *CAST).say("jab", "Birch", 1, 4).do("health", fighter="Birch", to=555)
    view = gm.live.players_view()
    assert view.party == "red"
    assert [(card.health, card.wounds) for card in view.fighters] == [(8, ""), (None, "hurt"), (None, "")]
    assert "Birch takes 4 damage." in gm.players
    assert not any(
        secret in gm.players for secret in ("777", "773", "555", "skill", "needs", "chances", "version")
    )


def test_the_gms_notes_are_private_unless_made_public():
    gm = turn_of("Birch").do("choose", option="something-else", note="casts an illusion")
    gm.do("note", text="The floor is a trap.").do("note", text="Thunder rolls.", public=True)
    assert "illusion" not in gm.players
    assert "trap" not in gm.players
    assert "Thunder rolls." in gm.players


def test_a_ruse_is_kept_up(monkeypatch):
    gm = first_turn_of("Birch").say("haymaker", 6)

    def hide_being_winded(table, viewer):
        table.fighters[1].status.winded = False
        return True

    assert gm.live.players_view().fighters[1].conditions
    monkeypatch.setattr(gm.live.standing().fight.system, "disguise", hide_being_winded)
    assert not gm.live.players_view().fighters[1].conditions
    assert gm.live.view().fighters[1].conditions


def test_the_distance_to_the_nearest_foe_leaves_out_a_hidden_one():
    written = encounter.read("action-points-duel")
    gm = GM(written, paused=True)
    assert "Nearest foe" in gm.players
    assert "Nearest foe" not in gm.do("hide", fighter=1).players


def test_the_order_starts_with_the_player_who_is_asked():
    view = GM(encounter.read("flare-disarm")).until_roll("attack").live.players_view()
    assert view.order[0] == "Baelic"


def untitled(*fighters):
    return boxers(*fighters, title="")


def test_an_untitled_fight_is_named_for_the_sides_in_sight():
    gm = GM(untitled("Ash/heroes", "Knife/assassins", "Orc/orcs"), hidden=["Knife"])
    assert gm.view.title == "heroes against assassins against orcs"
    assert gm.live.players_view().title == "heroes against orcs"
    assert gm.live.next_encounter()["title"] == "After: heroes against orcs"
    gm.do("hide", fighter="Knife", hidden=False)
    assert gm.live.players_view().title == "heroes against orcs against assassins"


def test_a_title_that_the_gm_wrote_stands():
    assert GM(boxers(title="red against blue, again")).live.players_view().title == "red against blue, again"


def test_a_winner_who_is_hidden_afterwards_is_not_named():
    gm = GM(boxers("Ash/red", "Lurker/shadows")).do("health", fighter="Ash", to=0)
    assert "Victory for shadows" in gm.players
    assert "shadows" not in gm.do("hide", fighter="Lurker").players


def test_correcting_the_party_takes_its_edits_out_of_the_log():
    gm = GM(boxers("Ash/red", {"name": "Orc", "side": "blue", "health": 37}), party="blue", paused=True)
    gm.do("health", fighter="Orc", change=-5)
    assert "from 37 to 32" in gm.players
    seen = gm.do("party", side="red").players
    assert not re.search("37|32", seen)


@pytest.mark.parametrize("who", ["Ash", "Birch"])
def test_a_something_else_note_is_private_unless_it_is_shared(who):
    def told(**switch):
        gm = turn_of(who).do("choose", option="something-else", note="picks a pocket", **switch)
        assert f"{who} does something else: picks a pocket" in gm.log
        return [line.text for line in gm.reopen().live.players_view().log if line.kind == "note"][-1]

    assert told() == f"{who} does something else."
    assert told(public=True) == f"{who}: picks a pocket"


def test_a_note_that_format_1_made_public_unasked_is_withheld():
    text = "Ash does something else: picks a pocket"
    censor = Censor(encounter.build(boxers()), {0: "Ash", 1: "Birch"})
    assert censor.line(Entry("note", text, text, (0,)), "red") == "Ash does something else."


def test_a_line_that_names_a_hidden_fighter_in_passing_is_left_out():
    fight = encounter.build(boxers("Ash/red", "Orc/blue", "Orc chief/blue"))
    censor = Censor(fight, {0: "Ash", 2: "Orc chief"})

    def line(text):
        return censor.line(Entry("event", text, text, (0,)), "red")

    assert line("Ash cannot act: Orc is in the way.") == ""
    assert line("Ash cannot act: Orc chief is in the way.")


@pytest.mark.parametrize("game", ["action-points", "flare", "storyteller", "trollslayers"])
def test_a_monsters_roll_gives_no_number(game):
    gm = GM(encounter.read(f"{game}-duel")).until(lambda view: view.round == 2 or view.outcome)
    hero, monster = (card.name for card in gm.view.fighters)
    seen = [
        line.text
        for line in gm.live.players_view().log
        if line.kind == "roll" and re.search(r"\d", line.text)
    ]
    assert {text.partition("'s ")[0] for text in seen} == {hero}
    assert any(line.startswith(f"{monster}'s initiative") for line in gm.log)


def test_each_line_knows_its_round():
    gm = GM(encounter.read("flare-skirmish")).until(lambda view: view.round == 2)
    rounds = [line.round for line in gm.live.players_view().log]
    heading = [line.text for line in gm.live.players_view().log].index("Round 2")
    assert rounds == [1] * heading + [2] * (len(rounds) - heading)


def test_undo_takes_back_a_hide_that_was_the_last_thing_done():
    gm = GM(boxers(*CAST)).do("hide", fighter="Lurker").do("hide", fighter="Birch").do("undo").do("undo")
    assert [card.name for card in gm.live.players_view().fighters] == ["Ash", "Birch", "Lurker"]


def test_undo_on_its_way_to_an_earlier_answer_reveals_nobody():
    gm = turn_of("Ash", *CAST).say("jab").do("hide", fighter="Lurker").say("Birch")
    for step in ("undo", "undo", "undo", "redo", "undo"):
        assert "Lurker" not in gm.do(step).players
    assert gm.card("Lurker").hidden
    assert gm.view.notice == "Undo leaves Lurker hidden from the players."
    assert "Lurker" not in gm.reopen().say("haymaker").players
    assert "Lurker" not in gm.do("undo").players
    assert "Lurker" in gm.do("hide", fighter="Lurker", hidden=False).players


def test_undo_on_its_way_to_an_earlier_answer_keeps_the_corrected_party():
    gm = GM(boxers(*CAST), party="blue").carry_on().do("party", side="red").carry_on()
    while gm.view.undo:
        assert "777" not in gm.do("undo").players
    assert (gm.view.party, gm.view.notice) == ("red", "Undo leaves red as the party.")


def test_the_players_see_a_new_title_unless_it_still_lists_the_sides():
    live = GM(untitled("Ash/heroes", "Orc/orcs", "Knife/assassins"), hidden=["Knife"]).live
    live.rename("heroes against orcs against assassins, Tuesday")
    assert live.players_view().title == "heroes against orcs"
    live.rename("At the ford")
    assert live.players_view().title == "At the ford"


def test_the_terminal_shares_a_note_only_when_told_to():
    view = turn_of("Ash").view
    lines = ("else hides", "openly shouts", "note A trap.", "announce Thunder.")
    assert [commands.action(line, view, {}).public for line in lines] == [False, True, False, True]
