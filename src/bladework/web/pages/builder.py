"""The encounter builder. The browser edits a draft, and sends it here to be kept, drawn or forecast."""

from itertools import count
from typing import Any

from litestar import Response, Router, delete, get, post
from litestar.params import FromPath, FromQuery, JSONBody
from markupsafe import Markup
from msgspec import Struct, structs

from bladework import encounter
from bladework.analysis import advice
from bladework.analysis.cost_words import crowds, margins, spending
from bladework.analysis.difficulty import WORDS
from bladework.analysis.forecast import forecast
from bladework.encounter.building import party_of
from bladework.encounter.house_rules import HouseRules
from bladework.encounter.known_names import known_names
from bladework.encounter.maps import MAP_KEYS
from bladework.encounter.roster_template import template
from bladework.engine import BadInput, limits
from bladework.engine.errors import TooMuchWork
from bladework.engine.grid.board import MARKS
from bladework.journal import setups
from bladework.journal.kept_encounters import Draft
from bladework.journal.kept_images import KeptImages
from bladework.journal.live import Standing
from bladework.journal.setups import Written
from bladework.web.api import encounters
from bladework.web.app_state import WithAppState
from bladework.web.pages import controls, drafts, forms, map_forms, placing
from bladework.web.pages.draft_check import check_draft
from bladework.web.pages.ready_made import ready_made
from bladework.web.pages.ready_maps import READY, ReadyName
from bladework.web.pages.rendering import Html, drawn, page
from bladework.web.pages.rule_forms import rules_form

_DRAWN = ("system", "title", "notes", "party", "fighters", "rules", "$schema")
"""Any other key is shown as it is written, and can be removed."""


class Form(Struct):
    """A draft, respelled to match the form that edits it."""

    draft: Written
    html: str


class Ground(Struct):
    """A ready map for a draft, or else no map."""

    encounter: Written
    ready: ReadyName | None = None
    positions: dict[str, Any] = {}


def _starter(game: str) -> Written:
    return encounter.parse(encounter.starter(encounters.game_named(game).name).encode())


def _as_played(standing: Standing) -> Written:
    """With the party that the GM settled on at the table."""
    written, party = setups.tidied(standing.written), standing.runner.party
    return written if party == party_of(written, standing.fight.sides) else {**written, "party": party}


@get("/", sync_to_thread=True)
def screen(
    app_state: WithAppState,
    game: FromQuery[str] = "",
    example: FromQuery[str] = "",
    again: FromQuery[str] = "",
    after: FromQuery[str] = "",
    rest: FromQuery[bool] = False,
    draft: FromQuery[str] = "",
) -> Html:
    """Starts from a game's starter, an example, a saved fight or its party, or a kept draft."""
    if game:
        opening = Draft(_starter(game))
    elif example:
        opening = Draft(encounters.example(example))
    elif again:
        opening = Draft(_as_played(app_state.library.reopened(again).standing()))
    elif after:
        opening = Draft(app_state.library.reopened(after).next_encounter(rest))
    else:
        opening = app_state.encounters.open(draft)
    opening = structs.replace(opening, encounter=app_state.library.images.taken_from(opening.encounter))
    return page("builder", opening=opening, carried=bool(after), difficulties=WORDS)


@post("/drafts", status_code=200, sync_to_thread=True)
def keep(app_state: WithAppState, data: JSONBody[Draft]) -> Draft:
    return app_state.encounters.keep(data)


@delete("/drafts/{id:str}", sync_to_thread=True)
def discard(app_state: WithAppState, id: FromPath[str]) -> None:
    app_state.encounters.discard(id)


@post("/form", status_code=200, sync_to_thread=True)
def form(app_state: WithAppState, data: JSONBody[dict[str, Any]]) -> Form:
    draft, rules = drafts.tidy(data)
    mapped = map_forms.has_map(draft)
    house = rules_form(draft.pop("rules", {}), rules, mapped)
    draft |= {"rules": house.rules} if house.rules else {}
    fighters = draft["fighters"]
    names = [str(each.get("name")) for each in fighters]
    unnamed = (f"Fighter {number}" for number in count(len(fighters) + 1))
    html = drawn(
        "builder/form",
        draft=draft,
        game=rules.system,
        sheets=[forms.sheet(each, ("fighters", at), rules, mapped) for at, each in enumerate(fighters)],
        new_name=next(name for name in unnamed if not drafts.known(name, names)),
        house=house,
        strays=controls.strays(draft, (*_DRAWN, *["map"] * mapped), ()),
        ready_made=ready_made(("fighters", len(fighters)), rules, mapped),
        types=known_names("type", rules),
        map_form=_map_form(draft, rules, app_state.library.images) if mapped else "",
    )
    return Form(draft, html)


def _map_form(draft: Written, rules: HouseRules, images: KeptImages) -> Markup:
    html = drawn(
        "builder/map",
        draft=draft,
        canvas=map_forms.canvas(draft, rules, images),
        rows_text=map_forms.rows_text(draft),
        map_strays=controls.strays(draft["map"], MAP_KEYS, ("map",)),
        marks=MARKS,
        most=limits.MAP,
        image_bytes=limits.IMAGE_BYTES,
    )
    return Markup(html)


@post("/map", status_code=200, sync_to_thread=True)
def map_drawing(app_state: WithAppState, data: JSONBody[dict[str, Any]]) -> Html:
    draft, rules = drafts.tidy(data)
    if not map_forms.has_map(draft):
        raise BadInput("this encounter has no map.")
    return page("builder/canvas", canvas=map_forms.canvas(draft, rules, app_state.library.images))


@get("/maps", sync_to_thread=True)
def ready_maps() -> Html:
    return page("builder/ready_maps", ready=READY)


@post("/ground", status_code=200, sync_to_thread=True)
def change_ground(data: JSONBody[Ground]) -> Written:
    draft, rules = drafts.tidy(data.encounter)
    if data.ready:
        return placing.on_ready_map(draft, READY[data.ready].rows, rules)
    found = map_forms.sound_map(draft, rules)
    return placing.off_the_map(draft, None if isinstance(found, BadInput) else found, data.positions, rules)


@post("/check", status_code=200, sync_to_thread=True)
def remarks(app_state: WithAppState, data: JSONBody[dict[str, Any]]) -> Html:
    return page("builder/checked", checked=check_draft(data, app_state.library.images))


@post("/forecast", status_code=200)
async def outlook(app_state: WithAppState, data: JSONBody[dict[str, Any]]) -> Html:
    def drawn_forecast() -> Html:
        fight = encounter.build(data)
        try:
            found = forecast(fight, jobs=1, budget=advice.BUDGET)
        except TooMuchWork:
            raise BadInput(
                "This is too large to forecast here. Download it for `bladework forecast`."
            ) from None
        sides = crowds(each.side for each in fight.entrants)
        return page(
            "builder/forecast", forecast=found, crowds=sides, spending=spending(found), margins=margins(found)
        )

    return await app_state.forecast_lane.run(drawn_forecast)


@get("/rosters/{game:str}", sync_to_thread=True)
def roster_template(game: FromPath[str]) -> Response[bytes]:
    system = encounters.game_named(game)
    text = template(system, _starter(game)["fighters"])
    return encounters.download(text.encode("utf-8-sig"), f"{system.name}-roster.csv", "text/csv")


router = Router(
    "/build",
    route_handlers=[
        *(screen, keep, discard, form, remarks, outlook, roster_template),
        *(map_drawing, ready_maps, change_ground),
    ],
)
