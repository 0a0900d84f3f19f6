"""Looking up names as people type them: case is ignored, and a space, `-` and `_` are alike."""

import difflib
import re
import unicodedata
from collections.abc import Iterable, Sequence

from bladework.engine.errors import BadInput
from bladework.engine.notation import plain

_VARIANTS = {
    "armour": "armor",
    "defence": "defense",
    "manoeuvre": "maneuver",
    "1-handed": "one-handed",
    "2-handed": "two-handed",
}


def slug(name: str) -> str:
    """The spelling under which names are compared: `Great_Blow` is `great-blow`."""
    return re.sub(r"[\s_-]+", "-", unicodedata.normalize("NFKC", name).strip().casefold())


def spoken(key: str) -> str:
    """A key as it is said aloud: `great-blow` is `great blow`."""
    return key.replace("-", " ").replace("_", " ")


def with_article(thing: str) -> str:
    return f"{'an' if thing[:1] in 'aeiou' else 'a'} {thing}"


def usual_spelling(text: str) -> str:
    """Text in lower case, spelled as the games' keys are."""
    return re.sub("|".join(_VARIANTS), lambda found: _VARIANTS[found[0]], text)


def printable(text: str) -> str:
    """The text with every character that could steer a terminal or reorder a line replaced by `?`."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]", "?", text)


def listed(items: Iterable[object], joiner: str = "and") -> str:
    """`a, b and c`."""
    *most, last = [str(item) for item in items] or [""]
    return f"{', '.join(most)} {joiner} {last}" if most else last


def listed_briefly(names: Sequence[str], most: int = 6) -> str:
    """`a, b and 7 more`, in at most so many items."""
    return listed(names if len(names) <= most else [*names[: most - 1], f"{len(names) - most + 1} more"])


def find(name: str, known: Iterable[str], what: str) -> str:
    """The known name that `name` spells, exactly or else loosely. If none, the error offers the nearest."""
    known = list(known)
    if name in known:
        return name
    by_slug = {slug(each): each for each in known}
    if slug(name) in by_slug:
        return by_slug[slug(name)]
    wanted = _loosely(name[:200])
    if len(alike := [each for each in by_slug.values() if _loosely(each) == wanted]) == 1:
        return alike[0]
    problem = f"unknown {what} {name[:60]!r}."
    if not by_slug:
        raise BadInput(f"{problem} There are none here.")
    if near := _nearest(slug(name)[:60], by_slug):
        raise BadInput(f"{problem} Did you mean {by_slug[near]!r}?")
    shown = list(by_slug.values())
    raise BadInput(f"{problem} Choose from: {', '.join(shown[:40])}{', ...' if shown[40:] else '.'}")


def _loosely(name: str) -> str:
    """A name without what writers disagree on: `Zoe`, `al Thor`, `battleaxe`, `2 handed`, `Twin Blows`."""
    text = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", slug(plain(name))))
    text = usual_spelling(text)
    # A single word keeps its plural, since `orcs` is seldom the `orc`.
    text = text.removesuffix("s") if "-" in text else text
    return re.sub(r"(?<=[^\W\d])[-'.]+", "", text)


def _nearest(name: str, known: Iterable[str]) -> str | None:
    near = difflib.get_close_matches(name, known, n=1)
    return next(iter(near or [each for each in known if len(name) > 2 and name in each]), None)
