"""An encounter that is being edited. It may be wrong in any way, and none of it is ever thrown away."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cache
from typing import Any

from msgspec import structs

from bladework import encounter
from bladework.campaign.keeping import OF_ITS_FIGHT
from bladework.encounter.building import entrants_of, system_of
from bladework.encounter.creatures import creature_under
from bladework.encounter.house_rules import HouseRules
from bladework.encounter.known_names import known_names
from bladework.encounter.maps import MAP_KEYS
from bladework.encounter.mistakes import Sifted, sift
from bladework.encounter.reading import Reader
from bladework.encounter.written import Written, tidied
from bladework.encounter.written import fighters as one_by_one
from bladework.engine import BadInput, find, limits, slug, tactics
from bladework.engine.fight import conditions_of
from bladework.engine.powers.definitions import HouseCondition, Power
from bladework.engine.shapes import Shape, shape_of
from bladework.engine.system import AnySystem


def known(name: Any, names: Iterable[str]) -> str | None:
    return next((each for each in names if slug(each) == slug(str(name))), None)


def meant(name: Any, names: Iterable[str]) -> str | None:
    """As `known`, but as loosely as a file is read: `battleaxe` is the battle axe."""
    with suppress(BadInput):
        return find(str(name), names, "name")
    return None


def respelled(raw: Written, keys: Sequence[str]) -> Written:
    """The same, with these keys under their usual spellings."""
    found: Written = {}
    for key, value in raw.items():
        usual = meant(key, keys)
        found[usual if usual and usual not in {*raw, *found} else key] = value
    return found


def sifted_rules(changes: Any, system: AnySystem, checked: bool = True) -> Sifted[HouseRules]:
    """Unless they are `checked`, a power is kept however little sense it makes so far."""

    def applied(rest: Any) -> HouseRules:
        rules = HouseRules(system)
        rules.apply(rest)
        if checked:
            rules.check()
        return rules

    return sift(changes, applied)


def sound_rules(draft: Written) -> HouseRules:
    """The draft's house rules, without any figure that is wrong.

    An unfinished power or condition does nothing, so that it can be named and its holder is not blamed.
    """
    system = system_of(draft)
    sifted = sifted_rules(draft.get("rules", {}), system)
    rules = sifted.rest or HouseRules(system)
    if sifted.mistakes and system.powers and (typed := sifted_rules(draft["rules"], system, False).rest):
        for name in typed.powers.powers.defined:
            if name not in rules.maneuvers:
                rules.powers.powers.defined.setdefault(name, Power())
        for name in typed.powers.conditions.defined:
            if name not in conditions_of(system):
                rules.powers.conditions.defined.setdefault(name, HouseCondition())
    return rules


def creature_of(fighter: Written, rules: HouseRules) -> Any:
    """The keys of the creature that a fighter starts from, if any, whatever else is wrong with it."""
    if not fighter.get("creature"):
        return None
    return sift(fighter, lambda rest: creature_under(rest, rules.system, Reader(rules.equipment))).rest


def name_of(fighter: Written, rules: HouseRules) -> str:
    """Its own, or else its creature's."""
    name = fighter.get("name", getattr(creature_of(fighter, rules), "name", ""))
    return name.strip() if isinstance(name, str) else ""


def tidy(written: Written, rules: HouseRules | None = None) -> tuple[Written, HouseRules]:
    """The draft with its fighters spelled as the forms spell them, under its own rules or these."""
    draft = tidied(written)
    rules, fighters = rules or sound_rules(draft), draft.get("fighters", [])
    if not isinstance(fighters, list) or not all(isinstance(each, dict) for each in fighters):
        raise BadInput("fighters: write each one under its own [[fighters]], with double brackets.")
    if len(fighters) > limits.FIGHTERS:
        raise BadInput(f"that passes the limit of {limits.FIGHTERS} fighters.")
    if not isinstance(draft.get("rules", {}), dict):
        raise BadInput("rules: expected a table of keys and values.")
    fighters = [tidy_fighter(each, rules) for each in fighters]
    if isinstance(draft.get("map"), dict):
        draft["map"] = respelled(draft["map"], MAP_KEYS)
    return {**draft, "system": rules.system.name, "fighters": fighters}, rules


