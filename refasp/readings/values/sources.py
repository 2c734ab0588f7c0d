"""The tuples of banked values that a rule can take, and what it makes of them."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from refasp.readings.values import rules
from refasp.readings.values.levels import Levels, MadeValues
from refasp.readings.values.operations import Operands
from refasp.readings.values.rows import Indices, known
from refasp.readings.values.rules import Branch, FormCategory, Inclusion, JoinRule, Rule
from refasp.readings.values.work import batch_size
from refasp.support.jobs import check_clock


class TupleSource(NamedTuple):
    """A rule over the `tuples` whose first member, and the rest, have these complexities."""

    rule: Branch
    first: int
    rest: int
    tuples: int


class TupleSources:
    """Answers are remembered, so the levels that they are made from must be complete."""

    def __init__(self, levels: Callable[[FormCategory], Levels]) -> None:
        self.levels = levels
        self._count = cache(self._count_tuples)
        self._tuples = cache(self._list_tuples)
        self._unflattened = cache(self._list_unflattened)

    def of(self, rule: Branch, size: int, both_orders: bool = False) -> list[TupleSource]:
        """Unordered arguments have a smallest one first, unless `both_orders` are asked for."""
        sources, budget = [], size - rule.cost
        largest = budget // 2 if rules.is_unordered(rule) and not both_orders else budget
        for first in self.levels(rule.arguments[0]).ranges:
            if first > largest:
                break
            rests = self._count(rule.arguments[1:], budget - first)
            if count := rests and rests * len(self.first_children(rule, first)):
                sources.append(TupleSource(rule, first, budget - first, count))
        return sources

    def first_children(self, rule: Branch, size: int) -> Indices:
        """The numbers of the values of one level that a rule need try as its first argument."""
        if isinstance(rule, JoinRule) and rule.is_plain:
            return self._unflattened(rule, size)
        return _numbers(self.levels(rule.arguments[0]).ranges[size])

    def batches(self, alike: Sequence[TupleSource]) -> Iterator[MadeValues]:
        """The sources take the same tuples. Each gets a batch in turn, so that they share work."""
        rule, first, rest, _ = alike[0]
        firsts, rests = self.first_children(rule, first), self._tuples(rule.arguments[1:], rest)
        most = min(batch_size(each.rule) for each in alike)
        step = max(1, most // rests.shape[1])
        for at in range(0, len(firsts), step):
            for start in range(0, rests.shape[1], most):
                children = list(_product(firsts[at : at + step], rests[:, start : start + most]))
                operands = self.operands(rule, children)
                yield from (_felicitous(each.rule, children, operands) for each in alike)

    def applied(self, rule: Branch, children: list[Indices]) -> MadeValues:
        return _felicitous(rule, children, self.operands(rule, children))

    def operands(self, rule: Branch, children: Sequence[Indices]) -> Operands:
        pairs = zip(rule.arguments, children, strict=True)
        rows = (self.levels(each).values.rows.take(numbers, axis=0) for each, numbers in pairs)
        return rules.operands(rule, list(map(known, rows)))

    def _list_unflattened(self, join: JoinRule, size: int) -> Indices:
        """A value whose form has the same plain operator would be flattened into its children."""
        category = join.arguments[0]
        levels = self.levels(category)
        numbers = _numbers(levels.ranges[size])
        is_flattened = np.array([_has_head_of(each, join) for each in category.rules])
        return numbers.compress(~is_flattened[levels.rules[numbers]])

    def _count_tuples(self, arguments: tuple[FormCategory, ...], total: int) -> int:
        if not arguments:
            return 1 if total == 0 else 0
        levels = self.levels(arguments[0]).ranges.items()
        return sum(len(x) * self._count(arguments[1:], total - n) for n, x in levels if n <= total)

    def _list_tuples(self, arguments: tuple[FormCategory, ...], total: int) -> Indices:
        """A column for each tuple of values whose complexities have this total."""
        if not arguments:
            return np.empty((0, 1), np.intp)
        pieces = [
            _product(_numbers(level), self._tuples(arguments[1:], total - size))
            for size, level in self.levels(arguments[0]).ranges.items()
            if size <= total and self._count(arguments[1:], total - size)
        ]
        return np.concatenate(pieces, axis=1)


def _felicitous(rule: Branch, children: list[Indices], operands: Operands) -> MadeValues:
    check_clock()
    (rows, _), felicity = rules.applied(rule, operands)
    if felicity is None or felicity.surely.all():
        return MadeValues(rule, children, rows)
    return MadeValues(rule, [each[felicity.surely] for each in children], rows[felicity.surely])


def _has_head_of(rule: Rule, join: JoinRule) -> bool:
    return isinstance(rule, JoinRule | Inclusion) and rule.variadic is join.variadic


def _numbers(level: range) -> Indices:
    return np.arange(level.start, level.stop)


def _product(firsts: Indices, rests: Indices) -> Indices:
    tuples = np.empty((1 + len(rests), len(firsts), rests.shape[1]), np.intp)
    tuples[0] = firsts[:, None]
    tuples[1:] = rests[:, None, :]
    return tuples.reshape(len(tuples), -1)
