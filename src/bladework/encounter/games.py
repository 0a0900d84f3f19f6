"""The installed games, found by entry point, and the encounters that they bundle."""

from functools import cache
from importlib.metadata import EntryPoint, entry_points
from importlib.util import find_spec
from pathlib import Path

from bladework.engine.names import find
from bladework.engine.system import AnySystem


@cache
def _installed() -> dict[str, EntryPoint]:
    points = entry_points(group="bladework.systems")
    return {point.name: point for point in sorted(points, key=lambda point: point.name)}


def game_names() -> list[str]:
    return list(_installed())


def game(name: str) -> AnySystem:
    system: AnySystem = _installed()[find(name, _installed(), "system")].load()
    return system


def examples(system: str | None = None) -> dict[str, Path]:
    """The bundled encounters of one game or of all, by name."""
    names = [system] if system else game_names()
    return {file.stem: file for name in names for file in sorted(folder(name).glob("examples/*.toml"))}


def starter(system: str) -> str:
    """A commented encounter to start from."""
    return (folder(system) / "starter.toml").read_text(encoding="utf-8")


def folder(name: str) -> Path:
    # Found without importing the game, so that a command pays only for the one that it plays.
    spec = find_spec(_installed()[find(name, _installed(), "system")].module)
    return Path(spec.origin or "").parent if spec else Path()
