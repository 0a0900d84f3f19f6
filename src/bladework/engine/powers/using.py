"""Using a power: whether a fighter can, on whom, and what that sets going."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, ClassVar

from bladework.engine.choices import Topic
from bladework.engine.dice import Dice
from bladework.engine.events import Event, Wording
from bladework.engine.fighter import AnyFighter
from bladework.engine.grid.grid import Grid
from bladework.engine.grid.places import GOES
from bladework.engine.ground import NO_WAY
from bladework.engine.names import listed, spoken
from bladework.engine.powers.definitions import ON_ATTACKING, Power
from bladework.engine.powers.pending import Pending, Task
from bladework.engine.rolls import Under

if TYPE_CHECKING:
    from bladework.engine.table import AnyTable

POWER_TARGET = Topic("target", "Whom does {who} use the power on?")
"""The choice is `about` the power's name."""

CANNOT_USE = Wording(
    "{who} cannot use {power:spoken}: {reason}.", public="{who}'s {power:spoken} is not used."
)
FIZZLES = Wording("{who}'s {power:spoken} comes to nothing.")


class Percent(Under, frozen=True):
    """A flat chance. The players are not told of it, since it would show a power that has not fired."""

    secret: ClassVar[bool] = True


def happens(table: AnyTable, who: AnyFighter, label: str, percent: int) -> bool:
    return percent >= 100 or (percent > 0 and table.roll(who, label, Percent(Dice((100,)), percent)))


class Uses(Event, frozen=True):
    power: str
    targets: tuple[AnyFighter, ...]
    left: int | None

    def public(self) -> str:
        on = "" if self.targets == (self.who,) else f" on {listed(self.targets)}"
        return f"{self.who} uses {spoken(self.power)}{on}."

    def words(self) -> str:
        return self.public() if self.left is None else f"{self.public()[:-1]} ({self.left} left)."

    def cost(self) -> str:
        return "" if self.left is None else f"a use of {spoken(self.power)}"


def bar_firing(fighter: AnyFighter, name: str) -> str | None:
    """Why the power is not ready, whoever its target."""
    power, status = fighter.fight.powers[name], fighter.status
    if fighter.uses_left(name) == 0:
        return "has yet to recharge" if power.recharge else "no use is left"
    if status.powers_fired.count(name) >= power.per_round:
        return "already used this round"
    return "stopped for this round" if name in status.powers_stopped else None


def bar_power(table: AnyTable, fighter: AnyFighter, name: str) -> str | None:
    """Why the fighter cannot spend its turn on this power."""
    if name not in fighter.powers:
        return f"{fighter} does not have this power"
    if reason := bar_firing(fighter, name):
        return reason
    return None if in_range(table, fighter, name) else "nobody is in range"


def affected(table: AnyTable, fighter: AnyFighter, power: Power) -> list[AnyFighter]:
    """Everyone of the kind that the power is for, near or far. Only healing and cures reach the beaten."""
    if power.aim == "self":
        return [fighter]
    if power.hostile:
        return [foe for foe in table.foes(fighter) if foe.fighting]
    allies = (each for each in table.fighters if each.side == fighter.side and not each.status.removed)
    return [each for each in allies if each.fighting or ((power.heal or power.cures) and not each.spared)]


def in_range(table: AnyTable, fighter: AnyFighter, name: str) -> list[AnyFighter]:
    """Those at whom the power can be aimed."""
    power = table.fight.powers[name]
    stride = stride_for(table, fighter, power)
    return [each for each in affected(table, fighter, power) if _reaches(table, fighter, power, each, stride)]


def stride_for(table: AnyTable, fighter: AnyFighter, power: Power) -> int:
    """How far the fighter may walk to use the power."""
    return table.power_rules.stride(table, fighter) if _may_walk(power) else 0


def _may_walk(power: Power) -> bool:
    return (
        power.when == "action"
        and power.aim in ("ally", "foe")
        and not (power.most or power.attack or (power.radius and power.range is None))
    )


def _reaches(table: AnyTable, fighter: AnyFighter, power: Power, target: AnyFighter, stride: int = 0) -> bool:
    if power.attack and table.power_rules.bar_attack(table, fighter, target, power.attack):
        return False
    # An attack has its own reach, and a blow that has landed carries its rider with it.
    carried = power.attack or (power.aim == "other" and power.when in ON_ATTACKING)
    if target is fighter or (carried and power.range is None):
        return True
    if _shortfall(table, fighter, power, target) <= 0 and table.ground.sees(fighter, target):
        return True
    if table.mapped:
        return bool(stride and Grid.reachable(table.grid, fighter, stride, reach_of(table, power), [target]))
    feet = _shortfall(table, fighter, power, target)
    return feet <= stride and table.ground.way(fighter, target, reach_of(table, power)) != NO_WAY


def reach_of(table: AnyTable, power: Power) -> int:
    """In feet. An area with no range spreads from its user."""
    return max(power.radius if power.range is None else power.range, table.ground.arms_length)


def _shortfall(table: AnyTable, fighter: AnyFighter, power: Power, target: AnyFighter) -> int:
    """The feet by which the target is out of range. A power that fires by itself also reaches whoever has
    its owner in melee reach."""
    feet = table.ground.feet(fighter, target)
    if power.when != "action":
        feet = min(feet, table.ground.feet(target, fighter))
    return feet - reach_of(table, power)


