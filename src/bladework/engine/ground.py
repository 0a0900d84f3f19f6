"""Where fighters stand. Rules ask the ground about it, and never read a position."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from bladework.engine.fighter import AnyFighter, FighterT

if TYPE_CHECKING:
    from bladework.engine.table import AnyTable

NO_WAY = 10**6
"""The length of a walk that cannot be made."""


class Ground(ABC):
    """Distances are in the game's own unit. All that changes is kept in the fighters' statuses.

    What is written here holds where there is no map. `Grid` works out the rest from its squares.
    """

    arms_length = 5
    """In feet: how far a power reaches when it gives no range."""

    crowded = False
    """Whether the places beside some fighter can run out, so that it matters who takes one first."""

    def laid_for(self, table: AnyTable) -> Ground:
        """The ground that this table uses."""
        return self

    def where(self, fighter: AnyFighter) -> str:
        """The name of its square, if it has one."""
        return ""

    # How far

    @abstractmethod
    def distance(self, one: AnyFighter, other: AnyFighter) -> int:
        """In a straight line."""

    def feet(self, one: AnyFighter, other: AnyFighter) -> int:
        """The distance as powers measure it."""
        return self.distance(one, other)

    def sees(self, one: AnyFighter, other: AnyFighter) -> bool:
        return True

    def within(self, fighter: AnyFighter, reach: int, others: Iterable[FighterT]) -> list[FighterT]:
        """Those who are no farther than this, with no wall between."""
        return [other for other in others if self.distance(fighter, other) <= reach]

    def reachable(
        self, fighter: AnyFighter, most: int, reach: int, others: Iterable[FighterT]
    ) -> list[FighterT]:
        """Those whom the fighter could attack after moving up to `most`. There must be a way, and room."""
        return self.within(fighter, most + reach, others)

    def reaches(self, fighter: AnyFighter, most: int, reach: int, target: AnyFighter) -> bool:
        """The same of one target. It is asked at every blow, so a ground may have a short cut."""
        return bool(self.reachable(fighter, most, reach, (target,)))

    def way(self, fighter: AnyFighter, target: AnyFighter, reach: int) -> int:
        """How far the fighter must walk to have the target within reach, or `NO_WAY`."""
        return max(0, self.distance(fighter, target) - reach)

    def way_onto(self, fighter: AnyFighter, target: AnyFighter, most: int) -> int:
        """The same, up to `most`, for one who will `join` the target and so needs no place beside it."""
        feet = self.way(fighter, target, self.arms_length)
        return feet if feet <= most else NO_WAY

    def nearest(self, fighter: AnyFighter, others: Sequence[FighterT]) -> list[FighterT]:
        """Those of `others` who are equally the closest."""
        distances = [self.distance(fighter, other) for other in others]
        least = min(distances, default=0)
        return [other for other, distance in zip(others, distances, strict=True) if distance == least]

    # Moving. Each gives the distance gone.

    @abstractmethod
    def approach(self, fighter: AnyFighter, target: AnyFighter, most: int, reach: int) -> int:
        """Move up to `most` toward the target, stopping once it is within reach."""

    @abstractmethod
    def retreat(
        self, fighter: AnyFighter, foe: AnyFighter, most: int, foes: Iterable[AnyFighter] = ()
    ) -> int:
        """Give ground, by up to `most`. From the same spot, the way back is away from most of `foes`."""

    def can_retreat(self, fighter: AnyFighter, foe: AnyFighter) -> bool:
        """Whether it has room for one step back."""
        return True

    def flee(self, fighter: AnyFighter, foe: AnyFighter, most: int, foes: Iterable[AnyFighter] = ()) -> int:
        """The same, but toward a way out."""
        return self.retreat(fighter, foe, most, foes)

    def can_leave(self, fighter: AnyFighter) -> bool:
        """Whether it has a way out."""
        return True

    def at_way_out(self, fighter: AnyFighter) -> bool:
        """Whether it stands at the edge of a map."""
        return False

    def push(self, fighter: AnyFighter, by: AnyFighter, feet: int, foes: Iterable[AnyFighter] = ()) -> int:
        """Drive the fighter straight back, until something stops it. This is always in feet."""
        return self.retreat(fighter, by, feet, foes) if fighter.fight.system.uses_positions else 0

    def join(self, fighter: AnyFighter, victim: AnyFighter) -> None:
        """Share the victim's space, for as long as the game says that the fighter is `tangled`."""
        self.approach(fighter, victim, self.distance(fighter, victim), 0)

    def engage(self, attacker: AnyFighter, target: AnyFighter) -> None:  # noqa: B027
        """The attacker has picked this target for melee. It faces it, and takes a place beside it."""

    def face(self, fighter: AnyFighter, other: AnyFighter) -> None:  # noqa: B027
        """Turn toward the other, as for a shot."""

    def round_begins(self) -> None:  # noqa: B027
        """Forget what lasts a round."""

    # What lies between two fighters, and around one

    def arc(self, attacker: AnyFighter, target: AnyFighter) -> str:
        """Whether the attacker is to the target's `front`, `side` or `rear`."""
        return "front"

    def height(self, fighter: AnyFighter) -> int:
        """1 on high ground."""
        return 0

    def underfoot(self, fighter: AnyFighter) -> str:
        """The mark of the ground that it stands on."""
        return "."

    def cover(self, attacker: AnyFighter, target: AnyFighter) -> int:
        """How many quarters of the target are hidden from the attacker, from 0 to 4."""
        return 0

    def between(self, attacker: AnyFighter, target: AnyFighter) -> list[AnyFighter]:
        """Those who stand in the line of fire."""
        return []

    def darkness(self, attacker: AnyFighter, target: AnyFighter) -> int:
        """The dark squares that the attacker must see into or through."""
        return 0

    def room(self, fighter: AnyFighter) -> float:
        """The share of the squares around it that it could step into."""
        return 1.0

    def behind(self, target: AnyFighter, attacker: AnyFighter) -> str:
        """Just behind the target: the mark of a wall, drop or obstacle, or `body`, `edge` or nothing."""
        return ""

    def clear_run(self, fighter: AnyFighter, target: AnyFighter) -> bool:
        """Whether the straight way to the target is free of walls, drops, rough ground and foes."""
        return True
