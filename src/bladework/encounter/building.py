"""From an encounter's keys and values to a fight. Nothing here touches a file."""

import json
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from difflib import get_close_matches
from itertools import count
from typing import Any

from msgspec import Struct, structs

from bladework.encounter.creatures import read_fighter
from bladework.encounter.entrants import entrant, fighter_type
from bladework.encounter.games import game, game_names
from bladework.encounter.house_rules import HouseRules, layered
from bladework.encounter.maps import placed, read_map
from bladework.encounter.overrides import EVERYONE, Override, override
from bladework.encounter.reading import Reader, keyed, nested, refuse_key, table
from bladework.encounter.sides import doubt, mistaken_for, slips
from bladework.encounter.swaps import without_stale_figures
from bladework.engine import limits
from bladework.engine.errors import BadInput, within
from bladework.engine.fight import Entrant, Fight
from bladework.engine.grid.board import BattleMap
from bladework.engine.names import find, listed, slug
from bladework.engine.shapes import Shape, shape_of
from bladework.engine.system import AnySystem

KEYS = (
    "system",
    "title",
    "notes",
    "party",
    "sides",
    "rules",
    "map",
    "fighters",
    "roster",
    "house_rules",
    "version",
    "$schema",
)
VERSION = 1
"""Of the files of a kept party, monster or evening."""

_TEXT = Shape("text")


def system_of(encounter: Mapping[str, Any]) -> AnySystem:
    if "system" not in encounter:
        raise BadInput(f"system is missing. Name one of {listed(game_names(), 'or')}.")
    with within("system"):
        return game(Reader({}).read(encounter["system"], _TEXT))


def check_version(keys: Mapping[str, Any]) -> None:
    with within("version"):
        version = Reader({}).read(keys.get("version", VERSION), Shape("whole", low=1))
    if version > VERSION:
        raise BadInput(
            f"it is from a newer Bladework (version {version}; this one reads {VERSION}). Upgrade to open it."
        )


def build(encounter: Mapping[str, Any], sets: Sequence[str | Override] = ()) -> Fight:
    """The fight that an encounter describes, with any `--set` overrides."""
    encounter = keyed(encounter, KEYS)
    check_version(encounter)
    for key in ("roster", "house_rules"):
        if key in encounter:
            raise BadInput(
                f"{key} names another file, which cannot be opened from here. Copy its contents in."
            )
    overrides = overrides_of(sets)
    rules = rules_in_force(encounter, [each for each in overrides if each.of_rules])
    fighters = _fighters(
        encounter.get("fighters", []), rules, [each for each in overrides if not each.of_rules]
    )
    sides: dict[str, str] = {}
    entrants = tuple(
        entrant(each.keys, sides.setdefault(slug(each.keys.side), each.keys.side), each.group, rules)
        for each in fighters
    )
    if len(sides) < 2:
        raise BadInput("a fight needs [[fighters]] on at least two sides.")
    _check_sides(entrants, encounter)
    party, title = party_of(encounter, list(sides.values())), title_of(encounter)
    fight = rules.fight([with_names_spelled(each, entrants) for each in entrants], title, party)
    battle_map = map_of(encounter, rules)
    for each in fighters:
        _check_place(each, bool(battle_map))
    if not battle_map:
        return fight
    on_map = placed(fight.entrants, [each.keys.at for each in fighters], battle_map, rules.system)
    return structs.replace(fight, entrants=tuple(on_map), map=battle_map)


def overrides_of(sets: Sequence[str | Override]) -> list[Override]:
    overrides = []
    for each in sets:
        with within(f"--set {each}"):
            overrides.append(override(each) if isinstance(each, str) else each)
    return overrides


def map_of(encounter: Mapping[str, Any], rules: HouseRules) -> BattleMap | None:
    written = keyed(encounter, KEYS).get("map")
    with within("map", "map"):
        return None if written is None else read_map(written, rules.system, **rules.map_switches)


def check_place(fighter: Any, rules: HouseRules, mapped: bool) -> None:
    """Refuses a square where there is no map, and feet where there is, for one who joins a fight."""
    _check_place(_fighters([fighter], rules, ())[0], mapped)


def _check_place(fighter: "_Written", mapped: bool) -> None:
    keys = fighter.keys
    with within(keys.name):
        if mapped and (keys.position or "position" in map(slug, fighter.written)):
            refuse_key(
                "position", 'this is for play without a map. Give a square instead, such as at = "C4".'
            )
        if not mapped and (keys.at or keys.facing):
            refuse_key(
                "at" if keys.at else "facing",
                "the encounter has no [map]. Add one, or give `position` in feet.",
            )


