"""Taking a party to its next fight. What lasts goes along, and what belongs to the scene stays behind."""

from collections import Counter
from typing import Any

import msgspec
from msgspec import Struct, structs

from bladework import encounter
from bladework.encounter.building import entrants_of, system_of
from bladework.engine import BadInput, Fight, counted, listed, slug, spoken
from bladework.engine.conditions import Duration, StartingCondition
from bladework.engine.errors import within
from bladework.engine.fight import Entrant
from bladework.engine.fighter import AnyFighter
from bladework.engine.played import PlayedTable
from bladework.engine.system import DEAD
from bladework.journal import setups
from bladework.journal.carried_rules import with_rules_of
from bladework.journal.party_squares import with_party_placed
from bladework.journal.runner import Runner
from bladework.journal.setups import Written

_OF_ONE_FIGHT = ("wounds", "nonlethal", "conditions", "circumstances", "position", "at", "facing", "used")
_OF_ONE_SCENE: Written = {"arrives": 1, "surprised": False, "prefers": "", "hidden": False}


class Member(Struct, frozen=True):
    """One of the party, as it leaves a fight."""

    entrant: Entrant
    """With the wounds, conditions, circumstances and spent uses that it takes along."""
    sheet: Written
    """The rest of its keys, as a file would write them."""
    supplies: Written
    """Those of them that say what it has left."""
    account: str
    """For the GM."""

    def written(self) -> Written:
        entrant = self.entrant
        state = {key: getattr(entrant, key) for key in ("nonlethal", "conditions", "circumstances", "used")}
        given = {key: value for key, value in state.items() if value}
        return {**self.sheet, "wounds": entrant.wounds, **msgspec.json.decode(msgspec.json.encode(given))}


def party(runner: Runner, written: Written, rest: bool = False) -> list[Member]:
    sheets = setups.fighters(written)
    present = (each for each in runner.table.fighters if not runner.seats[each.index].removed)
    members = [each for each in present if each.side == runner.party]
    return [
        _member(runner, each, _own_sheet(each, sheets[each.index], members, written), rest)
        for each in members
    ]


def _own_sheet(fighter: AnyFighter, sheet: Written, party: list[AnyFighter], written: Written) -> Written:
    """Its keys without those of the scene, and with its health as it was rolled."""
    own = {key: value for key, value in sheet.items() if key not in _OF_ONE_SCENE}
    if setups.health_dice(sheet, written):
        own["health"] = fighter.full_health
    if (morale := fighter.morale) and morale.leader not in ("", *(each.name for each in party)):
        tests = {key: value for key in ("losses", "health") if (value := getattr(morale, key)) is not None}
        own.pop("morale", None)
        own |= {"morale": tests | {"nerve": morale.nerve}} if tests else {}
    return own


def _spent(fighter: AnyFighter, rest: bool) -> dict[str, int]:
    """The uses that are still gone by the next fight."""
    powers = fighter.powers
    gone = (name for name in fighter.status.powers_used if name in powers and not powers[name].recharge)
    return dict(Counter(name for name in gone if powers[name].consumable or not rest))


def _member(runner: Runner, fighter: AnyFighter, sheet: Written, rest: bool) -> Member:
    system, table, index = runner.fight.system, runner.table, fighter.index
    conditions, kept, over = [], [], []
    for name, rule in table.conditions.items():
        rounds = fighter.status.conditions.get(name, Duration()).left
        # A game's injury that was only for a few rounds is over by the next fight. A poison is always timed.
        brief = rounds and not rule.rounds and name in system.conditions
        if fighter.is_under(name) and rule.lasting and not brief:
            conditions.append(StartingCondition(name, rounds or None))
            kept.append(spoken(name) + (f" for {counted(rounds, rule.clock)}" if rounds else ""))
        elif fighter.is_under(name):
            over.append(name)
    flags = fighter.status.circumstances
    lasting = tuple(each.name for each in system.circumstances if each.lasting and each.name in flags)
    kept += map(spoken, lasting)

    changes = system.carry(fighter)
    supplies = {key: value for key, value in changes.items() if value is not None and (value or key in sheet)}
    kept += [f"{spoken(key)}: {value} left" for key, value in supplies.items() if type(value) is int]
    dead = table.to_raise(fighter) is None or any(each.name == DEAD for each in conditions)
    points = fighter.full_health if rest and not dead else table.health[index]
    used = _spent(fighter, rest and not dead)
    kept += [f"{spoken(name)}: {max(0, fighter.uses(name) - count)} left" for name, count in used.items()]
    wounds = max(0, fighter.full_health - points)
    nonlethal = min(wounds, table.nonlethal[index])
    word = system.wound_words(fighter.sheet, points, nonlethal)
    health = f"{points} of {fighter.full_health} health{f' ({word})' if word else ''}"
    entrant = structs.replace(
        runner.fight.entrants[index],
        wounds=wounds,
        nonlethal=nonlethal,
        conditions=tuple(conditions),
        circumstances=lasting,
        used=used,
        **_OF_ONE_SCENE,
    )
    # What lasts may bring more with it, as a broken leg keeps a fighter prone.
    entering = PlayedTable(structs.replace(runner.fight, entrants=(entrant,))).fighters[0]
    kept += [spoken(name) for name in over if entering.is_under(name)]
    left = [spoken(name) for name in over if not entering.is_under(name)]
    left += [spoken(name) for name in flags if name not in lasting]
    account = f"{fighter} keeps: {', '.join([health, *kept])}."
    others = {key: value for key, value in sheet.items() if key not in (*_OF_ONE_FIGHT, *changes)}
    return Member(
        entrant,
        {**others, **supplies, "name": fighter.name},
        supplies,
        f"{account} Left behind: {listed(left)}." if left else account,
    )


