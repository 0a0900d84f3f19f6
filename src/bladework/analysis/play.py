"""Whole narrated fights, in which a fighter whose tactics are `best` plays by advice."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from bladework.analysis.tactics import best_players
from bladework.engine.choices import Choice
from bladework.engine.fight import Fight
from bladework.engine.played import PlayedTable
from bladework.engine.table import AnyTable

if TYPE_CHECKING:
    from bladework.analysis.advice import Adviser


def play(fight: Fight, seed: int = 0) -> PlayedTable:
    """A table at which the fight has been played to its end. Any health dice are rolled from the seed."""
    table = PlayedTable(fight.with_rolled_health(seed), seed)
    install_best(table)
    table.play()
    return table


def install_best(table: PlayedTable, adviser: Adviser | None = None) -> None:
    """Give each `best` fighter its tactic. Pass an adviser to share its solutions between tables."""
    players = best_players(table.fight)
    if not players:
        return
    # Imported here because NumPy and SciPy take longer to load than most fights take to play.
    from bladework.analysis.advice import Adviser

    choose = (adviser or Adviser(table.fight)).choose

    def best(_: AnyTable, choice: Choice[Any]) -> Any:
        legal = {str(option): option for option in choice.legal()}
        return legal.get(choose(choice.who.index, table.moment())) if len(legal) > 1 else None

    for index in players:
        table.tactics[index] = best
