"""`bladework rules`, `new`, `check` and `schema`."""

from collections.abc import Sequence
from json import dumps
from pathlib import Path
from typing import Annotated, Any

import msgspec
import typer
from rich.text import Text

from bladework import encounter, rulebook
from bladework.cli import completion, kept_files
from bladework.cli.common import File, Json, Sets, console, emit, grid, load_to_play, say, warn
from bladework.cli.maps import map_keys, picture_of, show_map
from bladework.encounter.house_rules import changes_in
from bladework.encounter.roster_template import template
from bladework.encounter.schema import encounter_schema
from bladework.engine.errors import BadInput
from bladework.engine.fighter import AnyFighter
from bladework.engine.figures import counted
from bladework.engine.grid.bearings import FACINGS
from bladework.engine.names import listed
from bladework.engine.played import PlayedTable
from bladework.engine.shapes import written
from bladework.engine.system import AnySystem
from bladework.rulebook.fighters import figures_of, length_of, powers_of, traits_of

SYSTEM = typer.Argument(metavar="SYSTEM", help="A game's name.", autocompletion=completion.systems)
_TOPIC = typer.Argument(
    metavar="TOPIC",
    help="A maneuver, or a part such as maneuvers, equipment, conditions, powers, map, rulings or switches.",
    autocompletion=completion.topics,
)


def rules(
    system: Annotated[str | None, SYSTEM] = None,
    topic: Annotated[str | None, _TOPIC] = None,
    markdown: Annotated[bool, typer.Option("--markdown", help="Print the page's Markdown source.")] = False,
    json: Json = False,
) -> None:
    """A game's maneuvers and their figures, equipment, circumstances, rulings and switches."""
    if system is None:
        _games(json)
        return
    game = encounter.game(system)
    sections = rulebook.sections_on(game, topic) if topic else None
    if json:
        about = {
            "system": game.name,
            "title": game.title,
            "credit": game.manual.credit,
            "sources": game.manual.sources,
        }
        emit({**about, "sections": sections or rulebook.rulebook(game)})
    elif markdown:
        print(rulebook.markdown(game, sections), end="")
    else:
        _print_manual(game, sections)


def _print_manual(game: AnySystem, sections: Sequence[rulebook.Section] | None) -> None:
    from rich.markdown import Markdown

    if not sections:
        console.print(Markdown(f"# {game.title}\n\n{rulebook.credit(game)}\n\n{rulebook.KEY}"))
    for section in sections or rulebook.rulebook(game):
        # Rich cuts long cells out of a Markdown table, so the tables are drawn apart from the text.
        say()
        console.print(Markdown(rulebook.markdown(game, [msgspec.structs.replace(section, grids=())])))
        for each in section.grids:
            say()
            _print_grid(each.columns, each.rows)


