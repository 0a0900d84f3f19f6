"""What a map needs of this game. What the ground is worth is in `modifiers.py`."""

from typing import Any

from bladework.engine import FOOTPRINTS, Choice, MapRules
from bladework.systems.flare import tactics
from bladework.systems.flare.fighter import Fighter, Table
from bladework.systems.flare.maneuvers.movement import MOVE, WAIT, move_allowance
from bladework.systems.flare.maneuvers.walking import set_points
from bladework.systems.flare.sheet import REACH, Sheet


class OnMap(MapRules[Fighter]):
    move, hold = MOVE.name, WAIT.name

    def footprint(self, sheet: Sheet) -> int:
        return FOOTPRINTS.get(sheet.size.name.lower(), 1)

    def pace(self, table: Table, fighter: Fighter) -> int:
        return move_allowance(fighter)

    def item_name(self, owner: Fighter, item: int) -> str:
        return owner.arm(item).name

    def shoots(self, fighter: Fighter) -> int:
        return fighter.weapon.range

    def farthest(self, fighter: Fighter) -> int:
        return max([REACH, *(each.range for each in (fighter.weapon, *fighter.sheet.weapons))])

    def tangled(self, table: Table, fighter: Fighter) -> bool:
        return any(
            foe.status.pile and fighter.index in foe.status.pile.members for foe in table.foes(fighter)
        )

    def guards(self, table: Table, fighter: Fighter) -> list[tuple[Fighter, int]]:
        return set_points(table, fighter)

    def before_post(self, table: Table, choice: Choice[Any]) -> Any:
        return tactics.before_post(table, choice)
