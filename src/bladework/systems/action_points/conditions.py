"""The conditions. One that belongs to a maneuver is defined in its module."""

from bladework.engine import ConditionRule, by_name
from bladework.systems.action_points import effects
from bladework.systems.action_points.maneuvers.wrestling import HELD, HOLDING
from bladework.systems.action_points.modifiers import PRONE

CONDITIONS = by_name(
    ConditionRule(
        "unconscious",
        "Knocked out: prone, weapon dropped, no actions, and hit without a roll.",
        out=True,
        begins="{who} is knocked out{length}.",
        ends="{who} comes round, lying prone.",
        begin=effects.collapse,
    ),
    ConditionRule(
        "prone",
        f"{PRONE:+} WA and {PRONE:+} Defense, until the fighter stands up.",
        begins="{who} falls prone.",
        ends="",
        end=effects.get_up,
    ),
    ConditionRule(
        "disarmed",
        "The weapon in hand lies on the ground, and the fighter is unarmed.",
        ends="",
        present=lambda fighter: fighter.disarmed,
        begin=effects.drop_weapon,
        end=lambda table, fighter: effects.wield(table, fighter, fighter.status.dropped[0]),
    ),
    *(HELD, HOLDING),
)
