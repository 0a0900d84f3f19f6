"""What attacks and Blows are worth in this round."""

from collections.abc import Callable, Sequence
from functools import partial

from bladework.engine import (
    standing,
)
from bladework.systems.dinky_dragons import initiative
from bladework.systems.dinky_dragons.equipment import unarmed_damage
from bladework.systems.dinky_dragons.fighter import Fighter, Table
from bladework.systems.dinky_dragons.maneuvers.attack import Attack, basic_arm
from bladework.systems.dinky_dragons.maneuvers.blows import Blow, TwinBlow, blows_left
from bladework.systems.dinky_dragons.maneuvers.subdue import Knockout
from bladework.systems.dinky_dragons.maneuvers.two_weapons import OffHandAttack, TwoWeapons
from bladework.systems.dinky_dragons.maneuvers.unarmed import PunchOrKick
from bladework.systems.dinky_dragons.prospects.guard import Guard
from bladework.systems.dinky_dragons.prospects.harm import (
    Worth,
    appraisal,
    knockout_worth,
    maneuver_damage,
    to_hit,
    useful_damage,
)
from bladework.systems.dinky_dragons.prospects.timing import (
    first_strike,
    hurried,
    in_time,
    leads,
    leads_next_round,
    passing_opening,
)
from bladework.systems.dinky_dragons.situation import Phase

GOOD_LATER = 0.8
"""The most that a Blow's gain counts for in a later round."""
KEPT_FOR_LATER = 0.01
"""A Blow serves once, so it must better a plain attack by this share."""
FIGHT_GOES_ON = 0.7
"""The chance that the foe is still there in the next round."""


def attack_prospects(table: Table, fighter: Fighter, foe: Fighter) -> Worth:
    arm = fighter.weapon
    if isinstance(extra := fighter.figures.get(fighter.status.extra), Knockout):
        yield knockout_worth(table, fighter, foe, extra.attack), "attack"
        return
    # A kick is seldom a match for a weapon, and working that out every turn would slow a simulation.
    armed = arm and (
        arm.venom
        or arm.row.natural
        or fighter.routine
        or arm.row.damage >= unarmed_damage(fighter.sheet.body)
    )
    for kind in (Attack, TwoWeapons) if armed else (Attack, TwoWeapons, OffHandAttack, PunchOrKick):
        for name in fighter.maneuvers_of(kind):
            if not fighter.figures[name].bar(table, fighter):
                harm = maneuver_damage(table, fighter, foe, name)
                if opening := passing_opening(table, foe):
                    late = maneuver_damage(table, fighter, foe, name, -opening)
                    harm = late + (harm - late) * in_time(table, fighter, foe)
                yield harm, name


def blow_prospects(table: Table, fighter: Fighter, foe: Fighter) -> Worth:
    """Each Blow, and a delay for the sake of one whose opening would then be spared."""
    if not (left := blows_left(fighter)):
        return
    guard, declaring = Guard(table, fighter, foe), table.scene.phase is Phase.DECLARING
    racing = fighter.status.lingering or foe.status.lingering
    foes_place = hurried(table, foe) if racing else foe.precedence()
    first = leads(fighter.precedence(), foes_place)
    caught_next_round = FIGHT_GOES_ON * (1 - leads_next_round(fighter, foe))
    # Going first also ends the opening that last round's late Blow has left.
    lingering = fighter.status.lingering
    speed = guard.risk(fighter.figures[lingering].defense) if lingering else 0
    if declaring:
        speed += first_strike(table, fighter, foe)
    waited = speed * (first - leads((True, *fighter.precedence()[1:]), foes_place))
    yet_to_act = _share_of_foes(
        table, fighter, _delays if declaring else partial(initiative.has_action, table)
    )
    opening = passing_opening(table, foe)
    harms = _blow_damage(table, fighter, foe, left)
    if_late = _blow_damage(table, fighter, foe, left, -opening) if opening else harms
    plain = _plain_damage(table, fighter, foe, -opening)
    for_a_guard, for_a_blow = _later_use(table, fighter, foe, guard.marked)
    for name, dealt in harms.items():
        blow: Blow = fighter.figures[name]
        late, risked = if_late[name], guard.risk(blow.defense)
        if opening:
            dealt = late + (dealt - late) * leads(fighter.precedence(blow.initiative), foes_place)
        spent = (for_a_guard if blow.defense > 0 else for_a_blow) * max(0, late - risked - plain)
        dealt = dealt * (1 - KEPT_FOR_LATER) - spent
        exposure = yet_to_act + (caught_next_round if risked > 0 else 0)
        if not declaring:
            yield dealt - risked * exposure, name
            continue
        gain = leads(fighter.precedence(blow.initiative), foes_place) - first if blow.initiative else 0
        yield dealt - risked + speed * gain, name
        if risked > 0 and blow.initiative >= 0 and yet_to_act < 1:
            yield late - spent - risked * exposure - waited, "delay"


def _delays(fighter: Fighter) -> bool:
    return fighter.status.delayed


def _share_of_foes(table: Table, fighter: Fighter, test: Callable[[Fighter], bool]) -> float:
    """By the harm that they do."""
    foes = standing(table.foes(fighter))
    if not (chosen := list(filter(test, foes))):
        return 0
    threat = appraisal(table).threat
    return sum(map(threat, chosen)) / sum(map(threat, foes))


def _later_use(table: Table, fighter: Fighter, foe: Fighter, marked: bool) -> tuple[float, float]:
    """The share of its usual gain that a Blow would still bring if it were kept: for a guard, and for any
    other. A guard serves from the round's start, but a blow only if its maker lives until its turn."""
    if len(table.fighters) == 2:
        return 0, 0  # No band tells how far a duel has gone.
    sized_up = appraisal(table)
    later = GOOD_LATER * _clamped(sized_up.rounds_left(fighter) - 1)
    if not marked:
        return later, later
    lasts = sized_up.rounds_to_fell(foe, fighter)
    return later * _clamped(lasts - 1), later * _clamped(lasts - 1.5)


def _clamped(chance: float) -> float:
    return min(max(0, chance), 1)


def _plain_damage(table: Table, fighter: Fighter, foe: Fighter, edge: int) -> float:
    if isinstance(extra := fighter.figures.get(fighter.status.extra), Knockout):
        return knockout_worth(table, fighter, foe, extra.attack + edge)
    arm = basic_arm(fighter)
    return useful_damage(table, fighter, foe, arm, to_hit(table, fighter, foe, arm) + edge)


def _blow_damage(
    table: Table, fighter: Fighter, foe: Fighter, names: Sequence[str], edge: int = 0
) -> dict[str, float]:
    arm, harms = basic_arm(fighter), {}
    needed, extra = to_hit(table, fighter, foe, arm) + edge, fighter.figures.get(fighter.status.extra)
    for name in names:
        blow: Blow = fighter.figures[name]
        if isinstance(extra, Knockout):
            harms[name] = knockout_worth(table, fighter, foe, extra.attack + blow.attack + edge, blow.attacks)
        elif not isinstance(blow, TwinBlow):
            harms[name] = each = useful_damage(table, fighter, foe, arm, needed + blow.attack, blow.damage)
            if blow.attacks > 1:
                # Where one hit is enough, the others only make up for a miss.
                health = foe.most_health
                fells = arm.row.damage + blow.damage >= health
                harms[name] = (
                    health * (1 - (1 - each / health) ** blow.attacks) if fells else each * blow.attacks
                )
        elif not blow.bar(table, fighter):
            harms[name] = maneuver_damage(table, fighter, foe, name, edge)
    return harms
