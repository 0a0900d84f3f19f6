"""`bladework advise`."""

import typer
from rich.text import Text

from bladework.analysis import advice as analysis
from bladework.analysis.advice import BUDGET, Advice
from bladework.analysis.moves import key_in_words
from bladework.analysis.ranking import Ranked
from bladework.analysis.tactics import IMPASSE
from bladework.cli.common import Actor, FileOrSave, Json, Seed, Sets, console, emit, grid, load_or_resume, say
from bladework.cli.forecast import INTERRUPTED, Budget, Jobs, MethodOption
from bladework.cli.progress import progress_bar
from bladework.engine.choices import IDLE
from bladework.engine.names import printable
from bladework.report.estimate import UNSEEN, how_solved

WORTH_SHARING = 200_000
"""Less work than this is over before other processes have warmed up."""


def advise(
    file: FileOrSave,
    actor: Actor,
    method: MethodOption = None,
    seed: Seed = 0,
    budget: Budget = BUDGET,
    jobs: Jobs = None,
    sets: Sets = None,
    json: Json = False,
) -> None:
    """Rank a fighter's next choice of maneuver by the chance of winning."""
    fight, moment = load_or_resume(file, sets)
    index, jobs = fight.index(actor), jobs or (-1 if budget >= WORTH_SHARING else 1)
    with progress_bar("Weighing the options") as progress:
        advice = analysis.advise(
            fight,
            index,
            moment=moment,
            method=method,
            seed=seed or 0,
            budget=budget,
            jobs=jobs,
            progress=progress,
        )
    if json:
        emit(advice)
    else:
        choice = f"{fight.entrants[index].name}'s {'next' if moment else 'first'} choice"
        say(f"{fight.title or file} ({fight.system.title}): {choice}", "bold")
        say()
        _show(advice, budget)
    if advice.interrupted:
        raise typer.Exit(INTERRUPTED)


def _show(advice: Advice, budget: int) -> None:
    if advice.why == IMPASSE:
        say(IMPASSE)
        return
    if (first := advice.options[0]).maneuver == IDLE and not advice.options[1:]:
        say(advice.why + (f" The side wins {advice.estimate(first)}." if first.fights != 0 else ""))
        return
    sampled = advice.method == "sampled"
    columns = ["Wins", *["Behind"] * sampled, *["Health lost"] * (sampled or advice.by_cost)]
    table = grid("Option", *columns, "", right=columns)
    level = [option for option in advice.options if option.level and option.fights != 0]
    for option in advice.options:
        mark = ("level" if level[1:] else "best") if option in level else ""
        cells = _cells(advice, option)
        table.add_row(
            Text(_name(option)), *map(cells.__getitem__, columns), mark, style="bold" if mark else ""
        )
    console.print(table)
    say()
    say(advice.why)
    if advice.options[0].fights == 0:
        say(f"The budget is too small to try them. Give --budget {100 * budget} or more.", "dim")
        return
    margin = advice.estimate(advice.options[0]).plus_minus()
    if not sampled:
        costs = ", but for health lost, which is sampled" if advice.by_cost else ""
        say(f"{how_solved(each.margin for each in advice.options)}{costs}. {advice.basis}", "dim")
        return
    say(
        f"{'Interrupted. ' * advice.interrupted}Estimates. The chances may all be off together, by "
        f"{margin} points. Each gap has a 95% margin of its own. {advice.basis}",
        "dim",
    )
    if level[1:] and not advice.interrupted:
        say(f"--budget {10 * budget} takes ten times the work, for margins about half as wide.", "dim")


def _name(option: Ranked) -> str:
    legal = "" if option.always_legal else " (when legal)"
    same = ", ".join(key_in_words(key) for key in option.same_as)
    return printable(option.words(option.maneuver) + legal + (f" (or {same})" if same else ""))


def _cells(advice: Advice, option: Ranked) -> dict[str, str]:
    if option.fights == 0:
        return {"Wins": "untried", "Behind": "", "Health lost": ""}
    gap = advice.gap(option)
    return {
        "Wins": advice.shown(option).percent(),
        "Behind": f"{gap.points()} {gap.plus_minus():>5}" if gap.value >= UNSEEN else "",
        "Health lost": f"{option.health_lost or 0:.1f}",
    }
