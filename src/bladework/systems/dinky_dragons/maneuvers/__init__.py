"""The maneuvers, in the order of the menu. Each module holds its figures, rules, events and manual text."""

from bladework.systems.dinky_dragons.maneuvers.antidote import ANTIDOTE
from bladework.systems.dinky_dragons.maneuvers.attack import ATTACK
from bladework.systems.dinky_dragons.maneuvers.blows import BLOWS
from bladework.systems.dinky_dragons.maneuvers.dodge import DODGE
from bladework.systems.dinky_dragons.maneuvers.entangle import ENTANGLE
from bladework.systems.dinky_dragons.maneuvers.movement import ADVANCE, MOVE, PICK_UP, STAND_GROUND
from bladework.systems.dinky_dragons.maneuvers.parry import PARRY, STAND_READY
from bladework.systems.dinky_dragons.maneuvers.routine import CHANGE_WEAPON, DECIDE_LATER, DELAY
from bladework.systems.dinky_dragons.maneuvers.subdue import KNOCKOUT, STUN
from bladework.systems.dinky_dragons.maneuvers.tackle import HOLD_PIN, RELEASE, TACKLE
from bladework.systems.dinky_dragons.maneuvers.two_weapons import OFF_HAND_ATTACK, TWO_WEAPON_ATTACK
from bladework.systems.dinky_dragons.maneuvers.unarmed import KICK, PUNCH

__all__ = ["ATTACK", "MANEUVERS"]

MANEUVERS = (
    *(ATTACK, *BLOWS, TWO_WEAPON_ATTACK, OFF_HAND_ATTACK, PUNCH, KICK, TACKLE, ENTANGLE),
    *(STUN, KNOCKOUT, DODGE, PARRY, ANTIDOTE),
    *(DECIDE_LATER, DELAY, STAND_READY, CHANGE_WEAPON, HOLD_PIN, RELEASE),
    *(ADVANCE, MOVE, STAND_GROUND, PICK_UP),
)
