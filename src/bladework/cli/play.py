"""`bladework play`: a live fight in the terminal."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

import typer

from bladework.campaign.reading import read_marked
from bladework.cli import completion
from bladework.cli.common import Seed, console, grid, say, warn
from bladework.engine.errors import BadInput, within
from bladework.engine.names import printable

if TYPE_CHECKING:
    from bladework.journal.actions import Seating
    from bladework.journal.library import Library
    from bladework.journal.live import LiveFight

Source = Annotated[
    str | None,
    typer.Argument(
        metavar="[FILE]",
        help="An encounter file or example to start, a saved fight's id, or an exported fight.",
        autocompletion=completion.files,
    ),
]


def play(
    file: Source = None,
    party: Annotated[
        str | None, typer.Option(metavar="SIDE", help="The side that people play, in place of the file's.")
    ] = None,
    auto_roll: Annotated[bool, typer.Option("--auto-roll", help="The program rolls for everyone.")] = False,
    carry: Annotated[
        str | None, typer.Option(metavar="ID", help="Bring in this saved fight's party, with its wounds.")
    ] = None,
    rest: Annotated[
        bool, typer.Option("--rest", help="With --carry: the party rests first, for its health and its uses.")
    ] = False,
    trial: Annotated[
        bool, typer.Option("--trial", help="A kept party comes as it stands, but remembers nothing of this.")
    ] = False,
    seed: Seed = None,
) -> None:
    """Play a live fight in the terminal, with your own dice. With no FILE, list the saved fights."""
    from bladework.cli.terminal.session import Session
    from bladework.journal.actions import Seating
    from bladework.journal.library import Library

    library = Library()
    if file is None:
        _list(library)
        return
    seating = Seating(
        party=party, rolls="program" if auto_roll else "person", seed=seed, carry_from=carry, rest=rest
    )
    Session(opened(library, file, seating, trial)).run()


def opened(library: Library, source: str, seating: Seating, trial: bool = False) -> LiveFight:
    """The saved fight with this id, or a new one from a file or an example."""
    from bladework.campaign.folder import Campaign
    from bladework.journal.library import exported

    if source in library:
        if trial or seating != type(seating)():
            raise BadInput(f"{source} is a saved fight, and the options given are for starting a new one.")
        return library.open(source)
    with within(source):
        if document := exported(source):
            return library.take_in(document)
    written = read_marked(source, warn, worn=not seating.carry_from)
    with within(source):
        return Campaign(library).start(written, seating, trial)


def _list(library: Library) -> None:
    saves = library.saves()
    if not saves:
        say("There are no saved fights. Start one with `bladework play FILE`.")
        return
    table = grid("Id", "Title", "Stands")
    table.columns[0].no_wrap = True
    for each in saves:
        stands = each.problem or each.outcome or f"Round {each.round}"
        title = f"{each.title} (run {each.run})" if each.run else each.title
        table.add_row(*map(printable, (each.id, title, stands)))
    console.print(table)
    say()
    say("Resume one with `bladework play ID` or `bladework table ID`.")
