"""Places worth going to. Tactics and advice weigh these few, and a person may pick any square as well."""

from __future__ import annotations

from functools import lru_cache

from bladework.engine.choices import Topic
from bladework.engine.events import Wording
from bladework.engine.fighter import AnyFighter, standing
from bladework.engine.grid.board import SQUARE, Board, Squares, each_square, in_squares
from bladework.engine.grid.grid import Grid
from bladework.engine.grid.sight import HALF_COVER, line_of_fire, sees

DESTINATION = Topic("square", "Where does {who} go?")
"""Its options are intents, such as `cover`, and then the name of every square in reach. It is `about` the
square of each intent."""
GOES = Wording("{who} moves {feet:feet}, to {square}.")
STAYS = Wording("{who} stays at {square}.")

STAY, DOORWAY, SCREEN, COVER = "stay", "doorway", "screen", "cover"
INTENTS = {
    DOORWAY: "Hold the doorway",
    SCREEN: "Screen the archer",
    COVER: "Take cover",
    "high-ground": "Take the high ground",
    "flank": "Get behind a foe",
    "fall-back": "Fall back",
    "way-out": "Make for the way out",
    STAY: "Stay",
}
WIDEST_DOOR = 2
SCREEN_AHEAD = 2
"""Squares in front of the archer."""


def pick_destination(grid: Grid, fighter: AnyFighter) -> int:
    """Ask where the fighter goes with the game's `move`."""
    board, most = grid.board, grid.rules.pace(grid.table, fighter)
    places = intents(grid, fighter, most)
    stops = grid.walking.reach(fighter, in_squares(most)).stops
    squares = {board.name(each): each for each in reversed(list(each_square(stops)))}

    def labels() -> dict[str, str]:
        named = {intent: f"{INTENTS[intent]} ({board.name(square)})" for intent, square in places.items()}
        return named | {name: name for name in squares}

    options = [*places, *squares]
    return (places | squares)[
        grid.table.choose(fighter, DESTINATION, options, about=places, labels=labels, weighed=len(places))
    ]


def move_to(grid: Grid, fighter: AnyFighter, square: int, most: int) -> int:
    """`ground.go`, told in the log."""
    gone = grid.go(fighter, square, most)
    grid.table.tell((GOES if gone else STAYS)(fighter, feet=gone, square=grid.where(fighter)))
    return gone


def intents(grid: Grid, fighter: AnyFighter, most: int) -> dict[str, int]:
    """Where each would take the fighter in this move. Those that come to nothing are left out."""
    here, foes = fighter.status.position, standing(grid.table.foes(fighter))
    wanted = {
        DOORWAY: doorway(grid, fighter),
        SCREEN: screen(grid, fighter),
        COVER: cover(grid, fighter, most),
        "high-ground": _first(grid, fighter, most, grid.board.fitting(grid.board.high, fighter.footprint)),
        "flank": _flank(grid, fighter, most),
        "fall-back": grid.farthest_from(fighter, foes, most),
        "way-out": grid.way_out(fighter),
    }
    ends = {intent: grid.route_to(fighter, at, most).end for intent, at in wanted.items() if at is not None}
    return {intent: end for intent, end in ends.items() if end != here} | {STAY: here}


def _first(grid: Grid, fighter: AnyFighter, most: int, places: Squares) -> int | None:
    """The nearest of these that the fighter can stop at in one move."""
    move = grid.walking.reach(fighter, in_squares(most))
    nearest = next((each & places & move.stops for each in move.costs if each & places & move.stops), 0)
    foe = _nearest_foe(grid, fighter) or fighter
    return grid.walking.pick(fighter, nearest, grid.walking.centre(foe)) if nearest else None


def _nearest_foe(grid: Grid, fighter: AnyFighter, foes: list[AnyFighter] | None = None) -> AnyFighter | None:
    foes = standing(grid.table.foes(fighter)) if foes is None else foes
    return min(grid.nearest(fighter, foes), key=lambda each: each.name, default=None)


def _flank(grid: Grid, fighter: AnyFighter, most: int) -> int | None:
    foe = _nearest_foe(grid, fighter)
    if not foe or not grid.reachable(fighter, most, SQUARE, [foe]):
        return None
    end = grid.walking.to_strike(fighter, foe, in_squares(most), 1, 0, flank=True).end
    return None if grid.walking.arc(grid.board.centre(end, fighter.footprint), foe) == "front" else end


