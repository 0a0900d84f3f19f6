"""Harm with a type: what the target resists, and which of its powers that stops."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from bladework.engine.events import Sum, Throw
from bladework.engine.fighter import AnyFighter
from bladework.engine.names import spoken
from bladework.engine.rolls import Roll, after_soak

if TYPE_CHECKING:
    from bladework.engine.table import AnyTable

_WORDS = {"half": "resists", "immune": "immune to", "double": "vulnerable to"}


def resisted(target: AnyFighter, amount: int, types: Sequence[str]) -> int:
    """What the target would take of this much harm."""
    for type in dict.fromkeys(types):
        if how := target.resists.get(type):
            amount = {"half": amount // 2, "immune": 0, "double": 2 * amount}[how]
    return amount


def deal(
    table: AnyTable, target: AnyFighter, amount: int, types: Sequence[str], nonlethal: float = 0, **sums: Sum
) -> int:
    """`table.harm` for what has got past armor. Gives the amount that the target takes."""
    if target.harm_types and amount > 0:
        name = next(iter(sums), "damage")
        parts = dict(sums.get(name) or {name: amount})
        for type in dict.fromkeys(types):
            if how := target.resists.get(type):
                left = resisted(target, amount, (type,))
                parts[f"{_WORDS[how]} {spoken(type)}"], amount = left - amount, left
                sums[name] = parts
        if amount:
            stop_powers(target, types)
    table.harm(target, amount, nonlethal, **sums)
    return max(0, amount)


def deal_roll(
    table: AnyTable,
    target: AnyFighter,
    who: AnyFighter,
    label: str,
    roll: Roll[int],
    types: Sequence[str],
    soak: Throw | None = None,
    nonlethal: float = 0,
    **sums: Sum,
) -> None:
    """The same in place of `table.wound`."""
    if target.harm_types.isdisjoint(types):
        table.wound(target, who, label, roll, soak, nonlethal, **sums)
    else:
        throws = [Throw(who, label, roll, sums, target), *([soak] if soak else [])]
        deal(table, target, table.together(throws, after_soak), types, nonlethal)


def stop_powers(target: AnyFighter, types: Sequence[str]) -> None:
    stopped = [name for name, power in target.powers.items() if not set(power.stopped_by).isdisjoint(types)]
    if stopped:
        target.status.powers_stopping = tuple(sorted({*target.status.powers_stopping, *stopped}))
