"""Stepping in and back, and on a map walking and standing ground."""

from typing import ClassVar

from bladework.engine import SQUARE, Kind, Maneuver, Route, Wording, hindrance, pick_destination, standing
from bladework.systems.action_points import effects
from bladework.systems.action_points.equipment import FARTHEST
from bladework.systems.action_points.fighter import Fighter, Table
from bladework.systems.action_points.ground import NEIGHBOURS, close_in, open_up, opening, reach_in_feet
from bladework.systems.action_points.maneuvers.action import Action, Cost, Deed, Move, bar_crowded
from bladework.systems.action_points.maneuvers.follow_ups import ask_to_intercept, intercept
from bladework.systems.action_points.sheet import USUAL_SPEED

DETOUR = 2 * SQUARE
"""How much farther a fighter will walk to come at a foe's side or rear."""

STEPPED = Wording("{who} is now at distance {distance} from {foe}.")
STEPPED_TO = Wording("{who} backs away from {foe}, to {square}.")
WALKED = Wording("{who} moves {feet:feet}, to {square} ({actions:#action}).", cost="{actions:#action}")
WALKED_TO_ATTACK = Wording(WALKED.words)
"""The attack gives the cost of both."""
WAITS = Wording("{who} waits at {square}.")


def walk(
    table: Table, who: Fighter, route: Route, toward: Fighter | None = None, attacks: bool = False
) -> bool:
    """Pay for a walk and take it. Says whether it got to its end without being met by an attack."""
    grid = table.grid
    stop, answer = _first_met(table, who, route)
    feet = grid.follow(who, route, stop)
    if toward:
        grid.face(who, toward)
    else:
        grid.face_the_foe(who)
    actions = min(who.status.actions, who.actions_for(feet))
    effects.spend(table, who, actions)
    wording = WALKED_TO_ATTACK if attacks and not answer else WALKED
    table.tell(wording(who, feet=feet, square=grid.where(who), actions=actions))
    if table.scene.watching:
        effects.rouse(table, who)
    if answer:
        intercept(answer)
    return not answer


def _first_met(table: Table, who: Fighter, route: Route) -> tuple[int | None, Deed | None]:
    """Those with long weapons are asked in the order in which the route comes inside their reach."""
    grid = table.grid
    squares = {foe: grid.first_met(who, route, foe, feet) for foe, feet in grid.rules.guards(table, who)}
    met = {foe: square for foe, square in squares.items() if square is not None}
    path = grid.walking.path(who, route) if met else []
    for guard in sorted(met, key=lambda foe: (path.index(met[foe]), foe.name)):
        if answer := ask_to_intercept(table, guard, who, arrived=False):
            return met[guard], answer
    return None, None


def _walk_or_wait(table: Table, who: Fighter, route: Route, toward: Fighter | None = None) -> None:
    if route.feet:
        walk(table, who, route, toward)
    else:
        _wait(table, who)


def _wait(table: Table, who: Fighter) -> None:
    effects.end_turns(table, who)
    table.scene.watching = tuple(sorted({*table.scene.watching, who.index}))
    table.tell(WAITS(who, square=table.grid.where(who)))


def _feet_to_spare(who: Fighter, move: Move) -> int:
    return who.walks(max(0, who.status.actions - move.cost(who)))


def _route(table: Table, who: Fighter, foe: Fighter, most: int, reach: int) -> Route:
    route = table.grid.route(who, foe, most, reach)
    if route.feet > DETOUR + SQUARE and table.grid.arc_from(who, route.end, foe) != "front":
        longest = table.grid.way(who, foe, reach) + DETOUR
        return route if route.feet <= longest else table.grid.route(who, foe, longest, reach)
    return route


def bar_walk_to_attack(who: Fighter, move: Move, foe: Fighter) -> str | None:
    """Why an attack on a map cannot take its own walk to a foe who is out of reach."""
    reach, most = move.weapon(who).reach, _feet_to_spare(who, move)
    if not (most and who.reachable(most, reach_in_feet(reach), [foe])):
        feet = reach_in_feet(reach)
        if in_the_way := who.ground.feet(who, foe) <= most + feet and hindrance(who, foe, most, feet):
            return in_the_way
        return "the foe is out of reach, and no walk there leaves the actions for the attack"
    if max(foe.weapon.reach, opening(who, foe)) > reach:
        return "it takes a step of its own to get inside the foe's reach"
    return None


def walk_to_attack(deed: Deed) -> bool:
    """Says whether the attack goes on."""
    table, who, foe = deed.table, deed.who, deed.foe
    deed.from_the_dark = bool(table.ground.darkness(foe, who))
    route = _route(table, who, foe, _feet_to_spare(who, deed.move), reach_in_feet(deed.weapon.reach))
    deed.walked = min(who.status.actions, who.actions_for(route.feet))
    return walk(table, who, route, foe, attacks=True)


