"""The map of a live fight, as data to draw. Squares go by name."""

from collections.abc import Mapping, Sequence

from msgspec import Struct, structs

from bladework.engine.grid.bearings import FACINGS
from bladework.engine.grid.drawing import tokens
from bladework.engine.table import AnyTable
from bladework.journal.reach import Reach, reach
from bladework.journal.runner import Runner


class Token(Struct, frozen=True):
    fighter: int
    """Its place in the view's `fighters`."""
    token: str
    """A short form of its name."""
    square: str
    """The top left of those that it covers."""
    footprint: int
    """Its side, in squares."""
    facing: str


class Item(Struct, frozen=True):
    name: str
    square: str
    owner: int | None
    """The place in the view's `fighters` of the one who dropped it, if that one has a card."""


class MapView(Struct, frozen=True):
    rows: tuple[str, ...]
    tokens: tuple[Token, ...]
    items: tuple[Item, ...]
    reach: Reach | None = None
    """For the GM, while a person chooses a maneuver, a target or a square."""


def map_view(runner: Runner) -> MapView | None:
    """The GM's, which has everyone but the removed."""
    names = {each.index: each.name for each in runner.table.fighters}
    if not (whole := drawn(runner.table, names, list(names))):
        return None
    present = tuple(each for each in whole.tokens if not runner.seats[each.fighter].removed)
    return structs.replace(whole, tokens=present, reach=reach(runner))


def drawn(table: AnyTable, names: Mapping[int, str], cards: Sequence[int]) -> MapView | None:
    """For one who knows only these fighters, by these names, and has cards for those listed."""
    if not table.mapped:
        return None
    grid, places = table.grid, {index: place for place, index in enumerate(cards)}
    short = dict(zip(names, tokens(list(names.values())), strict=True))
    return MapView(
        grid.board.rows,
        tuple(
            Token(place, short[each.index], grid.where(each), each.footprint, FACINGS[each.status.facing])
            for place, each in enumerate(table.fighters[index] for index in cards)
        ),
        tuple(
            Item(grid.rules.item_name(owner, item), grid.board.name(square), places.get(owner.index))
            for owner in (table.fighters[index] for index in names)
            for item, square in owner.status.lying
        ),
    )
