"""A balance report in the terminal."""

from rich.text import Text

from bladework.cli.common import console, grid, say
from bladework.report import wording
from bladework.report.balance import Comparison, Report, Study, Sweep, Verdict
from bladework.report.estimate import Estimate

STYLES = {Verdict.DOMINANT: "bold green", Verdict.TRAP: "bold red", Verdict.SITUATIONAL: "blue"}


def show(report: Report) -> None:
    study = report.study
    say(f"{report.title} ({report.game})", "bold")
    say(wording.scope(report))
    if report.partial:
        say("Partial: the run was interrupted, and this is what had been finished.", "bold yellow")
    for note in report.notes:
        say(note, "yellow")
    say()
    say(_headline(study))
    say(f"{study.best_play} {wording.KEY}".strip(), "dim")
    _verdicts(study)
    if report.sweep:
        _sweep(report.sweep)
    if report.comparison:
        _comparison(report.comparison, study)
    if report.even_fight:
        say()
        say(report.even_fight.summary)


def _headline(study: Study) -> str:
    plain, default, best = map(wording.chance, (study.plain, study.default, study.best))
    found = "" if study.solved else " found"
    return f"Plain attacks {plain}, default tactics {default}, best play{found} {best}."


def _cell(text: str, figure: Estimate) -> Text:
    return Text.assemble(text, (f" {figure.basis():5}", "dim"))


def _verdicts(study: Study) -> None:
    figures = ("Always using", "Over plain", "Ban costs")
    table = grid("Maneuver", *figures, "Verdict", right=figures)
    table.padding, table.collapse_padding = (0, 1), True
    for each in study.measured:
        table.add_row(
            each.maneuver,
            _cell(each.always.percent(), each.always) if each.always else "",
            _cell(each.lead.points(signed=True), each.lead) if each.lead else "",
            _cell(each.loss.points(), each.loss) if each.loss else "",
            Text(each.verdict, STYLES.get(each.verdict, "")),
        )
    say()
    console.print(table)
    for heading, names in wording.unusable(study):
        say()
        say(f"{heading}: {names}.", "dim")


def _sweep(sweep: Sweep) -> None:
    first = sweep.axes[0].path
    for where, row in sweep.rows().items():
        say()
        say(f"Varying {first}{f', with {sweep.axes[1].path} at {where}' if where else ''}", "bold")
        figures = ("Plain attacks", "Always using it", "Best play")
        table = grid("Value", figures[0], "Best maneuver", *figures[1:], right=figures)
        for point in row:
            if not (study := point.study):
                table.add_row(Text(point.values[0]), "", "not reached")
                continue
            leader = study.of(study.leaders[0])
            plain, always, best = (
                _cell(figure.percent(), figure) if figure else Text()
                for figure in (study.plain, leader.always if leader else None, study.best)
            )
            table.add_row(
                Text(point.values[0]), plain, wording.leaders(study), always, best + " *"[not study.solved]
            )
        console.print(table)
        for name, told in wording.runs(row).items():
            say(f"{name}: {told}.")
    say()
    if any(point.study and not point.study.solved for point in sweep.points):
        say("* The best play found; it is not solved.", "dim")
    for line in wording.changes(sweep):
        say(line)


def _comparison(comparison: Comparison, study: Study) -> None:
    say()
    for rule in comparison.house_rules:
        say(f"House rule: {rule}.", "magenta")
    say(f"As written: {_headline(comparison.as_written).lower()}")
    say(wording.shifts(comparison.as_written, study))
