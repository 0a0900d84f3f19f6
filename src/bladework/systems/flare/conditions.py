"""The conditions. Those that only one maneuver brings about are defined in its module."""

from functools import partial

from bladework.engine import ConditionRule, by_name
from bladework.systems.flare import effects
from bladework.systems.flare.fighter import FOREIGN, USELESS_ARM, Fighter, Table
from bladework.systems.flare.maneuvers.grab import HELD, PINNED
from bladework.systems.flare.maneuvers.overwhelm import OFF_BALANCE, OVERWHELMED


def _lie_down(table: Table, fighter: Fighter) -> None:
    fighter.status.must_rise = False
    if fighter.has("crippled"):
        fighter.lose("prone")


def _stay_down(table: Table, fighter: Fighter) -> None:
    fighter.gain("prone")


def _bleed(table: Table, fighter: Fighter) -> None:
    fighter.status.bleeding = max(1, fighter.status.bleeding)


def _stanch(table: Table, fighter: Fighter) -> None:
    fighter.status.bleeding = 0


def _drop_weapon(table: Table, fighter: Fighter) -> None:
    fighter.let_fall(fighter.status.in_hand or fighter.status.off_hand)


def _rearm(table: Table, fighter: Fighter) -> None:
    """All that the fighter has lost comes back, from the ground or from whoever has it."""
    status = fighter.status
    for other in table.fighters:
        for item in other.status.gained:
            if fighter.number_of(item, other) < FOREIGN:
                other.give_up(item)
    lost, status.dropped, status.taken = sorted(status.dropped + status.taken, reverse=True), (), ()
    status.lying = ()
    for item in lost:
        fighter.take_up(fighter.arm(item))


def _lose_arm(main: bool, table: Table, fighter: Fighter) -> None:
    """One who comes to the fight with such an arm has dropped nothing, and has changed hands if it could."""
    item = fighter.status.in_hand if main else fighter.status.off_hand
    if table.round:
        fighter.let_fall(item)
    elif item:
        fighter.put_away(item)
        if main:
            fighter.take_up(fighter.arm(item))


def _useless_arm(main: bool) -> ConditionRule:
    arm = "the main arm" if main else "the off arm"
    text, ends = f"Cannot use {arm}, and drops what it holds.", f"{{who}} can use {arm} again."
    return ConditionRule(USELESS_ARM[main], text, lasting=True, ends=ends, begin=partial(_lose_arm, main))


def _die(table: Table, fighter: Fighter) -> None:
    fighter.lose("unconscious", "fled", "yielded")


_OUT = "Out of the fight, whatever its hit points."

CONDITIONS = by_name(
    ConditionRule(
        "prone",
        "On the ground until it spends half a round to stand.",
        begin=_lie_down,
        end=effects.end_prone,
    ),
    ConditionRule(
        "crippled", "On the ground, and cannot rise.", lasting=True, begin=_lie_down, end=_stay_down
    ),
    ConditionRule(
        "bleeding",
        "Loses a hit point at the start of each round, or more from several wounds.",
        ends="{who} has stopped the bleeding.",
        begin=_bleed,
        end=_stanch,
        present=lambda fighter: fighter.status.bleeding,
        detail=lambda fighter: f"{fighter.status.bleeding} a round",
    ),
    ConditionRule(
        "disarmed",
        "The main weapon lies on the ground. When this is cleared or runs out, all that was lost comes back.",
        begin=_drop_weapon,
        end=_rearm,
        present=lambda fighter: fighter.status.dropped or fighter.status.taken,
    ),
    *(HELD, PINNED, OVERWHELMED, OFF_BALANCE),
    *(_useless_arm(main=True), _useless_arm(main=False)),
    ConditionRule(
        "unconscious", _OUT, out=True, begins="{who} is knocked unconscious{length}.", ends="{who} comes to."
    ),
    ConditionRule(
        "dead", _OUT, out=True, lasting=True, begins="{who} is killed outright.", effect="killed", begin=_die
    ),
    ConditionRule(
        "fled",
        "Has left the fight.",
        out=True,
        spared=True,
        begins="{who} gets away.",
        ends="{who} comes back.",
    ),
)
