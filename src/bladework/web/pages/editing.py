"""The GM's forms for changing a fighter in mid-fight, and for harming or healing several."""

from litestar import Router, get, post
from litestar.params import FromPath, JSONBody
from msgspec import Struct, structs

from bladework.encounter.house_rules import HouseRules
from bladework.encounter.known_names import known_names
from bladework.encounter.written import Written, house_rules
from bladework.engine import BadInput, limits
from bladework.journal.actions import EditFighter
from bladework.journal.editing import sheet_edits
from bladework.web.app_state import WithAppState
from bladework.web.pages.builder import drafts, forms
from bladework.web.pages.builder.controls import Control, key_of
from bladework.web.pages.builder.draft_check import check_edited
from bladework.web.pages.builder.page import Form
from bladework.web.pages.rendering import Html, drawn, page


class Edited(Struct):
    fighter: Written | None = None


def _sheet(fighter: Written, rules: HouseRules) -> forms.Sheet:
    """The builder's, without the keys of the start, which the fighter's panel has controls for."""
    sheet = forms.sheet(fighter, ("fighter",), rules)
    left_out = sheet_edits.keys_of_the_start(rules.system)
    # Wherever the builder has them, these two are what a GM most often comes to change.
    health = [
        structs.replace(each, label="Full health") for each in sheet.controls if key_of(each) == "health"
    ]
    uses = [each for each in sheet.controls if key_of(each) == "used" and (each.parts or each.offers)]

    def kept(controls: list[Control]) -> list[Control]:
        return [each for each in controls if key_of(each) not in (*left_out, "health", "used")]

    main = [*health, *kept(sheet.main), *uses]
    return structs.replace(
        sheet, head=kept(sheet.head), main=main, rest=kept(sheet.rest), traits=kept(sheet.traits)
    )


@post("/fighters/{number:int}/sheet", status_code=200, sync_to_thread=True)
def form(app_state: WithAppState, id: FromPath[str], number: FromPath[int], data: JSONBody[Edited]) -> Form:
    standing = app_state.library.open(id).standing()
    rules = house_rules(standing.written)
    fighter = data.fighter
    if fighter is None:
        fighter = sheet_edits.sheet_of(standing.runner, standing.written, number)
    fighter = drafts.tidy_fighter(fighter, rules)
    html = drawn(
        "fight/sheet",
        sheet=_sheet(fighter, rules),
        sides=standing.fight.sides,
        everyone=[{"name": each.name, "side": each.side} for each in standing.fight.entrants],
        types=known_names("type", rules),
    )
    return Form({"fighter": fighter}, html)


@post("/fighters/{number:int}/sheet/check", status_code=200, sync_to_thread=True)
def check(app_state: WithAppState, id: FromPath[str], number: FromPath[int], data: JSONBody[Edited]) -> Html:
    standing = app_state.library.open(id).standing()
    rules = house_rules(standing.written)
    fighter, refusal = drafts.tidy_fighter(data.fighter or {}, rules), None
    try:
        sheet_edits.revision(standing.runner, standing.written, EditFighter(number, fighter))
    except BadInput as error:
        refusal = error
    found = check_edited(fighter, _sheet(fighter, rules), rules, standing.fight.sides, refusal)
    return page("builder/checked", checked=found)


@get("/several", sync_to_thread=True)
def several(app_state: WithAppState, id: FromPath[str]) -> Html:
    live = app_state.library.open(id)
    view = live.view()
    types = sorted(
        {
            *known_names("type", house_rules(live.standing().written)),
            *(type for card in view.fighters for type in card.resists),
        }
    )
    return page("fight/several", view=view, types=types, limits=limits)


router = Router("/fights/{id:str}", route_handlers=[form, check, several])