def tidy_fighter(fighter: Written, rules: HouseRules) -> Written:
    system = rules.system
    neat: Written = spelled(fighter, shape_of(encounter.fighter_type(system)), rules)
    lists = {
        "circumstances": [each.name for each in system.circumstances],
        "conditions": known_names("condition", rules),
        "maneuvers": list(rules.maneuvers),
        "tactics": [*tactics.NAMES, *rules.maneuvers],
    }
    for key, names in lists.items():
        if isinstance(neat.get(key), list):
            neat[key] = [_named_as_listed(each, names) for each in neat[key]]
    base = creature_of(neat, rules)
    for key, value in tidied(fighter).items():
        if base and isinstance(value, str) and isinstance(inherited := getattr(base, key, None), dict):
            # Written as text, a table replaces the creature's. As a table, it must name what it does without.
            none = "none" if key == "resists" else 0
            if isinstance(own := neat.get(key), dict):
                neat[key] = {name: none for name in inherited if not known(name, own)} | own
    return neat


def _named_as_listed(item: Any, names: list[str]) -> Any:
    if isinstance(item, dict) and "name" in item:
        return {**item, "name": _named_as_listed(item["name"], names)}
    return (isinstance(item, str) and meant(item, names)) or item


def spelled(raw: Any, shape: Shape, rules: HouseRules) -> Any:
    """A value in its longhand, under the usual keys. What cannot be read stays as it is."""
    if isinstance(raw, str) and shape.shorthand and slug(raw) != "none":
        raw = {shape.shorthand.key: raw}
    if shape.kind == "table" and shape.names and isinstance(raw, dict):
        return {key: spelled(value, shape.items[0], rules) for key, value in raw.items()}
    if shape.kind == "struct" and isinstance(raw, dict):
        return _spelled_struct(raw, shape, rules)
    if shape.kind in ("list", "table") and isinstance(raw, dict) and _has_rows(raw, shape):
        return {key: spelled(value, shape.items[0], rules) for key, value in raw.items()}
    if shape.kind == "list":
        return _spelled_list(raw, structs.replace(shape.items[0], names=shape.names), rules)
    if shape.kind == "text" and type(raw) is int:
        return str(raw)
    if shape.kind == "text" and isinstance(raw, str) and shape.names and shape.names != "type":
        return meant(raw, known_names(shape.names, rules)) or raw
    if shape.kind == "word":
        return meant(raw, shape.words) or raw
    if shape.picks or shape.kind in ("whole", "number", "flag", "table"):
        with suppress(BadInput):
            value = Reader(rules.equipment).read(raw, shape)
            plain = not isinstance(value, dict) or all(type(each) in (int, str) for each in value.values())
            return value if plain and value is not None else raw
    return raw


def _has_rows(raw: Written, shape: Shape) -> bool:
    """Whether it changes rows of a game's table, by their names or numbers."""
    return any(map(str.isdecimal, raw)) if shape.kind == "list" else shape.items[0].kind != "whole"


def _spelled_struct(raw: Written, shape: Shape, rules: HouseRules) -> Written:
    fields = {field.key: field for field in shape.fields}
    long = {slug(field.shape.short): field for field in shape.fields if field.shape.short}
    found: Written = {}
    for key, value in raw.items():
        field = fields.get(key) or long.get(slug(key)) or fields.get(meant(key, fields) or "")
        if field and (key == field.key or field.key not in {*raw, *found}):
            found[field.key] = spelled(value, field.shape, rules)
        else:
            found[key] = value
    return found


def _spelled_list(raw: Any, item: Shape, rules: HouseRules) -> Any:
    if isinstance(raw, str):
        raw = [] if slug(raw) == "none" else [part.strip() for part in re.split("[,;]", raw) if part.strip()]
    if isinstance(raw, dict) and raw and not any(key.isdecimal() for key in raw):
        raw = [raw]
    return [spelled(each, item, rules) for each in raw] if isinstance(raw, list) else raw


@cache
def example_fighters(system: AnySystem) -> dict[str, Written]:
    """The fighters of a game's examples who need no house rule, by name. The bestiary has the creatures."""
    rules, found = HouseRules(system), {}
    for path in encounter.examples(system.name).values():
        for fighter in one_by_one(encounter.read(path)):
            with suppress(BadInput):
                entrants_of(fighter, rules)
                if "creature" not in fighter:
                    found[fighter["name"]] = {
                        key: fighter[key] for key in fighter if key == "position" or key not in OF_ITS_FIGHT
                    }
    return dict(sorted(found.items()))
