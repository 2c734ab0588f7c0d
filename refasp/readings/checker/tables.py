"""Tables from a value to the number of forms that have it."""

from __future__ import annotations

import operator
from collections.abc import Callable, Collection, Iterable
from functools import reduce

# How many forms have each value.
Table = dict[int, int]


def unions_by_subset_sums(pairs: list[tuple[Table, Table]], parts: list[int]) -> Table:
    """A union lies within a set exactly if both halves do, so counts of "within" multiply."""
    values = [0]
    for part in parts:
        values += [value | part for value in values]

    def transformed(row: list[int], step: Callable[[int, int], int]) -> list[int]:
        # Each pass takes the lowest bit of the index, and moves it to the top.
        for _ in parts:
            lacking, having = row[::2], row[1::2]
            row = lacking + list(map(step, having, lacking))
        return row

    within = [0] * len(values)
    for pair in pairs:
        a, b = (transformed([table.get(x, 0) for x in values], operator.add) for table in pair)
        within = [sum_ + m * n for sum_, m, n in zip(within, a, b, strict=True)]
    counts = transformed(within, operator.sub)
    return {value: count for value, count in zip(values, counts, strict=True) if count}


def blocks(values: Collection[int], most: int) -> list[int] | None:
    """Disjoint sets of which each value is a union, or None if more than `most` are needed."""
    covered = reduce(operator.or_, values, 0)
    parts = [covered] if covered else []
    for value in values:
        if any(part & value not in (0, part) for part in parts):
            parts = [half for part in parts for half in (part & value, part & ~value) if half]
        if len(parts) > most:
            return None
    return parts


def total(tables: Iterable[Table]) -> Table:
    result: Table = {}
    for table in tables:
        for value, count in table.items():
            result[value] = result.get(value, 0) + count
    return result


def scaled(table: Table, factor: int) -> Table:
    return {value: count * factor for value, count in table.items()}
