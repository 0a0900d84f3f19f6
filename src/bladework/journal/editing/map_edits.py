"""The GM's edits on a map: where a fighter stands, what a square is, and where a newcomer comes in."""

from collections.abc import Collection, Iterable, Sequence

from msgspec import structs

from bladework.encounter.maps import placed
from bladework.encounter.written import Written
from bladework.encounter.written import fighters as one_by_one
from bladework.engine import BadInput, counted, find, listed
from bladework.engine.edits import redraw
from bladework.engine.fight import Entrant, Fight
from bladework.engine.fighter import AnyFighter, standing
from bladework.engine.grid.bearings import FACINGS, straightest
from bladework.engine.grid.board import MARKS, Board, Squares, each_square
from bladework.engine.grid.grid import Grid
from bladework.engine.log import Entry
from bladework.journal import actions
from bladework.journal.reach import check_free
from bladework.journal.records import StatusEdit
from bladework.journal.runner import Runner

MOST_NAMED = 6


def grid_of(runner: Runner) -> Grid:
    if not runner.table.mapped:
        raise BadInput("this fight has no map.")
    return runner.table.grid


def placing(runner: Runner, fighter: AnyFighter, edit: actions.Move) -> StatusEdit:
    board = grid_of(runner).board
    if edit.position is not None or (edit.square is None and edit.facing is None):
        raise BadInput("on a map, give a `square` such as C4, a `facing` such as north, or both.")
    facing = None if edit.facing is None else FACINGS.index(find(edit.facing, FACINGS, "facing"))
    if edit.square is None:
        return StatusEdit(fighter.index, "facing", facing=facing)
    square = board.standing_at(edit.square, fighter.footprint)
    if not fighter.status.out:
        check_free(runner.table, fighter, square)
    return StatusEdit(fighter.index, "square", square=square, facing=facing)


def set_terrain(runner: Runner, edit: actions.SetTerrain) -> str:
    """The fight goes on under a new setup."""
    grid, by_name = grid_of(runner), {name: mark for mark, name in MARKS.items()}
    board = grid.board
    mark = edit.mark if edit.mark in MARKS else by_name[_terrain(edit.mark, by_name)]
    changed = sorted(each_square(_squares(board, edit.squares) & ~board.marked(mark)))
    if not changed:
        raise BadInput(f"that is {MARKS[mark]} already.")
    marks = list(board.marks)
    for square in changed:
        marks[square] = mark
    rows = tuple("".join(marks).split(" "))
    runner.seat(structs.replace(runner.fight, map=structs.replace(grid.map, rows=rows)))
    names = [board.name(each) for each in changed]
    where = listed(names) if len(names) <= MOST_NAMED else counted(len(names), "square")
    text = f"The GM turns {where} into {MARKS[mark]}."
    runner.amend(Entry("edit", text, text), lambda: redraw(runner.table))
    grid = runner.table.grid
    for fighter in runner.table.fighters:
        if grid.walking.body(fighter) & ~grid.board.open:
            raise BadInput(f"that leaves no room on the map for {fighter}, who is at {grid.where(fighter)}.")
    return text


def _terrain(word: str, names: Iterable[str]) -> str:
    """`rough` will do for `rough ground`."""
    names = list(names)
    meant = [name for name in names if word.strip().lower() in name.split()]
    return meant[0] if len(meant) == 1 else find(word, names, "mark")


def _squares(board: Board, names: Iterable[str]) -> Squares:
    """`C4:E6` is the block between two corners."""
    squares = 0
    for name in names:
        corners = [board.square(each) for each in name.split(":", 1)]
        xs, ys = [board.x[each] for each in corners], [board.y[each] for each in corners]
        squares |= board.box(min(xs), min(ys), max(xs), max(ys))
    return squares


def placed_with_hidden(fight: Fight, written: Written, hidden: Collection[int]) -> Fight:
    """The opening as it would be if the encounter said that these are hidden."""
    assert fight.map
    entrants = [structs.replace(each, hidden=at in hidden) for at, each in enumerate(fight.entrants)]
    squares = [each.get("at", "") for each in one_by_one(written)]
    return structs.replace(fight, entrants=tuple(placed(entrants, squares, fight.map, fight.system)))


def newcomers_placed(
    runner: Runner, newcomers: Sequence[Entrant], at: str | None, model: int | None
) -> list[Entrant]:
    """The first takes the square `at`. The rest take the nearest free ones to it or, with no square, to
    their model or to one of their side."""
    grid, table = grid_of(runner), runner.table
    board, side, size = grid.board, newcomers[0].side, grid.rules.footprint(newcomers[0].sheet)
    if at:
        anchor = board.standing_at(at, size)
        for other in standing(table.fighters):
            if shared := grid.walking.body(other) & board.body(anchor, size):
                raise BadInput(f"{other} is already at {board.name(min(each_square(shared)))}.")
    else:
        # A place beside a hidden ally would show the players where that one is.
        unseen = runner.unseen()
        allies = [each for each in table.fighters if each.side == side]
        allies.sort(key=lambda each: (each.index != model, each.index in unseen, bool(each.status.out)))
        if not allies:
            raise BadInput(f"nobody of the side {side} is on the map yet, so give a square, such as C4.")
        anchor = allies[0].status.position
    # One in sight who stood aside for a hidden fighter would give it away, so it is the other who does.
    blocking = [each for each in table.fighters if newcomers[0].hidden or not each.status.hidden]
    taken = _bodies(grid, blocking)
    # The newcomer enters ahead of the unfinished step, in which someone may have moved.
    table.restore(runner.state)
    taken |= 0 if at else _bodies(grid, blocking)
    found = []
    for newcomer in newcomers:
        if (square := nearest_free(board, taken, anchor, size)) is None:
            raise BadInput(f"there is no room left for {newcomer.name} near {board.name(anchor)}.")
        taken |= board.body(square, size)
        found.append(structs.replace(newcomer, position=square))
    return found


def _bodies(grid: Grid, fighters: Iterable[AnyFighter]) -> Squares:
    taken = 0
    for fighter in fighters:
        taken |= 0 if fighter.status.out else grid.walking.body(fighter)
    return taken


def nearest_free(board: Board, taken: Squares, anchor: int, size: int) -> int | None:
    free, centre = board.fitting(board.open & ~taken, size), board.centre(anchor, size)
    nearest = next((each & free for each in board.steps(1 << anchor, board.open) if each & free), 0)
    return straightest(board, nearest, size, centre, centre, 1) if nearest else None
