"""What a map needs of this game. What the ground is worth is in `modifiers.py`."""

from bladework.engine import MapRules
from bladework.systems.trollslayers.equipment import REACH
from bladework.systems.trollslayers.fighter import Fighter, Table
from bladework.systems.trollslayers.maneuvers.movement import MOVE, STAND_GROUND


class OnMap(MapRules[Fighter]):
    move, hold = MOVE.name, STAND_GROUND.name
    close = "run"

    def pace(self, table: Table, fighter: Fighter) -> int:
        feet: int = table.maneuvers[self.move].figures.feet(fighter)
        return feet

    def shoots(self, fighter: Fighter) -> int:
        return fighter.weapon.row.range

    def farthest(self, fighter: Fighter) -> int:
        return max([REACH, *(arm.row.range for arm in fighter.sheet.weapons)])
