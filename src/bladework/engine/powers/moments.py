"""The moments at which powers fire, and the steps that run them between the game's own."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from bladework.engine import morale
from bladework.engine.events import Wording
from bladework.engine.fighter import AnyFighter
from bladework.engine.names import spoken
from bladework.engine.powers import effects
from bladework.engine.powers.definitions import ON_ATTACKING, WeaponTraits, When
from bladework.engine.powers.pending import Pending, Task
from bladework.engine.powers.using import bar_firing, fire, happens

if TYPE_CHECKING:
    from bladework.engine.table import AnyTable

STOPPED = Wording("{who}'s {power:spoken} is stopped for this round.", public="")
RECHARGES = Wording("{who}'s {power:spoken} is ready again.", public="")


# The moments


def round_begins(table: AnyTable, fighter: AnyFighter) -> None:
    status, powers = fighter.status, table.fight.powers
    status.powers_fired, status.powers_stopped, status.powers_stopping = (), status.powers_stopping, ()
    if not fighter.fighting:
        return
    for name in status.powers_stopped:
        table.tell(STOPPED(fighter, power=name))
    for name in dict.fromkeys(status.powers_used):
        if powers[name].recharge:
            table.pending.append(Pending(Task.RECHARGE, fighter.index, name))
    for name in fighter.powers_at.get("round", ()):
        if name not in status.powers_stopped and (powers[name].recharge or fighter.uses_left(name) != 0):
            table.pending.append(Pending(Task.FIRE, fighter.index, name))


def condition_works(table: AnyTable, fighter: AnyFighter, name: str) -> None:
    """A round has gone by under a condition that harms or heals."""
    power = table.conditions[name].each_round
    if power and fighter.fighting:
        for task, amount in ((Task.LAND, power.harm), (Task.HEAL, power.heal)):
            if amount:
                table.pending.append(Pending(task, fighter.index, name, (fighter.index,), of_condition=True))


def attacked(
    table: AnyTable,
    attacker: AnyFighter,
    target: AnyFighter,
    hit: bool,
    weapon: WeaponTraits | None,
    maneuvers: Iterable[str],
    defenses: Iterable[str],
) -> None:
    def riders(names: Iterable[str]) -> list[str]:
        return [power for name in names if name in table.maneuvers for power in table.maneuvers[name].powers]

    if hit:
        carried = [*(weapon.powers if weapon else ()), *riders(maneuvers)]
        for when in ON_ATTACKING[: 1 if target.status.out else None]:
            _queue(table, attacker, when, target, carried)
    _queue(table, target, "is-hit" if hit else "is-missed", attacker, riders(defenses))


def falls(table: AnyTable, fighter: AnyFighter) -> None:
    _queue(table, fighter, "falls")


def _queue(
    table: AnyTable,
    fighter: AnyFighter,
    when: When,
    other: AnyFighter | None = None,
    riders: Iterable[str] = (),
) -> None:
    powers, task = table.fight.powers, Task.FIRE_IF_FELLED if when == "fells" else Task.FIRE
    for name in dict.fromkeys((*fighter.powers_at.get(when, ()), *riders)):
        if powers[name].when != when or bar_firing(fighter, name):
            continue
        # A power's attack fires no power that attacks, so no chain of them is endless.
        chained = powers[name].attack and any(each.task is Task.END_ATTACK for each in table.pending)
        if not chained:
            table.pending.append(Pending(task, fighter.index, name, (other.index,) if other else ()))


# The steps


def step(table: AnyTable) -> None:
    """The next step of a fight that has powers or morale."""
    if (table.pending or table.stirred) and not table.power_rules.busy(table):
        if not table.pending:
            table.stirred = False
            table.pending += [Pending(Task.TEST_MORALE, each.index) for each in morale.wavering(table)]
        if table.pending:
            table.attend_to(pending := _next(table))
            _take(table, pending)
            return
    table.fight.system.step(table)


def _next(table: AnyTable) -> Pending:
    """Where several sides have a task of the first kind, the lot says which goes first."""
    task = min(each.task for each in table.pending)
    by_side = {table.fighters[each.who].side: each for each in reversed(table.pending) if each.task is task}
    sides, matters = sorted(by_side), task in (Task.LAND, Task.ATTACK, Task.FIRE, Task.FIRE_IF_FELLED)
    pending = by_side[table.lot(sides) if matters and sides[1:] else sides[0]]
    table.pending.remove(pending)
    return pending


def _take(table: AnyTable, pending: Pending) -> None:
    fighter, name = table.fighters[pending.who], pending.name
    other = table.fighters[pending.targets[0]] if pending.targets else None
    match pending.task:
        case Task.LAND | Task.COLLIDE:
            effects.land(table, pending)
        case Task.HEAL:
            effects.heal(table, pending)
        case Task.ATTACK:
            effects.attack(table, pending)
        case Task.FIRE:
            fire(table, fighter, name, other)
        case Task.FIRE_IF_FELLED if other and other.beaten:
            fire(table, fighter, name, other)
        case Task.RECHARGE:
            _recharge(table, fighter, name)
        case Task.TEST_MORALE if morale.breaks(table, fighter):
            effects.upset(table, fighter)
        case Task.TAKE_STOCK:
            _take_stock(table, pending)
        case Task.CONCLUDE:
            table.fight.system.repair(table)


def _recharge(table: AnyTable, fighter: AnyFighter, name: str) -> None:
    if happens(table, fighter, f"roll to recharge {spoken(name)}", table.fight.powers[name].recharge):
        used = list(fighter.status.powers_used)
        used.remove(name)
        fighter.status.powers_used = tuple(used)
        table.tell(RECHARGES(fighter, power=name))


def _take_stock(table: AnyTable, first: Pending) -> None:
    """The game meets what powers have done as it meets a GM's edit."""
    system, changed = table.fight.system, False
    watched = [first, *(each for each in table.pending if each.task is Task.TAKE_STOCK)]
    table.pending = [each for each in table.pending if each.task is not Task.TAKE_STOCK]
    for each in watched:
        fighter = table.fighters[each.who]
        if each.amount is not None and each.amount != fighter.band:
            system.band_changed(table, fighter, each.amount)
        changed |= each.amount != fighter.band
    if changed:
        for fighter in table.fighters:
            table.notice(fighter)
        system.repair(table)
