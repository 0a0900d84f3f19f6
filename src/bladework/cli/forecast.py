"""`bladework forecast`."""

from __future__ import annotations

import os
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TypedDict

import typer
from msgspec import structs

from bladework.analysis import forecast as analysis
from bladework.analysis.forecast import BUDGET, MOST_FIGHTS, Forecast
from bladework.campaign.reading import read_marked
from bladework.cli import completion
from bladework.cli.common import Json, Seed, Sets, emit, load_or_resume, saved_fight, say, warn
from bladework.cli.forecast_display import show, show_evening
from bladework.cli.kept_files import is_kept_evening
from bladework.cli.progress import progress_bar
from bladework.encounter.borrowing import unmarked
from bladework.encounter.text import Warn
from bladework.engine.errors import BadInput, within
from bladework.engine.figures import counted
from bladework.engine.log import end_entry
from bladework.engine.names import listed
from bladework.report.estimate import Method

if TYPE_CHECKING:
    from bladework.analysis.evening.stages import Encounter
    from bladework.campaign.evenings import Ahead

Files = Annotated[
    list[str],
    typer.Argument(
        metavar="FILE...",
        help="An encounter file, a bundled example's name or a saved fight's id. Several are one evening.",
        autocompletion=completion.files,
    ),
]
Rest = Annotated[bool, typer.Option("--rest", help="In an evening, the party rests between its fights.")]
MethodOption = Annotated[
    Method | None, typer.Option(help="Insist on one method. It is picked for you otherwise.")
]
Budget = Annotated[int, typer.Option(help="The work allowed, in steps of the rules.", min=1, max=10**9)]
Fights = Annotated[
    int | None,
    typer.Option(help="How many fights or evenings to play, if it samples.", min=1, max=MOST_FIGHTS),
]
Jobs = Annotated[int | None, typer.Option(help="Cores to sample on; all of them by default.", min=1, max=512)]

INTERRUPTED = 130


def forecast(
    files: Files,
    rest: Rest = False,
    method: MethodOption = None,
    fights: Fights = None,
    seed: Seed = 0,
    jobs: Jobs = None,
    budget: Budget = BUDGET,
    sets: Sets = None,
    json: Json = False,
) -> None:
    """Say who wins, how long it takes and what it costs."""
    work = _Work(fights=fights, seed=seed or 0, jobs=jobs or -1, budget=budget)
    if len(files) > 1 or is_kept_evening(files[0]):
        if method == "exact":
            raise BadInput("an evening of several fights cannot be solved exactly. Sample it instead.")
        found = _evening(files, rest, sets or [], work, json)
    elif rest:
        raise BadInput("--rest is for between the fights of an evening. Name two files or more.")
    else:
        found = _one(files[0], method, sets, work, json)
    if json:
        emit(found)
    if found.interrupted:
        raise typer.Exit(INTERRUPTED)


class _Work(TypedDict):
    fights: int | None
    seed: int
    jobs: int
    budget: int


def _one(source: str, method: Method | None, sets: list[str] | None, work: _Work, quiet: bool) -> Forecast:
    fight, start = load_or_resume(source, sets)
    if start and (result := start.state.result):
        onward = " If the party won, name its next fight's file after the id to forecast that."
        raise BadInput(f"{source} is over. {end_entry(result, start.state.round).text}{onward}")
    with progress_bar("Forecasting") as progress:
        found = analysis.forecast(fight, start=start, method=method, progress=progress, **work)
    if not quiet:
        under_way = f", from round {start.state.round}" if start and start.state.round else ""
        say(f"{fight.title or source} ({fight.system.title}){under_way}", "bold")
        show(fight, found)
    return found


def _evening(sources: list[str], rest: bool, sets: list[str], work: _Work, quiet: bool) -> Forecast:
    from bladework.analysis.evening import forecast_evening
    from bladework.analysis.evening.stages import check_length

    check_length(len(sources))
    rests: bool | list[bool] = rest
    if len(sources) == 1:
        ahead = _kept_evening(Path(os.path.realpath(sources[0])))
        encounters, sources, rests = ahead.encounters, ahead.names, rest or ahead.rests
    else:
        # A file that is given twice warns once.
        tell = cache(warn)
        encounters = [_encounter(source, tell, first=not at) for at, source in enumerate(sources)]
    with progress_bar("Forecasting") as progress:
        found = forecast_evening(encounters, rest=rests, sets=sets, names=sources, progress=progress, **work)
    if not quiet:
        say(f"An evening of {counted(len(sources), 'fight')} for {found.party}", "bold")
        show_evening(found)
    return found


def _kept_evening(path: Path) -> Ahead:
    from bladework.campaign import evenings
    from bladework.campaign.folder import Campaign
    from bladework.journal.library import Library

    campaign = Campaign(Library(path.parent.parent / "fights"))
    with within(path.name):
        plan = evenings.programme(campaign, campaign.evenings.open(path.stem))
        ahead = evenings.ahead(campaign, plan)
    if done := [each.title for each in plan.fights if each.state == "done"]:
        warn(f"These fights are done, and are left out: {listed(done)}.")
    if any(each.worn or each.state for each in ahead.party.members):
        warn(ahead.party.account())
    return ahead


def _encounter(source: str, warn: Warn, first: bool) -> Encounter:
    from bladework.analysis.evening import Begun

    if not (saved := saved_fight(source)):
        return unmarked(read_marked(source, warn, worn=first))
    return Begun(structs.replace(saved.fight, party=saved.runner.party), saved.written, saved.runner.moment())
