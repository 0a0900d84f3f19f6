"""One roll of harm or healing, for several fighters."""

import pytest

from bladework.cli.terminal import commands
from bladework.engine import BadInput
from tests.journal.adventuring import GUARD, MAGE, ORCS, at_the_table, health
from tests.journal.playing import GM, boxers, substance

THREE = ("Orc 1", "Orc 2", "Orc 3")


def roll_of(gm):
    return next(each for each in reversed(gm.live.whole_log()) if each.kind == "edit" and each.faces)


def test_one_roll_serves_all_and_one_undo_takes_it_back():
    gm = at_the_table()
    before = substance(gm.view)
    gm.do("health", fighters=["Orc 1", "orc 2", 2], change="-2d6+1")
    first, second = roll_of(gm).faces
    assert health(gm, *THREE) == [19 - first - second, 19 - first - second, 20]
    assert (
        gm.view.undo
        == f"The GM harms Orc 1 and Orc 2: 2d6+1 shows {first} {second}, making {first + second + 1}."
    )
    assert "The GM" not in gm.players
    assert substance(gm.do("undo").view) == before
    assert roll_of(gm.do("health", fighter="Guard", change="-2d6")).faces == (first, second)


def test_the_programs_other_dice_are_not_disturbed():
    def rolls(gm):
        return [
            each.faces for each in gm.until(lambda view: view.outcome).live.whole_log() if each.kind == "roll"
        ]

    assert rolls(GM(boxers()).do("health", fighters=[0, 1], change="+9d6")) == rolls(GM(boxers()))


def test_resistances_count_and_healing_stops_at_full_health():
    imp = GUARD | {"name": "Imp", "resists": {"fire": "immune"}}
    gm = at_the_table(MAGE, GUARD | {"resists": {"fire": "half"}}, imp, ORCS)
    gm.do("health", fighters=["party"], change="-4d6", total=15, harm_type="Fire")
    assert health(gm, "Mage", "Guard", "Imp") == [15, 23, 30]
    gm.do("health", fighters=["party"], change="+2d4+2", faces="4 3")
    assert health(gm, "Mage", "Guard", "Imp") == [24, 30, 30]


def test_those_felled_together_fall_together_and_a_side_means_its_living():
    assert "draw" in GM(boxers()).do("health", fighters=[0, 1], change=-8).view.outcome
    gm = at_the_table().do("health", fighter="Orc 1", to=-40).do("health", fighters=["Orc"], change=-5)
    assert health(gm.do("health", fighters=["foes"], change=2), *THREE) == [-40, 17, 17]


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"change": "4d6"}, "start the change with - to harm"),
        ({"change": "-101d6"}, "limit of 100 dice"),
        ({"change": "-99d1000"}, "limit of 10,000"),
        ({"change": "-lots"}, "cannot read the dice"),
        ({"change": "-2d6", "total": 13}, "runs from 2 to 12"),
        ({"change": "-2d6", "faces": [7, 1]}, "cannot show 7"),
        ({"change": -3, "total": 3}, "only for a change that has dice"),
        ({"change": "+1d4", "harm_type": "fire"}, "takes health away"),
        ({"change": -1, "fighter": 0}, "either one `fighter`"),
        ({"change": -1, "fighters": ["Ash", "Brich"]}, "Did you mean 'Birch'"),
    ],
)
def test_a_mistake_is_refused_whole(fields, message):
    gm = GM(boxers())
    with pytest.raises(BadInput, match=message):
        gm.do("health", **{"fighters": [0, 1], **fields})
    assert gm.live.view() == gm.view


def typed(gm, line):
    gm.view = gm.live.act(gm.view.version, commands.action(line, gm.view, {}))
    return gm


def test_the_terminal_harms_heals_and_edits():
    gm = typed(at_the_table(), "harm Orc 1, Orc 2 4d6 fire = 14")
    assert health(typed(gm, "heal Orc 2 3"), *THREE) == [6, 9, 20]
    assert health(typed(gm, "heal foes 1d4 + 2 = 5"), *THREE) == [11, 14, 20]
    assert health(typed(gm, "health Orc 3 -1d1"), "Orc 3") == [19]
    typed(
        gm, 'edit Orc 2 name=Old Grub side=party, notes="owes x=3" weapons=[{name="dagger", damage=9}] HP=25'
    )
    card = gm.card("Old Grub")
    assert (card.side, card.notes, card.holding, card.health) == ("party", "owes x=3", ("dagger",), 19)
    assert typed(gm, "edit mage used.blast=2 used.mend=1").card("Mage").powers[0].left == 0
    for line in ("harm Orc 1", "harm 4d6", "edit Orc 1"):
        with pytest.raises(BadInput, match="as in"):
            typed(gm, line)
