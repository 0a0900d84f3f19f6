"""Places worth going to. Tactics and advice weigh these few, and a person may pick any square as well."""

from __future__ import annotations

from collections.abc import Callable

from bladework.engine.choices import Topic
from bladework.engine.events import Wording
from bladework.engine.fighter import AnyFighter, standing
from bladework.engine.grid.board import SQUARE, Squares, each_square, in_squares
from bladework.engine.grid.grid import Grid
from bladework.engine.grid.rooms import room_around, room_to_hold
from bladework.engine.grid.sight import HALF_COVER, line_of_fire, sees

DESTINATION = Topic("square", "Where does {who} go?")
"""Its options are intents, such as `cover`, and then the name of every square in reach. It is `about` the
square of each intent."""
GOES = Wording("{who} moves {feet:feet}, to {square}.")
STAYS = Wording("{who} stays at {square}.")

STAY, DOORWAY, SCREEN, COVER, BEHIND = "stay", "doorway", "screen", "cover", "behind"
INTENTS = {
    DOORWAY: "Hold the doorway",
    SCREEN: "Screen the archer",
    COVER: "Take cover",
    BEHIND: "Keep behind the others",
    "high-ground": "Take the high ground",
    "flank": "Get behind a foe",
    "fall-back": "Fall back",
    "way-out": "Make for the way out",
    STAY: "Stay",
}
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
    here = fighter.status.position
    ends = {intent: intended(grid, fighter, most, intent) for intent in INTENTS}
    return {intent: end for intent, end in ends.items() if end is not None and end != here} | {STAY: here}


def intended(grid: Grid, fighter: AnyFighter, most: int, intent: str) -> int | None:
    """Where one intent would take the fighter in this move, if it has a goal."""
    board = grid.board
    finders: dict[str, Callable[[], int | None]] = {
        DOORWAY: lambda: doorway(grid, fighter),
        SCREEN: lambda: screen(grid, fighter),
        COVER: lambda: cover(grid, fighter, most),
        BEHIND: lambda: behind(grid, fighter),
        "high-ground": lambda: _first(grid, fighter, most, board.fitting(board.high, fighter.footprint)),
        "flank": lambda: _flank(grid, fighter, most),
        "fall-back": lambda: grid.farthest_from(fighter, standing(grid.table.foes(fighter)), most),
        "way-out": lambda: grid.way_out(fighter),
    }
    goal = finders[intent]() if intent in finders else None
    return None if goal is None else grid.route_to(fighter, goal, most).end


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
    """A square just in front of the nearest ally who shoots, on the way that its nearest foe would come. It
    is within the archer's room: in a doorway it would spoil the shot, and face several foes alone."""
    table, walking, board = grid.table, grid.walking, grid.board
    allies = [each for each in standing(table.fighters) if each.side == fighter.side and each is not fighter]
    archer = _nearest_foe(grid, fighter, [each for each in allies if grid.rules.shoots(each)])
    if not archer or not (foe := _nearest_foe(grid, archer)):
        return None
    close = walking.striking(fighter, archer, SCREEN_AHEAD, walking.free(fighter))
    if room := room_around(board, archer.status.position):
        close &= board.fitting(room, fighter.footprint)
    fronts = board.steps(walking.body(foe), board.open)
    touched = (board.touching(front, fighter.footprint) & close for front in fronts)
    # The two nearest rows count, so that a screen is not shifted by each step that the foe takes.
    rows = [squares for squares, _ in zip(filter(None, touched), range(2), strict=False)]
    if any(row >> fighter.status.position & 1 for row in rows):
        return int(fighter.status.position)
    return walking.pick(fighter, rows[0], walking.centre(foe)) if rows else None


def behind(grid: Grid, fighter: AnyFighter) -> int | None:
    """For an archer who would have to get ahead of its friends for a shot, before any of them is in a melee:
    as far forward as it can go in one move and stay behind the foremost."""
    table, walking, board, rules = grid.table, grid.walking, grid.board, grid.rules
    foes = standing(table.foes(fighter))
    if not (feet := rules.shoots(fighter)) or grid.within(fighter, feet, foes):
        return None
    theirs, own = walking.foes_of(fighter), walking.bodies()[fighter.side]
    friends = (each for each in standing(table.fighters) if each.side == fighter.side)
    van = 0
    for each in friends:
        if not rules.shoots(each) and can_walk(grid, each) and _has_a_way(grid, each, foes):
            van |= walking.body(each)
    if not van or board.spread(own, board.inside) & theirs:
        return None
    stops = walking.reach(fighter, in_squares(rules.pace(table, fighter))).stops
    fronts = board.steps(theirs, board.open)
    for front in fronts:
        stops &= ~board.touching(front, fighter.footprint)
        if front & van:
            break
    if not board.flood(van, board.open) & walking.body(fighter):
        return None
    if any(walking.striking(fighter, foe, in_squares(feet), stops) for foe in foes):
        return None
    touched = (board.touching(front, fighter.footprint) & stops for front in fronts)
    foremost, goal = next(filter(None, touched), 0), _nearest_foe(grid, fighter)
    if not (foremost and goal) or foremost >> fighter.status.position & 1:
        return int(fighter.status.position)
    return walking.pick(fighter, foremost, walking.centre(goal))


def can_walk(grid: Grid, fighter: AnyFighter) -> bool:
    """Nobody waits for one who cannot."""
    return not fighter.idled_by and bool(grid.rules.pace(grid.table, fighter))


def _has_a_way(grid: Grid, fighter: AnyFighter, foes: list[AnyFighter]) -> bool:
    region = grid.board.region(fighter.status.position, fighter.footprint)
    return any(grid.walking.striking(fighter, foe, 1, region) for foe in foes)


def doorway(grid: Grid, fighter: AnyFighter) -> int | None:
    """Where the fighter stands to help hold the ways into its side's room. Just inside a door, three can
    strike the one foe who is in it."""
    board, walking = grid.board, grid.walking
    if not (found := room_to_hold(grid, fighter)):
        return None
    room, doors = found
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
    if body & room:
        return int(fighter.status.position)
    # With every post taken, it still gets out of the doorway, where three foes could strike it.
    return _first(grid, fighter, grid.rules.pace(grid.table, fighter), board.fitting(room, fighter.footprint))
