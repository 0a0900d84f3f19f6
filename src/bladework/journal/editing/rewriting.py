"""After a fighter is changed, the fight's encounter must still be one that could be started again."""

from contextlib import suppress

from msgspec import structs

from bladework.encounter.building import keys_of, map_of, sides_meant
from bladework.encounter.house_rules import HouseRules
from bladework.encounter.maps import placed
from bladework.encounter.revising import respelled, revised
from bladework.encounter.written import Written, house_rules, tidied, with_fighters
from bladework.encounter.written import fighters as one_by_one
from bladework.engine import BadInput, Fight, slug
from bladework.engine.grid.board import board_of
from bladework.engine.powers.definitions import Morale
from bladework.journal.editing import map_edits, renaming


def with_start_kept(fight: Fight, index: int) -> Fight:
    """The fighter's wounds, spent uses and square as it entered, so far as they fit what it now is."""
    entrant, system = fight.entrants[index], fight.system
    wounds, position = min(entrant.wounds, system.health(entrant.sheet) - 1), entrant.position
    if fight.map and system.map_rules:
        board, size = board_of(fight.map.rows), system.map_rules.footprint(entrant.sheet)
        if board.body(position, size) & ~board.inside:
            position = map_edits.nearest_free(board, 0, position, size) or 0
    used = {name: gone for name, gone in entrant.used.items() if name in fight.powers_of(entrant)}
    return fight.with_entrant(
        index, wounds=wounds, nonlethal=min(wounds, entrant.nonlethal), position=position, used=used
    )


def rewritten(written: Written, before: Fight, fight: Fight, index: int, sheet: Written) -> Written:
    """`sheet` has the fighter's new keys, without those of its start."""
    rules, old, new = house_rules(written), before.entrants[index], fight.entrants[index]
    fighters = one_by_one(written)
    first = respelled(fighters[index], fight.system)
    start = {key: first[key] for key in _OF_PLACE_AND_STATE if key in first}
    start |= {key: getattr(new, key) for key in ("wounds", "nonlethal", "used") if key in first}
    # Copies are written under one name, and numbered as the fight is built.
    name = new.name if new.name != old.name else first.get("name", old.group or old.name)
    fighters[index] = start | sheet | {"name": name}
    written = tidied(written)
    if new.name != old.name and old.group:
        _keep_numbers(fighters, fight, old.group)
    if new.side != old.side:
        written["sides"] = list(dict.fromkeys(filter(None, (*sides_meant(written), *before.sides, new.side))))
        if slug(str(written.get("party"))) not in map(slug, fight.sides):
            written.pop("party", None)
    if (new.name, new.side) != (old.name, old.side):
        _mend_references(fighters, fight, rules)
    if fight.map:
        _mend_squares(fighters, fight, written, rules)
    return with_fighters(written, fighters)


_OF_PLACE_AND_STATE = (
    "position",
    "at",
    "facing",
    "circumstances",
    "conditions",
    "surprised",
    "arrives",
    "hidden",
)


def _keep_numbers(fighters: list[Written], fight: Fight, group: str) -> None:
    """The other copies are written out by name, unless someone needs their common one."""
    if not any(group in renaming.references(each) for each in fight.entrants):
        for at, each in enumerate(fight.entrants):
            if each.group == group:
                fighters[at] = {**fighters[at], "name": each.name}


def _mend_references(fighters: list[Written], fight: Fight, rules: HouseRules) -> None:
    """A file refuses a preferred foe who is an ally, and a leader who is a foe."""
    if not any(map(renaming.references, fight.entrants)):
        return
    built = keys_of(fighters, rules)

    def spelled(name: str, side: str, allied: bool) -> str:
        called = (at for at, each in enumerate(fight.entrants) if name and name in (each.name, each.group))
        found = [at for at in called if (fight.entrants[at].side == side) is allied]
        common = any(
            slug(str(fighters[at].get("name", fighters[at].get("creature")))) == slug(name) for at in found
        )
        return name if common else built[found[0]].name if found else ""

    for at, each in enumerate(fight.entrants):
        changes: Written = {"prefers": spelled(each.prefers, each.side, False)} if each.prefers else {}
        if each.morale and each.morale.leader:
            morale = structs.replace(each.morale, leader=spelled(each.morale.leader, each.side, True))
            changes["morale"] = "none" if morale == Morale(nerve=morale.nerve) else structs.asdict(morale)
        if changes:
            fighters[at] = revised(respelled(fighters[at], fight.system), changes, rules)


def _mend_squares(fighters: list[Written], fight: Fight, written: Written, rules: HouseRules) -> None:
    """If the squares as written no longer serve, each fighter is given the nearest free one to its first."""
    first_map, map_rules = map_of(written, rules), fight.system.map_rules
    assert first_map
    assert map_rules
    kinds = (str(each.get("name", each.get("creature"))) for each in fighters)
    entrants = [structs.replace(each, group=kind) for each, kind in zip(fight.entrants, kinds, strict=True)]
    with suppress(BadInput):
        placed(entrants, [each.get("at", "") for each in fighters], first_map, fight.system)
        return
    board, taken = board_of(first_map.rows), 0
    for at, each in enumerate(entrants):
        size = map_rules.footprint(each.sheet)
        square = map_edits.nearest_free(board, taken, each.position, size)
        fighters[at] = {key: value for key, value in fighters[at].items() if key != "at"}
        if square is not None:
            fighters[at]["at"], taken = board.name(square), taken | board.body(square, size)
