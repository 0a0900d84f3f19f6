"""What the GM does to a fight between its steps. Each change here is made inside `amend`."""

from collections.abc import Callable, Mapping

from bladework.engine.errors import BadInput
from bladework.engine.fighter import AnyFighter
from bladework.engine.grid.bearings import bearing
from bladework.engine.grid.items import lay_item
from bladework.engine.powers.pending import Task
from bladework.engine.table import AnyTable


def amend(table: AnyTable, change: Callable[[], None]) -> None:
    """Make a change as a step of its own, and have the game mend what it upsets.

    Whoever the change fells is out at once, even where a blow would have let it strike back.
    """

    def step(_: AnyTable) -> None:
        system = table.fight.system
        table.result = None
        before = [(fighter.band, fighter.beaten) for fighter in table.fighters]
        change()
        for fighter, (band, beaten) in zip(table.fighters, before, strict=True):
            table.reband(fighter)
            if fighter.band != band:
                system.band_changed(table, fighter, band)
            if fighter.beaten != beaten:
                table.notice(fighter)
        system.repair(table)

    table.step(step)


def change_health(table: AnyTable, fighter: AnyFighter, by: int, nonlethal: bool = False) -> None:
    """Unlike healing, this can raise the dead."""
    index = fighter.index
    table.health[index] += by
    bruises = table.nonlethal[index] + (max(0, -by) if nonlethal else 0)
    table.nonlethal[index] = max(0, min(bruises, fighter.full_health - table.health[index]))


def refit(table: AnyTable, fighter: AnyFighter, was: AnyFighter) -> None:
    """The table has been laid with a changed fighter, who `was` this on the last one."""
    system, index = table.fight.system, fighter.index
    if table.mapped and fighter.footprint != was.footprint:
        _make_room(table, fighter)
    if fighter.sheet != was.sheet or fighter.routine != was.routine:
        system.refit(table, fighter, was.sheet)
    if fighter.morale != was.morale and not (fighter.morale and was.morale):
        fighter.status.morale_tested = False
    lost = was.powers.keys() - fighter.powers.keys()
    unfired = (Task.FIRE, Task.FIRE_IF_FELLED, Task.RECHARGE)
    table.pending = [
        each
        for each in table.pending
        if not (each.who == index and each.name in lost and each.task in unfired)
    ]
    if fighter.side != was.side:
        for other in table.fighters:
            if other.side == fighter.side and other is not fighter:
                _stand_down(table, fighter, other)
                _stand_down(table, other, fighter)
    if fighter.band != was.band:
        system.band_changed(table, fighter, was.band)
    if fighter.beaten != was.beaten:
        table.notice(fighter)


def _make_room(table: AnyTable, fighter: AnyFighter) -> None:
    """One who has grown into a wall, or off the map, shifts. Sharing a square is settled as the step ends."""
    grid, board, here = table.grid, table.grid.board, fighter.status.position
    free = board.fitting(board.open, fighter.footprint)
    nearest = next((each & free for each in board.steps(1 << here, board.inside) if each & free), 0)
    if not nearest:
        raise BadInput(f"{fighter}: size: there is no room on the map for one so large.")
    move(table, fighter, nearest.bit_length() - 1)
    grid.forget()
    grid.rejoin(fighter)


def _stand_down(table: AnyTable, fighter: AnyFighter, ally: AnyFighter) -> None:
    """A power that has been set going lands, but none fires or attacks on account of the old quarrel."""
    quarrel = (Task.ATTACK, Task.FIRE, Task.FIRE_IF_FELLED)
    table.pending = [
        each
        for each in table.pending
        if not (each.task in quarrel and each.who == fighter.index and ally.index in each.targets)
    ]
    fighter.status.beset_by = tuple(each for each in fighter.status.beset_by if each != ally.index)
    table.fight.system.stand_down(table, fighter, ally)


def change_uses(table: AnyTable, fighter: AnyFighter, more_gone: Mapping[str, int]) -> None:
    """No power is left with more uses gone than it has, nor waits to recharge with none gone."""
    used = fighter.status.powers_used
    gone = {name: used.count(name) + more_gone.get(name, 0) for name in sorted(fighter.powers)}
    used = tuple(name for name, count in gone.items() for _ in range(min(count, fighter.uses(name))))
    fighter.status.powers_used = used
    table.pending = [
        each
        for each in table.pending
        if (each.task, each.who) != (Task.RECHARGE, fighter.index) or each.name in used
    ]


def remove(table: AnyTable, fighter: AnyFighter) -> None:
    """The rules see a removed fighter as fallen."""
    index, fighter.status.removed = fighter.index, True
    table.health[index] = min(table.health[index], table.thresholds[index][-1])
    table.reband(fighter)
    table.notice(fighter)
    table.forget(fighter)


def move(table: AnyTable, fighter: AnyFighter, position: int) -> None:
    """To so many feet or, on a map, to a square at which it can stand. If another is there, the fighter
    ends in the nearest free one."""
    if position != fighter.status.position:
        fighter.status.position = position
        if table.mapped:
            table.grid.forget()
            table.grid.rejoin(fighter)
        table.fight.system.displaced(table, fighter)


def conceal(table: AnyTable, fighter: AnyFighter, hidden: bool) -> None:
    """On a map, hide a fighter from the players or reveal it. Those in sight who face it turn away."""
    fighter.status.hidden, centre = hidden, table.grid.walking.centre
    for foe in table.foes(fighter):
        status, written = foe.status, table.fight.entrants[foe.index].facing
        seen = (
            each for each in table.foes(foe) if table.round and not (each.status.hidden or each.status.out)
        )
        faces, *faces_others = (
            bearing(centre(foe), centre(each)) == status.facing for each in (fighter, *seen)
        )
        if not hidden:
            status.faces_hidden &= not faces
        elif faces and not (status.hidden or any(faces_others) or status.facing == written):
            look_away(table, foe)


def look_away(table: AnyTable, fighter: AnyFighter) -> None:
    """Face the nearest foe in the players' sight or, with none, as at the start."""
    fighter.status.facing = table.fight.entrants[fighter.index].facing or 0
    table.grid.face_the_foe(fighter)


def redraw(table: AnyTable) -> None:
    """The table has been laid on a changed map. Anyone who is now in a wall or a drop steps clear, and
    the fallen and dropped items are shifted."""
    grid, board = table.grid, table.grid.board
    for fighter in table.fighters:
        if grid.walking.body(fighter) & ~board.open:
            table.fight.system.displaced(table, fighter)
            grid.rejoin(fighter)
            if fighter.status.out or grid.rules.tangled(table, fighter):
                clear = grid.walking.nearest_free(fighter, 0, grid.walking.centre(fighter))
                grid.put(fighter, fighter.status.position if clear is None else clear)
        for item, square in fighter.status.lying:
            around = (each & board.open for each in board.steps(1 << square, board.inside))
            if nearest := next(filter(None, around), 0):
                lay_item(fighter, item, nearest.bit_length() - 1)
