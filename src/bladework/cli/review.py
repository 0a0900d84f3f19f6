"""`bladework review`."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from bladework.analysis.review.reviewing import BUDGET
from bladework.cli.common import Json, Seed, console, emit, errors, grid, say
from bladework.cli.forecast import INTERRUPTED
from bladework.cli.outputs import check_outputs, write
from bladework.cli.progress import progress_bar
from bladework.engine.errors import BadInput, within
from bladework.engine.names import printable
from bladework.report.review import Review
from bladework.report.review_page import ending, html, points, verdict

Saved = Annotated[str, typer.Argument(metavar="ID", help="A saved fight's id, or an exported fight's file.")]
Out = Annotated[Path | None, typer.Option(metavar="FILE", help="Write the whole review as one HTML file.")]
Budget = Annotated[int, typer.Option(help="The work for each decision, in steps of the rules.", min=1)]


def review(id: Saved, out: Out = None, seed: Seed = 0, budget: Budget = BUDGET, json: Json = False) -> None:
    """Look back at a saved fight: what each decision cost, and how much was luck."""
    from bladework.journal.advising.review import reviewing
    from bladework.journal.library import Library, exported
    from bladework.journal.saves import documents
    from bladework.journal.saves.checks import check_save

    library, source = Library(), Path(id)
    if id in library:
        live = library.open(id)
        archive, source = live.archive(), live.path
    elif document := exported(id):
        with within(id):
            check_save(archive := documents.imported(document))
    else:
        raise BadInput(f"there is no saved fight {id[:60]!r}. `bladework play` lists them.")
    check_outputs([source], [out] if out else [])
    found = None
    with progress_bar("Reviewing") as progress, suppress(KeyboardInterrupt):
        for found in reviewing(archive, seed=seed or 0, budget=budget):
            progress(found.done, 1)
    if found:
        (emit if json else _show)(found)
        if out:
            write(out, html(found), "utf-8")
        elif not json:
            say("Add --out review.html for the chart and every decision.", "dim")
    if not found or found.partial:
        errors.print("Interrupted, so the review is not whole.")
        raise typer.Exit(INTERRUPTED)


def _show(review: Review) -> None:
    say(f"{review.title} ({review.game})", "bold")
    say(f"{review.outcome or 'The fight is not over.'} {verdict(review)}")
    say()
    if account := review.account:
        table = grid(printable(f"For {review.party}"), "Points", right=["Points"])
        table.add_row("The start", points(account.start))
        for name, figure in (
            ("Decisions", account.decisions),
            ("The GM", account.edits),
            ("Luck", account.luck),
        ):
            table.add_row(name, points(figure, signed=True))
        table.add_row(ending(review), points(account.result), style="bold")
        console.print(table)
        say()
    if slips := [each for each in review.decisions if each.slip]:
        table = grid("Round", "Fighter", "Chose", "Better", "Cost", "", right=["Round", "Cost"])
        for each in slips:
            cost = points(each.cost) if each.cost else ""
            table.add_row(
                *map(printable, (str(each.round), each.fighter, each.chosen, each.better, cost, each.grade))
            )
        console.print(table)
        say()
    how = review.how_solved if review.method == "exact" else "Sampled, with 95% margins"
    say(f"{how}. {review.basis}", "dim")
