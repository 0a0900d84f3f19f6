"""The players' seats on the GM's screen."""

from litestar import Router, get
from litestar.params import FromPath
from litestar.response import ServerSentEvent

from bladework.web import events
from bladework.web.app_state import WithAppState
from bladework.web.pages.rendering import drawn


@get("/phones/events")
async def phones(request: events.Asker, app_state: WithAppState, id: FromPath[str]) -> ServerSentEvent:
    def see() -> str:
        return drawn("fight/phones", seats=app_state.phones.gms_view(), id=id)

    def stamp() -> object:
        return app_state.shown_stamp(), app_state.phones.in_touch()

    return await events.stream(request, app_state, ("phones", id), see, stamp=stamp)


router = Router("/fights/{id:str}", route_handlers=[phones])
