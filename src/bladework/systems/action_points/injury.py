"""Damage, knock-outs and falling."""

from msgspec import Struct

from bladework import engine
from bladework.engine import Sum, resisted, total
from bladework.systems.action_points.fighter import Fighter, Table
from bladework.systems.action_points.rolls import Roller, margin

KNOCKOUT_RESISTANCE = 3
SIZE_AGAINST_KNOCKOUT = 3


class Damage(Struct):
    """What a hit does, for its extensions to change."""

    parts: dict[str, int]
    lesser: tuple[int, ...]
    """What the dice other than the highest would let through."""
    knockout_levels: int
    unspent: int = 0
    """Points that are not dealt, and still count towards a knock-out."""
    nonlethal: bool = False


def deal(table: Table, foe: Fighter, damage: Damage, type: str) -> int:
    """Gives the health levels, if they force a knock-out roll."""
    dealt = total(damage.parts)
    sums = {"damage": damage.parts} if len(damage.parts) > 1 else {}
    engine.deal(table, foe, dealt, (type,), damage.nonlethal, **sums)
    force = dealt + damage.unspent
    levels = (resisted(foe, force, (type,)) if foe.resists else force) // table.rules.points_per_health_level
    return levels if levels >= damage.knockout_levels else 0


def knocks_out(attacker: Roller, force: Sum) -> bool:
    table, foe = attacker.table, attacker.foe
    resistance = {"base": KNOCKOUT_RESISTANCE, "toughness": foe.sheet.toughness}
    if foe.bulk:
        resistance["size"] = SIZE_AGAINST_KNOCKOUT * foe.bulk
    if rounds := attacker.contest("knock-out roll", force, resistance, margin, fumbles=False):
        table.impose(foe, "unconscious", rounds, waiting=True, beaten=True)
        take_stock(table, foe)
    return rounds > 0


def take_stock(table: Table, fighter: Fighter) -> None:
    if table.notice(fighter):
        table.conclude()
