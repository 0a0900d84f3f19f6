"""Fighters who join a fight under way, and a party that comes to one from the last."""

import re
from itertools import count

from msgspec import structs

from bladework import encounter
from bladework.encounter.building import check_side, entrants_of, system_of
from bladework.engine import BadInput, Fight, limits, listed, slug
from bladework.engine.fight import Entrant
from bladework.engine.log import Entry
from bladework.journal import actions, setups
from bladework.journal.edits import index_of
from bladework.journal.records import Seat
from bladework.journal.runner import Runner
from bladework.journal.setups import Written


def add(runner: Runner, written: Written, edit: actions.Add) -> tuple[str, Written]:
    """Gives what was done, and the encounter with the newcomers written in."""
    fight, fighters = runner.fight, setups.fighters(written)
    if edit.copy is not None and edit.fighter is None:
        model = index_of(fight, edit.copy)
        newcomers = [structs.replace(fight.entrants[model], wounds=0, nonlethal=0)]
        added = [_unhurt(fighters[model])]
    elif edit.fighter is not None and edit.copy is None:
        newcomers = entrants_of(edit.fighter, setups.house_rules(written))
        added = setups.fighters({"fighters": [edit.fighter]})
        check_side(newcomers[0].side, fight, written)
    else:
        raise BadInput("give either a `fighter` to add, or the one to `copy`.")
    if len(fight.entrants) + len(newcomers) > limits.FIGHTERS:
        raise BadInput(f"that passes the limit of {limits.FIGHTERS} fighters.")
    entrants, seats = list(fight.entrants), list(runner.seats)
    for newcomer, fighter in zip(newcomers, added, strict=True):
        entrants.append(_named_apart(newcomer, entrants))
        fighters.append({**fighter, "name": entrants[-1].name})
        seats.append(_seat(runner, entrants[-1], edit.hidden))
    return _bring_in(runner, entrants, seats), setups.with_fighters(written, fighters)


def _unhurt(fighter: Written) -> Written:
    return {key: value for key, value in fighter.items() if key not in ("wounds", "nonlethal")}


def _named_apart(newcomer: Entrant, present: list[Entrant]) -> Entrant:
    """The newcomer under a name of its own, and on a side spelled as the fight spells it."""
    side = next((each.side for each in present if slug(each.side) == slug(newcomer.side)), newcomer.side)
    taken = {slug(name) for each in present for name in (each.name, each.group)}
    if slug(newcomer.name) not in taken:
        return structs.replace(newcomer, side=side)
    group = newcomer.group or re.sub(r" \d+$", "", newcomer.name)
    name = next(name for number in count(2) if slug(name := f"{group} {number}") not in taken)
    return structs.replace(newcomer, name=name, group=group, side=side)


def _seat(runner: Runner, newcomer: Entrant, hidden: bool) -> Seat:
    """A newcomer is run as its side is."""
    fellows = zip(runner.fight.entrants, runner.seats, strict=False)
    model = next((seat for entrant, seat in fellows if entrant.side == newcomer.side), Seat())
    return Seat(model.decides, model.rolls, hidden)


def _bring_in(runner: Runner, entrants: list[Entrant], seats: list[Seat]) -> str:
    first = len(runner.fight.entrants)
    runner.reseat(structs.replace(runner.fight, entrants=tuple(entrants)), seats)
    newcomers = runner.table.fighters[first:]

    def change() -> None:
        runner.table.admit(newcomers)
        if runner.table.steps:
            runner.table.note_equipment(newcomers)

    text = f"The GM adds {listed(newcomers)} to the fight."
    runner.amend(Entry("edit", text, text, tuple(fighter.index for fighter in newcomers)), change)
    return text


def party(runner: Runner) -> list[int]:
    fighters = runner.table.fighters
    return [
        each.index for each in fighters if each.side == runner.party and not runner.seats[each.index].removed
    ]


def wounded_party(runner: Runner, written: Written) -> list[Written]:
    """The party as an encounter file would write it, with its wounds as they stand."""
    fighters, found = setups.fighters(written), []
    for index in party(runner):
        entrant = runner.fight.entrants[index]
        wounds = max(0, runner.fight.system.health(entrant.sheet) - runner.table.health[index])
        found.append({**_unhurt(fighters[index]), "name": entrant.name, "wounds": wounds})
        if nonlethal := min(wounds, runner.table.nonlethal[index]):
            found[-1]["nonlethal"] = nonlethal
    return found


def carried(last: Runner, last_written: Written, written: Written) -> tuple[Fight, Written, str | None]:
    """The next fight with the party in it, wounded, and the party's side there.

    A member whom the new encounter names has the sheet given there. The others bring their own.
    """
    system = last.fight.system
    if system_of(setups.tidied(written)) is not system:
        raise BadInput(f"that party plays {system.title}, so its next encounter must too.")
    members = wounded_party(last, last_written)
    listed_there = setups.tidied(written).get("fighters", [])
    if not isinstance(listed_there, list) or not all(isinstance(each, dict) for each in listed_there):
        raise BadInput("fighters: expected a list of tables.")
    named = {slug(str(setups.tidied(each).get("name"))) for each in listed_there}
    absent = [
        _unhurt(member)
        for index, member in zip(party(last), members, strict=True)
        if not named & {slug(member["name"]), slug(last.fight.entrants[index].group)}
    ]
    written = setups.with_fighters(written, [*absent, *listed_there])
    fight, side = encounter.build(written), None
    places = {slug(entrant.name): place for place, entrant in enumerate(fight.entrants)}
    for member in members:
        if (place := places.get(slug(member["name"]))) is not None:
            fight = fight.with_entrant(place, wounds=member["wounds"], nonlethal=member.get("nonlethal", 0))
            side = side or fight.entrants[place].side
    return fight, written, side
