"""How fighters choose when nobody chooses for them."""

from collections.abc import Iterator, Sequence
from math import ceil
from operator import attrgetter, itemgetter
from typing import Any

from bladework.engine import (
    IDLE,
    NO_WAY,
    NONE,
    Choice,
    Under,
    chances,
    expected_harm,
    foremost,
    standing,
    total,
)
from bladework.systems.dinky_dragons import initiative, injury, modifiers
from bladework.systems.dinky_dragons.declaring import CUT_IN, MANEUVER
from bladework.systems.dinky_dragons.effects import POISONS
from bladework.systems.dinky_dragons.equipment import REACH, Weapon, unarmed_damage
from bladework.systems.dinky_dragons.fighter import Fighter, Table, still_there
from bladework.systems.dinky_dragons.maneuvers import attack, blows
from bladework.systems.dinky_dragons.maneuvers.antidote import PATIENT, Antidote, patients
from bladework.systems.dinky_dragons.maneuvers.attack import Attack, Offense, Swing, basic_arm, strike
from bladework.systems.dinky_dragons.maneuvers.blows import Blow, TwinBlow, blows_left, quick_blows
from bladework.systems.dinky_dragons.maneuvers.entangle import Entangle, snares
from bladework.systems.dinky_dragons.maneuvers.movement import QUARRY
from bladework.systems.dinky_dragons.maneuvers.parry import DEFENSE, Parry
from bladework.systems.dinky_dragons.maneuvers.routine import WEAPON
from bladework.systems.dinky_dragons.maneuvers.subdue import Knockout
from bladework.systems.dinky_dragons.maneuvers.tackle import Tackle, outmatches, too_large
from bladework.systems.dinky_dragons.maneuvers.two_weapons import OffHandAttack, TwoWeapons
from bladework.systems.dinky_dragons.maneuvers.unarmed import PunchOrKick
from bladework.systems.dinky_dragons.rolls import THREE_DICE, Grade, ToHit
from bladework.systems.dinky_dragons.sheet import Arm
from bladework.systems.dinky_dragons.situation import BARE_HANDS, Phase, Turn

Worth = Iterator[tuple[float, str]]
"""Maneuvers, each with what it should gain this round in points of damage dealt or spared."""

HEALTH_LEFT = 0.55
"""Tactics cannot see wounds, so they take a foe to have this share of its health."""
ROUNDS_LEFT = 3
"""Nor do they know how long the fight has to run."""
ROUNDING = 0.9
"""How far a hit is priced by the number of such hits that fell the target, rather than by its damage."""
FIRST_STRIKE = 0.25
"""The chance that a round is the one in which striking first stops the foe's attack."""
FIGHT_GOES_ON = 0.7
"""The chance that the foe is still there in the next round."""
TYPICAL_WEAPON, TYPICAL_DEFENSE_RANK = Arm("typical", Weapon(7, 4)), 3


def plain(table: Table, choice: Choice[Any]) -> Any:
    if choice.topic is MANEUVER:
        fighter: Fighter = choice.who
        if fighter.status.in_hand == BARE_HANDS and fighter.carried() and choice.first("change-weapon"):
            return "change-weapon"
        name = choice.first("attack", "off-hand-attack", "punch", "kick")
        return name or (table.mapped and _close_in(table, choice)) or IDLE
    if choice.topic is attack.TARGET or choice.topic is PATIENT or choice.topic is QUARRY:
        foes = choice.options
        return choice.who.nearest(standing(foes) or foes) if table.mapped else list(foes)
    if choice.topic is WEAPON and table.mapped and (spare := _spare_missile(table, choice.who)) is not None:
        return next((name for name, index in choice.about.items() if index == spare), None)
    return None


