"""The maneuvers, in the order of the menu. Each module holds its figures, rules, events and manual text."""

from bladework.systems.trollslayers.maneuvers.all_out import ALL_OUT_ATTACK, ALL_OUT_DEFENSE
from bladework.systems.trollslayers.maneuvers.attack import ATTACK
from bladework.systems.trollslayers.maneuvers.feint import FEINT
from bladework.systems.trollslayers.maneuvers.hands import DRAW_WEAPON, OFF_HAND, REARM, TWO_WEAPONS
from bladework.systems.trollslayers.maneuvers.missiles import AIM, MOVING_SHOT, POP_UP_ATTACK, RELOAD
from bladework.systems.trollslayers.maneuvers.movement import MOVE, STAND_GROUND
from bladework.systems.trollslayers.maneuvers.routine import ESCAPE, RUN, STAND

__all__ = ["ATTACK", "MANEUVERS"]

MANEUVERS = (
    *(ATTACK, ALL_OUT_ATTACK, ALL_OUT_DEFENSE, FEINT, AIM, POP_UP_ATTACK, MOVING_SHOT),
    *(TWO_WEAPONS, OFF_HAND, DRAW_WEAPON),
    *(RUN, MOVE, STAND_GROUND, REARM, RELOAD, STAND, ESCAPE),
)
