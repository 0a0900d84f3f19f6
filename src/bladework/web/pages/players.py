"""The players' screen. It is drawn only from what they may read, so no secret can reach it."""

from functools import partial
from typing import Any

from litestar import Router, get
from litestar.params import FromQuery
from litestar.response import ServerSentEvent

from bladework.rulebook import KEY, rulebook_of, sections_for
from bladework.web import events
from bladework.web.api.seats import PLAYERS_NAME_LENGTH, seat_of
from bladework.web.app_state import AppState, WithAppState
from bladework.web.changes import shared
from bladework.web.events import Asker
from bladework.web.pages.battle import battle
from bladework.web.pages.rendering import Html, drawn, page
from bladework.web.seats.phones import SeatTopic


def _board(app_state: AppState) -> str:
    view = app_state.players_view()
    ground = None
    if view and view.map and (in_play := app_state.players_rules()):
        ground = battle(view.map, view.fighters, view.party, app_state.players_image_address(), in_play)
    return drawn("players_board", view=view, battle=ground)


def _seat(app_state: AppState, id: str | None) -> dict[str, Any]:
    return {"view": app_state.players_view(), "seat": app_state.phones.view(id)}


def _parts(app_state: AppState, id: str | None) -> dict[str, Any]:
    """The board is drawn once for all who watch."""
    return {"board": shared(_board, app_state), "seat": drawn("players/seat", **_seat(app_state, id))}


@get("/", sync_to_thread=True)
def screen(request: Asker, app_state: WithAppState) -> Html:
    return page("players", **_parts(app_state, seat_of(request, app_state)))


@get("/board", sync_to_thread=True, media_type="text/html")
def board(app_state: WithAppState) -> str:
    return _board(app_state)


@get("/events")
async def boards(request: Asker, app_state: WithAppState) -> ServerSentEvent:
    """Each event holds the page's parts as drawn, so that a phone has nothing more to fetch."""
    id = seat_of(request, app_state)
    return await events.stream(request, app_state, SeatTopic(id, "page"), partial(_parts, app_state, id))


@get("/seat", sync_to_thread=True)
def seat(request: Asker, app_state: WithAppState) -> Html:
    return page("players/panel", longest=PLAYERS_NAME_LENGTH, **_seat(app_state, seat_of(request, app_state)))


@get("/rule", sync_to_thread=True)
def rule(app_state: WithAppState, topic: FromQuery[str] = "") -> Html:
    in_play = app_state.players_rules()
    return page(
        "players/rule", key=KEY, sections=sections_for(rulebook_of(in_play), topic) if in_play else []
    )


@get("/rules", sync_to_thread=True)
def rules(app_state: WithAppState) -> Html:
    if not (in_play := app_state.players_rules()):
        return page("players", **_parts(app_state, None))
    return page("players_rules", game=in_play.system, key=KEY, sections=rulebook_of(in_play), home="/players")


router = Router("/players", route_handlers=[screen, board, boards, seat, rule, rules])
