"""Where a draft's fighters stand: on its map, on a ready one, or back on the line."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from msgspec import Struct, structs

from bladework.encounter.building import all_entrants, entrants_of
from bladework.encounter.house_rules import HouseRules
from bladework.encounter.maps import placed
from bladework.encounter.mistakes import MOST_MISTAKES, sift
from bladework.encounter.written import Written, copies
from bladework.engine import BadInput, slug
from bladework.engine.fight import Entrant
from bladework.engine.grid.board import SQUARE, BattleMap, Board, Squares, board_of, each_square
from bladework.web.pages.builder.drafts import name_of
from bladework.web.pages.builder.ready_maps import READY

_STARTS = ((0.25, 0.5), (0.75, 0.5), (0.5, 0.15), (0.5, 0.85))
"""For each side in turn, as shares of the map's width and height."""


class Copy(Struct, frozen=True):
    """One fighter, or one of its copies."""

    owner: int
    """Its place among the draft's fighters."""
    entrant: Entrant
    at: str
    size: int
    side: int
    """0 for the party, and then the other sides in order."""


class Misplaced(Struct, frozen=True):
    copy: Copy
    problem: str
    instead: str
    """A square that would do, if there is one."""


class Placing(Struct, frozen=True):
    standing: list[Copy]
    """Each entrant's position is its square."""
    misplaced: list[Misplaced]


def copies_of(draft: Written, rules: HouseRules) -> list[Copy]:
    """Whatever else is wrong with a fighter, it keeps its place."""
    sound: dict[int, Written] = {}
    for owner, fighter in enumerate(draft["fighters"]):
        lent = {"name": name_of(fighter, rules) or "?", "side": "?"}
        if found := sift(fighter, lambda rest: entrants_of(lent | rest, rules) and lent | rest).rest:  # noqa: B023
            sound[owner] = found
    if not rules.system.map_rules:
        return []
    try:
        entrants = all_entrants(list(sound.values()), rules)
    except BadInput:
        return []
    owners = [owner for owner, fighter in sound.items() for _ in range(copies(fighter))]
    sides = [slug(each.side) for each in entrants]
    party = slug(str(draft.get("party", sides[0] if sides else "")))
    order = list(dict.fromkeys([party, *sides]))
    return [
        Copy(
            owner,
            structs.replace(entrant, side=side),
            str(sound[owner].get("at", "")).strip(),
            rules.system.map_rules.footprint(entrant.sheet),
            order.index(side),
        )
        for owner, entrant, side in zip(owners, entrants, sides, strict=True)
    ]


def placing(copies: Sequence[Copy], battle_map: BattleMap, rules: HouseRules) -> Placing:
    """As the fight would place them, but leaving out each one that it refuses, and going on."""
    standing: list[Copy] = []
    refused: list[tuple[Copy, str]] = []
    while copies and len(refused) < MOST_MISTAKES:
        try:
            entrants = placed(
                [each.entrant for each in copies], [each.at for each in copies], battle_map, rules.system
            )
        except BadInput as error:
            culprit = copies[int(error.path[0])]
            refused.append((culprit, error.problem))
            # Allies who had no square of their own were counting on this one's.
            copies = [each for each in copies if each.owner != culprit.owner]
            if not any(each.at for each in copies if each.side == culprit.side):
                copies = [each for each in copies if each.side != culprit.side]
        else:
            standing = [structs.replace(each, entrant=at) for each, at in zip(copies, entrants, strict=True)]
            break
    board, taken, misplaced = board_of(battle_map.rows), 0, []
    for each in standing:
        taken |= board.body(each.entrant.position, each.size)
    for copy, problem in refused:
        square = _free_square(board, copy, taken)
        taken |= 0 if square is None else board.body(square, copy.size)
        misplaced.append(Misplaced(copy, problem, "" if square is None else board.name(square)))
    return Placing(standing, misplaced)


def _free_square(board: Board, copy: Copy, taken: Squares) -> int | None:
    """Near its own square or else its side's start, in the largest stretch of open ground."""
    starts = next((each.starts for each in READY.values() if each.rows == board.rows), ())
    across, down = _STARTS[copy.side % len(_STARTS)]
    usual = int(across * board.width), int(down * board.height)
    x, y = starts[copy.side] if copy.side < len(starts) else usual
    with suppress(BadInput):
        x, y = board.x[own := board.square(copy.at)], board.y[own]
    ground = max(board.parts(board.open), key=int.bit_count, default=0)
    free = each_square(board.fitting(ground & ~taken, copy.size))
    return min(free, key=lambda at: ((board.x[at] - x) ** 2 + (board.y[at] - y) ** 2, at), default=None)


def on_ready_map(draft: Written, rows: tuple[str, ...], rules: HouseRules) -> Written:
    """Each side gathers at its start. Every fighter gets a square, so that moving one moves no other."""
    battle_map, board = BattleMap(rows), board_of(rows)
    copies = [structs.replace(each, at="") for each in copies_of(draft, rules)]
    squares = {each.copy.owner: each.instead for each in placing(copies, battle_map, rules).misplaced}
    copies = [structs.replace(each, at=squares.get(each.owner, "")) for each in copies]
    for each in placing(copies, battle_map, rules).standing:
        squares.setdefault(each.owner, board.name(each.entrant.position))
    fighters = [
        _without(fighter, "position", "at", "facing") | ({"at": squares[at]} if squares.get(at) else {})
        for at, fighter in enumerate(draft["fighters"])
    ]
    return {**draft, "map": {"rows": "\n".join(rows) + "\n"}, "fighters": fighters}


def off_the_map(
    draft: Written, battle_map: BattleMap | None, before: Mapping[str, Any], rules: HouseRules
) -> Written:
    """`before` has each one's position from before the map, or None, by name. One who is new takes an
    ally's. If a whole side is new, the positions are measured off the map instead."""
    fighters = [_without(each, "at", "facing") for each in draft["fighters"]]
    names, sides = [name_of(each, rules) for each in fighters], [slug(str(e.get("side"))) for e in fighters]
    of_side = {side: before[name] for name, side in zip(names, sides, strict=True) if name in before}
    if of_side.keys() == set(sides):
        feet = {at: before.get(name, of_side[sides[at]]) for at, name in enumerate(names)}
    else:
        feet = _along_a_line(draft, battle_map, rules) if battle_map and rules.system.uses_positions else {}
    fighters = [
        each if feet.get(at) is None else {"position": feet[at]} | each for at, each in enumerate(fighters)
    ]
    return {**_without(draft, "map"), "fighters": fighters}


def _along_a_line(draft: Written, battle_map: BattleMap, rules: HouseRules) -> dict[int, int]:
    board, standing = board_of(battle_map.rows), placing(copies_of(draft, rules), battle_map, rules).standing
    if not standing:
        return {}
    lines = (
        {each.owner: axis[each.entrant.position] for each in reversed(standing)}
        for axis in (board.x, board.y)
    )
    line = max(lines, key=lambda line: max(line.values()) - min(line.values()))
    return {owner: SQUARE * (at - min(line.values())) for owner, at in line.items()}


def _without(table: Written, *keys: str) -> Written:
    return {key: value for key, value in table.items() if key not in keys}
