"""The wording that the terminal and the page share."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from bladework.engine.fight import Fight, Kind
from bladework.engine.names import listed
from bladework.report.balance import Change, Judgement, Point, Report, Study, Sweep, Verdict
from bladework.report.estimate import Estimate

MOST_NAMES = 6
MISSING = "-"
UNSETTLED = {Verdict.TOO_CLOSE, Verdict.UNFINISHED}
KEY = "A figure not marked exact or partly solved is sampled, and has its 95% margin in points."


def chance(estimate: Estimate | None) -> str:
    return str(estimate) if estimate else MISSING


def roll_call(fight: Fight, fighters: Iterable[int]) -> str:
    """`Ann, Bob and 4 of Orc`."""
    entrants = [fight.entrants[index] for index in fighters]
    if len(entrants) == 1:
        return entrants[0].name
    kinds = Counter(each.group or each.name for each in entrants)
    names = [name if count == 1 else f"{count} of {name}" for name, count in kinds.items()]
    if len(names) > MOST_NAMES:
        names[MOST_NAMES - 1 :] = [f"{sum(list(kinds.values())[MOST_NAMES - 1 :])} others"]
    return listed(names)


def opposition(fight: Fight, foes: Sequence[int]) -> str:
    tactics, *others = dict.fromkeys(fight.entrants[index].tactics for index in foes)
    if others:
        return f"{roll_call(fight, foes)}, each on the tactics in the file"
    how = f"{tactics} tactics" if isinstance(tactics, str) else f"the tactics {', '.join(tactics)}"
    return f"{roll_call(fight, foes)}, on {how}"


def scope(report: Report) -> str:
    return (
        f"The maneuvers of {report.judged} are judged against {report.against}. "
        f"Every chance is of a win for {report.side}."
    )


def unusable(study: Study) -> Iterator[tuple[str, str]]:
    """A heading and a list, for the maneuvers that were not tried."""
    reasons = defaultdict(list)
    for each in study.maneuvers:
        if each.verdict is Verdict.NEVER_LEGAL:
            reasons[each.why].append(each.maneuver)
    if reasons:
        yield (
            "Never legal here, in trial fights",
            "; ".join(f"{', '.join(names)} ({why})" for why, names in reasons.items()),
        )
    if left_out := [each.maneuver for each in study.maneuvers if each.verdict is Verdict.LEFT_OUT]:
        yield "Left out by the maneuvers list", ", ".join(left_out)


def remark(judgement: Judgement) -> str:
    kind = {Kind.DEFENSE: "defence", Kind.EXTRA: "extra", Kind.POWER: "power"}.get(judgement.kind)
    house_ruled = judgement.house_rule or judgement.kind is Kind.POWER
    return ", ".join(filter(None, [kind, "house rule" if house_ruled else ""]))


def shifts(as_written: Study, ruled: Study) -> str:
    """The verdicts that the house rules clearly change."""
    told = []
    for now in ruled.maneuvers:
        was = as_written.of(now.maneuver)
        if was is None:
            told.append(f"{now.maneuver} is new ({now.verdict})")
        elif was.verdict is not now.verdict and not {was.verdict, now.verdict} & UNSETTLED:
            told.append(f"{now.maneuver} goes from {was.verdict} to {now.verdict}")
    doubt = (
        ""
        if as_written.solved and ruled.solved
        else " Best play is approximated, which can itself move a verdict."
    )
    return f"Under the house rules, {listed(told) or 'no verdict is seen to change'}.{doubt}"


def change(sweep: Sweep, found: Change) -> str:
    where = f"With {sweep.axes[1].path} at {found.where}, the" if found.where else "The"
    about = "" if found.about is None else f", at about {found.about:.1f}"
    return (
        f"{where} best maneuver changes from {found.was} to {found.becomes} "
        f"between {found.before} and {found.after}{about}."
    )


def changes(sweep: Sweep) -> list[str]:
    return [change(sweep, each) for each in sweep.changes] or [
        "No clear change of the best maneuver was found."
    ]


def leaders(study: Study) -> str:
    best, *level = study.leaders or (MISSING,)
    return listed([best, *level], "or") if len(level) < 3 else f"{best} or {len(level)} others"


def runs(row: Sequence[Point]) -> dict[str, str]:
    """For each maneuver that was tried along a sweep: `trap at 0 to 1, situational at 2`."""
    studies = [(point.values[0], point.study) for point in row if point.study]
    names = dict.fromkeys(each.maneuver for _, study in studies for each in study.measured if each.lead)
    told = {}
    for name in names:
        verdicts = [(found.verdict, value) for value, study in studies if (found := study.of(name))]
        spans = [
            (verdict, [value for _, value in run]) for verdict, run in groupby(verdicts, lambda each: each[0])
        ]
        told[name] = ", ".join(
            f"{verdict} at {values[0]}{f' to {values[-1]}' if values[1:] else ''}"
            for verdict, values in spans
        )
    return told
