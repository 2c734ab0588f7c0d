"""A header and rows as CSV, Markdown or LaTeX, for a spreadsheet or a paper.

A cell is text, a number, a Boolean or None. Text stays text in each format, whatever it holds,
and an integer is written in full. So pass numbers as numbers.
"""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Literal, TypeAlias, assert_never

from refasp.cli.render.terminal import say, yes_no
from refasp.support.latex import latex_text
from refasp.support.names import printable

Cell: TypeAlias = str | int | float | bool | None
Row: TypeAlias = Sequence[Cell]
TableFormat: TypeAlias = Literal["csv", "markdown", "latex"]

TABLE_FORMATS: tuple[TableFormat, ...] = ("csv", "markdown", "latex")

# A spreadsheet runs a cell that begins so, unless an apostrophe comes first.
_FORMULA = re.compile(r"\s*[=+\-@]|[\t\r]")
# An underscore between two letters or digits is no emphasis.
_MARKUP = re.compile(r"[\\`*\[\]<>|&~$]|(?<![^\W_])_|_(?![^\W_])")
# A page holds this many rows. The first page's decide how columns are aligned.
_PAGE_ROWS = 35
# In characters: a page, the space between two columns, and a column that may be wrapped.
_PAGE_WIDTH = 140
_GAP = 3
_LONG_TEXT = 30

# Only a document class defines \section, so the table compiles alone and can be \input too.
_LATEX_OPENING = (
    r"\ifdefined\section\else\documentclass{article}",
    r"\usepackage{amssymb,booktabs,longtable}\usepackage[landscape,margin=1cm]{geometry}",
    r"\begin{document}\pagestyle{empty}\def\refaspend{\end{document}}\fi",
)
_LATEX_CLOSING = r"\ifdefined\refaspend\expandafter\refaspend\fi"


class Math(str):
    """A cell that is already LaTeX, for math mode."""


def print_table(header: Sequence[str], rows: Iterable[Row], format_: TableFormat) -> None:
    for line in table_lines(header, rows, format_):
        say(line)


def table_lines(header: Sequence[str], rows: Iterable[Row], format_: TableFormat) -> Iterator[str]:
    """The rows may be lazy. CSV keeps each digit of a float, and the others three decimals."""
    rest = iter(rows)
    first = list(islice(rest, _PAGE_ROWS + 1))
    are_numbers = [_holds_numbers(row[index] for row in first) for index in range(len(header))]
    body = chain(first, rest)
    if format_ == "csv":
        return map(_csv_line, chain([header], body))
    if format_ == "markdown":
        return _markdown(header, body, are_numbers)
    if format_ == "latex":
        return _latex(header, list(body), are_numbers)
    assert_never(format_)


def _holds_numbers(column: Iterable[Cell]) -> bool:
    return any(_is_number(cell) for cell in column)


def _is_number(cell: Cell) -> bool:
    return isinstance(cell, int | float) and not isinstance(cell, bool)


def _text(cell: Cell) -> str:
    if cell is None:
        return ""
    if isinstance(cell, bool):
        return yes_no(cell)
    return f"{cell:.3f}" if isinstance(cell, float) else printable(str(cell))


def _csv_line(row: Row) -> str:
    # The writer quotes a line break only if it is in the terminator, and the default has both.
    csv.writer(line := io.StringIO()).writerow(map(_csv_cell, row))
    return line.getvalue().removesuffix("\r\n")


def _csv_cell(cell: Cell) -> Cell:
    if isinstance(cell, str) and _FORMULA.match(cell):
        return f"'{cell}"
    return yes_no(cell) if isinstance(cell, bool) else cell


def _markdown(header: Row, rows: Iterable[Row], are_numbers: Sequence[bool]) -> Iterator[str]:
    def line(row: Row) -> str:
        return "| " + " | ".join(_MARKUP.sub(r"\\\g<0>", _text(cell)) for cell in row) + " |"

    yield line(header)
    yield "|" + "|".join("--:" if is_number else "---" for is_number in are_numbers) + "|"
    yield from map(line, rows)


def _latex(header: Row, rows: Sequence[Row], are_numbers: Sequence[bool]) -> Iterator[str]:
    is_long = len(rows) > _PAGE_ROWS
    environment = "longtable" if is_long else "tabular"
    columns = "".join(_latex_columns([header, *rows], are_numbers))
    yield from _LATEX_OPENING
    yield rf"\begin{{{environment}}}{{{columns}}}"
    yield from (r"\toprule", _latex_line(header), r"\midrule")
    if is_long:
        yield r"\endhead"
    yield from map(_latex_line, rows)
    yield from (r"\bottomrule", rf"\end{{{environment}}}", _LATEX_CLOSING)


def _latex_columns(rows: Sequence[Row], are_numbers: Sequence[bool]) -> Iterator[str]:
    """Where a row would run off the page, the columns of long text share what room is left."""
    widths = [_GAP + max(map(len, map(_text, column))) for column in zip(*rows, strict=True)]
    columns = list(zip(widths, are_numbers, strict=True))
    wrapped = [width for width, is_number in columns if width > _LONG_TEXT and not is_number]
    room = max(_PAGE_WIDTH - sum(widths) + sum(wrapped), _LONG_TEXT) / _PAGE_WIDTH
    for width, is_number in columns:
        if is_number:
            yield "r"
        elif width > _LONG_TEXT and sum(widths) > _PAGE_WIDTH:
            yield rf"p{{{0.95 * room * width / sum(wrapped):.2f}\linewidth}}"
        else:
            yield "l"


def _latex_line(row: Row) -> str:
    return " & ".join(map(_latex_cell, row)) + r" \\"


def _latex_cell(cell: Cell) -> str:
    if isinstance(cell, Math):
        return f"${cell}$"
    return _text(cell).replace("-", "$-$") if _is_number(cell) else latex_text(_text(cell))
