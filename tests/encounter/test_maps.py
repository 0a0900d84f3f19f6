"""A map in a file, and what is said of mistakes in it."""

import pytest

from bladework import encounter
from bladework.engine.errors import BadInput
from bladework.engine.played import PlayedTable
from tests.conformance.mapped import on_map, open_field, soldier, squares

ROWS = "\n#####\n#...#\n#._.#\n#####\n"


def build(rows=ROWS, **aldric):
    return on_map(
        "trollslayers", rows, soldier("Aldric", "red", "B2") | aldric, soldier("Brenna", "blue", "D2")
    )


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("#####\n#...\n#...#", "E2 is missing: row 2 has 4 squares, and the others have 5"),
        ("#####\n#....#\n#...#", "F2 is one too many"),
        ("#####\n#..x#", "D2 has the unknown mark 'x'. Use `.` floor"),
        (["." * 101] * 2, "CW1 passes the limit of 100 by 100 squares"),
        (["." * 5] * 101, "A101 passes the limit"),
        ("\n", "the map has no squares"),
        (7, "expected the rows as text"),
    ],
)
def test_a_mistake_in_the_rows_names_the_square(rows, message):
    with pytest.raises(BadInput, match=f"^map: rows: {message}"):
        build(rows)


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"at": "A1"}, "Aldric: at: A1 is a wall"),
        ({"at": "c3"}, "Aldric: at: C3 is a drop"),
        ({"at": "F2"}, "Aldric: at: F2 is off the map, which runs from A1 to E4"),
        ({"at": "B0"}, "Aldric: at: B0 is off the map"),
        ({"at": "north"}, "Aldric: at: 'north' is not a square"),
        ({"at": "D2"}, "Brenna: at: Aldric is already at D2"),
        ({"size": "large"}, "Aldric: at: C3 is a drop, and this fighter covers 2 by 2 squares"),
        ({"count": 5}, "Aldric 5: at: there is no room left for it near B2"),
        ({"at": ""}, "Aldric: at: with a map, someone on each side needs a square"),
        ({"position": 0}, "Aldric: position: this is for play without a map"),
        ({"facing": "up"}, "Aldric: facing: unknown value 'up'"),
    ],
)
def test_a_fighter_who_cannot_stand_there_is_refused(keys, message):
    with pytest.raises(BadInput, match=f"^{message}"):
        build(**keys)


def test_a_square_needs_a_map():
    fighters = [soldier("Aldric", "red", "B2"), soldier("Brenna", "blue", "")]
    with pytest.raises(BadInput, match=r"Aldric: at: the encounter has no \[map\]"):
        encounter.build({"system": "trollslayers", "fighters": fighters})


@pytest.mark.parametrize(
    "rows",
    [
        "  #####\r\n  #...#  \r\n\r\n  #._.#\r\n  #####",
        "# # # # #\n# . . . #\n# . _ . #\n# # # # #",
        "#####\n#\u2026#\n#._.#\n#####",
        ["#####", "#...#", "#._.#", "#####"],
    ],
)
def test_rows_as_people_type_them_give_the_clean_map(rows):
    assert build(rows).map == build().map


def test_copies_and_allies_with_no_square_take_the_nearest_free_ones():
    pack, friend = soldier("Wolf", "blue", "E2", count=4), soldier("Cy", "red", "")
    found = squares(
        PlayedTable(on_map("trollslayers", open_field(7, 3), soldier("Aldric", "red", "A2"), friend, pack))
    )
    assert found["Cy"] in ("A1", "A3")
    assert (found["Wolf 1"], found["Wolf 2"], {found["Wolf 3"], found["Wolf 4"]}) == (
        "E2",
        "F2",
        {"E1", "E3"},
    )


def test_a_fighter_faces_the_nearest_foe_unless_told():
    assert [
        PlayedTable(build(**keys)).fighters[0].status.facing for keys in ({}, {"facing": "North West"})
    ] == [2, 7]
