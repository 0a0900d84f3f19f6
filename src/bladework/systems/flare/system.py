"""Flare as the engine sees it."""

from bladework.engine import System
from bladework.systems.flare import (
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
from bladework.systems.flare.circumstances import CIRCUMSTANCES
from bladework.systems.flare.conditions import CONDITIONS
from bladework.systems.flare.equip import equip, shortfalls, totals
from bladework.systems.flare.equipment import EQUIPMENT
from bladework.systems.flare.fighter import Fighter
from bladework.systems.flare.ground import OnMap
from bladework.systems.flare.maneuvers import MANEUVERS, STRIKE
from bladework.systems.flare.manual import MANUAL
from bladework.systems.flare.powers import Powers
from bladework.systems.flare.sheet import Sheet, Written
from bladework.systems.flare.situation import Scene, Status
from bladework.systems.flare.switches import Switches


class Flare(System[Fighter, Scene, Switches]):
    name, title, version, basic_attack = "flare", "Flare", 3, STRIKE.name
    written_type, sheet_type, status_type = Written, Sheet, Status
    scene_type, rules_type, fighter_type = Scene, Switches, Fighter
    maneuvers, equipment, manual = MANEUVERS, EQUIPMENT, MANUAL
    topics = (
        "advance",
        "ally",
        "attack",
        "attacks",
        "break-off",
        "catch",
        "dice",
        "effort",
        "item",
        "maneuver",
        "pace",
        "points",
        "ready",
        "target",
        "toward",
        "weapon",
    )
    circumstances, conditions, falls = CIRCUMSTANCES, CONDITIONS, events.FALLS
    powers, map_rules = Powers(), OnMap()

    equip = staticmethod(equip)
    totals = staticmethod(totals)
    shortfalls = staticmethod(shortfalls)
    enter = staticmethod(gm.enter)
    step = staticmethod(round.step)
    midway = staticmethod(round.midway)
    declared = staticmethod(declaring.declared)
    unsettled = staticmethod(attempt.unsettled)
    attempt = staticmethod(attempt.start)
    withdraw = staticmethod(effects.withdraw)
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
