"""The players' screen. It is drawn from their view alone, so no secret can reach it."""

from litestar import Router, get

from bladework.rulebook import KEY, rulebook
from bladework.web.desk import AtDesk
from bladework.web.pages.rendering import Html, page


@get("/", sync_to_thread=True)
def screen(desk: AtDesk) -> Html:
    return page("players", view=desk.players_view())


@get("/board", sync_to_thread=True)
def board(desk: AtDesk) -> Html:
    return page("players_board", view=desk.players_view())


@get("/rules", sync_to_thread=True)
def rules(desk: AtDesk) -> Html:
    if not (in_play := desk.players_rules()):
        return page("players", view=None)
    game, maneuvers = in_play
    return page("players_rules", game=game, key=KEY, sections=rulebook(game, maneuvers), home="/players")


router = Router("/players", route_handlers=[screen, board, rules])
