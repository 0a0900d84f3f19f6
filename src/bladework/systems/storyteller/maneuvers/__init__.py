"""The maneuvers, in the order of the menu. Each module holds its figures, rules, events and manual text."""

from bladework.systems.storyteller.maneuvers import archery
from bladework.systems.storyteller.maneuvers.attack import STRIKE
from bladework.systems.storyteller.maneuvers.bind import BIND
from bladework.systems.storyteller.maneuvers.brawling import KICK, PUNCH, SLAM
from bladework.systems.storyteller.maneuvers.defenses import BLOCK, DODGE, PARRY
from bladework.systems.storyteller.maneuvers.feint import FEINT
from bladework.systems.storyteller.maneuvers.hands import REARM
from bladework.systems.storyteller.maneuvers.holds import BREAK_FREE, CHOKEHOLD, GRAPPLE
from bladework.systems.storyteller.maneuvers.kaensada import FLYING_KICK, JOINT_BREAK, LEG_SWEEP, THROW
from bladework.systems.storyteller.maneuvers.melee import CALLED_SHOT, DISARM, SWEEP, THRUST
from bladework.systems.storyteller.maneuvers.movement import MOVE, STAND_GROUND
from bladework.systems.storyteller.maneuvers.routine import CLOSE, LET_GO, SPRING_UP, STAND, WAIT
from bladework.systems.storyteller.maneuvers.series import MULTIPLE_SHOTS, MULTIPLE_STRIKES

__all__ = ["MANEUVERS", "STRIKE"]

MANEUVERS = (
    *(STRIKE, MULTIPLE_STRIKES, THRUST, CALLED_SHOT, SWEEP, DISARM, FEINT),
    *(archery.SHOT, MULTIPLE_SHOTS, archery.TWO_ARROW_SHOT, archery.STAPLING_SHOT),
    *(PUNCH, KICK, SLAM, GRAPPLE, CHOKEHOLD, FLYING_KICK, JOINT_BREAK, THROW, LEG_SWEEP),
    *(PARRY, DODGE, BLOCK, BIND),
    *(CLOSE, MOVE, STAND_GROUND, REARM, archery.RELOAD, archery.SET_OUT_ARROWS, STAND, SPRING_UP),
    *(archery.PULL_FREE, BREAK_FREE, LET_GO, WAIT),
)
