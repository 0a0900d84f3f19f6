"""When the default tactics use the ground instead of going straight for a foe."""

from __future__ import annotations

from collections import Counter
from typing import Any

from bladework.engine.choices import Choice
from bladework.engine.fighter import AnyFighter, standing
from bladework.engine.grid.board import SQUARE
from bladework.engine.grid.grid import Grid
from bladework.engine.grid.places import (
    BEHIND,
    COVER,
    DOORWAY,
    SCREEN,
    STAY,
    behind,
    can_walk,
    cover,
    doorway,
    screen,
)
from bladework.engine.grid.rooms import room_around, room_to_hold, rooms

OUTNUMBERED = 1.5
"""A side holds a doorway against so many foes for each of its own."""
FASTER = 1.5
"""One who has so many times the pace of its friends does not run ahead of them."""


def use_of_ground(grid: Grid, choice: Choice[Any]) -> str | None:
    """The game's `move` or `hold`, if the fighter has a post to take or to keep."""
    fighter: AnyFighter = choice.who
    if not (found := post(grid, fighter)):
        return None
    rules, square = grid.rules, found[1]
    if urgent := rules.before_post(grid.table, choice):
        return str(urgent)
    if square != fighter.status.position and choice.first(rules.move):
        return rules.move if grid.route_to(fighter, square, rules.pace(grid.table, fighter)).feet else None
    if found[0] == BEHIND:
        return choice.first(rules.hold, rules.move)
    return None if rules.shoots(fighter) else choice.first(*rules.put_off, rules.hold)


def destination(grid: Grid, choice: Choice[Any]) -> str:
    found = post(grid, choice.who)
    intent: str | None = choice.first(found[0]) if found else None
    return intent or STAY


def post(grid: Grid, fighter: AnyFighter) -> tuple[str, int] | None:
    """Why the fighter should stand somewhere, and where. One who has a foe in reach fights instead."""
    table, rules = grid.table, grid.rules
    foes = standing(table.foes(fighter))
    if not foes or grid.within(fighter, SQUARE, foes):
        return None
    allies = [each for each in table.fighters if each.side == fighter.side and not each.status.out]
    theirs = [each for each in foes if rules.shoots(each)]
    if rules.shoots(fighter):
        if (square := behind(grid, fighter)) is not None:
            return BEHIND, square
        under_fire = any(
            grid.within(each, rules.shoots(each), [fighter]) for each in grid.nearest(fighter, theirs)
        )
        square = cover(grid, fighter, rules.pace(table, fighter)) if under_fire else None
        return None if square is None else (COVER, square)
    if _outnumbered(grid, len(allies), foes, theirs) and (square := doorway(grid, fighter)) is not None:
        return DOORWAY, square
    ours = [each for each in allies if rules.shoots(each)]
    if ours and _out_of_harms_way(grid, fighter, ours, foes):
        return STAY, fighter.status.position
    if _would_arrive_alone(grid, fighter, allies, foes) and not any(
        grid.within(each, rules.shoots(each), [fighter]) for each in theirs
    ):
        return STAY, fighter.status.position
    waits = len(ours) > len(theirs) and _may_wait(grid, fighter, ours, foes)
    return _guard_post(grid, fighter, ours) if waits else None


def _guard_post(grid: Grid, fighter: AnyFighter, archers: list[AnyFighter]) -> tuple[str, int] | None:
    """Archers are best guarded at the way into their room, if the side can bar it."""
    if _may_guard_doors(grid, fighter) and (square := doorway(grid, fighter)) is not None:
        room = room_around(grid.board, square)
        if all(room & grid.walking.body(each) for each in archers):
            return DOORWAY, square
    square = screen(grid, fighter)
    return None if square is None else (SCREEN, square)


def _may_guard_doors(grid: Grid, fighter: AnyFighter) -> bool:
    """Only where there is one, since guards who part cannot soon join."""
    found = room_to_hold(grid, fighter)
    return found is not None and len(grid.board.parts(found[1])) == 1


def _outnumbered(grid: Grid, allies: int, foes: list[AnyFighter], archers: list[AnyFighter]) -> bool:
    """By one side, since three that each counted the other two would all wait. Only foes who can walk, fit a
    door and have no missiles are sure to come through it."""
    if len(foes) < OUTNUMBERED * allies or not rooms(grid.board):
        return False
    on_foot = (each for each in foes if each.footprint == 1 and each not in archers)
    sides = Counter(each.side for each in on_foot if can_walk(grid, each))
    coming = max(sides.values(), default=0)
    return coming >= OUTNUMBERED * allies and len(archers) <= coming / 2


def _out_of_harms_way(
    grid: Grid, fighter: AnyFighter, archers: list[AnyFighter], foes: list[AnyFighter]
) -> bool:
    """Whether its archers are shooting at foes who are too big to get at them, or at it."""
    if any(foe.footprint <= fighter.footprint for foe in foes):
        return False
    friends = [each for each in standing(grid.table.fighters) if each.side == fighter.side]
    shooting = any(grid.within(each, grid.rules.shoots(each), foes) for each in archers)
    return shooting and not any(grid.could_strike(foe, friends) for foe in foes)


def _would_arrive_alone(
    grid: Grid, fighter: AnyFighter, allies: list[AnyFighter], foes: list[AnyFighter]
) -> bool:
    """Whether it is much faster than most of its side, who have yet to meet several foes. It waits only while
    some of them are on their way or shooting."""
    table, rules = grid.table, grid.rules
    if len(foes) < 2 or len(allies) < 2 or _joined(grid, fighter):
        return False
    pace = rules.pace(table, fighter)
    slow = [each for each in allies if 0 < FASTER * rules.pace(table, each) <= pace and not each.idled_by]
    if 2 * len(slow) < len(allies) or grid.reachable(fighter, pace // 4, SQUARE, foes):
        return False
    return any(
        grid.within(each, feet, foes) if (feet := rules.shoots(each)) else grid.could_strike(each, foes)
        for each in slow
    )


def _joined(grid: Grid, fighter: AnyFighter) -> bool:
    """Whether any of its side is beside a foe."""
    own = grid.walking.bodies()[fighter.side]
    return bool(grid.board.spread(own, grid.board.inside) & grid.walking.foes_of(fighter))


def _may_wait(
    grid: Grid,
    fighter: AnyFighter,
    archers: list[AnyFighter],
    foes: list[AnyFighter],
) -> bool:
    """While the archers have a target and the foe is still some way off, time is on the side's part. Nobody
    is lured out of the archers' room."""
    if _joined(grid, fighter):
        return False
    room = room_around(grid.board, fighter.status.position)
    walled = any(room & grid.walking.body(each) for each in archers)
    if walled and not grid.board.spread(room, grid.board.open) & grid.walking.foes_of(fighter):
        near = []
    else:
        near = grid.reachable(fighter, grid.rules.pace(grid.table, fighter) // 2, SQUARE, foes)
    return not near and any(grid.within(each, grid.rules.shoots(each), foes) for each in archers)
