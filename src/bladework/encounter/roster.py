"""Fighters from a spreadsheet: one a row, with a sheet's keys as columns."""

import re
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from bladework.encounter.bestiary import bestiary
from bladework.encounter.cells import Filled, is_blank, is_words, keys_of, leading_figure, text_of, value_of
from bladework.encounter.columns import Column
from bladework.encounter.creatures import read_fighter
from bladework.encounter.entrants import COMMON_KEYS, fighter_type
from bladework.encounter.headings import Header, Headings
from bladework.encounter.house_rules import HouseRules
from bladework.encounter.reading import Reader, items_in
from bladework.encounter.spreadsheets import Cell, Row, sheets
from bladework.encounter.text import Warn
from bladework.encounter.totals import Totals
from bladework.engine import limits
from bladework.engine.errors import BadInput, within
from bladework.engine.names import find, listed, printable, slug
from bladework.engine.shapes import shape_of
from bladework.engine.system import AnySystem

_LONGEST_WARNING = 600
_OWN_USE = "If the column is for your own use, add the word `notes` to its heading."


def read_roster(
    data: bytes,
    system: AnySystem,
    rules: HouseRules | None = None,
    side: str = "",
    warn: Warn = warnings.warn,
) -> list[dict[str, Any]]:
    """The fighters in a CSV, TSV or workbook, as an encounter lists them.

    `rules` may add equipment and powers. `side` is for the rows that give none. Every visible sheet of a
    workbook that has a header is read.
    """
    if len(data) > limits.ROSTER_BYTES:
        raise BadInput(f"the file passes the limit of {limits.ROSTER_BYTES // 1_000_000} MB.")
    roster = _Roster(rules or HouseRules(system), side)
    for title, rows in sheets(data, roster.headings.is_header, warn):
        with within(title):
            roster.read_sheet(title, rows)
    roster.finish()
    if roster.unused:
        warn(f"{system.title} does not use these columns: {_some(roster.unused)}.")
    if roster.left_out:
        places = (
            f"{label[:40]} ({f'{title}, ' if title else ''}row {number})"
            for title, number, label in sorted(roster.left_out)
        )
        warn(f"These rows are left out, as subheadings, totals or a count of 0: {_some(places)}.")
    if roster.only_named:
        warn(
            f"These are read as names, and take nothing from our bestiary: {_some(roster.only_named)}. "
            "To start every row from its creature, add a Name column, which may be empty."
        )
    if roster.long_notes:
        warn(f"These notes are cut to {limits.TEXT_LENGTH:,} characters: {_some(roster.long_notes)}.")
    warn_of_twins(roster.by_sheet.items(), warn)
    return [fighter for fighters in roster.by_sheet.values() for fighter in fighters]


def warn_of_twins(sources: Iterable[tuple[str, Sequence[Any]]], warn: Warn) -> None:
    """A name that two files or sheets share is as often one fighter given twice as it is two."""
    first: dict[str, tuple[int, str]] = {}
    twins: dict[str, None] = {}
    for number, (source, fighters) in enumerate(sources):
        tables = [each for each in fighters if isinstance(each, Mapping)]
        for name in [str(value) for each in tables for key, value in each.items() if slug(key) == "name"]:
            earlier, other = first.setdefault(slug(name), (number, source))
            if earlier != number:
                twins[f"{name[:40]} (in {other} and in {source})"] = None
    if twins:
        warn(f"These names are given twice, so both join the fight, numbered: {_some(twins)}.")


def _some(items: Iterable[str]) -> str:
    """As many as a person would read."""
    items, room = list(items), _LONGEST_WARNING
    shown = [item for item in items if (room := room - len(item) - 2) > 0]
    more = len(items) - len(shown)
    return printable(listed([*shown, f"{more:,} more"] if more else shown))


def _counted(keys: dict[str, Any]) -> dict[str, Any]:
    """`Orc x4` is four orcs, unless the row gives a count."""
    key = "name" if "name" in keys else "creature"
    copies = re.fullmatch(r"(.+) \(?[x\xd7] ?(\d{1,3})\)?", keys.get(key, ""))
    return keys | {key: copies[1], "count": int(copies[2])} if copies and "count" not in keys else keys


