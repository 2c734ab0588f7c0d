"""A table as a domain, with one row to an object, whatever kind of file it came from."""

from dataclasses import replace
from typing import assert_never

from refasp.core.domain.drafts.draft import Draft
from refasp.core.domain.formats.tables import clashes, columns, footers
from refasp.core.domain.formats.tables.cells import MISSING, ValueReader
from refasp.core.domain.formats.tables.columns import Column, ColumnRole, Sheet
from refasp.core.domain.formats.tables.rows import Grid
from refasp.core.domain.options import Options
from refasp.core.domain.scene import ONLY_SCENE, Domain, full_name
from refasp.support.errors import Place
from refasp.support.names import shown
from refasp.support.wording import option

UNLABELLED = "?"

_YES = ("yes", "true", "1", "x", "y", "1.0", "✓")
_NO = ("no", "false", "0", "", "n", "0.0")


def read(grid: Grid, file: str, options: Options, scene: str | None = None) -> Domain:
    """The table, or those of its rows that have `scene` in the column trial or scene."""
    draft: Draft[int] = Draft(lambda line: Place(file, line))
    header = Place(file, grid.header.line)
    rows = footers.object_rows(grid, draft)
    sheet = columns.sheet(grid._replace(rows=rows), header, scene, options)
    for name, its_scene, line in zip(sheet.names, sheet.scenes, sheet.lines, strict=True):
        if not name:
            raise draft.error("the row has no id", "give it one, or delete the row", line)
        draft.add_object(name, line, scene=its_scene)
    for column in sheet.columns:
        _add_column(column, sheet, options, draft, header)
    # A target formula may use the columns that are then left out.
    lenient = replace(options, fold_case=bool(options.fold_case), split=options.split or "")
    ignored = [column for column in sheet.ignored if options.target_formula and any(column.cells)]
    words = [_add_column(column, sheet, lenient, draft, header) for column in ignored]
    domain = draft.finish(
        replace(options, ignore=[word for word in words if draft.has_word(word)], missing=None),
        grid.header.line,
        "put yes in a column named target",
    )
    clashes.report(domain, dict(zip(sheet.objects, sheet.lines, strict=True)), file)
    return domain


def _add_column(
    column: Column, sheet: Sheet, options: Options, draft: Draft[int], header: Place
) -> str:
    """Add what the column says, and give the name of its attribute or relation."""
    role, name = columns.role_of(column, sheet, options, header)
    values = ValueReader(sheet, options, draft)
    match role:
        case ColumnRole.TARGET:
            _label_objects(column, sheet, draft)
        case ColumnRole.SCENE_TARGET:
            _label_scenes(column, sheet, draft)
        case ColumnRole.RELATION:
            draft.add_relation(name, [], header.line or 1)
            _add_pairs(name, column, sheet, values, draft)
        case ColumnRole.VALUE | ColumnRole.VALUES:
            values.add(name, column.cells, is_list=role is ColumnRole.VALUES)
        case _:
            assert_never(role)
    return name


def _add_pairs(
    relation: str, column: Column, sheet: Sheet, values: ValueReader, draft: Draft[int]
) -> None:
    rows = zip(sheet.objects, sheet.scenes, column.cells, sheet.lines, strict=True)
    for source, scene, cell, line in rows:
        if draft.has_object(full_name(scene, cell)) or not values.is_missing(cell, line):
            pairs = [(source, full_name(scene, end)) for end in columns.members(cell)]
            draft.add_relation(relation, pairs, line)


def _label_objects(column: Column, sheet: Sheet, draft: Draft[int]) -> None:
    for name, mark, line in zip(sheet.objects, column.cells, sheet.lines, strict=True):
        label = _label(mark, column, line, draft)
        if label is None:
            draft.add_unlabelled(name, line)
        elif label:
            draft.add_target(name, line)


def _label_scenes(column: Column, sheet: Sheet, draft: Draft[int]) -> None:
    """A scene's label may stand in each of its rows, or in only one."""
    labels: dict[str, bool | None] = {}
    for scene, mark, line in zip(sheet.scenes, column.cells, sheet.lines, strict=True):
        label = _label(mark, column, line, draft)
        if mark and labels.setdefault(scene, label) != label:
            which = "the scene" if scene == ONLY_SCENE else f"the scene {shown(scene)}"
            raise draft.error(f"{which} has two labels", "give all its rows the same", line)
    for scene, line in dict(zip(sheet.scenes, sheet.lines, strict=True)).items():
        if (label := labels.get(scene, False)) is None:
            draft.leave_unlabelled(scene)
        else:
            draft.label_scene(scene, label, line)


def _label(mark: str, column: Column, line: int, draft: Draft[int]) -> bool | None:
    """True for the target, False for a distractor, and None for what is unlabelled."""
    if mark.casefold() in _YES or mark.casefold() in _NO:
        return mark.casefold() in _YES
    if mark in MISSING:
        return None
    remedy = (
        "write yes, true, 1 or x for a target, no or nothing for a distractor, or ?; "
        f"if these are classes, pass {option('target_where', f'{column.heading}:{mark}')}"
    )
    raise draft.error(f"the target cell says {shown(mark)}", remedy, line)
