"""|Z_j| for each complexity j, by whichever tables suit the domain."""

from collections.abc import Callable
from contextlib import suppress
from functools import cache
from math import isqrt, log, prod

from refasp.counting.families import Family, Join, Leaves, Mix
from refasp.counting.grammar import Grammar
from refasp.counting.sparse import OutOfStepsError, SparseTables
from refasp.counting.universe import Universe
from refasp.domain.scene import Domain
from refasp.support.errors import LimitError
from refasp.support.limits import MAX_DENSE_ENTRIES, MAX_SPARSE_STEPS

# Up to here, one pass with Python integers beats several with residues.
_NARROW = 8
_CHEAP_STEPS = 10**6
_CHEAP_ENTRIES = 2**17


class Counter:
    def __init__(self, domain: Domain, bound: int, without: frozenset[str]) -> None:
        self.universe = Universe(domain, use_relations="rel" not in without)
        grammar = Grammar(domain, self.universe, without)
        # Built in rising order, each family finds its parts ready, and recursion stays shallow.
        self.levels = [grammar.sets(complexity) for complexity in range(1, bound + 1)]
        self.entries = bound << self.universe.width

    def counts(self) -> list[int]:
        """The counts for complexities 1 to the bound."""
        fits = self.entries <= MAX_DENSE_ENTRIES
        steps = min(MAX_SPARSE_STEPS, self.entries) if fits else MAX_SPARSE_STEPS
        counts = self.sparse_counts(SparseTables(self.universe, steps))
        if len(counts) == len(self.levels):
            return counts
        if fits:
            return self._dense_counts()
        cause = (
            f"{self.universe.width} classes are too many to count to complexity {len(self.levels)}"
        )
        most = max(len(counts), MAX_DENSE_ENTRIES >> self.universe.width)
        raise LimitError(cause, f"-M {most} would work")

    def cheap_counts(self) -> list[int] | None:
        """The counts if they take a small fraction of a second, or else None."""
        if self.entries <= _CHEAP_ENTRIES and len(self.levels) <= 30:
            return self.counts()
        counts = self.sparse_counts(SparseTables(self.universe, _CHEAP_STEPS))
        return counts if len(counts) == len(self.levels) else None

    def sparse_counts(self, tables: SparseTables) -> list[int]:
        """The counts of the first levels: all, unless the tables have too few steps."""
        goal, counts = self.universe.goal, []
        if goal is None:
            return [0] * len(self.levels)
        with suppress(OutOfStepsError, RecursionError):
            for level in self.levels:
                before = tables.spent
                counts.append(tables.count(level, goal))
                if _is_hopeless(before, tables, len(self.levels) - len(counts)):
                    break
        return counts

    def _dense_counts(self) -> list[int]:
        from refasp.counting.dense import MODULUS_BOUND

        if self.universe.width <= _NARROW:
            return self._residues(None)
        ceiling = cache(lambda family: _ceiling(family, ceiling))
        primes = _primes(MODULUS_BOUND, max(map(ceiling, self.levels)))
        residues = zip(*map(self._residues, primes), strict=True)
        return [_chinese_remainder(each, primes) for each in residues]

    def _residues(self, modulus: int | None) -> list[int]:
        from refasp.counting.dense import DenseTables

        tables = DenseTables(self.universe, modulus)
        return [tables.count(level, self.universe.goal or 0) for level in self.levels]


def _is_hopeless(before: int, tables: SparseTables, levels_left: int) -> bool:
    """Whether the steps would run out, even if the last level's growth soon slowed by half."""
    if not before or tables.spent < _CHEAP_STEPS:
        return False
    growth = log(tables.spent / before) * 0.45 * (levels_left + 1)
    return growth > log(tables.limit / tables.spent)


def _ceiling(family: Family, ceiling: Callable[[Family], int]) -> int:
    """An upper bound on the family's size, over all values."""
    match family:
        case Leaves(by_value):
            return sum(map(len, by_value.values()))
        case Mix(terms, divisor):
            return sum(weight * ceiling(term) for weight, term in terms) // divisor
        case Join(left, right):
            return ceiling(left) * ceiling(right)
    return ceiling(family.inner)


def _primes(below: int, ceiling: int) -> list[int]:
    """The greatest primes below a power of two, until their product passes `ceiling`."""
    primes: list[int] = []
    candidate = below - 1
    while not primes or prod(primes) <= ceiling:
        if all(candidate % divisor for divisor in range(3, isqrt(candidate) + 1, 2)):
            primes.append(candidate)
        candidate -= 2
    return primes


def _chinese_remainder(residues: tuple[int, ...], primes: list[int]) -> int:
    product = prod(primes)
    terms = (
        r * (product // p) * pow(product // p, -1, p) for r, p in zip(residues, primes, strict=True)
    )
    return sum(terms) % product