def with_names_spelled(fighter: Entrant, everyone: Sequence[Entrant]) -> Entrant:
    """The same, once its leader and the foe that it prefers have been looked up."""

    def spelled(name: str, what: str, allied: bool) -> str:
        named = (each for each in everyone if (each.side == fighter.side) is allied)
        return find(name, [name for each in named for name in (each.group, each.name) if name], what)

    with within(fighter.name):
        if fighter.prefers:
            with within("prefers", "prefers"):
                fighter = structs.replace(fighter, prefers=spelled(fighter.prefers, "foe", False))
        if (morale := fighter.morale) and morale.leader:
            with within("morale", "morale"), within("leader", "leader"):
                leader = spelled(morale.leader, "ally", True)
            fighter = structs.replace(fighter, morale=structs.replace(morale, leader=leader))
    return fighter


def title_of(encounter: Mapping[str, Any]) -> str:
    with within("title"):
        return str(Reader({}).read(encounter.get("title", ""), _TEXT))


def party_of(encounter: Mapping[str, Any], sides: Sequence[str]) -> str:
    """The side that people play: the one that the encounter names, or else the first."""
    with within("party"):
        return find(Reader({}).read(keyed(encounter, KEYS).get("party", sides[0]), _TEXT), sides, "side")


def sides_meant(encounter: Mapping[str, Any]) -> tuple[str, ...]:
    """The sides that the encounter vouches for, however like another each may be."""
    encounter = keyed(encounter, KEYS)
    with within("sides"):
        meant = Reader({}).read(encounter.get("sides", ()), Shape("list", items=(_TEXT,)))
    return (*meant, str(encounter.get("party", "")))


def _check_sides(entrants: Sequence[Entrant], encounter: Mapping[str, Any]) -> None:
    # Copies count once, since their side was typed once.
    written = {(each.group or each.name, each.side): None for each in entrants}
    mistyped = slips([side for _, side in written], sides_meant(encounter))
    for name, side in written:
        if like := mistyped.get(slug(side)):
            both = json.dumps([like, side], ensure_ascii=False)
            raise BadInput(
                f"{name}: side: {doubt(side, like)} If both are meant, put sides = {both} at the top."
            )


def rules_in_force(encounter: Mapping[str, Any], overrides: Sequence[Override] = ()) -> HouseRules:
    """The rules as they would be with each override written into the file."""
    rules, changes = HouseRules(system_of(encounter)), encounter.get("rules", {})
    with within("rules"):
        rules.apply(changes)
    for each in overrides:
        with within(f"--set {each.text}"):
            rules.apply(change := layered(_from_bestiary(each, rules), nested(each.path[1:], each.value)))
        changes = layered(changes, change)
    if overrides:
        rules = HouseRules(rules.system)
        with within("rules"):
            rules.apply(changes)
    with within("rules"):
        rules.check()
    return rules


def _from_bestiary(change: Override, rules: HouseRules) -> dict[str, Any]:
    """An override of a power or condition that only the bestiary defines starts from that one."""
    _, key, name = (*map(slug, change.path), "")[:3]
    known = rules.definitions.get(key)
    stocked = known and name not in known.defined and name in known.stock
    if known and not stocked and name not in known.defined and change.path[3:] not in ((), ("based_on",)):
        # A slip in spelling would make a power that nobody has, and leave the one meant as it was.
        for near in get_close_matches(name[:60], [*known.defined, *known.stock], n=1, cutoff=0.85):
            whole = f"rules.{key}.{name[:60]}={{ ... }}"
            raise BadInput(
                f"did you mean {near!r}? For a new {known.what} of this name, set it whole: {whole}"
            )
    return {key: {name: {"based_on": name}}} if stocked else {}


def entrants_of(fighter: Any, rules: HouseRules, overrides: Sequence[Override] = ()) -> list[Entrant]:
    """One written fighter, or its copies, ready to join a fight under these rules."""
    return all_entrants([fighter], rules, overrides)


def all_entrants(fighters: Any, rules: HouseRules, overrides: Sequence[Override] = ()) -> list[Entrant]:
    found = _fighters(fighters, rules, overrides)
    return [entrant(each.keys, each.keys.side, each.group, rules) for each in found]


