"""The form for a fighter who joins in mid-fight."""

from litestar import Router, post
from litestar.params import FromPath, JSONBody
from msgspec import Struct, structs

from bladework.campaign.folder import Campaign
from bladework.encounter.borrowing import source_of
from bladework.encounter.carried_rules import with_inventions
from bladework.encounter.known_names import known_names
from bladework.encounter.written import Written, house_rules
from bladework.web.app_state import WithAppState
from bladework.web.pages.builder import drafts, forms
from bladework.web.pages.builder.controls import key_of
from bladework.web.pages.builder.draft_check import check_newcomer
from bladework.web.pages.builder.loans import monsters_on_offer
from bladework.web.pages.builder.map_forms import Canvas, tokens_of
from bladework.web.pages.builder.page import Form
from bladework.web.pages.builder.ready_made import ready_made
from bladework.web.pages.rendering import Html, drawn, page


class Newcomer(Struct):
    fighter: Written | None = None
    rules: Written = {}
    """Those that a kept monster brings."""


def _copied_in(data: Newcomer, campaign: Campaign, game: str) -> Newcomer:
    if not (data.fighter and source_of(data.fighter)):
        return data
    return Newcomer(*campaign.newcomer(data.fighter, game))


@post("/", status_code=200, sync_to_thread=True)
def form(app_state: WithAppState, id: FromPath[str], data: JSONBody[Newcomer]) -> Form:
    standing = app_state.library.open(id).standing()
    data = _copied_in(data, app_state.campaign, game := standing.fight.system.name)
    rules, sides = house_rules(with_inventions(standing.written, data.rules)), standing.fight.sides
    foes = next((side for side in reversed(sides) if side != standing.runner.party), "foes")
    fighter = {"name": "Newcomer", "side": foes} if data.fighter is None else data.fighter
    written = drafts.tidy_fighter(fighter, rules)
    battle_map, runner = standing.fight.map, standing.runner
    sheet = forms.sheet(written, ("fighter",), rules, bool(battle_map))
    # The form has a box of its own for hiding it.
    sheet = structs.replace(sheet, traits=[each for each in sheet.traits if key_of(each) != "hidden"])
    canvas = None
    if battle_map:
        tokens = tokens_of(runner.table.fighters, runner.party, runner.table.grid.board)
        canvas = Canvas(battle_map.rows, app_state.image_address(id), tokens)
    html = drawn(
        "fight/newcomer",
        sheet=sheet,
        sides=sides,
        everyone=[{"name": each.group or each.name, "side": each.side} for each in standing.fight.entrants],
        ready_made=[
            *monsters_on_offer(app_state.campaign, ("fighter",), game),
            *ready_made(("fighter",), rules, bool(battle_map)),
        ],
        canvas=canvas,
        types=known_names("type", rules),
    )
    return Form({"fighter": written} | ({"rules": data.rules} if data.rules else {}), html)


@post("/check", status_code=200, sync_to_thread=True)
def check(app_state: WithAppState, id: FromPath[str], data: JSONBody[Newcomer]) -> Html:
    standing = app_state.library.open(id).standing()
    rules = house_rules(with_inventions(standing.written, data.rules))
    found = check_newcomer(data.fighter or {}, rules, standing.runner, standing.written)
    return page("builder/checked", checked=found)


router = Router("/fights/{id:str}/newcomer", route_handlers=[form, check])
