"""What a click on the map would do, shown before it is made: the walk, the odds, and who would be caught."""

import re
from contextlib import suppress

from msgspec import Struct, structs

from bladework.engine import SQUARE, Asks, BadInput, Kind
from bladework.engine.fighter import AnyFighter
from bladework.engine.grid.board import each_square, in_squares
from bladework.engine.grid.sight import ring
from bladework.engine.ground import NO_WAY
from bladework.engine.powers.using import caught, is_aimed_area, spreads_from_user
from bladework.engine.questions import ChoiceQuestion
from bladework.journal.actions import Choose
from bladework.journal.advising.prices import Price, prices
from bladework.journal.editing import edits
from bladework.journal.live import Standing
from bladework.journal.reach import Approach, Reach, Walk, approaches, path_to, reach
from bladework.journal.runner import Runner
from bladework.web.pages.battle import cell_of
from bladework.web.pages.terrain import UNIT, Cell

Point = tuple[int, int]


class Preview(Struct, frozen=True, kw_only=True):
    """It has an `action`, or else perhaps a `reason` that there is none."""

    targets: list[int] = []
    """All whom the picked maneuver reaches."""
    action: Choose | None = None
    reason: str = ""
    label: str = ""
    path: list[Point] = []
    radius: int = 0
    """Of the actor's token."""
    feet: int = 0
    closing: bool = False
    """The path is the whole way to the foe, which may take more than this move."""
    arc: str = ""
    toward: Point | None = None
    price: Price | None = None
    area: list[Cell] = []
    caught: list[int] = []
    takers: list[str] = []
    """The options that can be given this target."""


def preview(standing: Standing, picked: str | None, fighter: int | None, square: str | None) -> Preview:
    """`picked` is an option of the waiting question, other than its default."""
    runner, asked = standing.runner, standing.runner.question
    if not (isinstance(asked, ChoiceQuestion) and (found := reach(runner, picked))):
        return Preview()
    if fighter is not None:
        target = runner.table.fighters[edits.index_of(standing.fight, fighter)]
        shown = _on_fighter(standing, asked, found, picked, target)
    elif square or (square := _square_of(asked, picked or runner.default())):
        shown = _to_square(runner, found, square)
    else:
        shown = _with_area(Preview(), runner, found.who, picked or runner.default(), None)
    return structs.replace(shown, targets=[each.fighter for each in found.targets])


def _square_of(asked: ChoiceQuestion, picked: str | None) -> str | None:
    """An intent's label ends with the square that it comes to."""
    label = next((each.label for each in asked.options if each.key == picked), "")
    named = re.search(r"\(([A-Z]+\d+)\)$", label) if asked.asks is Asks.DETAIL else None
    return named[1] if named else None


def _to_square(runner: Runner, found: Reach, square: str) -> Preview:
    if square not in found.squares:
        return Preview()
    shown = Preview(action=Choose(square=square), label=f"Move to {square}")
    return _with_walk(shown, runner, found.who, path_to(runner, square))


def _on_fighter(
    standing: Standing, asked: ChoiceQuestion, found: Reach, picked: str | None, target: AnyFighter
) -> Preview:
    runner, fight, actor = standing.runner, standing.fight, standing.runner.table.fighters[found.who]
    labels = {each.key: each.label for each in asked.options if not each.reason}
    acting, close = asked.asks is Asks.ACTION, runner.table.grid.rules.close
    maneuver, walk = (
        found.maneuver,
        next((each for each in found.targets if each.fighter == target.index), None),
    )
    if acting and not picked and (default := runner.default() or "") in fight.powers:
        usual = approaches(runner, found.who, default).get(target.index)
        maneuver, walk = (default, usual) if isinstance(usual, Approach) else (maneuver, walk)
    hostile = target.side != actor.side and target.fighting
    if acting and not walk and hostile and close in labels and picked in (None, close):
        maneuver = close
    elif not (walk and maneuver):
        why = approaches(runner, found.who, maneuver).get(target.index) if maneuver and hostile else ""
        return Preview(reason=why if why and isinstance(why, str) else "out of reach" * hostile)
    option = maneuver if acting else next(each.key for each in asked.options if each.fighter == target.index)
    shown = Preview(
        action=Choose(option, target=target.index if acting else None),
        label=labels[maneuver].partition(" (")[0] if acting else maneuver,
        toward=_centre(runner, target, runner.table.grid.where(target)),
        takers=[each for each in labels if acting and hostile and _takes_a_foe(runner, each)],
    )
    if maneuver == close or not walk:
        return _closing(shown, runner, actor, target)
    with suppress(BadInput):
        priced = prices(standing, target.index if hostile else None, only=option).options
        shown = structs.replace(
            shown, price=next((each for each in priced if each.target == target.index), None)
        )
    shown = structs.replace(shown, arc=walk.arc if hostile and maneuver not in fight.powers else "")
    return _with_area(_with_walk(shown, runner, found.who, walk), runner, found.who, maneuver, target)


def _takes_a_foe(runner: Runner, option: str) -> bool:
    fight = runner.fight
    if not (maneuver := fight.maneuvers.get(option.split("+")[0])):
        return False
    if maneuver.kind is Kind.POWER:
        return fight.powers[option].hostile
    return maneuver.kind in (Kind.ACTION, Kind.EXTRA) or option == runner.table.grid.rules.close


def _closing(shown: Preview, runner: Runner, actor: AnyFighter, target: AnyFighter) -> Preview:
    grid = runner.table.grid
    if (feet := grid.way(actor, target, SQUARE)) == NO_WAY:
        return shown
    path = grid.walking.path(actor, grid.route(actor, target, feet, SQUARE))
    walk = Walk(tuple(map(grid.board.name, path)), feet)
    return structs.replace(_with_walk(shown, runner, actor.index, walk), closing=True)


def _with_walk(shown: Preview, runner: Runner, who: int, walk: Walk) -> Preview:
    actor = runner.table.fighters[who]
    path = [_centre(runner, actor, each) for each in walk.path]
    return structs.replace(shown, path=path, feet=walk.feet, radius=UNIT * actor.footprint // 2 - 4)


def _with_area(
    shown: Preview, runner: Runner, who: int, name: str | None, target: AnyFighter | None
) -> Preview:
    table, actor = runner.table, runner.table.fighters[who]
    if not (power := runner.fight.powers.get(name or "")):
        return shown
    centre = actor if spreads_from_user(table, power) else target if is_aimed_area(power) else None
    if centre is None:
        return shown
    board, at = table.grid.board, centre.status.position
    squares = ring(board, at, centre.footprint, 1, in_squares(power.radius)) | board.body(
        at, centre.footprint
    )
    return structs.replace(
        shown,
        area=[(board.x[each], board.y[each]) for each in each_square(squares & ~board.walls)],
        caught=[each.index for each in caught(table, actor, power, centre)],
    )


def _centre(runner: Runner, fighter: AnyFighter, square: str) -> Point:
    x, y = cell_of(runner.table.grid.board, square)
    return UNIT * x + UNIT * fighter.footprint // 2, UNIT * y + UNIT * fighter.footprint // 2
