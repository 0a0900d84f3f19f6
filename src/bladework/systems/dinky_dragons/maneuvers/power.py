"""Spending the turn on a power."""

from bladework.engine import bar_power, use_power
from bladework.systems.dinky_dragons import initiative
from bladework.systems.dinky_dragons.fighter import Fighter, Table
from bladework.systems.dinky_dragons.maneuvers.action import Action


class UsePower(Action, frozen=True):
    """Its targets are picked when the turn comes."""

    power: str

    def hampered(self, fighter: Fighter) -> str | None:
        attacks = fighter.fight.powers[self.power].hostile
        return "cannot attack while pinned" if attacks and fighter.has("pinned") else None

    def bar(self, table: Table, fighter: Fighter) -> str | None:
        return self.hampered(fighter) or bar_power(table, fighter, self.power)

    def perform(self, table: Table, fighter: Fighter, name: str) -> None:
        use_power(table, fighter, self.power)
        initiative.end_turn(table, fighter)
