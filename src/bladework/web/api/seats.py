"""Seats: what a player does from one, and what the GM does about them."""

from functools import partial
from typing import Annotated

from litestar import Response, Router, delete, get, patch, post
from litestar.datastructures import Cookie
from litestar.exceptions import PermissionDeniedException
from litestar.params import FromPath, JSONBody, QueryParameter
from litestar.response import ServerSentEvent
from msgspec import Meta, Struct

from bladework.journal.actions import Name, Text
from bladework.journal.seats import odds
from bladework.journal.seats.odds import OptionAdvice, SeatOdds
from bladework.journal.seats.own_actions import OwnAction
from bladework.web import events
from bladework.web.app_state import AppState, WithAppState
from bladework.web.events import Asker
from bladework.web.guards import PLAYERS_COOKIE_SECONDS
from bladework.web.seats.kept import MOST_HELD
from bladework.web.seats.phones import SeatTopic
from bladework.web.seats.views import SeatsView, SeatView

PLAYERS_NAME_LENGTH = 40

Ticket = Annotated[str, QueryParameter(max_length=100, description="That of one of the seat's questions")]


class Claiming(Struct, frozen=True, forbid_unknown_fields=True):
    name: Annotated[str, Meta(max_length=PLAYERS_NAME_LENGTH)]
    """The player's."""
    fighters: Annotated[tuple[Name, ...], Meta(min_length=1, max_length=MOST_HELD)]


class Claimed(Struct, frozen=True):
    secret: str | None
    """Given once, for a new seat."""
    seat: SeatView


class Answering(Struct, frozen=True, forbid_unknown_fields=True):
    ticket: Annotated[str, Meta(max_length=100)]
    action: OwnAction


class Lifting(Struct, frozen=True, forbid_unknown_fields=True):
    fighter: Name
    order: Text
    """Its `text`."""


class Reply(Struct, frozen=True):
    taken: bool
    """False if the question had been answered already, or is no longer asked. Nothing was changed then."""
    seat: SeatView


class Settings(Struct, frozen=True, forbid_unknown_fields=True):
    odds: bool


def _cookie_name(app_state: AppState) -> str:
    """Browsers share cookies between ports, so each folder of saves has a name of its own."""
    return f"bladework-seat-{app_state.phones.seats.sign('cookie')[:8]}"


def seat_of(request: Asker, app_state: AppState) -> str | None:
    """The id of the asker's seat, if it has one."""
    bearer = request.headers.get("authorization", "").removeprefix("Bearer ")
    cookie = request.cookies.get(_cookie_name(app_state), "")
    return app_state.phones.seat_of(bearer) or app_state.phones.seat_of(cookie)


def _seated(request: Asker, app_state: AppState) -> str:
    if not (id := seat_of(request, app_state)):
        raise PermissionDeniedException("you have no seat at this table. Claim a fighter first.")
    return id


def _advised(request: Asker, app_state: AppState) -> str:
    id = _seated(request, app_state)
    if not app_state.phones.seats.kept.odds:
        raise PermissionDeniedException("the GM does not show odds or advice to the players.")
    return id


@get("/", sync_to_thread=True)
def seat(request: Asker, app_state: WithAppState) -> SeatView:
    """The asker's seat, with its open questions."""
    return app_state.phones.view(seat_of(request, app_state))


@get("/events", media_type="text/event-stream")
async def seat_events(request: Asker, app_state: WithAppState) -> ServerSentEvent:
    """The same as server-sent events: one now, and one whenever it changes."""
    id = seat_of(request, app_state)
    return await events.stream(request, app_state, SeatTopic(id, "view"), partial(app_state.phones.view, id))


@post("/", status_code=200, sync_to_thread=True)
def claim(request: Asker, app_state: WithAppState, data: JSONBody[Claiming]) -> Response[Claimed]:
    """Ask the GM for some of the party's fighters. A new seat's secret is also set as a cookie."""
    id, secret = app_state.phones.claim(seat_of(request, app_state), data.name, data.fighters)
    cookie = Cookie(
        _cookie_name(app_state),
        value=secret,
        max_age=PLAYERS_COOKIE_SECONDS,
        secure=bool(app_state.network and app_state.network.secure),
        httponly=True,
        samesite="lax",
    )
    return Response(Claimed(secret, app_state.phones.view(id)), cookies=[cookie] if secret else [])


@post("/answers", status_code=200, sync_to_thread=True)
def answer(request: Asker, app_state: WithAppState, data: JSONBody[Answering]) -> Reply:
    """Answer one of the seat's questions, quoting its ticket. It is safe to send twice."""
    id = _seated(request, app_state)
    return Reply(app_state.phones.answer(id, data.ticket, data.action), app_state.phones.view(id))


@post("/lift", status_code=200, sync_to_thread=True)
def lift(request: Asker, app_state: WithAppState, data: JSONBody[Lifting]) -> Reply:
    """Lift a standing order of one of the seat's fighters."""
    id = _seated(request, app_state)
    return Reply(app_state.phones.lift(id, data.fighter, data.order), app_state.phones.view(id))


@post("/leave", status_code=204, sync_to_thread=True)
def leave(request: Asker, app_state: WithAppState) -> None:
    """Give up the seat, and any claim."""
    if id := seat_of(request, app_state):
        app_state.phones.take_back(id)


@get("/odds")
async def seat_odds(request: Asker, app_state: WithAppState, ticket: Ticket) -> SeatOdds:
    """The odds of one of the seat's questions, if the GM allows them."""
    id = _advised(request, app_state)
    return await app_state.seat_odds_lane.run(lambda: odds.odds(*app_state.phones.question(id, ticket)))


@get("/advice")
async def seat_advice(request: Asker, app_state: WithAppState, ticket: Ticket) -> list[OptionAdvice]:
    """The party's chance of winning after each option of the seat's choice, if the GM allows it."""
    id = _advised(request, app_state)
    return await app_state.seat_advice_lane.run(
        lambda: odds.advice(*app_state.phones.question(id, ticket), app_state.analyse)
    )


@get("/", sync_to_thread=True)
def seats(app_state: WithAppState) -> SeatsView:
    """The players' seats, and the claims that wait for an answer."""
    return app_state.phones.gms_view()


@patch("/", status_code=204, sync_to_thread=True)
def settings(app_state: WithAppState, data: JSONBody[Settings]) -> None:
    """Say whether players see odds and advice."""
    app_state.phones.allow_odds(data.odds)


@post("/claims/{claim:str}", status_code=204, sync_to_thread=True)
def consent(app_state: WithAppState, claim: FromPath[str]) -> None:
    """Consent to a claim."""
    app_state.phones.settle(claim, consent=True)


@delete("/claims/{claim:str}", sync_to_thread=True)
def decline(app_state: WithAppState, claim: FromPath[str]) -> None:
    """Decline a claim."""
    app_state.phones.settle(claim, consent=False)


@delete("/{id:str}", sync_to_thread=True)
def take_back(app_state: WithAppState, id: FromPath[str]) -> None:
    """Take a seat back. Its secret stops working at once."""
    app_state.phones.take_back(id)


router = Router(
    "/",
    tags=["seats"],
    route_handlers=[
        Router(
            "/players/seat",
            route_handlers=[seat, seat_events, claim, answer, lift, leave, seat_odds, seat_advice],
        ),
        Router("/seats", route_handlers=[seats, settings, consent, decline, take_back]),
    ],
)
