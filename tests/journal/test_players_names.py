"""The players number the fighters whom they can see."""

import re

import pytest

from bladework import encounter
from tests.journal.playing import GM, boxers


def orcs(count=5, **seating):
    return GM(boxers("Ash/red", {"name": "Orc", "side": "blue", "count": count}), **seating)


def names(gm):
    """Those of the second side."""
    return [card.name for card in gm.live.players_view().fighters[1:]]


def renamed(gm):
    return {card.name: card.players_name for card in gm.view.fighters if card.players_name}


@pytest.mark.parametrize("when", ["from the start", "in setting up", "in round 1"])
def test_a_hidden_copy_leaves_no_gap_and_the_gm_sees_the_players_numbers(when):
    if when == "from the start":
        gm = orcs(hidden=["Orc 3"])
    else:
        gm = orcs(paused=when == "in setting up").do("hide", fighter="Orc 3")
    assert names(gm) == ["Orc 1", "Orc 2", "Orc 3", "Orc 4"]
    assert renamed(gm.reopen()) == {"Orc 4": "Orc 3", "Orc 5": "Orc 4"}


@pytest.mark.parametrize(
    ("written", "hidden", "seen"),
    [
        ("Orc 1, Orc 2", "Orc 1", "Orc"),
        ("Orc 1, Orc 2", "Orc 2", "Orc"),
        ("Orc, Orc 2, Orc 3", "Orc 2", "Orc, Orc 2"),
        ("Orc, Orc 2, Orc 3", "Orc", "Orc 1, Orc 2"),
        ("Orc A, Orc B, Orc C", "Orc A", "Orc A, Orc B"),
        ("Orc #1, Orc #2, Orc #3", "Orc #2", "Orc #1, Orc #2"),
        ("Орк1, Орк2, Орк3", "Орк1", "Орк1, Орк2"),  # noqa: RUF001
        ("Agent 47, Orc 9, Orc chief", "Orc chief", "Agent 47, Orc 9"),
    ],
)
def test_names_numbered_by_hand_leave_no_gap_either(written, hidden, seen):
    gm = GM(boxers("Ash/red", *(f"{name}/blue" for name in written.split(", "))), hidden=[hidden])
    assert names(gm) == seen.split(", ")


def test_whoever_comes_into_sight_takes_the_next_number_and_nobody_elses_changes():
    gm = orcs(3, hidden=["Orc 1", "Orc 2"])
    assert renamed(gm) == {"Orc 3": "Orc"}
    gm.do("add", copy="Orc 3", hidden=True).do("add", copy="Orc 3").do("hide", fighter="Orc 1", hidden=False)
    assert renamed(gm) == {"Orc 3": "Orc", "Orc 5": "Orc 2", "Orc 1": "Orc 3"}
    assert names(gm.do("remove", fighter="Orc 5")) == ["Orc", "Orc 3"]
    assert [line.text for line in gm.live.players_view().log if line.kind == "edit"] == [
        "The GM adds Orc 2 to the fight.",
        "The GM reveals Orc 3.",
        "The GM removes Orc 2 from the fight.",
    ]


def test_with_nothing_hidden_the_names_are_the_gms():
    gm = orcs(1).do("add", copy="Orc").do("add", fighter={"name": "Wolf", "side": "blue", "count": 2})
    assert (names(gm), renamed(gm)) == (["Orc", "Orc 2", "Wolf 1", "Wolf 2"], {})


def test_hiding_and_revealing_while_setting_up_changes_no_number():
    gm = orcs(paused=True).do("hide", fighter="Orc 2").do("hide", fighter="Orc 2", hidden=False)
    assert renamed(gm.do("proceed")) == {}


def test_one_who_vanishes_after_the_first_round_keeps_its_number():
    gm = GM(boxers({"name": "Ash", "side": "red", "health": 99}, {"name": "Orc", "side": "blue", "count": 3}))
    gm.until(lambda view: view.round == 2).do("hide", fighter="Orc 2")
    assert names(gm) == ["Orc 1", "Orc 3"]
    assert names(gm.do("hide", fighter="Orc 2", hidden=False)) == ["Orc 1", "Orc 2", "Orc 3"]


def test_the_log_the_order_and_the_prompt_use_the_players_numbers():
    hero, foe = encounter.read("storyteller-duel")["fighters"]
    written = {"system": "storyteller", "fighters": [hero, {**foe, "name": "Orc", "count": 3}]}
    gm = GM(written, hidden=["Orc 1"])
    gm.until(lambda view: getattr(view.question, "topic", "") == "defense" and view.question.against == 3)
    assert gm.view.question.prompt == f"How does {hero['name']} meet Orc 3's attack?"
    view = gm.live.players_view()
    assert view.prompt == f"How does {hero['name']} meet Orc 2's attack?"
    assert view.log[-1].text.startswith("Orc 2 tries")
    assert set(re.findall(r"Orc \d", gm.players)) == {"Orc 1", "Orc 2"}


def test_the_gms_list_of_targets_has_the_players_numbers_too():
    gm = orcs(2, hidden=["Orc 1"]).say("jab")
    assert [(each.key, each.label) for each in gm.view.question.options] == [
        ("Orc 1", "Orc 1"),
        ("Orc 2", "Orc 2 (players: Orc)"),
    ]
    # With one foe in sight, the question itself would tell of another.
    assert gm.live.players_view().prompt is None
