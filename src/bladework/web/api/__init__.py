"""The JSON API."""

from litestar import Router

from bladework.web.api import analysis, encounters, fights, images, reviews

router = Router(
    "/api", route_handlers=[fights.router, encounters.router, analysis.router, images.router, reviews.router]
)
