"""`bladework bestiary`."""

import textwrap
from typing import Annotated

import typer
from msgspec import structs

from bladework import encounter
from bladework.cli import completion
from bladework.cli.common import Json, console, emit, say
from bladework.cli.reference import SYSTEM
from bladework.rulebook.bestiary import credit, lines, listing

_NAME = typer.Argument(
    metavar="NAME",
    help="A creature, power or condition, to print as TOML.",
    autocompletion=completion.bestiary_names,
)


def bestiary(
    system: Annotated[str, SYSTEM], name: Annotated[str | None, _NAME] = None, json: Json = False
) -> None:
    """Our own creatures, spells and potions for a game, to pick by name or to copy."""
    game = encounter.game(system)
    found = listing(game, name)
    if json:
        emit({"system": game.name, "credit": credit(game), **structs.asdict(found)})
        return
    if not (parts := found.parts()):
        say(f"{game.title} has no bestiary.")
        return
    if name:
        # The words are comments, so that all of it can be pasted or added to a file.
        say(f"# {credit(game)}", "dim")
        for entry in (each for entries in parts.values() for each in entries):
            for line in lines(entry):
                say(f"# {line}", "dim")
            print(entry.toml)
        return
    say(credit(game))
    for heading, entries in parts.items():
        say()
        say(heading, "bold underline")
        for entry in entries:
            say(entry.name, "bold")
            for line in lines(entry):
                print(textwrap.fill(line, console.width, initial_indent="  ", subsequent_indent="    "))
    say()
    say('In a file, give a fighter creature = "NAME" or powers = ["NAME"].', "dim")
    say(f"bladework bestiary {game.name} NAME prints one to paste and change.", "dim")
