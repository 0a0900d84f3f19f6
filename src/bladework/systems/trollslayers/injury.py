"""Damage, stuns, staying conscious and falling."""

from bladework.engine import UNTIL_CLEARED, Hit, Sum, deal, total
from bladework.systems.trollslayers import effects, events, modifiers
from bladework.systems.trollslayers.equipment import Harm
from bladework.systems.trollslayers.fighter import DEAD, FAILING, HALE, Fighter, Table
from bladework.systems.trollslayers.rolls import GRAZE, Check
from bladework.systems.trollslayers.sheet import Arm
from bladework.systems.trollslayers.situation import Injury

BLUNT_BLOW = +2
"""Added to the target number of the check to stay conscious."""


def wound(table: Table, attacker: Fighter, target: Fighter, weapon: Arm, reading: int) -> None:
    """A graze deals half, rounded up."""
    quality = {"graze": -(weapon.damage // 2)} if reading == GRAZE else {"half the margin": reading}
    parts = {"damage": weapon.damage, **quality, **modifiers.armor(target, weapon.row.kind)}
    if attacker.changeable:
        attacker.changed("damage", parts)
    table.tell(Hit(target))
    amount = deal(table, target, total(parts), (weapon.row.kind, weapon.traits.type), damage=parts)
    if not amount:
        return
    effects.lose_aim(table, target)
    # One who is already out of Health is as stunned as can be.
    if amount >= target.sheet.serious_wound and target.fighting and not target.band:
        table.tell(events.SERIOUS_WOUND(target, least=target.sheet.serious_wound))
        table.impose(target, "stunned")
    table.scene.injuries.append(Injury(target.index, weapon.row.kind is Harm.BLUNT))


def take_stock(table: Table, injury: Injury) -> None:
    """Now that the victim's Health is known: nothing more, a check to stay conscious, or death."""
    victim = table.fighters[injury.victim]
    if victim.band == FAILING and victim.fighting:
        needed = modifiers.target_number({"blunt blow": BLUNT_BLOW} if injury.blunt else {})
        if check(table, victim, "check to stay conscious", "END", needed):
            table.tell(events.STAYS_AWAKE(victim))
            table.impose(victim, "stunned", UNTIL_CLEARED)
        else:
            table.impose(victim, "unconscious")
    if victim.band and table.notice(victim):
        table.conclude()


def check(
    table: Table, fighter: Fighter, label: str, attribute: str, needed: Sum, added: Sum | None = None
) -> bool:
    bonus = {attribute: fighter.sheet.modifiers[attribute], **(added or {})}
    roll = Check(total(bonus), total(needed))
    return bool(table.roll(fighter, label, roll, bonus=bonus, target_number=needed))


def band_changed(table: Table, fighter: Fighter, before: int) -> None:
    """Healing wakes a fighter, and harm that leaves no Health calls for a check like any other."""
    status, scene = fighter.status, table.scene
    if fighter.band < before:
        table.lift(fighter, "unconscious")
        fighter.lose("stunned", "reeling")
        status.slowed = status.stun_served = False
    else:
        status.aim = None
    if fighter.band == FAILING and before == DEAD:
        effects.stagger(fighter)
    scene.injuries = [each for each in scene.injuries if each.victim != fighter.index]
    if fighter.band == FAILING and before == HALE:
        scene.injuries.append(Injury(fighter.index))
