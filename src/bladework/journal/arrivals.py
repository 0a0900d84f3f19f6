"""Fighters who join a fight under way."""

import re
from itertools import count

from msgspec import structs

from bladework.encounter.building import check_side, entrants_of
from bladework.engine import BadInput, limits, listed, slug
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
        newcomers = [structs.replace(fight.entrants[model], wounds=0, nonlethal=0, conditions=())]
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
    return {key: value for key, value in fighter.items() if key not in ("wounds", "nonlethal", "conditions")}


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
