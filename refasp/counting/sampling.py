"""Exactly uniform draws from Z, by walking the counter's families from the top.

Each choice is made with the exact number of forms behind it, in integers. Multisets are
drawn as Nijenhuis and Wilf do, which is the Euler transform read backwards.
"""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, count
from random import Random
from typing import Protocol

from refasp.counting.counter import Counter
from refasp.counting.families import (
    Built,
    Complement,
    Family,
    Image,
    Join,
    Leaves,
    Member,
    Mix,
    Where,
    either,
)
from refasp.counting.sparse import SparseTables
from refasp.logic.forms import Form
from refasp.support.errors import LimitError
from refasp.support.limits import MAX_SAMPLING_ENTRIES, MAX_SPARSE_STEPS


class Tables(Protocol):
    """Each of the last three gives the values that a part can have, and their weights."""

    def count(self, family: Family, value: int) -> int: ...

    def landmarks(self, image: Image, value: int) -> tuple[Sequence[int], Sequence[int]]: ...

    def lefts(self, join: Join, value: int) -> tuple[Sequence[int], Sequence[int]]: ...

    def rights(self, join: Join, value: int, left: int) -> tuple[Sequence[int], Sequence[int]]: ...


def sample(counter: Counter, seed: int) -> Iterator[Form] | None:
    """Endless independent draws from the forms up to the counter's bound, if there are any."""
    goal, z = counter.universe.goal, either(*counter.levels)
    if goal is None or not (tables := _tables(counter)).count(z, goal):
        return None
    sampler = _Sampler(tables, counter.universe.everything, Random(seed))
    return (sampler.draw(z, goal)[0] for _ in count())


def _tables(counter: Counter) -> Tables:
    tables: Tables
    if counter.entries <= MAX_SAMPLING_ENTRIES:
        from refasp.counting.dense_choices import DenseChoices

        tables = DenseChoices(counter.universe)
        for level in counter.levels:  # in rising order, which keeps the recursion shallow
            tables.count(level, 0)
        return tables
    reached = len(counter.sparse_counts(tables := SparseTables(counter.universe, MAX_SPARSE_STEPS)))
    if reached < len(counter.levels):
        most = max(reached, MAX_SAMPLING_ENTRIES >> counter.universe.width)
        cause = f"{counter.universe.width} classes are too many to sample at this complexity"
        raise LimitError(cause, f"-M {most} would work")
    tables.lift_limit()
    return tables


class _Sampler:
    def __init__(self, tables: Tables, everything: int, random: Random) -> None:
        self._tables = tables
        self._everything = everything
        self._random = random
        self._term_weights = lru_cache(2**16)(self._weigh_terms)

    def draw(self, family: Family, value: int) -> Member:
        """One of the family's members with this value, each with the same chance."""
        # A loop and not a call, where it can be: forms may be 100 deep.
        while isinstance(family, Where | Complement | Mix | Image):
            family, value = self._step(family, value)
        match family:
            case Leaves(by_value):
                return (self._random.choice(by_value[value]),)
            case Built(inner, build):
                return build(self.draw(inner, value), value)
        left = self._pick(*self._tables.lefts(family, value))
        right = self._pick(*self._tables.rights(family, value, left))
        return self.draw(family.left, left) + self.draw(family.right, right)

    def _step(self, family: Where | Complement | Mix | Image, value: int) -> tuple[Family, int]:
        match family:
            case Mix(terms):
                return terms[self._pick(range(len(terms)), self._term_weights(family, value))][
                    1
                ], value
            case Complement(inner):
                return inner, self._everything ^ value
            case Image(inner):
                return inner, self._pick(*self._tables.landmarks(family, value))
        return family.inner, value

    def _weigh_terms(self, mix: Mix, value: int) -> list[int]:
        return [weight * self._tables.count(term, value) for weight, term in mix.terms]

    def _pick(self, options: Sequence[int], weights: Sequence[int]) -> int:
        totals = list(accumulate(weights))
        return options[bisect_right(totals, self._random.randrange(totals[-1]))]
