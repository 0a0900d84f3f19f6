"""Starting, watching and reading a balance report."""

from __future__ import annotations

from typing import TYPE_CHECKING

from litestar import MediaType, Response, Router, get, post
from litestar.params import FromPath, JSONBody
from msgspec import structs

from bladework.engine import BadInput
from bladework.web.api.encounters import download
from bladework.web.app_state import WithAppState
from bladework.web.pages.builder.ranges import Varied, values_of
from bladework.web.pages.rendering import Html, page
from bladework.web.studies import Wanted

if TYPE_CHECKING:
    from bladework.analysis.balance import Report

# A report is one file, with its styles and charts inside it. It may run no script and fetch nothing.
_REPORT_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; frame-ancestors 'none'"


@post("/", sync_to_thread=True)
def start(app_state: WithAppState, data: JSONBody[Wanted]) -> dict[str, str]:
    wanted = structs.replace(data, encounter=app_state.campaign.standalone(data.encounter))
    return {"id": app_state.studies.start(wanted).id}


@post("/range", status_code=200, sync_to_thread=True)
def range_of(app_state: WithAppState, data: JSONBody[Varied]) -> list[str]:
    return values_of(structs.replace(data, encounter=app_state.campaign.standalone(data.encounter)))


@get("/{id:str}", sync_to_thread=True)
def screen(app_state: WithAppState, id: FromPath[str]) -> Html:
    return page("report", study=app_state.studies.find(id))


@get("/{id:str}/progress", sync_to_thread=False)
def progress(app_state: WithAppState, id: FromPath[str]) -> dict[str, float | bool]:
    study = app_state.studies.find(id)
    return {"running": study.running, "done": study.done}


@post("/{id:str}/stop", status_code=204, sync_to_thread=False)
def stop(app_state: WithAppState, id: FromPath[str]) -> None:
    app_state.studies.find(id).stop.set()


def _finished(app_state: WithAppState, id: str) -> Report:
    study = app_state.studies.find(id)
    if study.report is None:
        raise BadInput(study.error or "that report is still running.")
    return study.report


@get("/{id:str}/balance.html", sync_to_thread=True)
def read(app_state: WithAppState, id: FromPath[str]) -> Html:
    from bladework.analysis.balance import html

    headers = {"content-security-policy": _REPORT_POLICY}
    return Response(html(_finished(app_state, id)), media_type=MediaType.HTML, headers=headers)


@get("/{id:str}/balance.csv", sync_to_thread=True)
def spreadsheet(app_state: WithAppState, id: FromPath[str]) -> Response[bytes]:
    from bladework.analysis.balance import csv

    return download(csv(_finished(app_state, id)).encode("utf-8-sig"), "balance.csv", "text/csv")


router = Router("/reports", route_handlers=[start, range_of, screen, progress, stop, read, spreadsheet])
