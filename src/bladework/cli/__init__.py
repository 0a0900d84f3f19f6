"""The `bladework` command. It shows what the other rooms work out, and holds no rules."""

import atexit
import gc
import io
import signal
import sys
from collections.abc import Callable, Iterable
from functools import wraps
from importlib import import_module
from importlib.metadata import version
from inspect import getdoc
from typing import Annotated, Any

import typer
from rich.text import Text

from bladework import encounter
from bladework.cli.common import console, errors, grid, say
from bladework.engine.errors import BadInput
from bladework.engine.names import printable

COMMANDS = {
    "table": "table",
    "play": "play",
    "fight": "fight",
    "odds": "attempts",
    "resolve": "attempts",
    "forecast": "forecast",
    "advise": "advise",
    "improve": "improve",
    "plan": "plan",
    "balance": "balance",
    "review": "review",
    **dict.fromkeys(["backup", "restore"], "backup"),
    "rules": "reference",
    "bestiary": "bestiary",
    **dict.fromkeys(["new", "check", "schema"], "reference"),
}
"""Each command, with the module whose function of that name it is."""


def application(commands: Iterable[str] = COMMANDS) -> typer.Typer:
    app = typer.Typer(
        help="Referee, price and balance the combat maneuvers of tabletop role-playing games.",
        context_settings={"help_option_names": ["-h", "--help"]},
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
    )
    app.callback(invoke_without_command=True)(_welcome)
    for name in commands:
        module = import_module(f"bladework.cli.{COMMANDS[name]}")
        command = getattr(module, name)
        # Left to itself, the list of commands cuts each summary short at the end of its line.
        summary = (getdoc(command) or "").partition("\n\n")[0]
        app.command(short_help=summary)(_refusing_bad_input(command))
    return app


def _refusing_bad_input(command: Callable[..., None]) -> Callable[..., None]:
    @wraps(command)
    def run(*args: Any, **options: Any) -> None:
        try:
            command(*args, **options)
        except BadInput as error:
            # Imported here so that a command which works never waits for the journal.
            from bladework.cli.wrong_files import wrong_file

            problem = wrong_file(command.__name__, options) or str(error)
            errors.print(Text.assemble(("Error: ", "bold red"), printable(problem)), soft_wrap=True)
            raise typer.Exit(2) from None

    return run


def _welcome(
    context: typer.Context,
    show_version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    if show_version:
        say(f"bladework {version('bladework')}")
        raise typer.Exit
    if context.invoked_subcommand:
        return
    examples = list(encounter.examples())
    # The game with the most examples has the most to show.
    system = max(encounter.game_names(), key=lambda name: len(encounter.examples(name)))
    example = next((name for name in encounter.examples(system) if name.endswith("duel")), examples[0])
    adventure = next((name for name in encounter.examples(system) if name.endswith("adventure")), example)
    one, other = (each.name for each in encounter.load(example).entrants[:2])
    say("Bladework referees, prices and balances combat maneuvers. Try one of these:", "bold")
    say()
    table = grid("Command", "What it does")
    table.show_header = False
    table.columns[0].no_wrap = True
    for command, purpose in {
        "table": "run a live fight in the browser",
        "table --lan": "the same, with players on their phones",
        f"fight {adventure}": "watch a fight, every number explained",
        f"odds {example} {one} {other}": "exact odds of each maneuver",
        f"advise {example} {one}": "which maneuver wins most often",
        f"forecast {example}": "who wins",
        f"plan {example}": "the best tactics, in words",
        f"balance {example}": "which maneuvers are traps",
        f"new {system}": "start your own encounter",
        "rules": "the games and their manuals",
        f"bestiary {system}": "ready creatures, spells and potions",
        "--help": "every command",
    }.items():
        table.add_row(Text(f"bladework {command}", "cyan"), purpose)
    console.print(table)
    say()
    console.print(f"Bundled examples: {', '.join(examples)}.")


def main() -> None:
    # Told to stop, it stops as on Ctrl+C. Killed outright, it would leave its worker processes running.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):
            # A name that the terminal cannot show, or sends in another encoding, must not stop a fight.
            stream.reconfigure(errors="replace")
    # The last sweep for garbage, as the program ends, would be a seventh of a short command's time.
    atexit.register(gc.freeze)
    # Loading every command would take longer than most of them take to run.
    asked = [name for name in sys.argv[1:2] if name in COMMANDS]
    application(asked or COMMANDS)(prog_name="bladework")
