"""A roster's header: which row is one, and which column each of its headings stands for."""

import re
from collections.abc import Collection, Sequence
from functools import lru_cache

from msgspec import Struct

from bladework.encounter.columns import Column, columns_by_heading, columns_of, is_itemized
from bladework.encounter.spreadsheets import Row
from bladework.engine import limits
from bladework.engine.errors import BadInput
from bladework.engine.names import slug, spoken, usual_spelling
from bladework.engine.notation import plain, with_aside
from bladework.engine.shapes import Shape


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_WHO = _words("monster creature character fighter combatant npc enemy")
_NAMES = _WHO | {f"{who}s" for who in _WHO} | {f"{who} name" for who in _WHO} | {"name", "names"}
_OTHER_WORDS = {
    **dict.fromkeys(map(slug, _NAMES), "name"),
    **dict.fromkeys(_words("qty quantity amount copies how-many no-appearing number-appearing"), "count"),
    **dict.fromkeys(_words("team faction"), "side"),
    **dict.fromkeys(_words("lvl lv"), "level"),
    "square": "at",
    "damage-taken": "wounds",
}
"""These stand for a column only where the header does not give it by its own name."""
_QUALIFIERS = r"^(max|maximum|avg|average|base)-|-(max|maximum|avg|average|score)$"
_TELLING = 30
"""How many of a row's cells are enough to tell a header by."""
_NUMBERING = _words("# no nr num number n")
_NOTES = r"(note|comment|remark|description)s?"
_UNITS = _words("% ft feet dice max total y/n yes/no")
_SPELLINGS = {"hit points": "health", "hitpoints": "health", "dmg": "damage"}
_OF_OTHER_GAMES = _words(
    "ac con int wis cha str dex hd xp exp cr age size type kind race role page speed skills senses wealth "
    "ref sex prof fly mana mount attack-bonus "
    "armor-class armor-type hit-dice passive-perception damage-type damage-resistances damage-immunities "
    "damage-vulnerabilities special-attacks weapon-type magic-items magic-resistance player-name"
)
"""Headings of other games' sheets, which are no slip of the hand however like one of ours they look."""


class Header(Struct):
    """Columns are given by their places in the row."""

    headings: dict[int, str]
    columns: dict[int, Column]
    unused: dict[int, str]
    """Remarks of any kind are not among these."""
    numbering: list[int]
    """Those headed `#` or the like, which number the rows unless they say how many."""
    notes: list[int]
    """These stand apart from the columns, since a note on a subheading or a total makes no fighter of it."""
    named_by_creature: bool
    """Whether `Creature` is the column of names, for want of another."""

    def place(self, key: str) -> int:
        """Of the column for a key, or -1."""
        return next((at for at, column in self.columns.items() if column.field.key == key), -1)


