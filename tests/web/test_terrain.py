import random
import re

from bladework.web.pages.rendering import _templates
from bladework.web.pages.terrain import UNIT, outline, terrain


def filled(path, width, height):
    """The squares whose centres an odd number of the path's upright edges lie to the left of."""
    uprights = []
    for loop in path.split("z")[:-1]:
        x, y = first = [int(each) // UNIT for each in re.match(r"M(\d+) (\d+)", loop).groups()]
        for command, figure in [*re.findall(r"([HV])(\d+)", loop), ("V", first[1] * UNIT)]:
            if command == "H":
                x = int(figure) // UNIT
            else:
                uprights.append((x, *sorted((y, y := int(figure) // UNIT))))
    squares = ((x, y) for x in range(width) for y in range(height))
    return {(x, y) for x, y in squares if sum(at <= x and top <= y < end for at, top, end in uprights) % 2}


def test_an_outline_encloses_just_its_squares():
    chance = random.Random(1)
    for _ in range(100):
        squares = {(x, y) for x in range(7) for y in range(6) if chance.random() < 0.55}
        assert filled(outline(squares), 7, 6) == squares


def test_a_room_is_paved_and_a_bridge_has_planks():
    paths = terrain(("#####._", "#o..#._", "#......", "#...#o_", "#####._")).paths
    assert filled(paths["paving"], 7, 5) == {(x, y) for x in range(5) for y in range(5)}
    assert [filled(paths[kind], 7, 5) for kind in ("crates", "boulders", "planks")] == [
        {(1, 1)},
        {(5, 3)},
        {(6, 2)},
    ]


def test_a_wide_hall_is_paved_and_the_field_between_two_walls_is_not():
    door, hall = "#####..#####", ["#..........#"] * 9
    assert len(filled(terrain((door, *hall, door)).paths["paving"], 12, 11)) == 12 * 11
    assert "paving" not in terrain((door, *["." * 12] * 9, door)).paths


def test_the_largest_map_stays_small_and_needs_no_inline_style():
    rows = ["#" * 100, *["#" + ",,,,....__....^^....oo..??.." * 3 + "." * 14 + "#"] * 98, "#" * 100]
    source = '{% from "map/terrain.html" import map, token %}'
    source += "{% call map(rows) %}{{ token(name, 1, 2) }}{% endcall %}"
    svg = _templates.from_string(source).render(rows=rows, name="<b>")
    assert len(svg) < 30_000
    assert all(each in svg for each in (">CV</text>", ">100</text>", "&lt;b&gt;"))
    assert "style" not in svg
