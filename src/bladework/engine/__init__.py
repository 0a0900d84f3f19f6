"""Dice, questions, health and the running of a step. All that a game needs is importable from here."""

from bladework.engine import limits
from bladework.engine.appraisal import Appraisal, appraise
from bladework.engine.choices import IDLE, NONE, Asks, Choice, Topic
from bladework.engine.conditions import SURPRISED, UNTIL_CLEARED, Condition, ConditionRule, by_name
from bladework.engine.dice import Dice, Notation, dice
from bladework.engine.errors import BadInput, Illegal, refuse
from bladework.engine.events import (
    HIT,
    Assumed,
    ConditionBegins,
    Event,
    Hit,
    Sum,
    Throw,
    Wording,
    total,
    whole_routine,
)
from bladework.engine.expected import expected_harm, useful_harm
from bladework.engine.fight import Attempt, Fight, Kind, Maneuver
from bladework.engine.fighter import FALLEN, Fighter, Status, standing
from bladework.engine.figures import counted, in_feet
from bladework.engine.grid.bearings import FACINGS
from bladework.engine.grid.board import DARK, FOOTPRINTS, OBSTACLE, ROUGH, SQUARE, WALL, in_squares
from bladework.engine.grid.game import MapRules
from bladework.engine.grid.grid import Grid
from bladework.engine.grid.hindrance import hindrance
from bladework.engine.grid.items import (
    Lying,
    drop_item,
    go_to_item,
    item_route,
    items_near,
    lay_item,
    spots_near,
    take_item,
    throw_item,
)
from bladework.engine.grid.places import move_to, pick_destination
from bladework.engine.grid.rooms import in_single_file
from bladework.engine.grid.runs import ends_before, passed, run_up, straight_route
from bladework.engine.grid.walking import Route
from bladework.engine.ground import NO_WAY, Ground
from bladework.engine.harm import deal, deal_roll, resisted
from bladework.engine.manual import Circumstance, Manual, Origin, Rule, View, rules_in
from bladework.engine.names import find, listed, slug, spoken, with_article
from bladework.engine.open_ground import HELD_UP, OpenGround
from bladework.engine.powers.definitions import PLAIN_WEAPON, WeaponTraits, traits_of
from bladework.engine.powers.game import PowerRules
from bladework.engine.powers.using import bar_power, use_power
from bladework.engine.refitting import Places, renumber_lying, renumbered
from bladework.engine.rolls import NEGLIGIBLE, Quickest, Roll, Total, Under, chances
from bladework.engine.shapes import POINTS, Growth, about
from bladework.engine.system import Equipment, System, given
from bladework.engine.table import Table

__all__ = [
    "DARK", "FACINGS", "FALLEN", "FOOTPRINTS", "HELD_UP", "HIT", "IDLE", "NEGLIGIBLE", "NONE", "NO_WAY",
    "OBSTACLE", "PLAIN_WEAPON", "POINTS", "ROUGH", "SQUARE", "SURPRISED", "UNTIL_CLEARED", "WALL",
    "Appraisal", "Asks", "Assumed", "Attempt", "BadInput", "Choice", "Circumstance", "Condition",
    "ConditionBegins", "ConditionRule", "Dice", "Equipment", "Event", "Fight", "Fighter", "Grid", "Ground",
    "Growth", "Hit", "Illegal", "Kind", "Lying", "Maneuver", "Manual", "MapRules", "Notation", "OpenGround",
    "Origin", "Places", "PowerRules", "Quickest", "Roll", "Route", "Rule", "Status", "Sum", "System", "Table",
    "Throw", "Topic", "Total", "Under", "View", "WeaponTraits", "Wording", "about", "appraise", "bar_power",
    "by_name", "chances", "counted", "deal", "deal_roll", "dice", "drop_item", "ends_before", "expected_harm",
    "find", "given", "go_to_item", "hindrance", "in_feet", "in_single_file", "in_squares", "item_route",
    "items_near", "lay_item", "limits", "listed", "move_to", "passed", "pick_destination", "refuse",
    "renumber_lying", "renumbered", "resisted", "rules_in", "run_up", "slug", "spoken", "spots_near",
    "standing", "straight_route", "take_item", "throw_item", "total", "traits_of", "use_power",
    "useful_harm", "whole_routine", "with_article",
]  # fmt: skip
