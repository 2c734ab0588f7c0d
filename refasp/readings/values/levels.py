"""The values that one category has reached, by complexity, and how each was first made."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from refasp.readings.values.row_sets import IndexedRowSet, RowSet
from refasp.readings.values.rows import Indices, Rows
from refasp.readings.values.rules import FormCategory, Rule

# It stands for the children of a value that a transform found, until they are looked for.
UNTRACED = -1


class MadeValues(NamedTuple):
    """Values that a rule made, and for each argument the numbers of the values that it took.

    For leaves, the one array of `children` has the numbers of their heads.
    """

    rule: Rule
    children: list[Indices]
    rows: Rows


class Levels:
    """Values are numbered in order of complexity, and the levels up to `height` are complete.

    `ranges` has the numbers in each level that is not empty. For each value, `rules` has the place
    of the rule that made it among the category's, and `children` a line as in a `MadeValues`.
    """

    def __init__(self, category: FormCategory, repeats: bool) -> None:
        space = category.space
        is_indexed = space.is_narrow and not repeats
        self.values = IndexedRowSet(space.width) if is_indexed else RowSet(space.words)
        self.ranges: dict[int, range] = {}
        self.height = 0
        most_children = max((len(each.arguments) for each in category.rules), default=0)
        self.rules = np.empty(0, np.int32)
        self.children = np.empty((0, max(most_children, 1)), np.int32)
        self._places = {rule: place for place, rule in enumerate(category.rules)}
        self._origins: list[tuple[NDArray[np.int32], NDArray[np.int32]]] = []
        self._repeats = repeats
        self._sets = 1 << space.width

    def __len__(self) -> int:
        return len(self.rules)

    @property
    def room(self) -> int:
        """The number of values that the next level could have."""
        return self._sets if self._repeats else self._sets - len(self)

    def rows(self, size: int) -> Rows:
        level = self.ranges.get(size, range(0))
        return self.values.rows[level.start : level.stop]

    def places(self, rows: Rows, size: int) -> tuple[Indices, Indices]:
        """Which of the rows are in this level, and where in it."""
        level, numbers = self.ranges[size], self.values.find(rows)
        hits = np.flatnonzero((numbers >= level.start) & (numbers < level.stop))
        return hits, numbers[hits] - level.start

    def complexities(self, numbers: Indices) -> Indices:
        stops = [level.stop for level in self.ranges.values()]
        return np.array([*self.ranges], np.intp)[np.searchsorted(stops, numbers, side="right")]

    def add(self, batches: Sequence[MadeValues]) -> int:
        """Put the new values in the next level, and say how many they are."""
        new = self.values.add(np.concatenate([each.rows for each in batches]))
        starts = np.cumsum([0, *(len(each.rows) for each in batches)])
        cuts = new.searchsorted(starts)
        children = np.zeros((len(new), self.children.shape[1]), np.int32)
        for batch, start, low, high in zip(batches, starts, cuts, cuts[1:], strict=False):
            for position, numbers in enumerate(batch.children if low < high else ()):
                children[low:high, position] = numbers[new[low:high] - start]
        places = np.array([self._places[each.rule] for each in batches], np.int32)
        self._origins.append((places.repeat(np.diff(cuts)), children))
        return len(new)

    def finish_level(self) -> None:
        start = len(self)
        self.rules = np.concatenate([self.rules, *(rules for rules, _ in self._origins)])
        self.children = np.concatenate([self.children, *(each for _, each in self._origins)])
        self._origins = []
        self.height += 1
        if len(self) > start:
            self.ranges[self.height] = range(start, len(self))
        if self._repeats and isinstance(self.values, RowSet):
            self.values.allow_repeats()
