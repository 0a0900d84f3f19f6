"""What the shell offers on Tab."""

from collections.abc import Callable, Iterable
from glob import escape, glob

import typer

from bladework import encounter
from bladework.encounter.bestiary import bestiary
from bladework.engine.errors import BadInput
from bladework.engine.fight import Fight
from bladework.rulebook import rulebook


def files(incomplete: str) -> list[str]:
    found = [path for ending in (".toml", ".json", "/") for path in glob(f"{escape(incomplete)}*{ending}")]
    return [*found, *encounter.examples()]


def systems() -> list[str]:
    return encounter.game_names()


def topics(context: typer.Context) -> list[str]:
    try:
        return [section.topic for section in rulebook(encounter.game(context.params.get("system") or ""))]
    except BadInput:
        return []


def bestiary_names(context: typer.Context) -> list[str]:
    try:
        stock = bestiary(encounter.game(context.params.get("system") or ""))
    except BadInput:
        return []
    return [*stock.creatures, *stock.powers, *stock.conditions]


def fighters(context: typer.Context) -> list[str]:
    return _from_fight(context, lambda fight: (each.name for each in fight.entrants))


def maneuvers(context: typer.Context) -> list[str]:
    return _from_fight(context, lambda fight: fight.maneuvers)


def circumstances(context: typer.Context) -> list[str]:
    return _from_fight(
        context, lambda fight: [*(each.name for each in fight.system.circumstances), *fight.conditions]
    )


def _from_fight(context: typer.Context, names: Callable[[Fight], Iterable[str]]) -> list[str]:
    try:
        file = context.params.get("file") or next(iter(context.args), "")
        return list(names(encounter.load(file, warn=lambda _: None)))
    except BadInput:
        return []
