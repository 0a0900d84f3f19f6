"""Forms made from a game's shapes. Each control knows the path of its value in the draft."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import dropwhile, takewhile
from typing import Any, Literal

from msgspec import Struct, structs

from bladework import encounter
from bladework.encounter.house_rules import HouseRules
from bladework.encounter.swaps import own_figures, totals
from bladework.engine import slug, tactics
from bladework.engine.errors import Path
from bladework.engine.fight import Kind
from bladework.engine.shapes import Field, Shape, shape_of, written
from bladework.journal.setups import Written
from bladework.web.pages.drafts import known
from bladework.web.pages.rendering import titled

TACTICS = {"default": "Sensible", "plain": "Plain attacks only", "random": "At random", "best": "Best play"}
_LABELS = {"count": "Copies", "maneuvers": "Only these maneuvers"}


class Offer(Struct, frozen=True):
    """Something to pick, and where in the draft it goes."""

    label: str
    path: Path
    value: Any


class Control(Struct, frozen=True):
    kind: Literal["text", "number", "flag", "select", "group", "rows", "names", "pairs", "stray"]
    label: str
    path: Path
    value: Any = None
    hint: str = ""
    usual: Any = ""
    """What holds when it is left empty."""
    options: tuple[str, ...] = ()
    parts: tuple["Control", ...] = ()
    offers: tuple[Offer, ...] = ()
    clears: tuple[Path, ...] = ()
    """For a piece of equipment: the figures that go when it is changed or removed."""
    missing: tuple[Offer, ...] = ()
    """For a list of maneuvers: the encounter's own new ones that it leaves out."""


class Sheet(Struct, frozen=True):
    path: Path
    head: list[Control]
    main: list[Control]
    rest: list[Control]


def sheet(fighter: Written, path: Path, rules: HouseRules) -> Sheet:
    """The main fields are a game's own, as far as its equipment, and any others that have been given."""
    system = rules.system
    shape = shape_of(encounter.fighter_type(system))
    controls = {str(each.path[-1]): each for each in fields(shape, fighter, None, path, rules)}
    circumstances = [each.name for each in system.circumstances]
    for key, names in (("circumstances", circumstances), ("maneuvers", list(rules.maneuvers))):
        controls[key] = _offering(controls[key], names)
    controls["conditions"] = _conditions(controls["conditions"], tuple(system.conditions))
    controls["tactics"] = _tactics(controls["tactics"], rules)
    controls["maneuvers"] = _only_these(controls["maneuvers"], "maneuvers" in fighter, rules)
    for key in (each.key for each in shape.fields if _picks(each.shape) or totals(system, each.key)):
        controls[key] = _carried(controls[key], tuple((*path, total) for total in totals(system, key)))
    if not system.uses_positions and "position" not in fighter:
        del controls["position"]
    head = [controls.pop(key) for key in ("name", "side", "count")]
    leading = {*_leading(shape_of(system.written_type).fields), "position"}
    upfront = leading | (set(fighter) - {"tactics"})
    upfront |= {"tactics"} if controls["tactics"].parts else set()
    main = [each for key, each in controls.items() if key in upfront]
    rest = [each for key, each in controls.items() if key not in upfront]
    return Sheet(path, head, sorted(main, key=_place), sorted(rest, key=_place))


def _place(control: Control) -> int:
    return {"flag": 1, "names": 2, "pairs": 2, "rows": 3, "group": 3, "stray": 4}.get(control.kind, 0)


def _picks(shape: Shape) -> bool:
    return bool(shape.picks) or any(map(_picks, (*shape.items, *(each.shape for each in shape.fields))))


def _leading(own: tuple[Field, ...]) -> Iterator[str]:
    yield from (each.key for each in takewhile(lambda each: not _picks(each.shape), own))
    equipment = dropwhile(lambda each: not _picks(each.shape), own)
    yield from (each.key for each in takewhile(lambda each: _picks(each.shape), equipment))


def _offering(control: Control, names: Iterable[str]) -> Control:
    if control.kind != "names":
        return control
    path = (*control.path, len(control.parts))
    offers = (Offer(titled(name), path, name) for name in names if not known(name, map(str, control.value)))
    return structs.replace(control, offers=tuple(offers))


def _conditions(control: Control, names: tuple[str, ...]) -> Control:
    if control.kind != "rows":
        return control

    def picked(row: Control) -> Control:
        name = [structs.replace(each, kind="select", options=names) for each in row.parts[:1]]
        return structs.replace(row, parts=(*name, *row.parts[1:]))

    path = (*control.path, len(control.parts))
    offers = tuple(Offer(titled(name), path, {"name": name}) for name in names)
    return structs.replace(control, parts=tuple(map(picked, control.parts)), offers=offers)


def _only_these(control: Control, given: bool, rules: HouseRules) -> Control:
    new = [each for each in rules.maneuvers.values() if each.based_on and each.kind is not Kind.ROUTINE]
    missing = tuple(offer for offer in control.offers if given and offer.value in (each.name for each in new))
    return structs.replace(control, usual="none" if given else "any", missing=missing)


def _carried(control: Control, totals: tuple[Path, ...]) -> Control:
    """The sheet's totals go with the first piece that a control holds, be it changed or removed."""
    first = tuple(_carried(each, totals) for each in control.parts[:1])
    return structs.replace(control, clears=control.clears + totals, parts=first + control.parts[1:])


