"""The maneuvers, in the order of the menu. Each module holds its figures, rules, events and manual text."""

from bladework.systems.flare.maneuvers.bleeder import BLEEDER
from bladework.systems.flare.maneuvers.break_out import BREAK_OUT
from bladework.systems.flare.maneuvers.charge import CHARGE, SET_AGAINST_CHARGE
from bladework.systems.flare.maneuvers.disarm import DISARM
from bladework.systems.flare.maneuvers.disengage import DISENGAGE
from bladework.systems.flare.maneuvers.dodge import DODGE
from bladework.systems.flare.maneuvers.exertion import HIT_EXTRA_HARD, PUMP_UP
from bladework.systems.flare.maneuvers.grab import BREAK_FREE, GRAB, HOLD, LET_GO
from bladework.systems.flare.maneuvers.great_blow import GREAT_BLOW
from bladework.systems.flare.maneuvers.knockdown import KNOCKDOWN, PUSHBACK
from bladework.systems.flare.maneuvers.movement import CLOSE, FLEE, MOVE, WAIT
from bladework.systems.flare.maneuvers.overwhelm import OVERWHELM
from bladework.systems.flare.maneuvers.routine import BIND, DRAW, PICK_UP, STAND
from bladework.systems.flare.maneuvers.second_rank import SECOND_RANK
from bladework.systems.flare.maneuvers.shield_bash import SHIELD_BASH
from bladework.systems.flare.maneuvers.strike import SINGLE_STRIKE, STRIKE

__all__ = ["MANEUVERS", "STRIKE"]

MANEUVERS = (
    *(STRIKE, GREAT_BLOW, BLEEDER, DISARM, KNOCKDOWN, PUSHBACK, SHIELD_BASH, GRAB),
    *(CHARGE, SET_AGAINST_CHARGE, SECOND_RANK, OVERWHELM, SINGLE_STRIKE, DODGE, DISENGAGE, FLEE),
    *(HIT_EXTRA_HARD, PUMP_UP),
    *(BREAK_FREE, BREAK_OUT, CLOSE, MOVE, WAIT, STAND, PICK_UP, DRAW, BIND, HOLD, LET_GO),
)
