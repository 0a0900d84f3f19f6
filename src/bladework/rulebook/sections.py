"""A game's manual, put together from the figures that its rules run on."""

from collections import Counter
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence

from msgspec import Struct, structs

from bladework.encounter.house_rules import MAP_SWITCHES
from bladework.engine.conditions import ConditionRule, Duration
from bladework.engine.fight import Fight, Kind, Maneuver
from bladework.engine.manual import Circumstance, Origin, Rule, rules_in
from bladework.engine.names import find, listed, slug, spoken
from bladework.engine.powers.definitions import Power
from bladework.engine.powers.sentences import power_sentence
from bladework.engine.shapes import Shape, figures_in, shape_of, written
from bladework.engine.system import AnySystem
from bladework.rulebook.figures import Figures

KEY = (
    f"Each rule is marked as the **{Origin.GAME}**, a **{Origin.STAND_IN}** borrowed from a related game, "
    f"or **{Origin.RULING}**."
)

_KEY_COLUMNS = ("Key", "Takes", "Default", "Meaning")

_KINDS = {
    Kind.ACTION: "",
    Kind.DEFENSE: " A defence.",
    Kind.EXTRA: " Added to another maneuver.",
    Kind.ROUTINE: " Open to every fighter.",
}

_GROUPS = {
    Kind.ACTION: "Maneuvers",
    Kind.EXTRA: "Added to a maneuver",
    Kind.DEFENSE: "Defences",
    Kind.ROUTINE: "Open to everyone",
    Kind.POWER: "Powers (house rules)",
}
_TABLES = "Tables"
_MAP = "map"
_ON_MAPS = (
    "A map is optional, and the game has no grid of its own. Our rulings for every game, on distance, "
    "walking, facing, sight, cover and pushes, are on the Maps page of Bladework's docs (`docs/maps.md`). "
    "These say what the ground is worth in this game."
)


class Grid(Struct, frozen=True):
    columns: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]


class Section(Struct, frozen=True):
    """One topic: a maneuver, or a part of the manual."""

    topic: str
    title: str
    text: str = ""
    rules: tuple[Rule, ...] = ()
    grids: tuple[Grid, ...] = ()
    maneuver: bool = False
    group: str = "Rules"
    """Its heading in the contents."""


def rulebook(system: AnySystem, maneuvers: Iterable[Maneuver] = (), switches: object = None) -> list[Section]:
    """Every section, with the game's own figures or with those in force in a fight."""
    return _book(Figures(system, maneuvers, switches))


def rulebook_of(fight: Fight, *, powers: bool = True) -> list[Section]:
    """Every section for one fight. Without `powers` it has none of them, nor the fight's own conditions."""
    return _book(Figures.of(fight, powers=powers))


def _book(figures: Figures) -> list[Section]:
    system, manual = figures.system, figures.system.manual
    by_topic: dict[str, list[Rule]] = {}
    for rule in all_rules(system):
        by_topic.setdefault(slug(rule.topic), []).append(rule)

    def rules_on(topic: str, about: Maneuver | None = None) -> tuple[Rule, ...]:
        rules = by_topic.get(topic, ())
        return tuple(structs.replace(rule, text=figures.fill(rule.text, about)) for rule in rules)

    named = {maneuver.name for maneuver in figures.maneuvers}
    tables = (structs.replace(each, group=_TABLES) for each in _tables(system, figures))
    parts = [Section("play", "How it plays", figures.fill(manual.play)), *tables]
    taken = named | {part.topic for part in parts}
    opening, *closing = [structs.replace(part, rules=rules_on(part.topic)) for part in parts]
    general = [
        Section(topic, spoken(topic).capitalize(), _ON_MAPS if topic == _MAP else "", rules_on(topic))
        for topic in by_topic
        if topic not in taken and (figures.mapped or topic != _MAP)
    ]
    moves = [
        _maneuver(each, rules_on(each.based_on or each.name, each))
        for each in figures.maneuvers
        if figures.mapped or not each.needs_map
    ]
    taken |= {each.topic for each in general}
    powers = [_power(name, power, taken) for name, power in figures.powers.items()]
    return [opening, *general, *moves, *powers, *closing]


def all_rules(system: AnySystem) -> list[Rule]:
    """The manual's own, then each maneuver's, with their figures not yet filled in."""
    own = (rule for each in system.maneuvers for rule in rules_in(each.rules, each.name))
    return [*system.manual.rules, *own]


