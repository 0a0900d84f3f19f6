"""The forms for an encounter's own powers and conditions."""

from typing import Any

from msgspec import structs

from bladework.encounter.house_rules import HouseRules
from bladework.encounter.known_names import sentence_of
from bladework.encounter.powers import Definitions
from bladework.encounter.written import Written
from bladework.engine import slug, spoken
from bladework.engine.errors import Path
from bladework.engine.powers.definitions import HouseCondition, Power
from bladework.engine.shapes import shape_of
from bladework.rulebook.fighters import length_of
from bladework.web.pages.builder.controls import Control, fields, folded, is_set, key_of
from bladework.web.pages.builder.drafts import meant, spelled
from bladework.web.pages.rendering import titled

_ORDER = (
    *("when", "target", "range", "radius", "most", "harm", "type", "armor", "heal", "condition", "rounds"),
    *("save", "save_bonus", "saved", "uses", "recharge", "consumable", "per_round"),
)
_RARER = ("text", "chance", "push", "attack", "cures", "stopped_by")
_WHEN_EMPTY = {"range": "in reach", "most": "all", "harm": "none", "heal": "none"}


def definition(path: Path, change: Written, typed: Definitions[Any], rules: HouseRules) -> Control:
    """Respells `change` in place. `typed` holds what each comes to so far, sensible or not."""
    blank = Power() if typed.what == "power" else HouseCondition()
    shape, name = shape_of(type(blank)), slug(str(path[-1]))
    others = [each for each in typed.defined if each != name]
    like = meant(change["based_on"], [*others, *typed.stock]) if "based_on" in change else None
    base = None
    if like:
        base = (HouseRules(rules.system).definitions[str(path[1])] if like == name else typed).known(like)
    tidied = spelled(change, shape, rules)
    change.clear()
    change.update(tidied)
    found = typed.defined.get(name, base or blank)
    figures = {key: value for key, value in change.items() if not (like and key == "based_on")}
    usual = {field.key: getattr(base or blank, field.name) == field.default for field in shape.fields}
    matters = _matters(found)
    parts = [
        structs.replace(
            _worded(each, found, rules),
            idle=not (matters.get(key_of(each), True) or is_set(each) or not usual[key_of(each)]),
        )
        for each in fields(shape, figures, base, path, rules)
    ]
    if isinstance(found, Power):
        parts.sort(key=lambda each: _ORDER.index(key) if (key := key_of(each)) in _ORDER else len(_ORDER))
        parts = list(folded(parts, [key for key in _RARER if usual[key]], "More that it can do", path))
    else:
        parts.sort(key=lambda each: each.kind in ("group", "long"))
    hint = f"built on {'our ' if like in typed.stock else ''}{spoken(like)}" if like else ""
    says = sentence_of(found, rules.system) + ("" if isinstance(found, Power) else length_of(found))
    return Control("group", titled(str(path[-1])), path, hint=hint, parts=tuple(parts), says=says)


def _matters(found: Power | HouseCondition) -> dict[str, Any]:
    """For each key that depends on others: whether it would change anything."""
    if isinstance(found, HouseCondition):
        return {"type": found.harm}
    return {
        "range": found.aim != "self",
        "radius": found.aim != "self",
        "most": found.aim in ("allies", "foes") or found.radius,
        "type": found.harm,
        "armor": found.harm,
        "rounds": found.condition,
        "save": found.hostile and (found.harm or found.condition or found.push),
        "save_bonus": found.save,
        "saved": found.save and found.harm,
        "recharge": found.limit and not found.consumable,
        "consumable": found.limit and not found.recharge,
        "per_round": found.when not in ("action", "round", "falls"),
        "push": found.aim != "self",
        "attack": found.hostile or not found.target,
    }


def _worded(control: Control, found: Power | HouseCondition, rules: HouseRules) -> Control:
    """With what an empty box means, and a condition's changes in the game's own units."""
    key = key_of(control)
    if key == "changes" and rules.system.powers:
        units: dict[Any, str] = dict(rules.system.powers.units)
        parts = (
            structs.replace(each, hint=f"Added to its {units[key_of(each)]}")
            if key_of(each) in units
            else each
            for each in control.parts
        )
        return structs.replace(control, parts=tuple(parts))
    if isinstance(found, HouseCondition):
        words = {**_WHEN_EMPTY, "rounds": "until cleared"}
    elif key == "target" and control.usual == "none":
        return structs.replace(control, usual=structs.replace(found, target=None).aim)
    else:
        words = {
            **_WHEN_EMPTY,
            "rounds": "its usual",
            "uses": "1" if found.limit and not found.uses else "no limit",
        }
    return structs.replace(control, usual=words.get(key, "")) if control.usual == "auto" else control
