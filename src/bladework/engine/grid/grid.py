"""The ground as a map of squares: to measuring and walking, this adds pushes and shared squares."""

from collections.abc import Iterable, Sequence

from bladework.engine.events import Wording
from bladework.engine.fighter import AnyFighter
from bladework.engine.grid.bearings import STEPS, bearing
from bladework.engine.grid.board import DROP, MARKS, OBSTACLE, SQUARE, WALL, Squares, in_squares
from bladework.engine.grid.moving import Moving
from bladework.engine.powers.pending import Pending, Task

STOPPED = Wording("{who} is stopped by {what}.")
STOPPED_UNSEEN = Wording(STOPPED.words, public="")
STEPS_CLEAR = Wording("{who} steps clear, to {square}.")
EDGE, BODY = "the edge of the map", "someone behind"


class Grid(Moving):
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

    # Being pushed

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
                    self._collide(fighter, stopper, ahead)
                break
            square, gone = ahead, gone + 1
        self.put(fighter, square)
        return gone * SQUARE

    def _collide(self, fighter: AnyFighter, stopper: str, ahead: int) -> None:
        met = self._standing_on(self.board.body(ahead, fighter.footprint), fighter) if stopper == BODY else []
        told = STOPPED_UNSEEN if met and all(each.status.hidden for each in met) else STOPPED
        self.table.tell(told(fighter, what=f"a {MARKS[stopper]}" if stopper in MARKS else stopper))
        if stopper in MARKS and self.map.harm(MARKS[stopper]):
            self.table.pending.append(Pending(Task.COLLIDE, fighter.index, MARKS[stopper], (fighter.index,)))

    def behind(self, target: AnyFighter, attacker: AnyFighter) -> str:
        ahead, stopper = self._stopper(target, target.status.position, self._from(target, attacker))
        if stopper:
            return stopper if stopper in MARKS else "body" if stopper == BODY else "edge"
        low = self.board.body(ahead, target.footprint) & ~self.walking.body(target) & self.board.obstacles
        return OBSTACLE if low else ""

    # Sharing a square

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
        self._unsettled = any(each.status.sharing for each in self.table.fighters)

    def _step_clear(self, fighter: AnyFighter) -> None:
        """It is a hidden fighter who makes way for one in sight."""
        walking, taken, seen = self.walking, 0, not fighter.status.hidden
        for each in self.table.fighters:
            passed = each is fighter or each.status.out or (seen and each.status.hidden)
            taken |= 0 if passed else walking.body(each)
        fighter.status.sharing = False
        if not fighter.status.out and walking.body(fighter) & (taken | ~self.board.open):
            square = walking.nearest_free(fighter, taken, self._away(fighter))
            fighter.status.sharing = square is None
            if square is not None:
                self.put(fighter, square)
                self.table.tell(STEPS_CLEAR(fighter, square=self.where(fighter)))
        if seen and not (fighter.status.out or fighter.status.sharing):
            for each in self._standing_on(walking.body(fighter), fighter):
                if each.status.hidden and not self.rules.tangled(self.table, each):
                    self._step_clear(each)

    def _standing_on(self, squares: Squares, besides: AnyFighter) -> list[AnyFighter]:
        others = (each for each in self.table.fighters if each is not besides and not each.status.out)
        return [each for each in others if self.walking.body(each) & squares]
