"""The ground as a map of squares. Each method is described in `Ground`."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from bladework.engine.events import Wording
from bladework.engine.fighter import AnyFighter, FighterT
from bladework.engine.grid.bearings import STEPS, Point, bearing, degrees_between
from bladework.engine.grid.board import DROP, MARKS, OBSTACLE, SQUARE, WALL, Squares, board_of, in_squares
from bladework.engine.grid.sight import beside, line_of_fire, ring, sees
from bladework.engine.grid.walking import LONGEST_REACH, Route, Walking
from bladework.engine.ground import NO_WAY, Ground
from bladework.engine.powers.pending import Pending, Task

if TYPE_CHECKING:
    from bladework.engine.table import AnyTable

STOPPED = Wording("{who} is stopped by {what}.")
STEPS_CLEAR = Wording("{who} steps clear, to {square}.")
EDGE, BODY = "the edge of the map", "someone behind"


class Grid(Ground):
    def __init__(self, table: AnyTable) -> None:
        assert table.fight.map
        assert table.fight.system.map_rules
        self.table, self.map, self.rules = table, table.fight.map, table.fight.system.map_rules
        self.board = board_of(self.map.rows)
        self.walking = Walking(table, self.board)
        self._unsettled = True
        self.trails: list[tuple[AnyFighter, list[int], int]] | None = None
        """Set it to a list to have each walk noted there: who, by which squares, and how many feet."""

    def forget(self) -> None:
        self.walking.forget()
        self._unsettled = True

    def admit(self, fighters: Sequence[AnyFighter]) -> None:
        """They face the nearest foe, unless their entrants say otherwise."""
        for fighter in fighters:
            facing = self.table.fight.entrants[fighter.index].facing
            if facing is None:
                self.face_the_foe(fighter)
            else:
                fighter.status.facing = facing
            if len(fighters) < len(self.table.fighters):
                self.rejoin(fighter)
        self.settle()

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

    # Moving

    def put(self, fighter: AnyFighter, square: int) -> None:
        if square != fighter.status.position:
            self.walking.move(fighter, square, alone=not self._unsettled)

    def face(self, fighter: AnyFighter, other: AnyFighter) -> None:
        centre = self.board.centre
        start, toward = (
            centre(fighter.status.position, fighter.footprint),
            centre(other.status.position, other.footprint),
        )
        self._turn(fighter, start, toward)

    def _turn(self, fighter: AnyFighter, start: Point, toward: Point) -> None:
        if (facing := bearing(start, toward)) is not None:
            fighter.status.facing = facing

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
        return walking.toward(
            fighter, 1 << square, steps, self.board.centre(square, fighter.footprint), avoid
        )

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
        foes = [each for each in self.table.foes(fighter) if not each.status.out]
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

    def any_direction(self, fighter: AnyFighter) -> int:
        """One of the `FACINGS`, by lot."""
        turn = self.walking.hand(fighter) * self.table.lot(range(len(STEPS)))
        return int(fighter.status.facing + turn) % len(STEPS)

    def _stopper(self, fighter: AnyFighter, square: int, direction: int) -> tuple[int, str]:
        """The next square that way, and what would keep the fighter out of it."""
        board, size, (across, down) = self.board, fighter.footprint, STEPS[direction]
        x, y = board.x[square] + across, board.y[square] + down
        ahead = board.at(x, y)
        if ahead is None or board.at(x + size - 1, y + size - 1) is None:
            return square, EDGE
        body, bare = board.body(ahead, size), board.fitting(board.inside & ~board.walls, size)
        if not board.spread(1 << square, bare) >> ahead & 1:
            return square, WALL
        return ahead, DROP if body & board.drops else BODY if body & self.walking.taken(fighter) else ""

    def _from(self, fighter: AnyFighter, by: AnyFighter) -> int:
        away = bearing(self.walking.centre(by), self.walking.centre(fighter))
        return by.status.facing if away is None else away

    def directions(self, fighter: AnyFighter, by: AnyFighter) -> list[int]:
        """All the `FACINGS`, from away from the other to straight at it. A mirror keeps the order."""
        away, hand = self._from(fighter, by), self.walking.hand(by)
        return [(away + hand * turn) % len(STEPS) for turn in (0, 1, -1, 2, -2, 3, -3, 4)]

    def harms(self, fighter: AnyFighter, direction: int) -> bool:
        """Whether a push that way would at once meet a wall or a drop that does harm."""
        stopper = self._stopper(fighter, fighter.status.position, direction)[1]
        return stopper in MARKS and bool(self.map.harm(MARKS[stopper]))

    def push(self, fighter: AnyFighter, by: AnyFighter, feet: int, foes: Iterable[AnyFighter] = ()) -> int:
        return self.shove(fighter, self._from(fighter, by), feet)

    def shove(self, fighter: AnyFighter, direction: int, feet: int, collides: bool = True) -> int:
        """The same in any of the `FACINGS`. A stumble or a sidestep just stops, unless it `collides`."""
        square, gone = fighter.status.position, 0
        while gone < in_squares(feet):
            ahead, stopper = self._stopper(fighter, square, direction)
            if stopper:
                if collides:
                    self._collide(fighter, stopper)
                break
            square, gone = ahead, gone + 1
        self.put(fighter, square)
        return gone * SQUARE

    def _collide(self, fighter: AnyFighter, stopper: str) -> None:
        self.table.tell(STOPPED(fighter, what=f"a {MARKS[stopper]}" if stopper in MARKS else stopper))
        if stopper in MARKS and self.map.harm(MARKS[stopper]):
            self.table.pending.append(Pending(Task.COLLIDE, fighter.index, MARKS[stopper], (fighter.index,)))

    def join(self, fighter: AnyFighter, victim: AnyFighter) -> None:
        """It takes the place nearest its own at which it covers, or is covered by, the victim."""
        board, walking = self.board, self.walking
        places = board.touching(walking.body(victim), fighter.footprint) & board.fitting(
            board.open, fighter.footprint
        )
        self.face(fighter, victim)
        if places:
            self.put(fighter, walking.pick(fighter, places, walking.centre(victim)))
        self.rejoin(fighter)

    def shrink(self, fighter: AnyFighter, away_from: AnyFighter) -> None:
        """Leave a large fighter only the farthest of its squares from the other, as a rider who is thrown."""
        (x, y), (other_x, other_y) = self.walking.centre(fighter), self.walking.centre(away_from)
        fighter.status.position = self.walking.own_square(fighter, (2 * x - other_x, 2 * y - other_y))
        fighter.footprint = 1
        self.forget()

    def rejoin(self, fighter: AnyFighter) -> None:
        fighter.status.sharing = self._unsettled = True

    def settle(self) -> None:
        """Find a square of its own for each fighter who shares one and no longer should."""
        if not self._unsettled:
            return
        sharing = sorted(
            (each for each in self.table.fighters if each.status.sharing), key=lambda each: each.name
        )
        for fighter in sharing:
            if fighter.status.out or not self.rules.tangled(self.table, fighter):
                self._step_clear(fighter)
        self._unsettled = any(each.status.sharing for each in sharing)

    def _step_clear(self, fighter: AnyFighter) -> None:
        walking, taken = self.walking, 0
        for each in self.table.fighters:
            taken |= 0 if each is fighter or each.status.out else walking.body(each)
        fighter.status.sharing = False
        if not fighter.status.out and walking.body(fighter) & (taken | ~self.board.open):
            square = walking.nearest_free(fighter, taken, self._away(fighter))
            fighter.status.sharing = square is None
            if square is not None:
                self.put(fighter, square)
                self.table.tell(STEPS_CLEAR(fighter, square=self.where(fighter)))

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

    def behind(self, target: AnyFighter, attacker: AnyFighter) -> str:
        ahead, stopper = self._stopper(target, target.status.position, self._from(target, attacker))
        if stopper:
            return stopper if stopper in MARKS else "body" if stopper == BODY else "edge"
        low = self.board.body(ahead, target.footprint) & ~self.walking.body(target) & self.board.obstacles
        return OBSTACLE if low else ""

    def clear_run(self, fighter: AnyFighter, target: AnyFighter) -> bool:
        line = self._line(fighter, target)[0]
        blocked = ~self.board.open | self.board.slow[1] | self.walking.foes_of(fighter)
        return self.sees(fighter, target) and not line & blocked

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
            power for power in fighter.powers.values() if power.hostile and power.when in ("action", "round")
        )
        ranges = [(power.range or 0) + power.radius for power in hostile]
        return max([self.rules.farthest(fighter), *ranges])
