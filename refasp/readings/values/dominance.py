"""Dropping goals that ask more than another does, of a form that may be no larger."""

import numpy as np

from refasp.readings.values.goals import Goals
from refasp.readings.values.matching import matches
from refasp.readings.values.row_sets import distinct
from refasp.readings.values.rows import Bounds, Flags, Rows, RowSpace, sizes

# Only the weakest goals of each batch are held against others, so that this stays linear.
_MOST_KEPT = 512


class Dominance:
    """The sufficient goals that have been set for one argument of a rule, by size."""

    def __init__(self, space: RowSpace) -> None:
        self._everything = space.everything
        self._weakest: list[tuple[int, Rows]] = []

    def undominated(self, goals: Goals, *, keep_ties: bool, is_last: bool) -> Goals:
        """If the goals are about to be looked up, only their repeats are worth finding."""
        if not len(goals) or (is_last and keep_ties):
            return goals
        demands = np.hstack([goals.bounds.low, self._everything & ~goals.bounds.high])
        kept = np.arange(len(goals)) if keep_ties else distinct(demands)
        if not is_last:
            # To meet both this goal and a weaker one with room to spare would give a smaller form.
            if roomier := [rows for size, rows in self._weakest if size > goals.size]:
                kept = kept[~_includes_one(demands[kept], np.concatenate(roomier))]
            weakest = np.argsort(sizes(demands[kept]), kind="stable")[:_MOST_KEPT]
            dominant = demands[kept[weakest]]
            if not keep_ties:
                dominant = dominant[~_includes_one(dominant, dominant, strictly=True)]
                kept = kept[~_includes_one(demands[kept], dominant, strictly=True)]
            self._weakest.append((goals.size, dominant))
        return goals if len(kept) == len(goals) else goals.at(kept)


def _includes_one(rows: Rows, others: Rows, strictly: bool = False) -> Flags:
    found = np.zeros(len(rows), np.bool_)
    own, theirs = sizes(rows), sizes(others)
    for other, row in matches(Bounds(others, ~np.zeros_like(others)), rows, 2**18):
        found[row[own[row] > theirs[other]] if strictly else row] = True
    return found
