"""A live fight stops for a person's "something else" at that fighter's place in the order."""

import pytest

from bladework import encounter
from tests.journal.playing import GAMES, GM, boxers, first_turn_of

every_game = pytest.mark.parametrize("game", GAMES)


def at_the_deed(game, seed):
    """A duel in which the first fighter casts a spell, played up to the pause for it."""
    gm = GM(encounter.read(f"{game}-duel"), seed=seed)
    gm.until(lambda view: view.outcome or getattr(view.question, "asks", "") == "action")
    if gm.view.outcome:
        return None
    gm.do("choose", option="something-else", note="casts a fireball")
    round = gm.view.round
    gm.until(lambda view: view.deed or view.outcome or view.round > round)
    return gm if gm.view.deed else None


@every_game
def test_a_foe_killed_by_the_deed_does_nothing_after_it(game):
    spared_a_blow = 0
    for gm in filter(None, (at_the_deed(game, seed) for seed in range(8))):
        assert (gm.view.paused, gm.view.deed.who, gm.view.deed.note) == (True, 0, "casts a fireball")
        spared_a_blow += 1 in gm.view.order
        health, logged = gm.view.fighters[0].health, len(gm.log)
        gm.do("health", fighter=1, to=-1000)
        assert (gm.view.winner, gm.view.deed, gm.view.fighters[0].health) == (gm.view.party, None, health)
        assert not [entry for entry in gm.live.whole_log()[logged:] if entry.kind == "roll"]
    assert spared_a_blow


def test_the_pause_lasts_through_edits_a_restart_and_an_undo():
    gm = first_turn_of("Ash").do("choose", option="something-else", note="throws sand")
    assert gm.do("health", fighter="Birch", change=-1).reopen().view.deed.note == "throws sand"
    assert gm.do("proceed").view.deed is None
    assert gm.asked == ("Birch", "maneuver")
    assert gm.do("undo").view.deed.note == "throws sand"


def test_the_program_doing_nothing_stops_nothing():
    rooted = {"name": "Post", "side": "blue", "move": 0, "position": 500}
    gm = GM({"system": "trollslayers", "fighters": [{"name": "Ash", "side": "red", "move": 0}, rooted]})
    gm.do("choose", option="all-out-defense")
    gm.until(lambda view: view.paused or view.round == 2)
    assert not gm.view.paused


def test_the_players_do_not_see_the_note_in_the_pause():
    gm = GM(boxers()).do("choose", option="something-else", note="picks a pocket")
    assert gm.view.deed
    assert "pocket" not in gm.players
