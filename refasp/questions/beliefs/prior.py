"""The prior over the felicitous forms of the root sort, up to some complexity.

If no declaration has a weight, each complexity j that has forms gets probability in proportion to
2^-j, which its forms share equally. Otherwise a form's probability is in proportion to the
product of its nodes' weights.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from decimal import localcontext
from fractions import Fraction
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from refasp.core.domain.scene import Point
from refasp.core.logic.forms import Form
from refasp.core.problem import Problem
from refasp.questions.beliefs.logarithms import Logs, log_sum
from refasp.readings.counter.heaviest import Ranking, logarithm
from refasp.readings.counter.sampling import Walk
from refasp.readings.counter.whole import WholeTables, default_bound
from refasp.support.errors import InputError, LimitError
from refasp.support.limits import check_complexity
from refasp.support.wording import option

# The values times the classes of points.
MAX_CELLS = 5 * 10**8


class Prior:
    """`values` has those of its forms, as masks over `classes`, and `logs` their probabilities."""

    def __init__(self, problem: Problem, bound: int | None) -> None:
        self.problem = problem
        self.bound = default_bound(problem) if bound is None else bound
        check_complexity(self.bound)
        kept = (each for each in problem.logic.declarations if each.name not in problem.without)
        self.is_weighted = any(each.weight for each in kept)
        self._whole = WholeTables(problem, self.bound, self.is_weighted)
        self._ranking = Ranking(self._whole.tables)
        self.classes = self._whole.space.blocks
        self._shares = self._shares_of_levels()
        # The simplest come first.
        self.values = list(
            dict.fromkeys(x for totals in self._whole.totals for x in sorted(totals))
        )
        if not self.values:
            cause = (
                f"{problem.logic.name} has no felicitous form up to complexity {self.bound} here"
            )
            raise InputError(cause, f"raise {option('max_complexity')}")
        self._rows = {value: row for row, value in enumerate(self.values)}

    def _shares_of_levels(self) -> dict[int, Fraction]:
        """For each level that has forms, what turns a weight there into a probability."""
        with localcontext(self._whole.context):
            sums = {j: Fraction(sum(x.values())) for j, x in enumerate(self._whole.totals) if x}
        if self.is_weighted:
            return dict.fromkeys(sums, 1 / (sum(sums.values()) or Fraction(1)))
        halves = {level: Fraction(1, 2**level) for level in sums}
        return {level: halves[level] / sum(halves.values()) / sums[level] for level in sums}

    @cached_property
    def logs(self) -> Logs:
        logs: Logs = np.full(len(self.values), -np.inf)
        for level, share in self._shares.items():
            totals = self._whole.totals[level]
            rows = [self._rows[value] for value in totals]
            own = np.array(list(map(logarithm, totals.values()))) + logarithm(share)
            logs[rows] = np.logaddexp(logs[rows], own)
        return logs - log_sum(logs)

    @cached_property
    def members(self) -> NDArray[np.bool_]:
        """A row for each class, and a column for each value."""
        width = len(self.classes)
        if width * len(self.values) > MAX_CELLS:
            cause = f"{len(self.values):,} values over {width:,} classes are too many to hold"
            raise LimitError(cause, f"lower {option('max_complexity')}")
        spelt = b"".join(value.to_bytes(width // 8 + 1, "little") for value in self.values)
        octets = np.frombuffer(spelt, np.uint8).reshape(len(self.values), -1)
        return np.unpackbits(octets.T, axis=0, count=width, bitorder="little").view(np.bool_)

    @cached_property
    def class_of(self) -> dict[Point, int]:
        return {point: bit for bit, points in enumerate(self.classes) for point in points}

    def points(self, row: int) -> frozenset[Point]:
        bits = np.flatnonzero(self.members[:, row]).tolist()
        return frozenset().union(*(self.classes[bit] for bit in bits))

    def row_of(self, points: frozenset[Point]) -> int | None:
        """None if no form up to the bound has this value."""
        bits = {self.class_of[point] for point in points}
        is_whole = sum(len(self.classes[bit]) for bit in bits) == len(points)
        return self._rows.get(sum(1 << bit for bit in bits)) if is_whole else None

    def fitting_rows(self) -> list[int]:
        """The values that fit the target, or all if there is none."""
        domain = self.problem.domain
        labelled = self.class_of.keys() - domain.unlabelled if domain.has_target else set()
        wanted = sum({1 << self.class_of[point] for point in domain.target})
        unwanted = sum({1 << self.class_of[point] for point in labelled - domain.target})
        return [n for n, x in enumerate(self.values) if x & wanted == wanted and not x & unwanted]

    @cached_property
    def counts(self) -> list[int]:
        """The number of forms of each value."""
        whole = WholeTables(self.problem, self.bound, False) if self.is_weighted else self._whole
        return [sum(totals.get(value, 0) for totals in whole.totals) for value in self.values]

    def shortest_form(self, row: int) -> Form:
        """The heaviest of the shortest forms of a value."""
        value, whole = self.values[row], self._whole
        family, totals = next(
            x for x in zip(whole.levels, whole.totals, strict=True) if value in x[1]
        )
        assert family is not None
        with localcontext(whole.context):
            _, (form,) = next(
                self._ranking.merged([self._ranking.option(family, value, totals[value])])
            )
        return form

    def most_probable(self, offsets: Logs) -> Iterator[tuple[float, Form]]:
        """Forms, by the logarithm of their prior plus their value's offset, greatest first."""
        ranking = self._ranking
        with localcontext(self._whole.context):
            options = [
                ranking.option(family, value, total, logarithm(share) + offsets[self._rows[value]])
                for level, share in self._shares.items()
                if (family := self._whole.levels[level])
                for value, total in self._whole.totals[level].items()
                if offsets[self._rows[value]] > -np.inf
            ]
        return ((score, form) for score, (form,) in self._exactly(ranking.merged(options)))

    def draws(self, rows: Iterable[int], seed: int) -> Iterator[Form]:
        """Endless and independent, by the prior of the forms that have one of these values."""
        return self._exactly(self._draws({self.values[row] for row in rows}, seed))

    def _draws(self, values: set[int], seed: int) -> Iterator[Form]:
        cells: dict[int, dict[int, Any]] = defaultdict(dict)
        for level in self._shares:
            for value in sorted(values.intersection(self._whole.totals[level])):
                cells[level][value] = self._whole.totals[level][value]
        levels = {j: self._shares[j] * Fraction(sum(own.values())) for j, own in cells.items()}
        walk = Walk(self._whole.tables, seed)
        while levels:
            level = walk.pick(levels)
            family = self._whole.levels[level]
            assert family is not None
            yield walk.form(family, walk.pick(cells[level]))

    def _exactly(self, items: Iterator[Any]) -> Iterator[Any]:
        """Each item is made in the tables' decimal context, which must not leak to the caller."""
        while True:
            with localcontext(self._whole.context):
                item = next(items, None)
            if item is None:
                return
            yield item
