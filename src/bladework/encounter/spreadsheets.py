"""The cells of a CSV, TSV or workbook."""

import csv
import io
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice

from bladework.encounter.text import Warn, decoded
from bladework.engine import limits
from bladework.engine.errors import BadInput

Cell = str | float
Row = Sequence[Cell]

_ZIPPED = b"PK\x03\x04"
_XLS = b"\xd0\xcf\x11\xe0"
_HEADER_WITHIN = 100
_WIDEST = 16_384
"""The columns of Excel and LibreOffice, which may write a separator for each."""


def sheets(data: bytes, is_header: Callable[[Row], bool], warn: Warn) -> list[tuple[str, Iterable[Row]]]:
    """Each sheet's title and rows. A text file is split on whichever separator gives it a header."""
    if data.startswith((_ZIPPED, _XLS)):
        from bladework.encounter.workbooks import visible_sheets

        found = visible_sheets(data, zipped=data.startswith(_ZIPPED))
        return [(f"sheet {name[:40]}" if found[1:] else "", rows) for name, rows in found]
    text = decoded(data, warn)
    for separator in ",;\t|":
        if text.count(separator) + max(map(text.count, "\r\n")) > limits.CELLS:
            raise BadInput(f"the file passes the limit of {limits.CELLS:,} cells.")
        with suppress(csv.Error):
            if any(map(is_header, islice(_split(text, separator, strict=False), _HEADER_WITHIN))):
                return [("", _text_rows(text, separator))]
    return []


def _split(text: str, separator: str, strict: bool) -> Iterator[Row]:
    lines = io.StringIO(text, newline=None)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)
    for number, row in enumerate(reader, start=1):
        if len(row) > _WIDEST:
            raise BadInput(f"row {number} passes the limit of {_WIDEST:,} columns.")
        yield row


def _text_rows(text: str, separator: str) -> Iterator[Row]:
    rows = 0
    try:
        # Unless it is strict, the reader takes all the rows after an unclosed quote for one cell.
        for row in _split(text, separator, strict=True):
            rows += 1
            yield row
    except csv.Error as error:
        raise BadInput(f'row {rows + 1}: {error}. Look for a stray quotation mark (").') from None
