"""The pages on which a kept party or monster is edited, with the builder's own forms."""

import secrets
from itertools import count
from typing import Any

from litestar import Router, get, post
from litestar.params import FromPath, FromQuery, JSONBody
from msgspec import Struct, structs

from bladework.campaign.folder import Campaign
from bladework.campaign.keeping import OF_ITS_FIGHT
from bladework.campaign.kept import KeptFiles
from bladework.campaign.overview import standing
from bladework.campaign.party import SIDE
from bladework.encounter import borrowing
from bladework.encounter.known_names import known_names
from bladework.encounter.written import Written, tidied
from bladework.engine import BadInput, limits
from bladework.journal.kept_encounters import Draft
from bladework.web.app_state import WithAppState
from bladework.web.pages.builder import controls, drafts, forms
from bladework.web.pages.builder.draft_check import check_draft
from bladework.web.pages.builder.page import DRAWN, Form, starter
from bladework.web.pages.builder.ready_made import ready_made
from bladework.web.pages.builder.rule_forms import rules_form
from bladework.web.pages.rendering import Html, drawn, page

_NOT_OFFERED = (*OF_ITS_FIGHT, "count", "wounds", "nonlethal", "used")
"""They belong to an encounter, or to the party's history."""


class New(Struct, frozen=True):
    game: str
    name: str


def _first_sheet(game: str, last: bool) -> Written:
    fighter = tidied(starter(game)["fighters"][-last])
    return {key: value for key, value in fighter.items() if key not in _NOT_OFFERED}


def _named(new: New) -> str:
    if not 0 < len(name := " ".join(new.name.split())) <= limits.NAME_LENGTH:
        raise BadInput(f"a name needs 1 to {limits.NAME_LENGTH} characters.")
    return name


@post("/parties", sync_to_thread=True)
def new_party(app_state: WithAppState, data: JSONBody[New]) -> dict[str, str]:
    member = _first_sheet(data.game, False) | {"id": secrets.token_hex(3), "side": SIDE}
    keys = {"system": data.game, "title": _named(data), "fighters": [member]}
    return {"id": app_state.campaign.parties.keep(Draft(keys)).id}


@post("/monsters", sync_to_thread=True)
def new_monster(app_state: WithAppState, data: JSONBody[New]) -> dict[str, str]:
    keys = {
        "system": data.game,
        "fighters": [_first_sheet(data.game, True) | {"name": _named(data), "side": "foes"}],
    }
    return {"id": app_state.campaign.monsters.keep(Draft(keys)).id}


def _screen(campaign: Campaign, kept: KeptFiles, id: str) -> Html:
    opening = kept.open(id)
    users = [campaign.encounters.line(each.id) for each in campaign.encounters_with(kept, id)]
    return page("campaign/sheets", opening=opening, kept=kept, title=kept.line(id).title, users=users)


@get("/parties/{id:str}", sync_to_thread=True)
def party_screen(app_state: WithAppState, id: FromPath[str]) -> Html:
    return _screen(app_state.campaign, app_state.campaign.parties, id)


@get("/monsters/{id:str}", sync_to_thread=True)
def monster_screen(app_state: WithAppState, id: FromPath[str]) -> Html:
    return _screen(app_state.campaign, app_state.campaign.monsters, id)


@get("/parties/{id:str}/standing", sync_to_thread=True)
def party_standing(app_state: WithAppState, id: FromPath[str]) -> Html:
    try:
        return page("campaign/standing", party=standing(app_state.campaign, id), problem="")
    except BadInput as error:
        return page("campaign/standing", party=None, problem=str(error))


def _with_ids(fighters: list[Written]) -> list[Written]:
    """So that a member's wounds follow it through a change of name, and do not pass to its duplicate."""
    found: dict[str, Written] = {}
    for each in fighters:
        id = borrowing.id_of(each)
        id = id if id and id not in found else secrets.token_hex(3)
        found[id] = each | {"id": id}
    return list(found.values())


def _sided(written: Written, party: bool) -> Written:
    keys = tidied(written)
    side = {"side": SIDE if party else "foes"}
    return keys | {"fighters": [tidied(each) | side | tidied(each) for each in borrowing.sheets_in(keys)]}


@post("/sheets/form", status_code=200, sync_to_thread=True)
def form(data: JSONBody[dict[str, Any]], party: FromQuery[bool]) -> Form:
    draft, rules = drafts.tidy(_sided(data, party))
    house = rules_form(draft.pop("rules", {}), rules)
    draft |= {"rules": house.rules} if house.rules else {}
    fighters = draft["fighters"] = _with_ids(draft["fighters"]) if party else draft["fighters"]
    names = [str(each.get("name")) for each in fighters]
    unnamed = (f"Fighter {number}" for number in count(len(fighters) + 1))
    html = drawn(
        "campaign/sheets_form",
        draft=draft,
        party=party,
        game=rules.system,
        sheets=[
            _trimmed(forms.sheet(borrowing.bare(each), ("fighters", at), rules))
            for at, each in enumerate(fighters)
        ],
        new_name=next(name for name in unnamed if not drafts.known(name, names)),
        house=house,
        strays=controls.strays(draft, DRAWN, ()),
        ready_made=ready_made(("fighters", len(fighters) if party else 0), rules, mapped=True),
        types=known_names("type", rules),
    )
    return Form(draft, html)


def _trimmed(sheet: forms.Sheet) -> forms.Sheet:
    def offered(parts: list[controls.Control]) -> list[controls.Control]:
        return [each for each in parts if controls.key_of(each) not in _NOT_OFFERED or controls.is_set(each)]

    head = [each for each in offered(sheet.head) if controls.key_of(each) != "side"]
    return structs.replace(
        sheet, head=head, main=offered(sheet.main), rest=offered(sheet.rest), traits=offered(sheet.traits)
    )


@post("/sheets/check", status_code=200, sync_to_thread=True)
def check(data: JSONBody[dict[str, Any]], party: FromQuery[bool]) -> Html:
    keys = _sided(data, party)
    keys["fighters"] = [borrowing.bare(each) for each in keys["fighters"]]
    return page("builder/checked", checked=check_draft(keys, one_side=True))


router = Router(
    "/", route_handlers=[new_party, new_monster, party_screen, monster_screen, party_standing, form, check]
)
