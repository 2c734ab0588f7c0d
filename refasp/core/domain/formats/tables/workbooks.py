"""Spreadsheets. A sheet is read as the CSV file that it would be saved as."""

import csv
import io
import re
import zipfile
import zlib
from datetime import datetime, time
from functools import partial
from typing import Any

from refasp.core.domain.formats.tables import reading, rows
from refasp.core.domain.options import Options
from refasp.core.domain.scene import Domain
from refasp.support import jobs
from refasp.support.errors import InputError, LimitError, Place, warn
from refasp.support.names import shown


def read(data: bytes, name: str, options: Options, wanted: str | None = None) -> Domain:
    """`wanted` is a sheet, a scene of the only sheet, or `SHEET/SCENE`."""
    sheets = _within_budget(data, name, options)
    sheet, _, scene = (wanted or "").partition("/")
    if sheet in sheets:
        wanted = scene or None
    else:
        sheet = _only_table(sheets, name)
    text = sheets.get(sheet, "")
    return reading.read(rows.read(text, name, options.id_column, ","), name, options, wanted)


def _only_table(sheets: dict[str, str], name: str) -> str:
    """Beside a sheet of several columns and rows, one of a single column or row is a note."""
    tables = [
        sheet
        for sheet, text in sheets.items()
        if sum(len(list(filter(None, row))) > 1 for row in csv.reader(io.StringIO(text))) > 1
    ]
    first, *others = tables or list(sheets) or [""]
    if others:
        cause = f"the workbook has the sheets {', '.join(map(shown, sheets))}"
        raise InputError(cause, f"pick one, as in {name}:{first}", Place(name))
    if len(sheets) > 1:
        warn(f"only the sheet {shown(first)} is a table, so the others were left out", Place(name))
    return first


def _within_budget(data: bytes, name: str, options: Options) -> dict[str, str]:
    """A small file can unpack to gigabytes, or have one cell in the last row and column."""
    try:
        return jobs.call(partial(_sheets, data, name), *options.budget)
    except (LimitError, MemoryError):
        remedy = "delete any stray cells far from the table, or save the sheet as CSV"
        raise LimitError("the workbook is too large to read", remedy, Place(name)) from None


def _sheets(data: bytes, name: str) -> dict[str, str]:
    """The text of each sheet that is shown and is not empty."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        visible = [x.name for x in book.sheets_metadata if x.visible == SheetVisibleEnum.Visible]
        sheets = [book.get_sheet_by_name(each) for each in visible]
        _check_for_merged_rows(data, name)
    except (CalamineError, zipfile.BadZipFile, zlib.error) as error:
        cause = f"malformed workbook ({error})"
        raise InputError(cause, "save it again, or as CSV", Place(name)) from None
    texts = {}
    for sheet in (sheet for sheet in sheets if sheet.height):
        cells = [list(map(_text, row)) for row in sheet.to_python(skip_empty_area=False)]
        # A cell that is merged down a column speaks for each of its rows.
        for (top, left), (bottom, right) in _merged_ranges(sheet):
            for row in cells[top : bottom + 1] if left == right < len(cells[0]) else ():
                row[left] = cells[top][left]
        csv.writer(out := io.StringIO(), lineterminator="\n").writerows(cells)
        texts[sheet.name] = out.getvalue()
    return texts


def _merged_ranges(sheet: Any) -> Any:
    from python_calamine import MergedCellsNotSupported

    try:
        return sheet.merged_cell_ranges or ()
    except MergedCellsNotSupported:
        return ()


def _check_for_merged_rows(data: bytes, name: str) -> None:
    """In an OpenDocument file, the library would give all but the first of them as empty."""
    if zipfile.is_zipfile(io.BytesIO(data)):
        content = zipfile.Path(io.BytesIO(data), "content.xml")
        if content.exists() and re.search(rb'number-rows-spanned="(?!1")', content.read_bytes()):
            remedy = "unmerge them and fill each row, or save the file as .xlsx"
            raise InputError("the workbook has cells merged down a column", remedy, Place(name))


def _text(cell: object) -> str:
    match cell:
        case bool():
            return str(cell).upper()
        case float():
            return f"{cell:.15g}"  # a spreadsheet shows no more digits than these
        case datetime() if cell.time() == time():
            return cell.date().isoformat()
        case _:
            return str(cell)
