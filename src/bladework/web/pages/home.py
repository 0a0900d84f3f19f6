"""The home page, and each game's rules."""

from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from litestar import Router, get
from litestar.params import FromPath
from msgspec import structs

from bladework import encounter
from bladework.campaign.backup import ZIP_BYTES
from bladework.campaign.evenings import programme
from bladework.campaign.folder import Campaign
from bladework.campaign.kept import reference, referred
from bladework.encounter.borrowing import sources_of
from bladework.encounter.written import fighters as one_by_one
from bladework.engine import BadInput
from bladework.journal.kept_encounters import Listed
from bladework.rulebook import KEY, rulebook
from bladework.web.api.encounters import game_named
from bladework.web.app_state import WithAppState
from bladework.web.pages.rendering import Html, page

KeptT = TypeVar("KeptT")


def _examples(game: str) -> list[tuple[str, str, int, bool]]:
    """Each one's name, title and number of fighters, and whether it has a map."""
    written = {name: encounter.read(path) for name, path in encounter.examples(game).items()}
    return [
        (name, each.get("title", name), len(one_by_one(each)), "map" in each)
        for name, each in written.items()
    ]


def _read(line: Listed, read: Callable[[str], KeptT]) -> tuple[Listed, KeptT | None]:
    """A file that makes no sense is named, with the reason."""
    try:
        return line, read(line.id)
    except BadInput as error:
        return structs.replace(line, problem=str(error).removeprefix(f"{line.title}: ")), None


def _with_kept(line: Listed, campaign: Campaign) -> Listed:
    """With the titles of the parties and monsters that it uses."""
    titles = []
    with suppress(BadInput):
        for source in sources_of(campaign.encounters.open(line.id).encounter):
            titles += [
                kept.line(id).title
                for kept in (campaign.parties, campaign.monsters)
                if (id := referred(kept, source))
            ]
    return structs.replace(line, contents=", ".join(filter(None, (*titles, line.contents))))


@get("/", sync_to_thread=True)
def home(app_state: WithAppState) -> Html:
    games = {name: encounter.game(name) for name in encounter.game_names()}
    examples = {name: _examples(name) for name in games}
    campaign = app_state.campaign
    parties = [_read(each, campaign.parties.party) for each in campaign.parties.listed()]
    return page(
        "home",
        saves=app_state.library.saves(),
        drafts=[_with_kept(each, campaign) for each in campaign.encounters.listed()],
        games=games,
        examples=examples,
        studies=app_state.studies.latest(),
        parties=parties,
        monsters=campaign.monsters.listed(),
        evenings=[
            _read(each, lambda id: programme(campaign, campaign.evenings.open(id)))
            for each in campaign.evenings.listed()
        ],
        remembered={
            each.fight for _, party in parties if party for each in party.history.fights if each.counts
        },
        references={each.id: reference(campaign.parties, each.id) for each, party in parties if party},
        zip_bytes=ZIP_BYTES,
    )


@get("/games/{system:str}", sync_to_thread=True)
def rules(system: FromPath[str]) -> Html:
    game = game_named(system)
    return page("rulebook", game=game, key=KEY, sections=rulebook(game))


router = Router("/", route_handlers=[home, rules])
