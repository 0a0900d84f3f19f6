"""Games, examples and encounters. A request can name no file but one that the table keeps."""

import json
from typing import Annotated, Any
from urllib.parse import quote

from litestar import Response, Router, get, post
from litestar.exceptions import NotFoundException
from litestar.params import FromPath, JSONBody, QueryParameter, RawBody
from msgspec import Struct, structs

from bladework import encounter
from bladework.encounter.building import KEYS
from bladework.encounter.files import FILE_BYTES, unchecked
from bladework.encounter.images import with_image
from bladework.encounter.roster import read_roster
from bladework.encounter.schema import fighter_schema, rules_schema
from bladework.encounter.written import Written, house_rules
from bladework.engine import BadInput, Circumstance, find, limits, slug
from bladework.engine.system import AnySystem
from bladework.rulebook import Figures, Section, rulebook, rulebook_of
from bladework.rulebook.bestiary import Listing, credit, listing
from bladework.web.app_state import WithAppState

_KEYS = {slug(key): key for key in KEYS}


class Game(Struct):
    name: str
    title: str
    credit: str
    uses_positions: bool
    conditions: dict[str, str]
    circumstances: list[Circumstance]


class Example(Struct):
    name: str
    title: str
    system: str


class Entered(Struct):
    name: str
    side: str
    health: int
    sheet: Any
    health_dice: str
    """If its health is rolled. `health` is then the mean."""
    powers: list[str]
    """With those of its weapons."""


class Bestiary(Listing, frozen=True):
    credit: str


class Checked(Struct):
    """An encounter's fighters, with every figure worked out."""

    system: str
    title: str
    sides: tuple[str, ...]
    party: str
    fighters: list[Entered]


def attachment(filename: str) -> dict[str, str]:
    return {"content-disposition": f"attachment; filename*=UTF-8''{quote(filename, safe='')}"}


def download(content: bytes, filename: str, media_type: str) -> Response[bytes]:
    return Response(content, media_type=media_type, headers=attachment(filename))


def _warned(warnings: list[str]) -> dict[str, str]:
    return {"bladework-warnings": json.dumps(warnings)}


def example(name: str) -> Written:
    bundled = encounter.examples()
    return encounter.read(bundled[find(name, bundled, "example")])


def chosen(written: Written | None, name: str | None) -> Written:
    """The encounter that a request gives in full, or by an example's name."""
    if name is not None and written is None:
        return example(name)
    if name is not None or written is None:
        raise BadInput("give either an `encounter` or the name of an `example`.")
    return written


def game_named(name: str) -> AnySystem:
    try:
        return encounter.game(name)
    except BadInput as error:
        raise NotFoundException(str(error)) from None


@get("/games", sync_to_thread=True)
def list_games() -> list[Game]:
    """The installed games, with what a GM may set on a fighter in each."""
    return [_described(encounter.game(name)) for name in encounter.game_names()]


def _described(game: AnySystem) -> Game:
    figures = Figures(game)
    flags = [structs.replace(flag, text=figures.fill(flag.text)) for flag in game.circumstances]
    return Game(game.name, game.title, game.manual.credit, game.uses_positions, figures.conditions(), flags)


@get("/games/{system:str}/schema", sync_to_thread=True)
def game_schema(system: FromPath[str]) -> dict[str, Any]:
    """The JSON Schemas of a `fighter` and of the `rules`."""
    return {"fighter": fighter_schema(game_named(system)), "rules": rules_schema(game_named(system))}


@get("/games/{system:str}/bestiary", sync_to_thread=True)
def game_bestiary(system: FromPath[str]) -> Bestiary:
    """The creatures, powers and conditions that any encounter of the game can name."""
    game = game_named(system)
    return Bestiary(**structs.asdict(listing(game)), credit=credit(game))


@get("/games/{system:str}/rulebook", sync_to_thread=True)
def game_rulebook(system: FromPath[str]) -> list[Section]:
    """The game's manual, section by section. A maneuver's topic is its name."""
    return rulebook(game_named(system))


