"""All pairs of two levels at once, in a narrow space.

Under the subset-sum transform, the unions of two families of sets are a pointwise product, and
under the Walsh–Hadamard transform so are their symmetric differences. Every truth function that
depends on both its arguments is one of those, up to complements.

The counter has these transforms too. They are written again here, because it checks the atlas.
"""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from refasp.readings.values import rules
from refasp.readings.values.rows import WORD, as_indices, known
from refasp.readings.values.rules import Application, Branch, FormCategory, JoinRule, is_pointwise
from refasp.readings.values.sources import TupleSource, TupleSources
from refasp.readings.values.work import CALL_WORK, row_work
from refasp.support.jobs import check_clock

Numbers: TypeAlias = NDArray[Any]
# The weight of each value of a category's level, as Python integers.
Weights: TypeAlias = Callable[[FormCategory, int], Numbers]

# How many array entries are added in the time of one unit of work.
_ENTRIES_PER_WORK = 16


class TruthFunction(NamedTuple):
    """The union or parity of two sets, after each is XORed with a mask, and XORed with a third.

    Its sums count infelicitous pairs too, if it `has_condition`.
    """

    is_parity: bool
    first_mask: int
    second_mask: int
    outer_mask: int
    has_condition: bool


def _truth_function(rule: Branch) -> TruthFunction | None:
    """None unless the rule is such a function, within one narrow space."""
    space = rule.arguments[0].space
    is_binary = isinstance(rule, Application) and len(rule.arguments) == 2 and is_pointwise(rule)
    if not space.is_narrow or not (is_binary or isinstance(rule, JoinRule)):
        return None
    has_condition = rules.has_condition(rule)
    everything = (1 << space.width) - 1
    corners = [(0, 0), (0, everything), (everything, 0), (everything, everything)]
    arguments = [known(np.array(each, WORD)[:, None]) for each in zip(*corners, strict=True)]
    (rows, _), _ = rules.applied(rule, rules.operands(rule, arguments))
    outcomes = as_indices(rows).tolist()
    if set(outcomes) != {0, everything}:
        return None
    for corner, outcome in zip(corners, outcomes, strict=True):
        if outcomes.count(outcome) == 1:  # a union is empty in just one corner
            return TruthFunction(False, *corner, outcome, has_condition)
    is_parity = outcomes[0] == outcomes[3]
    return TruthFunction(True, 0, 0, outcomes[0], has_condition) if is_parity else None


class Transforms:
    """Sums over pairs of the products of their `weights`. With none, it counts pairs of values."""

    def __init__(self, sources: TupleSources, weights: Weights | None = None) -> None:
        self.sources = sources
        self._weights = weights
        self.truth_function = cache(_truth_function)
        self._spectrum = cache(self._transformed_level)

    def forget(self) -> None:
        """Free the transformed levels, which are made again if they are needed."""
        self._spectrum.cache_clear()

    def pays(self, sources: Sequence[TupleSource]) -> bool:
        """Whether these sources of one rule can be transformed, and that is the quicker way."""
        function = self.truth_function(sources[0].rule) if sources else None
        if function is None or function.has_condition:
            return False
        return self.work(sources) < pairwise_work(sources)

    def work(self, sources: Sequence[TupleSource]) -> int:
        width = sources[0].rule.arguments[0].space.width
        return 4 * CALL_WORK + ((3 * width + len(sources)) << width) // _ENTRIES_PER_WORK

    def sums(self, sources: Sequence[TupleSource], factors: Sequence[int]) -> Numbers:
        """For every value, the sum over the pairs that give it. Each source has a factor."""
        function = self.truth_function(sources[0].rule)
        assert function
        is_parity, first_mask, second_mask, outer_mask, _ = function
        left, right = sources[0].rule.arguments[0], sources[0].rule.arguments[-1]
        kind = np.int64 if self._fits_a_word(sources, factors, is_parity) else object
        total: Numbers = np.zeros(1 << left.space.width, kind)
        for source, factor in zip(sources, factors, strict=True):
            check_clock()
            first = self._spectrum(left, source.first, first_mask, is_parity, kind)
            second = self._spectrum(right, source.rest, second_mask, is_parity, kind)
            product = np.multiply(first, second, dtype=kind)
            total += product if factor == 1 else product * factor
        if is_parity:
            total = _along_every_bit(total, _sum_and_difference) >> left.space.width
        else:
            total = _along_every_bit(total, _subtract_subset)
        return total[::-1] if outer_mask else total

    def _fits_a_word(
        self, sources: Sequence[TupleSource], factors: Sequence[int], is_parity: bool
    ) -> bool:
        """Machine integers are exact modulo 2^64, so only the final sums need fit."""
        if self._weights is None:
            return True
        ceiling = 0
        for (rule, first, rest, _), factor in zip(sources, factors, strict=True):
            lefts = self._weights(rule.arguments[0], first)
            rights = self._weights(rule.arguments[-1], rest)
            # A parity fixes each value's partner, but its sums come scaled by the number of sets.
            partners = rights.max() << rule.arguments[0].space.width if is_parity else rights.sum()
            ceiling += factor * lefts.sum() * partners
        return ceiling < 2**63

    def _transformed_level(
        self, category: FormCategory, size: int, mask: int, is_parity: bool, kind: type
    ) -> Numbers:
        table: Numbers = np.zeros(1 << category.space.width, kind if self._weights else np.int32)
        values = as_indices(self.sources.levels(category).rows(size)) ^ mask
        table[values] = self._weights(category, size) if self._weights else 1
        return _along_every_bit(table, _sum_and_difference if is_parity else _add_subset)


def pairwise_work(sources: Sequence[TupleSource]) -> int:
    """The work of applying rules to one tuple after another."""
    return sum(CALL_WORK + each.tuples * row_work(each.rule) for each in sources)


def _along_every_bit(table: Numbers, step: Callable[[Numbers, Numbers], None]) -> Numbers:
    """Apply the step, for each bit, to the entries that lack the bit and those that have it.

    numpy is quick on long runs of entries. So the high half of the bits is taken, and then the
    table is transposed to make the other half high. A second transposition restores it.
    """
    width = len(table).bit_length() - 1
    for bits in (width // 2, width - width // 2):
        for bit in range(bits):
            step(*table.reshape(1 << bit, 2, -1).swapaxes(0, 1))
        table = table.reshape(1 << bits, -1).T.ravel()
    return table


def _add_subset(lacking: Numbers, having: Numbers) -> None:
    having += lacking


def _subtract_subset(lacking: Numbers, having: Numbers) -> None:
    having -= lacking


def _sum_and_difference(lacking: Numbers, having: Numbers) -> None:
    difference = lacking - having
    lacking += having
    having[...] = difference
