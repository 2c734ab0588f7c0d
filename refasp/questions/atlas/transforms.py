"""All pairs of two levels at once, in a narrow domain.

Under the subset-sum transform, the unions of two families of sets are a pointwise product, and
under the Walsh–Hadamard transform so are their symmetric differences. Every truth function that
depends on both its arguments is one of those, up to complements.
"""

from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from refasp.questions.atlas.stock import Source, Stocks, as_indices, is_narrow
from refasp.readings.counter.dense import subset_sums, walsh_hadamard
from refasp.readings.values import gates, rules
from refasp.readings.values.bank import CALL_WORK, row_work
from refasp.readings.values.operations import Operands
from refasp.readings.values.rows import WORD, known
from refasp.readings.values.rules import Application, Branch, Category, Join
from refasp.readings.values.world import World

Numbers: TypeAlias = NDArray[Any]
# The weight of each value of a category's level, as Python integers.
Weights: TypeAlias = Callable[[Category, int], Numbers]

# How many array entries are added in the time of one unit of work.
_ENTRIES_PER_WORK = 16


class Connective(NamedTuple):
    """The union or parity of two sets, after each is XORed with a mask, and XORed with a third.

    Its sums count infelicitous pairs too, if it `has_condition`.
    """

    is_parity: bool
    first_mask: int
    second_mask: int
    outer_mask: int
    has_condition: bool


def _connective(world: World, rule: Branch) -> Connective | None:
    """None unless the domain is narrow, and the rule is such a truth function."""
    is_truth_function = isinstance(rule, Join) or (
        isinstance(rule, Application) and len(rule.arguments) == 2 and rule.operation.is_pointwise
    )
    if not (is_narrow(world) and is_truth_function):
        return None
    has_condition = isinstance(rule, Application) and not gates.is_always(
        rule.operation.condition, True
    )
    everything = (1 << world.width) - 1
    corners = [(0, 0), (0, everything), (everything, 0), (everything, everything)]
    arguments = [known(np.array(each, WORD)[:, None]) for each in zip(*corners, strict=True)]
    (rows, _), _ = rules.applied(rule, Operands(world, arguments, len(corners)))
    outcomes = as_indices(rows).tolist()
    if set(outcomes) != {0, everything}:
        return None
    for corner, outcome in zip(corners, outcomes, strict=True):
        if outcomes.count(outcome) == 1:  # a union is empty in just one corner
            return Connective(False, *corner, outcome, has_condition)
    is_parity = outcomes[0] == outcomes[3]
    return Connective(True, 0, 0, outcomes[0], has_condition) if is_parity else None


class Transforms:
    """Sums over pairs of the products of their `weights`. With none, it counts pairs of values."""

    def __init__(self, stocks: Stocks, weights: Weights | None = None) -> None:
        self.stocks = stocks
        self._weights = weights
        self._width = stocks.world.width
        self.connective = cache(partial(_connective, stocks.world))
        self._spectra: dict[tuple[object, ...], Numbers] = {}

    def forget(self) -> None:
        self._spectra.clear()

    def pays(self, sources: Sequence[Source]) -> bool:
        """Whether these sources of one rule can be transformed, and that is the quicker way."""
        shape = self.connective(sources[0].rule) if sources else None
        if shape is None or shape.has_condition:
            return False
        return self.work(sources) < pairwise_work(self.stocks.world, sources)

    def work(self, sources: Sequence[Source]) -> int:
        entries = (3 * self._width + len(sources)) << self._width
        return 4 * CALL_WORK + entries // _ENTRIES_PER_WORK

    def sums(self, sources: Sequence[Source], factors: Sequence[int]) -> Numbers:
        """For every value, the sum over the pairs that give it. Each source has a factor."""
        rule = sources[0].rule
        shape = self.connective(rule)
        assert shape
        left, right = rule.arguments[0], rule.arguments[-1]
        kind = np.int64 if self._fits_a_word(sources, factors, shape) else object
        total: Numbers = np.zeros(1 << self._width, kind)
        for source, factor in zip(sources, factors, strict=True):
            first = self._spectrum(left, source.first, shape.first_mask, shape.is_parity, kind)
            second = self._spectrum(right, source.rest, shape.second_mask, shape.is_parity, kind)
            product = np.multiply(first, second, dtype=kind)
            total += product if factor == 1 else product * factor
        if shape.is_parity:
            total = walsh_hadamard(total) >> self._width
        else:
            total = subset_sums(total, np.subtract)
        return total[::-1] if shape.outer_mask else total

    def _fits_a_word(
        self, sources: Sequence[Source], factors: Sequence[int], shape: Connective
    ) -> bool:
        """Machine integers are exact modulo 2^64, so only the final sums need fit."""
        if self._weights is None:
            return True
        ceiling = 0
        for (rule, first, rest, _), factor in zip(sources, factors, strict=True):
            lefts = self._weights(rule.arguments[0], first)
            rights = self._weights(rule.arguments[-1], rest)
            # A parity fixes each value's partner, but its sums come scaled by the number of sets.
            partners = rights.max() << self._width if shape.is_parity else rights.sum()
            ceiling += factor * lefts.sum() * partners
        return ceiling < 2**63

    def _spectrum(
        self, category: Category, size: int, mask: int, is_parity: bool, kind: type
    ) -> Numbers:
        key = category, size, mask, is_parity, kind
        if key not in self._spectra:
            table: Numbers = np.zeros(1 << self._width, kind if self._weights else np.int32)
            values = as_indices(self.stocks[category].rows(size)) ^ mask
            table[values] = self._weights(category, size) if self._weights else 1
            self._spectra[key] = walsh_hadamard(table) if is_parity else subset_sums(table, np.add)
        return self._spectra[key]


def pairwise_work(world: World, sources: Sequence[Source]) -> int:
    """The work of applying rules to one tuple after another."""
    return sum(CALL_WORK + each.tuples * row_work(world, each.rule) for each in sources)