@get("/fights/{id:str}/rulebook", sync_to_thread=True)
def fight_rulebook(app_state: WithAppState, id: FromPath[str]) -> list[Section]:
    """The manual with this fight's own maneuvers and figures."""
    fight = app_state.library.open(id).standing().fight
    return rulebook_of(fight)


@post(
    "/games/{system:str}/roster",
    status_code=200,
    sync_to_thread=True,
    request_max_body_size=limits.ROSTER_BYTES,
)
def upload_roster(
    system: FromPath[str],
    body: RawBody,
    side: Annotated[str, QueryParameter(description="For the rows that give none")] = "",
    rules: Annotated[
        str, QueryParameter(description="House rules, as JSON, that add equipment or powers")
    ] = "{}",
) -> Response[list[Written]]:
    """The fighters in a CSV or a workbook, sent as the request's body.

    The header `Bladework-Warnings` is a JSON list of sentences on what was left out or assumed.
    """
    game = game_named(system)
    written = encounter.parse(f'{{"rules": {rules}}}'.encode(errors="replace"))
    in_force = house_rules({**written, "system": game.name})
    warnings: list[str] = []
    try:
        fighters = read_roster(body, game, in_force, side, warnings.append)
    except BadInput as error:
        # A misread alphabet may be the cause.
        raise BadInput(" ".join([str(error), *warnings])) from None
    return Response(fighters, headers=_warned(warnings))


@get("/examples", sync_to_thread=True)
def list_examples() -> list[Example]:
    """The bundled encounters."""
    return [
        Example(name, encounter.read(path).get("title", name), system)
        for system in encounter.game_names()
        for name, path in encounter.examples(system).items()
    ]


@get("/examples/{name:str}", sync_to_thread=True)
def read_example(name: FromPath[str]) -> Written:
    """A bundled encounter, in the shape of its file."""
    try:
        return example(name)
    except BadInput as error:
        raise NotFoundException(str(error)) from None


@post("/encounters/check", status_code=200, sync_to_thread=True)
def check_encounter(app_state: WithAppState, data: JSONBody[Written]) -> Checked:
    """Validate an encounter. The error names the fighter and the field."""
    fight = encounter.build(app_state.campaign.standalone(data))
    fighters = [
        Entered(
            each.name,
            each.side,
            fight.system.health(each.sheet),
            each.sheet,
            each.health_dice,
            list(fight.powers_of(each)),
        )
        for each in fight.entrants
    ]
    return Checked(fight.system.name, fight.title, fight.sides, fight.party, fighters)


@post("/encounters/parse", status_code=200, sync_to_thread=True, request_max_body_size=FILE_BYTES)
def parse_encounter(app_state: WithAppState, body: RawBody) -> Response[Written]:
    """An encounter file, TOML or JSON, sent as the request's body. It is read but not validated.

    An image that it holds is kept, as by `/api/images`, and named instead.
    The header `Bladework-Warnings` is a JSON list of sentences on what was assumed.
    """
    warnings: list[str] = []
    written = {_KEYS.get(slug(key), key): value for key, value in unchecked(body, warnings.append).items()}
    return Response(app_state.library.images.taken_from(written), headers=_warned(warnings))


@post("/encounters/toml", status_code=200, sync_to_thread=True, media_type="application/toml")
def download_encounter(app_state: WithAppState, data: JSONBody[Written]) -> Response[bytes]:
    """A valid encounter as a file, with its image and its kept fighters in it."""
    data = app_state.campaign.standalone(data)
    name = slug(encounter.build(data).title) or "encounter"
    if image := app_state.library.images.of(data):
        data = with_image(data, image.embedded())
    return download(encounter.to_toml(data).encode(), f"{name}.toml", "application/toml")


router = Router(
    "/",
    tags=["encounters"],
    route_handlers=[
        *(list_games, game_schema, game_bestiary, game_rulebook, fight_rulebook, upload_roster),
        *(list_examples, read_example, check_encounter, parse_encounter, download_encounter),
    ],
)
