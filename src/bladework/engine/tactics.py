"""The tactics that need no analysis."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from itertools import takewhile
from types import ModuleType
from typing import TYPE_CHECKING, Any

from bladework.engine.choices import DETAIL, Asks, Choice
from bladework.engine.fight import Entrant, Fight, Kind
from bladework.engine.following import following
from bladework.engine.grid.places import DESTINATION
from bladework.engine.grid.tactics import destination, use_of_ground
from bladework.engine.powers.using import POWER_TARGET

if TYPE_CHECKING:
    from bladework.engine.table import AnyTable

Tactic = Callable[["AnyTable", Choice[Any]], Any]
"""Gives an option, a list of options to draw by lot, or None for the first legal one."""

NAMES = ("default", "plain", "random", "best")


def tactic(fight: Fight, entrant: Entrant) -> Tactic | None:
    """Its plan and its tactics. `best` gives None: its choices stay open for analysis to answer."""
    usual = _named_or_listed(fight, entrant)
    return following(entrant.plan, usual) if usual and entrant.plan else usual


def _named_or_listed(fight: Fight, entrant: Entrant) -> Tactic | None:
    system, simple = fight.system, not (fight.powers or fight.map or entrant.prefers)
    if not isinstance(entrant.tactics, str):
        return _listed(fight, entrant.tactics, system.default if simple else sensible)
    named: dict[str, Tactic | None] = {
        "default": system.default if simple else sensible,
        "plain": system.plain if simple else plain,
        "random": _at_random,
        "best": None,
    }
    return named[entrant.tactics]


def sensible(table: AnyTable, choice: Choice[Any]) -> Any:
    """The `default` tactics: a power that is worth the turn, or a post on the map, or else the game's own."""
    if (
        choice.topic.asks is Asks.ACTION
        and choice.who.powers
        and (name := _powers().best_power(table, choice))
    ):
        return name
    if table.mapped and choice.topic.asks is Asks.ACTION and (name := use_of_ground(table.grid, choice)):
        return name
    return _aimed(table, choice) or table.fight.system.default(table, choice)


def plain(table: AnyTable, choice: Choice[Any]) -> Any:
    return _aimed(table, choice) or table.fight.system.plain(table, choice)


def obvious(table: AnyTable, choice: Choice[Any]) -> Any:
    """Take no maneuver but the basic attack, and settle details sensibly."""
    return (sensible if choice.topic.asks is Asks.DETAIL else plain)(table, choice)


def _aimed(table: AnyTable, choice: Choice[Any]) -> list[Any]:
    """For a question about where to go, or about a target that the fighter prefers or that suits a power."""
    if choice.topic.asks is not Asks.DETAIL:
        return []
    if choice.topic is DESTINATION:
        return [destination(table.grid, choice)]
    if prefers := table.fight.entrants[choice.who.index].prefers:
        foes = [each for each in table.called(prefers) if each.fighting and each.side != choice.who.side]
        if open_to_it := [foe for foe in foes if choice.first(foe)]:
            return list(choice.who.nearest(open_to_it))
    return list(_powers().best_targets(table, choice)) if choice.topic is POWER_TARGET else []


@cache
def _powers() -> ModuleType:
    # These tactics measure by running a table of their own, and every table imports this module.
    from bladework.engine.powers import tactics

    return tactics


def _at_random(table: AnyTable, choice: Choice[Any]) -> Any:
    return choice.legal()


def _listed(fight: Fight, names: tuple[str, ...], details: Tactic) -> Tactic:
    extras: list[str] = []
    mains: list[str] = []
    for name in names:
        parts = name.split("+")
        added = [part for part in parts if fight.maneuvers[part].kind is Kind.EXTRA]
        for main in [part for part in parts if part not in added]:
            if fight.maneuvers[main].kind is Kind.DEFENSE and added:
                # A defence is offered with its extras joined on, and they stay off the fighter's attacks.
                mains.append("+".join([main, *sorted(added)]))
                added = []
            mains.append(main)
        extras += added
    # An extra is taken before the action that it adds to, wherever the list has it. None adds to a power.
    powers = takewhile(lambda name: fight.maneuvers[name].kind is Kind.POWER, mains)
    wanted = [*powers, *extras, *mains]

    def first_legal(table: AnyTable, choice: Choice[Any]) -> Any:
        if choice.topic.asks is DETAIL:
            return details(table, choice)
        return choice.first(*wanted) or fight.system.plain(table, choice)

    return first_legal
