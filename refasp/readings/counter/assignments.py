"""What a compiled formula is applied to: many assignments, and many values of its arguments.

Its result has a row for each assignment and a column for each value, or just one of either if it
makes no difference.
"""

from __future__ import annotations

from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

import numpy as np

from refasp.readings.counter.structure import Array

# Work is cut into pieces of about this many entries, of which at most so many are assignments.
CELLS = 2**23
ASSIGNMENTS = 2**20

# The column that says in which scene an assignment is made.
SCENE = "(scene)"


class Rows(NamedTuple):
    """Assignments. Each variable and parameter has a column, of the numbers of what it names."""

    length: int
    columns: dict[str, Array]

    def taken(self, indices: Array, /, **more: Array) -> Rows:
        return Rows(len(indices), {k: v[indices] for k, v in self.columns.items()} | more)

    def distinct(self, names: Collection[str]) -> tuple[Rows, Array]:
        """The different assignments to these names, and which of them each row has."""
        kept = Rows(self.length, {name: self.columns[name] for name in names})
        firsts, which = np.zeros(1, np.int64), np.zeros(self.length, np.int64)
        for numbers in kept.columns.values():
            if spread := np.ptp(numbers):
                keys = which * (spread + 1) + numbers
                _, firsts, which = np.unique(keys, return_index=True, return_inverse=True)
        return kept.taken(firsts), which


@dataclass(frozen=True)
class Batch:
    """Values of the arguments, one to a column.

    `members` has a row for each class, and `sizes` the number of points in each scene. `closures`
    has a row for each pair, and is filled in as they are needed.
    """

    length: int
    members: dict[str, Array]
    sizes: dict[str, Array]
    closures: dict[str, Array] = field(default_factory=dict)


Compiled: TypeAlias = Callable[[Rows, Batch], Array]


def constant(value: int) -> Compiled:
    array = np.full((1, 1), value)
    return lambda *_: array


def column(name: str) -> Compiled:
    return lambda rows, _: rows.columns[name][:, None]


def entry(table: Array, *indices: Compiled) -> Compiled:
    return lambda *given: table[tuple(index(*given) for index in indices)]
