"""Every mistake in a value at once, for a form. A reader stops at the first, which suits a file."""

from collections.abc import Callable, Mapping, Set
from typing import Any, Generic, TypeVar

from msgspec import Struct

from bladework.engine.errors import BadInput, Path
from bladework.engine.names import find

MOST_MISTAKES = 60
"""In one fighter, or in the house rules. Each costs another reading."""

T = TypeVar("T")


class Mistake(Struct, frozen=True):
    path: Path
    problem: str


class Sifted(Struct, Generic[T], frozen=True):
    mistakes: list[Mistake]
    rest: T | None
    """What the value comes to without its mistakes, if it comes to anything."""


def sift(raw: Any, read: Callable[[Any], T]) -> Sifted[T]:
    """Reads `raw` again and again, each time leaving out one more part that `read` has refused."""
    mistakes: list[Mistake] = []
    left_out: set[Path] = set()
    while () not in left_out and len(mistakes) < MOST_MISTAKES:
        try:
            return Sifted(mistakes, read(_without(raw, left_out)))
        except BadInput as error:
            path, beyond = _as_written(error.path, raw, left_out)
            if beyond or not any(each[: len(path)] == path for each in left_out):
                mistakes.append(Mistake((*path, *beyond), error.problem))
            # What is refused even when it is left out, as a weapon's name is, takes its holder with it.
            while path in left_out:
                path = path[:-1]
            left_out.add(path)
    return Sifted(mistakes, None)


def _without(raw: Any, left_out: Set[Path]) -> Any:
    if not left_out:
        return raw
    kept = {
        key: _without(value, {path[1:] for path in left_out if path[0] == key})
        for key, value in (raw.items() if isinstance(raw, Mapping) else enumerate(raw))
        if (key,) not in left_out
    }
    return kept if isinstance(raw, Mapping) else list(kept.values())


def _as_written(path: Path, raw: Any, left_out: Set[Path]) -> tuple[Path, Path]:
    """As much of the path as `raw` holds, and the rest."""
    held: Path = ()
    for key in path:
        if isinstance(raw, list) and isinstance(key, int):
            # The list that was read had closed up round the items left out.
            key = [at for at in range(len(raw)) if (*held, at) not in left_out][key]
        elif not isinstance(raw, Mapping):
            break
        elif key not in raw:
            # What is checked after it is read goes by its usual spelling.
            try:
                key = find(str(key), raw, "key")
            except BadInput:
                break
        held, raw = (*held, key), raw[key]
    return held, path[len(held) :]
