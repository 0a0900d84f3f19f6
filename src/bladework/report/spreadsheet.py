"""A report as CSV: one figure a row, ready for a pivot table."""

import io
from collections.abc import Iterator
from csv import DictWriter
from typing import Any

from bladework.report.balance import Report, Study
from bladework.report.estimate import Estimate

COLUMNS = (
    "section", "judged", "first", "first_value", "second", "second_value", "tactics", "against", "verdict",
    "figure", "value", "margin", "method", "fights", "best_play", "partial",
)  # fmt: skip
FORMULA_MARKS = ("=", "+", "-", "@", "\t", "\r")

Row = dict[str, Any]


def csv(report: Report) -> str:
    """Chances and differences are fractions of 1. Text that a spreadsheet would run starts with `'`."""
    text = io.StringIO()
    writer = DictWriter(text, COLUMNS)
    writer.writeheader()
    for row in _rows(report):
        row = {"judged": report.judged, "against": report.against, "partial": report.partial} | row
        writer.writerow({column: _inert(value) for column, value in row.items()})
    return text.getvalue()


def _inert(value: Any) -> Any:
    return f"'{value}" if isinstance(value, str) and value.startswith(FORMULA_MARKS) else value


def _rows(report: Report) -> Iterator[Row]:
    yield from _study(report.study, {"section": "verdicts"})
    if report.comparison:
        yield from _study(report.comparison.as_written, {"section": "as written"})
    if sweep := report.sweep:
        for point in sweep.points:
            place: Row = {"section": "sweep"}
            for column, axis, value in zip(("first", "second"), sweep.axes, point.values, strict=False):
                number = value.lstrip("+-").isascii() and value.lstrip("+-").isdecimal()
                place |= {column: axis.path, f"{column}_value": int(value) if number else value}
            yield from _study(point.study, place) if point.study else ()
    if versus := report.matchups:
        for ours, wins in zip(versus.ours, versus.wins, strict=True):
            for theirs, win in zip(versus.theirs, wins, strict=True):
                yield from _figure("win", win, {"section": "matchups", "tactics": ours, "against": theirs})
    for cell in report.health_map.cells if report.health_map else ():
        place = {
            "first": "health",
            "first_value": cell.health,
            "second": "foe's health",
            "second_value": cell.foe_health,
        }
        yield from _figure("win", cell.win, {"section": "health map", "tactics": cell.maneuver} | place)
    if even := report.even_fight:
        for horde in even.tried:
            place = {"first": f"{even.monster}.count", "first_value": horde.count, "against": even.monster}
            yield from _figure(
                "win", horde.win, {"section": "even fight", "verdict": horde.difficulty} | place
            )


def _study(study: Study, place: Row) -> Iterator[Row]:
    place = place | {"best_play": "solved" if study.solved else "approximated"}
    for tactics, win in {"plain": study.plain, "default": study.default, "best": study.best}.items():
        yield from _figure("win", win, place | {"tactics": tactics})
    for each in study.maneuvers:
        row = place | {"tactics": each.maneuver, "verdict": str(each.verdict)}
        if not each.always:
            yield row
        for name in ("always", "lead", "shortfall", "loss"):
            yield from _figure(name, getattr(each, name), row)


def _figure(name: str, figure: Estimate | None, row: Row) -> Iterator[Row]:
    if figure:
        numbers = {
            "value": round(figure.value, 9),
            "margin": round(figure.margin, 9),
            "fights": figure.fights,
        }
        yield row | numbers | {"figure": name, "method": figure.method}
