"""What each column of a table is for, and which scene and object each row stands for."""

import re
from collections import Counter
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from typing import NamedTuple

from refasp.core.domain.formats.tables.rows import Grid, TableRow, key
from refasp.core.domain.kinds import Kind, named_kind
from refasp.core.domain.options import Options, find_scene_id
from refasp.core.domain.scene import ONLY_SCENE, full_name
from refasp.support.errors import InputError, Place, suggestion, warn
from refasp.support.names import NUMERAL, normal, shown
from refasp.support.progress import note
from refasp.support.wording import option

# The headers of columns whose cells are lists: `shape[]` and `rel:on`.
SEVERAL = "[]"
RELATION = "rel:"
SEPARATOR = "|"
SCENE_TARGET = "scene_target"

_RELATION = re.compile(r"rel\s*:\s*(.*)", re.IGNORECASE | re.DOTALL)
_SCENE = re.compile(r"(trial|scene)([ _.-]?(id|no|nr|num|number|index))?")
# Among several scenes, a first column with such a heading may repeat its names between them.
_OBJECT = re.compile(r"(|obj|object|item|entity|name|label|node)([ _.-]?(id|no|nr|name|index))?")
# A spreadsheet would run such a cell as a formula, unless an apostrophe comes first.
_FORMULA = re.compile(r"'*(?!-[0-9.]+\Z)[-+=@]")


class ColumnRole(Enum):
    TARGET = auto()
    SCENE_TARGET = auto()
    VALUE = auto()
    VALUES = auto()
    RELATION = auto()


class Column(NamedTuple):
    heading: str
    cells: list[str]

    @property
    def key(self) -> str:
        return key(self.heading)


@dataclass(frozen=True)
class Sheet:
    """Each row's line, scene and name within that, and the columns that describe the rows."""

    lines: list[int]
    scenes: list[str]
    names: list[str]
    columns: list[Column]
    ignored: list[Column]
    decimal_marks: str

    @cached_property
    def objects(self) -> list[str]:
        return list(map(normal, map(full_name, self.scenes, self.names)))


def unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def guarded(cell: str) -> str:
    return f"'{cell}" if _FORMULA.match(cell) else cell


def has_own_role(heading: str) -> bool:
    """Whether a column with this heading is no plain attribute."""
    return key(heading) in ("id", "target", SCENE_TARGET) or bool(_SCENE.fullmatch(key(heading)))


def members(cell: str, separator: str = SEPARATOR) -> list[str]:
    return [member for part in cell.split(separator) if (member := part.strip())]


def sheet(grid: Grid, place: Place, wanted: str | None, options: Options) -> Sheet:
    """The rows of the scene that is `wanted`, or of all. `place` is that of the header."""
    _check_headings(grid.header, place)
    _check_cells_have_headings(grid.header, grid.rows, place.file)
    lines = [row.line for row in grid.rows]
    columns = [
        Column(unguarded(heading), [unguarded(row.cells[index]) for row in grid.rows])
        for index, heading in enumerate(grid.header.cells)
        if heading or any(row.cells[index] for row in grid.rows)
    ]
    ignored = {_named(heading, "ignore", columns, place).key for heading in options.ignore}
    # The column that gives the target is still needed, and leaves the vocabulary later.
    ignored -= {column.key for column in columns if _gives_target(column, options)}
    scene_columns = [x for x in columns if _is_of_scenes(x, options) and x.key not in ignored]
    scenes = _scenes(scene_columns, lines, place)
    columns = [column for column in columns if column not in scene_columns]
    if wanted is not None:
        rows = _rows_of(wanted, scenes, place)
        lines, scenes = [lines[row] for row in rows], [scenes[row] for row in rows]
        columns = [x._replace(cells=[x.cells[row] for row in rows]) for x in columns]
    if len(set(scenes)) == 1:
        scenes = [ONLY_SCENE] * len(scenes)
    kept = [column for column in columns if column.key not in ignored]
    ids = _id_column(kept, scenes, grid.has_row_names, options, place)
    return Sheet(
        lines,
        scenes,
        ids.cells if ids else _numbered(scenes),
        _without_counter([column for column in kept if column is not ids], lines, place),
        [x for x in columns if x.key in ignored and not has_own_role(x.heading)],
        decimal_marks="." if grid.delimiter == "," else ".,",
    )


def role_of(column: Column, sheet: Sheet, options: Options, place: Place) -> tuple[ColumnRole, str]:
    """The column's role, and the name of its attribute or relation."""
    heading = column.heading
    if column.key in ("target", SCENE_TARGET) and not _gives_target(column, options):
        return ColumnRole.TARGET if column.key == "target" else ColumnRole.SCENE_TARGET, heading
    if relation := _RELATION.fullmatch(heading):
        ends = {normal(end) for cell in set(column.cells) for end in members(cell)}
        if heading.startswith(RELATION) or not ends or not ends.isdisjoint(sheet.names):
            return ColumnRole.RELATION, relation[1]
        warn(f"the column {shown(heading)} names no object, so it was read as an attribute", place)
    if heading.endswith(SEVERAL):
        return ColumnRole.VALUES, heading.removesuffix(SEVERAL).rstrip()
    return ColumnRole.VALUE, heading


