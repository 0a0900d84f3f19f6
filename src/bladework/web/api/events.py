"""The views, pushed as they change."""

from litestar import Router, get
from litestar.params import FromPath
from litestar.response import ServerSentEvent

from bladework.web import events
from bladework.web.app_state import WithAppState


@get("/fights/{id:str}/events", media_type="text/event-stream")
async def fight_events(request: events.Asker, app_state: WithAppState, id: FromPath[str]) -> ServerSentEvent:
    """The GM's view as server-sent events: one now, and one whenever it changes."""
    return await events.stream(
        request, app_state, ("fight", id), lambda: app_state.library.open(id).view(), fight=id
    )


@get("/players/events", media_type="text/event-stream")
async def players_events(request: events.Asker, app_state: WithAppState) -> ServerSentEvent:
    """The players' view as server-sent events: one now, and one whenever it changes."""
    return await events.stream(request, app_state, "players' view", app_state.players_view)


router = Router("/", tags=["fights"], route_handlers=[fight_events, players_events])
