"""Kept parties, monsters and evenings, and the backup of everything."""

from collections.abc import Callable, Iterator
from datetime import datetime
from tempfile import TemporaryFile
from typing import IO, Annotated, Any

import anyio
from litestar import Request, Router, delete, get, patch, post, put
from litestar.params import FromPath, JSONBody, QueryParameter
from litestar.response import Stream
from msgspec import Meta, Struct

from bladework.analysis import advice, forecast
from bladework.analysis.evening import Evening, forecast_evening
from bladework.campaign import backup, evenings, keeping, restore
from bladework.campaign.evenings import Programme
from bladework.campaign.folder import Campaign
from bladework.campaign.kept import reference
from bladework.campaign.overview import Standing, standing
from bladework.engine import BadInput, limits
from bladework.engine.errors import within
from bladework.journal.actions import Name, Seating
from bladework.journal.kept_encounters import Draft, KeptEncounters, Listed
from bladework.journal.views import GMView
from bladework.web.api.encounters import attachment
from bladework.web.app_state import WithAppState

Budget = Annotated[int, QueryParameter(ge=1, le=forecast.BUDGET, description="The work allowed")]


class Document(Struct, frozen=True):
    id: str
    reference: str
    """What an encounter or an evening calls it."""
    stamp: str
    contents: dict[str, Any]
    """In the shape of its file."""


class Edit(Struct, frozen=True, forbid_unknown_fields=True):
    stamp: str
    """That of the document which was edited."""
    contents: dict[str, Any]


class Discarded(Struct):
    copied_into: list[str]
    """The titles of the encounters that used it, and now have a copy of their own."""


class Resting(Struct, frozen=True, forbid_unknown_fields=True):
    member: Name | None = None
    """Unless given, it is for everyone."""
    fully: bool = False
    """Ends lasting injuries too, brings back what was consumed, and raises the dead."""
    wounds: Annotated[int, Meta(ge=0, le=limits.FIGURE)] | None = None
    """In place of a rest, sets the wounds of one member."""


class Counting(Struct, frozen=True, forbid_unknown_fields=True):
    counts: bool


class Recruit(Struct, frozen=True, forbid_unknown_fields=True):
    fight: str
    fighter: int


class EveningWanted(Struct, frozen=True, forbid_unknown_fields=True):
    encounters: Annotated[list[dict[str, Any]], Meta(min_length=1, max_length=limits.EVENING)]
    rest: bool | list[bool] = False
    """For every gap between two fights, or else for each."""
    budget: Annotated[int, Meta(ge=1, le=forecast.BUDGET)] = advice.BUDGET


def _document(kept: KeptEncounters, draft: Draft) -> Document:
    return Document(draft.id, reference(kept, draft.id), draft.stamp, draft.encounter)


def _files(path: str, of: Callable[[Campaign], KeptEncounters]) -> Router:
    @get("/", sync_to_thread=True)
    def list_kept(app_state: WithAppState) -> list[Listed]:
        """The latest first. One that cannot be read has a `problem`."""
        return of(app_state.campaign).listed()

    @post("/", sync_to_thread=True)
    def keep_new(app_state: WithAppState, data: JSONBody[dict[str, Any]]) -> Document:
        """Keep a new one, given in the shape of its file. It need not be finished."""
        kept = of(app_state.campaign)
        return _document(kept, kept.keep(Draft(data)))

    @get("/{id:str}", sync_to_thread=True)
    def read_kept(app_state: WithAppState, id: FromPath[str]) -> Document:
        """Its file as it is now."""
        kept = of(app_state.campaign)
        return _document(kept, kept.open(id))

    @put("/{id:str}", sync_to_thread=True)
    def edit_kept(app_state: WithAppState, id: FromPath[str], data: JSONBody[Edit]) -> Document:
        """Rewrite its file. If that has changed since the `stamp`, it is left as it is."""
        kept = of(app_state.campaign)
        return _document(kept, kept.keep(Draft(data.contents, id, data.stamp)))

    @delete("/{id:str}", status_code=200, sync_to_thread=True)
    def discard_kept(app_state: WithAppState, id: FromPath[str]) -> Discarded:
        """Move its file to the folder `discarded`. One that is in an evening is refused."""
        return Discarded(app_state.campaign.discard(of(app_state.campaign), id))

    return Router(path, route_handlers=[list_kept, keep_new, read_kept, edit_kept, discard_kept])


@get("/parties/{id:str}/standing", sync_to_thread=True)
def party_standing(app_state: WithAppState, id: FromPath[str]) -> Standing:
    """How each member stands, and the fights and rests that have led to it."""
    return standing(app_state.campaign, id)


