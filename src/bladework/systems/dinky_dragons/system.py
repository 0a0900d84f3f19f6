"""Dinky Dragons as the engine sees it."""

from bladework.engine import System
from bladework.systems.dinky_dragons import (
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
from bladework.systems.dinky_dragons.circumstances import CIRCUMSTANCES
from bladework.systems.dinky_dragons.conditions import CONDITIONS
from bladework.systems.dinky_dragons.equip import equip, totals
from bladework.systems.dinky_dragons.equipment import EQUIPMENT
from bladework.systems.dinky_dragons.fighter import Fighter
from bladework.systems.dinky_dragons.ground import NoDistances, OnMap
from bladework.systems.dinky_dragons.maneuvers import ATTACK, MANEUVERS
from bladework.systems.dinky_dragons.manual import MANUAL
from bladework.systems.dinky_dragons.powers import Powers
from bladework.systems.dinky_dragons.sheet import Sheet, Written
from bladework.systems.dinky_dragons.situation import Scene, Status
from bladework.systems.dinky_dragons.switches import Switches


class DinkyDragons(System[Fighter, Scene, Switches]):
    name, title, version, basic_attack = "dinky-dragons", "Dinky Dragons", 3, ATTACK.name
    written_type, sheet_type, status_type = Written, Sheet, Status
    scene_type, rules_type, fighter_type = Scene, Switches, Fighter
    maneuvers, equipment, manual = MANEUVERS, EQUIPMENT, MANUAL
    topics = ("cut-in", "defense", "maneuver", "patient", "pin", "target", "weapon", "with")
    circumstances, conditions, falls = CIRCUMSTANCES, CONDITIONS, events.FALLS
    uses_positions, ground, powers, map_rules = False, NoDistances(), Powers(), OnMap()

    equip = staticmethod(equip)
    totals = staticmethod(totals)
    enter = staticmethod(gm.enter)
    step = staticmethod(round.step)
    midway = staticmethod(round.midway)
    declared = staticmethod(declaring.declared)
    unsettled = staticmethod(attempt.unsettled)
    attempt = staticmethod(attempt.start)
    withdraw = staticmethod(effects.withdraw)
    displaced = staticmethod(effects.displaced)
    plain = staticmethod(tactics.plain)
    default = staticmethod(tactics.default)
    view = staticmethod(gm.view)
    upcoming = staticmethod(gm.upcoming)
    carry = staticmethod(gm.carry)
    refit = staticmethod(refitting.refit)
    stand_down = staticmethod(refitting.stand_down)
    repair = staticmethod(gm.repair)
    upgrade_setup = staticmethod(upgrade.upgrade_setup)
    upgrade_situation = staticmethod(upgrade.upgrade_situation)
