"""The names that the players know fighters by, in which no gap shows that one is hidden.

With Orc 3 of five hidden, they see Orc 1 to Orc 4. One who comes into sight later takes the next number, so
that nobody else's changes.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import count
from string import ascii_uppercase

from bladework.engine import Fight, slug

Aliases = Mapping[int, str]
"""By fighter, in the order in which the players met them."""

_LABELLED = re.compile(r"(?P<stem>.+?)(?P<label>(?:[ #_-]*+\d++| [A-Z]\b)*+)", re.DOTALL)
"""`Orc 3`, `Orc #3`, `Orc C`, or just `Orc`."""


def stem_and_label(name: str) -> tuple[str, str]:
    match = _LABELLED.fullmatch(name)
    return (match["stem"], match["label"]) if match else (name, "")


def _numbered(name: str, number: int) -> str:
    """The name with another number or letter, written in the same way."""
    stem, label = stem_and_label(name)
    if label[-1:].isalpha() and number <= len(ascii_uppercase):
        return f"{stem} {ascii_uppercase[number - 1]}"
    separator = re.match(r"([ #_-]*)\d", label)
    return f"{stem}{separator[1] if separator else ' '}{number}"


def introduced(fight: Fight, known: Aliases, newcomers: Sequence[int]) -> Aliases:
    """Those already known keep their names. Where there is nothing to cover up, so do the newcomers."""
    own = tuple(entrant.name for entrant in fight.entrants)
    return dict(_introduced(own, tuple(known.items()), tuple(newcomers)))


@lru_cache(maxsize=32)
def _introduced(
    own: tuple[str, ...], met: tuple[tuple[int, str], ...], newcomers: tuple[int, ...]
) -> Aliases:
    """Each push to the phones asks this several times, and the answer seldom changes."""
    known = dict(met)
    kinds = [slug(stem_and_label(name)[0]) for name in own]
    aliases = {**known, **{index: own[index] for index in newcomers if index not in known}}
    telltale = {kinds[index] for index, name in enumerate(own) if aliases.get(index) != name}
    seen = Counter(kinds[index] for index in aliases)
    taken: dict[str, set[str]] = defaultdict(set)
    for index, alias in aliases.items():
        kind, (stem, label) = kinds[index], stem_and_label(alias)
        if index not in known and kind in telltale:
            names = (_numbered(own[index], number) for number in count(len(taken[kind]) + 1))
            plain = seen[kind] == 1 or not (label or taken[kind])
            aliases[index] = stem if plain else next(name for name in names if slug(name) not in taken[kind])
        taken[kind].add(slug(aliases[index]))
    return aliases