def _check_headings(header: TableRow, place: Place) -> None:
    seen = set()
    for cell in filter(None, header.cells):
        if normal(cell).casefold() in seen:
            remedy = f"for several values, head one column {cell}{SEVERAL} and write a{SEPARATOR}b"
            raise InputError(f"the column {shown(cell)} is repeated", remedy, place)
        seen.add(normal(cell).casefold())


def _check_cells_have_headings(header: TableRow, rows: list[TableRow], name: str) -> None:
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


def _named(heading: str, keyword: str, columns: list[Column], place: Place) -> Column:
    for column in columns:
        if key(heading) in (column.key, column.key.removeprefix(RELATION).removesuffix(SEVERAL)):
            return column
    headings = [column.heading for column in columns]
    remedy = suggestion(heading, headings, f"its columns are {', '.join(map(shown, headings))}")
    cause = f"the table has no column {shown(heading)} for {option(keyword)}"
    raise InputError(cause, remedy, place)


def _is_of_scenes(column: Column, options: Options) -> bool:
    is_ids = options.id_column is not None and key(options.id_column) == column.key
    return bool(_SCENE.fullmatch(column.key)) and not is_ids and not _gives_target(column, options)


def _scenes(columns: list[Column], lines: list[int], place: Place) -> list[str]:
    """The scene of each row. If several columns give it, they must group the rows alike."""
    if not columns:
        return [ONLY_SCENE] * len(lines)
    first, *others = columns
    if "" in first.cells:
        place = place._replace(line=lines[first.cells.index("")])
        raise InputError(f"the row has no {first.heading}", "fill it in, or delete the row", place)
    for other in others:
        pairs = set(zip(first.cells, other.cells, strict=True))
        if not len(pairs) == len(set(first.cells)) == len(set(other.cells)):
            cause = f"{shown(first.heading)} and {shown(other.heading)} give different scenes"
            raise InputError(cause, f"leave one of them out with {option('ignore')}", place)
    return list(map(normal, first.cells))


def _rows_of(wanted: str, scenes: list[str], place: Place) -> list[int]:
    if ONLY_SCENE in scenes:
        cause = f"the table has no column named trial or scene, so it has no scene {shown(wanted)}"
        raise InputError(cause, "name the file alone", place)
    found = find_scene_id(wanted, list(dict.fromkeys(scenes)), "table", place)
    return [row for row, scene in enumerate(scenes) if scene == found]


def _numbered(scenes: list[str]) -> list[str]:
    """Each row's number within its scene, from 1."""
    counts: Counter[str] = Counter()
    numbers = []
    for scene in scenes:
        counts[scene] += 1
        numbers.append(str(counts[scene]))
    return numbers


def _id_column(
    columns: list[Column], scenes: list[str], may_guess: bool, options: Options, place: Place
) -> Column | None:
    if options.id_column is not None:
        return _named(options.id_column, "id_column", columns, place)
    for column in columns:
        if column.key == "id":
            return column
    first = next((x for x in columns if may_guess and not has_own_role(x.heading)), None)
    reason = "" if first is None else _why_not_ids(first, scenes, options)
    if first is None or reason:
        note(f"{place}: there is no id column{reason}, so the rows are numbered from 1")
        return None
    which = f"the column {shown(first.heading)}" if first.heading else "the first column"
    note(f"{place}: there is no id column, so {which} names the objects")
    return first


def _why_not_ids(column: Column, scenes: list[str], options: Options) -> str:
    """A clause for the note, or nothing if the column will do."""
    heading = shown(column.heading)
    if _gives_target(column, options):
        return f", and {heading} gives the target"
    if _RELATION.fullmatch(column.heading) or column.heading.endswith(SEVERAL):
        return f", and {heading} holds lists"
    if not all(column.cells):
        return f", and {heading} has an empty cell"
    is_measure = all(map(NUMERAL.fullmatch, column.cells)) and "." in "".join(column.cells)
    if is_measure or named_kind(column.key) in (Kind.COLOUR, Kind.SHAPE, Kind.SIZE):
        return f", and {heading} describes the objects"
    groups = scenes if _OBJECT.fullmatch(column.key) else [ONLY_SCENE] * len(scenes)
    counts = Counter(zip(groups, map(normal, column.cells), strict=True))
    repeated = [cell for (_, cell), count in counts.items() if count > 1]
    return f", and {heading} repeats {shown(repeated[0])}" if repeated else ""


def _gives_target(column: Column, options: Options) -> bool:
    return any(key(wanted).startswith(f"{column.key}:") for wanted in options.target_where)
