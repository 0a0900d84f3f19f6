"""`bladework forecast`."""

from typing import Annotated

import typer
from msgspec import UNSET
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn
from rich.text import Text

from bladework.analysis import forecast as analysis
from bladework.analysis.forecast import BUDGET, MOST_FIGHTS, Forecast
from bladework.cli.common import File, Json, Seed, Sets, console, emit, errors, grid, load_to_play, say
from bladework.engine.fight import Fight
from bladework.engine.names import printable
from bladework.report.estimate import Method

MethodOption = Annotated[
    Method | None, typer.Option(help="Insist on one method. It is picked for you otherwise.")
]
Budget = Annotated[int, typer.Option(help="The work allowed, in steps of the rules.", min=1, max=10**9)]
Fights = Annotated[
    int | None, typer.Option(help="How many fights to play, if it samples.", min=1, max=MOST_FIGHTS)
]
Jobs = Annotated[int | None, typer.Option(help="Cores to sample on; all of them by default.", min=1, max=512)]

INTERRUPTED = 130


def forecast(
    file: File,
    method: MethodOption = None,
    fights: Fights = None,
    seed: Seed = 0,
    jobs: Jobs = None,
    budget: Budget = BUDGET,
    sets: Sets = None,
    json: Json = False,
) -> None:
    """Say who wins, how long it takes and who falls."""
    fight = load_to_play(file, sets)
    columns = ("{task.description}", BarColumn(), MofNCompleteColumn(), TimeRemainingColumn())
    with Progress(*columns, console=errors, transient=True, disable=not errors.is_terminal) as bar:
        task = bar.add_task("Working", total=None)
        found = analysis.forecast(
            fight,
            method=method,
            fights=fights,
            seed=seed or 0,
            jobs=jobs or -1,
            budget=budget,
            progress=lambda done, total: bar.update(task, description="Fights", completed=done, total=total),
        )
    if json:
        emit(found)
    else:
        say(f"{fight.title or file} ({fight.system.title})", "bold")
        _show(fight, found)
    if found.interrupted:
        raise typer.Exit(INTERRUPTED)


def _show(fight: Fight, found: Forecast) -> None:
    outcomes = grid("Outcome", "Chance", right=["Chance"])
    for side, chance in found.wins.items():
        outcomes.add_row(Text(printable(f"win for {side}")), found.outcome(chance).percent())
    for name, chance in {"draw": found.draw, "stalemate": found.stalemate}.items():
        if chance:
            outcomes.add_row(name, found.outcome(chance).percent())
    fates = {"Falls": found.fall} | ({} if found.flees is UNSET else {"Flees or yields": found.flight})
    falls = grid("Fighter", "Side", *fates, right=fates)
    for each in fight.entrants:
        chances = (fate(each.name).percent() for fate in fates.values())
        falls.add_row(Text(printable(each.name)), Text(printable(each.side)), *chances)
    for table in (outcomes, falls):
        say()
        console.print(table)
    say()
    about = "about " if found.method == "sampled" else ""
    limit = f", counting a stalemate as {fight.round_limit}" if found.stalemate else ""
    if found.stalemate and found.method == "sampled":
        say(f"A stalemate is a fight still undecided after round {fight.round_limit}.")
    if found.mean_rounds:
        say(f"The fight lasts {about}{found.mean_rounds:.1f} rounds on average{limit}.")
    say(_method(found))
    if found.best_play:
        say(found.best_play)
    say(found.why, "dim")


def _method(found: Forecast) -> str:
    outcomes, falls = found.outcome(found.draw).plus_minus(), found.fall(next(iter(found.falls))).plus_minus()
    if found.method == "exact":
        within = f", {outcomes} points" if outcomes else ""
        return f"Exact{' for the default tactics' if found.approximate else ''}{within}."
    return (
        f"{'Interrupted. ' if found.interrupted else ''}"
        f"Sampled from {found.fights:,} fights with seed {found.seed}: "
        f"outcomes {outcomes} points and falls {falls}, 19 times in 20."
    )
