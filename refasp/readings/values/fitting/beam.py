"""Good forms beyond what can be proved, by a beam search over small changes.

For each complexity, the few forms with the fewest errors are kept. A form is changed at any one
place: its subform is replaced by a value from the bank, conjoined or disjoined with one, or cut
down to a part of itself. When no kept form is left to change, the beam is made twice as wide.
"""

from bisect import insort
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache, partial
from itertools import chain
from math import inf
from typing import NamedTuple

import numpy as np

from refasp.core.logic.forms import Form
from refasp.readings.values.bank import Bank
from refasp.readings.values.connectives import Connectives
from refasp.readings.values.construction import is_shallow
from refasp.readings.values.fitting.labels import ClassLabels, Scores
from refasp.readings.values.fitting.places import SubformPlace, SubformPlaces
from refasp.readings.values.fitting.search import Scored
from refasp.readings.values.grammar import ShortestRules
from refasp.readings.values.row_sets import distinct
from refasp.readings.values.rows import Indices, Rows, packed
from refasp.readings.values.rules import FormCategory
from refasp.readings.values.work import CALL_WORK
from refasp.support.jobs import check_clock

MAX_WIDTH = 64
# Forms with more nodes than this are not changed, as each change would take too long.
MAX_CHANGED_COMPLEXITY = 400
# A pool has the first levels of a sort, as far as these allow.
_POOL_LEVELS = 6
_POOL_BANK_WORK = 2 * 10**7
_POOL_VALUES = 2**15
_POOL_BITS = 2**23
# Under an operator that is not pointwise every value is carried up, so fewer are tried.
_CARRIED_WORDS = 2**10
_MOST_OF_A_LEVEL = 4


class _Pool(NamedTuple):
    """Banked values by their numbers, simplest first, and where each complexity begins and ends."""

    numbers: Indices
    levels: dict[int, slice]


class _Change(NamedTuple):
    errors: int
    # It is an estimate, as the new form may be flattened.
    complexity: int
    form: Callable[[], Form]


