"""Trollslayers as the engine sees it."""

from bladework.engine import System
from bladework.systems.trollslayers import (
    attempt,
    declaring,
    effects,
    events,
    gm,
    injury,
    refitting,
    round,
    tactics,
)
from bladework.systems.trollslayers.circumstances import CIRCUMSTANCES
from bladework.systems.trollslayers.conditions import CONDITIONS
from bladework.systems.trollslayers.equip import equip, totals, with_health
from bladework.systems.trollslayers.equipment import EQUIPMENT
from bladework.systems.trollslayers.fighter import Fighter
from bladework.systems.trollslayers.ground import OnMap
from bladework.systems.trollslayers.maneuvers import ATTACK, MANEUVERS
from bladework.systems.trollslayers.manual import MANUAL
from bladework.systems.trollslayers.powers import Powers
from bladework.systems.trollslayers.sheet import Sheet, Written
from bladework.systems.trollslayers.situation import Scene, Status
from bladework.systems.trollslayers.switches import Switches
from bladework.systems.trollslayers.upgrade import upgrade_setup, upgrade_situation


class Trollslayers(System[Fighter, Scene, Switches]):
    name, title, version, basic_attack = "trollslayers", "Trollslayers", 3, ATTACK.name
    written_type, sheet_type, status_type = Written, Sheet, Status
    scene_type, rules_type, fighter_type = Scene, Switches, Fighter
    maneuvers, equipment, manual = MANEUVERS, EQUIPMENT, MANUAL
    topics = ("feet", "maneuver", "option", "rounds", "target", "weapon")
    circumstances, conditions, falls = CIRCUMSTANCES, CONDITIONS, events.FALLS
    powers, map_rules = Powers(), OnMap()

    equip = staticmethod(equip)
    totals = staticmethod(totals)
    with_health = staticmethod(with_health)
    enter = staticmethod(gm.enter)
    step = staticmethod(round.step)
    midway = staticmethod(round.midway)
    declared = staticmethod(declaring.declared)
    unsettled = staticmethod(attempt.unsettled)
    attempt = staticmethod(attempt.start)
    withdraw = staticmethod(effects.withdraw)
    displaced = staticmethod(effects.lose_aim)
    band_changed = staticmethod(injury.band_changed)
    plain = staticmethod(tactics.plain)
    default = staticmethod(tactics.default)
    view = staticmethod(gm.view)
    upcoming = staticmethod(gm.upcoming)
    wound_words = staticmethod(gm.wound_words)
    carry = staticmethod(gm.carry)
    refit = staticmethod(refitting.refit)
    stand_down = staticmethod(refitting.stand_down)
    repair = staticmethod(gm.repair)
    upgrade_setup = staticmethod(upgrade_setup)
    upgrade_situation = staticmethod(upgrade_situation)

    def shortfalls(self, sheet: Sheet) -> tuple[str, ...]:
        return sheet.shortfalls

    def thresholds(self, sheet: Sheet) -> tuple[int, ...]:
        return (0, -sheet.endurance)
