"""What every command shares: its options, and printing that keeps users' text as text."""

import json
import os
import secrets
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Annotated, Any

import msgspec
import typer
from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from bladework import encounter
from bladework.campaign import reading
from bladework.cli import completion
from bladework.encounter.text import Warn
from bladework.engine.errors import BadInput
from bladework.engine.fight import Fight, Kind, Moment
from bladework.engine.log import Entry
from bladework.engine.names import listed, printable

if TYPE_CHECKING:
    from bladework.journal.live import Standing

File = Annotated[
    str,
    typer.Argument(
        metavar="FILE",
        help="An encounter file, or a bundled example's name.",
        autocompletion=completion.files,
    ),
]
FileOrSave = Annotated[
    str,
    typer.Argument(
        metavar="FILE",
        help="An encounter file, a bundled example's name, or a saved fight's id.",
        autocompletion=completion.files,
    ),
]
Actor = Annotated[str, typer.Argument(metavar="ACTOR", help="Who acts.", autocompletion=completion.fighters)]
Sets = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="PATH=VALUE", help="Override the file: Aldric.health=20, rules.KEY=VALUE."),
]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON document and nothing else.")]
Seed = Annotated[int | None, typer.Option(help="The same seed gives the same dice.", min=0, max=2**63 - 1)]

# Markup is off, so a name such as [bold]Bob prints as written. Style goes on `Text` objects.
console = Console(markup=False, emoji=False, highlight=False)
errors = Console(markup=False, emoji=False, highlight=False, stderr=True)

_STYLES = {
    "round": "bold underline",
    "roll": "dim",
    "harm": "red",
    "house-rule": "magenta",
    "edit": "cyan",
    "end": "bold",
}


def say(text: str = "", style: str = "") -> None:
    """Print a line, leaving the terminal to wrap it."""
    console.print(Text(printable(text), style), soft_wrap=True)


def warn(text: str) -> None:
    errors.print(Text.assemble(("Warning: ", "yellow"), printable(text)), soft_wrap=True)


def load_to_play(file: str, sets: Sequence[str] | None, warn: Warn = warn) -> Fight:
    """An encounter whose tactics matter, with a warning of any that its fighters cannot follow, and of
    powers that seem to be aimed the wrong way."""
    fight, warnings = reading.load(file, sets or (), warn=warn), dict[str, None]()
    for each in fight.entrants:
        if isinstance(each.tactics, str) or each.maneuvers is None:
            continue
        wanted = dict.fromkeys(name for tactic in each.tactics for name in tactic.split("+"))
        optional = [name for name in wanted if fight.maneuvers[name].kind is not Kind.ROUTINE]
        if unused := [name for name in optional if name not in each.maneuvers]:
            text = (
                f"{each.group or each.name}'s tactics name {listed(unused)}, which its `maneuvers` leave out."
            )
            warnings[text] = None
    for name, power in fight.powers.items():
        if not power.target and (power.heal if power.hostile else power.harm):
            whom = "heals the foe" if power.hostile else "harms its own user"
            warnings[f"{name} has no `target`, so it {whom}."] = None
    for text in warnings:
        warn(text)
    return fight


def saved_fight(source: str) -> "Standing | None":
    """Where the saved fight with this id stands, if there is one."""
    if os.path.exists(source) or source in encounter.examples():
        return None
    # Imported here so that a file or an example never waits for the journal.
    from bladework.journal.library import Library

    library = Library()
    return library.open(source).standing() if source in library else None


def load_or_resume(source: str, sets: Sequence[str] | None) -> tuple[Fight, Moment | None]:
    """A file or an example, with no moment, or else a saved fight and the moment at which it stands."""
    if not (standing := saved_fight(source)):
        return load_to_play(source, sets), None
    if sets:
        raise BadInput(f"{source} is a saved fight, and --set changes only a file or an example.")
    return msgspec.structs.replace(standing.fight, party=standing.runner.party), standing.runner.moment()


def emit(document: Any) -> None:
    """Print structs, lists and tables as JSON."""
    print(json.dumps(msgspec.to_builtins(document), indent=2))


def grid(*columns: str, right: Iterable[str] = ()) -> Table:
    """An empty table in the house style. The columns named in `right` hold figures."""
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for column in columns:
        table.add_column(column, justify="right" if column in right else "left", overflow="fold")
    return table


def tell(entries: Iterable[Entry]) -> None:
    """Print a log."""
    for entry in entries:
        if entry.kind in ("round", "end"):
            say()
        indent = {"round": "", "end": "", "roll": "    "}.get(entry.kind, "  ")
        say(indent + entry.text, _STYLES.get(entry.kind, ""))


def seed_or_fresh(seed: int | None) -> int:
    return secrets.randbelow(1_000_000) if seed is None else seed
