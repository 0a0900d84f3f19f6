"""The pages. Each is drawn here from a template; the scripts in `static` only send actions and swap parts."""

import mimetypes
from pathlib import Path

from litestar import Router
from litestar.static_files import create_static_files_router

from bladework.web.pages import (
    editing,
    evenings,
    fight,
    home,
    live_advice,
    newcomer,
    players,
    reports,
    reviews,
    sheets,
)
from bladework.web.pages.builder import improving
from bladework.web.pages.builder import page as builder

# Windows may register scripts as plain text, which a browser will not run.
mimetypes.add_type("text/javascript", ".js")

_static = create_static_files_router("/static", [Path(__file__).parent.parent / "static"])

router = Router(
    "/",
    include_in_schema=False,
    route_handlers=[
        *(home.router, builder.router, fight.router, live_advice.router, players.router, reports.router),
        *(newcomer.router, editing.router, reviews.router, improving.router),
        *(sheets.router, evenings.router),
        _static,
    ],
)
