"""Controls made from a game's shapes. Each knows the path of its value in the draft."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import Any, Literal

import msgspec
from msgspec import Struct, structs

from bladework.encounter.house_rules import HouseRules
from bladework.encounter.known_names import from_bestiary, known_names, summary
from bladework.encounter.swaps import own_figures
from bladework.encounter.written import Written
from bladework.engine import slug
from bladework.engine.errors import Path
from bladework.engine.shapes import Field, Shape, written
from bladework.web.pages.builder.drafts import known
from bladework.web.pages.rendering import titled

OURS = "Our bestiary, not the game's own"
_LABELS = {
    "count": "Copies",
    "at": "Square",
    "maneuvers": "Only these maneuvers",
    "arrives": "Arrives in round",
    "tmr": "TMR",
    "notes": "GM's note",
    "used": "Uses gone",
    "text": "Description",
    "losses": "Side lost",
    "nerve": "Nerve, %",
}
_INPUTS = ("text", "long", "number", "flag", "select")
_PICKED = ("power", "condition", "creature", "attack", "attribute")
"""Any other name, such as a type of harm, is typed, with suggestions."""


class Offer(Struct, frozen=True):
    """Something to pick, and where in the draft it goes."""

    label: str
    path: Path
    value: Any
    group: str = ""


class Control(Struct, frozen=True):
    kind: Literal[
        "text", "long", "number", "flag", "select", "group", "rows", "names", "pairs", "fold", "stray"
    ]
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
    ours: tuple[str, ...] = ()
    """Those of the options that are from the bestiary."""
    suggests: str = ""
    """The id of the list of words that it suggests."""
    says: str | None = None
    """In plain sentences, what the value comes to."""
    idle: bool = False
    """It does not matter, given what else is chosen, and so is not shown."""
    inherited: Any = None
    """For a list: that of a creature or a base, which is copied into the draft before any change to it."""
    none: Any = None
    """What must be written to do without it, where leaving it out would bring back its base's."""


def walk(controls: Iterable[Control]) -> Iterator[Control]:
    for each in controls:
        yield each
        yield from walk(each.parts)


def inputs(controls: Iterable[Control]) -> Iterator[Control]:
    """The controls that take a value, however deep."""
    return (each for each in walk(controls) if each.kind in _INPUTS)


def key_of(control: Control) -> str:
    return str(control.path[-1])


def is_set(control: Control) -> bool:
    return control.value not in (None, []) or any(map(is_set, control.parts))


def folded(controls: Iterable[Control], keys: Collection[str], label: str, path: Path) -> tuple[Control, ...]:
    """Those with these keys go into a fold at the end, unless they have a value."""
    controls = list(controls)
    inside = tuple(each for each in controls if key_of(each) in keys and not is_set(each))
    fold = [Control("fold", label, path, parts=inside)] if inside else []
    return (*(each for each in controls if each not in inside), *fold)


def fields(shape: Shape, raw: Written, base: Any, path: Path, rules: HouseRules) -> Iterator[Control]:
    """A control for each field of a struct, and one for each key that is none of them."""
    for field in shape.fields:
        usual = field.default if base is None else getattr(base, field.name)
        abbreviated = field.key.upper() in (field.shape.short, field.shape.description.partition(":")[0])
        label = field.key.upper() if abbreviated else titled(field.key)
        label = _LABELS.get(field.key, label) if path[0] != "rules" or field.shape.long else label
        given, at = raw.get(field.key), (*path, field.key)
        if _inherits_list(field, usual, path):
            inherited = _as_written(usual, field.shape)
            made = control(field.shape, label, inherited if given is None else given, None, at, rules)
            yield structs.replace(made, inherited=inherited)
        else:
            yield control(field.shape, label, given, usual, at, rules)
    yield from strays(raw, [field.key for field in shape.fields], path)


def _inherits_list(field: Field, usual: Any, path: Path) -> bool:
    """A list that is given replaces its base's whole, but for the numbered rows of a game's table."""
    replaced = field.shape.kind == "list" and (path[0] != "rules" or field.shape.names)
    return bool(replaced and usual and usual != field.default)


def _as_written(value: Any, shape: Shape) -> Any:
    if value is not None and shape.kind == "list":
        return [_as_written(each, shape.items[0]) for each in value]
    if value is not None and shape.kind == "struct":
        given = (field for field in shape.fields if getattr(value, field.name) != field.default)
        return {field.key: _as_written(getattr(value, field.name), field.shape) for field in given}
    return msgspec.to_builtins(value)


def strays(raw: Written, expected: Iterable[str], path: Path) -> list[Control]:
    keys = set(expected)
    return [Control("stray", key, (*path, key), value) for key, value in raw.items() if key not in keys]