def _walk_into_range(table: AnyTable, fighter: AnyFighter, power: Power, target: AnyFighter) -> None:
    rules, feet = table.power_rules, _shortfall(table, fighter, power, target)
    if not table.mapped:
        if feet > 0:
            rules.walk(table, fighter, target, feet)
    elif target is not fighter and (feet > 0 or not table.ground.sees(fighter, target)):
        route = table.grid.route(fighter, target, rules.stride(table, fighter), reach_of(table, power))
        table.tell(GOES(fighter, feet=table.grid.follow(fighter, route), square=table.ground.where(fighter)))
        table.fight.system.displaced(table, fighter)


def caught(table: AnyTable, fighter: AnyFighter, power: Power, centre: AnyFighter) -> list[AnyFighter]:
    """Everyone in an area around this fighter, the nearest to it first. On a map that is friend and foe
    alike, but a harmful area spares the user that it spreads from."""
    ground, exposed = table.ground, affected(table, fighter, power)
    if table.mapped:
        exposed += [each for each in table.fighters if each.fighting and each not in exposed]
    feet = {each: ground.feet(centre, each) for each in exposed if each is not centre}
    inside = [each for each in feet if feet[each] <= power.radius and ground.sees(centre, each)]
    middle = [] if centre is fighter and power.hostile else [centre]
    return [*middle, *sorted(inside, key=lambda each: (feet[each], each.name))][: power.most_targets]


def spreads_from_user(table: AnyTable, power: Power) -> bool:
    """Without a map such an area is no more than a range."""
    return table.mapped and bool(power.radius) and power.range is None and power.aim not in ("self", "other")


def is_aimed_area(power: Power) -> bool:
    return bool(power.radius) and power.range is not None and power.aim != "self"


def use_power(table: AnyTable, fighter: AnyFighter, name: str, named: Sequence[AnyFighter] = ()) -> None:
    """The fighter's turn has come. `named` are targets that need not be asked for."""
    if reason := bar_power(table, fighter, name):
        table.tell(CANNOT_USE(fighter, power=name, reason=reason))
        return
    power = table.fight.powers[name]
    targets = _targets(table, fighter, name, in_range(table, fighter, name), named)
    if _may_walk(power):
        _walk_into_range(table, fighter, power, targets[0])
    table.ground.face(fighter, targets[0])
    if happens(table, fighter, f"roll for {spoken(name)}", power.chance):
        set_going(table, fighter, name, targets)
    else:
        table.tell(FIZZLES(fighter, power=name))


def fire(table: AnyTable, fighter: AnyFighter, name: str, other: AnyFighter | None = None) -> None:
    """A power that takes no turn has met its moment. `other` is the other party to the attack."""
    power = table.fight.powers[name]
    if bar_firing(fighter, name) or not (fighter.fighting or power.when == "falls"):
        return
    candidates = in_range(table, fighter, name)
    # After a felling blow the other party is down, so the power passes to another foe.
    if power.aim == "other" and power.when != "fells":
        candidates = [each for each in candidates if each is other]
    elif power.aim == "other" and not power.attack:
        candidates = [other] if other else []
    if power.limit and only_heals(power):
        candidates = [each for each in candidates if each.down_to(each.full_health - 1)]
    if candidates and happens(table, fighter, f"roll for {spoken(name)}", power.chance):
        set_going(table, fighter, name, _targets(table, fighter, name, candidates))


def only_heals(power: Power) -> bool:
    return bool(power.heal) and not (power.attack or lands(power))


def lands(power: Power) -> bool:
    """Whether it does anything besides attack and heal."""
    return bool(power.harm or power.condition or power.cures or power.push)


def _targets(
    table: AnyTable,
    fighter: AnyFighter,
    name: str,
    candidates: list[AnyFighter],
    named: Sequence[AnyFighter] = (),
) -> list[AnyFighter]:
    power = table.fight.powers[name]

    def pick(options: list[AnyFighter]) -> AnyFighter:
        def bar(option: AnyFighter) -> str | None:
            dead = not option.fighting and table.to_raise(option) is None
            return "is dead" if dead and any(each.fighting for each in options) else None

        return table.choose(fighter, POWER_TARGET, options, bar, about=name)

    if spreads_from_user(table, power):
        return caught(table, fighter, power, fighter) or candidates
    if is_aimed_area(power) or (power.radius and power.aim == "other"):
        spread = any(table.ground.feet(candidates[0], each) for each in candidates)
        matters = spread or len(candidates) > power.most_targets
        centre = named[0] if named else pick(candidates) if matters else candidates[0]
        return caught(table, fighter, power, centre)
    if len(candidates) <= power.most_targets:
        return candidates
    picked = list(named[: power.most_targets])
    while len(picked) < power.most_targets:
        picked.append(pick([each for each in candidates if each not in picked]))
    return picked


def set_going(table: AnyTable, fighter: AnyFighter, name: str, targets: Sequence[AnyFighter]) -> None:
    """Pay for the power. Its effects follow in later steps, even if the fighter falls meanwhile."""
    power, status = table.fight.powers[name], fighter.status
    if power.limit:
        status.powers_used = tuple(sorted((*status.powers_used, name)))
    if power.when != "round":
        status.powers_fired = tuple(sorted((*status.powers_fired, name)))
    # Regeneration speaks for itself, and says nothing at full health.
    if power.limit or power.when == "action" or not (only_heals(power) and power.aim == "self"):
        table.tell(Uses(fighter, name, tuple(targets), fighter.uses_left(name)))
    indexes = tuple(each.index for each in targets)
    for task, wanted in ((Task.LAND, lands(power)), (Task.HEAL, power.heal), (Task.ATTACK, power.attack)):
        if wanted:
            table.pending.append(Pending(task, fighter.index, name, indexes))
