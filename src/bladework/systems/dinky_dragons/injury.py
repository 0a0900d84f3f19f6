"""Damage, and what comes with a wound."""

from bladework.engine import Sum, deal, resisted, total
from bladework.systems.dinky_dragons import effects
from bladework.systems.dinky_dragons.effects import POISON
from bladework.systems.dinky_dragons.fighter import Fighter, Table
from bladework.systems.dinky_dragons.rolls import Grade, check
from bladework.systems.dinky_dragons.sheet import Arm

POISON_DAMAGE = 1


def damage(attacker: Fighter, target: Fighter, arm: Arm, grade: Grade, added: Sum) -> Sum:
    parts = {arm.name: arm.row.damage, "critical": arm.row.damage * (grade is Grade.CRITICAL), **added}
    return target.changed("protection", attacker.changed("damage", parts), -1) if target.changeable else parts


def amount(target: Fighter, arm: Arm, parts: Sum) -> int:
    """What the target would lose to a hit."""
    return resisted(target, total(parts), arm.harm_types) if target.resists else total(parts)


def wound(table: Table, attacker: Fighter, target: Fighter, arm: Arm, parts: Sum) -> None:
    """The rolls for a hit's effects come before its damage."""
    lanced = arm.row.lance and target.has("mounted")
    if lanced and (attacker.has("mounted") or table.rules.lance_unhorses == "always"):
        body = {"Body": target.sheet.body}
        if not (target.uses_shield and check(table, target, "check to keep the saddle", body)):
            effects.unhorse(table, target, attacker)
    if arm.venom and amount(target, arm, parts) > 0:
        effects.envenom(table, target, arm.venom)
    deal(table, target, total(parts), arm.harm_types, damage=parts)


def suffer_poison(table: Table, fighter: Fighter) -> None:
    if (strength := effects.poison_in(fighter)) and not fighter.spared:
        deal(table, fighter, POISON_DAMAGE, (POISON,), damage={f"{strength} poison": POISON_DAMAGE})
        table.scene.struck.append(fighter.index)