def inputs(controls: Iterable[Control]) -> Iterator[Control]:
    """The controls that take a value, however deep."""
    for each in controls:
        yield from [each] if each.kind in ("text", "number", "flag", "select") else inputs(each.parts)


def _tactics(control: Control, rules: HouseRules) -> Control:
    """One of the named tactics, or else maneuvers in order of preference."""
    if control.kind != "names":
        return control
    named = known(control.value[0], tactics.NAMES) if len(control.value) == 1 else None
    parts = () if named else control.parts
    offers = [Offer(TACTICS[name], control.path, [name]) for name in tactics.NAMES]
    offers += [
        Offer(f"Prefer: {titled(name)}", (*control.path, len(parts)), name) for name in rules.maneuvers
    ]
    hint = "How the program plays this fighter: a style, or maneuvers in order of preference"
    usual = TACTICS[named or "default"]
    return structs.replace(control, parts=parts, offers=tuple(offers), usual=usual, hint=hint)


def fields(shape: Shape, raw: Written, base: Any, path: Path, rules: HouseRules) -> Iterator[Control]:
    """A control for each field of a struct, and one for each key that is none of them."""
    for field in shape.fields:
        usual = field.default if base is None else getattr(base, field.name)
        label = field.shape.short if slug(field.shape.short) == field.key else titled(field.key)
        label = _LABELS.get(field.key, label) if path[0] != "rules" else label
        yield control(field.shape, label, raw.get(field.key), usual, (*path, field.key), rules)
    yield from strays(raw, [field.key for field in shape.fields], path)


def strays(raw: Written, expected: Iterable[str], path: Path) -> list[Control]:
    keys = set(expected)
    return [Control("stray", key, (*path, key), value) for key, value in raw.items() if key not in keys]


def control(shape: Shape, label: str, raw: Any, usual: Any, path: Path, rules: HouseRules) -> Control:
    plain = Control("stray", label, path, raw, shape.description)
    if shape.kind == "struct":
        return _struct(plain, shape, usual, rules)
    if shape.kind == "list":
        return _list(plain, shape.items[0], usual or (), rules)
    if shape.kind == "table":
        return _table(plain, shape.items[0], usual or {}, rules)
    if isinstance(raw, list | dict):
        return plain
    if shape.kind == "flag":
        return structs.replace(plain, kind="flag", usual=bool(usual)) if not isinstance(raw, str) else plain
    if shape.picks or shape.words:
        names = tuple(rules.equipment[shape.picks] if shape.picks else shape.words)
        said = next((word for word, each in shape.words.items() if each == usual), usual or "none")
        return structs.replace(plain, kind="select", options=names, usual=said)
    said = written(usual) if usual not in (None, "") else "auto" if shape.optional else ""
    return structs.replace(plain, kind="number" if shape.kind in ("whole", "number") else "text", usual=said)


def _new_items(shape: Shape, path: Path, rules: HouseRules) -> tuple[Offer, ...]:
    first = shape.shorthand.shape if shape.shorthand else shape
    names = rules.equipment[first.picks] if first.picks else first.words
    key = shape.shorthand.key if shape.shorthand else None
    offers = tuple(Offer(titled(name), path, {key: name} if key else name) for name in names)
    return offers or (Offer("Another", path, {} if shape.fields else ""),)


def _struct(plain: Control, shape: Shape, usual: Any, rules: HouseRules) -> Control:
    raw, path = plain.value, plain.path
    removable = shape.optional and usual is None
    if removable and raw in (None, "none"):
        return structs.replace(plain, kind="rows", offers=_new_items(shape, path, rules))
    if not isinstance(raw, dict | None):
        return plain
    parts = list(fields(shape, raw or {}, usual, path, rules))
    if figures := own_figures(shape):
        parts[0] = structs.replace(parts[0], clears=tuple((*path, key) for key in figures))
    group = structs.replace(plain, kind="group", parts=tuple(parts))
    return structs.replace(plain, kind="rows", parts=(group,)) if removable else group


def _list(plain: Control, item: Shape, usual: tuple[Any, ...], rules: HouseRules) -> Control:
    raw, path = plain.value, plain.path
    if path[0] == "rules" and usual and isinstance(raw, dict | None):
        # A house rule changes the rows of a game's table by number.
        rows = {str(number): row for number, row in enumerate(usual, start=1)}
        return structs.replace(plain, kind="group", parts=_entries(plain, item, rows, rules, "Row "))
    if not isinstance(raw, list | None):
        return plain
    raw = raw or []
    parts = tuple(control(item, plain.label, each, None, (*path, at), rules) for at, each in enumerate(raw))
    return structs.replace(
        plain,
        kind="names" if item.kind in ("text", "word") else "rows",
        value=raw,
        usual=written(usual) if item.kind == "text" else "",
        parts=parts,
        offers=_new_items(item, (*path, len(raw)), rules),
    )


def _table(plain: Control, item: Shape, usual: Mapping[str, Any], rules: HouseRules) -> Control:
    if not isinstance(plain.value, dict | None):
        return plain
    parts = _entries(plain, item, usual, rules)
    return structs.replace(plain, kind="group" if usual else "pairs", parts=parts)


def _entries(
    plain: Control, item: Shape, usual: Mapping[str, Any], rules: HouseRules, prefix: str = ""
) -> tuple[Control, ...]:
    raw = plain.value or {}
    spelled = {known(key, raw) or key: value for key, value in usual.items()}
    return tuple(
        control(item, prefix + titled(key), raw.get(key), spelled.get(key), (*plain.path, key), rules)
        for key in {**spelled, **raw}
    )
