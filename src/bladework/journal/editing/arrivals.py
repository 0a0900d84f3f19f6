"""Fighters who join a fight under way."""

import re
from itertools import count

from msgspec import structs

from bladework.encounter.building import check_place, check_side, entrants_of, map_of, with_names_spelled
from bladework.encounter.carried_rules import with_inventions
from bladework.encounter.written import Written, health_dice, house_rules, tidied, with_fighters
from bladework.encounter.written import fighters as one_by_one
from bladework.engine import BadInput, Fight, limits, listed, slug
from bladework.engine.fight import Entrant
from bladework.engine.grid.board import board_of
from bladework.engine.log import Entry
from bladework.journal import actions
from bladework.journal.editing import map_edits
from bladework.journal.editing.edits import index_of
from bladework.journal.records import Handling
from bladework.journal.runner import Runner
from bladework.journal.setups import within_limits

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
    fight, fighters, model = runner.fight, one_by_one(written), None
    if edit.copy is not None and edit.fighter is None:
        model = index_of(fight, edit.copy)
        added = [
            {key: value for key, value in fighters[model].items() if key not in (*_FRESH, "at", "facing")}
        ]
        dice = health_dice(added[0], written)
        newcomers = [
            structs.replace(fight.entrants[model], health_dice=dice, facing=None, formerly=None, **_FRESH)
        ]
    elif edit.fighter is not None and edit.copy is None:
        rules = house_rules(written := with_inventions(written, edit.rules))
        newcomers = entrants_of(edit.fighter, rules)
        fight = within_limits(rules.added_to(fight))
        added = one_by_one({"fighters": [edit.fighter]})
        check_side(newcomers[0].side, fight, written)
        check_place(edit.fighter, rules, runner.table.mapped)
    else:
        raise BadInput("give either a `fighter` to add, or the one to `copy`.")
    if len(fight.entrants) + len(newcomers) > limits.FIGHTERS:
        raise BadInput(f"that passes the limit of {limits.FIGHTERS} fighters.")
    entrants, seats = list(fight.entrants), list(runner.seats)
    for newcomer, fighter in zip(newcomers, added, strict=True):
        entrants.append(_named_apart(newcomer, entrants))
        fighters.append({**fighter, "name": entrants[-1].name})
        seats.append(_handling(runner, entrants[-1], edit.hidden or newcomer.hidden))
    first = len(fight.entrants)
    entrants[first:] = [_in_time(with_names_spelled(each, entrants), runner) for each in entrants[first:]]
    if runner.table.mapped or edit.square:
        entrants[first:] = [structs.replace(each, hidden=seats[first].hidden) for each in entrants[first:]]
        at = edit.square or added[0].get("at")
        entrants[first:] = map_edits.newcomers_placed(runner, entrants[first:], at, model)
        fighters[first:] = _with_squares(runner, written, fighters[first:], entrants[first:], bool(at))
    fight = structs.replace(fight, entrants=tuple(entrants)).with_rolled_health(runner.seed)
    return _bring_in(runner, fight, seats), with_fighters(written, fighters)


def _with_squares(
    runner: Runner, written: Written, sheets: list[Written], newcomers: list[Entrant], chosen: bool
) -> list[Written]:
    """The encounter as written must still start, so it has the nearest square that was free then."""
    sheets = [{key: value for key, value in each.items() if key != "at"} for each in sheets]
    first_map, grid = map_of(tidied(written), house_rules(written)), runner.table.grid
    if chosen and first_map:
        board, taken = board_of(first_map.rows), 0
        for each in runner.fight.entrants:
            taken |= board.body(each.position, grid.rules.footprint(each.sheet))
        square = map_edits.nearest_free(
            board, taken, newcomers[0].position, grid.rules.footprint(newcomers[0].sheet)
        )
        sheets[0] |= {} if square is None else {"at": board.name(square)}
    return sheets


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


def _handling(runner: Runner, newcomer: Entrant, hidden: bool) -> Handling:
    """A newcomer is run as its side is."""
    fellows = zip(runner.fight.entrants, runner.seats, strict=False)
    model = next((seat for entrant, seat in fellows if entrant.side == newcomer.side), Handling())
    return Handling(model.decides, model.rolls, hidden)


def _bring_in(runner: Runner, fight: Fight, seats: list[Handling]) -> str:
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
