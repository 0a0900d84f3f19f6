"""`bladework plan`."""

from collections.abc import Iterator
from typing import Annotated

import typer

from bladework.analysis.cost_words import plus_minus
from bladework.analysis.plans import finding
from bladework.analysis.plans.finding import BUDGET, Comparison, Plan
from bladework.cli.common import FileOrSave, Json, Seed, Sets, console, emit, grid, load_or_resume, say
from bladework.cli.forecast import INTERRUPTED, Budget, Jobs
from bladework.cli.progress import progress_bar
from bladework.engine.fight import Fight
from bladework.engine.names import listed
from bladework.report.estimate import Estimate

Side = Annotated[str | None, typer.Option(metavar="NAME", help="Whom to plan for; the party by default.")]

_AIMS = {
    "cost": "The side nearly always wins, so the aim is to lose the least health.",
    "harm": "The side nearly always loses, so the aim is to make the foe pay the most health.",
}


def plan(
    file: FileOrSave,
    side: Side = None,
    seed: Seed = 0,
    jobs: Jobs = None,
    budget: Budget = BUDGET,
    sets: Sets = None,
    json: Json = False,
) -> None:
    """Find a side's best tactics, and say them in a few sentences."""
    fight, start = load_or_resume(file, sets)
    with progress_bar("Planning") as progress:
        found = finding.plan(
            fight, side, start=start, seed=seed or 0, budget=budget, jobs=jobs or -1, progress=progress
        )
    if json:
        emit(found)
    else:
        say(f"{fight.title or file} ({fight.system.title}): a plan for {found.side}", "bold")
        say()
        _show_rules(found)
        _show_figures(found)
        say()
        say(" ".join(_notes(fight, found, budget)), "dim")
    if found.interrupted:
        raise typer.Exit(INTERRUPTED)


def _show_rules(found: Plan) -> None:
    if found.aim in _AIMS:
        say(_AIMS[found.aim])
    if not found.rules:
        say("Nothing that was tried beats the default tactics." if found.wins else "No plan was found.")
        if found.habits:
            say(" ".join(["By default:", *found.habits]))
        return
    for number, rule in enumerate(found.rules, 1):
        say(f"{number}. {rule.text}")
    say("The first rule that applies is followed. The default tactics do the rest.", "dim")


def _show_figures(found: Plan) -> None:
    if not (found.wins and found.health_lost and found.harm_done):
        return
    wins = found.wins
    chances = [Estimate(each, wins.margin, "sampled") for each in (wins.default, wins.plan)]
    gain = Estimate(wins.change, wins.change_margin, "sampled")
    rows = {
        "Wins": [*(each.percent() for each in chances), f"{gain.points(signed=True)} {gain.plus_minus()}"],
        "Health lost": _figures(found.health_lost),
        **({"Harm done": _figures(found.harm_done)} if found.aim == "harm" else {}),
    }
    columns = ["Default", "The plan", "Change"] if found.rules else ["Default"]
    table = grid("", *columns, right=columns)
    for name, figures in rows.items():
        table.add_row(name, *figures[: len(columns)])
    say()
    console.print(table)


def _figures(each: Comparison) -> list[str]:
    change = round(each.change, 1)
    changed = f"{f'{change:+.1f}' if change else '0.0'} {plus_minus(each.change_margin, 1)}"
    return [f"{each.default:.1f}", f"{each.plan:.1f}", changed]


def _notes(fight: Fight, found: Plan, budget: int) -> Iterator[str]:
    if found.interrupted:
        unmeasured = found.rules and not found.wins
        yield f"Interrupted{' before the plan was measured, so it may be no gain' if unmeasured else ''}."
    if found.wins:
        each = " each way" if found.rules else ""
        margin = Estimate(0, found.wins.margin, "sampled").plus_minus()
        yield f"{found.tried:,} rules were tried, with seed {found.seed}."
        yield f"Sampled from {found.fights:,} fresh fights{each}: chances {margin} points, 19 times in 20."
        aimed = {"wins": found.wins, "cost": found.health_lost, "harm": found.harm_done}[found.aim]
        if found.rules and aimed and abs(aimed.change) <= aimed.change_margin:
            yield "The gain is within its margin."
    elif not found.interrupted:
        yield "The budget buys too few fights of this size to measure anything."
        yield f"Try --budget {max(BUDGET, 10 * budget)}."
    if found.wins and not found.interrupted:
        yield f"--budget {4 * budget} takes four times as long, and finds smaller gains."
    own = [each for each in fight.entrants if each.side == found.side and each.tactics != "default"]
    if own and found.wins:
        names = listed(dict.fromkeys(each.group or each.name for each in own))
        yield f"These figures leave out the tactics that the encounter gives {names}."
