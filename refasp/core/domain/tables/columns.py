"""What each column of a table is for, and which rows belong to the scene that is wanted."""

import re
from collections import Counter
from enum import Enum, auto
from typing import NamedTuple

from refasp.core.domain.options import Options, find_scene_id
from refasp.core.domain.tables.rows import Row, Table, key
from refasp.support.errors import InputError, Place, suggestion, warn
from refasp.support.names import normal, shown
from refasp.support.progress import note

# The headers of columns whose cells are lists: `shape[]` and `rel:on`.
SEVERAL = "[]"
RELATION = "rel:"
SEPARATOR = "|"

_RELATION = re.compile(r"rel\s*:\s*(.*)", re.IGNORECASE | re.DOTALL)
_SCENE = re.compile(r"(trial|scene)([ _.-]?(id|no|nr|num|number|index))?")
# A spreadsheet would run such a cell as a formula, unless an apostrophe comes first.
_FORMULA = re.compile(r"'*(?!-[0-9.]+\Z)[-+=@]")


class Role(Enum):
    TARGET = auto()
    VALUE = auto()
    VALUES = auto()
    RELATION = auto()


class Column(NamedTuple):
    heading: str
    cells: list[str]

    @property
    def key(self) -> str:
        return key(self.heading)


class Sheet(NamedTuple):
    """One scene's rows: their lines, their objects' names, and the columns that describe them."""

    lines: list[int]
    names: list[str]
    columns: list[Column]


def unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def guarded(cell: str) -> str:
    return f"'{cell}" if _FORMULA.match(cell) else cell


def members(cell: str) -> list[str]:
    return [member for part in cell.split(SEPARATOR) if (member := part.strip())]


def sheet(table: Table, name: str, scene: str | None, options: Options) -> Sheet:
    place = Place(name, table.header.line)
    _check_headings(table.header, place)
    rows = table.rows if scene is None else _rows_of(scene, table, place)
    _check_cells_have_headings(table.header, rows, name)
    columns = [
        Column(unguarded(heading), [unguarded(row.cells[index]) for row in rows])
        for index, heading in enumerate(table.header.cells)
        if heading or any(row.cells[index] for row in rows)
    ]
    ignored = [_named(heading, "--ignore", columns, place) for heading in options.ignore]
    # The column that gives the target is still needed, and leaves the vocabulary later.
    ignored = [column for column in ignored if not _gives_target(column, options)]
    scenes = next((column for column in columns if _SCENE.fullmatch(column.key)), None)
    if scene is not None and scenes is not None:
        ignored.append(scenes)
    columns = [column for column in columns if column not in ignored]
    lines = [row.line for row in rows]
    ids = _id_column(columns, lines, options, place)
    if scenes is not None and scenes in columns and scenes is not ids:
        _check_one_scene(scenes, ids, place)
    names = ids.cells if ids else [str(number + 1) for number in range(len(rows))]
    return Sheet(lines, names, _without_counter([x for x in columns if x is not ids], lines, place))


def role_of(column: Column, objects: set[str], options: Options, place: Place) -> tuple[Role, str]:
    """The column's role, and the name of its attribute or relation."""
    heading = column.heading
    if column.key == "target" and not _gives_target(column, options):
        return Role.TARGET, heading
    if relation := _RELATION.fullmatch(heading):
        if heading == RELATION + relation[1]:
            return Role.RELATION, relation[1]
        ends = {normal(end) for cell in set(column.cells) for end in members(cell)}
        if heading.startswith(RELATION) or ends <= objects:
            warn(
                f"the column {shown(heading)} was read as the relation {shown(relation[1])}", place
            )
            return Role.RELATION, relation[1]
        reason = f"{shown(min(ends - objects))} is not an object"
        warn(f"the column {shown(heading)} was read as an attribute, since {reason}", place)
    if heading.endswith(SEVERAL):
        return Role.VALUES, heading.removesuffix(SEVERAL).rstrip()
    return Role.VALUE, heading


def _check_headings(header: Row, place: Place) -> None:
    seen = set()
    for cell in filter(None, header.cells):
        if normal(cell).casefold() in seen:
            remedy = f"for several values, head one column {cell}{SEVERAL} and write a{SEPARATOR}b"
            raise InputError(f"the column {shown(cell)} is repeated", remedy, place)
        seen.add(normal(cell).casefold())


