"""Spells out the records of format 1, which left out defaults and held some enums by number.

`format1.json` says what those were, for the journal and for each game of the time. It never changes.
"""

from base64 import b64decode
from functools import cache
from importlib.resources import files
from typing import Any

import msgspec
from msgspec import Struct

from bladework.engine.system import AnySystem
from bladework.journal.saves.plain import Layout, layout, rewritten


class _Game(Struct):
    sheet: Layout
    rules: Layout
    scene: Layout
    status: Layout
    figures: dict[str, Layout]


class _Unsaid(Struct):
    act: Layout
    games: dict[str, _Game]


@cache
def _unsaid() -> _Unsaid:
    return msgspec.json.decode((files(__package__) / "format1.json").read_bytes(), type=_Unsaid)


def _game(system: AnySystem) -> _Game:
    """Of a game from elsewhere, nothing is known but its present types."""
    return _unsaid().games.get(system.name) or _Game(
        layout(system.sheet_type),
        layout(system.rules_type),
        layout(system.scene_type),
        layout(system.status_type),
        {each.name: layout(type(each.figures)) for each in system.maneuvers},
    )


def _as_json(data: Any) -> Any:
    return msgspec.json.decode(msgspec.json.encode(data))


def _name(number: Any, layout: Layout) -> Any:
    return next((name for name, each in layout.numbers.items() if str(each) == str(number)), number)


def _in_full(data: Any, layout: Layout) -> Any:
    # A copy, so that an upgrade which changes it leaves the defaults alone.
    return _as_json(rewritten(data, layout, lambda fields, layout: layout.defaults | fields, _name))


def setup(saved: dict[str, Any], system: AnySystem) -> dict[str, Any]:
    game = _game(system)
    for entrant in saved["entrants"]:
        entrant["sheet"] = _in_full(entrant["sheet"], game.sheet)
    for maneuver in saved["maneuvers"]:
        figures = game.figures.get(maneuver["based_on"] or maneuver["name"], Layout())
        maneuver["figures"] = _in_full(maneuver["figures"], figures)
    return saved | {"rules": _in_full(saved["rules"], game.rules)}


def act(saved: Any, system: AnySystem) -> Any:
    game = _game(system)
    saved = _in_full(saved, _unsaid().act)
    state = saved["position"]["state"]
    scene, statuses = msgspec.msgpack.decode(b64decode(state["situation"]))
    state["situation"] = {
        "scene": _in_full(scene, game.scene),
        "statuses": _in_full(statuses, Layout(items=game.status)),
    }
    return saved
