"""How fighters choose when nobody chooses for them."""

from collections.abc import Sequence
from operator import itemgetter
from typing import Any

from bladework.engine import (
    IDLE,
    NO_WAY,
    NONE,
    Choice,
    Under,
    standing,
    total,
)
from bladework.systems.dinky_dragons import modifiers
from bladework.systems.dinky_dragons.declaring import CUT_IN, MANEUVER
from bladework.systems.dinky_dragons.equipment import REACH
from bladework.systems.dinky_dragons.fighter import Fighter, Table, still_there
from bladework.systems.dinky_dragons.maneuvers import attack, blows
from bladework.systems.dinky_dragons.maneuvers.antidote import PATIENT
from bladework.systems.dinky_dragons.maneuvers.attack import basic_arm
from bladework.systems.dinky_dragons.maneuvers.movement import QUARRY
from bladework.systems.dinky_dragons.maneuvers.parry import DEFENSE, Parry
from bladework.systems.dinky_dragons.maneuvers.routine import WEAPON
from bladework.systems.dinky_dragons.prospects.attacks import attack_prospects, blow_prospects
from bladework.systems.dinky_dragons.prospects.harm import basic_damage, harmless, passes, rounds_poisoned
from bladework.systems.dinky_dragons.prospects.targets import victims
from bladework.systems.dinky_dragons.prospects.tricks import trick_prospects, weapon_gains
from bladework.systems.dinky_dragons.rolls import THREE_DICE
from bladework.systems.dinky_dragons.sheet import Arm
from bladework.systems.dinky_dragons.situation import BARE_HANDS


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
    if topic is MANEUVER:
        return _maneuver(table, choice) or plain(table, choice)
    if topic is attack.TARGET:
        foes = _at_hand(choice.who, choice.options) if table.mapped else choice.options
        return victims(table, choice.who, foes, choice.about)
    if topic is WEAPON and (better := _better_weapon(table, choice)):
        return better
    if topic is QUARRY or topic is WEAPON:
        return plain(table, choice)
    if topic is DEFENSE:
        return _parry(table, choice)
    if topic is attack.MEANS:
        return _means(table, choice)
    if topic is PATIENT:
        return max(choice.options, key=lambda each: (rounds_poisoned(each), each.name))
    return NONE if topic is CUT_IN else None


def _maneuver(table: Table, choice: Choice[Any]) -> str | None:
    fighter: Fighter = choice.who
    foes = still_there(table.foes(fighter))
    if "pinned" in fighter.status.conditions or not foes:
        threatened = any(each.status.pinning is None and not harmless(each) for each in foes)
        return choice.first("antidote", *(["stand-ready", "dodge"] if threatened else []))
    if table.mapped:
        if not (foes := _in_reach(fighter, standing(foes) or foes)):
            unready = (arm := fighter.weapon) and arm.row.needs_preparing and not fighter.status.prepared
            first = choice.first("antidote", *["entangle"] * bool(unready)) or _close_in(table, choice)
            # A foe who comes up first is struck first.
            return (first == "advance" and choice.first("delay")) or first
        if not (fighter.weapon or fighter.within(REACH, foes)) and _own_weapon_is_near(table, choice):
            return "pick-up"
    elif table.ground.crowded and not (foes := fighter.reachable(0, basic_arm(fighter).reach, foes)):
        return None  # No Blow is spent while there is no place in the melee.
    if (
        (arm := fighter.weapon)
        and arm.row.entangles != "nothing"
        and not (fighter.routine or arm.row.natural)
    ):
        return choice.first("entangle", "attack")
    if table.mapped and _can_outwait(table, fighter) and choice.first("delay"):
        return "delay"
    foe, kinds = victims(table, fighter, foes)[0], (attack_prospects, blow_prospects, trick_prospects)
    worth = [each for kind in kinds for each in kind(table, fighter, foe)]
    return choice.first(*map(itemgetter(1), sorted(worth, key=itemgetter(0), reverse=True)))


def _can_outwait(table: Table, fighter: Fighter) -> bool:
    """Whether it would walk in among foes who are waiting for one to come, and whose turns would pass first
    if it delayed too."""
    foes = standing(table.foes(fighter))
    if not basic_arm(fighter).close or fighter.within(REACH, foes):
        return False
    quicker = [foe for foe in foes if foe.status.delayed and foe.precedence()[1:] < fighter.precedence()[1:]]
    return any(not _in_reach(foe, standing(table.foes(foe))) for foe in quicker)


def _at_hand(fighter: Fighter, foes: Sequence[Fighter]) -> Sequence[Fighter]:
    """On a map nobody turns its back on one foe to walk to another. An archer does move for a better mark."""
    foes = standing(foes) or foes
    return fighter.within(REACH, foes) or foes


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


def _better_weapon(table: Table, choice: Choice[Any]) -> str | None:
    fighter: Fighter = choice.who
    foes = still_there(table.foes(fighter))
    if not (foes := _in_reach(fighter, standing(foes) or foes) if table.mapped else foes):
        return None
    gains = weapon_gains(table, fighter, victims(table, fighter, foes)[0])
    offered = {name: gains[index] for name, index in choice.about.items() if gains.get(index, 0) > 0}
    return max(offered, key=offered.__getitem__, default=None)


def _means(table: Table, choice: Choice[Any]) -> str:
    fighter: Fighter = choice.who
    arms: dict[str, Arm] = choice.about
    if blows.WITH_WEAPON in arms:
        return blows.WITH_WEAPON
    if fighter.routine and (usual := basic_arm(fighter).name) in arms:
        return usual
    foe = victims(table, fighter, still_there(table.foes(fighter)))[0]
    harm = {name: basic_damage(table, fighter, foe, arm) for name, arm in arms.items()}
    return max(arms, key=lambda name: (arms[name].row.entangles == "body", harm[name]))


def _parry(table: Table, choice: Choice[Any]) -> str:
    """Parry when that should clearly do more good than the attack given up."""
    defender: Fighter = choice.who
    attacker, blow, damage = choice.about
    name = choice.first(*defender.maneuvers_of(Parry))
    if not name or not (arm := defender.figures[name].weapon(defender, blow)):
        return NONE
    target = total(defender.figures[name].target(defender, arm)) + total(modifiers.skill_penalties(defender))
    spared = passes(Under(THREE_DICE, target)) * damage
    given_up = 0 if harmless(defender) else basic_damage(table, defender, attacker)
    pays = spared / defender.sheet.health > 1.5 * given_up / attacker.sheet.health
    committed = defender.status.blow or defender.routine or defender.status.plan in defender.powers
    return name if defender.status.ready or (pays and not committed) else NONE
