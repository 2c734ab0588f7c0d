"""The forms that a beam has kept, as arrays from which the features of new forms follow.

A form's features are those of its children and a few of its own. So for all pairs of kept
forms, the weight of what they bring is one matrix product, and the rest is table look-ups.
"""

from array import array
from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from refasp.core.logic.forms import Form
from refasp.core.logic.genx import argument_type, make, type_of
from refasp.readings.asp.proposals import CARD, Indices
from refasp.speakers.density.genx.space import FeatureSpace
from refasp.speakers.density.masks import COVERAGES, RELATIVE_COVERAGES, Masks, relative_coverages

Rows: TypeAlias = NDArray[np.bool_]
Scores: TypeAlias = NDArray[np.float32]


class Chart:
    """Entry CARD stands for every cardinality, as they all have the same features."""

    def __init__(self, space: FeatureSpace, masks: Masks, capacity: int) -> None:
        self.space = space
        self.masks = masks
        self.forms: list[Form] = []
        # The entries of a form's children.
        self.children: list[tuple[int, ...]] = []
        # A form's head and coverage, by name and by number.
        self.looks: list[tuple[str, str]] = []
        self.heads = np.zeros(capacity, np.intp)
        self.coverages = np.zeros(capacity, np.intp)
        self.values = np.zeros(capacity, np.uint64 if masks.everything < 2**64 else object)
        self.child_heads = np.zeros((capacity, len(space.heads)), bool)
        # Without the root's own coverage, which is lost if the root takes another child.
        self.inner = np.zeros((capacity, len(space)), bool)
        card = np.array([space.head_numbers["card"]])
        self.add([make("card", (), (1,))], [()], [masks.everything], self.leaf_rows(card))

    def add(
        self,
        forms: Sequence[Form],
        children: Sequence[tuple[int, ...]],
        values: Sequence[int],
        inner: Rows,
    ) -> None:
        span = slice(len(self.forms), len(self.forms) + len(forms))
        self.forms += forms
        self.children += children
        self.heads[span] = [self.head_number(form.op, form.label) for form in forms]
        self.values[span] = values
        self.coverages[span] = self.masks.coverages(self.values[span])
        self.looks += [
            (self.space.heads[head], COVERAGES[lie])
            for head, lie in zip(
                self.heads[span].tolist(), self.coverages[span].tolist(), strict=True
            )
        ]
        self.inner[span] = inner
        parents = [entry for entry, below in enumerate(children, span.start) for _ in below]
        self.child_heads[parents, self.heads[[each for below in children for each in below]]] = True

    def head_number(self, op: str, label: tuple[Any, ...]) -> int:
        return self.space.head_numbers[self.space.head(op, label) if label else op]

    def rows(self, entries: Indices) -> Rows:
        """Every feature of these forms."""
        own = self.space.by_coverage[self.heads[entries], self.coverages[entries]]
        return _with(self.inner[entries], own[:, None])

    def leaf_rows(self, heads: Indices) -> Rows:
        return _with(np.zeros((len(heads), len(self.space)), bool), self.space.by_head[heads, None])

    def rows_under(self, parents: Indices, entries: Indices) -> Rows:
        """The features of these forms, and those that a parent with such a head adds to each."""
        space, heads = self.space, self.heads[entries]
        trigrams = space.by_trigram[parents, heads] * self.child_heads[entries]
        links = np.column_stack([space.by_head[parents], space.by_bigram[parents, heads], trigrams])
        return _with(self.rows(entries), links)


