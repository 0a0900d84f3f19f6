"""A JSON Schema of encounter files, for editors and forms. It describes the usual spelling of each key."""

from collections.abc import Sequence
from typing import Any

import msgspec

from bladework.encounter.entrants import fighter_type
from bladework.encounter.house_rules import MAP_SWITCHES, ROUND_LIMIT, HouseRules, ManeuverKeys
from bladework.encounter.known_names import known_names
from bladework.engine import limits, tactics
from bladework.engine.grid.board import MARKS
from bladework.engine.powers.definitions import HouseCondition, Power
from bladework.engine.shapes import Field, Shape, shape_of
from bladework.engine.system import AnySystem

Schema = dict[str, Any]

_TYPES = {"whole": "integer", "number": "number", "flag": "boolean", "text": "string"}
_TEXT: Schema = {"type": "string"}
_FILES: Schema = {"anyOf": [_TEXT, {"type": "array", "items": _TEXT}]}
_MAP: Schema = {
    "description": "A battle map, of squares 5 feet wide",
    "type": "object",
    "required": ["rows"],
    "additionalProperties": False,
    "properties": {
        "rows": {
            "description": "One to a line: " + ", ".join(f"`{mark}` {name}" for mark, name in MARKS.items()),
            "anyOf": [_TEXT, {"type": "array", "items": _TEXT, "maxItems": limits.MAP}],
        },
        "image": {"description": "A PNG, JPEG or WebP file to lay under the grid", **_TEXT},
    },
}


def encounter_schema(systems: Sequence[AnySystem]) -> Schema:
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "Bladework encounter",
        "type": "object",
        "required": ["system"],
        "additionalProperties": False,
        "properties": {
            "$schema": _TEXT,
            "version": {"description": "Of the file's format", "const": 1},
            "system": {"enum": [system.name for system in systems]},
            "title": _TEXT,
            "notes": {"description": "Your own words, which no fight reads", **_TEXT},
            "party": {"description": "The side that people play; the first by default", **_TEXT},
            "sides": {
                "description": "Sides that are meant as spelled, though their names are alike",
                "type": "array",
                "items": _TEXT,
            },
            "roster": {"description": "Spreadsheets, or TOML or JSON files, with more fighters", **_FILES},
            "house_rules": {"description": "Files of shared house rules", **_FILES},
            "rules": {"type": "object"},
            "map": _MAP,
            "fighters": {"type": "array"},
        },
        "allOf": [
            {
                "if": {"properties": {"system": {"const": system.name}}},
                "then": {
                    "properties": {
                        "rules": rules_schema(system),
                        "fighters": {"items": _or_from_a_file(fighter_schema(system))},
                    }
                },
            }
            for system in systems
        ],
    }


def _or_from_a_file(fighter: Schema) -> Schema:
    needed = {key: fighter.pop(key) for key in ("required", "anyOf") if key in fighter}
    fighter["properties"] |= {
        "from": {"description": "A file of fighters that has its sheet", **_TEXT},
        "member": {"description": "Which of that file's fighters it is", **_TEXT},
        "id": {"description": "In a file of fighters: what it is known by, whatever its name", **_TEXT},
        "away": {"description": "In a file of fighters: it sits out every fight", "type": "boolean"},
    }
    return fighter | {"if": {"required": ["from"]}, "else": needed}


def fighter_schema(system: AnySystem) -> Schema:
    schema = _object(shape_of(fighter_type(system)).fields, system)
    keys = schema["properties"]
    maneuvers = {"type": "array", "items": {**_TEXT, "examples": [each.name for each in system.maneuvers]}}
    flags = [*(each.name for each in system.circumstances), *system.conditions]
    keys["circumstances"]["items"] |= {"examples": flags}
    keys["at"]["pattern"] = "^([A-Za-z]{1,2}[0-9]{1,3})?$"
    if system.powers:
        keys["morale"] = {"anyOf": [keys["morale"], {"const": "none"}]}
        keys["resists"]["additionalProperties"]["enum"].append("none")
        schema["required"].remove("name")
        schema["anyOf"] = [{"required": ["name"]}, {"required": ["creature"]}]
    keys["maneuvers"] |= maneuvers
    named = {"enum": list(tactics.NAMES)}
    keys["tactics"] = {"description": keys["tactics"]["description"], "anyOf": [named, maneuvers]}
    return schema


