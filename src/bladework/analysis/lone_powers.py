"""A power as a lone attempt. It needs no round, so the engine runs it for every game."""

from collections.abc import Sequence

from bladework.engine.errors import Illegal, refuse
from bladework.engine.fight import Attempt, Fight
from bladework.engine.fighter import AnyFighter
from bladework.engine.figures import counted, in_feet
from bladework.engine.grid.hindrance import hindrance
from bladework.engine.names import listed, spoken
from bladework.engine.powers.definitions import ON_ATTACKING, Power
from bladework.engine.powers.sentences import power_sentence
from bladework.engine.powers.using import (
    affected,
    bar_power,
    caught,
    in_range,
    is_aimed_area,
    reach_of,
    stride_for,
    use_power,
)
from bladework.engine.table import AnyTable


def start(table: AnyTable, attempt: Attempt) -> None:
    """As `System.attempt` starts a maneuver."""
    user, name = table.fighters[attempt.actor], attempt.maneuver
    power = table.fight.powers[name]
    if attempt.extras:
        raise Illegal("no extra adds to a power")
    if attempt.allies:
        raise Illegal("no ally takes part in a power; name each further target with --target")
    if attempt.defense and power.attack:
        raise Illegal(f"a defence is priced against the {spoken(power.attack)} itself, not the power")
    if not user.fighting:
        raise Illegal(f"{user} is out of the fight")
    if table.power_rules.busy(table) or table.midway():
        table.scene = table.fight.system.scene_type()
    # The turn is a fresh one, though the state may be from the end of the last round.
    user.status.powers_fired = tuple(each for each in user.status.powers_fired if each != name)
    named = [table.fighters[index] for index in (attempt.target, *attempt.other_targets)]
    if power.aim == "self":
        named = []
    elif power.aim == "allies" and named[0].side != user.side:
        named = named[1:]
    if name in user.powers:
        _check_targets(table, user, name, named)
    refuse(table.power_rules.hampered(user, name) or bar_power(table, user, name))
    use_power(table, user, name, named)


def _check_targets(table: AnyTable, user: AnyFighter, name: str, named: Sequence[AnyFighter]) -> None:
    power = table.fight.powers[name]
    if len(named) > power.most_targets:
        raise Illegal(f"it takes at most {counted(power.most_targets, 'target')}")
    aimed = is_aimed_area(power)
    for place, target in enumerate(named):
        if target.side != user.side and not power.hostile:
            raise Illegal(f"it is for an ally, and {target} is a foe")
        if target not in affected(table, user, power):
            raise Illegal(f"{target} is out of the fight")
        if aimed and place:
            if target not in caught(table, user, power, named[0]):
                raise Illegal(f"{target} is not in the area around {named[0]}")
        elif target not in in_range(table, user, name):
            barred = power.attack and table.power_rules.bar_attack(table, user, target, power.attack)
            raise Illegal(barred or _why_out_of_range(table, user, power, target))


def _why_out_of_range(table: AnyTable, user: AnyFighter, power: Power, target: AnyFighter) -> str:
    feet, stride, reach = (
        table.ground.feet(user, target),
        stride_for(table, user, power),
        reach_of(table, power),
    )
    hindered = hindrance(user, target, stride, reach) if feet <= stride + reach else ""
    return hindered or f"{target} is out of range, {in_feet(feet)} away"


def fires_by_itself(fight: Fight, name: str) -> str:
    """What to tell someone who asks for a power that takes no turn."""
    power = fight.powers[name]
    riders = [each.name for each in fight.maneuvers.values() if name in each.powers]
    owners = [each.name for each in fight.entrants if name in fight.powers_of(each)]
    owner = owners[0] if owners else "a fighter who has it"
    if riders:
        instead = f"Ask for {listed(riders, 'or')}, whose odds include it."
    elif power.when == "round":
        instead = "Ask for a forecast, which includes it."
    else:
        way = "by" if power.when in ON_ATTACKING else "on"
        instead = (
            f"Ask for an attack {way} {owner}, such as {fight.system.basic_attack}: its odds include it."
        )
    return f"{name} fires by itself. {power_sentence(power)} {instead}"
