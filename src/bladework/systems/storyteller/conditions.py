"""The conditions. One that belongs to a maneuver is defined in its module."""

from bladework.engine import ConditionRule, by_name
from bladework.systems.storyteller import effects, modifiers
from bladework.systems.storyteller.fighter import Fighter, Table
from bladework.systems.storyteller.maneuvers.archery import ARROWS_SET_OUT, STAPLED, UNLOADED
from bladework.systems.storyteller.maneuvers.bind import BOUND
from bladework.systems.storyteller.maneuvers.holds import CHOKED, HELD, PINNED
from bladework.systems.storyteller.situation import EMPTY_HANDED


def _stay_down_if_lame(table: Table, who: Fighter) -> None:
    if who.has("broken-leg"):
        effects.knock_down(table, who)


def _lose_grip(table: Table, who: Fighter) -> None:
    """One who comes to the fight with the arm broken has had time to use the other hand."""
    brought = any(each.name == "broken-arm" for each in table.fight.entrants[who.index].conditions)
    was_armed = who.can_be_disarmed
    effects.disarm(table, who)
    if who.holding:
        effects.part(table, who)
    if brought and was_armed and not table.round:
        effects.take_up_any(table, who)


CONDITIONS = by_name(
    ConditionRule(
        "prone",
        f"Attacks and defends at {modifiers.PRONE:+} difficulty, and only crawls, until standing.",
        begins="{who} is knocked prone.",
        end=_stay_down_if_lame,
    ),
    ConditionRule(
        "disarmed",
        "Holds no weapon until taking one up.",
        begins="",
        effect="",
        present=lambda who: who.status.in_hand == EMPTY_HANDED,
        begin=effects.disarm,
        end=effects.take_up_any,
    ),
    ConditionRule(
        "broken-arm",
        "Drops what is in hand, and cannot use a two-handed weapon. One who brings it to a fight starts with "
        "its first one-handed weapon.",
        lasting=True,
        begins="{who}'s arm is broken.",
        ends="{who}'s arm is sound again.",
        begin=_lose_grip,
    ),
    ConditionRule(
        "both-arms-broken",
        "Can hold no weapon, and make no attack that needs a hand.",
        lasting=True,
        begins="Both of {who}'s arms are broken.",
        ends="{who} has the use of an arm again.",
        effect="broken-arm",
        begin=_lose_grip,
    ),
    ConditionRule(
        "broken-leg",
        "Prone for good: crawls, and cannot kick or dodge.",
        lasting=True,
        begins="{who}'s leg is broken.",
        ends="{who}'s leg is sound again.",
        begin=effects.knock_down,
    ),
    *(STAPLED, HELD, PINNED, CHOKED, BOUND),
    ConditionRule(
        "unconscious",
        "Out of the fight, whatever the health.",
        out=True,
        begins="{who} passes out{length}.",
        ends="{who} comes to.",
    ),
    *(UNLOADED, ARROWS_SET_OUT),
)
