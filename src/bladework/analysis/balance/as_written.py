"""An encounter with its house rules taken out."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from msgspec import Struct, structs, to_builtins

from bladework.encounter.building import KEYS, build
from bladework.encounter.house_rules import changes_in
from bladework.encounter.overrides import override
from bladework.encounter.reading import keyed, nested
from bladework.engine.fight import Entrant, Fight
from bladework.engine.names import slug


def compared_rules(fight: Fight) -> list[str]:
    """The house rules that `as_written` takes out, in words."""
    return changes_in(structs.replace(fight, powers={}))


def as_written(encounter: Mapping[str, Any], sets: Sequence[str], ruled: Fight) -> Fight:
    """A new maneuver or piece of equipment gives way to the one it is based on. Equipment that is based on
    none stays as it is. So do powers and conditions, without which the fighters would be others."""
    encounter, overrides = keyed(encounter, KEYS), [override(text) for text in sets]
    tables = [
        encounter.get("rules", {}),
        *(nested(each.path[1:], each.value) for each in overrides if each.of_rules),
    ]
    bases = {name: each.based_on for name, each in ruled.maneuvers.items() if each.based_on}
    rules: dict[str, Any] = {name: {"based_on": base} for name, base in bases.items()}
    for category, items in ruled.system.equipment.items():
        rules[category] = _new_equipment(tables, category, set(map(slug, items)))
    if ruled.powers or ruled.house_conditions:
        rules["powers"] = {
            name: _keys(structs.replace(each, attack=bases.get(each.attack, each.attack)))
            for name, each in ruled.powers.items()
        }
        rules["conditions"] = {name: _keys(each) for name, each in ruled.house_conditions}
    rules["round_limit"] = ruled.round_limit
    fight = build({**encounter, "rules": rules}, [each.text for each in overrides if not each.of_rules])
    return structs.replace(
        fight,
        maneuvers={name: each for name, each in fight.maneuvers.items() if name not in bases},
        entrants=tuple(_with_bases(each, bases) for each in fight.entrants),
    )


def _keys(definition: Struct) -> dict[str, Any]:
    usual = to_builtins(type(definition)())
    return {key: value for key, value in to_builtins(definition).items() if value != usual[key]}


def _new_equipment(tables: Iterable[Mapping[str, Any]], category: str, own: set[str]) -> dict[str, Any]:
    items: dict[str, dict[str, Any]] = {}
    for changes in (value for table in tables for key, value in table.items() if slug(key) == slug(category)):
        for name, figures in changes.items():
            if slug(name) not in own:
                items.setdefault(slug(name), {}).update({slug(key): value for key, value in figures.items()})
    return {
        name: {"based_on": item["based-on"]} if "based-on" in item else item for name, item in items.items()
    }


def _with_bases(entrant: Entrant, bases: Mapping[str, str]) -> Entrant:
    def based(names: tuple[str, ...]) -> tuple[str, ...]:
        return tuple("+".join(bases.get(part, part) for part in name.split("+")) for name in names)

    tactics = entrant.tactics if isinstance(entrant.tactics, str) else based(entrant.tactics)
    return structs.replace(entrant, tactics=tactics, maneuvers=entrant.maneuvers and based(entrant.maneuvers))
