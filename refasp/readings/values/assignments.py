"""Tables of assignments of objects to variables: the lines of a gate."""

from collections.abc import Collection, Hashable, Mapping
from typing import Any

import numpy as np

from refasp.readings.values.rows import Flags, Indices
from refasp.support.errors import LimitError

# The assignments that one quantifier may range over, with those of the variables around it.
MAX_ASSIGNMENTS = 4 * 10**6
# The column that says which scene a line is in. No variable has this name.
SCENE = ""


class TooLargeError(LimitError):
    """A declaration has too many labels or assignments in this domain."""


class Edges:
    """A relation from the numbers below `count` to those below `width`."""

    def __init__(self, sources: Indices, ends: Indices, count: int, width: int) -> None:
        codes = np.sort(sources * width + ends)
        self._codes = codes[np.diff(codes, prepend=-1) != 0]
        self._width = width
        self.starts = self._codes.searchsorted(np.arange(count + 1) * width)
        self.degrees = np.diff(self.starts)
        # The successors of x are `ends[starts[x] : starts[x + 1]]`, in ascending order.
        self.ends = self._codes % width

    def has(self, sources: Indices, ends: Indices) -> Flags:
        return is_among(sources * self._width + ends, self._codes)

    def leaving(self, sources: Indices) -> tuple[Indices, Indices]:
        """For each edge from each of the sources in turn: the place of its source, and its end."""
        degrees = self.degrees[sources]
        check_assignments(int(degrees.sum()))
        owners = np.repeat(np.arange(len(sources)), degrees)
        offsets = self.starts[sources] - (np.cumsum(degrees) - degrees)
        return owners, self.ends[offsets[owners] + np.arange(len(owners))]


class Assignments:
    """`columns` has the objects of each variable, and under SCENE the scene that they are in.

    `memo` is for what is made over this table.
    """

    def __init__(self, columns: Mapping[str, Indices]) -> None:
        self.columns = columns
        self.scenes = columns[SCENE]
        self.count = len(self.scenes)
        self.memo: dict[Hashable, Any] = {}

    def at(self, lines: Indices) -> "Assignments":
        return Assignments({name: column[lines] for name, column in self.columns.items()})

    def only(self, names: Collection[str]) -> "Assignments":
        return Assignments({x: self.columns[x] for x in self.columns if x in names or x == SCENE})

    def replaced(self, columns: Mapping[str, Indices]) -> "Assignments":
        return Assignments({**self.columns, **columns})

    def distinct(self) -> tuple["Assignments", Indices | None]:
        """The table without repeats, and the line there of each line here, if any has moved."""
        lines = np.zeros(self.count, np.intp)
        firsts = lines[:1]
        for column in filter(np.any, self.columns.values()):
            codes = lines * (1 + column.max()) + column
            _, firsts, lines = np.unique(codes, return_index=True, return_inverse=True)
        return (self, None) if len(firsts) == self.count else (self.at(firsts), lines)

    def extended(
        self, variable: str, sources: Indices, edges: Edges
    ) -> tuple["Assignments", Indices]:
        """Each line with each successor of its source, and the line that each new one is from."""
        owners, ends = edges.leaving(sources)
        return self.at(owners).replaced({variable: ends}), owners


def is_among(codes: Indices, ascending: Indices) -> Flags:
    """Both are natural numbers."""
    return np.asarray(np.append(ascending, -1)[ascending.searchsorted(codes)] == codes)


def check_assignments(count: int) -> None:
    if count > MAX_ASSIGNMENTS:
        cause = f"a quantifier or a closure over more than {MAX_ASSIGNMENTS:,} tuples of objects"
        raise TooLargeError(cause)
