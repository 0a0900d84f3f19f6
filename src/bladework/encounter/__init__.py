"""Files, spreadsheets and house rules, made into a fight that is ready to start."""

from bladework.encounter.building import build
from bladework.encounter.entrants import fighter_type
from bladework.encounter.files import load, parse, read, to_toml
from bladework.encounter.games import examples, game, game_names, starter

__all__ = [
    "build",
    "examples",
    "fighter_type",
    "game",
    "game_names",
    "load",
    "parse",
    "read",
    "starter",
    "to_toml",
]
