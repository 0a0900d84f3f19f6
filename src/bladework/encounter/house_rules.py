"""What stands under `[rules]`: switches, maneuvers old and new, equipment, powers and conditions."""

from collections.abc import Mapping, Sequence
from difflib import get_close_matches
from typing import Any

from msgspec import Struct, structs

from bladework.encounter.bases import base_of, bases_first, new_name, without_base
from bladework.encounter.powers import Definitions, Powers
from bladework.encounter.reading import Reader, table
from bladework.engine import limits
from bladework.engine.choices import IDLE, NONE
from bladework.engine.errors import BadInput, within
from bladework.engine.fight import Entrant, Fight, Maneuver
from bladework.engine.names import find, listed, slug, spoken
from bladework.engine.powers.definitions import PowerNames, Text
from bladework.engine.powers.sentences import power_sentence
from bladework.engine.shapes import Shape, figures_in, shape_of, written
from bladework.engine.system import AnySystem
from bladework.engine.tactics import NAMES

ROUND_LIMIT = Shape("whole", description="Rounds before a stalemate is called", low=1, high=limits.ROUNDS)

MAP_SWITCHES = {
    "wall_harm": Shape("dice", True, "On a map: harm to one who is pushed against a wall"),
    "drop_harm": Shape("dice", True, "On a map: harm to one who is pushed to a drop"),
}

_MOST_ITEMS = 500
"""In one category of equipment."""


class ManeuverKeys(Struct, frozen=True):
    """What any maneuver takes, beside its own figures."""

    text: Text = ""
    powers: PowerNames = ()


class HouseRules:
    """The rules in force: the game's own, until tables of changes are applied."""

    def __init__(self, system: AnySystem) -> None:
        self.system = system
        self.switches = system.rules_type()
        self.round_limit = limits.USUAL_ROUNDS
        self.map_switches = dict.fromkeys(MAP_SWITCHES, "")
        self.maneuvers = {maneuver.name: maneuver for maneuver in system.maneuvers}
        self.equipment = {category: dict(items) for category, items in system.equipment.items()}
        self.powers = Powers(system, self.maneuvers)
        self.definitions: dict[str, Definitions[Any]] = {
            "powers": self.powers.powers,
            "conditions": self.powers.conditions,
        }
        self._reader = Reader(self.equipment)

    def apply(self, changes: Any) -> None:
        shape = shape_of(self.system.rules_type)
        switches = [field.key for field in shape.fields]
        for written_key, change in bases_first(changes):
            known = [
                *switches,
                "round_limit",
                *MAP_SWITCHES,
                *self.definitions,
                *self.equipment,
                *self.maneuvers,
            ]
            if base_of(change) is not None and slug(written_key) not in map(slug, known):
                with within(written_key[:60], written_key):
                    self._add_maneuver(written_key, change)
                continue
            try:
                key = find(written_key, known, "rule")
            except BadInput as error:
                hint = " A new maneuver needs `based_on`." if isinstance(change, Mapping) else ""
                with within("", written_key):
                    raise BadInput(f"{error}{hint}") from None
            if key in switches:
                self.switches = self._reader.read({written_key: change}, shape, self.switches)
                continue
            with within(key, written_key):
                if key == "round_limit":
                    self.round_limit = self._reader.read(change, ROUND_LIMIT)
                elif key in MAP_SWITCHES:
                    self.map_switches[key] = self._reader.read(change, MAP_SWITCHES[key]) or ""
                elif key in self.definitions:
                    self.definitions[key].apply(change)
                elif key in self.equipment:
                    self._change_equipment(key, change)
                else:
                    self._change_maneuver(key, change)

    def check(self) -> None:
        """Look up what the rules name, once all of them are applied."""
        self.powers.check()
        for name, row in self.equipment.get("weapons", {}).items():
            with within("weapons", "weapons"), within(name, name), within("powers", "powers"):
                if riders := tuple(map(self.powers.power, getattr(row, "powers", ()))):
                    self.equipment["weapons"][name] = structs.replace(row, powers=riders)

    def fight(self, entrants: Sequence[Entrant], title: str = "", party: str = "") -> Fight:
        fight = Fight(
            self.system, tuple(entrants), self.switches, self.maneuvers, title, self.round_limit, party
        )
        return self.added_to(fight)

    def added_to(self, fight: Fight) -> Fight:
        """The fight with any of these powers, conditions and new maneuvers that it lacks, as a newcomer
        may need."""
        new = {
            name: each
            for name, each in self.maneuvers.items()
            if each.based_on and name not in fight.maneuvers
        }
        fight = structs.replace(fight, maneuvers={**fight.maneuvers, **new}) if new else fight
        powers, conditions = self.powers.powers.defined, self.powers.conditions.defined
        return fight.with_powers({**powers, **fight.powers}, {**conditions, **dict(fight.house_conditions)})

    def equipment_note(self, category: str, name: str) -> str:
        """How a piece of equipment differs from the game's, if it does."""
        original = self.system.equipment[category].get(name)
        change = _differences(original, self.equipment[category][name]) if original else "new equipment"
        return f"{name}: {change}" if change else ""

    def _add_maneuver(self, written_name: str, change: Mapping[str, Any]) -> None:
        name = new_name(written_name)
        if name in (*NAMES, IDLE, NONE):
            raise BadInput("that name is taken. Give the maneuver another.")
        if len(self.maneuvers) >= limits.MANEUVERS:
            raise BadInput(f"the rules pass the limit of {limits.MANEUVERS} maneuvers.")
        base = self._based_on(change)
        self.maneuvers[name] = structs.replace(base, name=name, based_on=base.based_on or base.name)
        self._change_maneuver(name, without_base(change))

    def _based_on(self, change: Any) -> Maneuver:
        with within("based_on"):
            return self.maneuvers[find(str(base_of(change)), self.maneuvers, "maneuver")]

    def _change_maneuver(self, name: str, change: Any) -> None:
        maneuver = self.maneuvers[name]
        if base_of(change) is not None:
            base = self._based_on(change)
            if maneuver.based_on != (base.based_on or base.name):
                raise BadInput("this maneuver exists already. Leave out `based_on`, or pick a new name.")
        own = without_base(change)
        common = {key: own.pop(key) for key in list(own) if slug(key) in ManeuverKeys.__struct_fields__}
        keys = self._reader.read(
            common, shape_of(ManeuverKeys), ManeuverKeys(maneuver.summary, maneuver.powers)
        )
        figures = self._reader.read(own, shape_of(type(maneuver.figures)), maneuver.figures)
        original = next(each for each in self.system.maneuvers if each.name == (maneuver.based_on or name))
        riders = keys.powers and f"it carries {listed(spoken(slug(each)) for each in keys.powers)}"
        words = ", ".join(filter(None, [_differences(original.figures, figures), riders or ""]))
        if maneuver.based_on:
            words = f"a new maneuver built on {spoken(maneuver.based_on)}{words and ', where ' + words}"
        self.maneuvers[name] = structs.replace(
            maneuver, figures=figures, house_rule=words, summary=keys.text, powers=keys.powers
        )

    def _change_equipment(self, category: str, changes: Any) -> None:
        items = self.equipment[category]
        for written_name, change in bases_first(changes):
            with within(written_name[:60], written_name):
                name = next((each for each in items if slug(each) == slug(written_name)), None)
                like = base_of(change)
                if name is None:
                    self._check_new_item(category, written_name, like)
                base = items.get(name or "") if like is None else items[find(str(like), items, "based_on")]
                shape = shape_of(type(base or next(iter(items.values()))))
                items[name or spoken(new_name(written_name))] = self._reader.read(
                    without_base(change), shape, base
                )

    def _check_new_item(self, category: str, name: str, like: Any) -> None:
        if len(self.equipment[category]) >= _MOST_ITEMS:
            raise BadInput(f"the rules pass the limit of {_MOST_ITEMS} {category}.")
        # A slip in spelling would add an item that nobody carries, and leave the one meant as it was.
        # Natural weapons are left out, since their names are too like real ones: sting and sling.
        usual = [
            key for key, row in self.system.equipment[category].items() if not getattr(row, "natural", 0)
        ]
        near = get_close_matches(spoken(slug(name[:60])), usual, n=1, cutoff=0.8)
        if near and like is None:
            raise BadInput(f"did you mean {near[0]!r}? For new equipment of this name, give `based_on`.")


