"""Taking a party to its next fight. What lasts goes along, and what belongs to the scene stays behind."""

from typing import Any

import msgspec
from msgspec import Struct, structs

from bladework import encounter
from bladework.encounter.building import entrants_of, system_of
from bladework.engine import BadInput, Fight, counted, listed, slug, spoken
from bladework.engine.conditions import Duration, StartingCondition
from bladework.engine.fight import Entrant
from bladework.engine.fighter import AnyFighter
from bladework.engine.played import PlayedTable
from bladework.journal import setups
from bladework.journal.runner import Runner
from bladework.journal.setups import Written

_OF_ONE_FIGHT = ("wounds", "nonlethal", "conditions", "circumstances", "position")


class Member(Struct, frozen=True):
    """One of the party, as it leaves a fight."""

    entrant: Entrant
    """With the wounds, conditions and circumstances that it takes along."""
    sheet: Written
    """The rest of its keys, as a file would write them."""
    supplies: Written
    """Those of them that say what it has left."""
    account: str
    """For the GM."""

    def written(self) -> Written:
        entrant = self.entrant
        state = {key: getattr(entrant, key) for key in ("nonlethal", "conditions", "circumstances")}
        given = {key: value for key, value in state.items() if value}
        return {**self.sheet, "wounds": entrant.wounds, **msgspec.json.decode(msgspec.json.encode(given))}


def party(runner: Runner, written: Written) -> list[Member]:
    sheets = setups.fighters(written)
    present = (each for each in runner.table.fighters if not runner.seats[each.index].removed)
    return [_member(runner, each, sheets[each.index]) for each in present if each.side == runner.party]


def _member(runner: Runner, fighter: AnyFighter, sheet: Written) -> Member:
    system, table, index = runner.fight.system, runner.table, fighter.index
    conditions, kept, over = [], [], []
    for name, rule in system.conditions.items():
        rounds = fighter.status.conditions.get(name, Duration()).left
        # An injury that was only for a few rounds is over by the next fight. A poison is always timed.
        if fighter.is_under(name) and rule.lasting and (rule.rounds or not rounds):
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
    wounds = max(0, fighter.full_health - table.health[index])
    nonlethal = min(wounds, table.nonlethal[index])
    word = system.wound_words(fighter.sheet, table.health[index], nonlethal)
    health = f"{table.health[index]} of {fighter.full_health} health{f' ({word})' if word else ''}"
    entrant = structs.replace(
        runner.fight.entrants[index],
        wounds=wounds,
        nonlethal=nonlethal,
        conditions=tuple(conditions),
        circumstances=lasting,
    )
    # What lasts may bring more with it, as a broken leg keeps a fighter prone.
    entering = PlayedTable(structs.replace(runner.fight, entrants=(entrant,))).fighters[0]
    kept += [spoken(name) for name in over if entering.is_under(name)]
    left = [spoken(name) for name in over if not entering.is_under(name)]
    left += [spoken(name) for name in flags if name not in lasting]
    account = f"{fighter} keeps: {', '.join([health, *kept])}."
    rest = {key: value for key, value in sheet.items() if key not in (*_OF_ONE_FIGHT, *changes)}
    return Member(
        entrant,
        {**rest, **supplies, "name": fighter.name},
        supplies,
        f"{account} Left behind: {listed(left)}." if left else account,
    )


def next_encounter(runner: Runner, written: Written, title: str) -> Written:
    """An encounter with this one's house rules and its party, waiting for foes. Its notes say what lasts."""
    members = party(runner, written)
    shared = {key: value for key, value in setups.tidied(written).items() if key != "party"}
    own = {"title": title, "notes": "\n".join(each.account for each in members)}
    return setups.with_fighters(shared | own, [each.written() for each in members])


def carried(last: Runner, last_written: Written, written: Written) -> tuple[Fight, Written, list[Member]]:
    """The next fight with the party in it, and its members as they enter it.

    A member whom the new encounter names has the sheet given there. The others bring their own.
    """
    system = last.fight.system
    if system_of(setups.tidied(written)) is not system:
        raise BadInput(f"that party plays {system.title}, so its next encounter must too.")
    members = party(last, last_written)
    listed_there: Any = setups.tidied(written).get("fighters", [])
    if not isinstance(listed_there, list) or not all(isinstance(each, dict) for each in listed_there):
        raise BadInput("fighters: expected a list of tables.")
    named = {slug(str(setups.tidied(each).get("name"))) for each in listed_there}
    absent = [
        each.sheet for each in members if not named & {slug(each.entrant.name), slug(each.entrant.group)}
    ]
    written = setups.with_fighters(written, [*absent, *listed_there])
    fight, entering = encounter.build(written), []
    places = {slug(entrant.name): place for place, entrant in enumerate(fight.entrants)}
    sheets, rules = setups.fighters(written), setups.house_rules(written)
    for member in members:
        if (place := places.get(slug(member.entrant.name))) is not None:
            there, brought = fight.entrants[place], member.entrant
            if member.supplies:
                # The fight after this one takes its sheets from what is written here.
                sheets[place] = sheets[place] | member.supplies
                written = setups.with_fighters(written, sheets)
                fight = fight.with_entrant(place, sheet=entrants_of(sheets[place], rules)[0].sheet)
            fight = fight.with_entrant(
                place,
                wounds=brought.wounds,
                nonlethal=brought.nonlethal,
                conditions=there.conditions + brought.conditions,
                circumstances=tuple(sorted({*there.circumstances, *brought.circumstances})),
            )
            entering.append(structs.replace(member, entrant=fight.entrants[place]))
    return fight, written, entering
