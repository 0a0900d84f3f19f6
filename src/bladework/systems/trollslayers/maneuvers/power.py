"""Spending the round on a power."""

from bladework.engine import use_power
from bladework.systems.trollslayers.fighter import Fighter, Table
from bladework.systems.trollslayers.maneuvers.action import Action
from bladework.systems.trollslayers.situation import Plan


class UsePower(Action, frozen=True):
    """Its targets are picked when the turn comes."""

    power: str

    def perform(self, table: Table, fighter: Fighter, plan: Plan) -> None:
        use_power(table, fighter, self.power)
