"""The distinct values of each category, by complexity, with a form for each."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from math import prod
from typing import NamedTuple

import numpy as np

from refasp.core.logic.forms import Form
from refasp.readings.values import rules
from refasp.readings.values.operations import Operands
from refasp.readings.values.rows import Indices, Rows, RowSet, Space, batches, known
from refasp.readings.values.rules import (
    Application,
    Branch,
    Category,
    Inclusion,
    Join,
    Leaves,
    Rule,
    Shape,
)
from refasp.support.errors import LimitError

MAX_BANK_BYTES = 2**30
# Work is counted in units of about 30 ns, and never timed, so that every choice is repeatable.
MAX_LEVEL_WORK = 2 * 10**10
CALL_WORK = 3000
_COMPARING_WORK = 3
# What is kept for a value beside its words: its hash, its number and its origin.
_INDEX_BYTES = 28
_BATCH_WORDS = 2**19


class _Source(NamedTuple):
    rule: Rule
    shape: Shape


class _Candidates(NamedTuple):
    """Values of one source. A place is an index into the product of its arguments' levels."""

    source: int
    places: Indices
    rows: Rows


class Level:
    """The values of one category and complexity."""

    def __init__(self, values: RowSet, sources: list[_Source]) -> None:
        self.sources = sources
        self.origins = np.empty(0, np.int32)
        self.places = np.empty(0, np.intp)
        self._values = values
        self._start = len(values)

    def __len__(self) -> int:
        return len(self.places)

    @property
    def rows(self) -> Rows:
        return self._values.rows[self._start : self._start + len(self)]

    def add(self, batch: Sequence[_Candidates]) -> int:
        """Keep the new values, and say how many they are."""
        new = self._values.add(np.concatenate([each.rows for each in batch]))
        origins = np.repeat([each.source for each in batch], [len(each.rows) for each in batch])
        places = np.concatenate([each.places for each in batch])
        self.origins = np.concatenate([self.origins, origins[new].astype(np.int32)])
        self.places = np.concatenate([self.places, places[new]])
        return len(new)


