"""Where a carried party stands on a map that gives its side no square."""

from contextlib import suppress
from itertools import islice

from bladework.encounter.building import entrants_of, map_of
from bladework.encounter.written import Written, house_rules, tidied, with_fighters
from bladework.engine import BadInput, slug
from bladework.engine.grid.board import board_of

FARTHEST = 12
"""The squares that the foes would have to walk to it, if the map is so large."""


def with_party_placed(written: Written, party: str) -> Written:
    """Its first member is put well away from the foes, by a way in if one is there. The rest stand by."""
    rules, sheets = house_rules(written), list(map(tidied, written["fighters"]))
    own = [place for place, each in enumerate(sheets) if slug(str(each.get("side"))) == slug(party)]
    battle_map, on_map = map_of(written, rules), rules.system.map_rules
    if not (battle_map and on_map and own) or any(sheets[place].get("at") for place in own):
        return written
    board, foes = board_of(battle_map.rows), 0

    def size(sheet: Written) -> int:
        return on_map.footprint(entrants_of(sheet, rules)[0].sheet)

    for sheet in sheets:
        # Building the encounter says what is wrong with it, and where.
        with suppress(BadInput):
            foes |= board.body(board.square(str(sheet.get("at"))), size(sheet))
    free = board.fitting(board.open & ~foes, size(sheets[own[0]]))
    walks = [each & free for each in islice(board.steps(foes, board.open), FARTHEST + 1)]
    if not (places := next(filter(None, reversed(walks)), free)):
        return written
    sheets[own[0]]["at"] = board.name((places & board.exits or places).bit_length() - 1)
    return with_fighters(written, sheets)