def layered(under: Mapping[str, Any], over: Any) -> dict[str, Any]:
    """Two tables of house rules as one. Where both give a figure, `over` wins."""
    merged, spelling = dict(under), {slug(key): key for key in under}
    for written_key, value in table(over).items():
        key = spelling.get(slug(written_key), written_key)
        below = merged.get(key)
        if isinstance(below, list) and isinstance(value, Mapping):
            numbered = {str(number): item for number, item in enumerate(below, start=1)}
            merged[key] = list(layered(numbered, value).values())
        else:
            both = isinstance(below, Mapping) and isinstance(value, Mapping)
            merged[key] = layered(table(below), value) if both else value
    return merged


def changes_in(fight: Fight) -> list[str]:
    """Every way in which the fight differs from the game's own rules, in words."""
    usual = {key: value for key, value, _ in figures_in(fight.system.rules_type())}
    changes = [
        f"{key} is {written(value)} (was {written(usual[key])})"
        for key, value, _ in figures_in(fight.rules)
        if value != usual[key]
    ]
    if fight.map:
        changes += [
            f"{key} is {harm} (was none)" for key in MAP_SWITCHES if (harm := getattr(fight.map, key))
        ]
    changes += [f"{name}: {each.house_rule}" for name, each in fight.maneuvers.items() if each.house_rule]
    changes += [f"{name}: {power_sentence(each).removesuffix('.')}" for name, each in fight.powers.items()]
    return changes + list(dict.fromkeys(note for each in fight.entrants for note in each.house_rules))


def _differences(original: Any, changed: Any) -> str:
    was = {key: value for key, value, _ in figures_in(original)}
    return ", ".join(
        f"{spoken(key).replace('.', ' ')} is {written(value)} (was {written(was.get(key))})"
        for key, value, _ in figures_in(changed)
        if value != was.get(key) and key != "text"
    )