class JoinOperands:
    """The kept forms as operands of one two-place operator.

    A form with that head stands for its children, unless the operator is `minus`. An
    operand's load is the size of the children that it stands for.
    """

    def __init__(self, chart: Chart, op: str) -> None:
        self._chart = chart
        self._op = op
        self._head = chart.space.head_numbers[op]
        self._tables = chart.space.coordinations[op]
        self._filed = CARD
        self._loads = np.zeros(len(chart.heads), np.intp)
        self._places = np.zeros(len(chart.heads), np.intp)
        self._lacks = np.zeros(chart.inner.shape, bool)
        self._lacks_by_load: dict[int, Scores] = {}
        self._items = _Lists(len(chart.heads))
        self._is_bag = np.zeros(len(chart.heads), bool)
        self._has_group = np.zeros((len(chart.heads), len(self._tables.by_group)), np.float32)

    def stands_for(self, entry: int) -> tuple[int, ...]:
        is_bag = self._op != "minus" and self._chart.forms[entry].op == self._op
        return self._chart.children[entry] if is_bag else (entry,)

    def catch_up(self) -> None:
        """File the forms that the chart has gained."""
        chart, argument = self._chart, argument_type(self._op)
        by_load: dict[tuple[int, bool], list[int]] = {}
        for entry, form in enumerate(chart.forms[self._filed :], self._filed):
            if type_of(form.op) == argument:
                items = self.stands_for(entry)
                is_bag = len(items) > 1
                load = form.complexity - 1 if is_bag else form.complexity
                by_load.setdefault((load, is_bag), []).append(entry)
                self._items.put(entry, items)
                self._has_group[entry] = self._tables.groups(*[chart.looks[at] for at in items])
        self._filed = len(chart.forms)
        for (load, is_bag), entries in by_load.items():
            self._file(np.array(entries), load, is_bag)

    def _file(self, entries: Indices, load: int, is_bag: bool) -> None:
        chart, parents = self._chart, np.full(len(entries), self._head)
        lacks = ~(chart.inner[entries] if is_bag else chart.rows_under(parents, entries))
        earlier = self._lacks_by_load.get(load, np.zeros((0, lacks.shape[1]), np.float32))
        self._loads[entries], self._is_bag[entries] = load, is_bag
        self._places[entries] = len(earlier) + np.arange(len(entries))
        self._lacks[entries] = lacks
        self._lacks_by_load[load] = np.vstack([earlier, lacks])

    def _values(self, left: Indices, right: Indices) -> NDArray[Any]:
        operands: Any = self._chart.values[left], self._chart.values[right]
        return np.asarray(self._chart.masks.apply(self._op, (), operands))

    def contenders(
        self, left: Indices, right: Indices, weights: Scores, floor: "Floor"
    ) -> tuple[Indices, Indices, Scores]:
        """The joins that may reach the floor, with their scores. All have one complexity."""
        chart = self._chart
        own = chart.space.by_coverage[self._head][chart.masks.coverages(self._values(left, right))]
        scores = self._inherited(left, right, weights)
        scores += weights[own] * self._both_lack(left, right, own)
        # The features between children cost most, so skip the joins that they cannot save.
        least, most = self._gain_bounds(left, right, weights)
        floor.raise_by((scores + least)[~self._is_bag[left]])  # only bags give a form twice
        near = np.flatnonzero(scores + most >= floor.score)
        left, right = left[near], right[near]
        pairs, features = self._between(left, right)
        gains = weights[features] * self._both_lack(left[pairs], right[pairs], features)
        return left, right, scores[near] + np.bincount(pairs, gains, len(left)).astype(np.float32)

    def _both_lack(self, left: Indices, right: Indices, features: Indices) -> Rows:
        lacks, width = self._lacks.ravel(), self._lacks.shape[1]
        return np.asarray(lacks[left * width + features] & lacks[right * width + features])

    def _gain_bounds(self, left: Indices, right: Indices, weights: Scores) -> list[Scores]:
        """The least and the most that the features between children can add to each score."""
        chart, tables, bounds = self._chart, self._tables, []
        width = len(tables.by_group[0])
        by_head = left * width + chart.heads[right]
        by_coverage = left * width + (width - len(COVERAGES) + chart.coverages)[right]
        for part in (np.minimum(weights, 0), np.maximum(weights, 0)):
            sums = (self._has_group[: self._filed] @ part[tables.by_group]).ravel()
            bounds.append(sums[by_head] + sums[by_coverage] + part[tables.by_relative].sum())
        return bounds

    def inner_rows(self, left: Indices, right: Indices) -> Rows:
        rows = ~(self._lacks[left] & self._lacks[right])
        rows[self._between(left, right)] = True
        return rows

    def _inherited(self, left: Indices, right: Indices, weights: Scores) -> Scores:
        """The weight of what either side has: that of everything, less what both lack."""
        blocks, total = self._lacks_by_load, self._loads[left[0]] + self._loads[right[0]]
        side = max(map(len, blocks.values()))
        lacked = np.empty((total, side, side), np.float32)
        for load in range(1, total // 2 + 1):
            if load in blocks and total - load in blocks:
                product = (blocks[load] * weights) @ blocks[total - load].T
                lacked[load, : product.shape[0], : product.shape[1]] = product
                lacked[total - load, : product.shape[1], : product.shape[0]] = product.T
        rows = (self._loads * side + self._places) * side
        return np.asarray(weights.sum() - lacked.ravel()[rows[left] + self._places[right]])

    def _between(self, left: Indices, right: Indices) -> tuple[Indices, Indices]:
        """The features that the right side forms with the left's children: (pair, feature)."""
        chart, by_group = self._chart, self._tables.by_group
        pairs, groups = np.divmod(np.flatnonzero(self._has_group[left] > 0), len(by_group))
        coverages = chart.coverages[right[pairs]] - len(COVERAGES)
        grouped = by_group[groups, chart.heads[right[pairs]]] + by_group[groups, coverages]

        owners, items = self._items.spread(left)
        others, width = right[owners], len(RELATIVE_COVERAGES) + 1
        found = np.zeros(len(left) * width, bool)
        relative = relative_coverages(chart.values[items], chart.values[others])
        found[owners * width + relative] = True
        found[owners[items == others] * width + width - 1] = True
        related, lies = np.divmod(np.flatnonzero(found), width)
        return np.append(pairs, related), np.append(grouped, self._tables.by_relative[lies])


class Floor:
    """A score that `width` different forms are known to reach."""

    def __init__(self, width: int) -> None:
        self._best = np.full(width, -np.inf, np.float32)

    @property
    def score(self) -> float:
        return float(self._best.min())

    def raise_by(self, scores: Scores) -> None:
        width = len(self._best)
        self._best = np.partition(np.append(self._best, scores), -width)[-width:]


class _Lists:
    """A list of numbers for each entry of the chart."""

    def __init__(self, capacity: int) -> None:
        self._numbers = array("q")
        self._starts = np.zeros(capacity, np.intp)
        self._lengths = np.zeros(capacity, np.intp)

    def put(self, entry: int, numbers: Sequence[int]) -> None:
        self._starts[entry], self._lengths[entry] = len(self._numbers), len(numbers)
        self._numbers.extend(numbers)

    def spread(self, entries: Indices) -> tuple[Indices, Indices]:
        """Every number of these entries' lists, after the position in `entries` of its owner."""
        lengths = self._lengths[entries]
        owners = np.repeat(np.arange(len(entries)), lengths)
        shifts = self._starts[entries] + lengths - np.cumsum(lengths)
        return owners, np.frombuffer(self._numbers, np.int64)[
            np.arange(len(owners)) + shifts[owners]
        ]


def _with(rows: Rows, features: Indices) -> Rows:
    rows[np.arange(len(rows))[:, None], features] = True
    return rows
