"""`bladework advise`."""

from rich.text import Text

from bladework.analysis import advice as analysis
from bladework.analysis.advice import BUDGET, Advice
from bladework.analysis.tactics import IMPASSE
from bladework.cli.common import Actor, File, Json, Seed, Sets, console, emit, grid, load_to_play, say
from bladework.cli.forecast import Budget, MethodOption
from bladework.engine.names import printable


def advise(
    file: File,
    actor: Actor,
    method: MethodOption = None,
    seed: Seed = 0,
    budget: Budget = BUDGET,
    sets: Sets = None,
    json: Json = False,
) -> None:
    """Rank a fighter's first choice of maneuver by the chance of winning."""
    fight = load_to_play(file, sets)
    index = fight.index(actor)
    advice = analysis.advise(fight, index, method=method, seed=seed or 0, budget=budget)
    if json:
        emit(advice)
        return
    say(f"{fight.title or file} ({fight.system.title}): {fight.entrants[index].name}'s first choice", "bold")
    say()
    if advice.why == IMPASSE:
        say(IMPASSE)
        return
    show(advice)
    if advice.method == "sampled" and sum(option.level for option in advice.options) > 1:
        say(f"--budget {10 * budget} takes ten times as long, for margins about a third as wide.", "dim")


def show(advice: Advice) -> None:
    sampled = advice.method == "sampled"
    columns = ["Wins", "Margin", "Fights"] if sampled else ["Wins"]
    table = grid("Option", *columns, "", right=columns)
    alone = sum(option.level for option in advice.options) == 1
    for option in advice.options:
        estimate = advice.estimate(option)
        figures = [estimate.plus_minus(), f"{option.fights:,}"] if sampled else []
        mark = ("best" if alone else "level") if option.level and option.fights != 0 else ""
        name = Text(
            printable(option.words(option.maneuver)) + ("" if option.always_legal else " (when legal)")
        )
        win = "untried" if option.fights == 0 else estimate.percent()
        table.add_row(name, win, *figures, mark, style="bold" if mark else "")
    console.print(table)
    say()
    say(advice.why)
    if sampled:
        say(f"Sampled, with 95% margins in points. {advice.basis}", "dim")
    else:
        margin = advice.estimate(max(advice.options, key=lambda option: option.margin)).plus_minus()
        say(f"Exact{f', {margin} points' if margin else ''}. {advice.basis}", "dim")
