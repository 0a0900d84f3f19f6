"""Who stands where on a map, and where each could walk. Foes block a step, and allies only a stop."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import TYPE_CHECKING

from msgspec import Struct

from bladework.engine.fighter import AnyFighter
from bladework.engine.grid.bearings import ARCS, Point, bearing, handedness, straightest
from bladework.engine.grid.board import SQUARE, Board, Squares, each_square
from bladework.engine.grid.sight import ring, sees

if TYPE_CHECKING:
    from bladework.engine.table import AnyTable

LONGEST_REACH = 3
"""In squares. Past it a line of sight is tested only from the squares that matter."""
LONGEST_DETOUR = 12
"""One who would have to go so many more squares to find a free place waits behind its friends instead."""


class Route(Struct, frozen=True):
    """A walk that has not been taken yet."""

    end: int
    costs: Sequence[Squares]
    """The squares at each cost from the start, as far as the end."""
    through: Squares

    @property
    def feet(self) -> int:
        return SQUARE * (len(self.costs) - 1)


class Reach(Struct):
    """Where one fighter can go in one move."""

    costs: list[Squares]
    through: Squares
    stops: Squares
    """Where it may end."""

    def route(self, end: int) -> Route:
        cost = next(cost for cost, squares in enumerate(self.costs) if squares >> end & 1)
        return Route(end, self.costs[: cost + 1], self.through)


class Walking:
    """Keeps what it has worked out until `forget` is called."""

    def __init__(self, table: AnyTable, board: Board) -> None:
        self.table, self.board = table, board
        self._bodies: dict[str, Squares] = {}
        self._reaches: dict[tuple[int, int], Reach] = {}
        self._hands: dict[str, int] = {}

    def forget(self) -> None:
        if self._bodies:
            self._bodies, self._reaches = {}, {}

    def move(self, fighter: AnyFighter, square: int, alone: bool) -> None:
        """If nobody shares a square, the others' bodies need not be worked out again."""
        if alone and self._bodies and not fighter.status.out:
            self._bodies[fighter.side] &= ~self.body(fighter)
            self._bodies[fighter.side] |= self.board.body(square, fighter.footprint)
            self._reaches = {}
        else:
            self.forget()
        fighter.status.position = square

    # Bodies

    def body(self, fighter: AnyFighter) -> Squares:
        return self.board.body(fighter.status.position, fighter.footprint)

    def centre(self, fighter: AnyFighter) -> Point:
        return self.board.centre(fighter.status.position, fighter.footprint)

    def bodies(self) -> dict[str, Squares]:
        """By side. Those who are out of the fight are in nobody's way."""
        if not self._bodies:
            bodies, body = self._bodies, self.board.body
            for each in self.table.fighters:
                covered = 0 if each.status.out else body(each.status.position, each.footprint)
                bodies[each.side] = bodies.get(each.side, 0) | covered
        return self._bodies

    def foes_of(self, fighter: AnyFighter) -> Squares:
        foes = 0
        for side, squares in self.bodies().items():
            foes |= 0 if side == fighter.side else squares
        return foes

    def taken(self, fighter: AnyFighter) -> Squares:
        """By anyone else."""
        return self.foes_of(fighter) | self.bodies()[fighter.side] & ~self.body(fighter)

    def free(self, fighter: AnyFighter) -> Squares:
        """Where it could stand."""
        return self.board.fitting(self.board.open & ~self.taken(fighter), fighter.footprint)

    def passable(self, fighter: AnyFighter) -> Squares:
        board = self.board
        return board.fitting(board.open & ~self.foes_of(fighter) | self.body(fighter), fighter.footprint)

    def hand(self, fighter: AnyFighter) -> int:
        if fighter.side not in self._hands:
            starts: tuple[list[tuple[Point, str]], ...] = ([], [])
            for each, entrant in zip(self.table.fighters, self.table.fight.entrants, strict=True):
                start = self.board.centre(entrant.position, self.table.grid.rules.footprint(entrant.sheet))
                starts[each.side != fighter.side].append((start, each.name))
            self._hands[fighter.side] = handedness(self.board, *map(tuple, starts))
        return self._hands[fighter.side]

    def pick(self, fighter: AnyFighter, squares: Squares, goal: Point) -> int:
        """The one of these squares that is most nearly on the fighter's way to the goal."""
        return straightest(
            self.board, squares, fighter.footprint, self.centre(fighter), goal, self.hand(fighter)
        )

    def own_square(self, fighter: AnyFighter, toward: Point) -> int:
        """Of the squares that the fighter covers, the nearest to this point."""
        return straightest(
            self.board, self.body(fighter), 1, self.centre(fighter), toward, self.hand(fighter)
        )

    # One move

    def reach(self, fighter: AnyFighter, most: int, avoid: Squares = 0) -> Reach:
        """`most` is in squares. Even the slowest can take one step onto rough ground."""
        self.bodies()
        if avoid or (found := self._reaches.get((fighter.index, most))) is None:
            here, through = 1 << fighter.status.position, self.passable(fighter) & ~avoid
            slow = self.board.slow[fighter.footprint] if most > 1 else 0
            costs = list(islice(self.board.steps(here, through, slow), most + 1))
            found = Reach(costs, through | here, sum(costs) & self.free(fighter) | here)
            if not avoid:
                self._reaches[fighter.index, most] = found
        return found

    def striking(self, fighter: AnyFighter, target: AnyFighter, reach: int, among: Squares) -> Squares:
        """Those of these squares from which the fighter has the target within so many squares."""
        board, size, at, its_size = self.board, fighter.footprint, target.status.position, target.footprint
        if reach <= LONGEST_REACH:
            return among & ring(board, at, its_size, size, reach)
        x, y, far = board.x[at], board.y[at], reach + its_size - 1
        among &= board.box(x - reach - size + 1, y - reach - size + 1, x + far, y + far)
        if not board.walls:
            return among
        return sum(1 << each for each in each_square(among) if sees(board, each, size, at, its_size))

    def to_strike(
        self, fighter: AnyFighter, target: AnyFighter, most: int, reach: int, avoid: Squares, flank: bool
    ) -> Route:
        """To the best place from which to attack, or else as near to one as the move allows."""
        for shunned in dict.fromkeys((avoid, 0)):
            move = self.reach(fighter, most, shunned)
            if places := self.striking(fighter, target, reach, move.stops):
                places = self._behind(fighter, target, places) if flank else places
                nearest = next(squares & places for squares in move.costs if squares & places)
                high = nearest & self.board.fitting(self.board.high, fighter.footprint)
                return move.route(self.pick(fighter, high or nearest, self.centre(target)))
        places = self.striking(fighter, target, min(reach, LONGEST_REACH), self.board.inside)
        return self.toward(fighter, places, most, self.centre(target), avoid)

    def _behind(self, fighter: AnyFighter, target: AnyFighter, places: Squares) -> Squares:
        """Those in the target's rear, or else at its side, or else all of them."""
        by_arc = dict.fromkeys(ARCS, 0)
        for each in each_square(places):
            by_arc[self.arc(self.board.centre(each, fighter.footprint), target)] |= 1 << each
        return by_arc["rear"] or by_arc["side"] or places

    def arc(self, point: Point, target: AnyFighter) -> str:
        toward = bearing(self.centre(target), point)
        return "front" if toward is None else ARCS[toward - target.status.facing]

    def toward(
        self, fighter: AnyFighter, places: Squares, most: int, goal: Point, avoid: Squares = 0
    ) -> Route:
        """As near to one of these places as the move allows. It moves only if that brings it nearer, so it
        never wavers. With no way there, it gets as close as the crow flies."""
        board, size, move = self.board, fighter.footprint, self.reach(fighter, most)
        here, stops = 1 << fighter.status.position, move.stops & ~avoid
        stops |= here
        slow, bare = board.slow[size], board.fitting(board.open, size)
        queue = self._meeting(board.steps(places & bare, bare, slow), here, stops)
        if queue:
            limit = queue[0] + LONGEST_DETOUR + 1
            for ends in (places & self.free(fighter), places & move.through):
                if found := self._meeting(islice(board.steps(ends, move.through, slow), limit), here, stops):
                    queue = found
                    break
        best = queue[1] if queue else self._as_the_crow_flies(stops, size, goal)
        return move.route(fighter.status.position if best & here else self.pick(fighter, best, goal))

    def _as_the_crow_flies(self, stops: Squares, size: int, goal: Point) -> Squares:
        """Those that are nearest the goal, with a diagonal as one."""
        centres = {each: self.board.centre(each, size) for each in each_square(stops)}
        gaps = {each: max(abs(x - goal[0]), abs(y - goal[1])) for each, (x, y) in centres.items()}
        least = min(gaps.values())
        return sum(1 << each for each, gap in gaps.items() if gap == least)

    @staticmethod
    def _meeting(costs: Iterable[Squares], here: Squares, stops: Squares) -> tuple[int, Squares] | None:
        """A search from the far end: the cost at which it comes here, and the first stops that it meets."""
        first = 0
        for cost, squares in enumerate(costs):
            first = first or squares & stops
            if squares & here:
                return cost, first
        return None

    def path(self, fighter: AnyFighter, route: Route) -> list[int]:
        """Each square of the route, from the start to the end."""
        board, size, start = self.board, fighter.footprint, self.centre(fighter)
        squares, cost = [route.end], len(route.costs) - 1
        while cost:
            beside = board.spread(1 << squares[-1], route.through)
            cost = next(
                earlier for earlier in (cost - 2, cost - 1) if earlier >= 0 and route.costs[earlier] & beside
            )
            end = board.centre(route.end, size)
            squares.append(
                straightest(board, route.costs[cost] & beside, size, end, start, self.hand(fighter))
            )
        return squares[::-1]

    def nearest_free(self, fighter: AnyFighter, taken: Squares, goal: Point) -> int | None:
        """The nearest place clear of `taken` for the fighter, by way of open squares if there is one."""
        board, here = self.board, 1 << fighter.status.position
        free = board.fitting(board.open & ~taken, fighter.footprint)
        for through in (board.open, board.inside):
            fronts = board.steps(here, board.fitting(through, fighter.footprint))
            if nearest := next((each & free for each in fronts if each & free), 0):
                return self.pick(fighter, nearest, goal)
        return None
