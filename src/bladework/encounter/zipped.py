"""An xlsx or ods file, measured before it is loaded.

calamine lays out every cell up to a sheet's last, each with its own copy of its text, and ends the process
when memory runs out. A file of a kilobyte can ask it for gigabytes.
"""

import io
import re
import zipfile
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Mapping
from pathlib import PurePosixPath
from xml.parsers import expat

from bladework.engine import limits
from bladework.engine.errors import BadInput

Merge = tuple[tuple[int, int], tuple[int, int]]
"""The first and last cell of a merged range, each as a row and a column counted from 0."""

_DEEPEST = 200


def measured(data: bytes) -> tuple[bytes, dict[str, list[Merge]] | None]:
    """The workbook with only the parts that were measured, and an ods file's merged cells by sheet."""
    source, kept = zipfile.ZipFile(io.BytesIO(data)), io.BytesIO()
    if sum(part.file_size for part in source.infolist()) > limits.UNPACKED_BYTES:
        raise BadInput(f"the workbook passes the limit of {limits.UNPACKED_BYTES // 1_000_000} MB unpacked.")
    if {part.compress_type for part in source.infolist()} - {zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED}:
        raise ValueError("it is packed in a way that spreadsheets do not use")
    # The list of sheets comes before their relationships, and both before the sheets.
    names = sorted(
        set(source.namelist()), key=lambda name: ("workbook" not in name, name.endswith("rels"), name)
    )
    measure = _Ods() if "content.xml" in names else _Xlsx()
    with zipfile.ZipFile(kept, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as copy:
        for name in filter(measure.needs, names):
            if not measure.hides(name):
                # With no size to read, zipfile unpacks all that is there, whatever size the file declares.
                with source.open(name) as part:
                    content = part.read(limits.UNPACKED_BYTES)
                if name != "mimetype":
                    measure.scan(name, content)
                copy.writestr(name, content)
    if isinstance(measure, _Ods):
        return kept.getvalue(), measure.merges
    measure.add_shared_text()
    return kept.getvalue(), None


def too_many_cells(sheet: str, row: int, column: int) -> BadInput:
    letters = ""
    while column:
        column, letter = divmod(column - 1, 26)
        letters = chr(ord("A") + letter) + letters
    return BadInput(
        f"sheet {sheet[:40]} reaches {letters}{row}, so the workbook passes the limit of {limits.CELLS:,} "
        "cells. Delete any stray cell, or copy the fighters to a new workbook."
    )


def check_text(characters: int) -> None:
    if characters > limits.CELL_TEXT:
        raise BadInput(f"the workbook's cells pass the limit of {limits.CELL_TEXT:,} characters.")


class _Measure(ABC):
    """Counts cells and text as XML streams past. Names come without their prefixes."""

    def __init__(self) -> None:
        self.cells = self.text = self.depth = 0
        self.sheet = ""
        self.row = self.column = self.rows = self.columns = 0

    @abstractmethod
    def needs(self, part: str) -> bool: ...

    def hides(self, part: str) -> bool:
        return False

    @abstractmethod
    def start(self, tag: str, attributes: Mapping[str, str]) -> None: ...

    @abstractmethod
    def end(self, tag: str) -> None: ...

    @abstractmethod
    def characters(self, text: str) -> None: ...

    def scan(self, part: str, content: bytes) -> None:
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler = self.characters
        parser.StartDoctypeDeclHandler = self._doctype
        parser.Parse(content, True)

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        self.depth += 1
        if self.depth > _DEEPEST:
            raise ValueError("its XML is nested too deeply")
        self.start(tag.rpartition(":")[2], attributes)

    def _end(self, tag: str) -> None:
        self.depth -= 1
        self.end(tag.rpartition(":")[2])

    def _doctype(self, name: str, system: str | None, public: str | None, has_entities: int) -> None:
        if has_entities:
            raise ValueError("its XML defines entities")

    def begin_sheet(self, name: str) -> None:
        self.cells += self.rows * self.columns
        self.sheet = name
        self.row = self.column = self.rows = self.columns = 0

    def reach(self, row: int, column: int) -> None:
        if row > self.rows or column > self.columns:
            self.rows, self.columns = max(self.rows, row), max(self.columns, column)
            if self.cells + self.rows * self.columns > limits.CELLS:
                raise too_many_cells(self.sheet, self.rows, self.columns)

    def add_text(self, characters: int) -> None:
        self.text += characters
        check_text(self.text)


def _count(text: str | None) -> int:
    if (count := int(text or 1)) < 0:
        raise ValueError(f"it gives a count of {count}")
    return count


class _Xlsx(_Measure):
    def __init__(self) -> None:
        super().__init__()
        self.listed: dict[str, Mapping[str, str]] = {}
        """Each sheet's name and state, by the id of its relationship."""
        self.parts: dict[str, str] = {}
        self.strings: list[list[int]] = []
        """The lengths of the shared strings in each part."""
        self.uses = Counter[int]()
        self.in_string = self.shared = self.lists_sheets = False
        self.value = ""

    def needs(self, part: str) -> bool:
        return bool(re.fullmatch(r"(?i)(?!customxml|.*(drawing|pivot|calcchain)).*\.(xml|rels)", part))

    def _listing(self, part: str) -> Mapping[str, str]:
        return self.listed.get(self.parts.get(PurePosixPath(part).name, ""), {})

    def hides(self, part: str) -> bool:
        return self._listing(part).get("state", "visible") != "visible"

    def scan(self, part: str, content: bytes) -> None:
        self.begin_sheet(self._listing(part).get("name", part))
        self.lists_sheets = part.lower().endswith("workbook.xml.rels")
        self.strings.append([])
        super().scan(part, content)

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        if tag == "c":
            self.shared, self.value = attributes.get("t") == "s", ""
            self._move_to(attributes.get("r", ""))
        elif tag in ("v", "is"):
            self.reach(self.row, self.column)
        elif tag == "row":
            self.row, self.column = _count(attributes.get("r") or str(self.row + 1)), 0
        elif tag == "si":
            self.in_string = True
            self.strings[-1].append(0)
        elif tag == "sheet":
            self.listed |= {value: attributes for key, value in attributes.items() if key.endswith(":id")}
        elif tag == "Relationship" and self.lists_sheets and attributes.get("Id") in self.listed:
            self.parts[PurePosixPath(attributes.get("Target", "")).name] = attributes["Id"]

    def _move_to(self, address: str) -> None:
        if not address:
            self.column += 1
            return
        if not (found := re.fullmatch("([A-Z]{1,7})([0-9]{1,10})", address.upper())):
            raise ValueError(f"{address[:20]!r} is no cell")
        self.row, self.column = int(found[2]), 0
        for letter in found[1]:
            self.column = self.column * 26 + ord(letter) - ord("A") + 1

    def characters(self, text: str) -> None:
        if self.in_string:
            self.strings[-1][-1] += len(text)
        elif self.shared:
            self.value += text

    def end(self, tag: str) -> None:
        if tag == "si":
            self.in_string = False
        elif tag == "v" and self.shared:
            self.uses[int(self.value.strip() or 0)] += 1
            self.shared = False

    def add_shared_text(self) -> None:
        self.add_text(sum(length * self.uses[at] for part in self.strings for at, length in enumerate(part)))


class _Ods(_Measure):
    """calamine loads every sheet of these at once, hidden or not, and cannot tell which cells are merged."""

    def __init__(self) -> None:
        super().__init__()
        self.merges: dict[str, list[Merge]] = {}
        self.down = self.across = 1
        self.in_cell = False

    def needs(self, part: str) -> bool:
        return part in ("mimetype", "content.xml", "META-INF/manifest.xml")

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        if tag == "table":
            self.begin_sheet(attributes.get("table:name", ""))
        elif tag == "table-row":
            self.down = _count(attributes.get("table:number-rows-repeated"))
            self.row, self.column = self.row + self.down, 0
        elif tag in ("table-cell", "covered-table-cell"):
            self._cell(attributes)
        elif self.in_cell:
            # A run of spaces gives its length. Any other tag is at most one character.
            self._fill(_count(attributes.get("text:c")))
        elif tag == "encryption-data":
            raise BadInput("the workbook has a password. Save a copy without one.")

    def _cell(self, attributes: Mapping[str, str]) -> None:
        self.across = _count(attributes.get("table:number-columns-repeated"))
        self.column += self.across
        if any("value" in key or "formula" in key for key in attributes):
            self.in_cell = True
            self._fill(len(attributes.get("office:string-value", "")))
            if (span := _count(attributes.get("table:number-rows-spanned"))) > 1:
                top, merges = self.row - 1, self.merges.setdefault(self.sheet, [])
                for left in range(self.column - self.across, self.column):
                    merges.append(((top, left), (top + span - 1, left)))

    def _fill(self, characters: int) -> None:
        self.reach(self.row, self.column)
        self.add_text(characters * max(self.down, 1) * max(self.across, 1))

    def characters(self, text: str) -> None:
        if self.in_cell:
            self._fill(len(text))

    def end(self, tag: str) -> None:
        if tag in ("table-cell", "covered-table-cell"):
            self.in_cell = False
