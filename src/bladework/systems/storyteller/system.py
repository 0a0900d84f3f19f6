"""Storyteller as the engine sees it."""

from bladework.engine import System
from bladework.systems.storyteller import (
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
from bladework.systems.storyteller.circumstances import CIRCUMSTANCES
from bladework.systems.storyteller.conditions import CONDITIONS
from bladework.systems.storyteller.equip import equip, totals
from bladework.systems.storyteller.equipment import EQUIPMENT
from bladework.systems.storyteller.fighter import Fighter, wound_track
from bladework.systems.storyteller.ground import OnMap
from bladework.systems.storyteller.maneuvers import MANEUVERS, STRIKE
from bladework.systems.storyteller.manual import MANUAL
from bladework.systems.storyteller.powers import Powers
from bladework.systems.storyteller.sheet import Sheet, Written
from bladework.systems.storyteller.situation import Scene, Status
from bladework.systems.storyteller.switches import Switches


class Storyteller(System[Fighter, Scene, Switches]):
    name, title, version, basic_attack = "storyteller", "Storyteller", 3, STRIKE.name
    written_type, sheet_type, status_type = Written, Sheet, Status
    scene_type, rules_type, fighter_type = Scene, Switches, Fighter
    maneuvers, equipment, manual = MANEUVERS, EQUIPMENT, MANUAL
    topics = (
        "aim",
        "attack",
        "attack-dice",
        "attacks",
        "bind",
        "blades",
        "defense",
        "defense-dice",
        "direction",
        "maneuver",
        "segment",
        "target",
        "weapon",
    )
    circumstances, conditions, falls = CIRCUMSTANCES, CONDITIONS, events.FALLS
    powers, map_rules = Powers(), OnMap()

    equip = staticmethod(equip)
    totals = staticmethod(totals)
    enter = staticmethod(gm.enter)
    step = staticmethod(round.step)
    midway = staticmethod(round.midway)
    declared = staticmethod(declaring.declared)
    disguise = staticmethod(declaring.disguise)
    unsettled = staticmethod(attempt.unsettled)
    attempt = staticmethod(attempt.start)
    withdraw = staticmethod(effects.withdraw)
    displaced = staticmethod(effects.displaced)
    plain = staticmethod(tactics.plain)
    default = staticmethod(tactics.default)
    view = staticmethod(gm.view)
    upcoming = staticmethod(gm.upcoming)
    wound_words = staticmethod(gm.wound_words)
    carry = staticmethod(gm.carry)
    refit = staticmethod(refitting.refit)
    stand_down = staticmethod(refitting.stand_down)
    repair = staticmethod(gm.repair)
    upgrade_setup = staticmethod(upgrade.upgrade_setup)
    upgrade_situation = staticmethod(upgrade.upgrade_situation)

    def thresholds(self, sheet: Sheet) -> tuple[int, ...]:
        return tuple(level.health for level in wound_track(sheet.health)[1:])