def credit(system: AnySystem) -> str:
    """Where the game comes from, with links, in Markdown."""
    links = listed(f"<{address}>" for address in system.manual.sources)
    return f"{system.manual.credit} The game's own rules are at {links}." if links else system.manual.credit


def contents(book: Sequence[Section]) -> dict[str, list[Section]]:
    """The sections under their headings, by title, but for the opening one."""
    groups: dict[str, list[Section]] = {name: [] for name in (book[0].group, *_GROUPS.values(), _TABLES)}
    for section in (book[0], *sorted(book[1:], key=lambda each: each.title.casefold())):
        groups[section.group].append(section)
    return {name: sections for name, sections in groups.items() if sections}


def sections_for(book: Sequence[Section], option: str) -> list[Section]:
    """The rule on a maneuver, or on each part of a joined one. Failing that, how the game plays."""
    wanted = {slug(part) for part in option.split("+")}
    return [each for each in book if each.topic in wanted] or list(book[:1])


def sections_on(system: AnySystem, topic: str, book: Sequence[Section] = ()) -> list[Section]:
    """The section on one topic, or those of `maneuvers`, `rulings`, a switch or a piece of equipment.

    They come from the game's own book, unless a fight's is given.
    """
    book = book or rulebook(system)
    found = {name: [each for each in book if each.topic == "equipment"] for name in system.equipment}
    found["maneuvers"] = [each for each in book if each.maneuver]
    found["rulings"] = [
        Section(each.topic, each.title, rules=ours, group=each.group)
        for each in book
        if (ours := tuple(rule for rule in each.rules if rule.origin is not Origin.GAME))
    ]
    for each in book:
        found |= {slug(rule.switch): [each] for rule in each.rules if rule.switch}
        if each.topic in ("equipment", "circumstances", "conditions"):
            found |= {slug(row[0]): [each] for grid in each.grids for row in grid.rows}
        if each.topic == "switches":
            keys = (row[0] for grid in each.grids for row in grid.rows)
            found |= {slug(key): [each] for key in keys if key in MAP_SWITCHES}
    found |= {each.topic: [each] for each in book}
    return found[find(topic, found, "topic")]


def _maneuver(maneuver: Maneuver, rules: Sequence[Rule]) -> Section:
    text = maneuver.summary + _KINDS[maneuver.kind] + (" It needs a map." if maneuver.needs_map else "")
    text += f" House rule: {maneuver.house_rule}." if maneuver.house_rule else ""
    grids = _figures(maneuver.figures)
    title = spoken(maneuver.name).capitalize()
    return Section(maneuver.name, title, text, tuple(rules), grids, True, _GROUPS[maneuver.kind])


def _power(name: str, power: Power, taken: Container[str]) -> Section:
    acts = power.when == "action"
    topic = f"{name}-power" if name in taken and not acts else name
    text = f"{power.text} House rule: {power_sentence(power)}".strip()
    return Section(topic, spoken(name).capitalize(), text, maneuver=acts, group=_GROUPS[Kind.POWER])


def _figures(figures: Struct) -> tuple[Grid, ...]:
    """The single figures, then each table of them. A cell's key is its row, a dot and its column."""
    singles: list[tuple[str, ...]] = []
    rows: dict[str, dict[str, str]] = {}
    for key, value, meaning in figures_in(figures):
        row, _, column = key.rpartition(".")
        if row:
            rows.setdefault(row, {})[column] = written(value)
        single = (column, "see the table", meaning) if row else (key, written(value), meaning)
        if single not in singles:
            singles.append(single)
    tables: dict[tuple[str, ...], list[tuple[str, ...]]] = {}
    for row, cells in rows.items():
        tables.setdefault(("Row", *cells), []).append((row, *cells.values()))
    every = {("Figure", "Value", "Meaning"): singles, **tables}
    return tuple(Grid(columns, tuple(cells)) for columns, cells in every.items() if cells)