class Bank:
    """A level has the values that are first reached there; or with `repeats`, all that occur.

    Levels are made when they are asked for. One that would pass a limit raises LimitError.
    """

    def __init__(self, world: Space, repeats: bool = False) -> None:
        self.world = world
        self.work = 0
        self._repeats = repeats
        self._levels: dict[Category, list[Level]] = defaultdict(list)
        self._values: dict[Category, RowSet] = defaultdict(lambda: RowSet(world.words))
        self._prices: dict[tuple[Category, int], tuple[int, int]] = {}
        self._firsts: dict[tuple[Join, int], Indices] = {}
        self._overflowed: set[Category] = set()
        self._count = 0
        self._most = MAX_BANK_BYTES // (8 * world.words + _INDEX_BYTES)

    def has(self, category: Category, size: int) -> bool:
        return size <= len(self._levels[category])

    def level(self, category: Category, size: int) -> Level:
        self._reach(category, size, None)
        return self._levels[category][size - 1]

    def affords(self, category: Category, size: int, work: int) -> bool:
        """Make levels towards this one while the total `work` allows. True if it is then here."""
        return self._reach(category, size, work)

    def form(self, category: Category, size: int, index: int) -> Form:
        """A form for the value that has this index in its level."""
        level = self.level(category, size)
        rule, shape = level.sources[level.origins[index]]
        place = level.places[index : index + 1]
        if isinstance(rule, Leaves):
            return rules.built(rule, rule.heads[place[0]], ())
        chosen = self._chosen(rule, shape, place)
        parts = zip(rule.arguments, shape, chosen, strict=True)
        children = [self.form(each, part, int(at[0])) for each, part, at in parts]
        return rules.some_form(rule, self._operands(rule, shape, chosen), children)

    def first_children(self, rule: Join, size: int) -> Indices:
        """The values of a level that a join need try as its first child.

        One whose form has the same plain operator would be flattened, and its children tried.
        """
        if (rule, size) not in self._firsts:
            level = self.level(rule.arguments[0], size)
            is_kept = [not (rule.is_plain and _has_head_of(x.rule, rule)) for x in level.sources]
            self._firsts[rule, size] = np.flatnonzero(np.array(is_kept, np.bool_)[level.origins])
        return self._firsts[rule, size]

    def is_closed(self, categories: Iterable[Category]) -> bool:
        """Whether no later level of these has a value. Their rules must take only one another."""
        return not any(map(self._is_open, categories))

    def close(self, categories: Sequence[Category], work: int) -> bool:
        """Make levels until the categories are closed, if the total `work` allows."""
        while still_open := [each for each in categories if self._is_open(each)]:
            lowest = min(still_open, key=self.height)
            if not self.affords(lowest, self.height(lowest) + 1, work):
                return False
        return True

    def height(self, category: Category) -> int:
        return len(self._levels[category])

    def _is_open(self, category: Category) -> bool:
        """A gap is not the end: a rule reaches as far as its arguments' last values together."""
        last = {each: self._last(each) for each in self._levels}
        reaches = (x.cost + sum(last.get(y, 0) for y in x.arguments) for x in category.rules)
        return self.height(category) < max(reaches, default=0)

    def _last(self, category: Category) -> int:
        return max(
            (size for size, level in enumerate(self._levels[category], 1) if level), default=0
        )

    # ---- Making levels ----

    def _reach(self, category: Category, size: int, allowance: int | None) -> bool:
        while not self.has(category, size):
            next_size = self.height(category) + 1
            if (category, next_size) not in self._prices:
                if not all(self._reach(*x, allowance) for x in _needs(category, next_size)):
                    return False
                self._prices[category, next_size] = self._price(category, next_size)
            count, price = self._prices[category, next_size]
            is_too_large = price > MAX_LEVEL_WORK or category in self._overflowed
            if allowance is not None:
                if (
                    is_too_large
                    or self.work + price > allowance
                    or self._count + count > self._most
                ):
                    return False
            elif is_too_large:
                raise _too_many(next_size)
            self.work += price
            self._levels[category].append(self._made(category, next_size))
        return True

    def _sources(self, category: Category, size: int) -> Iterator[tuple[_Source, int]]:
        """Each rule and shape that gives candidates, and how many."""
        for rule in category.rules:
            if isinstance(rule, Leaves):
                if rule.cost == size and rule.heads:
                    yield _Source(rule, ()), len(rule.heads)
                continue
            for shape in rules.shapes(rule, size):
                if count := prod(self._extents(rule, shape)):
                    yield _Source(rule, shape), count

    def _price(self, category: Category, size: int) -> tuple[int, int]:
        """The number of candidates, and the work that they take."""
        sources = list(self._sources(category, size))
        work, counted = CALL_WORK, set()
        for (rule, shape), count in sources:
            each = row_work(self.world, rule)
            if isinstance(rule, Application) and rule.operation.counted:
                # Operators that differ only in a number count once, and then just compare.
                key = rule.arguments, shape, rule.operation.counted
                each = min(each, _COMPARING_WORK * self.world.words) if key in counted else each
                counted.add(key)
            work += count * each + CALL_WORK
        return sum(count for _, count in sources), work

    def _made(self, category: Category, size: int) -> Level:
        sources = dict(self._sources(category, size))
        values = RowSet(self.world.words) if self._repeats else self._values[category]
        level, batch, count = Level(values, list(sources)), [], 0
        for candidates in self._candidates(sources):
            batch.append(candidates)
            count += len(candidates.rows)
            # Merging takes time for all that is there, so the batches grow with it.
            if count * self.world.words >= _BATCH_WORDS and count >= len(values) // 8:
                self._count += level.add(batch)
                batch, count = [], 0
                if self._count > self._most:
                    self._overflowed.add(category)
                    raise _too_many(size)
        self._count += level.add(batch) if count else 0
        return level

    def _candidates(self, sources: dict[_Source, int]) -> Iterator[_Candidates]:
        """Rules that take the same arguments get each batch of them in turn."""
        alike: dict[object, list[tuple[int, Branch, Shape, int]]] = defaultdict(list)
        for number, ((rule, shape), count) in enumerate(sources.items()):
            if isinstance(rule, Leaves):
                yield _Candidates(number, np.arange(count), rule.rows)
            else:
                key = rule if isinstance(rule, Join) else rule.arguments
                alike[key, shape].append((number, rule, shape, count))
        for group in alike.values():
            _, first, shape, count = group[0]
            most = min(batch_size(self.world, rule) for _, rule, _, _ in group)
            for places in batches(count, most):
                operands = self._operands(first, shape, self._chosen(first, shape, places))
                for number, rule, _, _ in group:
                    (rows, _), felicity = rules.applied(rule, operands)
                    if felicity is None or felicity.surely.all():
                        yield _Candidates(number, places, rows)
                    else:
                        yield _Candidates(number, places[felicity.surely], rows[felicity.surely])

    def _extents(self, rule: Branch, shape: Shape) -> list[int]:
        extents = [
            len(self._levels[x][part - 1]) for x, part in zip(rule.arguments, shape, strict=True)
        ]
        if isinstance(rule, Join):
            extents[0] = len(self.first_children(rule, shape[0]))
        return extents

    def _chosen(self, rule: Branch, shape: Shape, places: Indices) -> list[Indices]:
        """For each argument, the index in its level of the value at each place."""
        chosen = list(np.unravel_index(places, self._extents(rule, shape)))
        if isinstance(rule, Join):
            chosen[0] = self.first_children(rule, shape[0])[chosen[0]]
        return chosen

    def _operands(self, rule: Branch, shape: Shape, chosen: Sequence[Indices]) -> Operands:
        parts = zip(rule.arguments, shape, chosen, strict=True)
        arguments = [known(self.level(x, part).rows.take(at, axis=0)) for x, part, at in parts]
        return Operands(self.world, arguments, len(chosen[0]))


def row_work(world: Space, rule: Rule) -> int:
    """The work of making one value by the rule."""
    return 3 + world.words + rules.weight(rule) // 128


def batch_size(world: Space, rule: Rule) -> int:
    """How many values to make at a time, so that no array is large."""
    return max(8, min(2**17, 2**24 // max(64 * world.words, rules.weight(rule) // 4)))


def _needs(category: Category, size: int) -> Iterator[tuple[Category, int]]:
    """The highest level of each argument that this level is made from."""
    for rule in category.rules:
        highest = size - rule.cost - (len(rule.arguments) - 1)
        for position, argument in enumerate(rule.arguments):
            is_first_child = isinstance(rule, Join) and position == 0
            yield argument, (size - rule.cost) // 2 if is_first_child else highest


def _has_head_of(rule: Rule, join: Join) -> bool:
    return isinstance(rule, Join | Inclusion) and rule.variadic is join.variadic


def _too_many(size: int) -> LimitError:
    cause = f"the answer is unknown: subforms of complexity {size} have too many values to keep"
    return LimitError(cause, "leave out some operators or attributes")