def rules_schema(system: AnySystem) -> Schema:
    schema = _object(shape_of(system.rules_type).fields, system)
    keys = schema["properties"]
    keys["round_limit"] = _schema(ROUND_LIMIT, system)
    keys |= {key: _schema(shape, system) for key, shape in MAP_SWITCHES.items()}
    common = _changes(ManeuverKeys(), system)["properties"]
    for maneuver in system.maneuvers:
        keys[maneuver.name] = {"description": maneuver.summary, **_changes(maneuver.figures, system)}
        keys[maneuver.name]["properties"] |= common
    for what, blank, most in (
        ("power", Power(), limits.POWERS),
        ("condition", HouseCondition(), limits.CONDITIONS),
    ):
        item = _changes(blank, system)
        item["properties"]["based_on"] = _schema(
            Shape("text", description=f"A {what} to start from", names=what), system
        )
        keys[f"{what}s"] = {
            "description": f"Your own {what}s, by name",
            "type": "object",
            "maxProperties": most,
            "additionalProperties": item,
        }
    for category, items in system.equipment.items():
        item = _changes(next(iter(items.values())), system)
        item["properties"]["based_on"] = {**_TEXT, "examples": list(items)}
        keys[category] = {"type": "object", "additionalProperties": item}
    schema["additionalProperties"] = {
        "description": "A new maneuver",
        "type": "object",
        "required": ["based_on"],
        "properties": {"based_on": {**_TEXT, "examples": [each.name for each in system.maneuvers]}, **common},
    }
    return schema


def _changes(figures: object, system: AnySystem) -> Schema:
    """A table that changes some of a struct's figures."""
    return _object(shape_of(type(figures)).fields, system, whole=False)


def _object(fields: Sequence[Field], system: AnySystem, whole: bool = True) -> Schema:
    keys = {field.key: _schema(field.shape, system, whole) for field in fields}
    for field in fields:
        if whole and field.default is not None:
            keys[field.key]["default"] = msgspec.to_builtins(field.default)
    required = [field.key for field in fields if field.required and whole]
    return {"type": "object", "properties": keys, "required": required, "additionalProperties": False}


def _schema(shape: Shape, system: AnySystem, whole: bool = True) -> Schema:
    inner = [_schema(item, system, whole) for item in shape.items]
    schema: Schema
    match shape.kind:
        case "dice":
            schema = {"type": ["string", "integer"], "examples": ["1d8+3"]}
        case "whole" if shape.rolled:
            schema = {"type": ["integer", "string"], "pattern": "[0-9]*[dD][0-9]+", "examples": ["2d8+4"]}
        case "word":
            schema = {"enum": [each if type(each) is int else word for word, each in shape.words.items()]}
        case "list":
            schema = {"type": "array" if whole else ["array", "object"], "items": inner[0]}
        case "table":
            schema = {"type": "object", "additionalProperties": inner[0]}
        case "either":
            schema = {"anyOf": inner}
        case "struct":
            schema = _object(shape.fields, system, whole)
            if shape.shorthand:
                schema = {"anyOf": [_schema(shape.shorthand.shape, system), schema]}
        case kind:
            schema = {"type": _TYPES[kind]}
    # House rules may add equipment, powers and more, so the known names are offered and not required.
    examples = list(system.equipment[shape.picks]) if shape.picks else None
    if shape.names and shape.kind != "table" and (names := known_names(shape.names, HouseRules(system))):
        schema.get("items", schema)["examples"] = names
    notes = {
        "description": shape.description or None,
        "minimum": shape.low,
        "maximum": shape.high,
        "maxLength": limits.TEXT_LENGTH if shape.long else None,
        "examples": examples,
    }
    return schema | {key: value for key, value in notes.items() if value is not None}
