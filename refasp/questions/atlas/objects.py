"""A row for each point: its shortest forms, or why it has none.

The bank answers for as long as it is cheap. In a wide domain that is not long, and the search
from the goal goes on from there, for all the remaining points at once.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property, partial
from math import inf
from typing import NamedTuple

from refasp.core.domain.points import POINT_NOUNS, all_points, point_text, sorted_points
from refasp.core.domain.scene import Point
from refasp.core.problem import Problem
from refasp.questions.atlas import sets
from refasp.questions.atlas.entries import AtlasEntry, NamedSet, Survey, histogram
from refasp.questions.atlas.nameable import NameableSets
from refasp.questions.classes.partition import classes_by_arity
from refasp.questions.listing.tally import Tally
from refasp.questions.shortest import naming
from refasp.questions.stops import limit_text
from refasp.readings.values.bank import Bank
from refasp.readings.values.construction import constructed
from refasp.readings.values.derivations import Derivations, Item, TooManyFormsError
from refasp.readings.values.goals import Goals
from refasp.readings.values.grammar import ShortestRules
from refasp.readings.values.listing import Grower
from refasp.readings.values.rows import Bounds, as_integers, from_integers
from refasp.readings.values.search import GoalSearch
from refasp.readings.values.world import NumberedWorld
from refasp.support import jobs
from refasp.support.errors import LimitError
from refasp.support.limits import MAX_COMPLEXITY
from refasp.support.progress import note

# With so few objects no single step is long, so the search can watch its own clock.
MAX_OBJECTS_IN_PROCESS = 20
_CLOSED = "the operators build no form with this value"
# The number of points to build a form for, times the number of classes.
_CONSTRUCTION_WORK = 2**12
_BANKED_LEVELS = 3


class _Progress(NamedTuple):
    """Some more rows. Each point with a form up to the complexity `reach` now has its own."""

    entries: list[AtlasEntry]
    reach: int
    beyond: Sequence[NamedSet]


def survey_objects(problem: Problem, bound: int | None, seconds: float) -> Survey:
    rows: dict[frozenset[Point], AtlasEntry] = {}
    beyond: list[NamedSet] = []
    reach, stopped = 0, None
    is_small = len(problem.domain.objects) <= MAX_OBJECTS_IN_PROCESS
    try:
        for progress in jobs.stream(partial(_rows, problem, bound), seconds, in_process=is_small):
            rows |= {each.value: each for each in progress.entries}
            beyond += progress.beyond
            reach = progress.reach
    except LimitError as error:
        stopped = limit_text(error)
    unknown = f"unknown: no form up to complexity {reach}" if reach else "unknown"
    values = (frozenset([x]) for x in all_points(problem.domain, problem.domain.target_arity))
    listed = [rows.get(x) or AtlasEntry(x, nameable=None, reason=unknown) for x in values]
    listed.sort(key=lambda each: (each.complexity is None, each.complexity))
    has_more = _any_nameable([each for each in listed if each.form is None])
    sizes = Counter(each.complexity for each in listed if each.complexity)
    counts = histogram(sizes, reach, has_more)
    return Survey(counts, reach, has_more, stopped, listed.__iter__, beyond)


def _any_nameable(entries: list[AtlasEntry]) -> bool | None:
    if any(each.nameable for each in entries):
        return True
    return None if any(each.nameable is None for each in entries) else False


def _rows(problem: Problem, bound: int | None) -> Iterator[_Progress]:
    return _RowSearch(problem, bound).rows()


class _RowSearch:
    def __init__(self, problem: Problem, bound: int | None) -> None:
        self._problem = problem
        self._bound = bound
        self._partitions = classes_by_arity(problem)
        self._world = NumberedWorld(problem, self._partitions)
        self._space = self._world.root_space
        # The points that are alone in their classes and have no row yet, by their values.
        self._pending = {
            1 << place: members
            for place, members in enumerate(self._space.classes)
            if len(members) == 1
        }
        self._search = GoalSearch(Bank(), is_exhaustive=True)
        self._reach = 0
        self._last = bound or MAX_COMPLEXITY

    def rows(self) -> Iterator[_Progress]:
        yield _Progress(list(self._twins()), 0, ())
        # A simulation gives the best reason, but takes long for each point of a wide domain.
        if self._space.is_narrow:
            stages = [self._by_simulation(), self._by_bank()]
        else:
            stages = [self._by_bank(), self._by_search(sets.QUICK_WORK), self._by_simulation()]
        stages.append(self._by_search())
        if self._bound:
            stages.append(self._by_construction())
        for stage in stages:
            yield from stage if self._pending else ()
        if self._pending and self._bound is None:
            raise LimitError(f"the search stops at complexity {MAX_COMPLEXITY}")

    def _twins(self) -> Iterator[AtlasEntry]:
        for members in self._space.classes:
            if len(members) > 1:
                first, second, *_ = points = sorted_points(members)
                for point in points:
                    twin = point_text(second if point == first else first)
                    yield _unnameable(frozenset([point]), f"no form tells it from {twin}")

    def _by_bank(self) -> Iterator[_Progress]:
        nameable = NameableSets(self._world)
        named = nameable.named
        allowance = sets.LOOKAHEAD_WORK if nameable.is_narrow else sets.QUICK_WORK // 4
        goals = from_integers(self._pending, self._space.words)
        while (named.values.find(goals) < 0).any() and not nameable.is_closed:
            if not nameable.grow(allowance):
                break
        self._reach = min(named.height, self._bound or named.height)
        numbers = named.values.find(goals)
        within = sum(len(level) for size, level in named.ranges.items() if size <= self._reach)
        near, far = numbers[(numbers >= 0) & (numbers < within)], numbers[numbers >= within]
        entries = list(nameable.entries(near, *nameable.shortest(near, self._reach)))
        if nameable.is_closed:
            entries += [_unnameable(x, _CLOSED) for x in self._space.values(goals[numbers < 0])]
        yield self._settled(entries, nameable.examples(far))

    def _by_simulation(self) -> Iterator[_Progress]:
        for members in list(self._pending.values()):
            jobs.check_clock()
            if obstacle := naming.simulated(self._aimed_at(members)):
                reason = _CLOSED
                if obstacle.outside is not None:
                    reason = f"every form that includes it includes {point_text(obstacle.outside)}"
                yield self._settled([_unnameable(members, reason)])

    def _by_search(self, most_work: float = inf) -> Iterator[_Progress]:
        search, root = self._search, self._grammar.root
        while self._pending and self._reach < self._last and search.work < most_work:
            size = self._reach + 1
            if search.work > sets.QUICK_WORK:
                noun = POINT_NOUNS[self._problem.domain.target_arity]
                note(f"{noun}s with no form below complexity {size}: {len(self._pending):,}")
            found = Derivations(search, self._goals(size, self._pending))
            entries = [self._derived(found, each) for each in found.roots]
            self._reach = size
            yield self._settled(entries)
            if self._pending and search.bank.close(root, search.allowance):
                named = set(as_integers(search.bank.levels(root).values.rows))
                absent = [members for x, members in self._pending.items() if x not in named]
                yield self._settled([_unnameable(each, _CLOSED) for each in absent])

    def _by_construction(self) -> Iterator[_Progress]:
        """Any form at all shows that a point with none within the bound has one beyond it."""
        grammar, bank = self._grammar, self._search.bank
        for sort in grammar.sorts.values():
            if sort in grammar.categories:
                bank.affords(sort, _BANKED_LEVELS, self._search.allowance)
        for value in list(self._pending)[: max(1, _CONSTRUCTION_WORK // self._space.width)]:
            row = from_integers([value], self._space.words)
            if form := constructed(grammar, bank, Bounds(row, row.copy())):
                yield self._settled([], [NamedSet(self._pending[value], form)])

    def _derived(self, found: Derivations, root: Item) -> AtlasEntry:
        members = self._pending[root.value]
        try:
            forms = found.forms([root])
            return AtlasEntry(members, root.size, len(forms), min(forms))
        except TooManyFormsError:  # a forest counts them, as the counter is kept for checking
            forest = Grower(self._aimed_at(members), self._partitions).grow(root.size)
            form = GoalSearch(self._search.bank).form(self._goals(root.size, [root.value]))
            return AtlasEntry(members, root.size, Tally(forest).total, form)

    @cached_property
    def _grammar(self) -> ShortestRules:
        return ShortestRules(self._world)

    def _goals(self, size: int, values: Iterable[int]) -> Goals:
        rows = from_integers(values, self._space.words)
        return Goals(self._grammar.root, size, Bounds(rows, rows.copy()))

    def _aimed_at(self, members: frozenset[Point]) -> Problem:
        domain = replace(self._problem.domain, target=members, unlabelled=frozenset())
        return replace(self._problem, domain=domain)

    def _settled(self, entries: list[AtlasEntry], beyond: Sequence[NamedSet] = ()) -> _Progress:
        reason = f"its forms lie beyond complexity {self._bound}"
        entries = entries + [AtlasEntry(each.value, reason=reason) for each in beyond]
        for each in entries:
            del self._pending[as_integers(self._space.row(each.value))[0]]
        return _Progress(entries, self._reach, beyond)


def _unnameable(value: frozenset[Point], reason: str) -> AtlasEntry:
    return AtlasEntry(value, nameable=False, reason=reason)