def default(table: Table, choice: Choice[Any]) -> Any:
    topic = choice.topic
    if choice.who.menace is None:
        for fighter in table.fighters:
            fighter.menace = _menace(table, fighter)
    if topic is MANEUVER:
        return _maneuver(table, choice) or plain(table, choice)
    if topic is attack.TARGET:
        foes = _at_hand(choice.who, choice.options) if table.mapped else choice.options
        return _victims(choice.who, foes, choice.about)
    if topic is QUARRY or topic is WEAPON:
        return plain(table, choice)
    if topic is DEFENSE:
        return _parry(table, choice)
    if topic is attack.MEANS:
        return _means(table, choice)
    if topic is PATIENT:
        return max(choice.options, key=lambda each: (_rounds_poisoned(each), each.name))
    return NONE if topic is CUT_IN else None


# What an attack is worth


def _one_attack(table: Table, attacker: Fighter, foe: Fighter, arm: Arm, needed: int, bonus: int) -> None:
    """The real attack, with the target number that the moment gives it and `bonus` on its damage."""
    edge = needed - _needed(table, attacker, foe, arm)
    strike(table, Turn(attacker.index, "attack"), foe, Swing(arm, {"edge": edge}, {"edge": bonus}))


def _at_typical_foe(table: Table, attacker: Fighter, foe: Fighter, arm: Arm) -> None:
    edge = total(modifiers.defense_rank(foe)) - TYPICAL_DEFENSE_RANK
    _one_attack(table, attacker, foe, arm, _needed(table, attacker, foe, arm) + edge, 0)


def _by_typical_foe(table: Table, foe: Fighter, target: Fighter) -> None:
    edge = TYPICAL_WEAPON.row.attack_value - total(modifiers.attack_rank(foe, TYPICAL_WEAPON))
    _one_attack(table, foe, target, TYPICAL_WEAPON, _needed(table, foe, target, TYPICAL_WEAPON) + edge, 0)


def _menace(table: Table, fighter: Fighter) -> float:
    """How much harm is stopped for the work of felling this fighter."""
    arms = (*fighter.sheet.weapons, fighter.figures["punch"].arm(fighter, "punch"))
    harms = [(arm.name, expected_harm(table, _at_typical_foe, fighter, fighter, arm)) for arm in arms]
    dealt = sum(map(dict(harms).__getitem__, fighter.routine)) or max(harm for _, harm in harms)
    return dealt * expected_harm(table, _by_typical_foe, fighter, fighter) / fighter.sheet.health


def _needed(table: Table, attacker: Fighter, foe: Fighter, arm: Arm) -> int:
    return total(modifiers.target_number(table, attacker, foe, arm, {}))


def _useful(table: Table, attacker: Fighter, foe: Fighter, arm: Arm, needed: int, bonus: int = 0) -> float:
    """An attack's mean harm, less what would likely go to waste. Against 18 health, a hit of 5 is worth
    little over 4.5, since it takes four of them."""
    if foe.changeable:
        bonus += attacker.change("damage") - foe.change("protection")
    key = foe.index, arm.name, arm.row.damage, needed, bonus
    if (harm := attacker.useful_harm.get(key)) is None:
        hit, health = (
            max(1, injury.amount(foe, arm, {arm.name: arm.row.damage, "edge": bonus})),
            foe.sheet.health,
        )
        worth = (1 - ROUNDING) * min(hit, health) + ROUNDING * health / ceil(health / hit)
        mean = expected_harm(table, _one_attack, attacker, foe, arm, needed, bonus)
        harm = attacker.useful_harm[key] = mean * worth / hit
    return harm


def _basic_damage(table: Table, attacker: Fighter, foe: Fighter, arm: Arm | None = None) -> float:
    arm = arm or basic_arm(attacker)
    return _useful(table, attacker, foe, arm, _needed(table, attacker, foe, arm))


def _damage(table: Table, attacker: Fighter, foe: Fighter, name: str) -> float:
    harm = 0.0
    for swing in attacker.figures[name].swings(table, attacker, name, ""):
        needed = total(modifiers.target_number(table, attacker, foe, swing.arm, swing.attack))
        harm += _useful(table, attacker, foe, swing.arm, needed, total(swing.damage))
    return harm


