"""Where the fighter who is choosing can go on a map, and whom it can attack.

An attack's walk is found by starting that attack on a spare table, so it is the one that the rules take.
"""

from contextlib import suppress

from msgspec import Struct

from bladework.analysis.attempts import LoneAttempt, Setup
from bladework.engine import SQUARE, Asks, BadInput, Choice, Kind, find
from bladework.engine.fighter import AnyFighter, standing
from bladework.engine.grid.board import each_square, in_squares
from bladework.engine.grid.places import DESTINATION
from bladework.engine.played import PlayedTable
from bladework.engine.powers.using import in_range
from bladework.engine.questions import Answer, ChoiceQuestion, Question, RollQuestion
from bladework.journal.answers import last_answers
from bladework.journal.replay import Replay, Waiting
from bladework.journal.runner import Runner

MOST_STEPS = 20
"""Of one attempt, before its blow."""


class Walk(Struct, frozen=True):
    path: tuple[str, ...]
    """From the fighter's square to the one where it ends. Only its own, if it need not move."""
    feet: int


class Approach(Walk, frozen=True):
    fighter: int
    arc: str
    """The target's `front`, `side` or `rear`, from the end of the path."""


class Reach(Struct, frozen=True):
    who: int
    maneuver: str | None
    """The one that `targets` are for."""
    targets: tuple[Approach, ...]
    move: str | None
    """The option that goes to one of `squares`, unless the square itself is what is asked."""
    squares: dict[str, int]
    """Where it can stop, with the feet to each."""


def reach(runner: Runner, maneuver: str | None = None) -> Reach | None:
    """None unless there is a map, and a maneuver, a target or a square is being chosen."""
    asked, table = runner.question, runner.table
    if not (table.mapped and isinstance(asked, ChoiceQuestion)):
        return None
    if asked.topic == DESTINATION.key:
        return Reach(asked.who, None, (), None, stops(runner, asked.who))
    legal = [each for each in asked.options if not each.reason]
    if asked.asks is Asks.ACTION:
        keys = [each.key for each in legal]
        maneuver = find(maneuver, [each.key for each in asked.options], "maneuver") if maneuver else None
        maneuver = maneuver or usual_attack(runner, asked)
        found = approaches(runner, asked.who, maneuver) if maneuver and maneuver in keys else {}
        targets = tuple(each for each in found.values() if isinstance(each, Approach))
        move = table.grid.rules.move if table.grid.rules.move in keys else None
        return Reach(asked.who, maneuver, targets, move, stops(runner, asked.who) if move else {})
    if not (offered := [table.fighters[each.fighter] for each in legal if each.fighter is not None]):
        return None
    maneuver = runner.aiming or _chosen(runner, asked.who)
    found = approaches(runner, asked.who, maneuver) if asked.topic == "target" else {}
    here = [found.get(each.index) or "" for each in offered]
    targets = tuple(
        walk if isinstance(walk, Approach) else _from_here(table, table.fighters[asked.who], each)
        for each, walk in zip(offered, here, strict=True)
    )
    return Reach(asked.who, maneuver, targets, None, {})


def usual_attack(runner: Runner, asked: ChoiceQuestion) -> str | None:
    """What a click on a foe means: the default if that is an attack, or else the basic one."""
    fight, legal = runner.fight, [each.key for each in asked.options if not each.reason]
    default = runner.default()
    if default and default in fight.maneuvers and fight.maneuvers[default].kind is Kind.ACTION:
        found = approaches(runner, asked.who, default) if default != fight.system.basic_attack else None
        if found is None or any(isinstance(each, Approach) for each in found.values()):
            return default
    return fight.system.basic_attack if fight.system.basic_attack in legal else None


def _chosen(runner: Runner, who: int) -> str:
    """The maneuver whose target is being asked for."""
    fight, fighter = runner.fight, runner.table.fighters[who]
    given = [each.answer.option for each in reversed(runner.pending) if each.subject[0] == who]
    foes = runner.table.foes(fighter)
    given += [fight.system.declared(runner.table, fighter, foe) for foe in foes[:1]]
    given.append(last_answers.last_answer(runner.kept.choices.plans, who, "maneuver"))
    known = (each for each in given if each and each.split("+")[0] in fight.maneuvers)
    return next(known, fight.system.basic_attack)


def stops(runner: Runner, who: int) -> dict[str, int]:
    grid, fighter = runner.table.grid, runner.table.fighters[who]
    move = grid.walking.reach(fighter, in_squares(grid.rules.pace(runner.table, fighter)))
    return {
        grid.board.name(square): cost * SQUARE
        for cost, squares in enumerate(move.costs)
        for square in each_square(squares & move.stops)
    }