def patched(fighters: Any, rules: HouseRules, overrides: Sequence[Override]) -> list[tuple[Any, list[Any]]]:
    """For each entrant: the fighter as it is written, and the tables of changes that overrides make to it."""
    return [(each.written, each.patches) for each in _fighters(fighters, rules, overrides)]


def keys_of(fighters: Any, rules: HouseRules, overrides: Sequence[Override] = ()) -> list[Any]:
    """For each entrant: all its keys as the game's `fighter_type`, with its creature's and the overrides'."""
    return [each.keys for each in _fighters(fighters, rules, overrides)]


def check_side(side: str, fight: Fight, encounter: Mapping[str, Any]) -> None:
    """Refuses a side that seems mistyped, for one who joins a fight under way."""
    if like := mistaken_for(side, [*fight.sides, *sides_meant(encounter)]):
        refuse_key("side", f"{doubt(side, like)} A new side needs a name that is less like it.")


class _Written(Struct):
    """A fighter on its way from the file to a sheet."""

    keys: Any
    group: str = ""
    patches: list[Any] = []
    """What overrides have made of it."""
    written: Mapping[str, Any] = {}


def _fighters(raw: Any, rules: HouseRules, overrides: Sequence[Override]) -> list[_Written]:
    if not isinstance(raw, list | tuple):
        raise BadInput("fighters: write each one under its own [[fighters]], with double brackets.")
    _check_count(len(raw))
    shape, reader = shape_of(fighter_type(rules.system)), Reader(rules.equipment)

    def read(written: Mapping[str, Any]) -> Any:
        return read_fighter(written, rules.system, reader)

    fighters = []
    for number, each in enumerate(raw, start=1):
        with within(_called(each, number)):
            if "from" in map(slug, table(each)):
                refuse_key("from", "this names another file, which cannot be opened from here.")
            fighters.append(_Written(read(table(each)), written=each))

    def apply(change: Override) -> None:
        with within(f"--set {change.text}"):
            try:
                name, patch = change.aimed(
                    name for each in fighters for name in (each.group, each.keys.name) if name
                )
            except BadInput:
                if change.optional:
                    return
                raise
            for fighter in fighters:
                if name == EVERYONE or slug(name) in (slug(fighter.keys.name), slug(fighter.group)):
                    with within(fighter.keys.name):
                        if change.of_entry:
                            fighter.written = layered(fighter.written, {**patch, "name": fighter.keys.name})
                            fighter.keys = read(fighter.written)
                        else:
                            fighter.keys = reader.read(patch, shape, fighter.keys)
                            fighter.patches.append(patch)

    for change in overrides:
        if change.of_entry:
            apply(change)
    _check_count(sum(each.keys.count for each in fighters))
    fighters = list(_numbered(fighters))
    unchanged = [each.keys for each in fighters]
    for change in overrides:
        if not change.of_entry:
            apply(change)
    # A figure that an override gives is never stale, so all are applied again over the cleared sheet.
    for fighter, keys in zip(fighters, unchanged, strict=True):
        if fighter.patches:
            fighter.keys = without_stale_figures(keys, fighter.keys, shape, rules.system)
        for patch in fighter.patches:
            fighter.keys = reader.read(patch, shape, fighter.keys)
    if len({slug(each.keys.name) for each in fighters}) < len(fighters):
        raise BadInput("--set gives two fighters one name.")
    return fighters


def _called(raw: Any, number: int) -> str:
    keys = raw.items() if isinstance(raw, Mapping) else ()
    given = {slug(key): value for key, value in keys}
    name = given.get("name", given.get("creature"))
    return name[:60] if isinstance(name, str) and name.strip() else f"fighter {number}"


def _check_count(fighters: int) -> None:
    if fighters > limits.FIGHTERS:
        raise BadInput(f"{fighters:,} fighters pass the limit of {limits.FIGHTERS}.")


def _numbered(fighters: Sequence[_Written]) -> Iterator[_Written]:
    """Every copy on its own. Those who would share a name get numbers."""
    copies = Counter(slug(each.keys.name) for each in fighters for _ in range(each.keys.count))
    numbers = {name: count(1) for name in copies}
    for fighter in fighters:
        name = fighter.keys.name
        if copies[slug(name)] == 1:
            yield fighter
            continue
        free = (
            f"{name} {number}" for number in numbers[slug(name)] if slug(f"{name} {number}") not in copies
        )
        for _ in range(fighter.keys.count):
            yield _Written(structs.replace(fighter.keys, name=next(free)), name, written=fighter.written)
