"""What a map needs of this game. What the ground is worth is in `modifiers.py`."""

from bladework.engine import MapRules
from bladework.systems.storyteller.fighter import REACH, Fighter, Table, reach_of
from bladework.systems.storyteller.maneuvers.movement import MOVE, STAND_GROUND


class OnMap(MapRules[Fighter]):
    move, hold = MOVE.name, STAND_GROUND.name

    def pace(self, table: Table, fighter: Fighter) -> int:
        return fighter.speed

    def item_name(self, owner: Fighter, item: int) -> str:
        return owner.arm(item).name

    def shoots(self, fighter: Fighter) -> int:
        return fighter.reach if fighter.missile_armed else 0

    def farthest(self, fighter: Fighter) -> int:
        return max(REACH, fighter.reach, *map(reach_of, fighter.sheet.weapons))

    def tangled(self, table: Table, fighter: Fighter) -> bool:
        return fighter.holding
