"""A fighter: what it holds, what it knows, and how far it is from each foe."""

from collections.abc import Sequence
from typing import Any

from bladework import engine
from bladework.engine import Fight, Ground
from bladework.systems.action_points.equipment import FARTHEST
from bladework.systems.action_points.sheet import SIZE_STEPS, Arm, Sheet
from bladework.systems.action_points.situation import Scene, Status
from bladework.systems.action_points.switches import Switches

FEET = 5
"""In one band of distance."""
SIZE_IN_CONTESTS = 2


class Fighter(engine.Fighter[Sheet, Status]):
    def __init__(self, fight: Fight, index: int) -> None:
        super().__init__(fight, index)
        self.key = str(index)
        self.bare_hands = self.sheet.weapons[-1]
        self.bulk = SIZE_STEPS[self.sheet.size]
        size = {"size": SIZE_IN_CONTESTS * self.bulk} if self.bulk else {}
        self.wrestling = {"strength": self.sheet.strength, "skill": self.sheet.skill, **size}
        """Its side of a contest of strength."""
        self.opening_reach = self.sheet.weapons[0].reach
        self.naturals = tuple(place for place, arm in enumerate(self.sheet.weapons[:-1]) if not arm.hands)
        """The places of its natural weapons, bare hands aside."""
        names = [arm.name for arm in self.sheet.weapons]
        self.routine_places = tuple(map(names.index, self.routine))
        pool, count = fight.rules.actions_per_round, len(self.routine)
        self.shares: list[int] = [pool * (at + 1) // count - pool * at // count for at in range(count)]
        """Of the pool, for each attack of its routine. The last is never 0, so the turns last until then."""
        self.moves: dict[tuple[str, ...], Any] = {}
        self.menus: dict[bool, list[str]] = {}
        """These two keep what `move_of` and the menu have worked out already."""

    @property
    def weapon(self) -> Arm:
        return self.sheet.weapons[self.status.in_hand]

    @property
    def next_weapon(self) -> Arm:
        """The one for its next attack."""
        return (
            self.routine_weapon(self.status.struck)
            if self.routine
            else self.sheet.weapons[self.status.in_hand]
        )

    def routine_weapon(self, number: int) -> Arm:
        place = self.routine_places[number % len(self.routine)]
        return self.weapon if place in self.status.dropped else self.sheet.weapons[place]

    @property
    def pace(self) -> int:
        """Its speed now."""
        return max(0, self.sheet.speed + self.change("speed")) if self.changeable else self.sheet.speed

    @property
    def disarmed(self) -> bool:
        return bool(self.status.dropped) and not self.weapon.hands

    @property
    def incorporeal(self) -> bool:
        return self.sheet.incorporeal or self.has("incorporeal")


class Bands(Ground):
    """Each pair has a distance of its own. Their statuses hold it only while it is not the opening one,
    which is the longer reach of the two."""

    def distance(self, one: Any, other: Any) -> int:
        opening = one.opening_reach if one.opening_reach > other.opening_reach else other.opening_reach
        bands: int = one.status.distances.get(other.key, opening)
        return bands

    def feet(self, one: Any, other: Any) -> int:
        """Allies keep no distances, so they are at arm's length, as is a foe whom the weapon reaches."""
        if one.side == other.side:
            return 0 if one is other else self.arms_length
        bands = self.distance(one, other)
        return min(FEET * bands, self.arms_length) if bands <= one.weapon.reach else FEET * bands

    def push(self, fighter: Any, by: Any, feet: int, foes: object = ()) -> int:
        return 0 if fighter.side == by.side else FEET * self.retreat(fighter, by, round(feet / FEET))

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
            if distance == max(one.opening_reach, other.opening_reach):
                del fighter.status.distances[far.key]
        return abs(by)


BANDS = Bands()

Table = engine.Table[Fighter, Scene, Switches]
