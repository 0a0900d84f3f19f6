"""Distances in bands, with a map and without one. What the ground is worth is in `modifiers.py`."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from bladework.engine import SQUARE, Choice, Grid, Ground, MapRules, OpenGround
from bladework.systems.action_points.equipment import FARTHEST
from bladework.systems.action_points.fighter import Fighter, Table

FEET = 5
"""In one band of distance, for a power without a map."""
NEIGHBOURS = 2
"""The greatest distance between two who are in neighbouring squares."""


def opening(one: Fighter, other: Fighter) -> int:
    """The distance at which two meet: the longer reach, as far as neighbouring squares allow on a map."""
    return min(max(one.opening_reach, other.opening_reach), NEIGHBOURS if one.fight.map else FARTHEST)


def set_distance(one: Fighter, other: Fighter, bands: int) -> None:
    """Their statuses hold it only while it is not the opening one, so that like situations merge."""
    one.status.distances[other.key] = other.status.distances[one.key] = bands
    if bands == opening(one, other):
        del one.status.distances[other.key], other.status.distances[one.key]


def forget_distances(fighter: Fighter, everyone: Sequence[Fighter]) -> None:
    while fighter.status.distances:
        key, _ = fighter.status.distances.popitem()
        del everyone[int(key)].status.distances[fighter.key]


def reach_in_feet(reach: int) -> int:
    """On a map."""
    return SQUARE if reach <= NEIGHBOURS else 2 * SQUARE


class Bands(OpenGround):
    """Without a map, each pair has a distance of its own."""

    def laid_for(self, table: Table) -> Ground:
        return Bands(table)

    def distance(self, one: Any, other: Any) -> int:
        usual = one.opening_reach if one.opening_reach > other.opening_reach else other.opening_reach
        bands: int = one.status.distances.get(other.key, usual)
        return bands

    def feet(self, one: Any, other: Any) -> int:
        """Allies keep no distances, so they are at arm's length, as is a foe whom the weapon reaches."""
        if one.side == other.side:
            return 0 if one is other else self.arms_length
        bands = self.distance(one, other)
        return min(FEET * bands, self.arms_length) if bands <= one.weapon.reach else FEET * bands

    def reachable(self, fighter: Any, most: int, reach: int, others: Iterable[Any]) -> list[Any]:
        return self._with_room(fighter, self.within(fighter, most + reach, others))

    def push(self, fighter: Any, by: Any, feet: int, foes: object = ()) -> int:
        return 0 if fighter.side == by.side else FEET * self.retreat(fighter, by, round(feet / FEET))

    def approach(self, fighter: Any, target: Any, most: int, reach: int) -> int:
        return close_in(fighter, target, most, reach)

    def retreat(self, fighter: Any, foe: Any, most: int, foes: object = ()) -> int:
        return open_up(fighter, foe, most)


def close_in(fighter: Fighter, foe: Fighter, most: int, reach: int) -> int:
    """Lessen their distance, with no change of square. Gives the bands gained."""
    before = fighter.distance(foe)
    if gained := max(0, min(most, before - reach)):
        set_distance(fighter, foe, before - gained)
    return gained


def open_up(fighter: Fighter, foe: Fighter, most: int) -> int:
    """The same, outward."""
    before = fighter.distance(foe)
    if gained := max(0, min(most, (NEIGHBOURS if fighter.fight.map else FARTHEST) - before)):
        set_distance(fighter, foe, before + gained)
    return gained


class BandedGrid(Grid):
    """A map on which `distance` is in bands, and all else in feet. Neighbours keep a distance of their own,
    and each square between two fighters adds one to the greatest of those."""

    def distance(self, one: Any, other: Any) -> int:
        gap = self._gap(one, other)
        if gap <= 2 and self.board.walls and not self.sees(one, other):
            return FARTHEST + 1
        if gap > 1:
            return NEIGHBOURS + gap - 1
        bands: int | None = one.status.distances.get(other.key)
        return opening(one, other) if bands is None else bands

    def feet(self, one: Any, other: Any) -> int:
        return super().distance(one, other)

    def nearest(self, fighter: Any, others: Sequence[Any]) -> list[Any]:
        near = super().nearest(fighter, others)
        return Ground.nearest(self, fighter, near) if near[1:] and self._gap(fighter, near[0]) <= 1 else near

    def put(self, fighter: Any, square: int) -> None:
        super().put(fighter, square)
        for other in [self.table.fighters[int(key)] for key in fighter.status.distances]:
            if self._gap(fighter, other) > 1:
                set_distance(fighter, other, opening(fighter, other))


class OnMap(MapRules[Fighter]):
    move, hold = "move", "stand-ground"
    close = "step-in"

    def __init__(self, recovery: Callable[[Choice[str]], str | None]) -> None:
        self._recovery = recovery

    def before_post(self, table: Table, choice: Choice[Any]) -> str | None:
        return self._recovery(choice)

    def grid(self, table: Table) -> Grid:
        return BandedGrid(table)

    def pace(self, table: Table, fighter: Fighter) -> int:
        return max(SQUARE, fighter.walks(fighter.status.actions)) if fighter.pace else 0

    def shoots(self, fighter: Fighter) -> int:
        return 0

    def farthest(self, fighter: Fighter) -> int:
        return reach_in_feet(max(arm.reach for arm in (fighter.weapon, *fighter.sheet.weapons)))

    def tangled(self, table: Table, fighter: Fighter) -> bool:
        return fighter.status.hold is not None

    def guards(self, table: Table, fighter: Fighter) -> list[tuple[Fighter, int]]:
        """A weapon that reaches across a square can meet the step into that square."""
        long = (foe for foe in table.foes(fighter) if foe.weapon.reach > NEIGHBOURS)
        return [
            (foe, SQUARE)
            for foe in long
            if foe.on_guard
            and foe.status.actions >= foe.weapon.actions
            and foe.distance(fighter) > NEIGHBOURS
        ]