@post("/parties/{id:str}/rest", status_code=200, sync_to_thread=True)
def rest_party(app_state: WithAppState, id: FromPath[str], data: JSONBody[Resting]) -> Standing:
    """The living get all their health back, and all uses but the consumable ones."""
    app_state.campaign.parties.rest(id, data.member or "", data.fully, data.wounds)
    return standing(app_state.campaign, id)


@patch("/parties/{id:str}/history/{number:int}", sync_to_thread=True)
def count_event(
    app_state: WithAppState, id: FromPath[str], number: FromPath[int], data: JSONBody[Counting]
) -> Standing:
    """Take a fight or a rest back, or have it count again."""
    app_state.campaign.parties.count(id, number, data.counts)
    return standing(app_state.campaign, id)


@post("/parties/{id:str}/members", status_code=200, sync_to_thread=True)
def enlist(app_state: WithAppState, id: FromPath[str], data: JSONBody[Recruit]) -> Standing:
    """Add one of the standing's `allies` to the party."""
    keeping.enlist(app_state.campaign, id, data.fight, data.fighter)
    return standing(app_state.campaign, id)


@get("/evenings/{id:str}/fights", sync_to_thread=True)
def evening_fights(app_state: WithAppState, id: FromPath[str]) -> Programme:
    """Which of its fights are waiting, begun and done."""
    return evenings.programme(app_state.campaign, app_state.campaign.evenings.open(id))


@post("/evenings/{id:str}/next", status_code=200, sync_to_thread=True)
def next_fight(app_state: WithAppState, id: FromPath[str], data: JSONBody[Seating]) -> GMView:
    """Start its first fight that is not done, after any rest, or give that fight if it has begun."""
    return app_state.started(evenings.start_next(app_state.campaign, id, data), data)


@get("/evenings/{id:str}/forecast")
async def kept_evening_forecast(
    app_state: WithAppState, id: FromPath[str], budget: Budget = advice.BUDGET
) -> Evening:
    """What the fights that are not done will cost the party as it stands."""

    def work() -> Evening:
        campaign = app_state.campaign
        return evenings.ahead(campaign, evenings.programme(campaign, campaign.evenings.open(id))).forecast(
            budget
        )

    return await app_state.forecast_lane.run(work)


@post("/encounters/evening", status_code=200)
async def evening_forecast(app_state: WithAppState, data: JSONBody[EveningWanted]) -> Evening:
    """What several encounters in a row will cost the party of the first."""

    def work() -> Evening:
        encounters = []
        for at, each in enumerate(data.encounters):
            with within(f"fight {at + 1}"):
                encounters.append(app_state.campaign.standalone(each, worn=not at))
        return forecast_evening(encounters, rest=data.rest, jobs=1, budget=data.budget)

    return await app_state.forecast_lane.run(work)


@get("/backup", sync_to_thread=True, media_type="application/zip")
def back_up(app_state: WithAppState) -> Stream:
    """Every fight, encounter, image, party, monster and evening, as one zip."""
    file = TemporaryFile()  # noqa: SIM115
    try:
        backup.back_up(app_state.campaign, file)
    except BadInput:
        file.close()
        raise
    headers = attachment(f"bladework-{datetime.now().astimezone():%Y-%m-%d}.zip")
    return Stream(
        _chunks(file), headers=headers | {"content-length": str(file.tell())}, media_type="application/zip"
    )


def _chunks(file: IO[bytes]) -> Iterator[bytes]:
    with file:
        file.seek(0)
        yield from iter(lambda: file.read(2**20), b"")


@post("/restore", status_code=200, request_max_body_size=backup.ZIP_BYTES)
async def restore_backup(app_state: WithAppState, request: Request[Any, Any, Any]) -> restore.Restored:
    """Add what is in a backup, sent as the request's body. Nothing that is here is changed."""
    with TemporaryFile() as file:
        async for chunk in request.stream():
            await anyio.to_thread.run_sync(file.write, chunk)
        return await anyio.to_thread.run_sync(restore.restore, app_state.campaign, file)


router = Router(
    "/",
    tags=["campaign"],
    route_handlers=[
        _files("/parties", lambda campaign: campaign.parties),
        _files("/monsters", lambda campaign: campaign.monsters),
        _files("/evenings", lambda campaign: campaign.evenings),
        _files("/kept-encounters", lambda campaign: campaign.encounters),
        *(party_standing, rest_party, count_event, enlist, evening_fights, next_fight),
        *(kept_evening_forecast, evening_forecast, back_up, restore_backup),
    ],
)
