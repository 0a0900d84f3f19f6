"""What a game supplies so that it can be played on a map."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Generic

from bladework.engine.choices import Choice
from bladework.engine.fighter import FighterT
from bladework.engine.grid.board import FOOTPRINTS
from bladework.engine.grid.grid import Grid

if TYPE_CHECKING:
    from bladework.engine.table import Table


class MapRules(ABC, Generic[FighterT]):
    """The game's rules also ask `table.ground` what lies between two fighters, and say what that is worth."""

    move: str
    """The maneuver that spends a turn on `pick_destination` and `ground.go`."""
    hold: str
    """The maneuver that stays put, ready for whoever comes."""
    put_off: tuple[str, ...] = ()
    """Maneuvers that put a choice off. One who would `hold` takes these first, in case a foe comes."""
    close = "close"
    """The maneuver that makes for a foe who is out of reach."""

    def grid(self, table: Table[FighterT, Any, Any]) -> Grid:
        """Override it where the game's distances are not in feet."""
        return Grid(table)

    def footprint(self, sheet: Any) -> int:
        """The side of the fighter in squares. Override it if the sheet's `size` is not one of those words."""
        return FOOTPRINTS.get(sheet.size, 1)

    @abstractmethod
    def pace(self, table: Table[FighterT, Any, Any], fighter: FighterT) -> int:
        """The feet that `move` would take the fighter now."""

    @abstractmethod
    def shoots(self, fighter: FighterT) -> int:
        """The range in feet of the missile weapon in its hand, or 0."""

    @abstractmethod
    def farthest(self, fighter: FighterT) -> int:
        """The longest reach or range of any weapon that it has, in feet."""

    def item_name(self, owner: FighterT, item: int) -> str:
        """What lies on the map under this number. Override it unless that is a place in `sheet.weapons`."""
        return str(owner.sheet.weapons[item].name)

    def tangled(self, table: Table[FighterT, Any, Any], fighter: FighterT) -> bool:
        """Whether it is still in the pile, wrestle or pin for which it called `ground.join`."""
        return False

    def guards(self, table: Table[FighterT, Any, Any], fighter: FighterT) -> Iterable[tuple[FighterT, int]]:
        """The foes who would strike this fighter as it came by, such as a set spear, each with its reach.
        A route keeps out of their reach if it can."""
        return ()

    def before_post(self, table: Table[FighterT, Any, Any], choice: Choice[Any]) -> Any:
        """For tactics: a maneuver that matters more now than going to a post or keeping it, if any does."""
        return None
