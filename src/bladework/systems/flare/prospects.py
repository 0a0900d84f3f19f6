"""What blows are worth, for the tactics to choose by. Each figure comes from running the real rule."""

from collections.abc import Sequence
from functools import lru_cache
from math import ceil, inf

from bladework.engine import Appraisal, appraise, chances, dice, expected_harm, total, useful_harm
from bladework.systems.flare.equipment import Wounds
from bladework.systems.flare.fighter import Fighter, Table, foes_within
from bladework.systems.flare.injury import Blow
from bladework.systems.flare.maneuvers.action import Aim, action_of
from bladework.systems.flare.maneuvers.attack import Attack
from bladework.systems.flare.maneuvers.bleeder import Bleeder
from bladework.systems.flare.maneuvers.charge import Charge, SetAgainstCharge, pointed_weapon, strike_at_speed
from bladework.systems.flare.maneuvers.dodge import Dodge, presses
from bladework.systems.flare.maneuvers.great_blow import GreatBlow
from bladework.systems.flare.maneuvers.overwhelm import EffectRoll, Overwhelm
from bladework.systems.flare.modifiers import defense_changes
from bladework.systems.flare.sheet import REACH, Arm
from bladework.systems.flare.situation import Turn

WORTH_THE_RISK = 1.1
"""A maneuver must beat plain strikes by this much, since most come later in the round."""
LONGEST_BLEED = 8
"""Rounds past which the fight is not counted on to last."""


def appraisal(table: Table) -> Appraisal:
    return appraise(table, usual_harm)


def usual_harm(table: Table, fighter: Fighter, foe: Fighter, guard: int = 0) -> float:
    """Of a round with its routine or its first weapon, with `guard` added to the foe's defense."""
    if (harm := fighter.prospects.get(key := (foe.index, guard))) is None:
        first = fighter.sheet.weapons[0] if fighter.sheet.weapons else fighter.sheet.fists
        arms = fighter.routine_arms or [first] * fighter.attacks(first)
        harm = fighter.prospects[key] = sum(worth(table, fighter, foe, each, guard=guard) for each in arms)
    return float(harm)


def worth(
    table: Table,
    fighter: Fighter,
    foe: Fighter,
    weapon: Arm,
    name: str = "strike",
    guard: int = 0,
    most: float = inf,
) -> float:
    """The mean harm of one attack, up to `most`."""
    if (harm := fighter.prospects.get(key := (foe.index, weapon.number, name, guard, most))) is None:
        harm = expected_harm(table, _attack, fighter, foe, weapon, name, guard, most=most)
        fighter.prospects[key] = harm
    return float(harm)


def useful(table: Table, fighter: Fighter, foe: Fighter, weapon: Arm, name: str = "strike") -> float:
    """The same, less its share of what the blow that fells the foe would waste."""
    if (harm := fighter.prospects.get(key := (foe.index, foe.fine_band, weapon.number, name))) is None:
        harm = useful_harm(table, _attack, fighter, foe, weapon, name, 0, health=max(1, foe.most_health))
        fighter.prospects[key] = harm
    return float(harm)


def _attack(table: Table, attacker: Fighter, target: Fighter, weapon: Arm, name: str, guard: int) -> None:
    target.status.exposure = {"guard": guard}
    table.maneuvers[name].figures.hurt(
        Blow(table, attacker, target, weapon, name), Turn(attacker.index, name)
    )


def victims(table: Table, fighter: Fighter, foes: Sequence[Fighter]) -> list[Fighter]:
    """A foe counts for more while its guard is down, and for less while it dodges."""
    if not foes[1:]:
        return list(foes)

    def ease(foe: Fighter) -> float:
        if not (foe.status.exposure or foe.status.stance) or not (usual := usual_harm(table, fighter, foe)):
            return 1
        guard = total(defense_changes(table, foe, bool(fighter.weapon.range)))
        return usual_harm(table, fighter, foe, guard) / usual

    changed = [foe for foe in foes if foe.status.exposure or foe.status.stance]
    return appraisal(table).victims(fighter, foes, ease if changed else None)


def better_than_striking(table: Table, fighter: Fighter, weapon: Arm, foes: list[Fighter]) -> list[str]:
    """The maneuvers that add more harm than they let in, the best first."""
    winds_up = weapon.attacks > 1 and weapon.hands and fighter.considers("great-blow")
    slashes = weapon.wounds is Wounds.SLASH and fighter.considers("bleeder")
    shield = fighter.shield() if fighter.considers("shield-bash") else None
    dodging = gain_of_a_dodge(table, fighter)
    if not (winds_up or slashes or shield):
        return ["dodge"] if dodging > 0 else []
    foe = victims(table, fighter, foes)[0]
    strike, gains = useful(table, fighter, foe, weapon), {"dodge": dodging}
    enough = WORTH_THE_RISK * strike
    if winds_up:
        blow: GreatBlow = table.maneuvers["great-blow"].figures
        gain = useful(table, fighter, foe, weapon, "great-blow") - enough * blow.attacks
        gains["great-blow"] = gain > 0 and gain - _risk(table, fighter, blow.cell(fighter, weapon).defense)
    if shield:
        defense = table.maneuvers["shield-bash"].figures.defense_per_rank * shield.rank
        gain = useful(table, fighter, foe, shield, "shield-bash") - enough
        gains["shield-bash"] = gain > 0 and gain - _risk(table, fighter, defense)
    if slashes:
        gains["bleeder"] = _bleeding(table, fighter, foe, weapon) + strike - enough
    return sorted((name for name, gain in gains.items() if gain > 0), key=lambda name: -gains[name])


