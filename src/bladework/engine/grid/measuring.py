"""What a map says of two fighters as they stand. Each method is described in `Ground`."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from bladework.engine.fighter import AnyFighter, FighterT
from bladework.engine.grid.bearings import degrees_between
from bladework.engine.grid.board import SQUARE, Squares, board_of, in_squares
from bladework.engine.grid.sight import beside, line_of_fire, ring, sees
from bladework.engine.grid.walking import LONGEST_REACH, Walking
from bladework.engine.ground import NO_WAY, Ground

if TYPE_CHECKING:
    from bladework.engine.table import AnyTable


class Measuring(Ground):
    """The part of `Grid` that moves nobody."""

    def __init__(self, table: AnyTable) -> None:
        assert table.fight.map
        assert table.fight.system.map_rules
        self.table, self.map, self.rules = table, table.fight.map, table.fight.system.map_rules
        self.board = board_of(self.map.rows)
        self.walking = Walking(table, self.board)
        self._unsettled = True

    def forget(self) -> None:
        self.walking.forget()
        self._unsettled = True

    def where(self, fighter: AnyFighter) -> str:
        return self.board.name(fighter.status.position)

    # How far

    def _gap(self, one: AnyFighter, other: AnyFighter) -> int:
        return self.board.gap(one.status.position, one.footprint, other.status.position, other.footprint)

    def sees(self, one: AnyFighter, other: AnyFighter) -> bool:
        return sees(self.board, one.status.position, one.footprint, other.status.position, other.footprint)

    def distance(self, one: AnyFighter, other: AnyFighter) -> int:
        """Two who have the corner of a wall between them are not neighbours."""
        gap = self._gap(one, other)
        return SQUARE * (2 if gap == 1 and not self.sees(one, other) else gap)

    def _near(self, fighter: AnyFighter, squares: int, others: Iterable[FighterT]) -> list[FighterT]:
        """As the crow flies. This is asked of every foe for every option, so it makes no call for each."""
        xs, ys, here = self.board.x, self.board.y, fighter.status.position
        left, top, span = xs[here] - squares, ys[here] - squares, 2 * squares + fighter.footprint
        return [
            each
            for each in others
            if -each.footprint < xs[each.status.position] - left < span
            and -each.footprint < ys[each.status.position] - top < span
        ]

    def near(self, fighter: AnyFighter, feet: int, others: Iterable[FighterT]) -> list[FighterT]:
        """Those who are no farther than this, whatever lies between."""
        return self._near(fighter, in_squares(feet), others)

    def within(self, fighter: AnyFighter, reach: int, others: Iterable[FighterT]) -> list[FighterT]:
        if reach <= SQUARE:
            squares = beside(self.board, fighter.status.position, fighter.footprint)
            return [each for each in others if each.status.position in squares[each.footprint]]
        near = self._near(fighter, in_squares(reach), others)
        if not (near and self.board.walls):
            return near
        board, here, size = self.board, fighter.status.position, fighter.footprint
        return [each for each in near if sees(board, here, size, each.status.position, each.footprint)]

    def reachable(
        self, fighter: AnyFighter, most: int, reach: int, others: Iterable[FighterT]
    ) -> list[FighterT]:
        if not (steps := most and in_squares(most)):
            return self.within(fighter, reach, others)
        squares = in_squares(reach) or 1
        near = self._near(fighter, steps + squares, others)
        if not near or (len(near) == 1 and self.within(fighter, reach, near)):
            return near
        board, size, stops = self.board, fighter.footprint, self.walking.reach(fighter, steps).stops
        if squares <= LONGEST_REACH:
            return [
                each
                for each in near
                if stops & ring(board, each.status.position, each.footprint, size, squares)
            ]
        seen = self.within(fighter, reach, near)
        return [each for each in near if each in seen or self.walking.striking(fighter, each, squares, stops)]

    def reaches(self, fighter: AnyFighter, most: int, reach: int, target: AnyFighter) -> bool:
        if (
            target.status.position
            in beside(self.board, fighter.status.position, fighter.footprint)[target.footprint]
        ):
            return True
        return bool(most or reach > SQUARE) and super().reaches(fighter, most, reach, target)

    def way(self, fighter: AnyFighter, target: AnyFighter, reach: int) -> int:
        if self.within(fighter, reach, [target]):
            return 0
        walking, squares, free = self.walking, in_squares(reach) or 1, self.walking.free(fighter)
        slow = self.board.slow[fighter.footprint]
        for cost, front in enumerate(
            self.board.steps(1 << fighter.status.position, walking.passable(fighter), slow)
        ):
            if walking.striking(fighter, target, squares, front & free):
                return cost * SQUARE
        return NO_WAY

    def way_onto(self, fighter: AnyFighter, target: AnyFighter, most: int) -> int:
        places = self.walking.striking(fighter, target, 1, self.board.inside)
        costs = self.walking.reach(fighter, in_squares(most)).costs
        return next((cost * SQUARE for cost, squares in enumerate(costs) if squares & places), NO_WAY)

    def nearest(self, fighter: AnyFighter, others: Sequence[FighterT]) -> list[FighterT]:
        """By the walk, with nobody in the way. If none can be walked to, as the crow flies."""
        if len(others) < 2:
            return list(others)
        if near := self.within(fighter, SQUARE, others):
            return near
        board, size = self.board, fighter.footprint
        if board.open != board.inside:
            rings = [ring(board, each.status.position, each.footprint, size, 1) for each in others]
            anyone = 0
            for squares in rings:
                anyone |= squares
            if anyone & board.region(fighter.status.position, size):
                fronts = board.steps(1 << fighter.status.position, board.fitting(board.open, size))
                front = next(each for each in fronts if each & anyone)
                return [each for each, squares in zip(others, rings, strict=True) if squares & front]
        gaps = [self._gap(fighter, each) for each in others]
        least = min(gaps)
        return [each for each, gap in zip(others, gaps, strict=True) if gap == least]

    # What lies between

    def arc(self, attacker: AnyFighter, target: AnyFighter) -> str:
        return self.walking.arc(self.walking.centre(attacker), target)

    def angle(self, fighter: AnyFighter, one: AnyFighter, other: AnyFighter) -> int:
        """The degrees between two others, as the fighter sees them."""
        return degrees_between(*map(self.walking.centre, (fighter, one, other)))

    def arc_from(self, attacker: AnyFighter, square: int, target: AnyFighter) -> str:
        """The same if it stood at this square."""
        return self.walking.arc(self.board.centre(square, attacker.footprint), target)

    def height(self, fighter: AnyFighter) -> int:
        return int(not self.walking.body(fighter) & ~self.board.high)

    def underfoot(self, fighter: AnyFighter) -> str:
        return (
            self.board.marks[fighter.status.position]
            if fighter.footprint == 1
            else self._mostly_under(fighter)
        )

    def _mostly_under(self, fighter: AnyFighter) -> str:
        here, stride, span = fighter.status.position, self.board.stride, range(fighter.footprint)
        marks = sorted(self.board.marks[here + down * stride + across] for down in span for across in span)
        return max(marks, key=marks.count)

    def _line(self, one: AnyFighter, other: AnyFighter) -> tuple[Squares, int]:
        return line_of_fire(
            self.board, one.status.position, one.footprint, other.status.position, other.footprint
        )

    def cover(self, attacker: AnyFighter, target: AnyFighter) -> int:
        return self._line(attacker, target)[1] if self.board.walls or self.board.obstacles else 0

    def between(self, attacker: AnyFighter, target: AnyFighter) -> list[AnyFighter]:
        line, body = self._line(attacker, target)[0], self.walking.body
        if not any(line & squares for squares in self.walking.bodies().values()):
            return []
        return [each for each in self.table.fighters if not each.status.out and body(each) & line]

    def darkness(self, attacker: AnyFighter, target: AnyFighter) -> int:
        if not (dark := self.board.dark):
            return 0
        hidden = not self.walking.body(target) & ~dark
        return (self._line(attacker, target)[0] & dark).bit_count() + hidden

    def room(self, fighter: AnyFighter) -> float:
        board, body = self.board, self.walking.body(fighter)
        free = board.spread(body, board.open | body) & ~body & ~self.walking.taken(fighter)
        return free.bit_count() / (4 * fighter.footprint + 4)

    def clear_run(self, fighter: AnyFighter, target: AnyFighter) -> bool:
        line = self._line(fighter, target)[0]
        blocked = ~self.board.open | self.board.slow[1] | self.walking.foes_of(fighter)
        return self.sees(fighter, target) and not line & blocked

    def could_strike(self, fighter: AnyFighter, foes: Iterable[AnyFighter]) -> bool:
        """Whether the ground lets the fighter ever get one of these within the reach of a weapon."""
        region = self.board.region(fighter.status.position, fighter.footprint)
        reaches = sorted({1, in_squares(self.rules.farthest(fighter)) or 1})
        foes = list(foes)
        return any(self.walking.striking(fighter, foe, each, region) for each in reaches for foe in foes)

    def at_impasse(self) -> bool:
        """Whether nobody could ever get a foe within the reach of a weapon or a power."""
        table, board = self.table, self.board
        fighters = [each for each in table.fighters if not each.status.out or each.returning]
        if len({each.side for each in fighters}) < 2:
            return False
        for far in (False, True):
            for fighter in fighters:
                region = board.region(fighter.status.position, fighter.footprint)
                reach = in_squares(self._farthest(fighter)) if far else 1
                foes = (each for each in fighters if each.side != fighter.side)
                if (reach > 1 or not far) and any(
                    self.walking.striking(fighter, foe, reach, region) for foe in foes
                ):
                    return False
        return True

    def _farthest(self, fighter: AnyFighter) -> int:
        hostile = (
            power
            for name, power in fighter.powers.items()
            if power.hostile and power.when in ("action", "round")
            if power.recharge or fighter.uses_left(name) != 0
        )
        ranges = [(power.range or 0) + power.radius for power in hostile]
        return max([self.rules.farthest(fighter), *ranges])
