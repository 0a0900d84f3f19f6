"""Saved fights, and the actions that move them on."""

from typing import Annotated, Any

from litestar import Response, Router, delete, get, patch, post
from litestar.openapi import ResponseSpec
from litestar.params import FromPath, JSONBody, QueryParameter, RawBody
from msgspec import Struct

from bladework.engine.log import Entry
from bladework.journal.actions import Action, Name, Seating
from bladework.journal.library import ARCHIVE_BYTES, Saved
from bladework.journal.players import PlayersView
from bladework.journal.reach import Reach, Walk, path_to, reach
from bladework.journal.records import Chance
from bladework.journal.saves import export
from bladework.journal.views import GMView
from bladework.rulebook import Section, rulebook_of
from bladework.web.api.encounters import chosen, download
from bladework.web.app_state import WithAppState
from bladework.web.errors import Problem

Since = Annotated[int | None, QueryParameter(ge=0, description="Give the log from this entry on")]
Rest = Annotated[bool, QueryParameter(description="The party rests first")]
Maneuver = Annotated[str | None, QueryParameter(description="One of the waiting choice's options")]
Square = Annotated[str, QueryParameter(description="Such as C4")]


class NewFight(Seating, frozen=True):
    """Give either an `encounter`, in the shape of an encounter file, or the name of an `example`."""

    encounter: dict[str, Any] | None = None
    example: Name | None = None
    trial: bool = False
    """A kept party comes as it stands, but remembers nothing of this fight."""


class Submission(Struct, frozen=True, forbid_unknown_fields=True):
    version: int
    action: Action


class Link(Struct):
    link: str


class Renaming(Struct, frozen=True, forbid_unknown_fields=True):
    title: str


@get("/fights", sync_to_thread=True)
def list_fights(app_state: WithAppState) -> list[Saved]:
    """The saved fights, latest first. One that cannot be read has a `problem`."""
    return app_state.library.saves()


@post("/fights", sync_to_thread=True)
def start_fight(app_state: WithAppState, data: JSONBody[NewFight]) -> GMView:
    """Start a fight, and play it up to its first question."""
    return app_state.start(chosen(data.encounter, data.example), data, data.trial)


@post("/imports", sync_to_thread=True, request_max_body_size=ARCHIVE_BYTES)
def import_fight(app_state: WithAppState, body: RawBody) -> GMView:
    """Keep an exported fight, sent as the request's body, as a new save."""
    return app_state.library.take_in(body).view()


@get("/fights/{id:str}", sync_to_thread=True)
def view_fight(app_state: WithAppState, id: FromPath[str], since: Since = None) -> GMView:
    """The GM's view."""
    return app_state.library.open(id).view(since)


@patch("/fights/{id:str}", status_code=204, sync_to_thread=True)
def rename_fight(app_state: WithAppState, id: FromPath[str], data: JSONBody[Renaming]) -> None:
    """Give a save another title, which the players see too. Its id and its version stay."""
    app_state.library.open(id).rename(data.title)
    app_state.changes.notify()


@delete("/fights/{id:str}", sync_to_thread=True)
def discard_fight(app_state: WithAppState, id: FromPath[str]) -> None:
    """Move a save to the folder `discarded`."""
    app_state.campaign.discard_fight(id)
    app_state.changes.notify()


@post(
    "/fights/{id:str}/actions",
    status_code=200,
    sync_to_thread=True,
    responses={
        400: ResponseSpec(Problem, description="The action is malformed or illegal", generate_examples=False),
        409: ResponseSpec(Problem, description="The fight is at another version", generate_examples=False),
    },
)
def act(
    app_state: WithAppState, id: FromPath[str], data: JSONBody[Submission], since: Since = None
) -> GMView:
    """Answer, edit, undo or redo, quoting the `version` of the view acted on. It is saved at once."""
    return app_state.act(id, data.version, data.action, since)


@get("/fights/{id:str}/reach", sync_to_thread=True)
def reach_with(app_state: WithAppState, id: FromPath[str], maneuver: Maneuver = None) -> Reach | None:
    """The map's `reach`, with the targets of another maneuver than the usual attack."""
    return reach(app_state.library.open(id).standing().runner, maneuver)


@get("/fights/{id:str}/path", sync_to_thread=True)
def path(app_state: WithAppState, id: FromPath[str], square: Square) -> Walk:
    """The way by which the fighter who is choosing would move to a square."""
    return path_to(app_state.library.open(id).standing().runner, square)


@get("/fights/{id:str}/log", sync_to_thread=True)
def whole_log(app_state: WithAppState, id: FromPath[str]) -> list[Entry]:
    """Every entry of the log."""
    return app_state.library.open(id).whole_log()


@get("/fights/{id:str}/chances", sync_to_thread=True)
def chances(app_state: WithAppState, id: FromPath[str]) -> list[Chance]:
    """Every forecast made in this fight, oldest first."""
    return app_state.library.open(id).chances()


@get("/fights/{id:str}/encounter", sync_to_thread=True)
def fight_encounter(app_state: WithAppState, id: FromPath[str]) -> dict[str, Any]:
    """The encounter as it was written, with any fighters added since."""
    return app_state.library.reopened(id).standing().written


@get("/fights/{id:str}/next-encounter", sync_to_thread=True)
def next_encounter(app_state: WithAppState, id: FromPath[str], rest: Rest = False) -> dict[str, Any]:
    """The party with its wounds, under the same house rules, for foes to be added to."""
    return app_state.library.reopened(id).next_encounter(rest)


@get("/fights/{id:str}/export.json", sync_to_thread=True)
def export_json(app_state: WithAppState, id: FromPath[str]) -> Response[bytes]:
    """The whole save, for `/api/imports`."""
    return download(export.as_json(app_state.library.open(id)), f"{id}.json", "application/json")


@get("/fights/{id:str}/export.md", sync_to_thread=True, media_type="text/markdown")
def export_markdown(app_state: WithAppState, id: FromPath[str]) -> Response[bytes]:
    """The fighters and the GM's log."""
    return download(export.as_markdown(app_state.library.open(id)).encode(), f"{id}.md", "text/markdown")


@get("/fights/{id:str}/players", sync_to_thread=True)
def preview(app_state: WithAppState, id: FromPath[str]) -> PlayersView:
    """What the players would see of this fight."""
    return app_state.library.open(id).players_view()


@post("/fights/{id:str}/show", status_code=204, sync_to_thread=True)
def show(app_state: WithAppState, id: FromPath[str]) -> None:
    """Put this fight on the players' screens."""
    app_state.show(id)


@get("/players", sync_to_thread=True)
def watch(app_state: WithAppState) -> PlayersView | None:
    """The players' view of the fight last started, played or shown; null if there is none."""
    return app_state.players_view()


@get("/players/rulebook", sync_to_thread=True)
def players_rulebook(app_state: WithAppState) -> list[Section]:
    """The manual of the game that the players are watching, without the monsters' house rules."""
    in_play = app_state.players_rules()
    return rulebook_of(in_play) if in_play else []


@post("/players/link", status_code=200, sync_to_thread=True)
def renew_link(app_state: WithAppState) -> Link:
    """Give the players a new link. The old one stops working at once."""
    return Link(app_state.renew_players_link())


router = Router(
    "/",
    tags=["fights"],
    route_handlers=[
        *(list_fights, start_fight, import_fight, view_fight, discard_fight, act, whole_log, chances),
        *(fight_encounter, next_encounter, export_json, export_markdown, preview, show, watch),
        *(players_rulebook, renew_link, rename_fight, reach_with, path),
    ],
)
