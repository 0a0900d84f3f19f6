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
from bladework.campaign import keeping
from bladework.encounter.borrowing import overrides_in
from bladework.encounter.building import party_of
from bladework.encounter.house_rules import HouseRules
from bladework.encounter.known_names import known_names
from bladework.encounter.maps import MAP_KEYS
from bladework.encounter.roster_template import template
from bladework.encounter.written import Written, tidied
from bladework.engine import BadInput, limits
from bladework.engine.errors import TooMuchWork
from bladework.engine.grid.board import MARKS
from bladework.journal.kept_encounters import Draft
from bladework.journal.kept_images import KeptImages
from bladework.journal.live import Standing
from bladework.web.api import encounters
from bladework.web.app_state import WithAppState
from bladework.web.pages.builder import controls, drafts, forms, loans, map_forms, placing
from bladework.web.pages.builder.ready_made import ready_made
from bladework.web.pages.builder.ready_maps import READY, ReadyName
from bladework.web.pages.builder.rule_forms import rules_form
from bladework.web.pages.rendering import Html, drawn, page

DRAWN = ("system", "title", "notes", "party", "fighters", "rules", "version", "$schema")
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


class Keeping(Struct):
    """A draft's party under a title, or else one of its fighters as a monster."""

    encounter: Written
    title: str = ""
    fighter: int | None = None


class Joining(Struct):
    encounter: Written
    party: str
    replacing: bool


def starter(game: str) -> Written:
    return encounter.parse(encounter.starter(encounters.game_named(game).name).encode())


def _as_played(standing: Standing) -> Written:
    """With the party that the GM settled on at the table."""
    written, party = tidied(standing.written), standing.runner.party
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
        opening = Draft(starter(game))
    elif example:
        opening = Draft(encounters.example(example))
    elif again:
        opening = Draft(_as_played(app_state.library.reopened(again).standing()))
    elif after:
        opening = Draft(keeping.after_fight(app_state.campaign, after, rest))
    else:
        opening = app_state.encounters.open(draft)
    opening = structs.replace(opening, encounter=app_state.library.images.taken_from(opening.encounter))
    kept = list(app_state.campaign.parties_in(after)) if after else []
    carried, resting = bool(after and not kept), kept if rest else []
    return page("builder", opening=opening, carried=carried, resting=resting, difficulties=WORDS)


@post("/drafts", status_code=200, sync_to_thread=True)
def keep(app_state: WithAppState, data: JSONBody[Draft]) -> Draft:
    return app_state.encounters.keep(data)


@delete("/drafts/{id:str}", sync_to_thread=True)
def discard(app_state: WithAppState, id: FromPath[str]) -> None:
    app_state.campaign.discard(app_state.encounters, id)


@post("/form", status_code=200, sync_to_thread=True)
def form(app_state: WithAppState, data: JSONBody[dict[str, Any]]) -> Form:
    found = loans.lent(app_state.campaign, data)
    draft, rules = dict(found.draft), found.rules
    mapped = map_forms.has_map(draft)
    house = rules_form(draft.pop("rules", {}), rules, mapped)
    draft |= {"rules": house.rules} if house.rules else {}
    fighters = draft["fighters"]
    names = [str(each.get("name")) for each in found.whole["fighters"]]
    unnamed = (f"Fighter {number}" for number in count(len(fighters) + 1))
    html = drawn(
        "builder/form",
        draft=draft,
        game=rules.system,
        sheets=[_sheet(found, at, mapped) for at in range(len(fighters))],
        loans=found.loans,
        parties=list(loans.parties_on_offer(app_state.campaign, found)),
        new_name=next(name for name in unnamed if not drafts.known(name, names)),
        house=house,
        strays=controls.strays(draft, (*DRAWN, *["map"] * mapped), ()),
        ready_made=[
            *loans.monsters_on_offer(app_state.campaign, ("fighters", len(fighters)), rules.system.name),
            *ready_made(("fighters", len(fighters)), rules, mapped),
        ],
        types=known_names("type", rules),
        map_form=_map_form(found.whole, rules, app_state.library.images) if mapped else "",
    )
    return Form(draft, html)


def _sheet(found: loans.Lent, at: int, mapped: bool) -> forms.Sheet:
    fighter, loan = found.draft["fighters"][at], found.loans.get(at)
    if loan:
        return forms.sheet(overrides_in(fighter), ("fighters", at), found.rules, mapped, loan.sheet)
    return forms.sheet(fighter, ("fighters", at), found.rules, mapped)


@post("/keep", status_code=200, sync_to_thread=True)
def keep_fighters(app_state: WithAppState, data: JSONBody[Keeping]) -> Written:
    draft = loans.lent(app_state.campaign, data.encounter).draft
    if data.fighter is None:
        return keeping.keep_party(app_state.campaign, draft, data.title)
    return keeping.keep_monster(app_state.campaign, draft, data.fighter)


@post("/party", status_code=200, sync_to_thread=True)
def use_party(app_state: WithAppState, data: JSONBody[Joining]) -> Written:
    return keeping.with_party(app_state.campaign, data.encounter, data.party, data.replacing)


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
    found = loans.lent(app_state.campaign, data)
    if not map_forms.has_map(found.whole):
        raise BadInput("this encounter has no map.")
    return page("builder/canvas", canvas=map_forms.canvas(found.whole, found.rules, app_state.library.images))


@get("/maps", sync_to_thread=True)
def ready_maps() -> Html:
    return page("builder/ready_maps", ready=READY)


@post("/ground", status_code=200, sync_to_thread=True)
def change_ground(app_state: WithAppState, data: JSONBody[Ground]) -> Written:
    lent = loans.lent(app_state.campaign, data.encounter)
    draft, rules = lent.whole, lent.rules
    if data.ready:
        return lent.placed_as(placing.on_ready_map(draft, READY[data.ready].rows, rules))
    found = map_forms.sound_map(draft, rules)
    battle_map = None if isinstance(found, BadInput) else found
    return lent.placed_as(placing.off_the_map(draft, battle_map, data.positions, rules))


@post("/check", status_code=200, sync_to_thread=True)
def remarks(app_state: WithAppState, data: JSONBody[dict[str, Any]]) -> Html:
    return page("builder/checked", checked=loans.checked(app_state.campaign, data))


@post("/forecast", status_code=200)
async def outlook(app_state: WithAppState, data: JSONBody[dict[str, Any]]) -> Html:
    def drawn_forecast() -> Html:
        fight = encounter.build(app_state.campaign.standalone(data))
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
    text = template(system, starter(game)["fighters"])
    return encounters.download(text.encode("utf-8-sig"), f"{system.name}-roster.csv", "text/csv")


router = Router(
    "/build",
    route_handlers=[
        *(screen, keep, discard, form, remarks, outlook, roster_template),
        *(map_drawing, ready_maps, change_ground, keep_fighters, use_party),
    ],
)
