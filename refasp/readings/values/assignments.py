"""Tables of assignments of objects to variables: the lines of a gate."""

from collections.abc import Collection, Hashable, Mapping
from typing import Any

import numpy as np

from refasp.readings.values.rows import Indices
from refasp.readings.values.world import Pairs
from refasp.support.errors import LimitError

# The assignments that one quantifier may range over, with those of the variables around it.
MAX_ASSIGNMENTS = 4 * 10**6


class Assignments:
    """`columns` has the objects of each variable. `memo` is for what is made over this table."""

    def __init__(self, columns: Mapping[str, Indices], count: int) -> None:
        self.columns = columns
        self.count = count
        self.memo: dict[Hashable, Any] = {}

    def at(self, lines: Indices) -> "Assignments":
        return Assignments(
            {name: column[lines] for name, column in self.columns.items()}, len(lines)
        )

    def only(self, names: Collection[str]) -> "Assignments":
        return Assignments(
            {x: column for x, column in self.columns.items() if x in names}, self.count
        )

    def distinct(self) -> tuple["Assignments", Indices | None]:
        """The table without repeats, and the line there of each line here, if any has moved."""
        lines = np.zeros(self.count, np.intp)
        firsts = lines[:1]
        for column in self.columns.values():
            codes = lines * (1 + column.max(initial=0)) + column
            _, firsts, lines = np.unique(codes, return_index=True, return_inverse=True)
        return (self, None) if len(firsts) == self.count else (self.at(firsts), lines)

    def with_all(self, variable: str, objects: Indices) -> tuple["Assignments", Indices]:
        """Each line with each of the objects, and the line that each new one comes from."""
        _check(self.count * len(objects))
        owners = np.repeat(np.arange(self.count), len(objects))
        return self._extended(owners, variable, np.tile(objects, self.count)), owners

    def with_successors(
        self, variable: str, sources: Indices, pairs: Pairs
    ) -> tuple["Assignments", Indices]:
        """Each line with each successor of its source."""
        starts = pairs.starts[sources]
        degrees = pairs.starts[sources + 1] - starts
        _check(int(degrees.sum()))
        owners = np.repeat(np.arange(self.count), degrees)
        ranks = np.arange(len(owners)) - (np.cumsum(degrees) - degrees)[owners]
        return self._extended(owners, variable, pairs.ends[starts[owners] + ranks]), owners

    def _extended(self, owners: Indices, variable: str, objects: Indices) -> "Assignments":
        return Assignments({**self.at(owners).columns, variable: objects}, len(owners))


def _check(count: int) -> None:
    if count > MAX_ASSIGNMENTS:
        cause = f"a quantifier over more than {MAX_ASSIGNMENTS:,} tuples of objects"
        raise LimitError(cause)
