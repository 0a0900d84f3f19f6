"""One rule, run scripted and exhaustively."""

import pytest

from bladework.encounter import load
from bladework.engine import BadInput
from bladework.engine.branching import BranchingTable
from bladework.engine.log import Working
from bladework.engine.played import PlayedTable
from bladework.engine.questions import Answer, RollQuestion
from bladework.engine.sampled import SampledTable
from tests.support import fight_of, priced, settled

ASH, BIRCH = {"name": "Ash", "side": "red"}, {"name": "Birch", "side": "blue"}


def bout(**rules):
    return fight_of("fisticuffs", ASH, BIRCH, **rules)


def test_a_sum_reads_with_its_named_parts():
    parts = (("strike chance", 81), ("defense", -20), ("size", -25), ("legs", -20))
    assert str(Working("strike chance", parts)) == "strike chance 81 - 20 defense - 25 size - 20 legs = 16"


def test_scripted_faces_settle_a_maneuver():
    result = settled(bout(), "Ash", "Birch", "haymaker", [3, 4])
    assert (result.hit, result.harm, result.cost.effects) == (True, 6, ["winded"])


def test_the_same_rule_gives_exact_odds():
    odds = priced(bout(), "Ash", "Birch", "haymaker")
    assert odds.harm == {0: 0.5, 3: 0.125, 4: 0.125, 5: 0.125, 6: 0.125}


def test_an_impossible_face_is_refused():
    with pytest.raises(BadInput, match="a d4 cannot show 5"):
        settled(bout(), "Ash", "Birch", "jab", [1, 5])


def test_a_choice_without_a_tactic_stays_open():
    table = BranchingTable(bout().with_entrant(0, tactics="best").with_entrant(1, tactics="best"))
    ordered = table.branches(table.opening.situation, (0, 0))
    assert [branch.chance for branch in ordered] == [0.5, 0.5]
    (halted,) = table.branches(ordered[0].situation, (0, 0))
    assert halted.open.options == ("jab", "haymaker")


def test_a_gms_modifier_changes_the_roll_and_shows_in_its_sum():
    def gm(question):
        attack = isinstance(question, RollQuestion) and question.label == "attack"
        return Answer(faces=(5,), modifiers={"high ground": 2}) if attack else Answer()

    table = PlayedTable(bout(), source=gm)
    table.step()
    table.step()
    assert "skill 3 + 2 high ground = 5" in table.log[1].text
    assert sum(table.health) < 16


def test_a_fight_past_the_round_limit_is_a_stalemate():
    table = PlayedTable(fight_of("fisticuffs", {**ASH, "health": 99}, {**BIRCH, "health": 99}, round_limit=3))
    result = table.play()
    assert (result.stalemate, result.winner, table.round) == (True, None, 3)


def test_a_list_of_tactics_takes_the_first_legal_maneuver():
    table = PlayedTable(fight_of("fisticuffs", {**ASH, "tactics": ["jab", "haymaker"]}, BIRCH))
    table.play()
    winded = {event.who.name for event in table.events if event.effect == "winded"}
    assert winded == {"Birch"}


def test_standing_foes_follow_a_fall_and_its_undoing():
    table = SampledTable(load("flare-duel", ["Brenna.count=3"]))
    aldric, first, *others = table.fighters
    assert table.standing_foes(aldric) == [first, *others]
    table.step(lambda _: table.harm(first, 500))
    table.notice(first)
    assert (table.standing_foes(aldric), table.standing_foes(first)) == (others, [aldric])
    table.restore(table.opening)
    assert table.standing_foes(aldric) == [first, *others]
