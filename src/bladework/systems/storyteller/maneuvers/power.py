"""Spending the turn on a power."""

from bladework.engine import bar_power, use_power
from bladework.systems.storyteller.fighter import Fighter, Table
from bladework.systems.storyteller.maneuvers.action import Action
from bladework.systems.storyteller.situation import Order


class UsePower(Action, frozen=True):
    """Its targets are picked when its segment comes."""

    power: str

    def bar(self, who: Fighter) -> str | None:
        return who.occupied

    def bar_declaring(self, table: Table, who: Fighter) -> str | None:
        return super().bar_declaring(table, who) or bar_power(table, who, self.power)

    def deed(self, name: str) -> str:
        return f"use {name}"

    def perform(self, table: Table, who: Fighter, order: Order) -> None:
        use_power(table, who, self.power)
