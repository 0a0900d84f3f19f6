"""Morale: a fighter is tested once, and one who breaks is beaten but alive."""

from __future__ import annotations

from typing import TYPE_CHECKING

from bladework.engine.conditions import ABSENT, FLED, YIELDED
from bladework.engine.events import Wording
from bladework.engine.fighter import AnyFighter
from bladework.engine.powers.using import happens

if TYPE_CHECKING:
    from bladework.engine.table import AnyTable

TESTED = Wording("{who}'s morale is tested: {cause}.", public="")
MAKES_FOR = Wording("{who} makes for the way out at {square}.")
STANDS = Wording("{who} stands firm.", public="")


def wavering(table: AnyTable) -> list[AnyFighter]:
    """Those whose test is due."""
    untested = [each for each in table.fighters if each.morale and not each.status.morale_tested]
    losses = _losses(table) if untested else {}
    return [each for each in untested if each.fighting and _cause(table, each, losses)]


def breaks(table: AnyTable, fighter: AnyFighter) -> bool:
    """Make the test."""
    if not (fighter.morale and fighter.fighting and (cause := _cause(table, fighter, _losses(table)))):
        return False
    fighter.status.morale_tested = True
    table.tell(TESTED(fighter, cause=cause))
    if happens(table, fighter, "morale roll", fighter.morale.nerve):
        table.tell(STANDS(fighter))
        return False
    flees = table.power_rules.can_flee(table, fighter) and table.ground.can_leave(fighter)
    if flees and table.mapped and (way_out := table.grid.way_out(fighter)) is not None:
        table.tell(MAKES_FOR(fighter, square=table.grid.board.name(way_out)))
    table.impose(fighter, (FLED if flees else YIELDED).name)
    return True


def _is_lost(fighter: AnyFighter) -> bool:
    return fighter.status.out not in ("", ABSENT.name)


def _losses(table: AnyTable) -> dict[str, float]:
    """The share of each side that is beaten, for the sides that have lost anyone."""
    lost = [each for each in table.fighters if each.status.out and _is_lost(each)]
    sides = [each.side for each in lost]
    sizes = {each.side: len(table.fighters) - len(table.foes(each)) for each in lost}
    return {side: sides.count(side) / size for side, size in sizes.items()}


def _cause(table: AnyTable, fighter: AnyFighter, losses: dict[str, float]) -> str:
    morale = fighter.morale
    assert morale
    if morale.health is not None and fighter.down_to(morale.breaking_health(fighter.full_health)):
        return "it is badly hurt"
    if morale.losses is not None and losses.get(fighter.side, -1) >= morale.losses:
        return f"{losses[fighter.side]:.0%} of its side is beaten"
    leaders = table.called(morale.leader) if morale.leader and losses else ()
    leaders = [each for each in leaders if each.side == fighter.side]
    return "its leader is beaten" if leaders and all(map(_is_lost, leaders)) else ""
