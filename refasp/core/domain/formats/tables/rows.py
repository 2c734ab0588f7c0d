"""Finding the delimiter and the header of a table, and reading its rows."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from refasp.support.errors import InputError, Place, warn
from refasp.support.names import NUMERAL, visible
from refasp.support.progress import note
from refasp.support.wording import option

_DELIMITERS = ",;\t|"
_SAMPLE_ROWS = 200
# What is left of Markdown around a table that was pasted from a page.
_FENCE = re.compile(r"```\w*")
_DECIMAL = re.compile(r"-?[0-9]*\.[0-9]+")
_WORD = re.compile(r'"[^"]*"|\S+')
# The UCI repository's files have this extension, and seldom a header.
_HEADLESS = ".data"


class TableRow(NamedTuple):
    line: int
    cells: list[str]

    @property
    def filled(self) -> int:
        return len(self.cells) - self.cells.count("")

    @property
    def extent(self) -> int:
        """The number of cells, up to the last that is not empty."""
        return max((number for number, cell in enumerate(self.cells, 1) if cell), default=0)

    def has(self, heading: str) -> bool:
        return key(heading) in map(key, self.cells)


class Grid(NamedTuple):
    """No row is empty, and none is shorter than the header."""

    header: TableRow
    rows: list[TableRow]
    # The lines on which there was one cell and no delimiter.
    bare_lines: frozenset[int] = frozenset()
    delimiter: str = ","
    # Whether the first column may name the objects without being asked to.
    has_row_names: bool = True


def key(heading: str) -> str:
    """What is compared when a column is sought by its name."""
    return visible(heading).strip().casefold()


def read(text: str, name: str, id_column: str | None, delimiters: str = _DELIMITERS) -> Grid:
    delimiter, line = _header_with(id_column, text, name, delimiters) or (None, 0)
    is_guessed = delimiter is None
    if delimiter is None:
        delimiter, line = _likely_header(text, name, delimiters)
    body = text.split("\n", line - 1)[-1]
    _check_quotes(body, delimiter, Place(name, line))
    header, *rows = _rows(body, delimiter, line)
    if is_guessed and _is_data(header, rows[:_SAMPLE_ROWS], name):
        rows.insert(0, header)
        header = TableRow(line, [f"c{number + 1}" for number in range(header.extent)])
        message = "this row looks like data and not like a header, so the columns were named"
        warn(f"{message} c1 to {header.cells[-1]}", Place(name, line))
    bare_lines = frozenset(row.line for row in rows if len(row.cells) == 1 < len(header.cells))
    for row in rows:
        row.cells.extend([""] * (len(header.cells) - len(row.cells)))
    return Grid(header, rows, bare_lines, delimiter)


def delimited(text: str) -> str:
    """The table with tabs between its cells, if only spaces part them and every row is as long."""
    top = text.lstrip().partition("\n")[0]
    if re.search("[,;|]", top) or ("\t" in top and "  " not in top):
        return text
    rows = [_WORD.findall(line) for line in text.split("\n")]
    is_regular = len({len(row) for row in rows if row}) == 1
    return "\n".join(map("\t".join, rows)) if is_regular else text


def _rows(text: str, delimiter: str, first_line: int = 1) -> Iterator[TableRow]:
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    line = first_line
    for cells in reader:
        cells = list(map(str.strip, cells))
        if any(cells) and not (len(cells) == 1 and _FENCE.fullmatch(cells[0])):
            yield TableRow(line, cells)
        line = first_line + reader.line_num


def _readable_rows(text: str, delimiter: str) -> Iterator[TableRow]:
    """The wrong delimiter, or a quote in a title, can make a cell longer than `csv` allows."""
    with suppress(csv.Error):
        yield from _rows(text, delimiter)


def _check_quotes(body: str, delimiter: str, start: Place) -> None:
    """The lenient reader lets an open quote swallow the rest of the file.

    The strict one does not, but refuses a space after a closing quote, so it checks a copy
    with no spaces. The lenient one then finds any cell that is too long.
    """
    line = first = start.line or 1
    try:
        for text, is_strict in ((body.replace(" ", ""), True), (body, False)):
            line = first
            reader = csv.reader(
                io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=is_strict
            )
            for _ in reader:
                line = first + reader.line_num
    except csv.Error as error:
        remedy = 'close each quote, and double one that is inside a cell ("")'
        raise InputError(f"malformed CSV: {error}", remedy, start._replace(line=line)) from None


def _header_with(
    id_column: str | None, text: str, name: str, delimiters: str
) -> tuple[str, int] | None:
    """The delimiter and line of the first row that has this cell. Those above it are a title."""
    heading = id_column or "id"
    found = []
    most = _rows_to_search(heading, text)
    for delimiter in delimiters:
        above: list[TableRow] = []
        for row in islice(_readable_rows(text, delimiter), most):
            if row.has(heading):
                found.append((row, delimiter, above))
                break
            above.append(row)
    if not found:
        return None
    header, delimiter, above = min(found, key=lambda each: (each[0].line, -each[0].filled))
    rivals = [row for row in above if row.filled >= max(header.filled, 2)]
    if rivals and not header.has("target") and id_column is None:
        if len(rivals) > 1 or rivals[0].has("target"):
            return None  # a value such as Idaho's ID
        if "id" not in header.cells:
            raise _unclear_header(rivals[0], header, name)
    return delimiter, header.line


def _rows_to_search(heading: str, text: str) -> int:
    """A header is no further down than the last cell that could be its id."""
    lowered = text.casefold()
    cells = re.finditer(rf"{re.escape(key(heading))}(?!\w)", lowered)
    last = max((match.end() for match in cells), default=0)
    return max(lowered.count("\n", 0, last) + 1, _SAMPLE_ROWS)


def _likely_header(text: str, name: str, delimiters: str) -> tuple[str, int]:
    """The delimiter that gives most rows the same length, and the first row that fills it."""
    samples = {
        delimiter: list(islice(_readable_rows(text, delimiter), _SAMPLE_ROWS))
        for delimiter in delimiters
    }
    delimiter = max(samples, key=lambda each: _regularity(samples[each]))
    sample = samples[delimiter]
    if not sample:
        remedy = "start it with a header that names its columns"
        raise InputError("the table is empty", remedy, Place(name, 1))
    extents = Counter(row.extent for row in sample)
    usual_extent = max(extents, key=lambda extent: (extents[extent], extent))
    usual_filled = sorted(row.filled for row in sample)[(len(sample) - 1) // 2]
    candidates = (row for row in sample if row.extent >= usual_extent)
    # The cell above the rows' names is often empty.
    full = (row for row in candidates if 2 * (row.filled + (not row.cells[0])) > usual_filled)
    header = next(full, sample[0])
    _check_for_comment(header, sample, name)
    if above := [row for row in sample if row.line < header.line]:
        if rivals := [row for row in above if row.filled > max(header.filled // 2, 1)]:
            raise _unclear_header(rivals[0], header, name)
        note(f"{name}:{header.line}: this row was taken as the header, and those above as a title")
    return delimiter, header.line


def _check_for_comment(header: TableRow, sample: list[TableRow], name: str) -> None:
    """A line that begins with # may be the header, as numpy writes it, but only over numbers."""
    below = [row for row in sample if row.line > header.line]
    is_comment = re.match(r"#\s+\S", header.cells[0])
    if is_comment and below and not any(map(NUMERAL.fullmatch, below[0].cells)):
        raise _unclear_header(header, below[0], name)


def _unclear_header(upper: TableRow, lower: TableRow, name: str) -> InputError:
    cause = f"the header may be this row or line {lower.line}"
    remedy = f"name its column of ids with {option('id_column')}, or delete what is above it"
    return InputError(cause, f"{remedy} and give each column a heading", Place(name, upper.line))


def _regularity(sample: list[TableRow]) -> tuple[int, int]:
    """How many rows have the commonest length above one, and that length."""
    lengths = Counter(len(row.cells) for row in sample if len(row.cells) > 1)
    return max(((count, length) for length, count in lengths.items()), default=(0, 0))


def _is_data(first: TableRow, rows: list[TableRow], name: str) -> bool:
    """Whether most of its cells are fractions, or values that come again in their columns.

    Where no header is expected, one such cell or one whole number is enough.
    """
    below = {each for row in rows if row.cells != first.cells for each in enumerate(row.cells)}
    values = [
        cell
        for index, cell in enumerate(first.cells)
        if cell and ((index, cell) in below or _DECIMAL.fullmatch(cell))
    ]
    if name.lower().endswith(_HEADLESS) and not first.has("target"):
        return bool(values) or any(map(NUMERAL.fullmatch, first.cells))
    return 2 * len(values) > first.filled
