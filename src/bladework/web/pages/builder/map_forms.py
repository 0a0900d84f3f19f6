"""The builder's map: the drawing that is painted on, and its mistakes."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any

from msgspec import Struct, structs

from bladework.encounter.house_rules import HouseRules
from bladework.encounter.images import image_in
from bladework.encounter.maps import read_map, tidy_row
from bladework.encounter.written import Written
from bladework.engine import BadInput, limits
from bladework.engine.fighter import AnyFighter
from bladework.engine.grid.board import FLOOR, MARKS, BattleMap, Board, board_of
from bladework.engine.grid.drawing import tokens
from bladework.engine.played import PlayedTable
from bladework.journal.kept_images import KeptImages
from bladework.web.pages.builder.drafts import name_of
from bladework.web.pages.builder.placing import Misplaced, copies_of, placing
from bladework.web.pages.terrain import Cell


class Token(Struct, frozen=True):
    name: str
    short: str
    cell: Cell
    size: int
    side: int
    facing: int | None = None
    owner: int | None = None
    """Its place among the draft's fighters."""
    later: bool = False


class Chip(Struct, frozen=True):
    """The button that picks one of the draft's fighters to place."""

    name: str
    side: int
    where: str


class Canvas(Struct, frozen=True):
    rows: tuple[str, ...]
    """Always a rectangle within the limit, however wrongly they are written."""
    image: str
    tokens: list[Token]
    chips: list[Chip] = []
    faults: list[Cell] = []


def has_map(draft: Written) -> bool:
    return isinstance(draft.get("map"), dict)


def rows_text(draft: Written) -> str:
    rows = draft["map"].get("rows", "")
    return "\n".join(map(str, rows)) if isinstance(rows, list) else str(rows)


def sound_map(draft: Written, rules: HouseRules) -> BattleMap | BadInput:
    """The map as the fight would read its rows, or else what is wrong with them."""
    written: Any = draft.get("map")
    if has_map(draft):
        written = {key: value for key, value in written.items() if key == "rows"}
    try:
        return read_map(written, rules.system)
    except BadInput as error:
        return error


def misplaced(draft: Written, battle_map: BattleMap, rules: HouseRules) -> list[Misplaced]:
    return placing(copies_of(draft, rules), battle_map, rules).misplaced


def canvas(draft: Written, rules: HouseRules, images: KeptImages) -> Canvas:
    lines = [tidy_row(line)[: limits.MAP] for line in rows_text(draft).splitlines() if line.strip()]
    lines = lines[: limits.MAP] or [FLOOR]
    rows = tuple(line.ljust(max(map(len, lines)), FLOOR) for line in lines)
    readable = BattleMap(tuple("".join(mark if mark in MARKS else FLOOR for mark in row) for row in rows))
    board, found, copies = board_of(readable.rows), sound_map(draft, rules), copies_of(draft, rules)
    where = placing(copies, readable, rules)
    drawn, problems = [], [str(found.problem)] if isinstance(found, BadInput) else []
    shorts = dict(zip(names := [each.entrant.name for each in copies], tokens(names), strict=True))
    if where.standing:
        fight = rules.fight([each.entrant for each in where.standing])
        table = PlayedTable(structs.replace(fight, map=readable))
        for each, fighter in zip(where.standing, table.fighters, strict=True):
            token = token_of(fighter, shorts[each.entrant.name], each.side, board)
            drawn.append(structs.replace(token, owner=each.owner, later=each.entrant.arrives > 1))
    for wrong in where.misplaced:
        copy, name = wrong.copy, wrong.copy.entrant.name
        problems.append(copy.at)
        drawn += [
            Token(name, shorts[name], cell, copy.size, copy.side, owner=copy.owner)
            for cell in _cells([copy.at], board)
        ]
    sides = {each.owner: each.side for each in copies}
    squares = {each.owner: board.name(each.entrant.position) for each in reversed(where.standing)}
    chips = [
        Chip(name_of(fighter, rules) or f"Fighter {at + 1}", sides.get(at, 1), squares.get(at, ""))
        for at, fighter in enumerate(draft["fighters"])
    ]
    image = f"/api/{image_in(draft)}" if images.path(image_in(draft)) else ""
    return Canvas(rows, image, drawn, chips, _cells(problems, board))


def token_of(fighter: AnyFighter, short: str, side: int, board: Board) -> Token:
    at = fighter.status.position
    return Token(
        fighter.name, short, (board.x[at], board.y[at]), fighter.footprint, side, fighter.status.facing
    )


def _cells(texts: Iterable[str], board: Board) -> list[Cell]:
    """The square that each text begins with, if it is on the map."""
    squares: list[int] = []
    for text in texts:
        with suppress(BadInput):
            squares += map(board.square, re.findall(r"^[A-Za-z]+ ?\d+", text))
    return [(board.x[each], board.y[each]) for each in squares]


def tokens_of(fighters: Sequence[AnyFighter], party: str, board: Board) -> list[Token]:
    """For a fight under way."""
    sides = list(dict.fromkeys([party, *(each.side for each in fighters)]))
    shorts = tokens([each.name for each in fighters])
    return [
        token_of(each, short, sides.index(each.side), board)
        for each, short in zip(fighters, shorts, strict=True)
        if each.fighting
    ]
