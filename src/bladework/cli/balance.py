"""`bladework balance`."""

import os
from pathlib import Path
from typing import Annotated

import typer

from bladework import encounter
from bladework.analysis.difficulty import WORDS
from bladework.campaign import reading
from bladework.cli.common import File, Json, Seed, Sets, emit, errors, load_to_play, say
from bladework.cli.forecast import INTERRUPTED
from bladework.cli.outputs import check_outputs, write
from bladework.cli.progress import progress_bar
from bladework.encounter.borrowing import sources_of
from bladework.engine.names import listed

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

    keys = reading.read(file, warn=lambda _: None)  # load_to_play gives the warnings
    check_outputs(_sources(file), [path for path in (out, csv) if path])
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
        write(out, analysis.html(report), "utf-8")
    if csv:
        # Excel reads a file as UTF-8 only if it has a byte-order mark.
        write(csv, analysis.csv(report), "utf-8-sig")
    if not (out or json):
        say("Add --out report.html for the full report, with its charts.", "dim")
    if report.partial:
        errors.print("Interrupted. Run the same command again to go on from here.")
        raise typer.Exit(INTERRUPTED)


def _sources(file: str) -> list[Path]:
    """The encounter's own file, and the rosters and house rules that it names."""
    if not os.path.isfile(file):
        return []
    keys = encounter.parse(Path(file).read_bytes(), warn=lambda _: None)
    named = [keys.get(key, []) for key in ("roster", "house_rules")]
    names = [name for each in named for name in (each if isinstance(each, list) else [each])]
    names += sources_of(keys)
    return [Path(file), *(Path(file).parent / name for name in names)]
