"""Squares and facings in a roster, and a map in the JSON Schema."""

import jsonschema
import pytest

from bladework import encounter
from bladework.encounter.roster import read_roster
from bladework.encounter.schema import encounter_schema
from bladework.engine import BadInput

GAME = encounter.game("trollslayers")
MAP = {"rows": "....\n....\n"}


@pytest.mark.parametrize("heading", ["at", "Square"])
def test_a_roster_gives_squares_and_facings(heading):
    rows = f"Name,Side,{heading},Facing\nHild,a,b1,North East\nWat,a,,w\nOrc,b,D 2,SW\nRat,b,A2,\n"
    fight = encounter.build({"system": GAME.name, "map": MAP, "fighters": read_roster(rows.encode(), GAME)})
    hild, wat, orc, rat = fight.entrants
    assert [hild.position, orc.position, rat.position] == [1, 8, 5]
    assert [hild.facing, wat.facing, orc.facing, rat.facing] == [1, 6, 5, None]


def test_another_games_column_is_not_taken_for_a_square():
    with pytest.raises(BadInput, match=r"such as C4, not '13'.*`notes`"):
        read_roster(b"Name,Side,AT\nOrc,b,13\n", GAME)


def test_the_schema_describes_a_map():
    valid = jsonschema.Draft202012Validator(encounter_schema([GAME])).is_valid
    hild = {"name": "Hild", "side": "a", "at": "B1", "facing": "north-east"}
    rules = {"wall_harm": "1d6", "drop_harm": 5}
    sound = {"system": GAME.name, "map": MAP | {"image": "cave.png"}, "rules": rules, "fighters": [hild]}
    assert valid(sound)
    faults = [{"map": {}}, {"map": MAP | {"scale": 5}}, {"rules": {"wall_harm": True}}]
    faults += [{"fighters": [hild | each]} for each in ({"at": "here"}, {"facing": "up"})]
    assert not any(valid(sound | each) for each in faults)
