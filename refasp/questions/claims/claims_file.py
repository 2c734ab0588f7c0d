"""Reading a claims file or a table of judgements, as far as that needs no logic and no domain."""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from refasp.core.domain.formats.tables import rows
from refasp.questions.claims import writing
from refasp.questions.claims.writing import WrittenAssumption, WrittenClaim, after_keyword
from refasp.support import files
from refasp.support.errors import InputError, Place
from refasp.support.names import quoted

VERSION = 1
# A comment, so that a file written by hand needs none.
HEADER = f"% refasp claims, format version {VERSION}"

_HEADER = re.compile(r"% refasp claims, format version ([0-9]{1,9})\b")
_EVERY_SCENE = re.compile(r"every\s+scene(?:\s+up\s+to\s+([1-9][0-9]{0,8})(?:\s+objects?)?)?")
_COLUMNS = "the columns are domain, form or sentence, and judgement"
_SPELLINGS = {"judgment": "judgement"}


@dataclass(frozen=True)
class Scope:
    """What some claims are about: a domain, as it was named at `place`, or else every scene.

    `lines` has the `in` and `assume` lines that say so.
    """

    lines: tuple[str, ...] = ("in every scene",)
    domain: str | None = None
    most_objects: int | None = None
    place: Place | None = None
    assumptions: tuple[tuple[WrittenAssumption, Place], ...] = ()


@dataclass(frozen=True)
class ClaimLine:
    place: Place
    text: str
    scope: Scope
    claim: WrittenClaim
    is_refuted: bool = False


def read_claims(path: str) -> list[ClaimLine]:
    is_table = os.path.splitext(path)[1].lower() in (".csv", ".tsv")
    lines = list(_table_rows(path) if is_table else _file_lines(path))
    if not lines:
        remedy = "write one such as `the(red) <= the(object)`"
        raise InputError("the file holds no claims", remedy, Place(files.display_name(path)))
    return lines


def _file_lines(path: str) -> Iterator[ClaimLine]:
    name, scope = files.display_name(path), Scope()
    for number, whole in enumerate(files.read_lines(path), 1):
        line, place = writing.without_comment(whole), Place(name, number)
        if (header := _HEADER.match(whole)) and int(header[1]) > VERSION:
            cause = f"the claims have version {header[1]}, and this release reads up to {VERSION}"
            raise InputError(cause, "upgrade to a newer refasp", place)
        # `in` is also a relation, as in `in (a(hat)) <= rabbit`.
        if (rest := after_keyword("in", line)) and not writing.has_sign(line):
            scope = _scope(line.strip(), rest.strip(), place)
        elif rest := after_keyword("assume", line):
            assumed = writing.read_assumption(rest, place), place
            lines = (*scope.lines, writing.tidied(line))
            scope = replace(scope, lines=lines, assumptions=(*scope.assumptions, assumed))
        elif line:
            yield _claim_line(line, place, scope)


def _claim_line(line: str, place: Place, scope: Scope) -> ClaimLine:
    refuted = after_keyword("refute", line)
    claim = writing.read_claim(refuted or line, place)
    return ClaimLine(place, writing.tidied(line), scope, claim, refuted is not None)


def _scope(line: str, text: str, place: Place) -> Scope:
    if found := _EVERY_SCENE.fullmatch(text):
        return Scope((line,), None, int(found[1]) if found[1] else None, place)
    if re.match(r"every\s", text):
        remedy = "write `in every scene`, or `in every scene up to N` with N from 1"
        raise InputError(f"`in {text}` is not understood", remedy, place)
    return Scope((line,), writing.unquoted(text) or text, None, place)


def _table_rows(path: str) -> Iterator[ClaimLine]:
    name = files.display_name(path)
    grid = rows.read(files.read_text(path), name, "domain")
    header = [_SPELLINGS.get(key, key) for key in map(rows.key, grid.header.cells)]
    _check_header(header, Place(name, grid.header.line))
    for row in grid.rows:
        place = Place(name, row.line)
        if row.extent > grid.header.extent:
            remedy = f"put a cell that holds {grid.delimiter!r} in double quotes"
            raise InputError("the row has more cells than the header", remedy, place)
        yield _row(dict(zip(header, row.cells, strict=False)), place)


def _check_header(header: list[str], place: Place) -> None:
    for choices in (("domain",), ("form", "sentence"), ("judgement",)):
        if not any(name in header for name in choices):
            raise InputError(f"the table has no column `{choices[0]}`", _COLUMNS, place)
        for name in choices:
            if header.count(name) > 1:
                raise InputError(f"the table has two columns `{name}`", _COLUMNS, place)


def _row(cells: dict[str, str], place: Place) -> ClaimLine:
    form, sentence = cells.get("form"), cells.get("sentence")
    if not (cells.get("domain") and cells.get("judgement") and (form or sentence)):
        raise InputError("the row has an empty cell", _COLUMNS, place)
    # Where a row has both, the sentence is a gloss of the form.
    subject = form or quoted(writing.unquoted(str(sentence)) or str(sentence))
    claim = writing.WrittenJudgement(subject, writing.read_expected(cells["judgement"], place))
    text = f"{subject} => {cells['judgement']}"
    scope = Scope((f"in {cells['domain']}",), cells["domain"], None, place)
    return ClaimLine(place, text, scope, claim)
