"""The players' screen. It is drawn from their view alone, so no secret can reach it."""

from litestar import Router, get

from bladework.rulebook import KEY, rulebook_of
from bladework.web.app_state import WithAppState
from bladework.web.pages.rendering import Html, page


@get("/", sync_to_thread=True)
def screen(app_state: WithAppState) -> Html:
    return page("players", view=app_state.players_view())


@get("/board", sync_to_thread=True)
def board(app_state: WithAppState) -> Html:
    return page("players_board", view=app_state.players_view())


@get("/rules", sync_to_thread=True)
def rules(app_state: WithAppState) -> Html:
    if not (in_play := app_state.players_rules()):
        return page("players", view=None)
    return page("players_rules", game=in_play.system, key=KEY, sections=rulebook_of(in_play), home="/players")


router = Router("/players", route_handlers=[screen, board, rules])