def gain_of_a_dodge(table: Table, fighter: Fighter) -> float:
    """Against the blows that are declared on it. Foes who are yet to declare would only turn on a friend.
    On a map a dodger seldom has its room, and a sidestep may give up a good place."""
    if table.mapped or fighter.status.stance or not fighter.considers("dodge"):
        return 0
    if not (attackers := _melee_attackers(table, fighter)):
        return 0
    counts = range(1, len(fighter.strikes_left(fighter.weapon)) + 1)
    return max(_dodge_gains(table, fighter, attackers, counts).values(), default=0)


def attacks_to_give_up(table: Table, fighter: Fighter, counts: Sequence[int]) -> int:
    """To a dodge in melee: each that spares it more harm than it would do."""
    gains = _dodge_gains(table, fighter, _melee_attackers(table, fighter), counts)
    return max(gains, key=gains.__getitem__)


def _dodge_gains(
    table: Table, fighter: Fighter, attackers: list[Fighter], counts: Sequence[int]
) -> dict[int, float]:
    """For each number of attacks given up: the harm that it is spared, less the harm that they would do."""
    dodge: Dodge = table.maneuvers["dodge"].figures
    foe = victims(table, fighter, foes_within(table, fighter) or attackers)[0]
    strike, gains = worth(table, fighter, foe, fighter.weapon), {}
    for count in counts:
        guard = dodge.hemmed_in(table, fighter, dodge.bonus(fighter, count), len(attackers))
        gains[count] = -_let_in(table, fighter, attackers, guard) - strike * count
    return gains


def _risk(table: Table, fighter: Fighter, defense: int) -> float:
    """What this change to the fighter's defense would cost, in points of the foe's health. A foe who is yet
    to declare, and would go for a friend, turns on the fighter if that now gains it more."""
    waiting, sized_up = table.scene.waiting, appraisal(table)
    undecided = [
        foe
        for foe in table.standing_foes(fighter)
        if foe.index in waiting and foe.distance(fighter) <= foe.weapon.reach
    ]
    likely = sized_up.likely_attackers(fighter, undecided, REACH)
    attackers = _declared_attackers(table, fighter) + likely
    risk = _let_in(table, fighter, attackers, defense) if attackers else 0
    if drawn := [foe for foe in undecided if foe not in likely]:
        guard, shelter = total(defense_changes(table, fighter)), sized_up.shelter(fighter)
        gains = (
            usual_harm(table, foe, fighter, guard + defense)
            - shelter * usual_harm(table, foe, fighter, guard)
            for foe in drawn
        )
        risk += sum(gain for gain in gains if gain > 0) * sized_up.price(fighter)
    return risk


def _let_in(table: Table, fighter: Fighter, attackers: list[Fighter], defense: int) -> float:
    guard = total(defense_changes(table, fighter))
    more = (
        usual_harm(table, foe, fighter, guard + defense) - usual_harm(table, foe, fighter, guard)
        for foe in attackers
    )
    return sum(more) * appraisal(table).price(fighter)


def _declared_attackers(table: Table, fighter: Fighter) -> list[Fighter]:
    foes = table.foes(fighter)
    return [foe for foe in foes if any(_aimed_at(table, slot.turn, fighter) for slot in foe.plan.slots)]


def _melee_attackers(table: Table, fighter: Fighter) -> list[Fighter]:
    return [foe for foe in _declared_attackers(table, fighter) if presses(table, foe, fighter)]


def _aimed_at(table: Table, turn: Turn, fighter: Fighter) -> bool:
    return turn.target == fighter.index and not action_of(table, turn.maneuver).holds_on


def _bleeding(table: Table, fighter: Fighter, foe: Fighter, weapon: Arm) -> float:
    """The blood that a Bleeder would draw before the foe falls, less the free attack that it risks."""
    figures: Bleeder = table.maneuvers["bleeder"].figures
    sized_up = appraisal(table)
    rounds = min(sized_up.rounds_to_fell(fighter, foe), LONGEST_BLEED)
    if rounds < 2 or (foe.status.bleeding and not table.rules.bleeding_stacks):
        return 0
    drawn = worth(table, fighter, foe, weapon, most=1) * figures.bleeding * rounds
    if not (answer := foe.melee_weapon()):
        return drawn
    chance = total(figures.opening(answer, weapon.rank)) / 100
    return drawn - chance * worth(table, foe, fighter, answer) * sized_up.price(fighter)


