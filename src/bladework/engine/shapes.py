"""A game's annotated structs, described simply enough to check files, draw forms and write manuals from."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any, Literal

import msgspec
from msgspec import Meta, Struct, inspect, structs


class Growth(Struct, frozen=True):
    """Marks a figure that a character raises a point at a time: an attribute, a skill or a rank."""

    top: int = 0
    """Where people stop, if monsters may go on."""
    by_weapon: str = ""
    """For a table of skills: the field of a weapon that names its skill, where that is not its own name."""
    others: tuple[str, ...] = ()
    """The rest of that table's skills."""


POINTS = Growth()


def about(
    text: str,
    *,
    low: int | None = None,
    high: int | None = None,
    short: str = "",
    picks: str = "",
    percent: bool = False,
    includes: tuple[str, ...] = (),
    names: str = "",
    long: bool = False,
    rare: bool = False,
    grows: Growth | None = None,
    bare: tuple[str, ...] = (),
) -> Meta:
    """Describes a field for error messages, forms, the schema and the manual.

    `short` is the game's abbreviation, which a spreadsheet may use as the column's name. `picks` is the
    category of equipment that the field's text must name; the loader then spells it as the table does.
    `percent` marks a figure that a workbook may hold as a fraction, 0.81 for 81%. `includes` marks a total
    by the keys of the equipment that goes into it: the total is worked out afresh when that is changed.
    Of a list, such as `weapons`, only the first piece counts. `names` is what else a text names, such as a
    `power` or a `condition`, so that a form can offer them. `long` allows a few sentences. `rare` is for
    what only monsters and powers need, which a form folds away until it is given. `improve` tries one
    more of each figure that `grows`. It offers no natural weapon, and none of those listed as `bare`.
    """
    extra = {"short": short, "picks": picks, "percent": percent, "includes": includes}
    extra |= {"names": names, "long": long, "rare": rare, "grows": grows, "bare": bare}
    return Meta(description=text, ge=low, le=high, extra=extra)


class Shape(Struct, frozen=True):
    """What a value in a file may be."""

    kind: Literal["whole", "number", "flag", "text", "dice", "word", "list", "table", "struct", "either"]
    optional: bool = False
    description: str = ""
    low: float | None = None
    high: float | None = None
    short: str = ""
    picks: str = ""
    percent: bool = False
    includes: tuple[str, ...] = ()
    names: str = ""
    long: bool = False
    rare: bool = False
    grows: Growth | None = None
    bare: tuple[str, ...] = ()
    rolled: bool = False
    """A whole number that may be written as dice instead."""
    words: Mapping[str, Any] = {}
    """For a word: each spelling, with the value that it stands for."""
    items: tuple[Shape, ...] = ()
    """The one shape of a list's or table's items, or the shapes that `either` allows."""
    length: int | None = None
    fields: tuple[Field, ...] = ()
    struct: Any = None

    @property
    def shorthand(self) -> Field | None:
        """The field that a bare name fills, so that `"mace"` can stand for `{name = "mace"}`."""
        return self.fields[0] if self.fields and self.fields[0].shape.kind in ("text", "word") else None


class Field(Struct, frozen=True):
    name: str
    key: str
    """As files write it."""
    shape: Shape
    required: bool
    default: Any


_known: dict[Any, Shape] = {}


def shape_of(struct: type) -> Shape:
    if struct not in _known:
        _known[struct] = _shape(inspect.type_info(struct))
    return _known[struct]


def figures_in(value: Any, path: str = "") -> Iterator[tuple[str, Any, str]]:
    """Each figure in a struct, however deep: its dotted key, its value and its description."""
    for field in shape_of(type(value)).fields:
        yield from _figures(getattr(value, field.name), f"{path}{field.key}", field.shape.description)


def _figures(value: Any, key: str, description: str) -> Iterator[tuple[str, Any, str]]:
    if isinstance(value, Struct):
        yield from figures_in(value, f"{key}.")
    elif isinstance(value, Mapping):
        for name, item in value.items():
            yield from _figures(item, f"{key}.{name}", description)
    elif isinstance(value, tuple) and any(isinstance(item, Struct | tuple) for item in value):
        for number, item in enumerate(value, start=1):
            yield from _figures(item, f"{key}.{number}", description)
    else:
        yield key, value, description


def written(value: Any) -> str:
    """A figure as a file or `--set` would write it."""
    if isinstance(value, tuple | list):
        return ", ".join(map(written, value)) or "none"
    if isinstance(value, bool) or value is None:
        return str(value).lower()
    return str(value) or "none"


def _shape(info: inspect.Type) -> Shape:
    match info:
        case inspect.Metadata():
            return _described(info)
        case inspect.UnionType():
            given = tuple(_shape(each) for each in info.types if not isinstance(each, inspect.NoneType))
            shape = given[0] if len(given) == 1 else Shape("either", items=given)
            return structs.replace(shape, optional=len(given) < len(info.types))
        case inspect.IntType():
            return Shape("whole", low=info.ge, high=info.le)
        case inspect.FloatType():
            return Shape("number", low=info.ge, high=info.le)
        case inspect.BoolType():
            return Shape("flag")
        case inspect.StrType():
            return Shape("text")
        case inspect.LiteralType():
            return Shape("word", words={str(value): value for value in info.values})
        case inspect.EnumType():
            spelled = {each.value if isinstance(each, str) else each.name.lower(): each for each in info.cls}
            return Shape("word", words=spelled)
        case inspect.VarTupleType():
            return Shape("list", items=(_shape(info.item_type),))
        case inspect.TupleType():
            return Shape("list", items=(_shape(info.item_types[0]),), length=len(info.item_types))
        case inspect.DictType():
            return Shape("table", items=(_shape(info.value_type),))
        case inspect.StructType():
            return Shape("struct", fields=tuple(map(_field, info.fields)), struct=info.cls)
    raise TypeError(f"a file cannot hold {info}")


def _described(info: inspect.Metadata) -> Shape:
    shape, extra = _shape(info.type), dict(info.extra or {})
    if extra.pop("dice", False):
        shape = structs.replace(shape, kind="dice")
    description = (info.extra_json_schema or {}).get("description", shape.description)
    notes = {key: value for key, value in extra.items() if value}
    if shape.kind == "list" and "picks" in notes:
        notes["items"] = (structs.replace(shape.items[0], picks=notes.pop("picks")),)
    return structs.replace(shape, description=description, **notes)


def _field(field: inspect.Field) -> Field:
    default = field.default if field.default_factory is msgspec.NODEFAULT else field.default_factory()
    return Field(
        field.name, field.encode_name, _shape(field.type), field.required, None if field.required else default
    )
