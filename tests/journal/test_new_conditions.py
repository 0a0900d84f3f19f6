"""The GM gives any condition to any fighter, or makes one up."""

import pytest

from bladework.engine import BadInput
from bladework.journal.saves import export
from tests.journal.adventuring import asked_for, at_the_table, health, idle_until, turn_of
from tests.journal.playing import GM, boxers, substance
from tests.journal.test_terminal import play


def under(gm, name):
    return [each.name for each in gm.card(name).conditions]


def test_the_games_the_common_the_files_and_the_bestiarys():
    gm = at_the_table(conditions={"hexed": {"rounds": 2}})
    for name in ("Prone", "surprised", "HEXED", "blessed"):
        gm.do("condition", fighter="Guard", name=name)
    assert under(gm.reopen(), "Guard") == ["prone", "surprised", "hexed", "blessed"]
    assert "blessed" not in under(gm.do("condition", fighter="Guard", name="blessed", on=False), "Guard")


def test_a_name_is_enough_even_in_a_game_without_powers():
    gm = GM(boxers(), everyone=True)
    before = substance(gm.view)
    gm.do("condition", fighter="Ash", name="Covered in soot")
    assert "The GM sets covered in soot on Ash." in gm.log
    assert under(gm, "Ash") == ["covered-in-soot"]
    assert substance(gm.do("undo").view) == before


def test_one_that_is_made_up_works_at_once_and_travels():
    gm = asked_for(turn_of(at_the_table(), "Guard").say("attack"), "attack")
    gm.do("condition", fighter="Guard", name="cursed", rounds=2, changes={"attack": -3}, harm=2)
    assert "- 3 cursed" in str(gm.view.question.sums[0])
    gm.live = gm.library.take_in(export.as_json(gm.live))
    idle_until(gm.reopen(), lambda gm: gm.view.round == 4)
    assert (health(gm, "Guard"), under(gm, "Guard")) == ([30 - 2 * 2], [])
    gm.do("add", fighter={"name": "Imp", "side": "foes", "conditions": ["cursed"]})
    assert under(gm, "Imp") == ["cursed"]


@pytest.mark.parametrize(
    ("fields", "complaint"),
    [
        ({"name": "prnoe"}, "Did you mean 'prone'"),
        ({"name": "stun"}, "Did you mean 'stunned'"),
        ({"name": "blesed", "harm": 1}, "Did you mean 'blessed'"),
        ({"name": "prone", "harm": 1}, "defined already"),
        ({"name": "cursed", "harm": "lots"}, "harm: cannot read the dice"),
        ({"name": "<b>"}, "a new name has"),
    ],
)
def test_a_slip_is_refused(fields, complaint):
    gm = at_the_table()
    with pytest.raises(BadInput, match=complaint):
        gm.do("condition", fighter="Guard", **fields)
    assert gm.live.view().version == gm.view.version


def test_in_the_terminal():
    gm = at_the_table()
    typed = [
        "set Orc 1 prnoe",
        "set Orc 1 drone with new=true",
        "set Orc 2 on fire 2 with harm=3, type='fire'",
    ]
    output = play(gm.live.id, typed=[*typed, "set Guard blessed", "rule on fire"]).output
    assert output.count("Not taken") == 1
    assert "on-fire 2 rounds" in " ".join(output.split())
    assert [under(gm.reopen(), name) for name in ("Orc 1", "Orc 2", "Guard")] == [
        ["drone"],
        ["on-fire"],
        ["blessed"],
    ]
