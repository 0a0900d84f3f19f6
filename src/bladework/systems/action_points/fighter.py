"""A fighter: what it holds, what it knows, and how far it is from each foe."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from bladework import engine
from bladework.engine import Fight, Ground
from bladework.systems.action_points.equipment import FARTHEST
from bladework.systems.action_points.sheet import Arm, Sheet
from bladework.systems.action_points.situation import Scene, Status
from bladework.systems.action_points.switches import Switches


class Fighter(engine.Fighter[Sheet, Status]):
    def __init__(self, fight: Fight, index: int) -> None:
        super().__init__(fight, index)
        self.key = str(index)
        self.bare_hands = self.sheet.weapons[-1]
        self.wrestling = {"strength": self.sheet.strength, "skill": self.sheet.skill}
        """Its side of a contest of strength."""
        self.moves: dict[tuple[str, ...], Any] = {}
        self.menus: dict[bool, list[str]] = {}
        """These two keep what `move_of` and the menu have worked out already."""

    @property
    def weapon(self) -> Arm:
        return self.sheet.weapons[self.status.in_hand]

    @property
    def disarmed(self) -> bool:
        return bool(self.status.dropped) and not self.weapon.hands

    @property
    def incorporeal(self) -> bool:
        return self.sheet.incorporeal or self.has("incorporeal")

    @cached_property
    def opening_distances(self) -> list[int]:
        """To each fighter, by index: the longer reach of the two."""
        reach = self.sheet.weapons[0].reach
        return [max(reach, each.sheet.weapons[0].reach) for each in self.fight.entrants]


class Bands(Ground):
    """Each pair has a distance of its own. Their statuses hold it only while it is not the opening one."""

    def distance(self, one: Any, other: Any) -> int:
        bands: int = one.status.distances.get(other.key, one.opening_distances[other.index])
        return bands

    def approach(self, fighter: Any, target: Any, most: int, reach: int) -> int:
        return self._part(fighter, target, -max(0, min(most, self.distance(fighter, target) - reach)))

    def retreat(self, fighter: Any, foe: Any, most: int, foes: object = ()) -> int:
        return self._part(fighter, foe, min(most, FARTHEST - self.distance(fighter, foe)))

    def forget(self, fighter: Fighter, everyone: Sequence[Fighter]) -> None:
        """Put the fighter back at its opening distances."""
        while fighter.status.distances:
            key, _ = fighter.status.distances.popitem()
            del everyone[int(key)].status.distances[fighter.key]

    def _part(self, one: Fighter, other: Fighter, by: int) -> int:
        distance = self.distance(one, other) + by
        for fighter, far in ((one, other), (other, one)):
            fighter.status.distances[far.key] = distance
            if distance == fighter.opening_distances[far.index]:
                del fighter.status.distances[far.key]
        return abs(by)


BANDS = Bands()

Table = engine.Table[Fighter, Scene, Switches]
