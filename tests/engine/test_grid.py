"""The map's geometry, against plain searches and hand-worked cases."""

import heapq
from itertools import product
from random import Random

import pytest

from bladework.engine.grid.bearings import FACINGS, bearing
from bladework.engine.grid.board import board_of, each_square, in_squares
from bladework.engine.grid.drawing import drawn, tokens
from bladework.engine.grid.items import drop_item, go_to_item, items_near
from bladework.engine.grid.sight import line_of_fire, sees
from bladework.engine.played import PlayedTable
from tests.conformance.mapped import on_map, open_field, random_rows, soldier


def table_on(rows, *places, **keys):
    """Red is at the first square, and blue at the others."""
    fighters = [soldier(f"F{number}", "blue" if number else "red", at) for number, at in enumerate(places)]
    return PlayedTable(on_map("trollslayers", rows, fighters[0] | keys, *fighters[1:]))


def dijkstra(rows, start):
    def free(x, y):
        return 0 <= y < len(rows) and 0 <= x < len(rows[0]) and rows[y][x] not in "#_"

    costs, queue = {}, [(0, start)]
    while queue:
        cost, (x, y) = heapq.heappop(queue)
        if (x, y) not in costs:
            costs[x, y] = cost
            for across, down in product((-1, 0, 1), repeat=2):
                if free(x + across, y + down) and (free(x + across, y) or free(x, y + down)):
                    heapq.heappush(
                        queue, (cost + 1 + (rows[y + down][x + across] in ",o"), (x + across, y + down))
                    )
    return costs


@pytest.mark.parametrize("seed", range(10))
def test_walking_costs_agree_with_a_plain_search(seed):
    board = board_of(tuple(random_rows(Random(seed), 12, 9)))
    start = next(each_square(board.open))
    fronts = enumerate(board.steps(1 << start, board.open, board.slow[1]))
    found = {(board.x[at], board.y[at]): cost for cost, front in fronts for at in each_square(front)}
    assert found == dijkstra(board.rows, (board.x[start], board.y[start]))


@pytest.mark.parametrize("seed", range(4))
def test_sight_is_mutual_and_agrees_with_points_along_the_line(seed):
    board = board_of(tuple(row.replace(",", "#") for row in random_rows(Random(seed), 8, 6)))
    for one, other in product(each_square(board.open), repeat=2):
        (x, y), (across, down) = (
            (board.x[one], board.y[one]),
            (board.x[other] - board.x[one], board.y[other] - board.y[one]),
        )

        def walled(shift):
            # A line through a corner is blocked only if it is blocked on both sides of the corner.
            for part in (step / 401 for step in range(401)):
                at_x, at_y = x + 0.5 + across * part - shift * down, y + 0.5 + down * part + shift * across  # noqa: B023
                yield board.rows[int(at_y)][int(at_x)] == "#"

        seen = sees(board, one, 1, other, 1)
        assert seen == sees(board, other, 1, one, 1)
        if not any(walled(0.004)) or not any(walled(-0.004)):
            assert seen
        elif any(walled(0)):
            assert not seen


@pytest.mark.parametrize(
    ("rows", "quarters"),
    [
        (["A.....B"], 0),
        (["Ao....B"], 0),
        (["A..o..B"], 1),
        (["A....oB"], 2),
        (["A..#..B"], 4),
        (["A......", "....#B."], 4),
        (["A......", ".......", ".......", "..#B..."], 1),
    ],
)
def test_cover(rows, quarters):
    marks = " ".join(rows)
    board = board_of(tuple(row.replace("A", ".").replace("B", ".") for row in rows))
    assert line_of_fire(board, marks.index("A"), 1, marks.index("B"), 1)[1] == quarters


def test_feet_move_a_fighter_by_the_nearest_whole_number_of_squares():
    assert [in_squares(feet) for feet in (0, 2, 3, 7, 8, 30)] == [0, 0, 1, 1, 2, 6]


def test_three_squares_are_the_rear_and_two_are_the_sides():
    ring = ["B1", "C1", "C2", "C3", "B3", "A3", "A2", "A1"]
    table = table_on(open_field(3, 3), "B2", *ring, facing="north")
    arcs = [table.ground.arc(each, table.fighters[0]) for each in table.fighters[1:]]
    assert arcs == ["front", "front", "side", "rear", "rear", "rear", "side", "front"]
    assert [FACINGS[bearing((0, 0), to)] for to in ((5, 2), (5, 3), (-1, -9))] == [
        "east",
        "south-east",
        "north",
    ]


def test_allies_may_be_passed_and_foes_may_not():
    for side, feet in (("red", 15), ("blue", 10**6)):
        fighters = soldier("A", "red", "A1"), soldier("B", side, "C1"), soldier("C", "blue", "E1")
        table = PlayedTable(on_map("trollslayers", ["....."], *fighters))
        assert table.ground.way(table.fighters[0], table.fighters[2], 5) == feet


def test_a_route_goes_round_rough_ground_and_lists_its_squares():
    table = table_on([".,,,..", "......"], "A1", "F1")
    mover, foe = table.fighters
    route = table.grid.route(mover, foe, 30, 5)
    assert [table.grid.board.name(at) for at in table.grid.walking.path(mover, route)] == [
        "A1",
        "B2",
        "C2",
        "D2",
        "E1",
    ]
    assert route.feet == 20


def test_room_and_what_is_behind():
    table = table_on(["###", "...", "..."], "B2", "B3")
    one, other = table.fighters
    assert (table.ground.room(one), table.ground.behind(one, other), table.ground.behind(other, one)) == (
        0.5,
        "#",
        "edge",
    )


def test_a_dropped_item_stops_at_a_wall_and_anyone_can_walk_to_it():
    table = table_on(["....#...", "........"], "A1", "H2")
    owner, other = table.fighters
    assert table.grid.board.name(drop_item(table.grid, owner, 0, 30, FACINGS.index("east"))) == "D1"
    assert not items_near(table.grid, other, 10)
    (lying,) = items_near(table.grid, other, 15)
    assert (lying.owner, go_to_item(table.grid, other, lying, 30), table.ground.where(other)) == (
        owner,
        15,
        "E2",
    )


def test_a_map_in_text():
    table = table_on(["..#", ".o."], "A1", "C2")
    assert drawn(table.grid.board, dict(zip(table.fighters, ["Hi", "g1"], strict=True))) == [
        "  A  B  C",
        "1 Hi .  #",
        "2 .  o  g1",
    ]
    assert tokens(["Hild", "Hilda", "Goblin 1", "Gnoll 1", "\u738b"]) == ["Hi", "Hl", "g1", "Gn", "Xa"]


def test_the_angle_between_two_fighters():
    table = table_on(open_field(5, 5), "C3", "E3", "E1", "C5", "A3")
    watcher, east, *others = table.fighters
    assert [table.grid.angle(watcher, east, each) for each in others] == [45, 90, 180]


def test_directions_run_from_straight_back_to_straight_at_the_pusher():
    table = table_on(open_field(5, 5), "C3", "B3")
    first, *_, last = ways = [FACINGS[each] for each in table.grid.directions(*table.fighters)]
    assert (first, last, sorted(ways)) == ("east", "west", sorted(FACINGS))
