"""This game with a map, and without one. What the ground is worth is in `modifiers.py`."""

from collections.abc import Iterable
from typing import Any, TypeVar

from bladework.engine import Grid, Ground, MapRules, OpenGround
from bladework.systems.dinky_dragons.equipment import REACH, Style
from bladework.systems.dinky_dragons.fighter import Fighter, Table
from bladework.systems.dinky_dragons.maneuvers.movement import MOVE, STAND_GROUND
from bladework.systems.dinky_dragons.sheet import Sheet

FighterT = TypeVar("FighterT", bound=Any)


class NoDistances(OpenGround):
    """Everyone is within reach of everyone, whatever positions a file gives."""

    def laid_for(self, table: Any) -> Ground:
        return NoDistances(table)

    def distance(self, one: Any, other: Any) -> int:
        return 0

    def reachable(self, fighter: Any, most: int, reach: int, others: Iterable[FighterT]) -> list[FighterT]:
        return self._with_room(fighter, others) if self._crowded and reach <= REACH else list(others)

    def approach(self, fighter: Any, target: Any, most: int, reach: int) -> int:
        return 0

    def retreat(self, fighter: Any, foe: Any, most: int, foes: Iterable[Any] = ()) -> int:
        return 0


class WithRiders(Grid):
    """A rider covers its mount's squares only while it is in the saddle."""

    def forget(self) -> None:
        for fighter in self.table.fighters:
            fighter.footprint = fighter.sheet.footprint("mounted" in fighter.status.circumstances)
        super().forget()


class OnMap(MapRules[Fighter]):
    move, hold = MOVE.name, STAND_GROUND.name
    put_off = ("decide-later", "delay")
    close = "advance"

    def grid(self, table: Table) -> Grid:
        return WithRiders(table)

    def footprint(self, sheet: Sheet) -> int:
        return sheet.footprint(sheet.mounted)

    def pace(self, table: Table, fighter: Fighter) -> int:
        feet: int = fighter.figures[self.move].feet(fighter)
        return feet

    def item_name(self, owner: Fighter, item: int) -> str:
        return owner.arms[item].name

    def shoots(self, fighter: Fighter) -> int:
        """One with a net or a javelin needs no screen, and has no time for cover."""
        arm = fighter.weapon
        return arm.reach if arm and arm.row.style is Style.RANGED else 0

    def farthest(self, fighter: Fighter) -> int:
        return max([REACH, *(fighter.arms[index].reach for index in fighter.carried())])

    def tangled(self, table: Table, fighter: Fighter) -> bool:
        return fighter.status.pinning is not None
