"""A spreadsheet to start a roster from."""

import csv
import io
from collections.abc import Mapping, Sequence
from typing import Any

from bladework.encounter.columns import Column, columns_of, is_itemized, item_shape
from bladework.encounter.entrants import COMMON_KEYS, fighter_type
from bladework.encounter.reading import Reader
from bladework.engine.shapes import Field, shape_of, written
from bladework.engine.system import AnySystem


def template(system: AnySystem, fighters: Sequence[Mapping[str, Any]], separator: str = ",") -> str:
    """A CSV with a column for each key, and these fighters as its rows."""
    shape, reader = shape_of(fighter_type(system)), Reader(system.equipment)
    rows = [reader.read(fighter, shape) for fighter in fighters]
    columns = [
        column
        for field in sorted(shape.fields, key=lambda field: _place(field.key))
        for number in range(1, max(1, *(len(_held(row, field)) for row in rows)) + 1)
        for column in columns_of(field, number)
    ]
    text = io.StringIO()
    writer = csv.writer(text, delimiter=separator, lineterminator="\n")
    writer.writerow(column.name for column in columns)
    writer.writerows([_cell(row, column) for column in columns] for row in rows)
    return text.getvalue()


def _place(key: str) -> int:
    return 0 if key in ("name", "side", "count") else 2 if key in COMMON_KEYS else 1


def _held(fighter: Any, field: Field) -> Sequence[Any]:
    """A field's items, if each has columns of its own, or else its one value."""
    value = getattr(fighter, field.name)
    return (value or ()) if field.shape.kind == "list" and is_itemized(field) else [value]


def _cell(fighter: Any, column: Column) -> str:
    value = next(iter(_held(fighter, column.field)[column.number - 1 :]), None)
    if value is not None and (part := column.part or item_shape(column.field).shorthand):
        value = getattr(value, part.name)
    if isinstance(value, Mapping):
        return ", ".join(f"{name} {written(each)}" for name, each in value.items())
    return "" if value in (None, (), "") else written(value)
