"""What one fight cost: the health lost, the dead, and the uses spent, counted from where it was taken up."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from msgspec import Struct

from bladework.engine.fight import Fight, Moment, Result
from bladework.engine.fighter import AnyFighter
from bladework.engine.sampled import SampledTable
from bladework.engine.system import DEAD
from bladework.engine.table import AnyTable

Stock = tuple[int, str]
"""A fighter, and a power with few uses or one of the game's own supplies."""

FAR = 10**9
"""More harm than any fighter can take."""


class Marks(Struct, frozen=True):
    """What a situation says of a fight's cost. Health says the rest."""

    killed: tuple[int, ...] = ()
    """Those who are dead whatever their health."""
    left: tuple[tuple[Stock, int], ...] = ()


class Bill(Struct, frozen=True):
    """How one fight ended, and at what price."""

    result: Result
    lost: tuple[float, ...] = ()
    """By fighter: health at the start less health at the end, with none counted below zero."""
    party_lost: float = 0
    dead: tuple[int, ...] = ()
    spent: tuple[tuple[Stock, int], ...] = ()
    mauled: frozenset[str] = frozenset()
    """The sides of which someone fell who was not down already."""
    bereaved: frozenset[str] = frozenset()
    """The same for dying."""


def marks(table: AnyTable) -> Marks:
    killed = tuple(each.index for each in table.fighters if each.has(DEAD))
    left = (((each.index, name), count) for each in table.fighters for name, count in _stocks(each).items())
    return Marks(killed, tuple(left))


def _stocks(fighter: AnyFighter) -> dict[str, int]:
    """What is left of each. A power that recharges is never spent for good."""
    supplies = fighter.fight.system.carry(fighter).items()
    powers = (name for name, power in fighter.powers.items() if power.limit and not power.recharge)
    return {name: left for name, left in supplies if type(left) is int} | {
        name: fighter.uses_left(name) or 0 for name in powers
    }


def party_of(fight: Fight) -> str:
    return fight.party or fight.sides[0]


@dataclass(eq=False)
class Stakes:
    """What there is to lose."""

    fight: Fight
    party: str
    full: list[int]
    """Each fighter's health."""
    had: dict[Stock, int]
    party_health: int
    """The full health of those of the party who are not down."""
    mortal: bool
    """Whether the game has a rule for dying at all."""


class Ledger(Stakes):
    """How everyone stood at the start, against which each ending is priced."""

    def __init__(self, table: AnyTable) -> None:
        """The table stands at the start, and is not kept."""
        self.fight, self.party, self.marks = table.fight, party_of(table.fight), marks(table)
        self.had = {stock: count for stock, count in self.marks.left if count > 0}
        self.full = [each.full_health for each in table.fighters]
        self._health = [max(0, left) for left in table.health]
        self._sides = [each.side for each in table.fighters]
        self.already_down = {e.index for e in table.fighters if e.beaten and not (e.spared or e.returning)}
        self.already_dead = set(self.dead(table.health, table.nonlethal, self.marks))
        self._members = [index for index, side in enumerate(self._sides) if side == self.party]
        self.party_health = self.health_of(self._members)
        self.mortal = DEAD in table.conditions or self.is_fatal(0, -FAR)

    @classmethod
    def at(cls, fight: Fight, start: Moment) -> "Ledger":
        table = SampledTable(fight)
        table.restore(start.state)
        return cls(table)

    def health_of(self, fighters: Collection[int]) -> int:
        """In full, of those who are not down. It is divided by, so it is never 0."""
        return sum(self.full[index] for index in fighters if index not in self.already_down) or 1

    def is_fatal(self, index: int, health: int, nonlethal: int = 0) -> bool:
        return self.fight.system.wound_words(self.fight.entrants[index].sheet, health, nonlethal) == DEAD

    def dead(self, health: Sequence[int], nonlethal: Sequence[int], marks: Marks) -> list[int]:
        return [
            index
            for index, left in enumerate(health)
            if index in marks.killed or (left <= 0 and self.is_fatal(index, left, nonlethal[index]))
        ]

    def bill(self, result: Result, health: Sequence[float], dead: Collection[int], marks: Marks) -> Bill:
        lost = [had - max(0, left) for had, left in zip(self._health, health, strict=True)]
        return Bill(
            result,
            tuple(lost),
            sum(lost[index] for index in self._members),
            tuple(dead),
            tuple((stock, self.had[stock] - left) for stock, left in marks.left if stock in self.had),
            frozenset(self._sides[index] for index in result.fallen if index not in self.already_down),
            frozenset(self._sides[index] for index in dead if index not in self.already_dead),
        )
