"""What the table says of a fighter's powers, morale and arrival."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Literal

from msgspec import Struct, structs

from bladework.engine import limits
from bladework.engine.conditions import ABSENT, Condition
from bladework.engine.fighter import AnyFighter
from bladework.engine.powers.definitions import Power, When
from bladework.engine.powers.sentences import morale_sentence, power_sentence
from bladework.engine.table import AnyTable

State = Literal["", "recharging", "stopped", "stopped next round"]


class HeldPower(Struct, frozen=True):
    name: str
    when: When
    text: str
    """Its description, and what it does."""
    left: int | None
    uses: int | None
    """When rested. Both are null for a power with no end of uses."""
    state: State

    @property
    def detail(self) -> str:
        """`1 of 2 left, recharging`."""
        return ", ".join(filter(None, [f"{self.left} of {self.uses} left" if self.uses else "", self.state]))


@lru_cache(maxsize=limits.POWERS)
def _described(power: Power, uses: int) -> str:
    return f"{power.text} {power_sentence(structs.replace(power, uses=uses or None))}".strip()


def powers(fighter: AnyFighter) -> tuple[HeldPower, ...]:
    return tuple(
        HeldPower(
            name,
            power.when,
            _described(power, fighter.uses(name)),
            fighter.uses_left(name),
            fighter.uses(name) or None,
            _state(fighter, name),
        )
        for name, power in fighter.powers.items()
    )


def _state(fighter: AnyFighter, name: str) -> State:
    status = fighter.status
    if name in status.powers_stopped:
        return "stopped"
    if name in status.powers_stopping:
        return "stopped next round"
    return "recharging" if fighter.powers[name].recharge and name in status.powers_used else ""


def morale(fighter: AnyFighter) -> str:
    if not fighter.morale:
        return ""
    return "It has had its one test." if fighter.status.morale_tested else morale_sentence(fighter.morale)


def arrival(fighter: AnyFighter, round: int) -> int | None:
    """The round in which an absent fighter joins, unless it waits for the GM."""
    absence = fighter.status.conditions.get(ABSENT.name)
    return round + int(absence.length) if absence and absence.left else None


def conditions(fighter: AnyFighter, shown: tuple[Condition, ...], round: int) -> tuple[Condition, ...]:
    """Those that the game shows, and any house ones, of which a game without powers may know nothing."""
    if house := dict(fighter.fight.house_conditions):
        lacking = house.keys() - {each.name for each in shown}
        shown += tuple(each for each in fighter.shown_conditions() if each.name in lacking)
    if joins := arrival(fighter, round):
        due = Condition(ABSENT.name, f"arrives in round {joins}")
        return tuple(due if each.name == due.name else each for each in shown)
    return shown


def neediest(table: AnyTable, name: str, reached: Iterable[AnyFighter]) -> AnyFighter | None:
    """For a power that heals allies: whom it would heal the most. A person sees health, as tactics do not."""
    power = table.fight.powers[name]
    living = (
        each for each in reached if power.heal and not power.hostile and table.to_raise(each) is not None
    )
    return max(living, key=lambda each: each.full_health - table.health[each.index], default=None)
