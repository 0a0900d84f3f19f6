"""What may be wrong with a save's powers, conditions and traits. Their types have bounded the figures."""

from collections.abc import Iterator

from bladework.encounter.powers import free_attacks
from bladework.engine import Fight, Kind, dice, limits
from bladework.engine.fight import Entrant, conditions_of
from bladework.engine.grid.board import DROP, MARKS, WALL
from bladework.engine.powers.definitions import HouseCondition, Power
from bladework.engine.powers.pending import Pending, Task
from bladework.engine.table import AnyTable


def faults_of_setup(fight: Fight) -> Iterator[str]:
    house = dict(fight.house_conditions)
    if len(fight.powers) > limits.POWERS or len(house) > limits.CONDITIONS:
        yield "it has too many powers or conditions"
    if house.keys() & conditions_of(fight.system).keys():
        yield "a condition takes the name of one of the game's"
    definitions: list[tuple[str, Power | HouseCondition]] = [*fight.powers.items(), *house.items()]
    for name, each in definitions:
        if max(len(name), len(each.type)) > limits.NAME_LENGTH or len(each.text) > limits.TEXT_LENGTH:
            yield "a name or a description is too long"
        # Reading dice refuses those that pass the limits.
        for notation in filter(None, (each.harm, each.heal)):
            dice(notation)
    if not all(_is_whole(power, fight) for power in fight.powers.values()):
        yield "a power names a condition, an attribute or an attack that is not there"
    for name, maneuver in fight.maneuvers.items():
        if not {*maneuver.powers, *[name] * (maneuver.kind is Kind.POWER)} <= fight.powers.keys():
            yield "a maneuver carries a power that is not there"
    for entrant in fight.entrants:
        yield from _faults_of_entrant(entrant, fight)


def _is_whole(power: Power, fight: Fight) -> bool:
    rules = fight.system.powers
    return bool(
        rules
        and {power.condition, *power.cures} - {""} <= fight.conditions.keys()
        and power.save in ("", *rules.attributes)
        and (not power.attack or power.attack in free_attacks(fight.system, fight.maneuvers))
    )


def _faults_of_entrant(entrant: Entrant, fight: Fight) -> Iterator[str]:
    weapons = entrant.sheet.weapons if fight.system.powers else ()
    held = {*entrant.powers, *(name for weapon in weapons for name in weapon.traits.powers)}
    if not held <= fight.powers.keys() or len(held) > limits.POWERS_HELD:
        yield "a fighter has a power that is not there, or too many"
    for name, count in entrant.used.items():
        if name not in held or not 0 <= count <= limits.USES * max(1, entrant.powers.count(name)):
            yield "a fighter has spent uses that it never had"
    if not set(entrant.routine) <= {each.name for each in weapons} or len(entrant.routine) > limits.ATTACKS:
        yield "a fighter's routine is not of its weapons, or too long"
    if not 1 <= entrant.arrives <= limits.CONDITION_ROUNDS or len(entrant.notes) > limits.TEXT_LENGTH:
        yield "a fighter's arrival or notes pass the limits"
    if (entrant.morale or entrant.surprised) and not fight.system.powers:
        yield "its game has no rules for morale or surprise"
    if entrant.health_dice:
        yield "a fighter's health was never rolled"


def faults_of_situation(table: AnyTable) -> Iterator[str]:
    for fighter in table.fighters:
        status = fighter.status
        named = {*status.powers_used, *status.powers_fired, *status.powers_stopping, *status.powers_stopped}
        if not (named <= table.fight.powers.keys() and status.conditions.keys() <= table.conditions.keys()):
            yield "a fighter's status names a power or a condition that is not there"
    if not all(_can_be_done(each, table) for each in table.pending):
        yield "a power under way cannot be carried out"


def _can_be_done(pending: Pending, table: AnyTable) -> bool:
    if not all(0 <= index < len(table.fighters) for index in (pending.who, *pending.targets)):
        return False
    rule = table.conditions.get(pending.name)
    power = (rule and rule.each_round) if pending.of_condition else table.fight.powers.get(pending.name)
    match pending.task:
        case Task.LAND:
            return bool(power and pending.targets)
        case Task.HEAL:
            return bool(power and power.heal and pending.targets)
        case Task.ATTACK:
            return bool(power and power.attack and pending.targets)
        case Task.RECHARGE:
            used = table.fighters[pending.who].status.powers_used
            return table.pending.count(pending) == 1 and pending.name in used
        case Task.FIRE | Task.FIRE_IF_FELLED:
            return pending.name in table.fight.powers
        case Task.COLLIDE:
            known = pending.name in (MARKS[WALL], MARKS[DROP])
            return bool(known and pending.targets and table.fight.map and table.fight.map.harm(pending.name))
    return not pending.name