def _hit_chance(table: Table, attacker: Fighter, foe: Fighter, arm: Arm, bonus: int = 0) -> float:
    return 1 - dict(chances(ToHit(_needed(table, attacker, foe, arm) + bonus)))[Grade.MISS]


def _passes(roll: Under) -> float:
    return dict(chances(roll)).get(True, 0.0)


def _fails_body_roll(fighter: Fighter) -> float:
    return 1 - _passes(Under(THREE_DICE, fighter.sheet.body))


def _harmless(fighter: Fighter) -> bool:
    return bool(fighter.helpless) or "pinned" in fighter.status.conditions


def _rounds_poisoned(fighter: Fighter) -> float:
    return max(time.length for name, time in fighter.status.conditions.items() if name in POISONS.values())


# Choices


def _victims(fighter: Fighter, foes: Sequence[Fighter], offense: Offense | None = None) -> list[Fighter]:
    """The foe to deal with first: the worst menace among the conscious, or for a net among the free."""
    arm = fighter.held
    foes = [foe for foe in foes if not foe.status.out] or foes
    if isinstance(offense, Entangle) or (arm and arm.row.entangles != "nothing"):
        foes = [foe for foe in foes if not _harmless(foe)] or foes
    return list(foes) if len(foes) == 1 else foremost(foes, attrgetter("menace"))


def _maneuver(table: Table, choice: Choice[Any]) -> str | None:
    fighter: Fighter = choice.who
    foes = still_there(table.foes(fighter))
    if "pinned" in fighter.status.conditions or not foes:
        threatened = any(each.status.pinning is None and not _harmless(each) for each in foes)
        return choice.first("antidote", *(["stand-ready", "dodge"] if threatened else []))
    if table.mapped:
        if not (foes := _in_reach(fighter, standing(foes) or foes)):
            unready = (arm := fighter.weapon) and arm.row.needs_preparing and not fighter.status.prepared
            return choice.first("antidote", *["entangle"] * bool(unready)) or _close_in(table, choice)
        if not (fighter.weapon or fighter.within(REACH, foes)) and _own_weapon_is_near(table, choice):
            return "pick-up"
    elif table.ground.crowded and not (foes := fighter.reachable(0, basic_arm(fighter).reach, foes)):
        return None  # No Blow is spent while there is no place in the melee.
    foe = _victims(fighter, foes)[0]
    if (
        (arm := fighter.weapon)
        and arm.row.entangles != "nothing"
        and not (fighter.routine or arm.row.natural)
    ):
        return choice.first("entangle", "attack")
    worth = [*_attacks(table, fighter, foe), *_blows(table, fighter, foe), *_tricks(table, fighter, foe)]
    return choice.first(*map(itemgetter(1), sorted(worth, key=itemgetter(0), reverse=True)))


def _at_hand(fighter: Fighter, foes: Sequence[Fighter]) -> Sequence[Fighter]:
    """On a map nobody turns its back on one foe to walk to another."""
    foes = standing(foes) or foes
    return fighter.within(REACH, foes) or fighter.within(basic_arm(fighter).reach, foes) or foes


def _in_reach(fighter: Fighter, foes: Sequence[Fighter]) -> list[Fighter]:
    """The same of those that its usual attack could reach in this turn."""
    reach = basic_arm(fighter).reach
    near = fighter.within(REACH, foes) or (reach > REACH and fighter.within(reach, foes))
    return near or fighter.reachable(fighter.pace, reach, foes)


def _close_in(table: Table, choice: Choice[Any]) -> str | None:
    """With nobody in reach. It keeps the choice open until its turn, since the foe may come first."""
    if later := choice.first("decide-later"):
        return str(later)
    if not choice.who.weapon and _own_weapon_is_near(table, choice):
        return "pick-up"
    spare = _spare_missile(table, choice.who) is not None
    return choice.first(*["change-weapon"] * spare, "advance", "stand-ground")


