"""The rows of a table that are no objects: totals, notes, units, types, and a repeated header."""

import re
from collections import Counter
from collections.abc import Sequence
from decimal import Decimal

from refasp.core.domain.drafts.draft import Draft
from refasp.core.domain.formats.tables.cells import MISSING
from refasp.core.domain.formats.tables.numbers import as_numerals, is_number
from refasp.core.domain.formats.tables.rows import Grid, TableRow
from refasp.support.names import shown

_SUMMARY = re.compile(
    r"\W*(?:(?P<mean>mean|average|avg)|(?:grand |column )?(?:totals?|sums?)|gesamt|summe|Σ)\W*",
    re.IGNORECASE,
)
# Orange writes a row of these under the header, and then a row of roles.
_TYPES = {"discrete", "continuous", "string", "time", "d", "c", "s", "t", ""}
_ROLES = {"class", "meta", "ignore", "weight", "c", "m", "i", "w", ""}


def object_rows(grid: Grid, draft: Draft[int]) -> list[TableRow]:
    rows = []
    for row in grid.rows:
        if row.cells == grid.header.cells:
            draft.warn_once("the header comes again, and was left out", row.line)
        else:
            rows.append(row)
    if rows:
        _check_for_types(rows, draft)
        _check_for_notes(rows, grid, draft)
        _check_for_units(rows, draft)
    body = list(rows)
    labels = Counter(map(_label, rows))
    while len(body) > 1 and _SUMMARY.fullmatch(label := _label(body[-1])) and labels[label] == 1:
        body.pop()
    kept = list(body)
    for row in rows[len(body) :]:
        subject = f"the row {shown(_label(row))}"
        if _sums_up(row, body):
            draft.warn_once(f"{subject} sums up the others, and was left out", row.line, "totals")
        else:
            kept.append(row)
            message = f"{subject} does not sum up the others, so it was read as an object"
            draft.warn_once(message, row.line, "no totals")
    return kept


def _check_for_types(rows: list[TableRow], draft: Draft[int]) -> None:
    """Types may be single letters or lists of values, and then the roles below give them away."""
    first, second = set(rows[0].cells), set(rows[min(1, len(rows) - 1)].cells)
    has_types = first <= _TYPES and not first.isdisjoint({"discrete", "continuous"})
    has_roles = second <= _ROLES and "" in second and not second.isdisjoint({"class", "meta"})
    if has_types or has_roles:
        cause = "the row seems to give the columns' types, as in a file of Orange"
        raise draft.error(cause, "delete it, and any row of roles below it", rows[0].line)


def _check_for_notes(rows: list[TableRow], grid: Grid, draft: Draft[int]) -> None:
    """A row of one cell is refused if it has no delimiter, or is last and reads like a phrase."""
    *others, last = rows
    is_phrase = last.filled == 1 and " " in _label(last) and not _SUMMARY.fullmatch(_label(last))
    stands_out = all(row.filled > 1 and " " not in _label(row) for row in others)
    notes = [row for row in rows if row.line in grid.bare_lines]
    if is_phrase and stands_out and others:
        notes.append(last)
    if notes:
        cause = f"the row has only the cell {shown(_label(notes[0]))}, so it may be a note"
        remedy = "delete it, or if it is an object, fill in another cell, such as its target"
        raise draft.error(cause, remedy, notes[0].line)


def _check_for_units(rows: list[TableRow], draft: Draft[int]) -> None:
    """A first row with no name and no number is refused if it has a mark over numbers."""
    first, *others = rows
    if first.cells[0] or len(others) < 2 or any(map(is_number, first.cells)):
        return
    for index, cell in enumerate(first.cells):
        below = (row.cells[index] for row in others if index < len(row.cells))
        if cell and cell not in MISSING and all(map(is_number, below)):
            cause = f"the row has {shown(cell)} over a column of numbers, so it may give units"
            raise draft.error(cause, "delete it, or move the units into the header", first.line)


def _label(row: TableRow) -> str:
    return next(filter(None, row.cells), "")


def _sums_up(row: TableRow, body: list[TableRow]) -> bool:
    """Whether each cell after the label is empty, or the sum or the mean of its column."""
    label = _SUMMARY.fullmatch(_label(row))
    is_mean = bool(label and label["mean"])
    return all(
        _is_summary(cell, [each.cells[index] for each in body if index < len(each.cells)], is_mean)
        for index, cell in enumerate(row.cells)
        if cell.strip("-–—") and index > row.cells.index(_label(row))
    )


def _is_summary(cell: str, column: Sequence[str], is_mean: bool) -> bool:
    written = [each for each in column if is_number(each)]
    if not is_number(cell) or not written:
        return is_number(cell)  # a number under words or crosses counts them
    readings = (as_numerals({cell, *written}, mark) for mark in ".,")
    for numerals in filter(None, readings):
        stated = Decimal(numerals[cell])
        total = sum((Decimal(numerals[each]) for each in written), Decimal())
        total /= len(written) if is_mean else 1
        # It may be rounded to its last decimal, and a spreadsheet adds in floating point.
        exponent = int(stated.as_tuple().exponent)
        rounding = Decimal("0.5").scaleb(exponent) if exponent < 0 else 0
        if abs(stated - total) <= max(rounding, abs(total) / 10**12):
            return True
    return False