class _Roster:
    """Tells the fighters of a roster from its headers, subheadings and totals."""

    def __init__(self, rules: HouseRules, side: str) -> None:
        self.rules, self.reader, self.side = rules, Reader(rules.equipment), side
        self.creatures = bestiary(rules.system).creatures
        self.headings = Headings(shape_of(fighter_type(rules.system)))
        self.by_sheet: dict[str, list[dict[str, Any]]] = {}
        self.unused: dict[str, None] = {}
        self.left_out: list[tuple[str, int, str]] = []
        self.only_named: dict[str, None] = {}
        """Rows under `Creature` that might be thought to come from the bestiary, and do not."""
        self.long_notes: list[str] = []
        self.bare: list[tuple[str, int, str, str]] = []
        """The rows that give only a name and a note. They are subheadings, unless no row gives more."""
        self.rows_read = self.last_numbered = 0

    def read_sheet(self, title: str, rows: Iterable[Row]) -> None:
        for header, block in self._blocks(rows):
            totals = Totals(header, self.headings)
            for number, row in block:
                name = text_of(row.get(header.place("name"), "") or row.get(header.place("creature"), ""))
                label, first = name or text_of(row[min(row)]), min(header.headings)
                subheading = not name and is_words(label) and max(row) <= first
                if subheading or totals.takes(row) or text_of(row.get(header.place("count"), "")) == "0":
                    self.left_out.append((title, number, label))
                    continue
                values = self._values(number, row, header)
                # Unticked boxes run on below the last fighter.
                given = [value for _, value in values if value is not False]
                note = " ".join(text_of(row[at]) for at in header.notes if at in row)
                with within(f"row {number}"):
                    keys = self._keys(values, header) if given else {}
                    if name and len(given) == 1 and "creature" not in keys:
                        self._check_upright(name, header)
                        self.bare.append((title, number, name, note))
                    elif given:
                        self._check_numbering(row, header)
                        self._add(title, keys, note)
                        totals.above.append(row)
            self.unused |= dict.fromkeys(heading[:40] for heading in header.unused.values())

    def finish(self) -> None:
        if self.by_sheet:
            self.left_out += [each[:3] for each in self.bare]
            return
        for title, number, name, note in self.bare:
            with within(title), within(f"row {number}"):
                self._add(title, _counted({"name": name}), note)
        if self.left_out and not self.by_sheet:
            raise BadInput("found no fighters: each row is a subheading, a total, or has a count of 0.")
        if not self.by_sheet:
            raise BadInput(
                "found no fighters. A roster has a header row with a `name` column, then one a row."
            )

    def _blocks(self, rows: Iterable[Row]) -> Iterator[tuple[Header, list[tuple[int, Filled]]]]:
        """Each header with the numbered rows below it. Of a header two rows high, only the lower is read."""
        header: Header | None = None
        top: tuple[int, Row] | None = None
        block: list[tuple[int, Filled]] = []
        for number, row in enumerate(rows, start=1):
            if row.count("") == len(row):
                continue
            if self.headings.is_header(row, top[1] if top else ()):
                if header:
                    yield header, block
                header, top, block = None, (number, row), []
            elif top and (filled := {at: cell for at, cell in enumerate(row) if not is_blank(cell)}):
                with within(f"row {top[0]}"):
                    header = header or self.headings.read(top[1])
                block.append((number, filled))
            if top:
                self.rows_read += 1
            if self.rows_read > limits.ROWS:
                raise BadInput(f"the roster passes the limit of {limits.ROWS:,} rows.")
        if header:
            yield header, block

    def _values(self, number: int, row: Filled, header: Header) -> list[tuple[Column, Any]]:
        values, first = [], min(header.headings)
        for at, cell in row.items():
            if column := header.columns.get(at):
                with within(f"row {number}, column {header.headings[at][:60]}"):
                    values.append((column, self._value(cell, column)))
            elif at < first:
                self.unused[f"column {at + 1}"] = None
            elif at not in header.headings:
                with within(f"row {number}, column {at + 1}"):
                    raise BadInput(f"{text_of(cell)[:40]!r} stands in a column that has no name.")
        return [(column, value) for column, value in values if value is not None]

    def _value(self, cell: Cell, column: Column) -> Any:
        try:
            value = value_of(cell, column, self.reader)
            if value and column.shape.names == "creature":
                find(_counted({"creature": value})["creature"], self.creatures, "creature")
            if value and column.shape.names == "power":
                powers = self.rules.powers.powers
                for name in items_in(value) if isinstance(value, str) else value:
                    find(name, [*powers.defined, *powers.stock], "power")
        except BadInput as error:
            if column.is_trait:
                raise BadInput(f"{error} {_OWN_USE}") from None
            raise
        return value

    def _keys(self, values: Sequence[tuple[Column, Any]], header: Header) -> dict[str, Any]:
        """Where `Creature` gives the names, a row that has figures of its own is no creature of ours."""
        keys = _counted(keys_of(values))
        if not (header.named_by_creature and self.creatures and "name" in keys):
            return keys
        stocked = slug(keys["name"]) in self.creatures
        figured = any(value is not False for key, value in keys.items() if key not in COMMON_KEYS)
        if stocked and not figured:
            return {"creature": keys.pop("name"), **keys}
        if stocked or not (figured or len(keys) == 1):
            self.only_named[keys["name"][:40]] = None
        return keys

    def _check_upright(self, name: str, header: Header) -> None:
        if len(header.columns) == 1 and header.unused and not self.by_sheet and self.headings.knows(name):
            raise BadInput(
                f"{name[:40]!r} is a heading, so the fighters seem to run across the columns. "
                "Give each a row: copy them, then Paste Special, Transpose."
            )

    def _check_numbering(self, row: Filled, header: Header) -> None:
        for at in header.numbering[:1]:
            number = leading_figure(row.get(at, ""))
            if number > 1 and number != self.last_numbered + 1:
                raise BadInput(
                    f"the column {header.headings[at]!r} could say how many there are, or number the rows. "
                    "Head it `count` or `id`."
                )
            self.last_numbered = number or self.last_numbered

    def _add(self, title: str, keys: dict[str, Any], note: str) -> None:
        keys = ({"side": self.side} if self.side else {}) | keys
        keys |= {"notes": note[: limits.TEXT_LENGTH]} if note else {}
        fighter = read_fighter(keys, self.rules.system, self.reader)
        if "side" not in keys:
            raise BadInput("side is missing (Fighters on one side are allies).")
        if len(note) > limits.TEXT_LENGTH:
            self.long_notes.append(fighter.name[:40])
        self.by_sheet.setdefault(title, []).append(keys)
        if sum(map(len, self.by_sheet.values())) > limits.FIGHTERS:
            raise BadInput(f"the roster passes the limit of {limits.FIGHTERS} fighters.")