def _own_weapon_is_near(table: Table, choice: Choice[Any]) -> bool:
    fighter: Fighter = choice.who
    if not (fighter.status.lying and choice.first("pick-up")):
        return False
    return any(each.owner is fighter for each in fighter.figures["pick-up"].choices(table, fighter).values())


def _spare_missile(table: Table, fighter: Fighter) -> int | None:
    """The index of the fighter's farthest-flying weapon, if there is no way to a foe with the one in hand."""
    arms, reach = fighter.arms, basic_arm(fighter).reach
    spare = max(fighter.carried(), key=lambda index: arms[index].reach, default=None)
    if spare is None or arms[spare].reach <= reach:
        return None
    foes = standing(table.foes(fighter))
    if any(table.ground.way(fighter, foe, reach) != NO_WAY for foe in foes):
        return None
    return spare if any(table.ground.way(fighter, foe, arms[spare].reach) != NO_WAY for foe in foes) else None


def _attacks(table: Table, fighter: Fighter, foe: Fighter) -> Worth:
    arm = fighter.weapon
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
                yield _damage(table, fighter, foe, name), name


def _blows(table: Table, fighter: Fighter, foe: Fighter) -> Worth:
    """Each Blow, and a delay for the sake of one whose opening would then be spared."""
    if not (left := blows_left(fighter)):
        return
    foe_arm = basic_arm(foe)
    foe_needs = _needed(table, foe, fighter, foe_arm)
    attackers = 0 if _harmless(foe) else _likely_attackers(table, fighter)
    usual_risk = _useful(table, foe, fighter, foe_arm, foe_needs) if attackers else 0
    foes_place = foe.precedence()
    first = _leads(fighter.precedence(), foes_place)
    caught_next_round = FIGHT_GOES_ON * (1 - _leads_next_round(fighter, foe))

    def risk(defense: int) -> float:
        return attackers * (_useful(table, foe, fighter, foe_arm, foe_needs - defense) - usual_risk)

    # Going first also ends the opening that last round's late Blow has left.
    lingering = fighter.status.lingering
    speed = FIRST_STRIKE * usual_risk + (risk(fighter.figures[lingering].defense) if lingering else 0)
    for dealt, name in _blow_damage(table, fighter, foe, left):
        blow: Blow = fighter.figures[name]
        risked = risk(blow.defense) if blow.defense else 0
        if table.scene.phase is Phase.DECLARING:
            gain = _leads(fighter.precedence(blow.initiative), foes_place) - first if blow.initiative else 0
            yield dealt - risked + speed * gain, name
            if risked > 0 and blow.initiative >= 0 and not foe.status.delayed:
                yield dealt - risked * caught_next_round - speed * first, "delay"
        else:
            exposure = initiative.has_action(table, foe) + (caught_next_round if risked > 0 else 0)
            yield dealt - risked * exposure, name


def _blow_damage(table: Table, fighter: Fighter, foe: Fighter, names: Sequence[str]) -> Worth:
    arm = basic_arm(fighter)
    needed = _needed(table, fighter, foe, arm)
    for name in names:
        blow: Blow = fighter.figures[name]
        if not isinstance(blow, TwinBlow):
            yield blow.attacks * _useful(table, fighter, foe, arm, needed + blow.attack, blow.damage), name
        elif not blow.bar(table, fighter):
            yield _damage(table, fighter, foe, name), name


def _likely_attackers(table: Table, fighter: Fighter) -> float:
    """A side's worst menace can expect every foe's attack, and the others no more than their share."""
    active = still_there(table.fighters)
    allies = [each for each in active if each.side == fighter.side]
    foes = len(active) - len(allies)
    return foes if fighter is max(allies, key=attrgetter("menace")) else foes / len(allies)


def _leads(ours: tuple[int, ...], theirs: tuple[int, ...]) -> float:
    """The chance of acting first, given the two places in the order."""
    return 0.5 if ours == theirs else float(ours < theirs)


