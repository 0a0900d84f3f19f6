"""Action points as the engine sees it."""

from bladework.engine import System
from bladework.systems.action_points import (
    attempt,
    declaring,
    effects,
    events,
    gm,
    refitting,
    round,
    tactics,
    upgrade,
)
from bladework.systems.action_points.circumstances import CIRCUMSTANCES
from bladework.systems.action_points.conditions import CONDITIONS
from bladework.systems.action_points.equip import equip, totals
from bladework.systems.action_points.equipment import EQUIPMENT
from bladework.systems.action_points.fighter import Fighter
from bladework.systems.action_points.ground import Bands, OnMap
from bladework.systems.action_points.maneuvers import ATTACK, MANEUVERS
from bladework.systems.action_points.manual import MANUAL
from bladework.systems.action_points.powers import Powers
from bladework.systems.action_points.sheet import Sheet, Written
from bladework.systems.action_points.situation import Scene, Status
from bladework.systems.action_points.switches import Switches


class ActionPoints(System[Fighter, Scene, Switches]):
    name, title, version, basic_attack = "action-points", "Action points", 3, ATTACK.name
    written_type, sheet_type, status_type = Written, Sheet, Status
    scene_type, rules_type, fighter_type = Scene, Switches, Fighter
    maneuvers, equipment, manual = MANEUVERS, EQUIPMENT, MANUAL
    topics = ("defense", "intercept", "keep", "maneuver", "target", "weapon")
    circumstances, conditions, falls = CIRCUMSTANCES, CONDITIONS, events.FALLS
    ground, uses_positions = Bands(), False
    powers, map_rules = Powers(), OnMap(tactics.recovery)

    equip = staticmethod(equip)
    totals = staticmethod(totals)
    enter = staticmethod(gm.enter)
    step = staticmethod(round.step)
    midway = unsettled = staticmethod(round.midway)
    declared = staticmethod(declaring.declared)
    attempt = staticmethod(attempt.start)
    withdraw = staticmethod(effects.withdraw)
    displaced = staticmethod(effects.displaced)
    plain = staticmethod(tactics.plain)
    default = staticmethod(tactics.default)
    view = staticmethod(gm.view)
    upcoming = staticmethod(gm.upcoming)
    wound_words = staticmethod(gm.wound_words)
    refit = staticmethod(refitting.refit)
    stand_down = staticmethod(refitting.stand_down)
    repair = staticmethod(gm.repair)
    upgrade_setup = staticmethod(upgrade.upgrade_setup)
    upgrade_situation = staticmethod(upgrade.upgrade_situation)
