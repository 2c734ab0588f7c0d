"""The distinct values of each category, by complexity, with a form for each.

The search from the goal looks values up here, and the atlas is this bank written out.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from refasp.core.logic.forms import Form
from refasp.readings.values.aiming import Aiming
from refasp.readings.values.levels import UNTRACED, Levels, MadeValues
from refasp.readings.values.origins import Origins
from refasp.readings.values.rows import WORD, Indices, Rows
from refasp.readings.values.rules import (
    Application,
    Branch,
    FormCategory,
    JoinRule,
    Leaves,
    is_unordered,
)
from refasp.readings.values.sources import TupleSource, TupleSources
from refasp.readings.values.transforms import Transforms
from refasp.readings.values.work import CALL_WORK, row_work, words
from refasp.support.errors import LimitError

MAX_BANK_BYTES = 2**30
MAX_LEVEL_WORK = 2 * 10**10
_COMPARING_WORK = 3
# What is kept for a value beside its words: its hash, its number and its origin.
_INDEX_BYTES = 28
_BATCH_WORDS = 2**19


class TooManyValuesError(LimitError):
    """A level would take too much work or memory."""


class _Plan(NamedTuple):
    """How a level is to be made, the work that this takes, and the most values that can come."""

    leaves: list[Leaves]
    # Sources whose tuples are all tried. Those in one list take the same tuples.
    tried: list[list[TupleSource]]
    aimed: list[TupleSource]
    # For each rule that is applied by a transform, its sources.
    transformed: list[list[TupleSource]]
    work: int
    most_values: int


class Bank:
    """A level has the values that are first reached there; or with `repeats`, all that occur.

    Levels are made when they are asked for. One that would pass a limit is refused.
    """

    def __init__(self, repeats: bool = False) -> None:
        self.work = 0
        self.levels = cache(lambda category: Levels(category, repeats))
        self.sources = TupleSources(self.levels)
        self.transforms = Transforms(self.sources)
        self.aiming = Aiming(self.transforms)
        self._origins = Origins(self.aiming)
        self._plans: dict[FormCategory, _Plan] = {}
        self._abandoned: set[FormCategory] = set()
        self._bytes = 0

    def height(self, category: FormCategory) -> int:
        return self.levels(category).height

    def has(self, category: FormCategory, size: int) -> bool:
        return size <= self.height(category)

    def rows(self, category: FormCategory, size: int) -> Rows:
        self._reach(category, size, None)
        return self.levels(category).rows(size)

    def affords(self, category: FormCategory, size: int, work: int) -> bool:
        """Make levels towards this one while the total `work` allows. True if it is then here."""
        return self._reach(category, size, work)

    def choices(self, rule: Branch, position: int, size: int) -> Indices:
        """The indices, in a level, of the values that an argument needs for some shortest form."""
        category = rule.arguments[position]
        count = len(self.rows(category, size))
        if position or not count:
            return np.arange(count)
        return self.sources.first_children(rule, size) - self.levels(category).ranges[size].start

    def form(self, category: FormCategory, size: int, index: int) -> Form:
        """A form for the value that has this index in its level."""
        return self.forms(category, np.array([self.levels(category).ranges[size][index]]))[0]

    def forms(self, category: FormCategory, numbers: Indices) -> list[Form]:
        """A form for each of the values that have these numbers."""
        return self._origins.forms(category, numbers)

    def is_closed(self, root: FormCategory) -> bool:
        """Whether it is proved that no later level of this category has a value."""
        return not self._open_below(root)

    def close(self, root: FormCategory, work: int) -> bool:
        """Make levels until the category is closed, if the total `work` allows."""
        while still_open := self._open_below(root):
            lowest = min(still_open, key=self.height)
            if not self.affords(lowest, self.height(lowest) + 1, work):
                return False
        return True

    def _open_below(self, root: FormCategory) -> list[FormCategory]:
        """A category that has every set gains none, whatever its arguments may yet gain."""
        categories = root.reachable(through=lambda each: self.levels(each).room > 0)
        return list(filter(self._is_open, categories))

    def _is_open(self, category: FormCategory) -> bool:
        """A gap is not the end: a rule reaches as far as its arguments' last values together.

        Once every category is that high for each of its rules, each rule has been applied to all
        tuples of the values found, and so they are closed under it.
        """
        for rule in category.rules if self.levels(category).room else ():
            ranges = [self.levels(each).ranges for each in rule.arguments]
            if all(ranges) and rule.cost + sum(map(max, ranges)) > self.height(category):
                return True
        return False

    # ---- Making levels ----

    def _reach(self, category: FormCategory, size: int, allowance: int | None) -> bool:
        levels = self.levels(category)
        while levels.height < size:
            if not levels.room:
                levels.finish_level()
                continue
            if category not in self._plans:
                if not all(self._reach(*x, allowance) for x in _needs(category, levels.height + 1)):
                    return False
                self._plans[category] = self._plan(category, levels.height + 1)
            plan = self._plans[category]
            is_too_large = plan.work > MAX_LEVEL_WORK or category in self._abandoned
            if allowance is not None:
                most_bytes = self._bytes + plan.most_values * _bytes_each(category)
                if is_too_large or self.work + plan.work > allowance or most_bytes > MAX_BANK_BYTES:
                    return False
            elif is_too_large:
                raise _too_many(levels.height + 1)
            self.work += plan.work
            self._make_level(category, plan)
            del self._plans[category]
        return True

    def _plan(self, category: FormCategory, size: int) -> _Plan:
        leaves, tried, aimed, transformed = [], [], [], []
        count = 0
        for rule in category.rules:
            if isinstance(rule, Leaves):
                leaves += [rule] if rule.cost == size else []
                continue
            sources = self.sources.of(rule, size)
            count += sum(each.tuples for each in sources)
            if self.transforms.pays(sources):
                transformed.append(sources)
            else:
                aimed += [each for each in sources if self.aiming.can_aim(each)]
                tried += [each for each in sources if not self.aiming.can_aim(each)]
        leaf_count = sum(len(each.heads) for each in leaves)
        work = CALL_WORK * (1 + len(leaves)) + leaf_count * (3 + category.space.words)
        work += _trying_work(tried) + sum(map(self.transforms.work, transformed))
        work += sum(self.aiming.work(each, self._missing(category)) for each in aimed)
        most_values = min(count + leaf_count, self.levels(category).room)
        return _Plan(leaves, _alike(tried), aimed, transformed, work, most_values)

    def _make_level(self, category: FormCategory, plan: _Plan) -> None:
        levels = self.levels(category)
        # A level that is left half made, at any limit, can never be finished.
        self._abandoned.add(category)
        batches, count = [], 0
        for batch in self._candidates(category, plan):
            batches.append(batch)
            count += len(batch.rows)
            # Merging takes time for all that is there, so the batches grow with it.
            if count * category.space.words >= _BATCH_WORDS and count >= len(levels.values) // 8:
                self._bytes += levels.add(batches) * _bytes_each(category)
                batches, count = [], 0
                if self._bytes > MAX_BANK_BYTES:
                    raise _too_many(levels.height + 1)
        if count:
            self._bytes += levels.add(batches) * _bytes_each(category)
        levels.finish_level()
        self._abandoned.remove(category)

    def _candidates(self, category: FormCategory, plan: _Plan) -> Iterator[MadeValues]:
        for leaves in plan.leaves:
            yield MadeValues(leaves, [np.arange(len(leaves.heads))], leaves.rows)
        for alike in plan.tried:
            yield from self.sources.batches(alike)
        for source in plan.aimed:
            yield from self.aiming.toward(source, self._missing(category))
        for sources in plan.transformed:
            values = np.flatnonzero(self.transforms.sums(sources, [1] * len(sources)))
            children = [np.broadcast_to(UNTRACED, len(values))]
            yield MadeValues(sources[0].rule, children, values.astype(WORD)[:, None])

    def _missing(self, category: FormCategory) -> Rows:
        """The sets that a narrow category does not have yet."""
        every = np.arange(1 << category.space.width, dtype=WORD)[:, None]
        return every[self.levels(category).values.find(every) < 0]


def _alike(sources: Sequence[TupleSource]) -> list[list[TupleSource]]:
    groups = defaultdict(list)
    for each in sources:
        taken = each.rule if isinstance(each.rule, JoinRule) else each.rule.arguments
        groups[taken, each.first, each.rest].append(each)
    return list(groups.values())


def _trying_work(sources: Sequence[TupleSource]) -> int:
    work, counted = 0, set()
    for rule, first, rest, tuples in sources:
        each = row_work(rule)
        if isinstance(rule, Application) and rule.operation.counted:
            # Operators that differ only in a number count once, and then just compare.
            key = rule.arguments, first, rest, rule.operation.counted
            each = min(each, _COMPARING_WORK * words(rule)) if key in counted else each
            counted.add(key)
        work += tuples * each + CALL_WORK
    return work


def _needs(category: FormCategory, size: int) -> Iterator[tuple[FormCategory, int]]:
    """The highest level of each argument that this level is made from."""
    for rule in category.rules:
        highest = size - rule.cost - (len(rule.arguments) - 1)
        for position, argument in enumerate(rule.arguments):
            is_smallest = is_unordered(rule) and position == 0
            yield argument, (size - rule.cost) // 2 if is_smallest else highest


def _bytes_each(category: FormCategory) -> int:
    return 8 * category.space.words + _INDEX_BYTES


def _too_many(size: int) -> TooManyValuesError:
    cause = f"the answer is unknown: subforms of complexity {size} have too many values to keep"
    return TooManyValuesError(cause, "leave out some operators or attributes")
