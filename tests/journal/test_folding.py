"""Copies of a monster share a card, and their like declarations a line."""

from types import SimpleNamespace

import pytest

from bladework.engine.log import Entry
from bladework.journal.folding import copies, folded, folds, together
from tests.journal.playing import GM, boxers

CAST = [SimpleNamespace(name=name) for name in ("Orc 1", "Orc 2", "Orc 3", "Orc 4", "Tam")]


def told(*lines):
    entries = [Entry(*each) if isinstance(each, tuple) else Entry("event", each) for each in lines]
    return [each.text for each in folded(entries, CAST)]


@pytest.mark.parametrize(
    ("names", "phrase"),
    [
        ("Orc 2,Orc 1,Orc 4,Orc 3", "Orcs 1 to 4"),
        ("Orc 1,Orc 2,Orc 9,Orc 10,Orc 11", "Orcs 1, 2 and 9 to 11"),
        ("Wolf B,Wolf A", "Wolves A and B"),
        ("Sentry #1,Sentry #3", "Sentries 1 and 3"),
        ("Snakeman 1,Snakeman 2", "Snakemen 1 and 2"),
        ("Shaman 1,Shaman 2", "Shamans 1 and 2"),
        ("Witch 1,Witch 2", "Witches 1 and 2"),
        ("Man-at-arms 1,Man-at-arms 2", "Man-at-arms 1 and 2"),
        ("Ork ß 1,Ork ß 2", "Ork ß 1 and 2"),
        ("Orc,Orc 2", "Orc and Orc 2"),
        ("Orc 7", "Orc 7"),
    ],
)
def test_copies_are_named_together(names, phrase):
    assert together(names.split(",")) == phrase


def test_like_declarations_fold_where_the_first_stood():
    assert told(
        "Orc 2 declares: attack, against Marda.",
        "Tam declares: attack, against Marda.",
        "Orc 1 declares: attack, against Marda.",
        "Orc 4 declares: attack, against Tam.",
        "Orc 3 declares: attack, against Marda.",
    ) == [
        "Orcs 1 to 3 declare: attack, against Marda.",
        "Tam declares: attack, against Marda.",
        "Orc 4 declares: attack, against Tam.",
    ]


@pytest.mark.parametrize("kind", ["roll", "harm", "edit", "round", "note"])
def test_nothing_is_folded_across_what_happened_in_between(kind):
    lines = ["Orc 1 declares: attack.", (kind, "Orc 3 declares: attack."), "Orc 2 declares: attack."]
    assert len(told(*lines)) == 3


def test_a_second_declaration_and_a_cost_are_not_lost():
    kick, blow, cost = "Orc {} declares a kick.", "Orc {} declares a great blow.", "It takes 2 attacks."
    assert told(kick.format(1), kick.format(1), kick.format(2)) == [
        "Orcs 1 and 2 declare a kick.",
        kick.format(1),
    ]
    assert told(blow.format(1), cost, blow.format(2), cost) == [f"Orcs 1 and 2 declare a great blow. {cost}"]


def crowd(game, count=4, **seating):
    orcs = {"creature": "orc", "side": "foes", "count": count, "tactics": "plain"}
    marda = {"creature": "ogre", "name": "Marda", "side": "party", "health": 99}
    gm = GM({"system": game, "fighters": [marda, orcs]}, decides="program", rolls="program", **seating)
    return gm.do("proceed")


@pytest.mark.parametrize("game", ["flare", "trollslayers", "dinky-dragons"])
def test_a_game_in_which_all_declare_first_tells_a_crowd_in_one_line(game):
    gm = crowd(game)
    log = gm.live.whole_log()
    found = folds(log, gm.view.fighters)
    assert any(each.text.startswith("Orcs 1 to 4 declare") for each in found)
    assert sorted(at for each in found for at in each.places) == list(range(len(log)))


def test_the_players_fold_has_no_gap_for_one_who_is_hidden():
    seen = crowd("trollslayers", hidden=("Orc 2",)).live.players_view()
    assert any(each.text.startswith("Orcs 1 to 3 declare: ") for each in folded(seen.log, seen.fighters))
    assert [len(each) for each in copies(seen.fighters, seen.party)] == [1, 3]


def test_copies_share_a_card_unless_they_are_of_the_party_or_of_two_sides():
    names = ("Guard 1/red", "Guard 2/red", "Orc/blue", "Orc chief/blue", "Orc 2/blue", "Orc 3/green")
    view = GM(boxers(*names), paused=True).view
    assert [[card.id for card in each] for each in copies(view.fighters, "red")] == [
        [0],
        [1],
        [2, 4],
        [3],
        [5],
    ]
