"""The home page, and each game's rules."""

from litestar import Router, get
from litestar.params import FromPath

from bladework import encounter
from bladework.journal import setups
from bladework.rulebook import KEY, rulebook
from bladework.web.api.encounters import game_named
from bladework.web.app_state import WithAppState
from bladework.web.pages.rendering import Html, page


def _examples(game: str) -> list[tuple[str, str, int]]:
    """Each one's name, title and number of fighters."""
    written = {name: encounter.read(path) for name, path in encounter.examples(game).items()}
    return [(name, each.get("title", name), len(setups.fighters(each))) for name, each in written.items()]


@get("/", sync_to_thread=True)
def home(app_state: WithAppState) -> Html:
    games = {name: encounter.game(name) for name in encounter.game_names()}
    examples = {name: _examples(name) for name in games}
    saves, drafts, studies = (
        app_state.library.saves(),
        app_state.encounters.listed(),
        app_state.studies.latest(),
    )
    return page("home", saves=saves, drafts=drafts, games=games, examples=examples, studies=studies)


@get("/games/{system:str}", sync_to_thread=True)
def rules(system: FromPath[str]) -> Html:
    game = game_named(system)
    return page("rulebook", game=game, key=KEY, sections=rulebook(game))


router = Router("/", route_handlers=[home, rules])