def control(shape: Shape, label: str, raw: Any, usual: Any, path: Path, rules: HouseRules) -> Control:
    hint = f"{shape.description}: a number, or dice such as 2d8+4" if shape.rolled else shape.description
    plain = Control("stray", label, path, raw, hint)
    if shape.kind == "struct":
        return _struct(plain, shape, usual, rules)
    if shape.kind == "list":
        return _list(plain, shape, usual or (), rules)
    if shape.kind == "table":
        return _table(plain, shape, usual or {}, rules)
    if isinstance(raw, list | dict):
        return plain
    if shape.kind == "flag":
        return structs.replace(plain, kind="flag", usual=bool(usual)) if not isinstance(raw, str) else plain
    if shape.picks or shape.words:
        names = tuple(rules.equipment[shape.picks] if shape.picks else shape.words)
        said = next((word for word, each in shape.words.items() if each == usual), usual or "none")
        none = "none" if shape.optional and usual and "none" not in names else None
        return structs.replace(plain, kind="select", options=names, usual=said, none=none)
    if shape.names in _PICKED:
        return picking(
            structs.replace(plain, usual=usual or "none", none="" if usual else None), shape.names, rules
        )
    said = written(usual) if usual not in (None, "") else "auto" if shape.optional else ""
    if shape.kind in ("whole", "number"):
        return structs.replace(plain, kind="number", usual=said)
    return structs.replace(plain, kind="long" if shape.long else "text", usual=said, suggests=shape.names)


def picking(control: Control, what: str, rules: HouseRules) -> Control:
    options, ours = known_names(what, rules), from_bestiary(what, rules)
    return structs.replace(control, kind="select", options=tuple(options), ours=tuple(ours))


def offers_of(what: str, path: Path, rules: HouseRules) -> tuple[Offer, ...]:
    ours = from_bestiary(what, rules)
    names = sorted(known_names(what, rules), key=ours.__contains__)
    return tuple(Offer(titled(name), path, name, OURS if name in ours else "") for name in names)


def _new_items(shape: Shape, path: Path, rules: HouseRules) -> tuple[Offer, ...]:
    first = shape.shorthand.shape if shape.shorthand else shape
    names = rules.equipment[first.picks] if first.picks else first.words
    key = shape.shorthand.key if shape.shorthand else None
    offers = tuple(Offer(titled(name), path, {key: name} if key else name) for name in names)
    return offers or (Offer("Another", path, {} if shape.fields else ""),)


def _struct(plain: Control, shape: Shape, usual: Any, rules: HouseRules) -> Control:
    raw, path = plain.value, plain.path
    removable = shape.optional and (usual is None or path[0] != "rules")
    if removable and (raw == "none" or raw is usual):
        return structs.replace(plain, kind="rows", offers=_new_items(shape, path, rules))
    if not isinstance(raw, dict | None):
        return plain
    parts = list(fields(shape, raw or {}, usual, path, rules))
    if figures := own_figures(shape):
        parts[0] = structs.replace(parts[0], clears=tuple((*path, key) for key in figures))
    group = structs.replace(plain, kind="group", parts=tuple(parts), none="none" if usual else None)
    return structs.replace(plain, kind="rows", parts=(group,)) if removable else group


def _list(plain: Control, shape: Shape, usual: tuple[Any, ...], rules: HouseRules) -> Control:
    raw, path, item = plain.value, plain.path, shape.items[0]
    if path[0] == "rules" and usual and isinstance(raw, dict | None):
        # A house rule changes the rows of a game's table by number.
        rows = {str(number): row for number, row in enumerate(usual, start=1)}
        return structs.replace(plain, kind="group", parts=_entries(plain, item, rows, rules, "Row "))
    if not isinstance(raw, list | None):
        return plain
    raw = raw or []
    parts = tuple(control(item, plain.label, each, None, (*path, at), rules) for at, each in enumerate(raw))
    if shape.names == "power":
        parts = tuple(
            structs.replace(each, says=summary("power", slug(str(each.value)), rules)) for each in parts
        )
    end = (*path, len(raw))
    offers = offers_of(shape.names, end, rules) if shape.names else _new_items(item, end, rules)
    typed = shape.names == "type"
    return structs.replace(
        plain,
        kind="names" if item.kind in ("text", "word") else "rows",
        value=raw,
        usual=written(usual) if item.kind == "text" else "",
        parts=parts,
        offers=() if typed else offers,
        suggests=shape.names if typed else "",
    )


def _table(plain: Control, shape: Shape, usual: Mapping[str, Any], rules: HouseRules) -> Control:
    if not isinstance(plain.value, dict | None):
        return plain
    parts = _entries(plain, shape.items[0], usual, rules)
    if plain.path[0] == "rules":
        return structs.replace(plain, kind="group" if usual else "pairs", parts=parts)
    none = "none" if shape.names else 0
    parts = tuple(
        structs.replace(each, none=none) if known(key_of(each), usual) else each
        for each in parts
        if each.value != "none"
    )
    return structs.replace(plain, kind="pairs", parts=parts, suggests=shape.names)


def _entries(
    plain: Control, item: Shape, usual: Mapping[str, Any], rules: HouseRules, prefix: str = ""
) -> tuple[Control, ...]:
    raw = plain.value or {}
    spelled = {known(key, raw) or key: value for key, value in usual.items()}
    return tuple(
        control(item, prefix + titled(key), raw.get(key), spelled.get(key), (*plain.path, key), rules)
        for key in {**spelled, **raw}
    )
