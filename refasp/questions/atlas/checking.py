"""Holding an atlas to two other readings of its logic.

The counter has its own partition and formulas, and counts all forms, not just those whose parts
are shortest. So a set's first count there that is not zero gives both of its figures.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace

import numpy as np

from refasp.core.domain.scene import Domain
from refasp.core.logic.syntax import Logic
from refasp.core.problem import Problem
from refasp.questions.atlas.entries import AtlasCheck, AtlasEntry, Survey
from refasp.readings.counter.counter import Counter
from refasp.readings.counter.dense import DenseTables
from refasp.readings.counter.families import Family
from refasp.readings.counter.sparse import OutOfStepsError, SparseTables
from refasp.readings.counter.universe import Universe
from refasp.readings.evaluator.membership import Membership
from refasp.support.limits import MAX_COMPLEXITY, MAX_DENSE_ENTRIES, MAX_SPARSE_STEPS
from refasp.support.names import braces

# Dense tables hold exact integers up to this many entries, and residues past it.
MAX_EXACT_ENTRIES = 2**20
_PRIME = 2**28 - 57
# The steps that sparse tables may take past the last complexity at which there are sets.
_SPARE_STEPS = 10**7


def checked(survey: Survey, problem: Problem, objects: bool) -> AtlasCheck:
    domain, without, logic = problem.domain, problem.without, problem.logic
    entries = [each for each in survey.entries() if each.form]
    counts = _Counts(domain, without, logic, survey, objects)
    faults = (*_form_faults(entries, domain, without, logic), *counts.faults(entries))
    confirmed = None if counts.reach < len(survey.sets) else True
    return AtlasCheck(
        faults, len(entries), counts.reach, counts.modulus, False if faults else confirmed
    )


def _form_faults(
    entries: Iterable[AtlasEntry], domain: Domain, without: frozenset[str], logic: Logic
) -> Iterator[str]:
    # With every object unlabelled, each felicitous form of the root sort refers.
    language = Membership(
        Problem(replace(domain, unlabelled=frozenset(domain.objects)), logic, without)
    )
    evaluator = language.evaluator
    for value, complexity, _, form, *_ in entries:
        assert form
        if form not in language:
            yield f"the form for {braces(value)} is infelicitous, or not of this logic"
        elif (actual := evaluator.value(form, logic.root)) != value:
            yield f"the form for {braces(value)} has the value {braces(actual)}"
        elif (actual_cost := evaluator.signature.canonical(form).complexity) != complexity:
            yield f"the form for {braces(value)} has complexity {actual_cost}, not {complexity}"


class _Counts:
    """The counter's tables, level by level. `reach` says how many have been compared."""

    def __init__(
        self, domain: Domain, without: frozenset[str], logic: Logic, survey: Survey, objects: bool
    ) -> None:
        self._domain = domain
        self._needed = len(survey.sets)
        self._counter = Counter(Problem(domain, logic, without), min(survey.reach, MAX_COMPLEXITY))
        self._universe = universe = self._counter.universe
        # The values in question that have not come yet, unless all values are in question.
        self._watched: set[int] | None = None
        if objects:
            self._watched = {1 << bit for bit, n in enumerate(universe.populations) if n == 1}
        self.reach = 0
        self.modulus: int | None = None

    def faults(self, entries: Iterable[AtlasEntry]) -> Iterator[str]:
        claims: dict[int | None, dict[int, int]] = defaultdict(dict)
        listed: set[int] = set()
        for each in entries:
            value = self._universe.mask(self._universe.structure.numbered(each.value))
            if self._universe.population(value) != len(each.value):
                yield f"{braces(each.value)} parts objects that no form tells apart"
            elif value in listed:
                yield f"{braces(each.value)} is there twice"
            else:
                listed.add(value)
                claims[each.complexity][value] = each.shortest_forms or 0
        earlier: set[int] = set()
        for size, counted in enumerate(self._tables(), 1):
            new = (counted.keys() | claims[size].keys()) - earlier
            new = new if self._watched is None else new & self._watched
            yield from self._disagreements(size, sorted(new), claims[size], counted)
            earlier |= new
            if self._watched is not None:
                self._watched -= new
            self.reach = size

    def _disagreements(
        self, size: int, values: Iterable[int], claimed: dict[int, int], counted: dict[int, int]
    ) -> Iterator[str]:
        for value in values:
            ours, theirs = claimed.get(value, 0), counted.get(value, 0)
            if (ours % self.modulus if self.modulus else ours) != theirs:
                classes = zip(self._domain.objects, self._universe.class_of, strict=True)
                names = braces(name for name, bit in classes if value >> bit & 1)
                yield f"{names} has {ours} forms of complexity {size}, but the counter has {theirs}"

    def _tables(self) -> Iterator[dict[int, int]]:
        levels = self._counter.levels
        if (exact := self._counter.dense_reach(MAX_EXACT_ENTRIES)) >= max(self._needed, 1):
            return _dense(self._universe, levels[:exact], None)
        if (most := self._counter.dense_reach(MAX_DENSE_ENTRIES)) >= max(self._needed // 2, 1):
            self.modulus = _PRIME
            return _dense(self._universe, levels[: min(most, self._needed)], _PRIME)
        return self._sparse(levels)

    def _sparse(self, levels: Iterable[Family | None]) -> Iterator[dict[int, int]]:
        tables = SparseTables(self._universe, MAX_SPARSE_STEPS)
        with suppress(OutOfStepsError):
            for size, level in enumerate(levels, 1):
                if size == self._needed + 1:
                    tables.limit = tables.spent + _SPARE_STEPS
                if level is None:
                    yield {}
                elif self._watched is None:
                    yield tables.between(level, 0, self._universe.everything)
                else:
                    yield {x: count for x in self._watched if (count := tables.count(level, x))}


def _dense(
    universe: Universe, levels: Collection[Family | None], modulus: int | None
) -> Iterator[dict[int, int]]:
    tables = DenseTables(universe, modulus)
    for level in levels:
        counts = tables.table(level) if level else np.empty(0, np.int64)
        counts = counts % modulus if modulus else counts
        values = np.flatnonzero(counts)
        yield dict(zip(values.tolist(), counts[values].tolist(), strict=True))
