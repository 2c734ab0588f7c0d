"""The exact number of shortest forms of each banked value.

Each part of a shortest form is shortest for its category, so only those parts are counted.
"""

from collections.abc import Sequence
from functools import reduce

import numpy as np

from refasp.readings.values.bank import Bank
from refasp.readings.values.levels import MadeValues
from refasp.readings.values.rows import Indices, as_indices
from refasp.readings.values.rules import (
    Application,
    Branch,
    FormCategory,
    JoinRule,
    Leaves,
    Marking,
    is_unordered,
)
from refasp.readings.values.sources import TupleSource
from refasp.readings.values.transforms import Numbers, Transforms


def tallies(
    bank: Bank, categories: Sequence[FormCategory], bound: int
) -> dict[FormCategory, Numbers]:
    """Python integers for the values up to the bound, by their numbers.

    Each of the categories must come after those that it includes.
    """
    return _Tallies(bank, categories, bound).counts


class _Tallies:
    def __init__(self, bank: Bank, categories: Sequence[FormCategory], bound: int) -> None:
        self._levels = bank.levels
        self._sources = bank.sources
        self._aiming = bank.aiming
        self._transforms = Transforms(bank.sources, self._level)
        self.counts = {each: np.zeros(len(bank.levels(each)), object) for each in categories}
        for size in range(1, bound + 1):
            for category in categories:
                if size in bank.levels(category).ranges:
                    self._count(category, size)
        self._transforms.forget()

    def _level(self, category: FormCategory, size: int) -> Numbers:
        level = self._levels(category).ranges[size]
        return self.counts[category][level.start : level.stop]

    def _count(self, category: FormCategory, size: int) -> None:
        counts = self._level(category, size)
        for rule in category.rules:
            if isinstance(rule, Leaves):
                if rule.cost == size:
                    np.add.at(counts, self._levels(category).places(rule.rows, size)[1], 1)
            elif sources := self._sources.of(rule, size, both_orders=True):
                if is_unordered(rule):
                    made = self._unordered(category, size, sources)
                else:
                    made = self._ordered(category, size, sources, [1] * len(sources))
                counts += made * len(rule.heads) if isinstance(rule, Application) else made

    def _ordered(
        self,
        category: FormCategory,
        size: int,
        sources: Sequence[TupleSource],
        factors: Sequence[int],
    ) -> Numbers:
        """For each value of the level, the tuples of forms that give it, times their factors."""
        levels = self._levels(category)
        if self._transforms.pays(sources):
            sums = self._transforms.sums(sources, factors)
            return sums[as_indices(levels.rows(size))].astype(object)
        made = np.zeros(len(levels.ranges[size]), object)
        for source, factor in zip(sources, factors, strict=True):
            for batch in self._aiming.toward(source, levels.rows(size)):
                hits, places = levels.places(batch.rows, size)
                if len(hits):
                    chosen = [each[hits] for each in batch.children]
                    np.add.at(made, places, factor * self._forms(source.rule, chosen))
        return made

    def _unordered(
        self, category: FormCategory, size: int, sources: Sequence[TupleSource]
    ) -> Numbers:
        """Take each child first in turn, with its weight, and divide by the weight of them all.

        A child weighs its complexity, and what a variadic operator charges for each. Of two equal
        children only one comes first, so those pairs are added again. A shortest form repeats no
        child among three or more, as it could leave the copy out.
        """
        rule = sources[0].rule
        charge = rule.cost if isinstance(rule, JoinRule) else 0
        made = self._ordered(category, size, sources, [each.first + charge for each in sources])
        for source in sources:
            if source.first == source.rest:
                counts = self.counts[rule.arguments[0]]
                doubles = self._doubles(rule, source.first)
                hits, places = self._levels(category).places(doubles.rows, size)
                np.add.at(made, places, (source.first + charge) * counts[doubles.children[0][hits]])
        return made // (sources[0].first + sources[0].rest + 2 * charge)

    def _doubles(self, rule: Branch, size: int) -> MadeValues:
        """The rule over each value of its first argument's level, and that value again."""
        first, second = map(self._levels, rule.arguments)
        level = first.ranges[size]
        numbers = [np.arange(level.start, level.stop), second.values.find(first.rows(size))]
        return self._sources.applied(rule, numbers)

    def _forms(self, rule: Branch, numbers: Sequence[Indices]) -> Numbers:
        """For each tuple of values, the choices of children, and of a mark if there is one."""
        factors = [self.counts[each][at] for each, at in zip(rule.arguments, numbers, strict=True)]
        if isinstance(rule, Marking):
            operands = self._sources.operands(rule, numbers)
            permitted = np.concatenate([operands.truths(each) for each in rule.conditions])
            factors.append(np.count_nonzero(permitted, axis=0).astype(object))
        return reduce(np.multiply, factors)
