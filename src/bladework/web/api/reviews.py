"""A fight's review, and copies of the fight from the moments that it names."""

from litestar import Response, Router, delete, get, post
from litestar.params import FromPath, JSONBody
from msgspec import Struct

from bladework.engine import BadInput
from bladework.journal.records import Count
from bladework.journal.views import GMView
from bladework.report.review import Place
from bladework.report.review_page import html
from bladework.web.api.encounters import download
from bladework.web.app_state import WithAppState
from bladework.web.reviews import Progress


class Copying(Struct, frozen=True, forbid_unknown_fields=True):
    """A `place` from the review. With its `undos`, the reply is 409 if an undo has overtaken it."""

    acts: Count
    steps: Count = 0
    undos: Count | None = None


@post("/review", status_code=202, sync_to_thread=True)
def start_review(app_state: WithAppState, id: FromPath[str]) -> Progress:
    """Start a review in the background, unless the fight as it stands has one."""
    return app_state.reviews.start(app_state.library.open(id)).progress()


@get("/review", sync_to_thread=True)
def read_review(app_state: WithAppState, id: FromPath[str]) -> Progress:
    """The latest review, as far as it has got."""
    return app_state.reviews.find(id).progress()


@delete("/review", sync_to_thread=True)
def stop_review(app_state: WithAppState, id: FromPath[str]) -> None:
    """Stop the review, and keep what is done."""
    app_state.reviews.find(id).stop()


@get("/review.html", sync_to_thread=True, media_type="text/html")
def export_review(app_state: WithAppState, id: FromPath[str]) -> Response[bytes]:
    """The latest review as one page."""
    found = app_state.reviews.find(id).progress()
    if not found.review:
        raise BadInput(found.error or "that review has nothing in it yet.")
    return download(html(found.review).encode(), f"{id}-review.html", "text/html")


@post("/copies", sync_to_thread=True)
def copy_fight(app_state: WithAppState, id: FromPath[str], data: JSONBody[Copying]) -> GMView:
    """Take the fight up at an earlier moment, in a new save. The fight itself is untouched."""
    return app_state.library.copy(id, Place(data.acts, data.steps), data.undos).view()


router = Router(
    "/fights/{id:str}",
    tags=["review"],
    route_handlers=[start_review, read_review, stop_review, export_review, copy_fight],
)
