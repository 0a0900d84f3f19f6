"""The builder's Improve button."""

from litestar import Router, get, post
from litestar.params import FromPath, JSONBody
from msgspec import Struct, structs

from bladework.analysis.improve import words
from bladework.web.app_state import WithAppState
from bladework.web.improving import MOST_EFFORT, Search, Wanted
from bladework.web.pages.builder.loans import lent
from bladework.web.pages.rendering import drawn

CLOSER = 4
"""Times the effort, for a closer look."""


class Progress(Struct):
    id: str
    actor: str
    done: float
    html: str | None
    """None while it runs."""


def _progress(search: Search) -> Progress:
    return Progress(search.id, search.actor, search.done, None if search.running else _drawn(search))


def _drawn(search: Search) -> str:
    closer = CLOSER * search.wanted.effort
    return drawn(
        "builder/improved", search=search, words=words, closer=closer if closer <= MOST_EFFORT else 0
    )


@post("/", status_code=200, sync_to_thread=True)
def start(app_state: WithAppState, data: JSONBody[Wanted]) -> Progress:
    return _progress(
        app_state.searches.start(
            structs.replace(data, encounter=lent(app_state.campaign, data.encounter).whole)
        )
    )


@get("/{id:str}", sync_to_thread=True)
def progress(app_state: WithAppState, id: FromPath[str]) -> Progress:
    return _progress(app_state.searches.find(id))


@post("/{id:str}/stop", status_code=204, sync_to_thread=False)
def stop(app_state: WithAppState, id: FromPath[str]) -> None:
    app_state.searches.find(id).stop.set()


router = Router("/build/improve", route_handlers=[start, progress, stop])
