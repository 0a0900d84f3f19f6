"""Maps of our own making to start from. `1` is where the party starts and `2` where its foes do, on floor."""

from typing import Literal

from msgspec import Struct

from bladework.engine.grid.board import FLOOR
from bladework.web.pages.terrain import Cell

ReadyName = Literal["blank", "door", "corridor", "bridge", "tavern", "clearing", "ford"]


class ReadyMap(Struct, frozen=True):
    text: str
    rows: tuple[str, ...]
    starts: tuple[Cell, ...]


def _ready(text: str, drawing: str) -> ReadyMap:
    rows = drawing.split()
    starts = tuple((row.index(side), y) for side in "12" for y, row in enumerate(rows) if side in row)
    return ReadyMap(text, tuple(row.replace("1", FLOOR).replace("2", FLOOR) for row in rows), starts)


READY: dict[ReadyName, ReadyMap] = {
    "door": _ready(
        "A guardroom with one way in",
        """
        ..............,,..
        ########...o...,,.
        #oo...?#..........
        #o.....#..........
        #......#.......o..
        #.....1......2....
        #......#..........
        #^^....#..,,......
        #^^..,o#..,,,...o.
        ########...,......
        ..................
        """,
    ),
    "corridor": _ready(
        "Two abreast, with a dark way round",
        """
        ##################
        #####??????,######
        #o..#??####.,#..o#
        #...#??####..#...#
        #...#..####..#...#
        ....1........2....
        ........,,........
        #...###..#####...#
        #...##o..__###..,#
        #oo.##o..__###.,,#
        ##################
        """,
    ),
    "bridge": _ready(
        "A narrow span over deep water",
        """
        ,,......___.....,,
        ,..o....___...o..,
        .......____.......
        .......____.......
        ......o____o......
        .....1.......2....
        .......____.......
        ......o____o......
        ^^^....___.....,,.
        ^^^^...___....,,,.
        ^^^^..____..o..,..
        """,
    ),
    "tavern": _ready(
        "Tables, a bar and a stage",
        """
        ##################
        #oo?#.......,.^^^#
        #o??#.oooo....^^^#
        #.............^^^#
        #####............#
        #....1......2.....
        #..o....oo........
        #..o..........o..#
        #.....oo..,o..o..#
        #o.........o....o#
        ########..########
        """,
    ),
    "clearing": _ready(
        "Open grass, thickets and a knoll",
        """
        ???,,,....,,,,,???
        ??,,..o.....,,,,??
        ,,,.............,,
        ,,......^^...o...,
        .......^^^^.......
        ....1..^^^^..2....
        ........^^........
        ,..o.............,
        ,,.........oo...,,
        ?,,,...##......,,?
        ??,,,..#.....,,,??
        """,
    ),
    "ford": _ready(
        "A slow crossing under a high bank",
        """
        ..,,..____...^^^^^
        ..,...____....^^^^
        ....o..____....^^^
        .......____o......
        .......,,,,.......
        ....1..,,o,..2....
        .......,,,,.......
        .......____,......
        .oo.....____,..o..
        ..o....,,____,....
        ......,,,____,,...
        """,
    ),
    "blank": _ready("To paint, or for your own image", f"{FLOOR * 18} " * 11),
}
