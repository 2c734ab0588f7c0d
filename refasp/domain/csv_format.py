"""Domains as CSV, one row to an object."""

import csv
import io
import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from refasp.domain.draft import Draft
from refasp.domain.options import DEFAULTS, Options
from refasp.domain.scene import Domain
from refasp.support.errors import InputError, Place
from refasp.support.names import normal, shown

if TYPE_CHECKING:
    from _csv import Reader

_DELIMITERS = ",;\t|"
_YES = ("yes", "true", "1", "x", "y")
_NO = ("no", "false", "0", "", "n")
_UNLABELLED = "?"
# Headers of columns whose cells are lists: `shape[]` and `rel:on`.
_SEVERAL = "[]"
_RELATION = "rel:"
_SEPARATOR = "|"
# A spreadsheet would run such a cell as a formula, unless an apostrophe comes first.
_FORMULA = re.compile(r"'*(?!-[0-9.]+\Z)[-+=@]")


class _Row(NamedTuple):
    line: int
    cells: list[str]


def read(text: str, name: str, options: Options = DEFAULTS) -> Domain:
    draft: Draft[int] = Draft(lambda line: Place(name, line))
    rows = _table(text, name)
    header = next(rows)
    columns = _columns(header, draft)
    for row in rows:
        if any(row.cells):
            _add_row(row, columns, draft)
    return draft.finish(options, header.line, "put yes in a column named target")


def _table(text: str, name: str) -> Iterator[_Row]:
    """The rows from the header on. The delimiter is the one that best reveals a header."""
    headers = [
        (header.line, -sum(map(bool, header.cells)), index)
        for index, delimiter in enumerate(_DELIMITERS)
        if (header := _header(text, delimiter))
    ]
    if not headers:
        remedy = "start the table with a header such as id,color,target"
        raise InputError("no row has a column named id", remedy, Place(name, 1))
    line, _, index = min(headers)
    body = text.split("\n", line - 1)[-1]
    reader = _reader(body, _DELIMITERS[index], strict=True)
    start = line
    try:
        for row in _rows(reader, line):
            yield row
            start = line + reader.line_num
    except csv.Error as error:
        remedy = 'close each quote, and double one that is inside a cell ("")'
        raise InputError(f"malformed CSV: {error}", remedy, Place(name, start)) from None


def _reader(text: str, delimiter: str, strict: bool) -> "Reader":
    # A space after a closing quote is harmless, but the strict reader refuses it.
    text = re.sub(rf'(?<=") +(?={re.escape(delimiter)}|$)', "", text, flags=re.MULTILINE)
    return csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=strict)


def _rows(reader: "Reader", first_line: int) -> Iterator[_Row]:
    line = first_line
    for cells in reader:
        yield _Row(line, [cell.strip() for cell in cells])
        line = first_line + reader.line_num


def _header(text: str, delimiter: str) -> _Row | None:
    rows = _rows(_reader(text, delimiter, strict=False), 1)
    try:
        return next((row for row in rows if "id" in map(str.casefold, row.cells)), None)
    except csv.Error:
        return None


def _columns(header: _Row, draft: Draft[int]) -> list[str]:
    seen = set()
    for cell in filter(None, header.cells):
        key = normal(cell).casefold()
        if key in seen:
            remedy = (
                f"for several values, head one column {cell}{_SEVERAL} and write a{_SEPARATOR}b"
            )
            raise draft.error(f"the column {shown(cell)} is repeated", remedy, header.line)
        seen.add(key)
        if cell.startswith(_RELATION):
            draft.add_relation(cell.removeprefix(_RELATION), [], header.line)
    return [
        cell.casefold() if cell.casefold() in ("id", "target") else _unguarded(cell)
        for cell in header.cells
    ]


def _add_row(row: _Row, columns: list[str], draft: Draft[int]) -> None:
    for index, cell in enumerate(row.cells):
        if cell and not (index < len(columns) and columns[index]):
            cause = f"the cell {shown(cell)} is in column {index + 1}, which has no header"
            raise draft.error(cause, "name the column, or quote the cell before it", row.line)
    cells = dict(zip(columns, map(_unguarded, row.cells), strict=False))
    name = cells.pop("id", "")
    if not name:
        raise draft.error("the row has no id", "give it one, or delete the row", row.line)
    draft.add_object(name, row.line)
    if (len(row.cells) == 1 and len(columns) > 1) or name.casefold() == "total":
        draft.warn(f"{shown(name)} was read as an object; if it is a footer, delete it", row.line)
    mark = cells.pop("target", "")
    if mark.casefold() in _YES:
        draft.add_target(name, row.line)
    elif mark == _UNLABELLED:
        draft.add_unlabelled(name, row.line)
    elif mark.casefold() not in _NO:
        remedy = "write yes, true, 1 or x for a target, no or nothing for a distractor, or ?"
        raise draft.error(f"the target cell says {shown(mark)}", remedy, row.line)
    for column, cell in cells.items():
        if cell:
            _add_cell(name, column, cell, row.line, draft)


def _add_cell(name: str, column: str, cell: str, line: int, draft: Draft[int]) -> None:
    members = [member for part in cell.split(_SEPARATOR) if (member := part.strip())]
    if column.startswith(_RELATION):
        draft.add_relation(column.removeprefix(_RELATION), [(name, end) for end in members], line)
    elif column.endswith(_SEVERAL):
        for value in members:
            draft.add_property(column.removesuffix(_SEVERAL), value, [name], line)
    else:
        draft.add_property(column, cell, [name], line)


def _unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def _guarded(cell: str) -> str:
    return f"'{cell}" if _FORMULA.match(cell) else cell


def write(domain: Domain) -> str:
    columns = {"id": list(domain.objects)}
    columns["target"] = [_mark(name, domain) for name in domain.objects]
    for attribute in dict.fromkeys(attribute for attribute, _ in domain.properties):
        cells = [_matching(attribute, domain.properties_of(name)) for name in domain.objects]
        listed = any(len(cell) > 1 for cell in cells) or attribute.casefold() in ("id", "target")
        columns[attribute + _SEVERAL if listed else attribute] = list(map(_SEPARATOR.join, cells))
    for relation in domain.relations:
        cells = [_matching(relation, domain.edges_from(name)) for name in domain.objects]
        columns[_RELATION + relation] = list(map(_SEPARATOR.join, cells))
    out = io.StringIO()
    rows = zip(*([header, *cells] for header, cells in columns.items()), strict=True)
    csv.writer(out, lineterminator="\n").writerows(map(_guarded, row) for row in rows)
    return out.getvalue()


def _mark(name: str, domain: Domain) -> str:
    if name in domain.unlabelled:
        return _UNLABELLED
    return "yes" if name in domain.target else "no"


def _matching(key: str, pairs: list[tuple[str, str]]) -> list[str]:
    return [second for first, second in pairs if first == key]
