"""The values that each category has reached, and the tuples of them that a rule can take."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from refasp.readings.values import rules
from refasp.readings.values.bank import batch_size
from refasp.readings.values.operations import Operands
from refasp.readings.values.rows import WORD, Indices, Rows, RowSet, known
from refasp.readings.values.rules import Application, Branch, Category, Join, Rule
from refasp.readings.values.world import World

# Up to this many classes, an array has an entry for every set.
MAX_NARROW_CLASSES = 20


def is_narrow(world: World) -> bool:
    return world.width <= MAX_NARROW_CLASSES


class _NarrowSet:
    """A `RowSet` for values that can serve as indices."""

    def __init__(self, width: int) -> None:
        self._numbers = np.full(1 << width, -1, np.int32)
        self._store = np.empty((1 << width, 1), WORD)
        self.rows = self._store[:0]

    def add(self, rows: Rows) -> None:
        values = np.sort(as_indices(rows)[self.find(rows) < 0])
        new = values[np.diff(values, prepend=-1) != 0]
        start, stop = len(self.rows), len(self.rows) + len(new)
        self._numbers[new] = np.arange(start, stop)
        self._store[start:stop, 0] = new
        self.rows = self._store[:stop]

    def find(self, rows: Rows) -> Indices:
        return np.asarray(self._numbers.take(as_indices(rows)))


def as_indices(rows: Rows) -> Indices:
    """The values of a narrow domain, as integers."""
    return rows[:, 0].view(np.int64)


class Stock:
    """One category's values, numbered in order of their least complexity.

    `levels` has the numbers for each complexity at which there are any, up to `height`.
    """

    def __init__(self, world: World) -> None:
        self.values = _NarrowSet(world.width) if is_narrow(world) else RowSet(world.words)
        self.levels: dict[int, range] = {}
        self.height = 0
        self._sets = 1 << world.width

    def __len__(self) -> int:
        return len(self.values.rows)

    @property
    def is_full(self) -> bool:
        return len(self) == self._sets

    def rows(self, size: int) -> Rows:
        level = self.levels.get(size, range(0))
        return self.values.rows[level.start : level.stop]

    def places(self, rows: Rows, size: int) -> tuple[Indices, Indices]:
        """Which of the rows are in this level, and where in it."""
        level, numbers = self.levels[size], self.values.find(rows)
        hits = np.flatnonzero((numbers >= level.start) & (numbers < level.stop))
        return hits, numbers[hits] - level.start


class Source(NamedTuple):
    """A rule over the `tuples` whose first member, and the rest, have these complexities."""

    rule: Branch
    first: int
    rest: int
    tuples: int


class Batch(NamedTuple):
    """Felicitous applications: for each argument the numbers of its values, and the outcomes."""

    numbers: list[Indices]
    rows: Rows


class Stocks(dict[Category, Stock]):
    def __init__(self, world: World, categories: Sequence[Category]) -> None:
        super().__init__({each: Stock(world) for each in categories})
        self.world = world
        # These are asked only about complexities below the one being made, which are final.
        self._count = cache(self._count_tuples)
        self._tuples = cache(self._list_tuples)

    def sources(self, rule: Branch, size: int, both_orders: bool = False) -> list[Source]:
        """Unordered arguments have a smallest one first, unless `both_orders` are asked for."""
        sources, budget = [], size - rule.cost
        for first, level in self[rule.arguments[0]].levels.items():
            if is_unordered(rule) and not both_orders and first > budget - first:
                break
            if count := len(level) * self._count(rule.arguments[1:], budget - first):
                sources.append(Source(rule, first, budget - first, count))
        return sources

    def batches(self, source: Source) -> Iterator[Batch]:
        rule = source.rule
        level = self[rule.arguments[0]].levels[source.first]
        rests = self._tuples(rule.arguments[1:], source.rest)
        most = batch_size(self.world, rule)
        for start in range(0, rests.shape[1], most):
            piece = rests[:, start : start + most]
            step = most // piece.shape[1]
            for at in range(0, len(level), step):
                yield self.applied(rule, list(_product(level[at : at + step], piece)))

    def applied(self, rule: Branch, numbers: list[Indices]) -> Batch:
        (rows, _), felicity = rules.applied(rule, self.operands(rule, numbers))
        if felicity is None or felicity.surely.all():
            return Batch(numbers, rows)
        return Batch([each[felicity.surely] for each in numbers], rows[felicity.surely])

    def operands(self, rule: Branch, numbers: Sequence[Indices]) -> Operands:
        pairs = zip(rule.arguments, numbers, strict=True)
        arguments = [known(self[each].values.rows.take(at, axis=0)) for each, at in pairs]
        return Operands(self.world, arguments, len(numbers[0]))

    def _count_tuples(self, arguments: tuple[Category, ...], total: int) -> int:
        if not arguments:
            return 1 if total == 0 else 0
        levels = self[arguments[0]].levels.items()
        return sum(len(x) * self._count(arguments[1:], total - n) for n, x in levels if n <= total)

    def _list_tuples(self, arguments: tuple[Category, ...], total: int) -> Indices:
        """A column for each tuple of values whose complexities have this total."""
        if not arguments:
            return np.empty((0, 1), np.intp)
        pieces = [
            _product(level, self._tuples(arguments[1:], total - size))
            for size, level in self[arguments[0]].levels.items()
            if size <= total and self._count(arguments[1:], total - size)
        ]
        return np.concatenate(pieces, axis=1)


def is_unordered(rule: Rule) -> bool:
    return isinstance(rule, Join) or (isinstance(rule, Application) and rule.is_commutative)


def _product(firsts: range, rests: Indices) -> Indices:
    tuples = np.empty((1 + len(rests), len(firsts), rests.shape[1]), np.intp)
    tuples[0] = np.arange(firsts.start, firsts.stop)[:, None]
    tuples[1:] = rests[:, None, :]
    return tuples.reshape(len(tuples), -1)
