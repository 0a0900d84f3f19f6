"""Sides. Any name makes one, so a slip in spelling would make an army that fights everyone."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache

from bladework.engine.names import slug

_LABEL = re.compile(r"\d+|[^\W\d]|[ivx]+")
"""A word that tells like sides apart on purpose: team 1, team B, legion IV."""
_PLURALS = (("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"), ("ves", "fs"), ("men", "man"))
_SHORTEST = 4
"""In a shorter name, one other letter is another word."""


def slips(sides: Sequence[str], meant: Iterable[str] = ()) -> dict[str, str]:
    """Given each fighter's side: the slug of each that seems mistyped, with the side that it is like.

    Those in `meant` are taken as they are spelled. So are two sides alone, since a fight needs both.
    """
    fighters, sure = Counter(map(slug, sides)), set(map(slug, meant))
    if len(fighters) <= 2:
        return {}
    spelled = {slug(side): side for side in reversed(sides)}
    real: list[str] = []
    found = {}
    # Of two like names, the slip is the one that ends in a stray mark, or else the rarer, or else the later.
    for side in sorted(
        fighters, key=lambda side: (side not in sure, not side[-1:].isalnum(), -fighters[side])
    ):
        if side not in sure and (like := mistaken_for(side, real)):
            found[side] = like
        else:
            real.append(spelled[side])
    return found


def mistaken_for(side: str, known: Sequence[str]) -> str | None:
    """The known side of which this seems a misspelling."""
    mine = _parts(slug(side))
    like = [each for each in known if _alike(mine, _parts(slug(each)))]
    return like[0] if like and slug(side) not in map(slug, like) else None


def doubt(side: str, like: str) -> str:
    return f"{side!r} would be a new side, at war with {like!r}. Did you mean {like!r}?"


@lru_cache(maxsize=1024)
def _parts(side: str) -> tuple[str, list[str]]:
    """Its letters without accents, punctuation or `the`, and its labels."""
    bare = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", side))
    words = re.findall(r"\d+|[^\W\d]+", re.sub("['\u2019]|^the-", "", bare))
    labels = [word for word in words if _LABEL.fullmatch(word)]
    return "".join(word for word in words if word not in labels), labels


def _alike(one: tuple[str, list[str]], other: tuple[str, list[str]]) -> bool:
    if one[1] != other[1] or not (one[0] and other[0]):
        return False
    short, long = sorted((one[0], other[0]), key=len)
    plural = any(
        long.endswith(many) and long.removesuffix(many) + single == short for many, single in _PLURALS
    )
    return short == long or plural or _one_slip(short, long)


def _one_slip(short: str, long: str) -> bool:
    """Two letters swapped, or one missed or wrong. Not a wrong first letter: trolls are not gnolls."""
    at = next((at for at, letter in enumerate(short) if letter != long[at]), len(short))
    swapped = short[at:] == long[at : at + 2][::-1] + long[at + 2 :]
    missed = short[at:] == long[at + 1 :]
    wrong = at > 0 and short[at + 1 :] == long[at + 1 :]
    return swapped or (len(long) >= _SHORTEST and (missed or wrong))
