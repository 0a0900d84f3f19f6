"""The columns that a roster may have."""

from collections.abc import Iterator

from msgspec import Struct

from bladework.encounter.entrants import CREATURE_KEYS
from bladework.engine.names import slug, spoken
from bladework.engine.powers.definitions import WeaponTraits
from bladework.engine.shapes import Field, Shape

_ITEMS = 9
"""How many of a list's items may have columns of their own."""


class Column(Struct, frozen=True):
    """A key of the sheet, one of its items (the second weapon), or a part of one (that weapon's rank)."""

    name: str
    field: Field
    number: int = 1
    part: Field | None = None

    @property
    def shape(self) -> Shape:
        if self.part:
            return self.part.shape
        return item_shape(self.field) if self.number > 1 else self.field.shape

    @property
    def is_trait(self) -> bool:
        """Whether a plain fighter does without it. Other games' sheets use these words in other senses."""
        of_weapon = self.part is not None and self.part.key in weapon_traits(item_shape(self.field))
        names = {self.field.key, self.field.shape.short}
        return (
            of_weapon
            or self.shape.rare
            or not names.isdisjoint((*CREATURE_KEYS, "size", "speed", "at", "facing"))
        )


def weapon_traits(shape: Shape) -> tuple[str, ...]:
    """The keys that a plain weapon does without, if this is a weapon's shape."""
    if not (shape.struct and issubclass(shape.struct, WeaponTraits)):
        return ()
    return (*WeaponTraits.__struct_fields__, *(field.key for field in shape.fields if field.shape.rare))


def item_shape(field: Field) -> Shape:
    """Of one item of a list, or else of the field itself."""
    return field.shape.items[0] if field.shape.kind == "list" else field.shape


def is_itemized(field: Field) -> bool:
    """Whether the field's items, or their parts, can have columns of their own."""
    item = item_shape(field)
    return bool(item.fields or (item.picks and field.shape.kind == "list"))


def columns_of(field: Field, number: int = 1) -> Iterator[Column]:
    """A field's columns, or those of one of its items: `weapon 2`, `weapon 2 rank`."""
    item, name = item_shape(field), spoken(field.key)
    if field.shape.kind == "list" and is_itemized(field):
        name = name.removesuffix("s") + (f" {number}" if number > 1 else "")
    if item.shorthand or not item.fields:
        yield Column(name, field, number)
    for part in item.fields:
        if part is not item.shorthand:
            yield Column(f"{name} {spoken(part.key)}", field, number, part)


def columns_by_heading(sheet: Shape) -> dict[str, Column]:
    """Every heading that a column may have. Of two that are spelled alike, the first is kept."""
    columns = [
        column
        for number in range(1, _ITEMS + 1)
        for field in sheet.fields
        if number == 1 or (field.shape.kind == "list" and is_itemized(field))
        for column in columns_of(field, number)
    ]
    headings = [(column.name, column) for column in columns]
    for column in columns:
        if not column.part and column.number == 1:
            key = spoken(column.field.key)
            headings += [(key, column), (column.shape.short, column)]
            headings += [(key.removesuffix("s"), column)] if column.shape.kind == "list" else []
    # One cell may hold a whole morale: `losses 50%, nerve 30`.
    headings += [(field.key, Column(field.key, field)) for field in sheet.fields if field.key == "morale"]
    # A part may go by its own key (`rank`), and then belongs to the first weapon before any shield.
    for column in sorted(columns, key=lambda column: column.field.shape.kind != "list"):
        if column.part and not column.is_trait:
            key, short = spoken(column.part.key), column.shape.short
            headings += [(key, column), (short, column)]
            headings += [(column.name.removesuffix(key) + short, column)] if short else []
    found: dict[str, tuple[str, Column]] = {}
    for name, column in headings:
        if name:
            found.setdefault(slug(name), (name, column))
    return dict(found.values())
