"""|Z_j| for each complexity j, by whichever tables suit the domain."""

from contextlib import suppress
from math import log

from refasp.core.problem import Problem
from refasp.readings.counter.grammar import Circuit
from refasp.readings.counter.residues import dense_counts
from refasp.readings.counter.sparse import OutOfStepsError, SparseTables
from refasp.support.errors import LimitError
from refasp.support.limits import MAX_DENSE_ENTRIES, MAX_SPARSE_STEPS
from refasp.support.progress import note
from refasp.support.wording import option

# For each entry that dense tables may have, the array entries that look-up tables may take to make.
_WORK_PER_ENTRY = 500
# What a refusal may spend to find a bound that works: a second or two.
_QUICK_STEPS = 10**7
_QUICK_ENTRIES = 20 * 2**11
# Later levels grow more slowly. On the whole, their rate is seldom less than this share.
_SLOWING = 0.45
_CHEAP_STEPS = 10**6
_CHEAP_ENTRIES = 2**17


class Counter:
    def __init__(self, problem: Problem, bound: int) -> None:
        grammar = Circuit(problem)
        self.universe = grammar.universe
        self._rules = grammar.rules
        # Built in rising order, each family finds its parts ready, and recursion stays shallow.
        self.levels = [
            grammar.forms(problem.logic.root, complexity) for complexity in range(1, bound + 1)
        ]
        # The bits in the widest value, or tuple of values, that dense tables would need.
        self._span = max([self.universe.widest, *(each.span for each in self._rules.functions)])

    def counts(self) -> list[int]:
        """The counts for complexities 1 to the bound."""
        bound, goal = len(self.levels), self.universe.goal
        if goal is None:
            return [0] * bound
        reach = self.dense_reach(MAX_DENSE_ENTRIES)
        if bound > reach:
            return self.sparse_counts("count", reach)[0]
        counts = self._counts_within(min(MAX_SPARSE_STEPS, bound << self._span))
        return counts or dense_counts(self.levels, goal, self._span)

    def cheap_counts(self) -> list[int] | None:
        """The counts if they take a small fraction of a second, or else None."""
        if len(self.levels) <= min(30, self.dense_reach(_CHEAP_ENTRIES)):
            return self.counts()
        return self._counts_within(_CHEAP_STEPS)

    def quick_reach(self) -> int:
        """The greatest bound, up to the counter's own, for which exact tables are soon made."""
        dense = min(self.dense_reach(_QUICK_ENTRIES), len(self.levels))
        if dense == len(self.levels):
            return dense
        return max(dense, len(_SparseRun(self, _QUICK_STEPS).counts))

    def dense_reach(self, entries: int) -> int:
        """The greatest bound for which dense tables stay within this many entries."""
        width, rules = self.universe.widest, self._rules
        work = sum(each.work << each.span for each in rules.functions)
        work += sum(each.work * each.evaluations(1 << width) for each in rules.conditions)
        look_ups = sum(len(each.labels) << each.span for each in rules.functions)
        if work > entries * _WORK_PER_ENTRY or look_ups > entries:
            return 0
        return entries >> self._span

    def sparse_counts(self, verb: str, dense_reach: int) -> tuple[list[int], SparseTables]:
        """The counts and their tables, or else a LimitError that names a bound that works.

        That bound is found with a fixed, small number of steps, so it does not depend on the one
        that was asked for. The full number is spent only if it may be enough.
        """
        search = _SparseRun(self, min(_QUICK_STEPS, MAX_SPARSE_STEPS))
        most = max(dense_reach, len(search.counts))
        if not search.is_done() and search.may_finish_within(MAX_SPARSE_STEPS):
            search.go_on(MAX_SPARSE_STEPS)
        if search.is_done():
            return search.counts, search.tables
        width, bound = self.universe.widest, len(self.levels)
        cause = f"{width} classes are too many to {verb} to complexity {bound}"
        raise LimitError(
            cause,
            f"{option('max_complexity', most)} would work" if most else "use a smaller domain",
        )

    def _counts_within(self, steps: int) -> list[int] | None:
        search = _SparseRun(self, min(_CHEAP_STEPS, steps))
        if steps > _CHEAP_STEPS and not search.is_done() and search.may_finish_within(steps):
            search.go_on(steps)
        return search.counts if search.is_done() else None


class _SparseRun:
    """Counts level by level with sparse tables, for as long as the steps last."""

    def __init__(self, counter: Counter, steps: int) -> None:
        self._levels, self._goal = counter.levels, counter.universe.goal
        self.tables = SparseTables(steps)
        self.counts: list[int] = []
        # The steps that had been spent when each level was done.
        self._spent: list[int] = []
        while not self.is_done() and self._count_next():
            pass

    def is_done(self) -> bool:
        return len(self.counts) == len(self._levels)

    def go_on(self, steps: int) -> None:
        self.tables.limit = steps
        while not self.is_done() and self.may_finish_within(steps):
            if self.tables.spent > _QUICK_STEPS // 2:
                note(f"counting: complexity {len(self.counts) + 1} of {len(self._levels)}")
            if not self._count_next():
                return

    def may_finish_within(self, steps: int) -> bool:
        """False if the steps would run out, even if their growth soon slowed by half."""
        levels_left = len(self._levels) - len(self.counts)
        if len(self._spent) < 3 or not self._spent[-3]:
            return True
        if levels_left == 1 and self._spent[-1] < _CHEAP_STEPS:
            return True  # the first levels grow much faster than later ones
        # Odd and even levels may differ much, so take the kinder of one level and two.
        earlier, previous, last = map(log, self._spent[-3:])
        growth = min(last - previous, (last - earlier) / 2)
        return growth * _SLOWING * (levels_left + 1) <= log(steps) - last

    def _count_next(self) -> bool:
        level = self._levels[len(self.counts)]
        with suppress(OutOfStepsError, RecursionError):
            self.counts.append(self.tables.total(level, self._goal) if level and self._goal else 0)
            self._spent.append(self.tables.spent)
            return True
        return False
