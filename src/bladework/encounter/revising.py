"""Changing some keys of one written fighter, as `--set` would, so that it can be written down again."""

from collections.abc import Mapping
from typing import Any

from msgspec import structs

from bladework.encounter.creatures import creature_under, read_fighter
from bladework.encounter.entrants import fighter_type
from bladework.encounter.house_rules import HouseRules
from bladework.encounter.reading import Reader, keyed, table
from bladework.encounter.swaps import without_stale_figures
from bladework.encounter.written import Written
from bladework.engine import slug
from bladework.engine.shapes import Shape, shape_of
from bladework.engine.system import AnySystem


def respelled(fighter: Mapping[str, Any], system: AnySystem) -> Written:
    """The same under the usual keys, with abbreviations written out."""
    fields = shape_of(fighter_type(system)).fields
    long = {slug(each.shape.short): each.key for each in fields if each.shape.short}
    long["full-health"] = "health"
    keys = [each.key for each in fields]
    usual = [long.get(slug(key), key) for key in table(fighter)]
    # `keyed` refuses two spellings of one key only if both reach it.
    usual = [key.upper() if key in usual[:at] else key for at, key in enumerate(usual)]
    return keyed(dict(zip(usual, fighter.values(), strict=True)), keys)


def revised(fighter: Written, changes: Written, rules: HouseRules) -> Written:
    """Both are `respelled`. A table changes only the parts that it names, and None takes a key away. Figures
    that were written for a piece of equipment go when it does."""
    system, reader = rules.system, Reader(rules.equipment)
    shape, changes = shape_of(fighter_type(system)), dict(changes)
    if "creature" in changes:
        fighter = {**fighter, "creature": changes.pop("creature") or ""}
    before, creature = read_fighter(fighter, system, reader), creature_under(fighter, system, reader)
    taken = {
        each.key: each for each in shape.fields if changes.get(each.key, 0) is None and not each.required
    }
    unwritten = {each.name: getattr(creature, each.name, each.default) for each in taken.values()}
    given = {key: value for key, value in changes.items() if key not in taken}

    def changed(keys: Any) -> Any:
        return structs.replace(reader.read(given, shape, keys), **unwritten)

    after = changed(without_stale_figures(before, changed(before), shape, system))
    found = dict(fighter)
    for field in shape.fields:
        value = getattr(after, field.name)
        if field.key in taken or (value is None and not creature):
            found.pop(field.key, None)
        elif value != getattr(before, field.name):
            found[field.key] = _written(value, field.shape, getattr(creature, field.name, None))
    return found


def _written(value: Any, shape: Shape, under: Any = None) -> Any:
    """As a file would give it. `under` is what holds for any part that a table leaves out."""
    if value is None:
        return "none"
    match shape.kind:
        case "struct":
            parts = (
                (each, getattr(value, each.name), getattr(under, each.name, each.default))
                for each in shape.fields
            )
            return {
                field.key: _written(part, field.shape, usual)
                for field, part, usual in parts
                if field.required or part != usual
            }
        case "list":
            return [_written(each, shape.items[0]) for each in value]
        case "table":
            without = dict.fromkeys(under or (), "none" if shape.names else 0)
            return without | {key: _written(each, shape.items[0]) for key, each in value.items()}
        case "word":
            return next(word for word, meant in shape.words.items() if meant == value)
        case _:
            return value
