"""What a party takes away from a fight. What lasts goes along, and what belongs to the scene stays behind."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

import msgspec
from msgspec import Struct, structs

from bladework.encounter.building import KEYS, patched, rules_in_force
from bladework.encounter.overrides import Override
from bladework.encounter.reading import keyed
from bladework.encounter.written import Written, fighters, health_dice, tidied
from bladework.engine import counted, listed, spoken
from bladework.engine.conditions import Duration, StartingCondition
from bladework.engine.fight import Entrant
from bladework.engine.fighter import AnyFighter
from bladework.engine.played import PlayedTable
from bladework.engine.system import DEAD
from bladework.engine.table import AnyTable

STATE = ("wounds", "nonlethal", "fallen", "conditions", "circumstances", "used")
_OF_ONE_FIGHT = (*STATE, "position", "at", "facing")
_OF_ONE_SCENE: Written = {"arrives": 1, "surprised": False, "prefers": "", "hidden": False}


class Member(Struct, frozen=True):
    """One of the party, as it leaves a fight."""

    index: int
    """Its place in that fight."""
    entrant: Entrant
    """With the wounds, conditions, circumstances and spent uses that it takes along."""
    sheet: Written
    """The rest of its keys, as a file would write them."""
    supplies: Written
    """Those of them that say what it has left."""
    patches: Sequence[Any] = ()
    """What overrides make of those keys."""
    dead: bool = False

    def written(self) -> Written:
        entrant = self.entrant
        state = {key: getattr(entrant, key) for key in ("nonlethal", "conditions", "circumstances", "used")}
        given = {key: value for key, value in state.items() if value}
        return {**self.sheet, "wounds": entrant.wounds, **msgspec.json.decode(msgspec.json.encode(given))}


def leaving(
    table: AnyTable, party: Iterable[AnyFighter], written: Written, rest: bool, sets: Sequence[Override] = ()
) -> list[Member]:
    """These fighters, as they leave the fight that was built from this encounter and these overrides."""
    sheets, members = sheets_of(written, sets), list(party)
    return [
        member(table, each, _own_sheet(each, sheet, members, written), rest, patches)
        for each in members
        for sheet, patches in [sheets[each.index]]
    ]


def sheets_of(written: Written, sets: Sequence[Override]) -> list[tuple[Written, list[Any]]]:
    """For each entrant: its keys, and the tables of changes that the overrides make to them."""
    if not sets:
        return [(sheet, []) for sheet in fighters(written)]
    rules = rules_in_force(keyed(written, KEYS), [each for each in sets if each.of_rules])
    found = patched(tidied(written)["fighters"], rules, [each for each in sets if not each.of_rules])
    return [({k: v for k, v in tidied(sheet).items() if k != "count"}, patches) for sheet, patches in found]


def _own_sheet(fighter: AnyFighter, sheet: Written, party: list[AnyFighter], written: Written) -> Written:
    """Its keys without those of the scene, and with its health as it was rolled."""
    own = {key: value for key, value in sheet.items() if key not in _OF_ONE_SCENE}
    if health_dice(sheet, written):
        own["health"] = fighter.full_health
    if (morale := fighter.morale) and morale.leader not in ("", *(each.name for each in party)):
        tests = {key: value for key in ("losses", "health") if (value := getattr(morale, key)) is not None}
        own.pop("morale", None)
        own |= {"morale": tests | {"nerve": morale.nerve}} if tests else {}
    return own


def member(
    table: AnyTable, fighter: AnyFighter, sheet: Written, rest: bool, patches: Sequence[Any] = ()
) -> Member:
    """The one rule of what lasts, for the table and for a forecast of an evening."""
    system, index = table.fight.system, fighter.index
    conditions = []
    for name, rule in table.conditions.items():
        if rule.lasting and fighter.is_under(name):
            rounds = fighter.status.conditions.get(name, Duration()).left
            # A game's injury that was only for a few rounds is over by then. A poison is always timed.
            if not (rounds and not rule.rounds and name in system.conditions):
                conditions.append(StartingCondition(name, rounds or None))
    flags = fighter.status.circumstances
    changes = system.carry(fighter)
    supplies = {key: value for key, value in changes.items() if value is not None and (value or key in sheet)}
    dead = table.to_raise(fighter) is None or any(each.name == DEAD for each in conditions)
    wounds = 0 if rest and not dead else max(0, fighter.full_health - table.health[index])
    entrant = structs.replace(
        table.fight.entrants[index],
        wounds=wounds,
        nonlethal=min(wounds, table.nonlethal[index]),
        conditions=tuple(conditions),
        circumstances=tuple(
            each.name for each in system.circumstances if each.lasting and each.name in flags
        ),
        used=_spent(fighter, rest and not dead),
        **_OF_ONE_SCENE,
    )
    left_behind = (*_OF_ONE_FIGHT, *changes)
    others = {key: value for key, value in sheet.items() if key not in left_behind}
    lasting = [each for each in patches if tidied(each).keys().isdisjoint((*left_behind, *_OF_ONE_SCENE))]
    return Member(index, entrant, {**others, **supplies, "name": fighter.name}, supplies, lasting, dead)


def _spent(fighter: AnyFighter, rest: bool) -> dict[str, int]:
    """The uses that are still gone by the next fight."""
    powers = fighter.powers
    gone = (name for name in fighter.status.powers_used if name in powers and not powers[name].recharge)
    return dict(Counter(name for name in gone if powers[name].consumable or not rest))


def account(table: AnyTable, member: Member) -> str:
    """For the GM: what one who is leaving this table keeps, and what it leaves behind."""
    fighter, entrant = table.fighters[member.index], member.entrant
    points = fighter.full_health - entrant.wounds
    word = table.fight.system.wound_words(fighter.sheet, points, entrant.nonlethal)
    kept = [f"{points} of {fighter.full_health} health{f' ({word})' if word else ''}"]
    for each in entrant.conditions:
        time = f" for {counted(each.rounds, table.conditions[each.name].clock)}" if each.rounds else ""
        kept.append(spoken(each.name) + time)
    kept += map(spoken, entrant.circumstances)
    kept += [f"{spoken(key)}: {value} left" for key, value in member.supplies.items() if type(value) is int]
    kept += [
        f"{spoken(name)}: {max(0, fighter.uses(name) - gone)} left" for name, gone in entrant.used.items()
    ]
    lasting = {each.name for each in entrant.conditions}
    over = [name for name in table.conditions if fighter.is_under(name) and name not in lasting]
    # What lasts may bring more with it, as a broken leg keeps a fighter prone.
    entering = PlayedTable(structs.replace(table.fight, entrants=(entrant,))).fighters[0]
    kept += [spoken(name) for name in over if entering.is_under(name)]
    left = [spoken(name) for name in over if not entering.is_under(name)]
    left += [spoken(name) for name in fighter.status.circumstances if name not in entrant.circumstances]
    return f"{fighter} keeps: {', '.join(kept)}." + (f" Left behind: {listed(left)}." if left else "")
