"""The cells of an xlsx, ods or xls file."""

import io
import struct
from collections.abc import Iterable, Iterator

from bladework.encounter.zipped import Merge, check_text, measured, too_many_cells
from bladework.engine import limits
from bladework.engine.errors import BadInput

Grid = list[list[str | float]]


def visible_sheets(data: bytes, zipped: bool) -> list[tuple[str, Grid]]:
    """Each one's name and rows."""
    found, cells, characters = [], 0, 0
    try:
        for name, rows in _zipped(data) if zipped else _xls(data):
            if (cells := cells + sum(map(len, rows))) > limits.CELLS:
                raise too_many_cells(name, len(rows), max(map(len, rows)))
            check_text(characters := characters + sum(len(str(cell)) for row in rows for cell in row))
            found.append((name, rows))
    except BadInput:
        raise
    # Five libraries have a hand in this, and each has its own errors for a damaged file.
    except Exception as error:
        raise BadInput(
            f"not a readable workbook: {str(error)[:200].rstrip('.')}. "
            "Save it again as xlsx, ods or CSV, with no password."
        ) from None
    return found


def _zipped(data: bytes) -> Iterator[tuple[str, Grid]]:
    from python_calamine import CalamineWorkbook, CellError, SheetVisibleEnum

    def plain(cell: object) -> str | float:
        if isinstance(cell, CellError):
            return cell.value
        return cell if isinstance(cell, float | int) and not isinstance(cell, bool) else str(cell)

    data, merges = measured(data)
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    for each in book.sheets_metadata:
        if each.visible == SheetVisibleEnum.Visible:
            sheet = book.get_sheet_by_name(each.name, load_merged_cells=merges is None)
            rows = sheet.to_python(skip_empty_area=False, preserve_errors=True)
            merged = sheet.merged_cell_ranges if merges is None else merges.get(each.name, [])
            yield each.name, _filled_down([list(map(plain, row)) for row in rows], merged)


def _xls(data: bytes) -> Iterator[tuple[str, Grid]]:
    """Not by calamine, which copies a shared text into each of its cells."""
    import xlrd

    def plain(kind: int, value: str | float) -> str | float:
        if kind == xlrd.XL_CELL_ERROR:
            return str(xlrd.error_text_from_code[value])
        if kind == xlrd.XL_CELL_DATE:
            return str(xlrd.xldate_as_datetime(value, book.datemode))
        return str(bool(value)) if kind == xlrd.XL_CELL_BOOLEAN else value

    book = xlrd.open_workbook(
        file_contents=data, logfile=io.StringIO(), formatting_info=True, on_demand=True, ragged_rows=True
    )
    for name, widths in zip(book.sheet_names(), _xls_widths(data), strict=False):
        if sum(widths.values()) > limits.CELLS:
            raise too_many_cells(name, max(widths) + 1, max(widths.values()))
    for number in range(book.nsheets):
        sheet = book.sheet_by_index(number)
        book.unload_sheet(number)
        if sheet.visibility:
            continue
        rows = [list(map(plain, sheet.row_types(at), sheet.row_values(at))) for at in range(sheet.nrows)]
        merged = [((top, left), (end - 1, left)) for top, end, left, _ in sheet.merged_cells]
        yield sheet.name, _filled_down(rows, merged)


def _xls_widths(data: bytes) -> list[dict[int, int]]:
    """For each sheet, how far each row reaches. xlrd would fill in every cell to the left of that."""
    from xlrd import biffh, compdoc

    single = {biffh.XL_BLANK, biffh.XL_BOOLERR, biffh.XL_FORMULA, biffh.XL_LABEL, biffh.XL_LABELSST}
    single |= {biffh.XL_NUMBER, biffh.XL_RK, biffh.XL_RSTRING}
    file = compdoc.CompDoc(data, logfile=io.StringIO())
    stream = file.get_named_stream("Workbook") or file.get_named_stream("Book")
    at, sheets = 0, list[dict[int, int]]()
    while at + 10 <= len(stream):
        kind, size, row, column = struct.unpack_from("<4H", stream, at)
        at += 4 + size
        if kind == biffh.XL_BOF and column == biffh.XL_WORKSHEET:
            sheets.append({})
        elif sheets and (kind in single or kind in (biffh.XL_MULBLANK, biffh.XL_MULRK)):
            last = column if kind in single else int.from_bytes(stream[at - 2 : at], "little")
            sheets[-1][row] = max(sheets[-1].get(row, 0), last + 1)
    return sheets


def _filled_down(rows: Grid, merges: Iterable[Merge]) -> Grid:
    """A cell that is merged down a column stands in each of its rows that holds anything."""
    in_use = [any(cell != "" for cell in row) for row in rows]
    filled_to: dict[int, int] = {}
    for (top, left), (bottom, _) in sorted(merges):
        if top < len(rows) and left < len(rows[top]) and top > filled_to.get(left, -1):
            filled_to[left] = bottom
            for at in range(top + 1, min(bottom + 1, len(rows))):
                if in_use[at]:
                    rows[at] += [""] * (left + 1 - len(rows[at]))
                    rows[at][left] = rows[top][left]
    return rows
