"""Copies of a monster, and their like declarations, folded together for display.

Only names and words are read. So folding the players' view, which has lost its secrets, gives none away.
"""

import re
from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence
from itertools import groupby
from statistics import mode
from typing import TypeVar

from msgspec import Struct, structs

from bladework.engine import Condition, listed, slug
from bladework.engine.log import Entry
from bladework.journal.aliases import stem_and_label
from bladework.journal.players import Line, PublicCard
from bladework.journal.views import Card

_VERBS = {
    "declares": "declare",
    "means": "mean",
    "will": "will",
    "waits": "wait",
    "delays": "delay",
    "takes": "take",
    "is at": "are at",
}
"""Those with which the games announce a plan and its cost. A save holds nothing of these but their words."""
_DECLARATION = re.compile(rf"(?P<who>.+?) (?P<verb>{'|'.join(_VERBS)})(?P<rest>[ :].*)")
_PLURALS = (
    (r"(?i) (of|the|with|in)\b|-at-|[^a-z]$|(folk|kin|dead|men|[^su]s)$", r"\g<0>"),
    (r"(?i)(?<!hu)(?<!sha)(m)an$", r"\1en"),
    (r"(?i)(wol|el|dwar|thie)f$", r"\1ves"),
    (r"(?i)([^aeiou])y$", r"\1ies"),
    (r"(?i)(s|x|z|ch|sh)$", r"\1es"),
)
"""The first that fits. A phrase, or a name in another script, is left as it is."""


AnyCard = TypeVar("AnyCard", Card, PublicCard)
AnyLine = TypeVar("AnyLine", Entry, Line)


class Fold(Struct, frozen=True):
    """One line as it is shown."""

    text: str
    places: tuple[int, ...]
    """Those of the lines that it stands for, in the log that was folded."""


def kind_of(name: str) -> str:
    """What `Orc`, `Orc 2` and `Orc C` have in common."""
    return slug(stem_and_label(name)[0])


def plural(name: str) -> str:
    """`Wolves`, for `Wolf 2`."""
    stem = stem_and_label(name)[0]
    return next((re.sub(ending, to, stem) for ending, to in _PLURALS if re.search(ending, stem)), f"{stem}s")


def together(names: Sequence[str]) -> str:
    """Copies as one phrase: `Orcs 1 to 4 and 6`."""
    labels = [stem_and_label(name)[1].lstrip(" #_-") for name in names]
    if len(names) == 1 or not all(labels):
        return listed(names)
    if not all(each.isdecimal() for each in labels):
        return f"{plural(names[0])} {listed(sorted(labels))}"
    spans: list[object] = []
    for _, pairs in groupby(enumerate(sorted(map(int, labels))), lambda pair: pair[1] - pair[0]):
        run = [number for _, number in pairs]
        spans += [f"{run[0]} to {run[-1]}"] if len(run) > 2 else run
    return f"{plural(names[0])} {listed(spans)}"


def copies(cards: Iterable[AnyCard], party: str) -> list[list[AnyCard]]:
    """The cards in groups, each where its first was. One of the party is always a group of its own."""
    groups: dict[Hashable, list[AnyCard]] = {}
    for card in cards:
        groups.setdefault(card.name if card.side == party else (card.side, kind_of(card.name)), []).append(
            card
        )
    return list(groups.values())


def usual_copy(cards: Sequence[AnyCard]) -> AnyCard:
    """The one that is most like the others who are fighting."""
    cards = [each for each in cards if each.fighting] or cards
    looks = [(each.holding, each.position, each.powers) for each in cards]
    return cards[looks.index(mode(looks))]


def shared_tags(cards: Sequence[Card | PublicCard]) -> list[Condition | str]:
    """The conditions and circumstances that every one of the copies has."""
    held: list[list[Condition | str]] = [[*card.conditions, *card.circumstances] for card in cards]
    return [tag for tag in held[0] if all(tag in tags for tags in held)]


def folds(lines: Sequence[Entry | Line], fighters: Sequence[Card | PublicCard]) -> list[Fold]:
    """Like declarations by copies become one line, where the first stood. None moves past a roll, a wound,
    an edit or the start of a round."""
    found, names = [], [each.name for each in fighters]
    for is_event, run in groupby(range(len(lines)), lambda at: lines[at].kind == "event"):
        texts = {at: lines[at].text for at in run}
        joined = _fold_run(texts, names) if is_event else []
        inside = {at for fold in joined for at in fold.places}
        found += joined + [Fold(text, (at,)) for at, text in texts.items() if at not in inside]
    return sorted(found, key=lambda fold: fold.places[0])


def folded(lines: Sequence[AnyLine], fighters: Sequence[Card | PublicCard]) -> list[AnyLine]:
    """The same as lines of the log's own type, for a display in which a fold does not open."""
    return [structs.replace(lines[each.places[0]], text=each.text) for each in folds(lines, fighters)]


def _fold_run(texts: Mapping[int, str], names: Sequence[str]) -> list[Fold]:
    made: Counter[str] = Counter()
    alike: dict[Hashable, list[tuple[re.Match[str], list[int]]]] = {}
    for places in _statements(texts, names):
        if said := _DECLARATION.fullmatch(" ".join(texts[at] for at in places)):
            made[said["who"]] += 1
            key = kind_of(said["who"]), made[said["who"]], said["verb"], said["rest"]
            alike.setdefault(key, []).append((said, places))
    return [_joined(group) for group in alike.values() if len(group) > 1]


def _statements(texts: Mapping[int, str], names: Sequence[str]) -> list[list[int]]:
    """A line that names nobody, such as `It takes 2 attacks`, stays with the declaration before it."""
    statements: list[list[int]] = [[]]
    for at, text in texts.items():
        if any(name in text for name in names):
            statements.append([at] if _DECLARATION.match(text) else [])
        elif statements[-1]:
            statements[-1].append(at)
    return statements


def _joined(group: Sequence[tuple[re.Match[str], list[int]]]) -> Fold:
    first, who = group[0][0], together([said["who"] for said, _ in group])
    return Fold(
        f"{who} {_VERBS[first['verb']]}{first['rest']}", tuple(at for _, each in group for at in each)
    )
