"""Fighters who join a fight under way."""

import re
from itertools import count

from msgspec import structs

from bladework.encounter.building import check_side, entrants_of, with_names_spelled
from bladework.engine import BadInput, Fight, limits, listed, slug
from bladework.engine.fight import Entrant
from bladework.engine.log import Entry
from bladework.journal import actions, setups
from bladework.journal.edits import index_of
from bladework.journal.records import Seat
from bladework.journal.runner import Runner
from bladework.journal.setups import Written, within_limits

_FRESH: Written = {
    "wounds": 0,
    "nonlethal": 0,
    "conditions": (),
    "used": {},
    "arrives": 1,
    "surprised": False,
    "hidden": False,
}
"""What a copy does not take from its model."""


def add(runner: Runner, written: Written, edit: actions.Add) -> tuple[str, Written]:
    """Gives what was done, and the encounter with the newcomers written in."""
    fight, fighters = runner.fight, setups.fighters(written)
    if edit.copy is not None and edit.fighter is None:
        model = index_of(fight, edit.copy)
        added = [{key: value for key, value in fighters[model].items() if key not in _FRESH}]
        dice = setups.health_dice(added[0], written)
        newcomers = [structs.replace(fight.entrants[model], health_dice=dice, **_FRESH)]
    elif edit.fighter is not None and edit.copy is None:
        rules = setups.house_rules(written)
        newcomers = entrants_of(edit.fighter, rules)
        fight = within_limits(rules.added_to(fight))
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
        seats.append(_seat(runner, entrants[-1], edit.hidden or newcomer.hidden))
    first = len(fight.entrants)
    entrants[first:] = [_in_time(with_names_spelled(each, entrants), runner) for each in entrants[first:]]
    fight = structs.replace(fight, entrants=tuple(entrants)).with_rolled_health(runner.seed)
    return _bring_in(runner, fight, seats), setups.with_fighters(written, fighters)


def _in_time(newcomer: Entrant, runner: Runner) -> Entrant:
    """One whose round has come is here at once."""
    return newcomer if newcomer.arrives > runner.table.round else structs.replace(newcomer, arrives=1)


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


def _bring_in(runner: Runner, fight: Fight, seats: list[Seat]) -> str:
    first = len(runner.fight.entrants)
    runner.reseat(fight, seats)
    newcomers = runner.table.fighters[first:]

    def change() -> None:
        # A save from before there were powers knows the removed only by their seats.
        for fighter, seat in zip(runner.table.fighters, seats, strict=True):
            fighter.status.removed = seat.removed
        runner.table.admit(newcomers)
        if runner.table.steps:
            runner.table.note_equipment(newcomers)

    text = f"The GM adds {listed(newcomers)} to the fight."
    runner.amend(Entry("edit", text, text, tuple(fighter.index for fighter in newcomers)), change)
    return text
