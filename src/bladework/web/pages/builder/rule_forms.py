"""The form for an encounter's house rules: switches, maneuvers' figures, equipment, powers and conditions."""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct, structs

from bladework.encounter.columns import weapon_traits
from bladework.encounter.house_rules import MAP_SWITCHES, ROUND_LIMIT, HouseRules, ManeuverKeys
from bladework.encounter.powers import Definitions
from bladework.encounter.written import Written
from bladework.engine import Kind, Maneuver, limits, spoken
from bladework.engine.errors import Path
from bladework.engine.powers.definitions import ON_ATTACKING, ON_DEFENDING
from bladework.engine.shapes import shape_of
from bladework.web.pages.builder.controls import Control, control, fields, folded, key_of
from bladework.web.pages.builder.drafts import known, meant, respelled, sifted_rules, spelled
from bladework.web.pages.builder.power_forms import definition
from bladework.web.pages.rendering import titled


class Category(Struct, frozen=True):
    """Maneuvers, powers, conditions or some equipment: those changed or added, and those to start from."""

    title: str
    path: Path
    changed: list[Control]
    bases: list[str]
    ours: list[str] = []
    """More to start from, out of the bestiary."""


class RulesForm(Struct, frozen=True):
    rules: Written
    """The same rules, spelled as the form spells them."""
    switches: list[Control]
    rare_switches: list[Control]
    categories: list[Category]
    definitions: list[Category]
    """The powers and the conditions."""

    @property
    def changes(self) -> list[Control]:
        return [each for category in (*self.categories, *self.definitions) for each in category.changed]


def rules_form(raw: Written, rules: HouseRules, mapped: bool = False) -> RulesForm:
    system, shape = rules.system, shape_of(rules.system.rules_type)
    tidy = respelled(
        spelled(raw, shape, rules), ["round_limit", *MAP_SWITCHES, *system.equipment, *rules.definitions]
    )
    own = {field.key: tidy[field.key] for field in shape.fields if field.key in tidy}
    limit = ("Round limit", tidy.get("round_limit"), limits.USUAL_ROUNDS, ("rules", "round_limit"))
    switches = [*fields(shape, own, None, ("rules",), rules), control(ROUND_LIMIT, *limit, rules)]
    switches += [
        control(each, titled(key), tidy.get(key), "none", ("rules", key), rules)
        for key, each in MAP_SWITCHES.items()
        if mapped or key in tidy
    ]
    rare = [field.key for field in shape.fields if field.shape.rare and field.key not in own]
    kinds = [each for each in system.equipment if isinstance(tidy.get(each, {}), dict)]
    defined = [each for each in rules.definitions if each not in own and isinstance(tidy.get(each, {}), dict)]
    changes = {
        key: value
        for key, value in tidy.items()
        if key not in (*own, "round_limit", *MAP_SWITCHES, *kinds, *defined)
    }
    originals = {each.name: each for each in system.maneuvers}
    categories = [_category("Maneuvers", ("rules",), changes, originals, rules.maneuvers, rules)]
    tidy |= changes
    for name in kinds:
        items = (system.equipment[name], rules.equipment[name])
        categories.append(_category(titled(name), ("rules", name), tidy.get(name, {}), *items, rules))
    typed = (sifted_rules(raw, system, checked=False).rest or rules).definitions
    definitions = [
        _definitions(key, tidy.get(key, {}), typed[key], rules)
        for key in defined
        if system.powers or key in tidy
    ]
    return RulesForm(
        tidy,
        [each for each in switches if key_of(each) not in rare],
        [each for each in switches if key_of(each) in rare],
        categories,
        definitions,
    )


def _definitions(key: str, changes: Written, typed: Definitions[Any], rules: HouseRules) -> Category:
    """Respells `changes` in place."""
    changed = []
    for name, change in changes.items():
        if isinstance(change, dict):
            changes[name] = respelled(change, ["based_on"])
            changed.append(definition(("rules", key, name), changes[name], typed, rules))
        else:
            changed.append(Control("stray", name, ("rules", key, name), change))
    ours = [name for name in typed.stock if name not in typed.defined]
    return Category(titled(key), ("rules", key), changed, list(typed.defined), ours)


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
        change = respelled(change, ["based_on"]) if isinstance(change, dict) else change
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
        shape = shape_of(type(model.figures if isinstance(model, Maneuver) else model))
        changes[name] = spelled(change, shape, rules)
        if isinstance(model, Maneuver):
            changes[name] = spelled(changes[name], shape_of(ManeuverKeys), rules)
        figures = {key: value for key, value in changes[name].items() if key != "based_on"}
        if isinstance(model, Maneuver):
            parts = _maneuver(model, figures, (*path, name), rules)
        else:
            controls = fields(shape, figures, base, (*path, name), rules)
            parts = folded(controls, weapon_traits(shape), "Type, powers and description", (*path, name))
        hint = f"built on {spoken(like)}" if like else ""
        changed.append(Control("group", titled(name), (*path, name), hint=hint, parts=parts))
    return Category(title, path, changed, list(in_force))


def _maneuver(base: Maneuver, change: Written, path: Path, rules: HouseRules) -> tuple[Control, ...]:
    keys = ManeuverKeys.__struct_fields__
    figures = {key: value for key, value in change.items() if key not in keys}
    common = {key: value for key, value in change.items() if key in keys}
    text, powers = fields(
        shape_of(ManeuverKeys), common, ManeuverKeys(base.summary, base.powers), path, rules
    )
    # One's own power is offered whatever its `when`, which may not have been picked yet.
    moments, stock = ON_DEFENDING if base.kind is Kind.DEFENSE else ON_ATTACKING, rules.powers.powers
    offers = tuple(
        each for each in powers.offers if not each.group or stock.known(each.value).when in moments
    )
    controls = [*fields(shape_of(type(base.figures)), figures, base.figures, path, rules), text]
    controls += [structs.replace(powers, offers=offers)] if rules.system.powers or powers.parts else []
    return folded(controls, keys, "Powers and description", path)
