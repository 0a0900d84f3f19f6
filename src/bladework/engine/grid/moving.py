"""Where a fighter goes on a map of its own will. Each method is described in `Ground`."""

from collections.abc import Iterable

from bladework.engine.fighter import AnyFighter
from bladework.engine.grid.bearings import STEPS, Point, bearing, bearing_of
from bladework.engine.grid.board import SQUARE, Squares, in_squares
from bladework.engine.grid.measuring import Measuring
from bladework.engine.grid.rooms import room_around
from bladework.engine.grid.walking import Route


class Moving(Measuring):
    """The part of `Grid` that walks and turns."""

    trails: list[tuple[AnyFighter, list[int], int]] | None = None
    """Set it to a list to have each walk noted there: who, by which squares, and how many feet."""

    def put(self, fighter: AnyFighter, square: int) -> None:
        if square != fighter.status.position:
            self.walking.move(fighter, square, alone=not self._unsettled)

    def face(self, fighter: AnyFighter, other: AnyFighter) -> None:
        """This comes before every blow, so it finds the way between their centres with one call."""
        xs, ys, here, there = self.board.x, self.board.y, fighter.status.position, other.status.position
        larger = other.footprint - fighter.footprint
        facing = bearing_of(2 * (xs[there] - xs[here]) + larger, 2 * (ys[there] - ys[here]) + larger)
        if facing is not None:
            fighter.status.facing = facing
        fighter.status.faces_hidden = other.status.hidden and not fighter.status.hidden

    def _turn(self, fighter: AnyFighter, start: Point, toward: Point) -> None:
        if (facing := bearing(start, toward)) is not None:
            fighter.status.facing, fighter.status.faces_hidden = facing, False

    def engage(self, attacker: AnyFighter, target: AnyFighter) -> None:
        self.face(attacker, target)

    def _guarded(self, fighter: AnyFighter) -> Squares:
        squares = 0
        for foe, reach in self.rules.guards(self.table, fighter):
            squares |= self.walking.striking(fighter, foe, in_squares(reach) or 1, self.board.inside)
        return squares

    def route(
        self, fighter: AnyFighter, target: AnyFighter, most: int, reach: int, straight: bool = False
    ) -> Route:
        """The walk that `approach` would take. It goes round a foe who is busy with someone else, unless it
        is `straight`."""
        if self.within(fighter, reach, [target]):
            return Route(fighter.status.position, [1 << fighter.status.position], 0)
        walking, squares = self.walking, in_squares(reach) or 1
        around = self.board.spread(walking.body(target), self.board.inside)
        flank = squares == 1 and target.side != fighter.side and around & walking.bodies()[fighter.side]
        return walking.to_strike(
            fighter, target, in_squares(most), squares, self._guarded(fighter), bool(flank) and not straight
        )

    def route_to(self, fighter: AnyFighter, square: int, most: int) -> Route:
        """The walk that `go` would take."""
        walking, steps, avoid = self.walking, in_squares(most), self._guarded(fighter)
        for shunned in dict.fromkeys((avoid, 0)):
            if (move := walking.reach(fighter, steps, shunned)).stops >> square & 1:
                return move.route(square)
        goal = self.board.centre(square, fighter.footprint)
        # One whose place has been taken stands beside it in the same room, and so not in the doorway.
        beside = self.board.spread(1 << square, room_around(self.board, square)) & move.stops & ~avoid
        if beside and not walking.free(fighter) >> square & 1 and not beside >> fighter.status.position & 1:
            return move.route(walking.pick(fighter, beside, goal))
        return walking.toward(fighter, 1 << square, steps, goal, avoid)

    def first_met(
        self, fighter: AnyFighter, route: Route, foe: AnyFighter, reach: int, front: bool = False
    ) -> int | None:
        """The first square after the start at which this route is within the foe's reach, if there is one.
        `front` counts only the foe's front arc."""
        walking = self.walking
        danger = walking.striking(fighter, foe, in_squares(reach) or 1, sum(route.costs[1:]))
        for square in walking.path(fighter, route)[1:] if danger else ():
            arc = walking.arc(self.board.centre(square, fighter.footprint), foe)
            if danger >> square & 1 and (arc == "front" or not front):
                return square
        return None

    def follow(self, fighter: AnyFighter, route: Route, stop: int | None = None) -> int:
        """Walk the route, or as far as one of its squares. Gives the feet gone."""
        start, end = self.walking.centre(fighter), route.end if stop is None else stop
        feet = SQUARE * next(cost for cost, squares in enumerate(route.costs) if squares >> end & 1)
        if self.trails is not None:
            path = self.walking.path(fighter, route)
            self.trails.append(
                (fighter, path[: path.index(end) + 1] if end in path else [path[0], end], feet)
            )
        self.put(fighter, end)
        self._turn(fighter, start, self.walking.centre(fighter))
        if stop is not None:
            # It may have been stopped as it passed a friend.
            self.rejoin(fighter)
        return feet

    def approach(self, fighter: AnyFighter, target: AnyFighter, most: int, reach: int) -> int:
        gone = self.follow(fighter, self.route(fighter, target, most, reach))
        self.face(fighter, target)
        return gone

    def go(self, fighter: AnyFighter, square: int, most: int) -> int:
        gone = self.follow(fighter, self.route_to(fighter, square, most))
        self.face_the_foe(fighter)
        return gone

    def face_the_foe(self, fighter: AnyFighter) -> None:
        here, centre = self.walking.centre(fighter), self.walking.centre
        foes = [each for each in self.table.foes(fighter) if not each.status.out and centre(each) != here]
        if not fighter.status.hidden:
            foes = [each for each in foes if not each.status.hidden]
        if foes := self.nearest(fighter, foes):
            self.face(fighter, min(foes, key=lambda each: each.name))

    def farthest_from(self, fighter: AnyFighter, foes: Iterable[AnyFighter], most: int) -> int:
        """The square within this move that the foes would take longest to walk to."""
        walking, board, here = self.walking, self.board, 1 << fighter.status.position
        foes = list(foes)
        left, start = walking.reach(fighter, in_squares(most)).stops, 0
        for foe in foes:
            start |= walking.body(foe)
        for front in board.steps(start, board.open):
            if not (farther := left & ~board.touching(front, fighter.footprint)):
                break
            left = farther
        if left & here or not foes:
            return int(fighter.status.position)
        (x, y), (foe_x, foe_y) = (
            walking.centre(fighter),
            walking.centre(min(foes, key=lambda each: each.name)),
        )
        return walking.pick(fighter, left, (x + most * (x - foe_x), y + most * (y - foe_y)))

    def retreat(
        self, fighter: AnyFighter, foe: AnyFighter, most: int, foes: Iterable[AnyFighter] = ()
    ) -> int:
        square = self.farthest_from(fighter, {foe, *(each for each in foes if not each.status.out)}, most)
        gone = self.follow(fighter, self.route_to(fighter, square, most))
        self.face(fighter, foe)
        return gone

    def can_retreat(self, fighter: AnyFighter, foe: AnyFighter) -> bool:
        return self.farthest_from(fighter, [foe], SQUARE) != int(fighter.status.position)

    def way_out(self, fighter: AnyFighter) -> int | None:
        """The nearest square at the map's edge to which no foe bars the way."""
        board, walking = self.board, self.walking
        exits = board.touching(board.exits, fighter.footprint)
        fronts = board.steps(1 << fighter.status.position, walking.passable(fighter))
        nearest = next((front & exits for front in fronts if front & exits), 0)
        return walking.pick(fighter, nearest, self._away(fighter)) if nearest else None

    def _away(self, fighter: AnyFighter) -> Point:
        """A point just behind the fighter."""
        (x, y), (ahead_x, ahead_y) = self.walking.centre(fighter), STEPS[fighter.status.facing]
        return x - ahead_x, y - ahead_y

    def can_leave(self, fighter: AnyFighter) -> bool:
        return self.way_out(fighter) is not None

    def at_way_out(self, fighter: AnyFighter) -> bool:
        return bool(self.walking.body(fighter) & self.board.exits)

    def flee(self, fighter: AnyFighter, foe: AnyFighter, most: int, foes: Iterable[AnyFighter] = ()) -> int:
        if (way_out := self.way_out(fighter)) is None:
            return self.retreat(fighter, foe, most, foes)
        return self.follow(fighter, self.route_to(fighter, way_out, most))

    def rejoin(self, fighter: AnyFighter) -> None:
        fighter.status.sharing = self._unsettled = True
