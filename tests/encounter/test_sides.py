import pytest

from bladework import encounter
from bladework.engine import BadInput
from bladework.journal import actions
from bladework.journal.library import Library


def on_sides(*sides, **keys):
    fighters = [{"name": f"Boxer {number}", "side": side} for number, side in enumerate(sides, start=1)]
    return {"system": "fisticuffs", "fighters": fighters, **keys}


@pytest.mark.parametrize(
    ("side", "slip"),
    [
        ("heroes", "Hero"),
        ("heroes", "heros"),
        ("heroes", "the heroes"),
        ("raiders", "raiders."),
        ("raiders", "radiers"),
        ("raiders", "aiders"),
        ("orcs", "orks"),
        ("orcs", "orc"),
        ("red", "rde"),
        ("wolves", "wolf"),
        ("enemies", "enemy"),
        ("team 1", "team1"),
        ("king's men", "kings men"),
        ("héros", "heros"),
        ("герои", "герой"),
    ],
)
def test_a_mistyped_side_is_refused_with_its_fighter(side, slip):
    with pytest.raises(BadInput, match=f"Boxer 1: side: .*Did you mean .{side}.\\?"):
        encounter.build(on_sides(slip, side, side, "others"))


@pytest.mark.parametrize(
    "sides",
    [
        "team 1, team 2, team 11",
        "team A, team B, team",
        "legion II, legion III, legion IV",
        "a, b, c",
        "red, blue, green",
        "north, south, east, west",
        "goblins, hobgoblins, trolls, gnolls, rats, bats",
        "elves, wolves, knights, wights",
        "Mark, Marc",
    ],
)
def test_real_sides_stay_apart(sides):
    assert encounter.build(on_sides(*sides.split(", "))).sides == tuple(sides.split(", "))


def test_like_sides_that_are_listed_are_meant():
    with pytest.raises(BadInput, match=r'sides = \["orcs", "rocs"\]'):
        encounter.build(on_sides("orcs", "rocs", "heroes"))
    assert len(encounter.build(on_sides("orcs", "rocs", "heroes", sides=["orcs", "rocs"])).sides) == 3


def test_a_rosters_mistyped_side_is_blamed_however_many_copies_it_has(tmp_path):
    (tmp_path / "orcs.csv").write_text("name,side,count\nOrc,raiders.,9\n")
    (tmp_path / "fight.toml").write_text(encounter.to_toml(on_sides("heroes", "raiders", roster="orcs.csv")))
    with pytest.raises(BadInput, match=r"fight.toml: Orc: side: 'raiders\.'"):
        encounter.load(tmp_path / "fight.toml")


def test_a_newcomer_joins_no_mistyped_side_but_may_start_a_real_one():
    live = Library().start(on_sides("heroes", "raiders"))
    with pytest.raises(BadInput, match="Did you mean 'heroes'"):
        live.act(live.view().version, actions.Add({"name": "Ally", "side": "Hero"}))
    for side in ("HEROES", "wolves"):
        view = live.act(live.view().version, actions.Add({"name": side, "side": side}))
    assert [each.side for each in view.fighters] == ["heroes", "raiders", "heroes", "wolves"]


def test_people_play_the_side_that_the_encounter_names():
    written = on_sides("raiders", "heroes", Party="Heroes")
    assert Library().start(written).view().party == "heroes"
    assert Library().start(written, actions.Seating(party="raiders")).view().party == "raiders"
    assert Library().start(on_sides("raiders", "heroes")).view().party == "raiders"


def test_a_party_that_is_no_side_is_refused():
    with pytest.raises(BadInput, match=r"party: unknown side 'heros'\. Did you mean 'heroes'"):
        encounter.build(on_sides("raiders", "heroes", party="heros"))


def test_a_stray_mark_is_the_slip_even_when_it_comes_first():
    with pytest.raises(BadInput, match=r"Boxer 1: side: 'raiders\.'"):
        encounter.build(on_sides("raiders.", "raiders", "heroes"))
