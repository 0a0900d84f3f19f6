"""An encounter's `[map]`, and its fighters' squares."""

import re
from collections.abc import Sequence
from typing import Any

from msgspec import structs

from bladework.encounter.reading import keyed, refuse_key
from bladework.engine import limits
from bladework.engine.errors import BadInput, within
from bladework.engine.fight import Entrant
from bladework.engine.grid.bearings import Point, handedness, straightest
from bladework.engine.grid.board import BattleMap, Board, Squares, board_of, check_rows
from bladework.engine.names import printable
from bladework.engine.system import AnySystem

MAP_KEYS = ("rows", "image")


def read_map(raw: Any, system: AnySystem, wall_harm: str = "", drop_harm: str = "") -> BattleMap:
    if not system.map_rules:
        raise BadInput(f"{system.title} has no rules for a map.")
    keys = keyed(raw, MAP_KEYS)
    if not isinstance(keys.get("image", ""), str):
        refuse_key("image", "expected a file's name in quotes.")
    written = keys.get("rows")
    with within("rows", "rows"):
        lines = written.splitlines() if isinstance(written, str) else written
        if not isinstance(lines, list | tuple) or not all(isinstance(line, str) for line in lines):
            raise BadInput('expected the rows as text between triple quotes ("""), one row to a line.')
        rows = tuple(tidy_row(line) for line in lines if line.strip())
        check_rows(rows)
    return BattleMap(rows, wall_harm, drop_harm)


def tidy_row(line: str) -> str:
    """People indent rows, space the marks out, and type into editors that make `...` one character."""
    line = line.strip()[: 4 * limits.MAP].replace("\u2026", "...").replace("O", "o")
    return printable(line[::2] if re.fullmatch(r"(\S[ \t])+\S", line) else line)


def placed(
    entrants: Sequence[Entrant], squares: Sequence[str], battle_map: BattleMap, system: AnySystem
) -> list[Entrant]:
    """The entrants on the map. `squares` are their `at`. The first of several copies takes its square, and
    the others take the nearest free ones. So does one with no square, from that of an ally. An error's
    path begins with the entrant's index.

    Those whom the players see are placed first, so that no gap among them shows where the others are."""
    assert system.map_rules
    board, sizes = board_of(battle_map.rows), [system.map_rules.footprint(each.sheet) for each in entrants]
    anchors, places = _anchors(entrants, squares, sizes, board)
    points = [(board.centre(at, size), each) for at, size, each in zip(anchors, sizes, entrants, strict=True)]
    seen = [(point, each) for point, each in points if not _is_unseen(each)]
    taken, awaited = 0, 0
    for index, at in places.items():
        if entrants[index].arrives > 1:
            awaited |= board.body(at, sizes[index])
        else:
            taken |= board.body(at, sizes[index])
    for index in sorted(set(range(len(entrants))) - set(places), key=lambda index: _turn(entrants[index])):
        with within(entrants[index].name, index), within("at", "at"):
            barred, known = (taken | awaited, points) if _is_unseen(entrants[index]) else (taken, seen)
            places[index] = _nearest_free(board, barred, anchors[index], sizes[index], entrants[index], known)
        taken |= board.body(places[index], sizes[index])
    return [structs.replace(each, position=places[index]) for index, each in enumerate(entrants)]


def _is_unseen(entrant: Entrant) -> bool:
    return entrant.hidden or entrant.arrives > 1


def _turn(entrant: Entrant) -> tuple[bool, str, int, str]:
    """An order that owes nothing to the roster's, with `Orc 9` before `Orc 10`."""
    return _is_unseen(entrant), entrant.group or entrant.name, len(entrant.name), entrant.name


def _anchors(
    entrants: Sequence[Entrant], squares: Sequence[str], sizes: Sequence[int], board: Board
) -> tuple[list[int], dict[int, int]]:
    """The square that each is to be at or near, and those who are to be just there."""
    anchors: dict[int, int] = {}
    places: dict[int, int] = {}
    groups = set()
    for index in sorted(range(len(entrants)), key=lambda index: _is_unseen(entrants[index])):
        entrant, name = entrants[index], squares[index]
        if name:
            with within(entrant.name, index), within("at", "at"):
                anchors[index] = at = board.standing_at(name, sizes[index])
                if (entrant.group or entrant.name, at) not in groups:
                    _check_free(
                        board, at, sizes[index], entrant, [(entrants[i], places[i], sizes[i]) for i in places]
                    )
                    places[index] = at
            groups.add((entrant.group or entrant.name, at))
    leaders = {entrants[index].side: anchors[index] for index in reversed(places)}
    for index, entrant in enumerate(entrants):
        if entrant.side not in leaders:
            with within(entrant.name, index):
                refuse_key("at", 'with a map, someone on each side needs a square, such as at = "C4".')
    return [anchors.get(index, leaders[each.side]) for index, each in enumerate(entrants)], places


def _check_free(
    board: Board, at: int, size: int, entrant: Entrant, others: Sequence[tuple[Entrant, int, int]]
) -> None:
    """Those who arrive in different rounds may come in by one square."""
    for other, square, its_size in others:
        if other.arrives == entrant.arrives and (
            shared := board.body(at, size) & board.body(square, its_size)
        ):
            raise BadInput(f"{other.name} is already at {board.name(shared.bit_length() - 1)}.")


def _nearest_free(
    board: Board,
    taken: Squares,
    anchor: int,
    size: int,
    entrant: Entrant,
    points: Sequence[tuple[Point, Entrant]],
) -> int:
    free = board.fitting(board.open & ~taken, size)
    through = board.fitting(board.open, size if board.fitting(board.open, size) >> anchor & 1 else 1)
    nearest = next((each & free for each in board.steps(1 << anchor, through) if each & free), 0)
    if not nearest:
        raise BadInput(f"there is no room left for it near {board.name(anchor)}.")
    own, foes = (
        tuple((point, each.name) for point, each in points if (each.side == entrant.side) is allied)
        for allied in (True, False)
    )
    # Of squares that are equally near, those away from the foe come first.
    (x, y), count = board.centre(anchor, size), len(foes)
    behind = (
        x + count * x - sum(point[0] for point, _ in foes),
        y + count * y - sum(point[1] for point, _ in foes),
    )
    return straightest(board, nearest, size, behind, (x, y), handedness(board, own, foes))
