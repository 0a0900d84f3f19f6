"""A game's bestiary, laid out for the terminal and the docs."""

import json
import re
from collections.abc import Mapping
from typing import Any

from msgspec import Struct

from bladework.encounter.bestiary import YARDSTICK, bestiary
from bladework.encounter.building import build
from bladework.encounter.house_rules import HouseRules
from bladework.engine.names import find
from bladework.engine.played import PlayedTable
from bladework.engine.powers.sentences import condition_sentence, power_sentence
from bladework.engine.system import AnySystem
from bladework.rulebook.fighters import figures_of, length_of, powers_of, traits_of


class Entry(Struct, frozen=True):
    name: str
    text: str
    does: str
    """In plain sentences."""
    toml: str
    """To paste into an encounter, and change."""


class CreatureEntry(Entry, frozen=True):
    danger: str
    figures: dict[str, str]
    powers: dict[str, str]


class Listing(Struct, frozen=True):
    creatures: list[CreatureEntry]
    actions: list[Entry]
    """Powers that take a turn: spells, potions, a breath."""
    traits: list[Entry]
    """Powers that fire by themselves."""
    conditions: list[Entry]

    def parts(self) -> dict[str, list[Entry]]:
        """By heading."""
        parts = {
            "Creatures": list[Entry](self.creatures),
            "Spells, potions and other actions": self.actions,
            "Traits that fire by themselves": self.traits,
            "Their conditions": self.conditions,
        }
        return {heading: entries for heading, entries in parts.items() if entries}


def credit(system: AnySystem) -> str:
    return f"This bestiary is of Bladework's own making. None of it comes from {system.title} itself."


def listing(system: AnySystem, name: str | None = None) -> Listing:
    """Everything, or only what has this name."""
    stock, rules = bestiary(system), HouseRules(system)
    names = [*stock.creatures, *stock.powers, *stock.conditions]
    wanted = [find(name, dict.fromkeys(names), "bestiary entry")] if name else names
    found = Listing([_creature(system, each) for each in stock.creatures if each in wanted], [], [], [])
    for each in (each for each in stock.powers if each in wanted):
        power, toml = (
            rules.powers.powers.defined[rules.powers.power(each)],
            _table(f"[rules.powers.{each}]", stock.powers[each]),
        )
        if keys := stock.conditions.get(power.condition):
            toml += "\n" + _table(f"[rules.conditions.{power.condition}]", keys)
        entries = found.actions if power.when == "action" else found.traits
        entries.append(Entry(each, power.text, power_sentence(power), toml))
    for each in (each for each in stock.conditions if each in wanted):
        assert system.powers
        condition = rules.powers.conditions.defined[rules.powers.condition(each)]
        does = condition_sentence(condition, system.powers.units) + length_of(condition)
        toml = _table(f"[rules.conditions.{each}]", stock.conditions[each])
        found.conditions.append(Entry(each, condition.text, does, toml))
    return found


def _creature(system: AnySystem, name: str) -> CreatureEntry:
    stock = bestiary(system)
    fighters = [{"creature": name, "side": "monsters"}, {"creature": YARDSTICK, "side": "party"}]
    table = PlayedTable(build({"system": system.name, "fighters": fighters}))
    creature, fighter, keys = stock.creatures[name], table.fighters[0], stock.fighter(name)
    return CreatureEntry(
        name,
        creature.text,
        " ".join(traits_of(table.fight.entrants[0])),
        _table("[[fighters]]", {"name": keys["name"], "side": "monsters", **keys}),
        creature.danger,
        figures_of(table, fighter),
        powers_of(fighter),
    )


def _table(header: str, keys: Mapping[str, Any]) -> str:
    """Each key is on one line. `tomli_w` would give a weapon or morale a header that breaks when pasted."""
    return "\n".join([header, *_pairs(keys), ""])


def _pairs(keys: Mapping[str, Any]) -> list[str]:
    return [
        f"{key if re.fullmatch(r'[A-Za-z0-9_-]+', key) else _inline(key)} = {_inline(keys[key])}"
        for key in keys
    ]


def _inline(value: Any) -> str:
    if isinstance(value, Mapping):
        return f"{{ {', '.join(_pairs(value))} }}"
    if isinstance(value, list):
        return f"[{', '.join(map(_inline, value))}]"
    return json.dumps(value, ensure_ascii=False)


def lines(entry: Entry) -> list[str]:
    """The first follows the entry's name."""
    if not isinstance(entry, CreatureEntry):
        return [f"{entry.text} {entry.does}".strip()]
    figures = ", ".join(f"{name} {value}" for name, value in entry.figures.items())
    powers = [f"{name}: {sentence}" for name, sentence in entry.powers.items()]
    return [f"{entry.text} {entry.danger}", f"{figures}.", *filter(None, [entry.does]), *powers]


def markdown(system: AnySystem) -> str:
    """A section for the game's page, or nothing if it has no bestiary."""
    usage = (
        "Name a creature as a fighter's `creature`, and a power among its `powers`. "
        f"`bladework bestiary {system.name} NAME` prints one to paste and change."
    )
    blocks = []
    for heading, entries in listing(system).parts().items():
        items = (f"- **{each.name}.** " + "\n  - ".join(lines(each)) for each in entries)
        blocks += [f"### {heading}", "\n".join(items)]
    return "\n\n".join(["## Bestiary", f"{credit(system)} {usage}", *blocks]) + "\n" if blocks else ""
