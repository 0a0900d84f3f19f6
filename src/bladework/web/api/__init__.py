"""The JSON API."""

from litestar import Router

from bladework.web.api import analysis, campaign, encounters, events, fights, images, reviews, seats

router = Router(
    "/api",
    route_handlers=[
        fights.router,
        events.router,
        encounters.router,
        analysis.router,
        images.router,
        reviews.router,
        campaign.router,
        seats.router,
    ],
)
