"""The table's web application."""

from functools import partial
from importlib.metadata import version
from typing import Any

from litestar import Litestar, Request, Response, Router
from litestar.datastructures import Headers
from litestar.di import Provide
from litestar.openapi import OpenAPIConfig
from litestar.openapi.plugins import JsonRenderPlugin
from litestar.types import Scope

from bladework.engine import limits
from bladework.journal.actions import gathered
from bladework.web import api, errors, pages
from bladework.web.app_state import AppState
from bladework.web.guards import Network, Refused, guarded, is_for_players
from bladework.web.pages.rendering import page


def _problem(scope: Scope, status: int, message: str, home: str, template: str = "error") -> Response[Any]:
    """A page for someone who followed a link, and JSON for a script."""
    if "text/html" in Headers.from_scope(scope).get("accept", ""):
        return page(template, status, message=message, home=home)
    return Response(errors.Problem(message), status_code=status, media_type="application/json")


def _failure(request: Request[Any, Any, Any], error: Exception) -> Response[Any]:
    home = "/players" if is_for_players(request.scope["path"]) else "/"
    return _problem(request.scope, *errors.explained(error), home)


def _refusal(network: Network | None, scope: Scope, refusal: Refused) -> Response[Any]:
    keyless = network and network.public and not refusal.home
    return _problem(scope, 403, str(refusal), refusal.home, "refused" if keyless else "error")


class _Request(Request[Any, Any, Any]):
    async def json(self) -> Any:
        body = await super().json()
        return (
            {**body, "action": gathered(body["action"])}
            if isinstance(body, dict) and "action" in body
            else body
        )


def create_app(app_state: AppState) -> Litestar:
    app = Litestar(
        route_handlers=[api.router, pages.router],
        dependencies={"app_state": Provide(lambda: app_state, sync_to_thread=False)},
        exception_handlers={Exception: _failure, 500: _failure},
        request_class=_Request,
        request_max_body_size=limits.ENCOUNTER_BYTES,
        openapi_config=OpenAPIConfig(
            title="Bladework",
            version=version("bladework"),
            description='Run live fights, and ask for odds and advice. A failure gives {"error": "why"}.',
            use_handler_docstrings=True,
            render_plugins=[JsonRenderPlugin()],
            openapi_router=Router("/schema", route_handlers=[], after_request=errors.no_stock_page),
        ),
        on_shutdown=[lambda: app_state.close()],
        logging_config=None,
    )
    network = app_state.network
    app.asgi_handler = guarded(
        app.asgi_handler, network, app_state.allowed_origins, partial(_refusal, network)
    )
    return app
