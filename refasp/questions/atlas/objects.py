"""A row for each object: its shortest forms, or why it has none.

The table answers for as long as it is cheap. In a wide domain that is not long, and the search
from the goal goes on from there, for all the remaining objects at once.
"""

from collections import Counter as Histogram
from collections.abc import Iterable, Iterator
from copy import copy
from dataclasses import replace
from functools import cached_property
from math import inf
from typing import NamedTuple

from refasp.core.domain.scene import Domain, sorted_names
from refasp.core.logic.syntax import Logic
from refasp.core.problem import Problem
from refasp.questions.atlas import sets
from refasp.questions.atlas.entries import AtlasEntry, Survey, histogram
from refasp.questions.atlas.stock import is_narrow
from refasp.questions.atlas.table import Table
from refasp.questions.classes.partition import classes
from refasp.questions.shortest import naming
from refasp.readings.counter.counter import Counter
from refasp.readings.values.bank import Bank
from refasp.readings.values.construction import constructed
from refasp.readings.values.derivations import Derivations, Item
from refasp.readings.values.goals import Goals
from refasp.readings.values.grammar import Grammar
from refasp.readings.values.rows import Bounds, as_integers, from_integers
from refasp.readings.values.search import Search
from refasp.readings.values.world import World
from refasp.support import deadline
from refasp.support.errors import LimitError
from refasp.support.limits import MAX_COMPLEXITY
from refasp.support.names import shown
from refasp.support.progress import note

_CLOSED = "the operators build no form with this value"
# The number of objects to build a form for, times the number of classes.
_CONSTRUCTION_WORK = 2**12
_BANKED_LEVELS = 3


class _Progress(NamedTuple):
    """Some more rows. Each object with a form up to the complexity `reach` now has its own."""

    entries: list[AtlasEntry]
    reach: int


def survey_objects(problem: Problem, bound: int | None, seconds: float) -> Survey:
    rows: dict[frozenset[str], AtlasEntry] = {}
    reach, stopped = 0, None
    try:
        for progress in deadline.stream(
            _Objects(problem.domain, problem.without, problem.logic, bound).rows, seconds
        ):
            rows |= {each.value: each for each in progress.entries}
            reach = progress.reach
    except LimitError as error:
        cause = error.cause.removeprefix("the answer is unknown: ")
        stopped = f"{cause}; {error.remedy}" if error.remedy else cause
    unknown = f"unknown: no form up to complexity {reach}" if reach else "unknown"
    values = (frozenset([name]) for name in problem.domain.objects)
    listed = [rows.get(x) or AtlasEntry(x, nameable=None, reason=unknown) for x in values]
    listed.sort(key=lambda each: (each.complexity is None, each.complexity))
    has_more = _any_nameable([each for each in listed if each.form is None])
    sizes = Histogram(each.complexity for each in listed if each.complexity)
    counts = histogram(sizes, max([reach, *sizes]), has_more)
    return Survey(counts, reach, has_more, stopped, listed.__iter__)


def _any_nameable(entries: list[AtlasEntry]) -> bool | None:
    if any(each.nameable for each in entries):
        return True
    return None if any(each.nameable is None for each in entries) else False


