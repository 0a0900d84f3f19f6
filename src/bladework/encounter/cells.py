"""A roster's cells, as the keys and values that a file would give."""

import re
from collections.abc import Sequence
from typing import Any

from bladework.encounter.columns import Column, is_itemized, item_shape
from bladework.encounter.reading import Reader, items_in, keyed, pairs_in
from bladework.encounter.spreadsheets import Cell
from bladework.engine.errors import BadInput
from bladework.engine.grid.bearings import FACINGS
from bladework.engine.names import find, listed, slug
from bladework.engine.notation import DASHES
from bladework.engine.shapes import Field, Shape

Filled = dict[int, Cell]
"""The cells of a row that hold anything, by their places."""

_BLANK = re.compile(rf"(?i)[\s\u200b\ufeff]*+(:?[-{DASHES}]++:?|n/a|n\.a\.?|\u043d/\u0434)?+\s*+")
_AS_IN_A_FILE = re.compile(r"[\[{]([^\[\]{}]*)[\]}]")
_NO_EQUIPMENT = ("none", "no", "false")
_YES = (
    "\u2713 \u2714 \u2611 \u2705 wahr vrai verdadero ja oui \u0438\u0441\u0442\u0438\u043d\u0430 \u0434\u0430"
)
_NO = "\u2610 falsch faux falso nein non \u043b\u043e\u0436\u044c \u043d\u0435\u0442"
_TICKS = dict.fromkeys(_YES.split(), "true") | dict.fromkeys(_NO.split(), "false")
"""A spreadsheet saves its tick boxes in its own language."""
_COMPASS = {"".join(word[0] for word in name.split("-")).upper(): name for name in FACINGS}
_LARGEST_FRACTION = 3
"""A workbook holds 81% as 0.81. Up to this, a number in a column of percentages may be such a fraction."""


def is_blank(cell: Cell) -> bool:
    return cell == "" or (isinstance(cell, str) and bool(_BLANK.fullmatch(cell)))


def text_of(cell: Cell) -> str:
    return cell.strip().strip("\u200b\ufeff") if isinstance(cell, str) else f"{cell:.10g}"


def is_words(cell: Cell) -> bool:
    text = text_of(cell).casefold()
    return text[:1].isalpha() and _TICKS.get(text, text) != "false"


def leading_figure(cell: Cell) -> int:
    """The whole number that a cell begins with, or 0."""
    found = re.match(r"\d{1,9}", text_of(cell))
    return int(found[0]) if found else 0


def value_of(cell: Cell, column: Column, reader: Reader) -> Any:
    """A cell once it is checked, or None if it says that there is no such thing."""
    shape, text = column.shape, text_of(cell)
    if text == "NA" and column.field.key != "name":
        return None
    if shape.kind in ("list", "table", "struct") and (bracketed := _AS_IN_A_FILE.fullmatch(text)):
        text = re.sub('["\u201c\u201d]', "", bracketed[1])
    if category := _category(column):
        if slug(text) in _NO_EQUIPMENT and slug(text) not in reader.equipment[category]:
            return None
        reader.read(text, shape)
        names = items_in(text) if shape.kind == "list" else [text]
        return ", ".join(find(name, reader.equipment[category], category) for name in names)
    if shape.percent and not isinstance(cell, str) and 0 < cell <= _LARGEST_FRACTION:
        if not cell % 1:
            raise BadInput(
                f"{cell:g} could be {cell:g} or {cell:.0%}. Type {cell * 100:g}, or enter it as text."
            )
        text = f"{cell * 100:.10g}"
    if shape.kind == "struct" and not shape.shorthand:
        return _parts(text, shape, reader)
    if column.field.key == "facing":
        text = _COMPASS.get(text.upper(), text)
    if shape.names == "square" and not re.fullmatch(r"[A-Za-z]{1,3} ?[0-9]{1,4}", text):
        raise BadInput(f"expected a square of the map, such as C4, not {text[:40]!r}.")
    if shape.kind == "flag":
        text = _TICKS.get(text.casefold().removesuffix("\ufe0f"), text)
    if shape.kind != "text" and re.fullmatch(r"\d{4}-\d\d-\d\d[ \d:]*", text):
        raise BadInput(f"the spreadsheet has made a date of this, {text[:10]}. Type it again, as text.")
    value = reader.read(text, shape)
    if shape.names and shape.kind == "table":
        # As a table it adds to a creature's own, and as text it would replace them.
        return pairs_in(text)
    return (
        value if type(value) in (int, bool) or shape.kind == "dice" or column.field.key == "morale" else text
    )


def _parts(text: str, shape: Shape, reader: Reader) -> Any:
    """`losses 50%, leader Orc chief`, or `none`."""
    if slug(text) == "none":
        return "none"
    pairs = [re.fullmatch(r"([^\W\d]+)[\s=:]+(.+)", item) for item in items_in(text)]
    if not all(pairs):
        keys = listed((field.key for field in shape.fields), "or")
        raise BadInput(f"expected {keys}, each with its value, as in 'losses 50%', not {text[:40]!r}.")
    given = {pair[1]: pair[2] for pair in pairs if pair}
    read = reader.read(given, shape)
    return {key: getattr(read, key) for key in keyed(given, (field.key for field in shape.fields))}


def _category(column: Column) -> str:
    """Of the equipment that the column names, if it names any."""
    shape = column.part.shape if column.part else item_shape(column.field)
    return (shape.shorthand.shape if shape.shorthand else shape).picks


def keys_of(values: Sequence[tuple[Column, Any]]) -> dict[str, Any]:
    """The fighter that a row's values describe."""
    keys = {}
    for field in {column.field.key: column.field for column, _ in values}.values():
        own = [(column, value) for column, value in values if column.field is field]
        if not is_itemized(field):
            keys[field.key] = own[0][1]
        elif field.shape.fields and not field.shape.shorthand:
            keys[field.key] = _joined(field, own)
        elif items := _items(field, own):
            keys[field.key] = items if field.shape.kind == "list" else items[0]
    return keys


def _joined(field: Field, values: Sequence[tuple[Column, Any]]) -> Any:
    """A morale, from one cell or from a cell for each part."""
    whole = [value for column, value in values if not column.part]
    parts = {column.part.key: value for column, value in values if column.part}
    if whole and parts and (whole == ["none"] or whole[0].keys() & parts):
        raise BadInput(f"{field.key}: two columns give it. Keep one of them.")
    return {**(whole[0] if whole else {}), **parts} if parts else whole[0]


def _items(field: Field, values: Sequence[tuple[Column, Any]]) -> list[Any]:
    """The weapons or the like that some cells describe between them. One cell may name several."""
    shape = item_shape(field)
    naming = shape.shorthand.key if shape.shorthand else ""
    items: dict[int, dict[str, Any]] = {}
    for column, value in values:
        key = column.part.key if column.part else naming
        several = not column.part and column.shape.kind == "list"
        for number, each in enumerate(items_in(value) if several else [value], start=column.number):
            if key in items.setdefault(number, {}):
                raise BadInput(f"{field.key}: two columns give number {number}. Keep one of them.")
            items[number][key] = each
    # A rank of 0 beside an empty `shield` describes nothing.
    given = [item for _, item in sorted(items.items()) if any(item.values())]
    if naming and not all(naming in item for item in given):
        raise BadInput(f"{field.key}: the row gives figures for one that it does not name.")
    return given if shape.fields else [item[naming] for item in given]
