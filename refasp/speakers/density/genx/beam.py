"""The pruned search of section 5.3: level by level, keep the forms that score highest."""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from refasp.core.logic.forms import Form, Label
from refasp.core.logic.genx import E, make, type_of
from refasp.readings.asp.proposals import CARD, JOINS, Indices, Kept, Proposals, Proposer
from refasp.speakers.density.genx.chart import Chart, Floor, JoinOperands, Rows, Scores
from refasp.speakers.density.genx.proposing import NumpyProposer
from refasp.speakers.density.genx.space import FeatureSpace
from refasp.speakers.density.masks import Masks

Weights: TypeAlias = NDArray[np.float64]


class _Simple(NamedTuple):
    """A candidate with one child or none."""

    op: str
    label: Label
    children: tuple[int, ...]
    value: int


class Beam:
    """A finished search. `pruning` has a row of weights, and `widths` a size, for each level."""

    def __init__(
        self,
        space: FeatureSpace,
        masks: Masks,
        pruning: Weights,
        widths: Sequence[int],
        without: frozenset[str] = frozenset(),
        proposer: type[Proposer] = NumpyProposer,
    ) -> None:
        capacity = sum(widths) + 1
        self.chart = Chart(space, masks, capacity)
        # The chart's entries at each level, best first.
        self.levels: list[Indices] = []
        self._operands = {op: JoinOperands(self.chart, op) for op in JOINS}
        self._kept = [Kept(1, "card", 0, False, False)]
        source, start = proposer(masks.domain, without, capacity), len(self._kept)
        for level, (weights, width) in enumerate(zip(pruning, widths, strict=True), 1):
            proposals, start = source.propose(level, self._kept[start:]), len(self._kept)
            self._keep_best(proposals, _whole(weights), width, level)
            self.levels.append(np.arange(start, len(self._kept)))

    def forms(self, entries: Indices) -> list[Form]:
        return [self.chart.forms[entry] for entry in entries.tolist()]

    def referring(self) -> Indices:
        chart = self.chart
        denoting = np.flatnonzero(chart.masks.fits(chart.values[: len(chart.forms)]))
        return np.array(
            [
                entry
                for entry in denoting.tolist()
                if type_of(chart.forms[entry].op) == E and not self._kept[entry].is_loose
            ],
            np.intp,
        )

    def _keep_best(self, proposals: Proposals, weights: Scores, width: int, level: int) -> None:
        chart = self.chart
        simple, simple_rows, simple_scores = self._simple(proposals, weights)
        # A candidate is a column: its join's number or -1, then its sides or its place in `simple`.
        places = np.arange(len(simple))
        blocks, scores = [np.array([np.full_like(places, -1), places, places])], [simple_scores]
        floor = Floor(width)
        floor.raise_by(simple_scores)
        for number, op in enumerate(JOINS):
            left, right = proposals.joined.get(op, (places[:0], places[:0]))
            if len(left):
                self._operands[op].catch_up()
                left, right, reached = self._operands[op].contenders(left, right, weights, floor)
                blocks.append(np.array([np.full_like(left, number), left, right]))
                scores.append(reached)

        chosen: dict[Form, tuple[int, int, int, tuple[int, ...], int]] = {}
        # A form arises at most once for each child, so the best of them are among these.
        for join, one, other in _best(np.hstack(blocks), np.concatenate(scores), width * level):
            op, label, children, value = simple[one] if join < 0 else self._join(join, one, other)
            parts = [
                chart.forms[entry] if entry != CARD else make("card", (), (value.bit_count(),))
                for entry in children
            ]
            chosen.setdefault(make(op, parts, label), (join, one, other, children, value))
            if len(chosen) == width:
                break
        if chosen:
            joins, lefts, rights, all_children, values = zip(*chosen.values(), strict=True)
            rows = self._inner_rows(np.array(joins), np.array(lefts), np.array(rights), simple_rows)
            chart.add(list(chosen), all_children, values, rows)
            self._kept += map(self._described, chosen, all_children, values)

    def _simple(self, proposals: Proposals, weights: Scores) -> tuple[list[_Simple], Rows, Scores]:
        chart, apply = self.chart, self.chart.masks.apply
        known = chart.values.tolist()
        simple = [_Simple(*leaf, (), apply(*leaf, ())) for leaf in sorted(proposals.leaves)] + [
            _Simple(op, label, (child,), apply(op, label, (known[child],)))
            for op, label, child in sorted(proposals.applied, key=lambda each: (each[2], each))
        ]
        heads = np.array([chart.head_number(each.op, each.label) for each in simple], np.intp)
        if proposals.leaves:
            rows = chart.leaf_rows(heads)
        else:
            rows = chart.rows_under(heads, np.array([each.children[0] for each in simple], np.intp))
        values = np.array([each.value for each in simple], chart.values.dtype)
        own = chart.space.by_coverage[heads, chart.masks.coverages(values)]
        return simple, rows, rows @ weights + weights[own] * ~rows[np.arange(len(rows)), own]

    def _join(self, number: int, left: int, right: int) -> tuple[str, Label, tuple[int, ...], int]:
        op, values = JOINS[number], self.chart.values
        value = self.chart.masks.apply(op, (), (int(values[left]), int(values[right])))
        return op, (), (*self._operands[op].stands_for(left), right), value

    def _inner_rows(self, joins: Indices, left: Indices, right: Indices, simple: Rows) -> Rows:
        rows = np.empty((len(joins), simple.shape[1]), bool)
        rows[joins < 0] = simple[left[joins < 0]]
        for number, op in enumerate(JOINS):
            if (these := joins == number).any():
                rows[these] = self._operands[op].inner_rows(left[these], right[these])
        return rows

    def _described(self, form: Form, children: tuple[int, ...], value: int) -> Kept:
        members = value.bit_count()
        if form.op == "union":
            is_loose = any(self._kept[entry].is_loose for entry in children)
        else:
            is_loose = form.op == "a" and members > 1
        return Kept(form.complexity, form.op, members, is_loose, CARD in children)


def _whole(weights: Weights) -> Scores:
    """The weights as whole numbers, small enough for every sum of them to be exact.

    Ties are then true ties, whatever order a machine adds in.
    """
    _, exponent = np.frexp(np.abs(weights).sum())
    return np.asarray(np.rint(np.ldexp(weights, 22 - exponent)), np.float32)


def _best(candidates: Indices, scores: Scores, number: int) -> list[list[int]]:
    """The best columns, best first. Ties go to simple forms, then to parts kept earlier."""
    if len(scores) > number:
        near = np.flatnonzero(scores >= np.partition(scores, -number)[-number])
        candidates, scores = candidates[:, near], scores[near]
    join, left, right = candidates
    order = np.lexsort(((left + right << 16 | left) << 3 | join + 1, join >= 0, -scores))
    return list(candidates[:, order[:number]].T.tolist())