class FormBeam:
    """It keeps no form above the `bound`, nor above one that has `enough` errors or fewer."""

    def __init__(
        self, grammar: ShortestRules, bank: Bank, labels: ClassLabels, bound: float, enough: int
    ) -> None:
        self._root = grammar.root
        self._bank = bank
        self._labels = labels
        self._bound = bound
        self._enough = enough
        self._places = SubformPlaces(grammar, labels)
        self._connectives = cache(partial(Connectives, grammar))
        self._pool = cache(self._made_pool)
        self._pool_bits = cache(lambda sort: labels.bits(self._rows(sort, self._pool(sort, True))))
        self._kept: dict[int, list[Scored]] = defaultdict(list)
        # The least complexity that has been seen for each way of labelling the classes.
        self._least: dict[bytes, int] = {}
        self._width = 1
        self._work = 0

    @property
    def work(self) -> int:
        return self._work + self._places.work

    def front(self) -> list[Scored]:
        """The kept forms that make fewer errors than every simpler one."""
        front: list[Scored] = []
        for _, kept in sorted(self._kept.items()):
            if kept and (not front or kept[0].errors < front[-1].errors):
                front.append(kept[0])
        return front

    def offer(self, form: Form) -> None:
        """Keep the form, if it is felicitous and among the best of its complexity."""
        self._work += CALL_WORK
        is_allowed = form.complexity <= self._bound and is_shallow(form)
        row = self._places.value(form, self._root) if is_allowed else None
        if row is None:
            return
        key, errors = self._labels.flags(row).tobytes(), int(self._labels.errors(row)[0])
        if form.complexity < self._least.get(key, inf):
            self._least[key] = form.complexity
            insort(self._kept[form.complexity], Scored(form, errors), key=lambda each: each.errors)
            del self._kept[form.complexity][MAX_WIDTH:]
            self._bound = min(self._bound, form.complexity if errors <= self._enough else inf)

    def steps(self) -> Iterator[None]:
        """Change one form in each step, until the widest beam is exhausted."""
        pool = self._pool(self._root, True)
        errors = self._labels.errors(self._rows(self._root, pool))
        while self._width <= MAX_WIDTH:
            for level in pool.levels.values():
                best = pool.numbers[level][errors[level].argsort(kind="stable")[: self._width]]
                for form in self._bank.forms(self._root, best):
                    self.offer(form)
            changed: set[Form] = set()
            while scored := self._next(changed):
                changed.add(scored.form)
                self._change(scored)
                yield
            self._width *= 2

    def _next(self, changed: set[Form]) -> Scored | None:
        """The forms of the front come first, so that it soon reaches far. Then the simplest."""
        beam = (each for _, kept in sorted(self._kept.items()) for each in kept[: self._width])
        largest = min(self._bound, MAX_CHANGED_COMPLEXITY)
        candidates = chain(self.front(), beam)
        return next(
            (x for x in candidates if x.form.complexity <= largest and x.form not in changed), None
        )

    def _change(self, scored: Scored) -> None:
        """A change must make the form simpler, or else better."""
        whole = scored.form.complexity
        places = list(self._places.of(scored.form))
        changes = [each for place in places for each in self._changes(place, whole)]
        for errors, complexity, form in sorted(changes, key=lambda each: each[:2]):
            if (errors < scored.errors or complexity < whole) and errors < self._bar(complexity):
                self.offer(form())

    def _bar(self, complexity: int) -> float:
        """A form of this complexity must have fewer errors, to be in the beam."""
        if complexity > self._bound:
            return 0
        kept = self._kept.get(complexity, ())
        return kept[self._width - 1].errors if len(kept) >= self._width else inf

    # ---- Changes ----

    def _changes(self, place: SubformPlace, whole: int) -> Iterator[_Change]:
        check_clock()
        rest = whole - place.form.complexity
        for part, errors in self._places.parts(place):
            yield _Change(errors, rest + part.complexity, partial(place.rebuilt, part))
        connectives, pool = self._connectives(place.sort), self._pool(place.sort, not place.steps)
        joiners = [_instead, connectives.conjunction, connectives.disjunction]
        for join, scores in zip(joiners, self._scores(place, pool), strict=True):
            if join:
                # What the change keeps of the subform, and adds to it, beside the new value.
                kept = join([place.form] * 2).complexity - place.form.complexity
                for size, number, errors in self._best_of_each_level(pool, scores):
                    form = partial(self._joined, place, join, number)
                    yield _Change(errors, rest + kept + size, form)

    def _scores(self, place: SubformPlace, pool: _Pool) -> Scores:
        """The errors with each value in place of the subform, conjoined with it, and disjoined."""
        self._work += 6 * CALL_WORK + len(pool.numbers) * self._labels.width // 100
        if place.steps:
            return self._places.carried_scores(place, lambda: self._rows(place.sort, pool))
        held = place.costs * self._labels.bits(place.row)[0]
        added = np.stack([place.costs, held]) @ self._pool_bits(place.sort).T
        instead, conjoined = place.base + added
        return np.stack([instead, conjoined, place.base + held.sum() + instead - conjoined])

    def _best_of_each_level(self, pool: _Pool, scores: Scores) -> Iterator[tuple[int, int, int]]:
        for size, level in pool.levels.items():
            errors = scores[level]
            for _ in range(min(self._width, _MOST_OF_A_LEVEL, len(errors))):
                best = errors.argmin()
                yield size, pool.numbers[level.start + best], int(errors[best])
                errors[best] = inf

    def _joined(self, place: SubformPlace, join: Callable[[list[Form]], Form], number: int) -> Form:
        (other,) = self._bank.forms(place.sort, np.array([number]))
        return place.rebuilt(join([place.form, other]))

    # ---- Pools ----

    def _made_pool(self, sort: FormCategory, is_pointwise: bool) -> _Pool:
        """At a pointwise place, values that differ only on unlabelled classes are one."""
        levels, before = self._bank.levels(sort), self._bank.work
        most = _CARRIED_WORDS // sort.space.words
        if is_pointwise:
            most = min(_POOL_VALUES, _POOL_BITS // max(1, self._labels.width))
        count = 0
        for size in range(1, _POOL_LEVELS + 1):
            if not self._bank.affords(sort, size, before + _POOL_BANK_WORK):
                break
            if count and count + len(levels.rows(size)) > most:
                break
            count += len(levels.rows(size))
        self._work += self._bank.work - before
        numbers = np.arange(count)
        if is_pointwise and self._labels.width:
            numbers = distinct(packed(self._labels.flags(levels.values.rows[:count])))
        ends = {size: numbers.searchsorted([x.start, x.stop]) for size, x in levels.ranges.items()}
        return _Pool(numbers, {size: slice(*x) for size, x in ends.items() if x[0] < x[1]})

    def _rows(self, sort: FormCategory, pool: _Pool) -> Rows:
        return self._bank.levels(sort).values.rows[pool.numbers]


def _instead(forms: list[Form]) -> Form:
    return forms[-1]
