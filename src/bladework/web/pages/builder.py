"""The encounter builder. The browser edits a draft, and sends it here to be kept, drawn or forecast."""

from typing import Any

from litestar import Response, Router, delete, get, post
from litestar.params import FromPath, FromQuery, JSONBody
from msgspec import Struct

from bladework import encounter
from bladework.analysis import advice
from bladework.analysis.forecast import forecast
from bladework.encounter.roster_template import template
from bladework.journal.setups import Written
from bladework.journal.shelf import Draft
from bladework.web.api import encounters
from bladework.web.desk import AtDesk
from bladework.web.pages import drafts, forms
from bladework.web.pages.rendering import Html, drawn, page
from bladework.web.pages.rule_forms import rules_form


class Form(Struct):
    """A draft, respelled to match the form that edits it."""

    draft: Written
    html: str


def _starter(game: str) -> Written:
    return encounter.parse(encounter.starter(encounters.game_named(game).name).encode())


@get("/", sync_to_thread=True)
def screen(
    desk: AtDesk,
    game: FromQuery[str] = "",
    example: FromQuery[str] = "",
    again: FromQuery[str] = "",
    after: FromQuery[str] = "",
    draft: FromQuery[str] = "",
) -> Html:
    """Starts from a game's starter, an example, a saved fight or its party, or a kept draft."""
    if game:
        opening = Draft(_starter(game))
    elif example:
        opening = Draft(encounters.example(example))
    elif again:
        opening = Draft(desk.library.open(again).standing().written)
    elif after:
        opening = Draft(desk.library.open(after).next_encounter())
    else:
        opening = desk.shelf.open(draft)
    return page("builder", opening=opening, carried=bool(after))


@post("/drafts", status_code=200, sync_to_thread=True)
def keep(desk: AtDesk, data: JSONBody[Draft]) -> Draft:
    return desk.shelf.keep(data)


@delete("/drafts/{id:str}", sync_to_thread=True)
def discard(desk: AtDesk, id: FromPath[str]) -> None:
    desk.shelf.discard(id)


@post("/form", status_code=200, sync_to_thread=True)
def form(data: JSONBody[dict[str, Any]]) -> Form:
    draft, rules = drafts.tidy(data)
    house = rules_form(draft.pop("rules", {}), rules)
    draft |= {"rules": house.rules} if house.rules else {}
    fighters = draft["fighters"]
    html = drawn(
        "builder/form",
        draft=draft,
        game=rules.system,
        sheets=[forms.sheet(each, ("fighters", at), rules) for at, each in enumerate(fighters)],
        sides=list(dict.fromkeys(str(each["side"]) for each in fighters if each.get("side"))),
        house=house,
        strays=forms.strays(draft, ("system", "title", "fighters", "rules", "$schema"), ()),
        bestiary=drafts.bestiary(rules.system),
    )
    return Form(draft, html)


@post("/review", status_code=200, sync_to_thread=True)
def review(data: JSONBody[dict[str, Any]]) -> Html:
    return page("builder/review", review=drafts.review(data))


@post("/forecast", status_code=200)
async def outlook(desk: AtDesk, data: JSONBody[dict[str, Any]]) -> Html:
    found = await desk.forecast_lane.run(
        lambda: forecast(encounter.build(data), jobs=1, budget=advice.BUDGET)
    )
    return page("builder/forecast", forecast=found)


@get("/rosters/{game:str}", sync_to_thread=True)
def roster_template(game: FromPath[str]) -> Response[bytes]:
    system = encounters.game_named(game)
    text = template(system, _starter(game)["fighters"])
    return encounters.download(text.encode("utf-8-sig"), f"{system.name}-roster.csv", "text/csv")


router = Router("/build", route_handlers=[screen, keep, discard, form, review, outlook, roster_template])
