"""Weka's ARFF files, whose instances are the rows of a table.

scipy reads the header, and checks the rows against it. It takes no string attributes, sparse rows
or values outside ASCII, and it guesses the quotes from the first row. So it is given full rows of
bare words, and strings as nominals. Numbers are kept as they are written, since it rounds them.
"""

import io
import re

from refasp.core.domain.formats.tables import reading
from refasp.core.domain.formats.tables.rows import Grid, TableRow
from refasp.core.domain.options import Options
from refasp.core.domain.scene import Domain
from refasp.support.errors import InputError, Place
from refasp.support.files import line_of

_SHAPE = "write @attribute NAME numeric or @attribute NAME {a,b}, then @data and a row to a line"
_QUOTED = r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*\""""
_VALUE = re.compile(rf"{_QUOTED}|%.*|[^,\t\s%][^,\t%]*")
_ENTRY = rf"(\d{{1,9}})\s+({_QUOTED}|[^,{{}}\s][^,{{}}]*+)"
_SPARSE_ROW = re.compile(rf"\{{\s*(?:{_ENTRY}\s*,?\s*)*+\}}")
_ATTRIBUTE = re.compile(rf"@attribute\s+({_QUOTED}|[^\s{{]+)\s*(.*)", re.IGNORECASE)


def read(text: str, name: str, options: Options, scene: str | None = None) -> Domain:
    lines = ["" if line.startswith("%") else line for line in map(str.strip, text.split("\n"))]
    start = next((n for n, line in enumerate(lines, 1) if line.lower().startswith("@data")), None)
    if start is None:
        raise InputError("malformed ARFF: it has no @data", _SHAPE, Place(name, 1))
    declared = {n: x for n, line in enumerate(lines[:start]) if (x := _ATTRIBUTE.match(line))}
    zeros = [_zero(found[2]) for found in declared.values()]
    rows = {n: _row(line, zeros) for n, line in enumerate(lines[start:], start) if line}
    for index, words in rows.items():
        if len(words) != len(declared):
            cause = f"malformed ARFF: the row does not list {len(declared)} values"
            remedy = "write ? for a missing one, and quote one with a comma"
            raise InputError(cause, remedy, Place(name, index + 1))
        lines[index] = ",".join(words)
    for column, (index, found) in enumerate(declared.items()):
        kind = _kind(found[2], {words[column] for words in rows.values()})
        lines[index] = f"@attribute {_word(found[1])} {kind}"
    headings = _checked_headings("\n".join(lines), name)
    body = [TableRow(index + 1, list(map(_text, words))) for index, words in rows.items()]
    grid = Grid(TableRow(start, headings), body, has_row_names=False)
    return reading.read(grid, name, options, scene)


def _zero(declared: str) -> str:
    """What a sparse row means by leaving an attribute out: 0, or the first of its values."""
    if declared.startswith("{"):
        return next(iter(_nominals(declared)), "?")
    return "?" if declared.lower().startswith(("string", "date")) else "0"


def _row(line: str, zeros: list[str]) -> list[str]:
    """The values of a row, or none if it is sparse and malformed."""
    if not line.startswith("{"):
        return _words(line)
    if not _SPARSE_ROW.fullmatch(line):
        return []
    given = {int(index): _word(value.strip()) for index, value in re.findall(_ENTRY, line)}
    is_within = max(given, default=0) < len(zeros)
    return [given.get(index, zero) for index, zero in enumerate(zeros)] if is_within else []


def _nominals(declared: str) -> list[str]:
    return _words(declared[1:].rpartition("}")[0])


def _kind(declared: str, words: set[str]) -> str:
    if declared.startswith("{"):
        return "{" + ",".join(_nominals(declared)) + "}"
    if declared.lower().startswith(("string", "date")):
        return "{" + ",".join(sorted(words | {"?"})) + "}"
    return declared


def _checked_headings(text: str, name: str) -> list[str]:
    """The names of the attributes, if each value is one that its attribute allows."""
    from scipy.io import arff

    stream = io.StringIO(text)
    try:
        _, header = arff.loadarff(stream)
    except (arff.ArffError, ValueError, NotImplementedError, StopIteration) as error:
        # In the header, scipy reads a line ahead.
        place = Place(name, line_of(text, stream.tell() - 1) - isinstance(error, arff.ArffError))
        raise InputError(f"malformed ARFF: {_text(str(error))}", _SHAPE, place) from None
    return list(map(_text, header))


def _words(values: str) -> list[str]:
    return [_word(value.strip()) for value in _VALUE.findall(values) if value[0] != "%"]


def _word(value: str) -> str:
    """The value without its quotes, and with each unusual character as its code."""
    if re.fullmatch(_QUOTED, value):
        value = re.sub(r"\\(.)", r"\1", value[1:-1])
    return re.sub(r"[^A-Za-z0-9.+?-]", lambda found: f"_{ord(found[0])}_", value) or "?"


def _text(word: str) -> str:
    return "" if word == "?" else re.sub(r"_(\d+)_", lambda found: chr(int(found[1])), word).strip()