def _tables(system: AnySystem, in_force: Figures) -> Iterator[Section]:
    equipment = tuple(_equipment(category, items) for category, items in system.equipment.items() if items)
    yield Section("equipment", "Equipment", system.manual.equipment, grids=equipment)
    figures = [
        row
        for category, items in system.equipment.items()
        for row in _keys(shape_of(type(next(iter(items.values())))), f"{category}.")
    ]
    text = "What the columns above mean, and the keys for a house rule that changes or adds equipment."
    yield Section("equipment-keys", "Equipment keys", text, grids=(Grid(_KEY_COLUMNS, tuple(figures)),))
    if meanings := in_force.circumstances():
        rows = tuple((each.name, each.on, _stays(meanings[each.name], each)) for each in system.circumstances)
        text = "The GM sets these: under a fighter's `circumstances`, with `--with`, or at the table."
        yield Section("circumstances", "Circumstances", text, grids=(Grid(("Name", "On", "Effect"), rows),))
    if meanings := in_force.conditions():
        lengths = tuple(
            (name, _usual_length(rule), _stays(meanings[name], rule))
            for name, rule in in_force.condition_rules.items()
        )
        text = (
            "The GM sets these: under a fighter's `conditions`, with `--with`, or at the table for any "
            "number of rounds. The fight waits for a fighter whom the GM has put out of it for a time. "
            f"What outlasts a fight is {Origin.RULING}."
        )
        yield Section("conditions", "Conditions", text, grids=(Grid(("Name", "Lasts", "Effect"), lengths),))
    if rules := system.powers:
        text = (
            "Spells, potions and monsters' traits are house rules, written as powers. "
            f"A power's `save` may name {listed(rules.attributes, 'or')}. "
            "A condition's `changes` are in the units below, and more is always better."
        )
        units = Grid(("Change", "Adds to"), tuple(rules.units.items()))
        yield Section("powers", "Powers", text, grids=(units,))
    keys = Grid(_KEY_COLUMNS, tuple(_keys(shape_of(system.written_type))))
    yield Section("sheet", "Sheet", "A fighter's keys in an encounter file.", grids=(keys,))
    ours = [
        (key, _takes(shape), "", f"{shape.description}. None unless set, by {Origin.RULING}")
        for key, shape in (MAP_SWITCHES.items() if in_force.mapped else ())
    ]
    switches = Grid(_KEY_COLUMNS, (*_keys(shape_of(system.rules_type)), *ours))
    yield Section("switches", "Switches", "Keys under `[rules]`, for other readings.", grids=(switches,))


def _stays(meaning: str, flag: Circumstance | ConditionRule) -> str:
    return f"{meaning} It outlasts the fight." if flag.lasting else meaning


def _usual_length(rule: ConditionRule) -> str:
    return Duration(rule.rounds).words(rule.clock) or "until it ends or is cleared"


def _equipment(category: str, items: Mapping[str, Struct]) -> Grid:
    """A column for each figure that most items set. Flags and rarer figures share a last column."""
    usual = {field.key: field.default for field in shape_of(type(next(iter(items.values())))).fields}
    figures = {name: {key: value for key, value, _ in figures_in(item)} for name, item in items.items()}
    unusual = Counter(key for row in figures.values() for key in row if row[key] != usual.get(key))
    keys = list(dict.fromkeys(key for row in figures.values() for key in row))
    columns = [key for key in keys if unusual[key] > len(items) / 2 and type(usual.get(key)) is not bool]
    rows = []
    for name, row in figures.items():
        rare = [key for key in row if key not in columns and row[key] != usual.get(key)]
        also = ", ".join(spoken(key) + ("" if row[key] is True else f" {written(row[key])}") for key in rare)
        rows.append((name, *(written(row.get(key)) for key in columns), also))
    width = None if any(row[-1] for row in rows) else -1
    return Grid(
        (category.capitalize(), *map(spoken, columns), "also")[:width], tuple(row[:width] for row in rows)
    )


def _keys(struct: Shape, path: str = "") -> Iterator[tuple[str, ...]]:
    for field in struct.fields:
        shape, key = field.shape, path + field.key
        blank = field.default is None or isinstance(field.default, Struct | dict) or field.default == ()
        default = "required" if field.required else "" if blank else written(field.default)
        yield f"{key} ({shape.short})" if shape.short else key, _takes(shape), default, shape.description
        yield from _keys(shape.items[0] if shape.kind == "list" else shape, f"{key}.")


def _takes(shape: Shape) -> str:
    if shape.picks:
        return f"a name from {shape.picks}"
    if shape.words:
        return ", ".join(shape.words)
    if shape.low is not None and shape.high is not None:
        return f"{shape.low} to {shape.high}"
    plain = {"whole": "a whole number", "number": "a number", "flag": "true, false", "list": "a list"}
    return plain.get(shape.kind, shape.kind if shape.kind in ("text", "dice") else "a table")
