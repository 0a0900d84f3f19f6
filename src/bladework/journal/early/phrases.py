"""Finding names among the words of a typed line."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import NamedTuple

from bladework.engine import BadInput, find, listed, slug
from bladework.journal.early import faces

LONGEST = 8
"""The most words in a name that is looked for."""
COPIES = 20
"""A greater number after a name is taken for a roll."""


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


def check_number(words: Sequence[str], found: Match) -> None:
    """Where there is no Orc 4, `orc 4` is as likely a slip as an Orc and a roll of 4."""
    last, after = words[found.length - 1], "".join(words[found.length :][:1])
    numbered = not last[-1].isdecimal() and all(slug(name).split("-")[-1].isdecimal() for name in found.names)
    if numbered and faces.is_face(after) and int(after) <= COPIES:
        phrase = " ".join(words[: found.length])
        which = listed(found.names[:COPIES], "or")
        raise BadInput(f"there is no {phrase} {after}. Name {which}, and then give any dice.")


def _begins(typed: Sequence[str], parts: Sequence[str], later: bool) -> bool:
    """Whether each typed word begins a word of the name, from its first word or from a `later` one."""
    starts = range(len(parts) - len(typed) + 1)
    return any(
        all(map(_begins_word, typed, parts[start:])) for start in (starts[1:] if later else starts[:1])
    )


def _begins_word(typed: str, word: str) -> bool:
    # `orc 1` is not Orc 12, nor `C1` the square C12.
    return typed == word or (len(typed) > 1 and not typed[-1].isdecimal() and word.startswith(typed))
