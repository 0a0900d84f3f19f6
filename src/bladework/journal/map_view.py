"""The map of a live fight, as data to draw. Squares go by name."""

from collections.abc import Iterator, Mapping

from msgspec import Struct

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
    owner: int
    """The place in the view's `fighters` of the one who dropped it."""


class MapView(Struct, frozen=True):
    rows: tuple[str, ...]
    tokens: tuple[Token, ...]
    items: tuple[Item, ...]
    reach: Reach | None = None
    """For the GM, while a person chooses a maneuver, a target or a square."""


def map_view(runner: Runner) -> MapView | None:
    """The GM's, which has everyone but the removed."""
    table = runner.table
    if not table.mapped:
        return None
    names = {each.index: each.name for each in table.fighters}
    shown = (each for each in tokens_of(table, names) if not runner.seats[each.fighter].removed)
    return MapView(table.grid.board.rows, tuple(shown), tuple(items_of(table, names)), reach(runner))


def tokens_of(table: AnyTable, names: Mapping[int, str]) -> Iterator[Token]:
    """Those of these fighters, who are numbered from 0 in this order."""
    for place, (index, token) in enumerate(zip(names, tokens(list(names.values())), strict=True)):
        fighter = table.fighters[index]
        yield Token(
            place, token, table.grid.where(fighter), fighter.footprint, FACINGS[fighter.status.facing]
        )


def items_of(table: AnyTable, names: Mapping[int, str]) -> Iterator[Item]:
    grid = table.grid
    for place, index in enumerate(names):
        owner = table.fighters[index]
        for item, square in owner.status.lying:
            yield Item(grid.rules.item_name(owner, item), grid.board.name(square), place)
