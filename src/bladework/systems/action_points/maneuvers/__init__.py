"""The maneuvers, in the order of the menu. Each module holds its figures, rules, events and manual text."""

from bladework.systems.action_points.maneuvers.assurance import ASSURANCE, CAUTION
from bladework.systems.action_points.maneuvers.attack import ATTACK
from bladework.systems.action_points.maneuvers.defense import ACTIVE
from bladework.systems.action_points.maneuvers.follow_ups import DISARM, KNOCK_DOWN, PUSH_OFF
from bladework.systems.action_points.maneuvers.knock_out_blows import PERFECT_ATTACK, STUNNING_STRIKE
from bladework.systems.action_points.maneuvers.movement import MOVE, STAND_GROUND, STEP_BACK, STEP_IN
from bladework.systems.action_points.maneuvers.openings import AMBUSH_ATTACK, DECEPTION, OUTWIT
from bladework.systems.action_points.maneuvers.pressure import OVERWHELM, PRESSURE
from bladework.systems.action_points.maneuvers.routine import ROUTINES
from bladework.systems.action_points.maneuvers.wrestling import CHOKE, ESCAPE, GRAPPLE, RELEASE, SWAP, THROW

__all__ = ["ATTACK", "MANEUVERS"]

MANEUVERS = (
    *(ATTACK, ASSURANCE, CAUTION, DECEPTION, AMBUSH_ATTACK, KNOCK_DOWN, PUSH_OFF, OUTWIT),
    *(PRESSURE, OVERWHELM, PERFECT_ATTACK, GRAPPLE, STUNNING_STRIKE, DISARM),
    *(CHOKE, THROW, SWAP, ACTIVE, ESCAPE, RELEASE, STEP_IN, STEP_BACK, MOVE, STAND_GROUND, *ROUTINES),
)
