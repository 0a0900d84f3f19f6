"""Where fighters stand. Rules ask the ground how far apart they are, and never read a position."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence

from bladework.engine.fighter import AnyFighter, FighterT


class Ground(ABC):
    """Distances are in the game's own unit. All that changes is kept in the fighters' statuses."""

    arms_length = 5
    """In feet: how far a power reaches when it gives no range."""

    @abstractmethod
    def distance(self, one: AnyFighter, other: AnyFighter) -> int: ...

    @abstractmethod
    def approach(self, fighter: AnyFighter, target: AnyFighter, most: int, reach: int) -> int:
        """Move up to `most` toward the target, stopping once it is within reach. Gives the distance gone."""

    @abstractmethod
    def retreat(
        self, fighter: AnyFighter, foe: AnyFighter, most: int, foes: Iterable[AnyFighter] = ()
    ) -> int:
        """Move, or be pushed, up to `most` away from the foe. Gives the distance gone. From the same spot,
        the way out is away from most of `foes`."""

    def feet(self, one: AnyFighter, other: AnyFighter) -> int:
        """The distance as powers measure it."""
        return self.distance(one, other)

    def push(self, fighter: AnyFighter, by: AnyFighter, feet: int) -> int:
        """Drive the fighter back with a power. Gives the feet gone."""
        return self.retreat(fighter, by, feet) if fighter.fight.system.uses_positions else 0

    def within(self, fighter: AnyFighter, reach: int, others: Iterable[FighterT]) -> list[FighterT]:
        return [other for other in others if self.distance(fighter, other) <= reach]

    def nearest(self, fighter: AnyFighter, others: Sequence[FighterT]) -> list[FighterT]:
        """Those of `others` who are equally the closest."""
        distances = [self.distance(fighter, other) for other in others]
        least = min(distances, default=0)
        return [other for other, distance in zip(others, distances, strict=True) if distance == least]


class Line(Ground):
    """Open ground: everyone stands at so many feet along one line, and nothing is in the way."""

    def distance(self, one: AnyFighter, other: AnyFighter) -> int:
        feet: int = abs(one.status.position - other.status.position)
        return feet

    def approach(self, fighter: AnyFighter, target: AnyFighter, most: int, reach: int) -> int:
        gone = max(0, min(most, self.distance(fighter, target) - reach))
        fighter.status.position += gone if target.status.position > fighter.status.position else -gone
        return gone

    def retreat(
        self, fighter: AnyFighter, foe: AnyFighter, most: int, foes: Iterable[AnyFighter] = ()
    ) -> int:
        here = fighter.status.position
        lead = here - foe.status.position or sum(here - each.status.position for each in foes)
        # With nothing else to go by, the two sides part in opposite directions, whatever the roster's order.
        upward = lead > 0 if lead else fighter.side > foe.side
        fighter.status.position += most if upward else -most
        return most

    # These two are asked of every foe for every option, so they make no call for each.

    def within(self, fighter: AnyFighter, reach: int, others: Iterable[FighterT]) -> list[FighterT]:
        low, high = fighter.status.position - reach, fighter.status.position + reach
        return [other for other in others if low <= other.status.position <= high]

    def nearest(self, fighter: AnyFighter, others: Sequence[FighterT]) -> list[FighterT]:
        if len(others) == 1:
            return list(others)
        here = fighter.status.position
        distances = [abs(other.status.position - here) for other in others]
        least = min(distances, default=0)
        return [other for other, feet in zip(others, distances, strict=True) if feet == least]
