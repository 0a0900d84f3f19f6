"""`bladework balance`."""

import os
from pathlib import Path
from typing import Annotated

import typer

from bladework import encounter
from bladework.analysis.difficulty import WORDS
from bladework.cli.common import File, Json, Seed, Sets, emit, errors, load_to_play, say
from bladework.cli.forecast import INTERRUPTED
from bladework.cli.progress import progress_bar
from bladework.engine.errors import BadInput
from bladework.engine.names import listed, printable

Vary = Annotated[
    list[str] | None,
    typer.Option(
        metavar="PATH=VALUES",
        help='Sweep a --set path: "*.health=10..20", 10..50:5 or a,b,c. Give it once or twice.',
    ),
]
Judged = Annotated[
    str | None, typer.Option(metavar="NAME", help="Whose maneuvers to judge. The party's by default.")
]
Monster = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="The foe to count for an even fight. The most numerous by default."),
]
Aim = Annotated[
    str | None,
    typer.Option(metavar="WORD", help=f"Count the foe for this, not an even fight: {listed(WORDS, 'or')}."),
]
Out = Annotated[Path | None, typer.Option(metavar="FILE", help="Write the full report as one HTML file.")]
Csv = Annotated[Path | None, typer.Option(metavar="FILE", help="Write every figure as CSV.")]
Jobs = Annotated[int | None, typer.Option(help="Cores to work on; all of them by default.", min=1, max=512)]
Budget = Annotated[
    int | None,
    typer.Option(help="The work allowed, in steps of the rules. Four times as much halves the margins."),
]
Scheduler = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Send the work to this Dask scheduler.")
]


def balance(
    file: File,
    vary: Vary = None,
    out: Out = None,
    csv: Csv = None,
    actor: Judged = None,
    monster: Monster = None,
    difficulty: Aim = None,
    seed: Seed = 0,
    jobs: Jobs = None,
    budget: Budget = None,
    scheduler: Scheduler = None,
    sets: Sets = None,
    json: Json = False,
) -> None:
    """Say which maneuvers are traps, and which dominate."""
    from bladework.analysis import balance as analysis
    from bladework.cli.balance_summary import show
    from bladework.journal.library import home

    keys = encounter.read(file, warn=lambda _: None)  # load_to_play gives the warnings
    _check_outputs(file, [path for path in (out, csv) if path])
    load_to_play(file, sets)
    with progress_bar("Weighing") as progress:
        report = analysis.balance(
            keys,
            sets=sets or (),
            vary=vary or (),
            actor=actor,
            monster=monster,
            difficulty=difficulty,
            seed=seed or 0,
            jobs=jobs or -1,
            budget=analysis.BUDGET if budget is None else budget,
            scheduler=scheduler,
            progress=progress,
            resume=home() / "unfinished",
        )
    if json:
        emit(report)
    else:
        show(report)
        say()
    if out:
        _write(out, analysis.html(report), "utf-8")
    if csv:
        # Excel reads a file as UTF-8 only if it has a byte-order mark.
        _write(csv, analysis.csv(report), "utf-8-sig")
    if not (out or json):
        say("Add --out report.html for the full report, with its charts.", "dim")
    if report.partial:
        errors.print("Interrupted. Run the same command again to go on from here.")
        raise typer.Exit(INTERRUPTED)


def _check_outputs(file: str, outputs: list[Path]) -> None:
    """Find what would go wrong before the work is done, not after."""
    taken = {os.path.realpath(path) for path in _sources(file)}
    for path in outputs:
        if os.path.realpath(path) in taken:
            raise BadInput(f"{path}: this command already reads or writes that file. Give another name.")
        if os.path.isdir(path) or not os.path.isdir(path.parent):
            raise BadInput(f"{path}: cannot be written: name a file in a folder that exists.")
        taken.add(os.path.realpath(path))


def _sources(file: str) -> list[Path]:
    """The encounter's own file, and the rosters and house rules that it names."""
    if not os.path.isfile(file):
        return []
    keys = encounter.parse(Path(file).read_bytes(), warn=lambda _: None)
    named = [keys.get(key, []) for key in ("roster", "house_rules")]
    names = [name for each in named for name in (each if isinstance(each, list) else [each])]
    return [Path(file), *(Path(file).parent / name for name in names)]


def _write(path: Path, text: str, encoding: str) -> None:
    try:
        path.write_text(text, encoding=encoding, newline="")
    except OSError as error:
        raise BadInput(f"{path}: cannot be written: {error.strerror}.") from None
    errors.print(printable(f"Wrote {path}."), soft_wrap=True)