class _Objects:
    def __init__(
        self, domain: Domain, without: frozenset[str], logic: Logic, bound: int | None
    ) -> None:
        self._domain = domain
        self._without = without
        self._logic = logic
        self._bound = bound
        self._world = World(domain, classes(Problem(domain, logic, without)))
        # The objects that are alone in their classes and have no row yet, by their values.
        self._pending = {
            1 << place: members
            for place, members in enumerate(self._world.classes)
            if len(members) == 1
        }
        self._search = Search(Bank(self._world), is_exhaustive=True)
        self._reach = 0
        self._last = bound or MAX_COMPLEXITY

    def rows(self) -> Iterator[_Progress]:
        yield _Progress(list(self._twins()), 0)
        # A simulation gives the best reason, but takes long for each object of a wide domain.
        if is_narrow(self._world):
            stages = [self._by_simulation(), self._by_table()]
        else:
            stages = [self._by_table(), self._by_search(sets.QUICK_WORK), self._by_simulation()]
        stages.append(self._by_search())
        if self._bound:
            stages.append(self._by_construction())
        for stage in stages:
            for entries in stage if self._pending else ():
                yield _Progress(entries, self._reach)
        if self._pending and self._bound is None:
            raise LimitError(f"the search stops at complexity {MAX_COMPLEXITY}")

    def _twins(self) -> Iterator[AtlasEntry]:
        for members in self._world.classes:
            if len(members) > 1:
                first, second, *_ = names = sorted_names(members)
                for name in names:
                    twin = second if name == first else first
                    yield _unnameable(frozenset([name]), f"no form tells it from {shown(twin)}")

    def _by_table(self) -> Iterator[list[AtlasEntry]]:
        table = Table(self._world, self._without, self._logic)
        allowance = sets.LOOKAHEAD_WORK if table.is_narrow else sets.QUICK_WORK // 4
        goals = from_integers(self._pending, self._world.words)
        while (table.named.values.find(goals) < 0).any() and not table.is_closed:
            if not table.grow(allowance):
                break
        table.transforms.forget()
        self._reach = min(table.height, self._bound or table.height)
        numbers = table.named.values.find(goals)
        within = sum(len(x) for size, x in table.named.levels.items() if size <= self._reach)
        named = numbers[(numbers >= 0) & (numbers < within)]
        entries = list(sets.entries(table, named, *sets.shortest_of(table, named, self._reach)))
        for value, number in zip(as_integers(goals), numbers.tolist(), strict=True):
            if number < 0 and table.is_closed:
                entries.append(_unnameable(self._pending[value], _CLOSED))
            elif number >= within and self._reach == self._bound:
                entries.append(self._beyond(value))
        yield self._settled(entries)

    def _by_simulation(self) -> Iterator[list[AtlasEntry]]:
        for members in list(self._pending.values()):
            if obstacle := naming.simulated(
                Problem(self._aimed_at(members), self._logic, self._without)
            ):
                reason = f"every form that includes it includes {shown(str(obstacle.outside))}"
                yield self._settled([_unnameable(members, reason)])

    def _by_search(self, most_work: float = inf) -> Iterator[list[AtlasEntry]]:
        search, grammar = self._search, self._grammar
        while self._pending and self._reach < self._last and search.work < most_work:
            size = self._reach + 1
            if search.work > sets.QUICK_WORK:
                note(f"objects with no form below complexity {size}: {len(self._pending):,}")
            found = Derivations(search, self._goals(size, self._pending))
            for root in found.roots:
                yield self._settled([self._derived(found, root)])
            self._reach = size
            is_closed = self._pending and search.bank.close(grammar.categories, search.allowance)
            yield self._settled(self._absent() if is_closed else [])

    def _by_construction(self) -> Iterator[list[AtlasEntry]]:
        """Any form at all shows that an object with none within the bound has one beyond it."""
        grammar, bank = self._grammar, self._search.bank
        for sort in grammar.sorts.values():
            if sort in grammar.categories:
                bank.affords(sort, _BANKED_LEVELS, self._search.allowance)
        for value in list(self._pending)[: max(1, _CONSTRUCTION_WORK // self._world.width)]:
            row = from_integers([value], self._world.words)
            if constructed(grammar, bank, Bounds(row, row.copy())):
                yield self._settled([self._beyond(value)])

    def _beyond(self, value: int) -> AtlasEntry:
        reason = f"its forms lie beyond complexity {self._bound}"
        return AtlasEntry(self._pending[value], reason=reason)

    def _derived(self, found: Derivations, root: Item) -> AtlasEntry:
        members, alone = self._pending[root.value], copy(found)
        alone.roots = [root]
        try:
            forms = alone.forms()
            return AtlasEntry(members, root.size, len(forms), min(forms))
        except LimitError:  # they are too many to list
            counter = Counter(
                Problem(self._aimed_at(members), self._logic, self._without), root.size
            )
            form = Search(self._search.bank).form(self._goals(root.size, [root.value]))
            return AtlasEntry(members, root.size, counter.counts()[-1], form)

    def _absent(self) -> list[AtlasEntry]:
        """The pending objects that are no value of the bank, which is closed."""
        bank, root = self._search.bank, self._grammar.root
        levels = (bank.level(root, size).rows for size in range(1, bank.height(root) + 1))
        named = {value for rows in levels for value in as_integers(rows)}
        return [_unnameable(x, _CLOSED) for value, x in self._pending.items() if value not in named]

    @cached_property
    def _grammar(self) -> Grammar:
        return Grammar(self._world, self._without, self._logic)

    def _goals(self, size: int, values: Iterable[int]) -> Goals:
        rows = from_integers(values, self._world.words)
        return Goals(self._grammar.root, size, Bounds(rows, rows.copy()))

    def _aimed_at(self, members: frozenset[str]) -> Domain:
        return replace(self._domain, target=members, unlabelled=frozenset())

    def _settled(self, entries: list[AtlasEntry]) -> list[AtlasEntry]:
        for each in entries:
            del self._pending[as_integers(self._world.row(each.value))[0]]
        return entries


def _unnameable(value: frozenset[str], reason: str) -> AtlasEntry:
    return AtlasEntry(value, nameable=False, reason=reason)
