"""Spending the round on a power."""

from bladework.engine import Wording, bar_power, use_power
from bladework.systems.flare.events import STOPPED
from bladework.systems.flare.fighter import Fighter, Table
from bladework.systems.flare.maneuvers.action import Action, Aim
from bladework.systems.flare.situation import Slot, Turn

WILL_USE = Wording("{who} will use {power:spoken}.", cost="the round's attacks")


def hampered(fighter: Fighter) -> str | None:
    return fighter.entangled() if fighter.pinned or fighter.status.holding is not None else None


class UsePower(Action, frozen=True):
    """Its targets are picked when the turn comes."""

    power: str

    def bar(self, table: Table, fighter: Fighter, aim: Aim) -> str | None:
        return fighter.has_begun() or hampered(fighter) or bar_power(table, fighter, self.power)

    def declare(self, table: Table, name: str, fighter: Fighter, aim: Aim) -> bool:
        fighter.book([Slot(Turn(fighter.index, name))])
        table.tell(WILL_USE(fighter, power=self.power))
        return True

    def perform(self, table: Table, turn: Turn) -> None:
        fighter = table.fighters[turn.who]
        if reason := hampered(fighter):
            table.tell(STOPPED(fighter, reason=reason))
        else:
            use_power(table, fighter, self.power)
