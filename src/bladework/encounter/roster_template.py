"""A spreadsheet to start a roster from."""

import csv
import io
from collections.abc import Mapping, Sequence
from typing import Any

from bladework.encounter.columns import Column, columns_of, is_itemized, item_shape
from bladework.encounter.creatures import read_fighter
from bladework.encounter.entrants import COMMON_KEYS, fighter_type
from bladework.encounter.reading import Reader
from bladework.engine.shapes import Field, shape_of, written
from bladework.engine.system import AnySystem


def template(system: AnySystem, fighters: Sequence[Mapping[str, Any]], separator: str = ",") -> str:
    """A CSV of these fighters, with a column for each key of a plain fighter and any other that they use."""
    shape, reader = shape_of(fighter_type(system)), Reader(system.equipment)
    rows = [read_fighter(fighter, system, reader) for fighter in fighters]
    columns = [
        column
        for field in sorted(shape.fields, key=lambda field: _place(field.key))
        for number in range(1, max(1, *(len(_held(row, field)) for row in rows)) + 1)
        for column in columns_of(field, number)
        if not column.is_trait or any(_is_given(row, column) for row in rows)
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


def _value(fighter: Any, column: Column) -> Any:
    value = next(iter(_held(fighter, column.field)[column.number - 1 :]), None)
    if value is not None and (part := column.part or item_shape(column.field).shorthand):
        return getattr(value, part.name)
    return value


def _is_given(fighter: Any, column: Column) -> bool:
    return _value(fighter, column) not in (None, (column.part or column.field).default)


def _cell(fighter: Any, column: Column) -> str:
    value = _value(fighter, column)
    if isinstance(value, Mapping):
        return ", ".join(f"{name} {written(each)}" for name, each in value.items())
    return "" if value in (None, (), "") else written(value)