def _check_cells_have_headings(header: Row, rows: list[Row], name: str) -> None:
    """Only the first column may lack one: pandas and R put the rows' names there."""
    headed = {0, *(index for index, cell in enumerate(header.cells) if cell)}
    for row in rows:
        for index in () if len(row.cells) == len(headed) else range(len(row.cells)):
            if row.cells[index] and index not in headed:
                raise _no_heading(row.cells[index], index, Place(name, row.line))


def _no_heading(cell: str, index: int, place: Place) -> InputError:
    cause = f"the cell {shown(cell)} is in column {index + 1}, which has no header"
    return InputError(cause, "name the column, or quote the cell before it", place)


def _without_counter(columns: list[Column], lines: list[int], place: Place) -> list[Column]:
    """A column with no heading that is not the ids may only number the rows."""
    if not columns or columns[0].heading:
        return columns
    for cell, line in zip(columns[0].cells, lines, strict=True):
        if cell and not cell.isdecimal():
            raise _no_heading(cell, 0, place._replace(line=line))
    note(f"{place}: the first column, which has numbers and no header, was left out")
    return columns[1:]


def _named(heading: str, option: str, columns: list[Column], place: Place) -> Column:
    for column in columns:
        if key(heading) in (column.key, column.key.removeprefix(RELATION).removesuffix(SEVERAL)):
            return column
    headings = [column.heading for column in columns]
    remedy = suggestion(heading, headings, f"its columns are {', '.join(map(shown, headings))}")
    raise InputError(f"the table has no column {shown(heading)} for {option}", remedy, place)


def _rows_of(wanted: str, table: Table, place: Place) -> list[Row]:
    indices = [
        index for index, cell in enumerate(table.header.cells) if _SCENE.fullmatch(key(cell))
    ]
    if not indices:
        cause = f"the table has no column named trial or scene, so it has no scene {shown(wanted)}"
        raise InputError(cause, "name the file alone", place)
    index, heading = indices[0], table.header.cells[indices[0]]
    if len(indices) > 1:
        note(f"{place}: the scene was sought in the column {shown(heading)}")
    for row in table.rows:
        if not row.cells[index] and row.line not in table.bare_lines:
            cause = f"the row has no {heading}"
            raise InputError(cause, "fill it in, or delete the row", place._replace(line=row.line))
    scenes = list(dict.fromkeys(row.cells[index] for row in table.rows))
    scene = find_scene_id(wanted, scenes, "table", place)
    return [row for row in table.rows if row.cells[index] == scene]


def _check_one_scene(scenes: Column, ids: Column | None, place: Place) -> None:
    values = list(dict.fromkeys(filter(None, scenes.cells)))
    if len(values) < 2:
        return
    several = f"the column {shown(scenes.heading)} has {len(values):,} values"
    remedy = f"pick one, as in {place.file}:{values[0]}"
    if ids and len(set(ids.cells)) < len(set(zip(ids.cells, scenes.cells, strict=True))):
        raise InputError(f"{several}, and the ids repeat between them", remedy, place)
    warn(f"{several}, and all their rows were read as one scene; {remedy}", place)


def _id_column(
    columns: list[Column], lines: list[int], options: Options, place: Place
) -> Column | None:
    if options.id_column is not None:
        return _named(options.id_column, "--id", columns, place)
    for column in columns:
        if column.key == "id":
            return column
    others = (x for x in columns if x.key != "target" and not _SCENE.fullmatch(x.key))
    first = next(others, None)
    reason = "" if first is None else _why_not_ids(first, options)
    if first is None or reason:
        note(f"{place}: there is no id column{reason}, so the rows are numbered from 1")
        if first is not None and first.cells.count("") == 1:
            message = f"this row alone has no {shown(first.heading)}, and was read as an object"
            warn(message, place._replace(line=lines[first.cells.index("")]))
        return None
    which = f"the column {shown(first.heading)}" if first.heading else "the first column"
    note(f"{place}: there is no id column, so {which} names the objects")
    return first


def _why_not_ids(column: Column, options: Options) -> str:
    """A clause for the note, or nothing if the column will do."""
    heading = shown(column.heading)
    if _gives_target(column, options):
        return f", and {heading} gives the target"
    if _RELATION.fullmatch(column.heading) or column.heading.endswith(SEVERAL):
        return f", and {heading} holds lists"
    if not all(column.cells):
        return f", and {heading} has an empty cell"
    repeated = [cell for cell, count in Counter(map(normal, column.cells)).items() if count > 1]
    return f", and {heading} repeats {shown(repeated[0])}" if repeated else ""


def _gives_target(column: Column, options: Options) -> bool:
    return any(key(wanted).startswith(f"{column.key}:") for wanted in options.target_where)
