"""The cells of an xlsx, ods or xls file."""

import io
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
    """Not by calamine, which would need the file measured first. xlrd keeps one copy of a shared text."""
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
    for number in range(book.nsheets):
        sheet = book.sheet_by_index(number)
        book.unload_sheet(number)
        if sheet.visibility:
            continue
        if sum(map(sheet.row_len, range(sheet.nrows))) > limits.CELLS:
            raise too_many_cells(sheet.name, sheet.nrows, sheet.ncols)
        rows = [list(map(plain, sheet.row_types(at), sheet.row_values(at))) for at in range(sheet.nrows)]
        merged = [((top, left), (end - 1, left)) for top, end, left, _ in sheet.merged_cells]
        yield sheet.name, _filled_down(rows, merged)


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