class Headings:
    """All that the columns of one game's rosters may be called."""

    def __init__(self, sheet: Shape) -> None:
        spelled = columns_by_heading(sheet)
        self._known = {slug(name): column for name, column in spelled.items()}
        self._shown = {slug(name): name for name in spelled}
        self._joined = {name.replace("-", ""): name for name in self._known}
        self._met: set[str] = set()
        self._usual = lru_cache(limits.HEADINGS)(self._in_usual_spelling)
        self._near: dict[str, list[str]] = {}

    def knows(self, text: str) -> bool:
        name = self._usual(text)
        return name in self._known or self._other_word(name) in self._known

    def is_header(self, row: Row, above: Row = ()) -> bool:
        """`above` is the last header, if there was one."""
        texts = _texts(row)
        if len(texts) > 1 and "name" in texts.values():
            return True
        # A fighter's type or side may be `monster` too, so a row needs more than that word.
        if not (names := _name_places(texts)) or any(text[0].isdigit() for text in texts.values()):
            return False
        before = _name_places(_texts(above))
        if before and not any(at in names or self.knows(texts.get(at, "name")) for at in before):
            return False
        others = [text for at, text in texts.items() if at not in names][:_TELLING]
        return any(self.knows(text) or slug(text) in _OF_OTHER_GAMES for text in others)

    def read(self, row: Row) -> Header:
        headings = {at: text for at, cell in enumerate(row) if (text := " ".join(str(cell).split()))}
        self._met.update(headings.values())
        if len(self._met) > limits.HEADINGS:
            raise BadInput(f"the roster passes the limit of {limits.HEADINGS} headings.")
        names = {at: self._usual(text) for at, text in headings.items()}
        notes = [at for at, name in names.items() if name in ("note", "notes")]
        names = {at: name for at, name in names.items() if at not in notes}
        naming = [at for at, name in names.items() if self._other_word(name) == "name"]
        named_by_creature = [names[at] for at in naming] == ["creature"]
        names |= dict.fromkeys(naming, "name") if named_by_creature else {}
        columns = self._by_own_names(names, headings)
        # `Monster name` has a better claim than `Monster`, which beside it gives a kind.
        for at in sorted(names.keys() - columns, key=lambda at: (not names[at].endswith("name"), at)):
            column = self._known.get(self._other_word(names[at]))
            if column and column not in columns.values():
                columns[at] = column
        unused = {
            at: headings[at]
            for at, name in names.items()
            if at not in columns and not re.search(rf"\b{_NOTES}\b", name)
        }
        for at, heading in unused.items():
            self._refuse_near_miss(heading, names[at], columns.values())
        counted = self._known["count"] in columns.values()
        numbering = [at for at in unused if names[at] in _NUMBERING and not counted]
        return Header(headings, dict(sorted(columns.items())), unused, numbering, notes, named_by_creature)

    def _by_own_names(self, names: dict[int, str], headings: dict[int, str]) -> dict[int, Column]:
        columns: dict[int, Column] = {}
        for at, name in names.items():
            if not (column := self._known.get(name)):
                continue
            if column in columns.values():
                column = _repeated(column, list(columns.values()))
            for other, taken in columns.items():
                if taken == column:
                    raise BadInput(
                        f"the columns {headings[other]!r} and {headings[at]!r} give the same thing."
                    )
            columns[at] = column
        return columns

    def _in_usual_spelling(self, heading: str) -> str:
        """Brackets may hold a unit, another name for it, or whose it is."""
        name, aside = with_aside(plain(heading[: limits.NAME_LENGTH]))
        same = self._known.get(self._respelled(aside)) == self._known.get(self._respelled(name))
        if not aside or same or slug(aside).removesuffix(".") in _UNITS:
            return self._respelled(name or aside)
        return self._respelled(f"{name} {aside}" if aside.isdecimal() else f"{aside} {name}")

    def _respelled(self, words: str) -> str:
        words = spoken(slug(words.replace(".", " ").strip(" %:*?")))
        if slug(words) not in self._known:
            words = re.sub(r"(?<=[a-z]) ?#?([0-9]+)", lambda found: f" {found[1]}" * (found[1] != "1"), words)
            words = re.sub("|".join(_SPELLINGS), lambda found: _SPELLINGS[found[0]], usual_spelling(words))
        return self._joined.get(words, slug(words))

    def _other_word(self, name: str) -> str:
        return _OTHER_WORDS.get(name) or re.sub(_QUALIFIERS, "", name)

    def _resembled(self, name: str) -> list[str]:
        """`Special powers` and `Uses` are a sheet's own columns, so only a plain slip counts for a trait."""
        traits = [each for each, column in self._known.items() if column.is_trait]
        slips = [each for each in traits if len(name) > 5 and _within_edits(name, each, 1)]
        return _resembled(name, [each for each in self._known if each not in traits]) or slips

    def _refuse_near_miss(self, heading: str, name: str, given: Collection[Column]) -> None:
        """Left unused, a misspelt column would give every fighter a default in silence."""
        if name not in self._near:
            self._near[name] = [] if name in _OF_OTHER_GAMES else self._resembled(name)
        for near in self._near[name]:
            if self._known[near] not in given:
                raise BadInput(
                    f"unknown column {heading[:60]!r}. Did you mean {self._shown[near]!r}? "
                    "If it is for your own use, add the word `notes` to its heading."
                )


def _texts(row: Row) -> dict[int, str]:
    return {at: text for at, cell in enumerate(row) if (text := str(cell).strip().casefold())}


def _name_places(texts: dict[int, str]) -> set[int]:
    return {at for at, text in texts.items() if text.strip("*:\u200b\ufeff ").replace("_", " ") in _NAMES}


def _resembled(name: str, known: Collection[str]) -> list[str]:
    """The known headings that are a slip away from this one, that it abbreviates, or that it holds."""
    slips = [each for each in known if _is_slip(name, each)]
    begun = [each for each in known if len(name) > 2 and each.startswith(name)]
    held = [each for each in known if f"-{each}-" in f"-{name}-"]
    return slips or begun[:1] or sorted(held, key=len)[-1:]


def _is_slip(typed: str, meant: str) -> bool:
    if min(len(typed), len(meant)) < 3:
        return typed == meant[::-1] or (len(typed) == 3 and set(typed) == set(meant))
    return _within_edits(typed, meant, 1 if len(meant) < 8 else 2)


def _within_edits(one: str, other: str, edits: int) -> bool:
    """An edit adds, drops or changes a letter, or swaps two."""
    if abs(len(one) - len(other)) > edits:
        return False
    while one and other and one[0] == other[0]:
        one, other = one[1:], other[1:]
    if not (one and other and edits):
        return max(len(one), len(other)) <= edits
    rests = [(one[1:], other), (one, other[1:]), (one[1:], other[1:])]
    rests += [(one[2:], other[2:])] if one[:2] == other[1::-1] else []
    return any(_within_edits(*rest, edits - 1) for rest in rests)


def _repeated(column: Column, before: Sequence[Column]) -> Column:
    """A second `rank` belongs to the last weapon or shield named since the first."""
    owners = [each for each in before[before.index(column) :] if is_itemized(each.field) and not each.part]
    parts = columns_of(owners[-1].field, owners[-1].number) if owners else ()
    key = (column.part or column.field).key
    return next((each for each in parts if each.part and each.part.key == key), column)
