"""What a power does to its targets, one target to a step. Several targets share one roll of the dice."""

from __future__ import annotations

from typing import TYPE_CHECKING

from msgspec import structs

from bladework.engine.conditions import ROUND
from bladework.engine.dice import dice
from bladework.engine.events import Hit, Wording, total
from bladework.engine.fighter import FALLEN, AnyFighter
from bladework.engine.harm import deal
from bladework.engine.names import spoken
from bladework.engine.powers.definitions import Power
from bladework.engine.powers.pending import Pending, Task
from bladework.engine.rolls import Total

if TYPE_CHECKING:
    from bladework.engine.table import AnyTable

SAVES = Wording(effect="saved")
SUFFERS = Wording("{who} is still {condition:spoken}.")
SUFFERS_LAST = Wording("{who} takes the last harm of being {condition:spoken}.")
PUSHED = Wording("{who} is driven back {feet:feet}.", effect="pushed")
TOO_LATE = Wording("{who} has fallen, and the healing comes too late.")
CURED = Wording(effect="cured")


def land(table: AnyTable, pending: Pending) -> None:
    """The save, and then harm, a condition, cures and a push."""
    power, rules = _power(table, pending), table.power_rules
    user, target = table.fighters[pending.who], table.fighters[pending.targets[0]]
    amount, bonus = pending.amount, {spoken(pending.name): power.save_bonus}
    if not (target.spared or target.status.removed):
        if pending.of_condition:
            suffers = SUFFERS if target.is_under(pending.name) else SUFFERS_LAST
            table.tell(suffers(target, condition=pending.name))
        saved = bool(power.save) and rules.save(table, target, power.save, bonus)
        if saved or (power.hostile and power.when == "action"):
            table.tell(SAVES(target) if saved else Hit(target))
        if power.harm and (not saved or power.saved == "half"):
            amount = _rolled(table, pending, power.harm, "damage")
            _harm(table, target, pending.name, power, amount, saved)
        if not saved:
            _afflict(table, user, target, power)
    _go_on(table, pending, amount)


def heal(table: AnyTable, pending: Pending) -> None:
    power, target = _power(table, pending), table.fighters[pending.targets[0]]
    assert power.heal
    # Ruled so that a duel never turns on how far a fighter's health has sunk, and can be solved.
    too_late = target.index == pending.who and target.beaten == FALLEN and power.when != "falls"
    if too_late:
        table.tell(TOO_LATE(target))
    if too_late or target.status.removed:
        _go_on(table, pending, pending.amount)
        return
    amount = _rolled(table, pending, power.heal, "healing")
    _watch(table, target)
    table.heal(target, amount, healing={spoken(pending.name): amount})
    _go_on(table, pending, amount)


def attack(table: AnyTable, pending: Pending) -> None:
    power, rules = _power(table, pending), table.power_rules
    user, target = table.fighters[pending.who], table.fighters[pending.targets[0]]
    _go_on(table, pending)
    if user.fighting and target.fighting and not rules.bar_attack(table, user, target, power.attack):
        table.pending.append(Pending(Task.END_ATTACK, user.index))
        upset(table, target)
        rules.attack(table, user, target, power.attack)


def upset(table: AnyTable, fighter: AnyFighter) -> None:
    """Have the game look its round over, once the effects in hand have landed."""
    if (pending := Pending(Task.TAKE_STOCK, fighter.index)) not in table.pending:
        table.pending.append(pending)


def _watch(table: AnyTable, fighter: AnyFighter) -> None:
    """The same, if the fighter's wound band has changed by then."""
    watched = (each.who for each in table.pending if each.task is Task.TAKE_STOCK and each.amount is not None)
    if fighter.index not in watched:
        table.pending.append(Pending(Task.TAKE_STOCK, fighter.index, amount=fighter.band))


def _power(table: AnyTable, pending: Pending) -> Power:
    if pending.task is Task.COLLIDE:
        return Power(harm=table.grid.map.harm(pending.name))
    power = table.conditions[pending.name].each_round if pending.of_condition else None
    return power or table.fight.powers[pending.name]


def _go_on(table: AnyTable, pending: Pending, amount: int | None = None) -> None:
    if rest := pending.targets[1:]:
        table.pending.insert(0, structs.replace(pending, targets=rest, amount=amount))


def _rolled(table: AnyTable, pending: Pending, notation: str, what: str) -> int:
    if pending.amount is not None:
        return pending.amount
    thrown, who = dice(notation), table.fighters[pending.who]
    label, target = f"{spoken(pending.name)} {what}", table.fighters[pending.targets[0]]
    against = None if target is who or pending.targets[1:] else target
    return max(0, table.roll(who, label, Total(thrown), against) if thrown.sides else thrown.bonus)


def _harm(table: AnyTable, target: AnyFighter, name: str, power: Power, amount: int, saved: bool) -> None:
    rules = table.power_rules
    parts = [(spoken(name), amount), ("saved for half", amount // 2 - amount if saved else 0)]
    if power.armor:
        parts += rules.armor(table, target, amount // 2 if saved else amount, power.type).items()
    damage: dict[str, int] = {}
    for part, value in parts:
        damage[part] = damage.get(part, 0) + value
    _watch(table, target)
    if deal(table, target, max(0, total(damage)), (power.type,), damage=damage):
        rules.hurt(table, target)


def _afflict(table: AnyTable, user: AnyFighter, target: AnyFighter, power: Power) -> None:
    system = table.fight.system
    for name in power.cures:
        if target.is_under(name):
            table.tell(CURED(target))
            table.lift(target, name)
    if power.condition and target.fighting:
        rule = table.conditions[power.condition]
        # A time that the file gives covers that many of the target's turns.
        timed = rule.clock == ROUND and (power.rounds or power.condition not in system.conditions)
        has_acted = timed and power.when != "round" and target not in system.upcoming(table)
        table.power_rules.impose(table, target, rule.name, power.rounds, bool(has_acted))
        if not target.is_under(rule.name):
            target.lose(rule.name)
    pushed = power.push and target is not user and table.power_rules.can_be_pushed(table, target)
    if pushed and (feet := table.ground.push(target, user, power.push)):
        table.tell(PUSHED(target, feet=feet))
        system.displaced(table, target)
    if power.cures or power.condition or power.push:
        upset(table, target)
