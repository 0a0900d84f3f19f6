"""Fights on maps, in any game that can be played on one."""

from random import Random

import pytest
from msgspec import structs

from bladework import encounter
from bladework.engine.errors import BadInput
from bladework.engine.grid.board import board_of, square_name

MAPPED = [name for name in encounter.game_names() if encounter.game(name).map_rules]
every_mapped_game = pytest.mark.parametrize("game", MAPPED)


def soldier(name, side, at, **keys):
    return {"creature": "soldier", "name": name, "side": side, "at": at, **keys}


def staying(game):
    """The keys of a fighter who is awake, and keeps its place."""
    return {"tactics": [encounter.game(game).map_rules.hold]}


def on_map(game, rows, *fighters, **rules):
    return encounter.build(
        {"system": game, "map": {"rows": rows}, "fighters": list(fighters), "rules": rules}
    )


def open_field(width, height):
    return ["." * width] * height


def squares(table):
    return {each.name: table.ground.where(each) for each in table.fighters}


def random_rows(random, width, height):
    marks = "." * random.choice([8, 20]) + "##" * random.randint(0, 2) + ",o^_?"
    return ["".join(random.choices(marks, k=width)) for _ in range(height)]


def on_random_map(written, seed, tactics="default"):
    """The encounter, with its fighters scattered over a random map."""
    random = Random(seed)
    while True:
        width, height = random.randint(7, 14), random.randint(5, 10)
        fighters = [
            {key: value for key, value in each.items() if key not in ("position", "facing")}
            | {"at": square_name(random.randrange(width), random.randrange(height)), "tactics": tactics}
            for each in written["fighters"]
        ]
        rules = written.get("rules", {}) | {"round_limit": 20}
        rules |= {"wall_harm": "1d2", "drop_harm": 2} if seed % 3 == 0 else {}
        found = written | {
            "map": {"rows": random_rows(random, width, height)},
            "fighters": fighters,
            "rules": rules,
        }
        try:
            encounter.build(found)
        except BadInput as error:
            assert "at: " in str(error)  # noqa: PT017
        else:
            return found


def mirrored(fight, axis):
    """The same fight in a mirror: `x` swaps left and right, `y` top and bottom, and `xy` the two axes."""
    board = board_of(fight.map.rows)
    rows = {
        "x": [row[::-1] for row in board.rows],
        "y": board.rows[::-1],
        "xy": ["".join(column) for column in zip(*board.rows, strict=True)],
    }[axis]
    mirror, entrants = board_of(tuple(rows)), []
    for each in fight.entrants:
        x, y, size = (
            board.x[each.position],
            board.y[each.position],
            fight.system.map_rules.footprint(each.sheet),
        )
        moved = {"x": (board.width - size - x, y), "y": (x, board.height - size - y), "xy": (y, x)}[axis]
        entrants.append(structs.replace(each, position=mirror.at(*moved)))
    return structs.replace(fight, entrants=tuple(entrants), map=structs.replace(fight.map, rows=tuple(rows)))
