"""Play without a map. In most games, everyone stands at so many feet along one line."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from bladework.engine.fighter import AnyFighter, FighterT
from bladework.engine.ground import NO_WAY, Ground

if TYPE_CHECKING:
    from bladework.engine.table import AnyTable

HELD_UP = 2
"""One who stands between holds up so many foes, and the rest may pass."""
MELEE = 15
"""An attack that reaches farther than this needs no place beside its target."""


def places_around(target: AnyFighter, attacker: AnyFighter) -> int:
    """How many like the attacker can reach the target at once: eight of its own size."""
    return 4 + 4 * target.footprint // attacker.footprint


class OpenGround(Ground):
    """Any ground without a map: only so many can reach one fighter in a round."""

    def __init__(self, table: AnyTable | None = None) -> None:
        self._table = table
        self._crowded: list[AnyFighter] = []
        """Those who have more foes than could reach them."""
        for fighter in table.fighters if table and len(table.fighters) > 2 else ():
            assert table
            foes = table.foes(fighter)
            if foes[8:] or sum(1 / places_around(fighter, foe) for foe in foes) > 1:
                self._crowded.append(fighter)
        self._is_crowded, self.crowded = set(self._crowded), bool(self._crowded)

    def _with_room(self, attacker: AnyFighter, targets: Iterable[FighterT]) -> list[FighterT]:
        return [each for each in targets if len(each.status.beset_by) < 4 or self._has_room(each, attacker)]

    def _has_room(self, target: AnyFighter, attacker: AnyFighter) -> bool:
        assert self._table
        beset_by, fighters = target.status.beset_by, self._table.fighters
        if attacker.index in beset_by:
            return True
        there = (attacker, *(fighters[index] for index in beset_by if not fighters[index].status.out))
        return sum(1 / places_around(target, each) for each in there) < 1.001

    def engage(self, attacker: AnyFighter, target: AnyFighter) -> None:
        if self.crowded and target in self._is_crowded and attacker.index not in target.status.beset_by:
            target.status.beset_by = tuple(sorted((*target.status.beset_by, attacker.index)))

    def round_begins(self) -> None:
        for fighter in self._crowded:
            fighter.status.beset_by = ()


class Line(OpenGround):
    """Nothing is in the way but other fighters."""

    def __init__(self, table: AnyTable | None = None) -> None:
        super().__init__(table)
        self._screened = {each.side for each in table.fighters if table.foes(each)[1:]} if table else set()
        """The sides that have two or more foes, so that one may stand before another."""

    def laid_for(self, table: AnyTable) -> Ground:
        return Line(table)

    def distance(self, one: AnyFighter, other: AnyFighter) -> int:
        feet: int = abs(one.status.position - other.status.position)
        return feet

    # These are asked of every foe for every option. In Python 3.11 a loop beats a comprehension.

    def within(self, fighter: AnyFighter, reach: int, others: Iterable[FighterT]) -> list[FighterT]:
        low, high = fighter.status.position - reach, fighter.status.position + reach
        near = []
        for other in others:
            if low <= other.status.position <= high:
                near.append(other)
        return near

    def nearest(self, fighter: AnyFighter, others: Sequence[FighterT]) -> list[FighterT]:
        # Those in a melee mostly share one spot.
        spot = others[0].status.position if others else 0
        for other in others:
            if other.status.position != spot:
                return self._nearest_to(fighter.status.position, others)
        return list(others)

    @staticmethod
    def _nearest_to(here: int, others: Sequence[FighterT]) -> list[FighterT]:
        least, nearest = -1, []
        for other in others:
            feet = abs(other.status.position - here)
            if feet == least:
                nearest.append(other)
            elif feet < least or not nearest:
                least, nearest = feet, [other]
        return nearest

    def reachable(
        self, fighter: AnyFighter, most: int, reach: int, others: Iterable[FighterT]
    ) -> list[FighterT]:
        near = self.within(fighter, most + reach, others)
        if most and fighter.side in self._screened and len(self.within(fighter, reach, near)) < len(near):
            near = self._not_screened(fighter, reach, near)
        return self._with_room(fighter, near) if self.crowded and reach <= MELEE else near

    def reaches(self, fighter: AnyFighter, most: int, reach: int, target: AnyFighter) -> bool:
        needed = abs(fighter.status.position - target.status.position) - reach
        if needed > 0 and (needed > most or self._as_far_as(fighter, target, needed) < needed):
            return False
        return not self.crowded or reach > MELEE or bool(self._with_room(fighter, (target,)))

    def way(self, fighter: AnyFighter, target: AnyFighter, reach: int) -> int:
        needed = max(0, self.distance(fighter, target) - reach)
        return needed if self._as_far_as(fighter, target, needed) == needed else NO_WAY

    # Passing

    def _not_screened(self, fighter: AnyFighter, reach: int, others: list[FighterT]) -> list[FighterT]:
        by_spot = {each.status.position: each for each in others}
        open_spots = {spot for spot, each in by_spot.items() if self.way(fighter, each, reach) != NO_WAY}
        return [each for each in others if each.status.position in open_spots]

    def _as_far_as(self, fighter: AnyFighter, target: AnyFighter, most: int) -> int:
        """How much of this move toward the target the fighter can make before a foe holds it up."""
        if not (most and self._table and fighter.side in self._screened):
            return most
        here, there = fighter.status.position, target.status.position
        way, whole = (1 if there > here else -1), abs(there - here)
        ahead = [
            feet
            for foe in self._table.foes(fighter)
            if 0 <= (feet := way * (foe.status.position - here)) < whole and not foe.status.out
        ]
        for feet in sorted(set(ahead)):
            if (stop := max(0, feet - self.arms_length)) >= most:
                break
            low, high = here + way * feet - self.arms_length, here + way * feet + self.arms_length
            friends = (
                each for each in self._table.fighters if each.side == fighter.side and each is not fighter
            )
            held = sum(low <= each.status.position <= high and not each.status.out for each in friends)
            if held < HELD_UP * ahead.count(feet):
                return stop
        return most

    # Moving

    def approach(self, fighter: AnyFighter, target: AnyFighter, most: int, reach: int) -> int:
        gone = self._as_far_as(fighter, target, max(0, min(most, self.distance(fighter, target) - reach)))
        fighter.status.position += gone if target.status.position > fighter.status.position else -gone
        return gone

    def join(self, fighter: AnyFighter, victim: AnyFighter) -> None:
        fighter.status.position = victim.status.position

    def retreat(
        self, fighter: AnyFighter, foe: AnyFighter, most: int, foes: Iterable[AnyFighter] = ()
    ) -> int:
        here = fighter.status.position
        lead = here - foe.status.position or sum(here - each.status.position for each in foes)
        # With nothing else to go by, the two sides part in opposite directions, whatever the roster's order.
        upward = lead > 0 if lead else fighter.side > foe.side
        fighter.status.position += most if upward else -most
        return most