def next_encounter(runner: Runner, written: Written, title: str, rest: bool = False) -> Written:
    """An encounter with this one's house rules and its party, waiting for foes. Its notes say what lasts."""
    members = party(runner, written, rest)
    shared = {key: value for key, value in setups.tidied(written).items() if key not in ("party", "map")}
    own = {"title": title, "notes": "\n".join(each.account for each in members)}
    return setups.with_fighters(shared | own, [each.written() for each in members])


def carried(
    last: Runner, last_written: Written, written: Written, rest: bool = False
) -> tuple[Fight, Written, list[Member]]:
    """The next fight with the party in it, and its members as they enter it.

    A member whom the new encounter names has the sheet given there. The others bring their own.
    """
    system = last.fight.system
    if system_of(setups.tidied(written)) is not system:
        raise BadInput(f"that party plays {system.title}, so its next encounter must too.")
    members = party(last, last_written, rest)
    listed_there: Any = setups.tidied(written).get("fighters", [])
    if not isinstance(listed_there, list) or not all(isinstance(each, dict) for each in listed_there):
        raise BadInput("fighters: expected a list of tables.")
    named = {_name(setups.tidied(each), last.party) for each in listed_there}
    absent = [each for each in members if not named & {slug(each.entrant.name), slug(each.entrant.group)}]
    written = setups.with_fighters(written, [*(each.sheet for each in absent), *listed_there])
    with within("rules"):
        written = with_rules_of((each.entrant for each in members), last.fight, last_written, written)
    written = with_party_placed(written, last.party)
    fight, entering = encounter.build(written), []
    places = {slug(entrant.name): place for place, entrant in enumerate(fight.entrants)}
    # One who shares a name with some of the new foes has been given a number.
    places |= {slug(each.entrant.name): place for place, each in enumerate(absent)}
    sheets, rules = setups.fighters(written), setups.house_rules(written)
    for member in members:
        if (place := places.get(slug(member.entrant.name))) is None:
            continue
        there, brought = fight.entrants[place], member.entrant
        rolled = {"health": system.health(brought.sheet)} if there.health_dice else {}
        if changes := member.supplies | rolled:
            # The fight after this one takes its sheets from what is written here.
            sheets[place] = sheets[place] | changes
            written = setups.with_fighters(written, sheets)
            fight = fight.with_entrant(
                place, sheet=entrants_of(sheets[place], rules)[0].sheet, health_dice=""
            )
        for condition in brought.conditions:
            rules.powers.condition(condition.name)
        fight = fight.with_entrant(
            place,
            wounds=brought.wounds,
            nonlethal=brought.nonlethal,
            conditions=there.conditions + brought.conditions,
            circumstances=tuple(sorted({*there.circumstances, *brought.circumstances})),
            used=there.used
            | {name: gone for name, gone in brought.used.items() if name in fight.powers_of(there)},
        )
        entering.append(structs.replace(member, entrant=fight.entrants[place]))
    return setups.within_limits(rules.added_to(fight)), written, entering


def _name(fighter: Written, party: str) -> str:
    """A creature with no name of its own is one of the party only if it is on the party's side."""
    with_them = slug(str(fighter.get("side"))) == slug(party)
    return slug(str(fighter.get("name", fighter.get("creature") if with_them else None)))
