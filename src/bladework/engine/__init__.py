"""Dice, questions, health and the running of a step. All that a game needs is importable from here."""

from bladework.engine import limits
from bladework.engine.choices import IDLE, NONE, Asks, Choice, Topic
from bladework.engine.conditions import SURPRISED, UNTIL_CLEARED, Condition, ConditionRule, by_name
from bladework.engine.dice import Dice, Notation, dice
from bladework.engine.errors import BadInput, Illegal, refuse
from bladework.engine.events import HIT, Assumed, ConditionBegins, Event, Hit, Sum, Throw, Wording, total
from bladework.engine.expected import expected_harm
from bladework.engine.fight import Attempt, Fight, Kind, Maneuver
from bladework.engine.fighter import FALLEN, Fighter, Status, foremost, standing
from bladework.engine.figures import counted, in_feet
from bladework.engine.ground import Ground
from bladework.engine.harm import deal, deal_roll, resisted
from bladework.engine.manual import Circumstance, Manual, Origin, Rule, View, rules_in
from bladework.engine.names import find, listed, slug, spoken, with_article
from bladework.engine.powers.definitions import PLAIN_WEAPON, WeaponTraits, traits_of
from bladework.engine.powers.game import PowerRules
from bladework.engine.powers.using import bar_power, use_power
from bladework.engine.rolls import NEGLIGIBLE, Quickest, Roll, Total, Under, chances
from bladework.engine.shapes import about
from bladework.engine.system import Equipment, System, given
from bladework.engine.table import Table

__all__ = [
    "FALLEN",
    "HIT",
    "IDLE",
    "NEGLIGIBLE",
    "NONE",
    "PLAIN_WEAPON",
    "SURPRISED",
    "UNTIL_CLEARED",
    "Asks",
    "Assumed",
    "Attempt",
    "BadInput",
    "Choice",
    "Circumstance",
    "Condition",
    "ConditionBegins",
    "ConditionRule",
    "Dice",
    "Equipment",
    "Event",
    "Fight",
    "Fighter",
    "Ground",
    "Hit",
    "Illegal",
    "Kind",
    "Maneuver",
    "Manual",
    "Notation",
    "Origin",
    "PowerRules",
    "Quickest",
    "Roll",
    "Rule",
    "Status",
    "Sum",
    "System",
    "Table",
    "Throw",
    "Topic",
    "Total",
    "Under",
    "View",
    "WeaponTraits",
    "Wording",
    "about",
    "bar_power",
    "by_name",
    "chances",
    "counted",
    "deal",
    "deal_roll",
    "dice",
    "expected_harm",
    "find",
    "foremost",
    "given",
    "in_feet",
    "limits",
    "listed",
    "refuse",
    "resisted",
    "rules_in",
    "slug",
    "spoken",
    "standing",
    "total",
    "traits_of",
    "use_power",
    "with_article",
]  # fmt: skip
