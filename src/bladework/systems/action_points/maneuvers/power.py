"""Spending actions on a power."""

from math import ceil

from bladework.engine import bar_power, use_power
from bladework.systems.action_points.fighter import Fighter, Table
from bladework.systems.action_points.maneuvers.action import Action, Deed, Move

POOL_SHARE = 0.5


class UsePower(Action, frozen=True):
    """Its targets are picked when its last action is paid."""

    power: str

    def price(self, who: Fighter, move: Move) -> int:
        return ceil(POOL_SHARE * int(who.fight.rules.actions_per_round))

    def bar(self, table: Table, who: Fighter) -> str | None:
        return bar_power(table, who, self.power)

    def perform(self, deed: Deed) -> None:
        use_power(deed.table, deed.who, self.power)
