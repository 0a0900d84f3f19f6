"""The page of a kept evening, and what leads on from the end of a fight."""

from contextlib import suppress
from typing import Any

from litestar import Router, get, post
from litestar.params import FromPath, JSONBody
from msgspec import Struct

from bladework.analysis import advice
from bladework.analysis.cost_words import margins, spending
from bladework.campaign import evenings
from bladework.campaign.evenings import Planned
from bladework.campaign.folder import Campaign
from bladework.campaign.kept import reference
from bladework.encounter.written import tidied
from bladework.engine import BadInput, slug
from bladework.engine.errors import TooMuchWork
from bladework.journal.kept_encounters import Draft
from bladework.web.app_state import WithAppState
from bladework.web.pages.builder.controls import Offer
from bladework.web.pages.builder.draft_check import in_form_words
from bladework.web.pages.builder.page import Form
from bladework.web.pages.rendering import Html, drawn, page


class Row(Struct, frozen=True):
    fight: Planned
    replaced: list[str] = []
    problem: str = ""


def _row(campaign: Campaign, planned: Planned, party: str) -> Row:
    if planned.state != "waiting":
        return Row(planned)
    try:
        evenings.staged(campaign, planned, campaign.parties.party(party))
        return Row(planned, evenings.replaced(campaign, planned, party))
    except BadInput as error:
        return Row(planned, problem=in_form_words(str(error).removeprefix(f"{planned.title}: ")))


@get("/evenings/{id:str}", sync_to_thread=True)
def screen(app_state: WithAppState, id: FromPath[str]) -> Html:
    opening = app_state.campaign.evenings.open(id)
    return page("campaign/evening", opening=opening, plan=evenings.programme(app_state.campaign, opening))


@post("/evening/form", status_code=200, sync_to_thread=True)
def form(app_state: WithAppState, data: JSONBody[dict[str, Any]]) -> Form:
    campaign = app_state.campaign
    plan = evenings.programme(campaign, Draft(data))
    draft = tidied(data)
    draft["fights"] = [tidied(each) for each in draft.get("fights", [])]
    game, end = slug(campaign.parties.line(plan.party).system), ("fights", len(plan.fights))
    html = drawn(
        "campaign/evening_form",
        plan=plan,
        draft=draft,
        rows=[_row(campaign, each, plan.party) for each in plan.fights],
        parties={reference(campaign.parties, each.id): each for each in campaign.parties.listed()},
        game=game,
        offers=[
            Offer(each.title, end, {"encounter": reference(campaign.encounters, each.id)})
            for each in campaign.encounters.listed()
            if slug(each.system) == game
        ],
    )
    return Form(draft, html)


@post("/evening/forecast", status_code=200)
async def outlook(app_state: WithAppState, data: JSONBody[dict[str, Any]]) -> Html:
    def drawn_forecast() -> Html:
        try:
            plan = evenings.programme(app_state.campaign, Draft(data))
            found = evenings.ahead(app_state.campaign, plan).forecast(advice.BUDGET)
        except BadInput as error:
            too_large = "this is too large to forecast here. Give its file to the command forecast."
            problem = too_large if isinstance(error, TooMuchWork) else in_form_words(str(error))
            return page("campaign/no_forecast", problem=problem)
        return page(
            "campaign/evening_forecast",
            forecast=found,
            plan=plan,
            spending=spending(found),
            margins=margins(found),
        )

    return await app_state.forecast_lane.run(drawn_forecast)


@get("/fights/{id:str}/onward", sync_to_thread=True)
def onward(app_state: WithAppState, id: FromPath[str]) -> Html:
    campaign, parties = app_state.campaign, []
    for party, entry in campaign.parties_in(id).items():
        with suppress(BadInput):
            parties += [campaign.parties.party(party)] if entry.counts else []
    return page("campaign/onward", parties=parties, evenings=evenings.with_fight(campaign, id))


router = Router("/", route_handlers=[screen, form, outlook, onward])
