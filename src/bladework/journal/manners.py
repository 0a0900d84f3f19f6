"""How the program plays a side at the table: plainly, sensibly or ruthlessly.

A ruthless side's plan is looked for in the background, and is taken up by the first act after it is found.
It is then part of the fight's setup, so the fight reopens and undoes the same whatever a search would find.
"""

from concurrent import futures

from msgspec import Struct, structs

from bladework.analysis.plans.orders import with_plan
from bladework.analysis.tactics import Team
from bladework.engine import find
from bladework.engine.fight import Moment
from bladework.engine.log import Entry
from bladework.journal.advising import planning
from bladework.journal.records import Manner, Playing
from bladework.journal.runner import Runner

_TACTICS: dict[Manner, str] = {"plainly": "plain", "sensibly": "default", "ruthlessly": "default"}


class SideTactics(Struct, frozen=True):
    """How the program plays one side."""

    plays: Manner | None
    """Null while any of its fighters has other tactics from the encounter."""
    planning: bool = False
    """A plan is being looked for."""
    plan: tuple[str, ...] = ()


def shown(runner: Runner) -> dict[str, SideTactics]:
    found = {}
    for side in runner.fight.sides:
        if playing := runner.playing.get(side):
            found[side] = SideTactics(playing.manner, playing.asked is not None, playing.plan)
        else:
            own = {runner.fight.entrants[index].tactics for index in _team(runner, side)}
            found[side] = SideTactics(next((each for each in _TACTICS if own == {_TACTICS[each]}), None))
    return found


def set_manner(runner: Runner, side: str, manner: Manner) -> str:
    side = find(side, runner.fight.sides, "side")
    _retrain(runner, _team(runner, side), manner)
    runner.playing[side] = Playing(manner, runner.steps if manner == "ruthlessly" else None)
    text = f"The program plays {side} {manner}."
    runner.write(Entry("edit", text))
    return text


def welcome(runner: Runner, first: int) -> None:
    """The fighters from `first` on have just joined. They play as their side does, and any plan is stale."""
    for side, playing in runner.playing.items():
        newcomers = (index for index in _team(runner, side) if index >= first)
        # A copy has its model's part of the plan, and keeps it meanwhile.
        _retrain(runner, tuple(at for at in newcomers if not runner.fight.entrants[at].plan), playing.manner)
        if playing.manner == "ruthlessly":
            runner.playing[side] = structs.replace(playing, asked=runner.steps)


def change_sides(runner: Runner, index: int) -> None:
    """The fighter has just gone over. It plays as its new side does, and any plan is stale."""
    runner.playing = {side: each for side, each in runner.playing.items() if side in runner.fight.sides}
    runner.seat(runner.fight.with_entrant(index, plan=()))
    if playing := runner.playing.get(runner.fight.entrants[index].side):
        _retrain(runner, (index,), playing.manner)
    welcome(runner, len(runner.fight.entrants))


def take_up_plans(runner: Runner, wait: bool = False) -> bool:
    """Start any search that is wanted, and say whether one has ended and changed the fight's setup."""
    changed = False
    for side, playing in runner.playing.items():
        if playing.asked is None or runner.state.result:
            continue
        team = _team(runner, side)
        search = planning.search(runner.fight, team, Moment(runner.state), runner.seed, playing.asked)
        futures.wait([search], None if wait else 0)
        if not search.done() or search.cancelled():
            continue
        if search.exception():
            runner.playing[side] = Playing("sensibly")
            runner.write(Entry("edit", f"The search for a plan was cut short, so {side} plays sensibly."))
            continue
        found, orders = search.result()
        runner.seat(with_plan(runner.fight, team, orders))
        said = tuple(rule.text for rule in found.rules)
        runner.playing[side], changed = Playing(playing.manner, plan=said), True
        text = " ".join([f"The plan for {side}:", *said])
        runner.write(
            Entry("edit", text if said else f"No plan was found for {side} that beats sensible play.")
        )
    return changed


def _team(runner: Runner, side: str) -> Team:
    return tuple(index for index, each in enumerate(runner.fight.entrants) if each.side == side)


def _retrain(runner: Runner, team: Team, manner: Manner) -> None:
    entrants = list(runner.fight.entrants)
    for index in team:
        entrants[index] = structs.replace(entrants[index], tactics=_TACTICS[manner], plan=())
    runner.seat(structs.replace(runner.fight, entrants=tuple(entrants)))
