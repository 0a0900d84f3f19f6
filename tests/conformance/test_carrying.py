"""What a party takes to its next fight, in any game."""

from bladework import encounter
from bladework.engine import spoken
from tests.conformance.fights import every_game
from tests.conformance.test_edits import every_condition
from tests.journal.playing import GM


def next_fights(gm):
    """The next fight, reached in two ways: by a file that names the party, and through the builder."""
    written = encounter.read(f"{gm.view.system}-duel")
    built = gm.live.next_encounter()
    built["fighters"].append(written["fighters"][1])
    return GM(written, gm.library, carry_from=gm.live.id, paused=True), GM(built, gm.library, paused=True)


def tags(card):
    return {each.name for each in card.conditions} | set(card.circumstances)


@every_condition
def test_a_condition_outlasts_the_fight_only_if_it_is_lasting_and_the_gm_is_told(game, name):
    gm = GM(encounter.read(f"{game}-duel"), paused=True).do("condition", fighter=0, name=name)
    lasting = encounter.game(game).conditions[name].lasting
    carried, built = next_fights(gm)
    for fight in (carried, built):
        assert (name in tags(fight.view.fighters[0])) == lasting
        assert not lasting or fight.view.fighters[0].fighting == gm.view.fighters[0].fighting
    kept, _, left = gm.live.next_encounter()["notes"].partition("Left behind:")
    assert spoken(name) in (kept if lasting else left)
    assert gm.live.next_encounter()["notes"] in carried.log


@every_game
def test_the_scene_stays_behind(game):
    system, written = encounter.game(game), encounter.read(f"{game}-duel")
    first = written["fighters"][0] | {"circumstances": [each.name for each in system.circumstances]}
    first |= {"position": 40} if system.uses_positions else {}
    gm = GM(written | {"fighters": [first, written["fighters"][1]]}, paused=True)
    lasting = {each.name for each in system.circumstances if each.lasting}
    for fight in next_fights(gm):
        assert set(fight.view.fighters[0].circumstances) == lasting
        assert not fight.view.fighters[0].position
