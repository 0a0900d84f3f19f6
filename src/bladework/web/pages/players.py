"""The players' screen. It is drawn from their view alone, so no secret can reach it."""

from typing import Any

from litestar import Router, get
from litestar.response import ServerSentEvent

from bladework.rulebook import KEY, rulebook_of
from bladework.web import events
from bladework.web.app_state import AppState, WithAppState
from bladework.web.pages.battle import battle
from bladework.web.pages.rendering import Html, drawn, page


def _board(app_state: AppState) -> dict[str, Any]:
    view = app_state.players_view()
    if not (view and view.map):
        return {"view": view, "battle": None}
    return {
        "view": view,
        "battle": battle(view.map, view.fighters, view.party, app_state.players_image_address()),
    }


@get("/", sync_to_thread=True)
def screen(app_state: WithAppState) -> Html:
    return page("players", **_board(app_state))


@get("/board", sync_to_thread=True)
def board(app_state: WithAppState) -> Html:
    return page("players_board", **_board(app_state))


@get("/events")
async def boards(request: events.Asker, app_state: WithAppState) -> ServerSentEvent:
    """Each event holds the board as drawn, so that a phone has nothing more to fetch."""
    return await events.stream(
        request, app_state, "players' board", lambda: drawn("players_board", **_board(app_state))
    )


@get("/rules", sync_to_thread=True)
def rules(app_state: WithAppState) -> Html:
    if not (in_play := app_state.players_rules()):
        return page("players", view=None, battle=None)
    return page("players_rules", game=in_play.system, key=KEY, sections=rulebook_of(in_play), home="/players")


router = Router("/players", route_handlers=[screen, board, boards, rules])