def full_pile(overwhelm: Overwhelm, foe: Fighter) -> float:
    """The attackers who should be enough to fell the foe, since each who joins a mob may maul it."""
    return overwhelm.mob + foe.most_health / max(1, _mauling(overwhelm))


@lru_cache(maxsize=8)
def _mauling(overwhelm: Overwhelm) -> float:
    rolls = chances(EffectRoll(overwhelm.effects))
    return sum(chance * dice(row.damage).mean for row, chance in rolls if row)


def worth_of_a_dive(table: Table, fighter: Fighter, overwhelm: Overwhelm, foe: Fighter, hands: int) -> float:
    """One diver's share of what a mob of so many does: its maulings, and the blows that it stops."""
    divers, maulings, free = min(hands, ceil(full_pile(overwhelm, foe))), 0.0, 1.0
    for count in range(overwhelm.mob, divers + 1):
        resists = min(max(0, total(overwhelm.chance_to_resist(foe, count)) / 100), 1)
        maulings, free = maulings + 1 - resists, free * resists
    sized_up = appraisal(table)
    stopped = (1 - free) * sized_up.threat(foe) * min(1, sized_up.price(fighter))
    return (min(maulings * _mauling(overwhelm), foe.most_health) + stopped) / divers


def worth_burying(table: Table, overwhelm: Overwhelm, foe: Fighter) -> float:
    """Its menace to a mob, which ignores armor but must overcome strength."""
    fails = max(1, 100 - total(overwhelm.chance_to_resist(foe, overwhelm.mob)))
    return fails * appraisal(table).threat(foe) / foe.likely_health


def charge_gains(table: Table, fighter: Fighter, foe: Fighter, steps: Sequence[int]) -> dict[int, float]:
    """For each number of steps of speed: the harm of the charge, less what its low guard lets in. A foe
    who can set a point against it turns that speed back on the charger."""
    figures: Charge = table.maneuvers["charge"].figures
    weapon, point = pointed_weapon(fighter), pointed_weapon(foe) if _may_set(table, foe) else None
    assert weapon
    price, gains = appraisal(table).price(fighter), {}
    for count in steps:
        guard = figures.defense * count
        dealt = expected_harm(
            table, _at_speed, fighter, foe, weapon, "charge", count, 0, most=foe.most_health
        )
        if point:
            taken = expected_harm(table, _at_speed, foe, fighter, point, "set-against-charge", count, guard)
        else:
            taken = usual_harm(table, foe, fighter, guard)
        gains[count] = dealt - price * (taken - usual_harm(table, foe, fighter))
    return gains


def charged_for(table: Table, fighter: Fighter, foe: Fighter) -> float:
    """The harm that is coming to the foe from the charges that the fighter's side has declared."""
    harm = 0.0
    for friend in table.fighters:
        for slot in friend.plan.slots if friend.side == fighter.side else ():
            turn = slot.turn
            if turn.target == foe.index and isinstance(action_of(table, turn.maneuver), Charge):
                weapon = friend.arm(turn.weapon)
                harm += expected_harm(table, _at_speed, friend, foe, weapon, turn.maneuver, turn.option, 0)
    return harm


def set_blow_spared(table: Table, fighter: Fighter, foe: Fighter) -> float:
    """What it gains by not charging, if a move would leave it short of a point that is set for it."""
    if fighter.distance(foe) > fighter.tmr + REACH and pointed_weapon(foe) and _may_set(table, foe):
        return usual_harm(table, foe, fighter) * appraisal(table).price(fighter)
    return 0


def under_threat(table: Table, fighter: Fighter) -> bool:
    """Whether a foe has declared an attack that could fall on it, or may yet shoot or charge it."""

    def threatens(foe: Fighter) -> bool:
        if foe.index not in table.scene.waiting:
            turns = (slot.turn for slot in foe.plan.slots if slot.turn.target in (None, fighter.index))
            actions = (action_of(table, turn.maneuver) for turn in turns)
            return any(isinstance(action, Attack | SetAgainstCharge) for action in actions)
        if foe.weapon.range:
            return foe.distance(fighter) <= foe.weapon.range
        keen = bool(pointed_weapon(foe)) and foe.considers("charge")
        return keen and not action_of(table, "charge").bar(table, foe, Aim(fighter))

    return any(map(threatens, table.standing_foes(fighter)))


def _may_set(table: Table, foe: Fighter) -> bool:
    if foe.index in table.scene.waiting:
        return foe.considers("set-against-charge")
    return any(isinstance(action_of(table, slot.turn.maneuver), SetAgainstCharge) for slot in foe.plan.slots)


def _at_speed(
    table: Table, attacker: Fighter, target: Fighter, weapon: Arm, name: str, steps: int, guard: int
) -> None:
    target.status.exposure = {"guard": guard}
    strike_at_speed(Blow(table, attacker, target, weapon, name), table.maneuvers[name].figures, name, steps)