def cover(grid: Grid, fighter: AnyFighter, most: int) -> int | None:
    """The nearest square with half cover from the nearest foe who shoots, and a sight of that foe."""
    board, size = grid.board, fighter.footprint
    shooters = [each for each in standing(grid.table.foes(fighter)) if grid.rules.shoots(each)]
    if not (board.obstacles | board.walls and (foe := _nearest_foe(grid, fighter, shooters))):
        return None
    if grid.cover(foe, fighter) >= HALF_COVER:
        return int(fighter.status.position)
    at, its_size, shelter = foe.status.position, foe.footprint, board.obstacles | board.walls
    beside = board.touching(shelter | board.spread(shelter, board.inside), size)
    squares = each_square(beside & grid.walking.reach(fighter, in_squares(most)).stops)
    seen = (each for each in squares if sees(board, each, size, at, its_size))
    hidden = (each for each in seen if line_of_fire(board, at, its_size, each, size)[1] >= HALF_COVER)
    return _first(grid, fighter, most, sum(1 << each for each in hidden))


def screen(grid: Grid, fighter: AnyFighter) -> int | None:
    """A square just in front of the nearest ally who shoots, on the way that its nearest foe would come."""
    table, walking, board = grid.table, grid.walking, grid.board
    allies = [each for each in standing(table.fighters) if each.side == fighter.side and each is not fighter]
    archer = _nearest_foe(grid, fighter, [each for each in allies if grid.rules.shoots(each)])
    if not archer or not (foe := _nearest_foe(grid, archer)):
        return None
    close = walking.striking(fighter, archer, SCREEN_AHEAD, walking.free(fighter))
    fronts = board.steps(walking.body(foe), board.open)
    touched = (board.touching(front, fighter.footprint) & close for front in fronts)
    # The two nearest rows count, so that a screen is not shifted by each step that the foe takes.
    rows = [squares for squares, _ in zip(filter(None, touched), range(2), strict=False)]
    if any(row >> fighter.status.position & 1 for row in rows):
        return int(fighter.status.position)
    return walking.pick(fighter, rows[0], walking.centre(foe)) if rows else None


@lru_cache(maxsize=16)
def _rooms(board: Board) -> list[tuple[Squares, Squares]]:
    """Each part of the map that only narrow ways lead into, with the last squares of those ways."""
    narrow = 0
    for step in (1, board.stride):
        wide = board.open
        for _ in range(WIDEST_DOOR):
            wide &= wide >> step
        for _ in range(WIDEST_DOOR):
            wide |= wide << step
        narrow |= board.open & ~wide
    rooms = board.parts(board.open & ~narrow)
    return [(room, doors) for room in rooms if (doors := board.spread(room, board.open) & narrow)]


def doorway(grid: Grid, fighter: AnyFighter) -> int | None:
    """Where the fighter stands to help hold the ways into its side's room, if no foe is in it and the side
    has the numbers to bar them. Just inside a door, three can strike the one foe who is in it."""
    board, walking = grid.board, grid.walking
    if not (rooms := _rooms(board)):
        return None
    own, foes = walking.bodies()[fighter.side], walking.foes_of(fighter)
    counts = {each: (each[0] & own).bit_count() for each in rooms if not each[0] & foes}
    most = max(counts.values(), default=0)
    if not most or list(counts.values()).count(most) > 1:
        return None
    room, doors = max(counts, key=counts.__getitem__)
    held = ((room | doors) & own).bit_count()
    if 2 * held <= own.bit_count():
        return None
    doors &= board.flood(foes, board.open & ~room)
    if not 0 < doors.bit_count() <= held:
        return None
    # The squares straight behind a door bar it, and those beside them add blows.
    barring = (doors << 1 | doors >> 1 | doors << board.stride | doors >> board.stride) & room
    body, free, goal = walking.body(fighter), walking.free(fighter), _nearest_foe(grid, fighter)
    assert goal
    if body & barring:
        return int(fighter.status.position)
    for posts in (barring, board.spread(doors, board.open) & room):
        if body & posts:
            return int(fighter.status.position)
        places = board.touching(posts, fighter.footprint) & board.fitting(room, fighter.footprint) & free
        fronts = board.steps(1 << fighter.status.position, walking.passable(fighter))
        if places and (nearest := next((front & places for front in fronts if front & places), 0)):
            return walking.pick(fighter, nearest, walking.centre(goal))
    return int(fighter.status.position) if body & room else None
