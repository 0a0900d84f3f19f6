"""The creatures, spells and potions that come with each game. All are of our own making."""

import tomllib
from functools import cache
from typing import Any

from msgspec import Struct, convert

from bladework.encounter.games import folder
from bladework.engine.names import find, spoken
from bladework.engine.system import AnySystem

YARDSTICK = "soldier"
"""The creature against which the danger of the others is measured."""


class Creature(Struct, frozen=True):
    text: str
    match: tuple[int, int]
    """So many of it, against so many soldiers, make a roughly even fight."""
    keys: dict[str, Any]
    """A fighter's, as a file would write them."""

    @property
    def danger(self) -> str:
        copies, soldiers = self.match
        foes = f"one {YARDSTICK}" if soldiers == 1 else f"{soldiers} {YARDSTICK}s"
        return f"{'One is' if copies == 1 else f'{copies} are'} about a match for {foes}."


class Bestiary(Struct, frozen=True):
    """Powers and conditions are as a file would write them under `[rules]`."""

    creatures: dict[str, Creature] = {}
    powers: dict[str, dict[str, Any]] = {}
    conditions: dict[str, dict[str, Any]] = {}

    def fighter(self, name: str) -> dict[str, Any]:
        """The keys of the creature that the name spells."""
        name = find(name, self.creatures, "creature")
        return {"name": spoken(name).capitalize(), **self.creatures[name].keys}


@cache
def bestiary(system: AnySystem) -> Bestiary:
    path = folder(system.name) / "bestiary.toml"
    if not (system.powers and path.exists()):
        return Bestiary()
    written = tomllib.loads(path.read_text(encoding="utf-8"))
    for name, keys in written["creatures"].items():
        written["creatures"][name] = {"text": keys.pop("text"), "match": keys.pop("match"), "keys": keys}
    return convert(written, Bestiary)
