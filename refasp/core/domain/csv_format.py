"""Domains as CSV, one row to an object."""

import csv
import io
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from typing import assert_never

from refasp.core.domain.draft import Draft
from refasp.core.domain.options import DEFAULTS, Options
from refasp.core.domain.scene import Domain, sorted_pairs
from refasp.core.domain.tables import columns, doubts, rows
from refasp.core.domain.tables.columns import RELATION, SEPARATOR, SEVERAL, Column, Role, Sheet
from refasp.support.errors import Place
from refasp.support.names import normal, shown

_YES = ("yes", "true", "1", "x", "y", "1.0")
_NO = ("no", "false", "0", "", "n", "0.0")
_UNLABELLED = "?"


def read(text: str, name: str, options: Options = DEFAULTS, scene: str | None = None) -> Domain:
    """The table, or those of its rows that have `scene` in the column trial or scene."""
    table = rows.read(text, name, options.id_column)
    sheet = columns.sheet(table, name, scene, options)
    draft: Draft[int] = Draft(lambda line: Place(name, line))
    _add_objects(sheet, table, draft)
    _add_columns(sheet, options, draft, Place(name, table.header.line))
    domain = draft.finish(
        replace(options, ignore=(), missing=()),
        table.header.line,
        "put yes in a column named target",
    )
    doubts.report_clashes(
        domain, dict(zip(map(normal, sheet.names), sheet.lines, strict=True)), name
    )
    return domain


def _add_objects(sheet: Sheet, table: rows.Table, draft: Draft[int]) -> None:
    footers = {
        row.line: row.cells[0]
        for row in table.rows
        if row.line in table.bare_lines or row.cells[0].casefold() == "total"
    }
    headers = {row.line for row in table.rows if row.cells == table.header.cells}
    for name, line in zip(sheet.names, sheet.lines, strict=True):
        if not name:
            raise draft.error("the row has no id", "give it one, or delete the row", line)
        draft.add_object(name, line)
        if line in footers or name.casefold() == "total":
            label = shown(footers.get(line, name))
            draft.warn_once(f"{label} was read as an object; if it is a footer, delete it", line)
        elif line in headers:
            draft.warn_once("the header comes again, and was read as an object; delete it", line)


def _add_columns(sheet: Sheet, options: Options, draft: Draft[int], header: Place) -> None:
    objects = set(map(normal, sheet.names))
    values: dict[str, dict[str, int]] = {}
    for column in sheet.columns:
        role, name = columns.role_of(column, objects, options, header)
        if options.missing and role is not Role.TARGET:
            column = column._replace(cells=[_unless(options.missing, x) for x in column.cells])
        match role:
            case Role.TARGET:
                _add_labels(column, sheet, draft)
            case Role.RELATION:
                draft.add_relation(name, [], header.line or 1)
                for source, cell, line in zip(sheet.names, column.cells, sheet.lines, strict=True):
                    draft.add_relation(name, [(source, end) for end in columns.members(cell)], line)
            case Role.VALUES:
                values[name] = _add_values(name, map(columns.members, column.cells), sheet, draft)
            case Role.VALUE:
                values[name] = _add_values(name, zip(column.cells), sheet, draft)
            case _:
                assert_never(role)
    for attribute, lines in values.items():
        doubts.warn_of_values(attribute, lines, header.file)
    doubts.warn_of_missing(values, header.file)


def _unless(marks: Iterable[str], cell: str) -> str:
    return "" if cell in marks else cell


def _add_labels(column: Column, sheet: Sheet, draft: Draft[int]) -> None:
    for name, mark, line in zip(sheet.names, column.cells, sheet.lines, strict=True):
        if mark.casefold() in _YES:
            draft.add_target(name, line)
        elif mark == _UNLABELLED:
            draft.add_unlabelled(name, line)
        elif mark.casefold() not in _NO:
            remedy = (
                "write yes, true, 1 or x for a target, no or nothing for a distractor, or ?; "
                f"if these are classes, pass --target-where {column.heading}:{mark}"
            )
            raise draft.error(f"the target cell says {shown(mark)}", remedy, line)


def _add_values(
    attribute: str, cells: Iterable[Iterable[str]], sheet: Sheet, draft: Draft[int]
) -> dict[str, int]:
    """Add a column's properties, and give the first line of each value."""
    holders: dict[str, list[int]] = defaultdict(list)
    for index, values in enumerate(cells):
        for value in values:
            holders[value].append(index)
    holders.pop("", None)
    lines = {value: sheet.lines[indices[0]] for value, indices in holders.items()}
    for value, indices in holders.items():
        draft.add_property(
            attribute, value, [sheet.names[index] for index in indices], lines[value]
        )
    return lines


def write(domain: Domain) -> str:
    def column() -> dict[str, list[str]]:
        return {name: [] for name in domain.objects}

    table = {"id": list(domain.objects), "target": [_mark(name, domain) for name in domain.objects]}
    attributes: dict[str, dict[str, list[str]]] = defaultdict(column)
    for (attribute, value), holders in domain.properties.items():
        cells = attributes[attribute]
        for name in holders:
            cells[name].append(value)
    for attribute, cells in attributes.items():
        is_list = max(map(len, cells.values())) > 1 or attribute.casefold() in ("id", "target")
        heading = attribute + SEVERAL if is_list else attribute
        table[heading] = list(map(SEPARATOR.join, cells.values()))
    for relation, pairs in domain.relations.items():
        cells = column()
        for source, end in sorted_pairs(pairs):
            cells[source].append(end)
        table[RELATION + relation] = list(map(SEPARATOR.join, cells.values()))
    out = io.StringIO()
    lines = zip(*([heading, *texts] for heading, texts in table.items()), strict=True)
    csv.writer(out, lineterminator="\n").writerows(map(columns.guarded, row) for row in lines)
    return out.getvalue()


def _mark(name: str, domain: Domain) -> str:
    if name in domain.unlabelled:
        return _UNLABELLED
    return "yes" if name in domain.target else "no"
