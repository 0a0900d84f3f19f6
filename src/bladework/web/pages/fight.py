"""The GM's screen, and the panels that open over it."""

from typing import Any

from litestar import Router, get, post
from litestar.exceptions import NotFoundException
from litestar.params import FromPath, FromQuery, JSONBody
from litestar.response import ServerSentEvent

from bladework.encounter.bestiary import bestiary
from bladework.engine import limits
from bladework.engine.grid.bearings import FACINGS
from bladework.journal.views import GMView
from bladework.rulebook import KEY, Figures, rulebook_of, sections_for
from bladework.web import events
from bladework.web.api.fights import Submission
from bladework.web.app_state import AppState, WithAppState
from bladework.web.pages.battle import battle
from bladework.web.pages.chart import chart
from bladework.web.pages.question_ids import question_ids
from bladework.web.pages.rendering import Html, drawn, page

EARLIER_ENTRIES = 140
"""Shown on top of a view's usual log, so that a whole round of a crowd can be read."""


def _seated(app_state: AppState, view: GMView) -> list[int]:
    """The fighters whom players run from their phones."""
    if not app_state.phones.seats.all or (seats := app_state.phones.gms_view()).fight != view.id:
        return []
    held = {name for seat in seats.seats for name in seat.fighters}
    return [card.id for card in view.fighters if card.name in held]


def _board(app_state: AppState, id: str) -> dict[str, Any]:
    live = app_state.library.open(id)
    view = live.view()
    if view.log.start:
        view = live.view(since=max(0, view.log.start - EARLIER_ENTRIES))
    ground = view.map and battle(
        view.map, view.fighters, view.party, app_state.image_address(id), live.standing().fight
    )
    return {
        "view": view,
        "chart": chart(view.chances, view.party),
        "battle": ground,
        "ids": question_ids(view),
        "seated": _seated(app_state, view),
    }


@get("/", sync_to_thread=True)
def screen(app_state: WithAppState, id: FromPath[str]) -> Html:
    return page("fight", **_board(app_state, id))


@get("/board", sync_to_thread=True)
def board(app_state: WithAppState, id: FromPath[str]) -> Html:
    return page("fight/board", **_board(app_state, id))


@post("/board", status_code=200, sync_to_thread=True)
def act(app_state: WithAppState, id: FromPath[str], data: JSONBody[Submission]) -> Html:
    app_state.act(id, data.version, data.action)
    return page("fight/board", **_board(app_state, id))


@get("/events")
async def news(request: events.Asker, app_state: WithAppState, id: FromPath[str]) -> ServerSentEvent:
    """All that the screen follows, in one stream, since a browser allows only six connections to a host."""

    def see() -> dict[str, object]:
        head = app_state.library.open(id).head()
        phones = drawn("fight/phones", seats=app_state.phones.gms_view(), id=id)
        return {"version": head.version, "title": head.title, "phones": phones}

    def stamp() -> object:
        return app_state.library.open(id).head(), app_state.shown_stamp(), app_state.phones.in_touch()

    return await events.stream(request, app_state, ("screen", id), see, stamp=stamp)


@get("/fighters/{number:int}", sync_to_thread=True)
def fighter(app_state: WithAppState, id: FromPath[str], number: FromPath[int]) -> Html:
    live = app_state.library.open(id)
    view, fight = live.view(), live.standing().fight
    if not 0 <= number < len(view.fighters):
        raise NotFoundException("there is no such fighter.")
    figures = Figures.of(fight)
    card = view.fighters[number]
    shown = {
        *fight.system.conditions,
        *dict(fight.house_conditions),
        *(each.name for each in card.conditions),
    }
    return page(
        "fight/fighter",
        view=view,
        card=card,
        conditions={name: text for name, text in figures.conditions().items() if name in shown},
        others=sorted({*fight.conditions, *bestiary(fight.system).conditions} - shown),
        units=fight.system.powers.units if fight.system.powers else {},
        circumstances=figures.circumstances(),
        limits=limits,
        token=next((each for each in view.map.tokens if each.fighter == number), None) if view.map else None,
        facings=FACINGS,
    )


@get("/map-help", sync_to_thread=False)
def map_help(id: FromPath[str]) -> Html:
    return page("fight/map_help")


@get("/keys", sync_to_thread=True)
def keys(app_state: WithAppState, id: FromPath[str]) -> Html:
    return page("fight/keys", mapped=app_state.library.open(id).standing().runner.table.mapped)


@get("/seats", sync_to_thread=True)
def seats(app_state: WithAppState, id: FromPath[str]) -> Html:
    return page("fight/seats", view=app_state.library.open(id).view())


@get("/log", sync_to_thread=True)
def log(app_state: WithAppState, id: FromPath[str]) -> Html:
    live = app_state.library.open(id)
    return page("fight/whole_log", entries=live.whole_log(), view=live.view())


@get("/share", sync_to_thread=True)
def share(app_state: WithAppState, id: FromPath[str]) -> Html:
    import segno

    link = app_state.network.players_link if app_state.network else None
    code = segno.make_qr(link).svg_inline(omitsize=True, light="#fff", border=3) if link else None
    shown, seats = app_state.is_showing(id), app_state.phones.gms_view()
    return page("fight/share", id=id, link=link, code=code, shown=shown, seats=seats)


@get("/rules", sync_to_thread=True)
def rules(app_state: WithAppState, id: FromPath[str], topic: FromQuery[str] = "") -> Html:
    fight = app_state.library.open(id).standing().fight
    return page("fight/rule", game=fight.system, key=KEY, sections=sections_for(rulebook_of(fight), topic))


router = Router(
    "/fights/{id:str}",
    route_handlers=[screen, board, act, news, fighter, map_help, keys, seats, log, share, rules],
)