def path_to(runner: Runner, name: str) -> Walk:
    """The walk that `move` would take the fighter who is choosing."""
    table = runner.table
    if not table.mapped:
        raise BadInput("this fight has no map.")
    if not isinstance(runner.question, ChoiceQuestion):
        raise BadInput("a path is for the fighter who is choosing, and no choice is waiting.")
    grid, fighter = table.grid, table.fighters[runner.question.who]
    square = grid.board.standing_at(name, fighter.footprint)
    check_free(table, fighter, square)
    route = grid.route_to(fighter, square, grid.rules.pace(table, fighter))
    if route.end != square:
        raise BadInput(f"{fighter} cannot get to {grid.board.name(square)} in this move.")
    return Walk(tuple(map(grid.board.name, grid.walking.path(fighter, route))), route.feet)


def check_free(table: PlayedTable, fighter: AnyFighter, square: int) -> None:
    grid = table.grid
    body = 0 if square == fighter.status.position else grid.board.body(square, fighter.footprint)
    for other in table.fighters:
        if other is not fighter and not other.status.out and (shared := body & grid.walking.body(other)):
            raise BadInput(f"{other} is already at {grid.board.name(min(each_square(shared)))}.")


class _Strikes(Exception):
    pass


def approaches(runner: Runner, who: int, maneuver: str) -> dict[int, Approach | str]:
    """For each possible target, the walk to it or the reason that there is none. Empty for a maneuver that
    cannot be tried on its own."""
    fight, actor = runner.fight, runner.table.fighters[who]
    known = fight.maneuvers.get(maneuver.split("+")[0])
    if maneuver in fight.powers and (not known or known.kind is Kind.POWER):
        near = in_range(runner.table, actor, maneuver)
        return {each.index: "out of range or out of sight" for each in runner.table.fighters} | {
            each.index: _from_here(runner.table, actor, each) for each in near
        }
    if not known or known.kind not in (Kind.ACTION, Kind.EXTRA):
        return {}
    found: dict[int, Approach | str] = {}
    table, barred = None, _barred(runner, who, maneuver)
    for foe in standing(runner.table.foes(actor)):
        if foe.index in barred:
            found[foe.index] = barred[foe.index]
            continue
        try:
            lone = LoneAttempt(fight, actor.name, foe.name, maneuver, Setup())
            table = table or PlayedTable(lone.fight)
            lone.seat(table, runner.state)
            found[foe.index] = _tried(table, lone)
        except BadInput as reason:
            found[foe.index] = str(reason)
    return found


def _barred(runner: Runner, who: int, maneuver: str) -> dict[int, str]:
    """Whom the game would not offer, if it asks for the target next. A lone attempt has the whole of a round,
    of which the fighter may have spent some."""
    if not (isinstance(runner.question, ChoiceQuestion) and runner.question.asks is Asks.ACTION):
        return {}
    table = PlayedTable(
        runner.fight, runner.seed, Replay(runner.seats, runner.pending, Answer(maneuver), True)
    )
    table.restore(runner.state)
    table.steps = runner.table.steps
    with suppress(Waiting, BadInput):
        table.step()
    for choice in (*(each for _, each, _ in table.forced), table.asking):
        if isinstance(choice, Choice) and (choice.who.index, choice.topic.key) == (who, "target"):
            reasons = {each.index: choice.why_not(each) for each in choice.options}
            every = {each.index: reasons.get(each.index, "out of reach") for each in table.fighters}
            return {index: reason for index, reason in every.items() if reason}
    return {}


def _tried(table: PlayedTable, lone: LoneAttempt) -> Approach:
    actor, target = table.fighters[lone.actor], table.fighters[lone.target]

    def until_the_blow(question: Question) -> Answer:
        if (
            isinstance(question, RollQuestion)
            and question.who == actor.index
            and question.against is not None
        ):
            raise _Strikes
        return Answer()

    table.source, table.grid.trails = until_the_blow, []
    path, feet = [actor.status.position], 0
    with suppress(_Strikes):
        table.step(lone.begin)
        for _ in range(MOST_STEPS):
            if table.result or not lone.goes_on(table):
                break
            table.step()
    for walker, squares, gone in table.grid.trails:
        if walker is actor:
            path, feet = path + squares[1:], feet + gone
    arc = table.grid.arc_from(actor, path[-1], target)
    return Approach(tuple(map(table.grid.board.name, path)), feet, target.index, arc)


def _from_here(table: PlayedTable, actor: AnyFighter, target: AnyFighter) -> Approach:
    return Approach((table.grid.where(actor),), 0, target.index, table.grid.arc(actor, target))
