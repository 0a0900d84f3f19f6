"""Finding names among the words of a typed line."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import NamedTuple

from bladework.engine import BadInput, find, slug
from bladework.journal.early import faces

LONGEST = 8
"""The most words in a name that is looked for."""


class Match(NamedTuple):
    length: int
    """In words."""
    names: list[str]
    """More than one where the words do not say which: `orc` is every Orc."""
    exact: bool


def match(words: Sequence[str], names: Iterable[str]) -> Match | None:
    """The longest name that these words begin with, written in full or cut short: `gob 2`, `osric`."""
    parts = {name: slug(name).replace("+", "-").split("-") for name in names}
    longest = min(len(words), LONGEST, max(map(len, parts.values()), default=0) + 1)
    for length in range(longest, 0, -1):
        if words[length - 1] == faces.BREAK:
            continue
        phrase = " ".join(words[:length])
        typed = slug(phrase).replace("+", "-").split("-")
        if same := [name for name, each in parts.items() if each == typed]:
            return Match(length, same[:1], True)
        if not faces.is_face(words[0]):
            for later in (False, True):
                if begun := [name for name, each in parts.items() if _begins(typed, each, later)]:
                    return Match(length, begun, False)
        with suppress(BadInput):
            return Match(length, [find(phrase, parts, "")], True)
    return None


def _begins(typed: Sequence[str], parts: Sequence[str], later: bool) -> bool:
    """Whether each typed word begins a word of the name, from its first word or from a `later` one."""
    starts = range(len(parts) - len(typed) + 1)
    return any(
        all(map(_begins_word, typed, parts[start:])) for start in (starts[1:] if later else starts[:1])
    )


def _begins_word(typed: str, word: str) -> bool:
    # `orc 1` is not Orc 12, nor `C1` the square C12.
    return typed == word or (len(typed) > 1 and not typed[-1].isdecimal() and word.startswith(typed))