def _leads_next_round(fighter: Fighter, foe: Fighter) -> float:
    """With the quickest Blow that is left."""
    bonus = max((fighter.figures[name].initiative for name in quick_blows(fighter)), default=0)
    ours, theirs = fighter.sheet, foe.sheet
    return _leads((-ours.initiative - bonus, -ours.body), (-theirs.initiative, -theirs.body))


def _tricks(table: Table, fighter: Fighter, foe: Fighter) -> Worth:
    """Maneuvers that do no damage, priced by the damage that they spare or make needless."""
    arm, finish = fighter.weapon, HEALTH_LEFT * foe.sheet.health
    subdues = not (fighter.routine or (arm and arm.row.natural))
    if subdues and arm and arm.blunt:
        for name in fighter.maneuvers_of(Knockout):
            hits = _hit_chance(table, fighter, foe, arm, fighter.figures[name].attack)
            yield hits * _fails_body_roll(foe) * finish, name
    if (
        subdues
        and fighter.sheet.body > foe.sheet.body
        and outmatches(fighter, foe)
        and not too_large(fighter, foe)
    ):
        for name in fighter.maneuvers_of(Tackle):
            yield _hit_chance(table, fighter, foe, fighter.figures[name].arm(fighter, name)) * finish, name
    if "entangle" in fighter.menu and not (fighter.routine or _harmless(foe)):
        for snare in snares(fighter).values():
            yield _snare_worth(table, fighter, foe, snare), "entangle"
    if fighter.status.in_hand == BARE_HANDS and (carried := fighter.carried()):
        armed = _basic_damage(table, fighter, foe, fighter.arms[carried[0]])
        yield ROUNDS_LEFT * (armed - _basic_damage(table, fighter, foe)), "change-weapon"
    if fighter.status.vials_used < fighter.sheet.antidotes:
        for patient, strength in patients(table, fighter).items():
            for name in fighter.maneuvers_of(Antidote):
                # The fight may well be over before a long poison has run its course.
                yield _passes(fighter.figures[name].cure(strength)) * min(_rounds_poisoned(patient), 5), name


def _snare_worth(table: Table, fighter: Fighter, foe: Fighter, snare: Arm) -> float:
    caught = _hit_chance(table, fighter, foe, snare) * (1 if foe.has("surprised") else _fails_body_roll(foe))
    turns_denied = 3.0 if snare.row.entangles == "body" else 1.0
    turns_spent = 2 if snare.row.needs_preparing and not fighter.status.prepared else 1
    return caught * turns_denied * _basic_damage(table, foe, fighter) / turns_spent


def _means(table: Table, choice: Choice[Any]) -> str:
    fighter: Fighter = choice.who
    arms: dict[str, Arm] = choice.about
    if blows.WITH_WEAPON in arms:
        return blows.WITH_WEAPON
    if fighter.routine and (usual := basic_arm(fighter).name) in arms:
        return usual
    foe = _victims(fighter, still_there(table.foes(fighter)))[0]
    harm = {name: _basic_damage(table, fighter, foe, arm) for name, arm in arms.items()}
    return max(arms, key=lambda name: (arms[name].row.entangles == "body", harm[name]))


def _parry(table: Table, choice: Choice[Any]) -> str:
    """Parry when that should clearly do more good than the attack given up."""
    defender: Fighter = choice.who
    attacker, blow, damage = choice.about
    name = choice.first(*defender.maneuvers_of(Parry))
    if not name or not (arm := defender.figures[name].weapon(defender, blow)):
        return NONE
    target = total(defender.figures[name].target(defender, arm)) + total(modifiers.skill_penalties(defender))
    spared = _passes(Under(THREE_DICE, target)) * damage
    given_up = 0 if _harmless(defender) else _basic_damage(table, defender, attacker)
    pays = spared / defender.sheet.health > 1.5 * given_up / attacker.sheet.health
    committed = defender.status.blow or defender.routine or defender.status.plan in defender.powers
    return name if defender.status.ready or (pays and not committed) else NONE
