"""Walking on a map. It is done at once, since a blow depends on the square that it is struck from."""

from msgspec import structs

from bladework.engine import Route, Wording, ends_before, run_up, straight_route
from bladework.systems.flare import effects
from bladework.systems.flare.fighter import Fighter, Table, held_up
from bladework.systems.flare.sheet import REACH
from bladework.systems.flare.situation import Turn

WALKS = Wording("{who} moves {feet:feet} toward {target}, to {square}.")
BARRED = Wording("{setter}'s set weapon bars the way, so {who} must go for {setter}.")


def stride_left(table: Table, fighter: Fighter) -> int:
    """The feet that it may still move toward its target. On a map, a foe who has come up stops it."""
    stride = fighter.status.stride
    return 0 if not stride or fighter.rooted() or (table.mapped and held_up(table, fighter)) else stride


def set_points(table: Table, fighter: Fighter) -> list[tuple[Fighter, int]]:
    """The foes who have a weapon set, each with the reach of its point."""
    setters = [foe for foe in table.foes(fighter) if foe.status.braced]
    points = ((foe, table.maneuvers[foe.status.braced].figures.point(foe)) for foe in setters)
    return [(foe, feet) for foe, feet in points if feet]


def crossed(table: Table, fighter: Fighter, route: Route) -> list[tuple[Fighter, int, int]]:
    """The set weapons that the route comes before: each wielder, its reach, and the square where it does."""
    grid = table.grid
    met = [(*each, grid.first_met(fighter, route, *each, front=True)) for each in set_points(table, fighter)]
    return [(foe, reach, square) for foe, reach, square in met if square is not None]


def barrier(table: Table, fighter: Fighter, route: Route) -> tuple[Fighter, int] | None:
    """The first set weapon that the route would go past: its wielder, and the square before the point."""
    grid = table.grid
    past = [
        (foe, square)
        for foe, reach, square in crossed(table, fighter, route)
        if not ends_before(grid, fighter, route, foe, reach)
    ]
    path = grid.walking.path(fighter, route) if past else []
    return min(past, key=lambda each: (path.index(each[1]), each[0].name), default=None)


def walk(
    table: Table, fighter: Fighter, target: Fighter, feet: int, reach: int = REACH, running: bool = False
) -> Fighter:
    """Go for the target, and give whom the fighter ends up facing: a set weapon turns it on the wielder."""
    if fighter.within(reach, (target,)):
        return target
    share = effects.share_of_gap(table, fighter, target, feet, reach) if reach == REACH else None
    if share is not None and not target.weapon.range and (theirs := stride_left(table, target)):
        _walk(table, target, fighter, min(theirs, fighter.distance(target) - reach - share), REACH, False)
    return _walk(table, fighter, target, feet, reach, running)


def _route(table: Table, fighter: Fighter, target: Fighter, feet: int, reach: int) -> Route:
    if fighter.status.charging:
        return straight_route(table.grid, fighter, target, feet)
    return table.grid.route(fighter, target, feet, reach)


def _walk(table: Table, fighter: Fighter, target: Fighter, feet: int, reach: int, running: bool) -> Fighter:
    grid, status, stop = table.grid, fighter.status, None
    route = _route(table, fighter, target, feet, reach)
    if (barred := barrier(table, fighter, route)) and barred[0] is not target:
        table.tell(BARRED(fighter, setter=barred[0]))
        target, route = barred[0], straight_route(grid, fighter, barred[0], feet)
        if (barred := barrier(table, fighter, route)) and barred[0] is not target:
            stop = barred[1]
    if status.charging:
        status.run_up = run_up(grid, fighter, route, target)
        setters = [each[0] for each in crossed(table, fighter, route)]
        _spring(table, fighter, [each for each in setters if each is target or not _is_charged(table, each)])
    if (running or status.charging) and stop is None:
        effects.run_past(table, fighter, route)
    gone = grid.follow(fighter, route, stop)
    grid.face(fighter, target)
    status.stride = max(0, status.stride - gone)
    if gone:
        table.tell(WALKS(fighter, feet=gone, target=target, square=grid.where(fighter)))
    return target


def _is_charged(table: Table, setter: Fighter) -> bool:
    """Whether a charge at it is still to come, for which it keeps its point."""
    coming = (turn for group in (table.scene.acting, *table.scene.order) for turn in group)
    return any(turn.target == setter.index and table.fighters[turn.who].status.charging for turn in coming)


def _spring(table: Table, charger: Fighter, setters: list[Fighter]) -> None:
    """Those who have yet to strike with their set weapons do so now."""
    scene, waiting = table.scene, {(each.index, each.status.braced) for each in setters}

    def sprung(turn: Turn) -> bool:
        return (turn.who, turn.maneuver) in waiting and not turn.follows

    turns = [turn for group in (scene.acting, *scene.order) for turn in group if sprung(turn)]
    if turns:
        turns.sort(key=lambda turn: table.fighters[turn.who].name)
        blows = [structs.replace(turn, target=charger.index, follows=True) for turn in turns]
        scene.acting = blows + [turn for turn in scene.acting if not sprung(turn)]
        groups = (tuple(turn for turn in group if not sprung(turn)) for group in scene.order)
        scene.order = [group for group in groups if group]
