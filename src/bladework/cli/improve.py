"""`bladework improve`."""

import shlex
from typing import Annotated

import typer
from rich.text import Text

from bladework.analysis import improve as analysis
from bladework.analysis.improve import BUDGET, Improvements, words
from bladework.campaign import reading
from bladework.cli import completion
from bladework.cli.common import File, Json, Seed, Sets, console, emit, grid, say, warn
from bladework.cli.forecast import INTERRUPTED, Budget, Jobs
from bladework.cli.progress import progress_bar
from bladework.engine.errors import within
from bladework.engine.names import printable

Fighter = Annotated[
    str,
    typer.Argument(metavar="ACTOR", help="The fighter to improve.", autocompletion=completion.fighters),
]
WINS, HEALTH = "Wins, points", "Health saved"


def improve(
    file: File,
    actor: Fighter,
    seed: Seed = 0,
    jobs: Jobs = None,
    budget: Budget = BUDGET,
    sets: Sets = None,
    json: Json = False,
) -> None:
    """Rank a fighter's next points, weapons, armor and shields."""
    written = reading.read(file, warn=warn)
    with progress_bar("Comparing") as progress, within(file):
        found = analysis.improve(
            written, actor, sets=sets or (), seed=seed or 0, jobs=jobs or -1, budget=budget, progress=progress
        )
    if json:
        emit(found)
    else:
        _show(found)
    if found.interrupted:
        raise typer.Exit(INTERRUPTED)


def _show(found: Improvements) -> None:
    say(f"What would help {found.actor} most", "bold")
    say(words.as_it_stands(found))
    for group in words.groups(found):
        say()
        table = grid(group.heading, WINS, HEALTH, "", right=(WINS, HEALTH))
        for row in group.rows:
            supposed = f" ({', '.join(row.change.supposes)})" if row.change.supposes else ""
            name = Text.assemble(printable(row.words), (printable(supposed), "dim"))
            table.add_row(name, row.wins, row.health, row.mark, style="bold" if row.mark == "best" else "")
        if group.rows:
            console.print(table)
        if group.idle:
            say(words.idle(found, group))
    say()
    for each in found.left_out:
        say(f"Left out, {each.words}: {each.reason}.", "dim")
    say(words.assumed(found), "dim")
    say(words.how_found(found))
    if level := words.on_level(found):
        say(level + " A larger --budget may part them." * (found.method == "sampled"))
    if found.changes and words.helps(found, found.changes[0]):
        say(f"To try the best of all: --set {_quoted(found.changes[0].set)}")


def _quoted(text: str) -> str:
    """Double quotes suit every shell, unless it would read something inside them."""
    return f'"{text}"' if set(text).isdisjoint('"$`\\!') else shlex.quote(text)
