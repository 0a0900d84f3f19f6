"""Putting one piece of equipment in another's place. Figures written for the old one would hide the new."""

from collections.abc import Collection, Iterator
from itertools import zip_longest
from typing import Any

from msgspec import structs

from bladework.engine.shapes import Shape, shape_of
from bladework.engine.system import AnySystem

TRAINING = ("rank", "attacks")
"""These are written beside a piece, but are the wielder's."""


def own_figures(piece: Shape) -> list[str]:
    """The keys beside a piece's name that stand in for what its table gives."""
    named = piece.shorthand and piece.shorthand.shape.picks
    given = [field for field in piece.fields if named and field.shape.optional and not field.shape.picks]
    return [field.key for field in given if field.key not in TRAINING]


def totals(system: AnySystem, key: str) -> tuple[str, ...]:
    """The totals on a sheet that a piece goes into."""
    return tuple(each.key for each in shape_of(system.written_type).fields if key in each.shape.includes)


def without_stale_figures(fighter: Any, changed: Any, sheet: Shape, system: AnySystem) -> Any:
    """The fighter, less each figure that was written for a piece which `changed` no longer has."""
    cleared: dict[str, Any] = {}
    for field in sheet.fields:
        held, replacing = getattr(fighter, field.name), getattr(changed, field.name)
        listed = field.shape.kind == "list"
        piece = field.shape.items[0] if listed else field.shape
        old, new = (held or (), replacing or ()) if listed else ((held,), (replacing,))
        if _name(next(iter(old), None), piece) != _name(next(iter(new), None), piece):
            cleared |= _blank(sheet, totals(system, field.key))
        if held and own_figures(piece):
            pieces = tuple(_pieces(old, new, piece))
            cleared[field.name] = pieces if listed else pieces[0]
    return structs.replace(fighter, **cleared)


def _pieces(old: tuple[Any, ...], new: tuple[Any, ...], piece: Shape) -> Iterator[Any]:
    for before, after in zip_longest(old, new[: len(old)]):
        same = _name(before, piece) == _name(after, piece)
        yield before if same else structs.replace(before, **_blank(piece, own_figures(piece)))


def _name(held: Any, piece: Shape) -> Any:
    return getattr(held, piece.shorthand.name) if held and piece.shorthand else held


def _blank(shape: Shape, keys: Collection[str]) -> dict[str, None]:
    return {field.name: None for field in shape.fields if field.key in keys}
