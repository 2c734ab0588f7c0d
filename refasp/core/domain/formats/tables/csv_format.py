"""Domains as CSV, one row to an object."""

import csv
import io
from collections import defaultdict

from refasp.core.domain.formats.tables import columns, reading, rows
from refasp.core.domain.formats.tables.columns import RELATION, SCENE_TARGET, SEPARATOR, SEVERAL
from refasp.core.domain.options import DEFAULTS, Options
from refasp.core.domain.scene import Domain, Point, name_within, sorted_pairs


def read(text: str, name: str, options: Options = DEFAULTS, scene: str | None = None) -> Domain:
    grid = rows.read(rows.delimited(text), name, options.id_column)
    return reading.read(grid, name, options, scene)


def write(domain: Domain) -> str:
    objects = [name for each in domain.scenes.values() for name in each] or domain.objects

    def column() -> dict[str, list[str]]:
        return {name: [] for name in objects}

    def written(name: str) -> str:
        return name_within(domain.scene_of(name), name)

    table = {"scene": list(map(domain.scene_of, objects))} if domain.scenes else {}
    table["id"] = list(map(written, objects))
    if domain.target_arity == 0:
        table[SCENE_TARGET] = [_mark(domain.scene_of(name), domain) for name in objects]
    else:
        table["target"] = [_mark(name, domain) for name in objects]
    attributes: dict[str, dict[str, list[str]]] = defaultdict(column)
    for (attribute, value), holders in domain.properties.items():
        for name in holders:
            attributes[attribute][name].append(value)
    for attribute, cells in attributes.items():
        is_list = max(map(len, cells.values())) > 1 or columns.has_own_role(attribute)
        heading = attribute + SEVERAL if is_list else attribute
        table[heading] = list(map(SEPARATOR.join, cells.values()))
    for relation, pairs in domain.relations.items():
        cells = column()
        for source, end in sorted_pairs(pairs):
            cells[source].append(written(end))
        table[RELATION + relation] = list(map(SEPARATOR.join, cells.values()))
    out = io.StringIO()
    lines = zip(*([heading, *texts] for heading, texts in table.items()), strict=True)
    csv.writer(out, lineterminator="\n").writerows(map(columns.guarded, row) for row in lines)
    return out.getvalue()


def _mark(point: Point, domain: Domain) -> str:
    if point in domain.unlabelled:
        return reading.UNLABELLED
    return "yes" if point in domain.target else "no"
