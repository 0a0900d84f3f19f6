"""A fight's sheets and rules in force, to and from the plain data that a save holds."""

from functools import lru_cache
from typing import Any

import msgspec
from msgspec import structs

from bladework import encounter
from bladework.encounter.written import Written
from bladework.engine import BadInput, Fight, Kind, limits
from bladework.engine.system import AnySystem
from bladework.journal.errors import Unreadable
from bladework.journal.records import FightSetup
from bladework.journal.saves.plain import typed


def game(name: str, version: int = 1) -> AnySystem:
    """The game that a save is for, if it is here and can read that version."""
    if name not in encounter.game_names():
        raise Unreadable(f"this fight is for the game {name[:60]!r}, which is not installed.")
    system = encounter.game(name)
    if version > system.version:
        raise Unreadable(f"this fight was saved by a newer version of {system.title}. Upgrade to open it.")
    return system


def packed(fight: Fight, written: Written) -> FightSetup:
    """The manual's text is the game's to give, and is not saved."""
    system = fight.system
    maneuvers = tuple(
        structs.replace(each, rules="") for each in fight.maneuvers.values() if each.kind is not Kind.POWER
    )
    return FightSetup(
        system.name,
        system.version,
        fight.entrants,
        fight.rules,
        maneuvers,
        fight.round_limit,
        written,
        dict(fight.powers),
        dict(fight.house_conditions),
        fight.map,
    )


def _typed(value: Any, kind: type) -> Any:
    return value if isinstance(value, kind) else _decoded(msgspec.json.encode(value), kind)


@lru_cache(maxsize=2 * limits.FIGHTERS)
def _decoded(document: bytes, kind: Any) -> Any:
    """Every request on an older save reads the same sheets, which are frozen and so can be shared."""
    return typed(msgspec.json.decode(document), kind)


def unpacked(setup: FightSetup, title: str) -> Fight:
    """Nothing is worked out again, so a later change to an equipment table leaves the fight as it was."""
    system = game(setup.system, setup.system_version)
    own = {each.name: each for each in system.maneuvers}
    saved = {
        each.name: structs.replace(
            each, figures=_typed(each.figures, type(own[each.based_on or each.name].figures))
        )
        for each in setup.maneuvers
    }
    # The game's rules may look for a maneuver that it has gained since the save.
    maneuvers = saved | {
        name: structs.replace(each, rules="") for name, each in own.items() if name not in saved
    }
    entrants = (structs.replace(each, sheet=_typed(each.sheet, system.sheet_type)) for each in setup.entrants)
    rules = _typed(setup.rules, system.rules_type)
    fight = Fight(system, tuple(entrants), rules, maneuvers, title, setup.round_limit, map=setup.map)
    return fight.with_powers(setup.powers, setup.conditions)


def within_limits(fight: Fight) -> Fight:
    """For a fight that has gained powers or conditions since its file was read."""
    if len(fight.powers) > limits.POWERS or len(fight.house_conditions) > limits.CONDITIONS:
        raise BadInput(f"that passes the limit of {limits.POWERS} powers and {limits.CONDITIONS} conditions.")
    return fight