def _print_grid(columns: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    """A table that wraps between words, or a paragraph a row where the terminal is too narrow for that."""
    widths = [
        max(*map(len, " ".join([head, *cells]).split()), *(min(len(cell), 16) for cell in cells))
        for head, *cells in zip(columns, *rows, strict=True)
    ]
    if sum(widths) + 3 * len(widths) > console.width:
        for name, *cells in rows:
            figures = "; ".join(f"{key} {cell}" for key, cell in zip(columns[1:], cells, strict=True) if cell)
            console.print(Text.assemble((name, "bold"), f": {figures}"))
        return
    table = grid(*columns)
    for column, width in zip(table.columns[:-1], widths, strict=False):
        column.width = width
    for row in rows:
        table.add_row(*row)
    console.print(table)


def _games(json: bool) -> None:
    games = [encounter.game(name) for name in encounter.game_names()]
    if json:
        emit(
            {
                "systems": [
                    {
                        "system": each.name,
                        "title": each.title,
                        "examples": list(encounter.examples(each.name)),
                    }
                    for each in games
                ]
            }
        )
        return
    table = grid("System", "Game", "Bundled examples")
    for each in games:
        table.add_row(each.name, each.title, ", ".join(encounter.examples(each.name)))
    console.print(table)
    say()
    say("bladework rules SYSTEM prints a game's manual; add a TOPIC for one part of it.")


def new(
    system: Annotated[str, SYSTEM],
    roster: Annotated[bool, typer.Option("--roster", help="A spreadsheet template (CSV) instead.")] = False,
    out: Annotated[Path | None, typer.Option(help="Write it to this new file. A .csv is a roster.")] = None,
    json: Json = False,
) -> None:
    """Print a commented starter encounter, or a spreadsheet template."""
    text, ending = encounter.starter(system), out.suffix.lower() if out else ""
    keys = encounter.parse(text.encode())
    if ending in (".xlsx", ".xls", ".ods"):
        raise BadInput(
            f"{out}: write the template as .csv. A spreadsheet program opens that, and saves {ending}."
        )
    if json and (roster or out):
        raise BadInput("--json prints the encounter, so it goes with neither --roster nor --out.")
    if roster or ending in (".csv", ".tsv"):
        text = template(encounter.game(system), keys["fighters"], "\t" if ending == ".tsv" else ",")
    elif json or ending == ".json":
        text = dumps(keys, indent=2) + "\n"
    if out is None:
        print(text, end="")
        return
    try:
        with out.open("x", encoding="utf-8") as file:
            file.write(text)
    except OSError as error:
        raise BadInput(f"{out}: cannot be written: {error.strerror}.") from None
    say(f"Wrote {out}.")


def check(file: File, sets: Sets = None, json: Json = False) -> None:
    """Validate an encounter, a kept party, a monster or an evening, and show what it comes to."""
    if kept_files.is_kept_evening(file):
        _check_evening(file, json)
        return
    warnings: list[str] = []
    alone = kept_files.one_side(file, sets or [], warnings.append)
    if alone and not kept_files.is_kept_fighters(file):
        raise BadInput(
            f"{file}: a fight needs [[fighters]] on at least two sides. These are valid, so they can "
            "serve as a `roster`, or as the foes of a kept evening."
        )
    fight = alone or load_to_play(file, sets, warnings.append)
    for text in warnings:
        warn(text)
    system, opening = fight.system, PlayedTable(fight)
    changes = changes_in(fight)
    if json:
        emit(
            {
                "ok": True,
                "system": system.name,
                "title": fight.title,
                "fighters": [_as_json(each) for each in opening.fighters],
                **map_keys(opening),
                "house_rules": changes,
                "warnings": warnings,
            }
        )
        return
    what = "file of fighters" if alone else "encounter"
    say(f"{file} is a valid {system.title} {what}, with {counted(len(fight.entrants), 'fighter')}.", "bold")
    if opening.mapped:
        say()
        show_map(picture_of(opening))
    alike: dict[tuple[str, ...], list[AnyFighter]] = {}
    for entrant, fighter in zip(fight.entrants, opening.fighters, strict=True):
        holding = listed(system.view(opening, fighter).holding) or "nothing"
        about = f"{entrant.side}; {written(entrant.tactics)} tactics; holds {holding}"
        figures = ", ".join(f"{name} {value}" for name, value in figures_of(opening, fighter).items())
        powers = [f"{name}: {sentence}" for name, sentence in powers_of(fighter).items()]
        key = (entrant.group or entrant.name, about, figures, *traits_of(entrant), *powers)
        alike.setdefault(key, []).append(fighter)
    say()
    for (group, about, *lines), copies in alike.items():
        called = f"{len(copies)} x {group}" if copies[1:] else copies[0].name
        console.print(Text.assemble((called, "bold"), f" ({about})"))
        for line in [*([_places(copies)] if opening.mapped else []), *lines]:
            say(f"  {line}")
    held = {name for fighter in opening.fighters for name in fighter.powers}
    if held:
        say("The fighters' powers are house rules.", "magenta")
    others = {name: power for name, power in fight.powers.items() if name not in held}
    for change in changes_in(msgspec.structs.replace(fight, powers=others)):
        say(f"House rule: {change}.", "magenta")
    for name, condition in fight.house_conditions:
        say(f"House rule: {name}: {fight.conditions[name].text}{length_of(condition)}", "magenta")


def _check_evening(file: str, json: bool) -> None:
    title, fights = kept_files.check_evening(file)
    if json:
        emit({"ok": True, "title": title, "fights": fights})
    else:
        say(f"{file} is a valid evening, with {counted(len(fights), 'fight')}.", "bold")
        for number, each in enumerate(fights, 1):
            say(f"  {number}. {each}")


def _places(copies: Sequence[AnyFighter]) -> str:
    """Their squares, gathered by the way that they face."""
    facing: dict[str, list[str]] = {}
    for each in copies:
        square = each.ground.where(each) + (f" ({each})" if copies[1:] else "")
        facing.setdefault(FACINGS[each.status.facing], []).append(square)
    return " ".join(f"At {listed(squares)}, facing {way}." for way, squares in facing.items())


def _as_json(fighter: AnyFighter) -> dict[str, Any]:
    """Its place is given as a file would give it."""
    keys: dict[str, Any] = msgspec.to_builtins(fighter.fight.entrants[fighter.index])
    del keys["facing"], keys["formerly"]
    if fighter.fight.map:
        del keys["position"]
        keys |= {"at": fighter.ground.where(fighter), "facing": FACINGS[fighter.status.facing]}
    return keys


def schema(system: Annotated[str | None, SYSTEM] = None) -> None:
    """Print the JSON Schema of encounter files, for an editor."""
    emit(
        encounter_schema([encounter.game(name) for name in ([system] if system else encounter.game_names())])
    )
