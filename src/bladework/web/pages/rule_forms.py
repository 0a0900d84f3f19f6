"""The form for an encounter's house rules: switches, maneuvers' figures and equipment."""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct

from bladework.encounter.house_rules import ROUND_LIMIT, HouseRules
from bladework.engine import limits, spoken
from bladework.engine.errors import Path
from bladework.engine.shapes import shape_of
from bladework.journal.setups import Written
from bladework.web.pages import forms
from bladework.web.pages.drafts import known, meant, spelled
from bladework.web.pages.forms import Control
from bladework.web.pages.rendering import titled


class Category(Struct, frozen=True):
    """Maneuvers, or one category of equipment: those changed or added, and those to start from."""

    title: str
    path: Path
    changed: list[Control]
    bases: list[str]


class RulesForm(Struct, frozen=True):
    rules: Written
    """The same rules, spelled as the form spells them."""
    switches: list[Control]
    categories: list[Category]


def rules_form(raw: Written, rules: HouseRules) -> RulesForm:
    system, shape = rules.system, shape_of(rules.system.rules_type)
    tidy = _respelled(spelled(raw, shape, rules), ["round_limit", *system.equipment])
    own = {field.key: tidy[field.key] for field in shape.fields if field.key in tidy}
    limit = ("Round limit", tidy.get("round_limit"), limits.USUAL_ROUNDS, ("rules", "round_limit"))
    switches = [*forms.fields(shape, own, None, ("rules",), rules), forms.control(ROUND_LIMIT, *limit, rules)]
    kinds = [each for each in system.equipment if isinstance(tidy.get(each, {}), dict)]
    changes = {key: value for key, value in tidy.items() if key not in (*own, "round_limit", *kinds)}
    figures = {each.name: each.figures for each in system.maneuvers}
    in_force = {name: each.figures for name, each in rules.maneuvers.items()}
    categories = [_category("Maneuvers", ("rules",), changes, figures, in_force, rules)]
    tidy |= changes
    for name in kinds:
        items = (system.equipment[name], rules.equipment[name])
        categories.append(_category(titled(name), ("rules", name), tidy.get(name, {}), *items, rules))
    return RulesForm(tidy, switches, categories)


def _respelled(raw: Written, keys: list[str]) -> Written:
    found: Written = {}
    for key, value in raw.items():
        usual = meant(key, keys)
        found[usual if usual and usual not in {*raw, *found} else key] = value
    return found


def _category(
    title: str,
    path: Path,
    changes: Written,
    originals: Mapping[str, Any],
    in_force: Mapping[str, Any],
    rules: HouseRules,
) -> Category:
    """Respells `changes` in place."""
    changed = []
    for name, change in changes.items():
        change = _respelled(change, ["based_on"]) if isinstance(change, dict) else change
        like = meant(change.get("based_on"), in_force) if isinstance(change, dict) else None
        # What is built on something else is new, however like another its name may be.
        own = (known if like or path != ("rules",) else meant)(name, originals)
        # A game's equipment may be rebuilt on another piece, but its maneuvers may not.
        inherits = like and like != own and not (own and path == ("rules",))
        base = in_force[like] if like and inherits else originals.get(own or "")
        model = base if base is not None else in_force.get(known(name, in_force) or "")
        if model is None or not isinstance(change, dict):
            changed.append(Control("stray", name, (*path, name), change))
            continue
        shape = shape_of(type(model))
        changes[name] = spelled(change, shape, rules)
        figures = {key: value for key, value in changes[name].items() if key != "based_on"}
        parts = tuple(forms.fields(shape, figures, base, (*path, name), rules))
        hint = f"built on {spoken(like)}" if like else ""
        changed.append(Control("group", titled(name), (*path, name), hint=hint, parts=parts))
    return Category(title, path, changed, list(in_force))