def _times(more: int, less: int) -> int:
    """How many times the one goes into the other, to the nearest and at least once."""
    return 1 if more <= less else (2 * more + less) // (2 * less)


class Step(Action, frozen=True):
    targeted: ClassVar[bool] = True
    actions: Cost = 1

    def price(self, who: Fighter, move: Move) -> int:
        return self.actions * _times(USUAL_SPEED, who.pace or USUAL_SPEED)

    def bar(self, table: Table, who: Fighter) -> str | None:
        return None if who.pace else "cannot move"


class StepIn(Step, frozen=True):
    closes: ClassVar[bool] = True
    by_the_square: ClassVar[bool] = True

    def bar_target(self, who: Fighter, move: Move, foe: Fighter) -> str | None:
        return bar_crowded(who, foe) if who.distance(foe) else "already at distance 0"

    def is_a_walk(self, who: Fighter, foe: Fighter) -> bool:
        return who.distance(foe) > NEIGHBOURS

    def perform(self, deed: Deed) -> None:
        table, who, foe = deed.table, deed.who, deed.foe
        before, reach = who.distance(foe), who.next_weapon.reach
        if table.mapped and self.is_a_walk(who, foe):
            most, near = table.grid.rules.pace(table, who), reach_in_feet(min(reach, before - 1))
            _walk_or_wait(table, who, _route(table, who, foe, most, near), foe)
            return
        after = before - close_in(who, foe, max(1, min(_times(who.pace, USUAL_SPEED), before - reach)), 0)
        table.ground.face(who, foe)
        table.tell(STEPPED(who, foe=foe, distance=after))
        if before >= foe.weapon.reach > after and (answer := ask_to_intercept(table, foe, who)):
            intercept(answer)


class StepBack(Step, frozen=True):
    def bar_target(self, who: Fighter, move: Move, foe: Fighter) -> str | None:
        if who.distance(foe) >= FARTHEST:
            return f"already at distance {FARTHEST}{' or more' if who.fight.map else ''}"
        return None if who.ground.can_retreat(who, foe) else "no room to step back"

    def perform(self, deed: Deed) -> None:
        table, who, foe = deed.table, deed.who, deed.foe
        most = _times(who.pace, USUAL_SPEED)
        if open_up(who, foe, most) < most and table.mapped and table.grid.retreat(who, foe, SQUARE):
            table.tell(STEPPED_TO(who, foe=foe, square=table.grid.where(who)))
            effects.rouse(table, who)
        else:
            table.tell(STEPPED(who, foe=foe, distance=who.distance(foe)))


class Go(Action, frozen=True):
    by_the_square: ClassVar[bool] = True

    def price(self, who: Fighter, move: Move) -> int:
        """Of its first square."""
        return who.actions_for(SQUARE) if who.pace else 1

    def bar(self, table: Table, who: Fighter) -> str | None:
        return None if who.pace else "cannot move"

    def is_a_walk(self, who: Fighter, foe: Fighter) -> bool:
        return True

    def perform(self, deed: Deed) -> None:
        table, who, grid = deed.table, deed.who, deed.table.grid
        square = pick_destination(grid, who)
        _walk_or_wait(table, who, grid.route_to(who, square, grid.rules.pace(table, who)))


class StandGround(Action, frozen=True):
    actions: ClassVar[int] = 0

    def bar(self, table: Table, who: Fighter) -> str | None:
        near = who.within(reach_in_feet(who.next_weapon.reach), table.foes(who))
        return "a foe is already at hand" if standing(near) else None

    def perform(self, deed: Deed) -> None:
        _wait(deed.table, deed.who)


STEP_IN = Maneuver(
    "step-in",
    StepIn(),
    "Step towards a foe.",
    Kind.ROUTINE,
    rules="""
    Ruling: The gap shrinks by 1, for {actions} action.
    Ruling: On a map, a step towards a foe who is not a neighbour is a walk, until the weapon could reach its
        square or the actions run out. One who can get no nearer waits, as if standing its ground.
    """,
)
STEP_BACK = Maneuver(
    "step-back",
    StepBack(),
    "Back off from a foe.",
    Kind.ROUTINE,
    rules="""
    Ruling: The gap grows by 1, for {actions} action.
    Ruling: On a map it needs a free square that is farther from the foe, and the step to distance 3 takes it.
    """,
)
MOVE = Maneuver(
    "move",
    Go(),
    "Walk to a place on the map.",
    Kind.ROUTINE,
    needs_map=True,
    rules="Ruling: It is one turn, and may use all the actions that are left.",
)
STAND_GROUND = Maneuver(
    "stand-ground",
    StandGround(),
    "Stay where you are, and keep your actions for whoever comes.",
    Kind.ROUTINE,
    needs_map=True,
    rules="Ruling: You pass, but take turns again in this round if a foe walks up to you or into your reach.",
)
