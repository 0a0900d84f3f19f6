"""Starting, watching and reading a fight's review."""

from typing import Annotated
from urllib.parse import quote

from litestar import MediaType, Response, Router, get, post
from litestar.enums import RequestEncodingType
from litestar.params import Body, FromPath, FromQuery
from litestar.response import Redirect
from msgspec import Meta, Struct

from bladework.report.review import Place
from bladework.report.review_page import Served, html
from bladework.web.app_state import WithAppState
from bladework.web.guards import HEADERS
from bladework.web.pages.rendering import Html, page

# The review is one file, with its styles inside it.
_POLICY = (
    HEADERS["content-security-policy"]
    .replace("style-src 'self'", "style-src 'unsafe-inline'")
    .replace("img-src 'self'", "img-src data:")
)


class Clicked(Struct, frozen=True):
    place: Annotated[str, Meta(pattern=r"^[0-9]{1,9}\.[0-9]{1,9}$")]


@get("/fights/{id:str}/review", sync_to_thread=True)
def start(app_state: WithAppState, id: FromPath[str]) -> Redirect:
    app_state.reviews.start(app_state.library.open(id))
    return Redirect(f"/reviews/{quote(id, safe='')}", status_code=303)


@get("/reviews/{id:str}", sync_to_thread=True)
def screen(app_state: WithAppState, id: FromPath[str]) -> Html:
    live, link = app_state.library.open(id), quote(id, safe="")
    reviewing = app_state.reviews.find(id) if id in app_state.reviews else app_state.reviews.start(live)
    found, fight = reviewing.progress(), f"/fights/{link}"
    if found.running or found.error or not found.review:
        return page("reviewing", found=found, title=reviewing.head.title, fight=fight)
    served = Served(
        fight=fight,
        again=f"{fight}/review",
        download=f"/api{fight}/review.html",
        copy=f"/reviews/{link}/copy?undos={found.undos}",
        outdated=live.standing().head.version != found.version,
    )
    headers = {"content-security-policy": _POLICY}
    return Response(html(found.review, served), media_type=MediaType.HTML, headers=headers)


@get("/reviews/{id:str}/progress", sync_to_thread=False)
def progress(app_state: WithAppState, id: FromPath[str]) -> dict[str, float | bool]:
    found = app_state.reviews.find(id).progress()
    return {"running": found.running, "done": found.done}


@post("/reviews/{id:str}/stop", status_code=204, sync_to_thread=True)
def stop(app_state: WithAppState, id: FromPath[str]) -> None:
    app_state.reviews.find(id).stop()


@post("/reviews/{id:str}/copy", sync_to_thread=True)
def copy(
    app_state: WithAppState,
    id: FromPath[str],
    undos: FromQuery[int],
    data: Annotated[Clicked, Body(media_type=RequestEncodingType.URL_ENCODED)],
) -> Redirect:
    copied = app_state.library.copy(id, Place(*map(int, data.place.split("."))), undos)
    return Redirect(f"/fights/{quote(copied.id, safe='')}", status_code=303)


router = Router("/", route_handlers=[start, screen, progress, stop, copy])
