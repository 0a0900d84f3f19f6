"""A report as one HTML file that needs no network and no script."""

from __future__ import annotations

from typing import TYPE_CHECKING

from bladework.report import wording
from bladework.report.balance import Report, Verdict
from bladework.report.estimate import how_solved

if TYPE_CHECKING:
    from jinja2 import Template

MOST_PANELS = 6
"""Of a sweep over two axes, curves are drawn for this many values of the second, evenly spread."""


def template(name: str) -> Template:
    # Imported here, as the charts are, because it takes longer to load than a small report takes to work out.
    from jinja2 import Environment, PackageLoader, StrictUndefined

    loader = PackageLoader(__package__, ".")
    pages = Environment(
        loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    return pages.get_template(name)


def html(report: Report) -> str:
    from bladework.report import charts

    rows = [where for where, row in report.sweep.rows().items() if row[0].study] if report.sweep else []
    panels = {rows[round(at * (len(rows) - 1) / (MOST_PANELS - 1))] for at in range(MOST_PANELS) if rows}
    return template("balance.html.jinja").render(
        report=report, panels=panels, charts=charts, wording=wording, Verdict=Verdict, how_solved=how_solved
    )
