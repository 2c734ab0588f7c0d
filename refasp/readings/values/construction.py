"""A referring form that is built and not searched for, so it comes at once but may be long.

It is a greedy cover: a disjunction of conjunctions of the values at hand, in some sort that has
those connectives. If the values are too weak, operators are applied to a description of each
object, one level deeper in each round.
"""

from collections.abc import Iterator
from math import inf

import numpy as np

from refasp.core.logic.forms import Form
from refasp.readings.values.bank import Bank
from refasp.readings.values.connectives import Connectives, Described, paths
from refasp.readings.values.grammar import ShortestRules
from refasp.readings.values.row_sets import RowSet, distinct
from refasp.readings.values.rows import (
    Bounds,
    Indices,
    Rows,
    is_subset,
    sizes,
    transposed,
    unpacked,
)
from refasp.readings.values.rules import FormCategory
from refasp.readings.values.work import CALL_WORK
from refasp.support.jobs import check_clock
from refasp.support.limits import MAX_DEPTH

# Descriptions repeat their parts, so they can double in size with each round.
_LARGEST = 20_000
# Values are taken from the bank until there are this many words of them.
_BANKED_WORDS = 2**14
_MOST_WORDS = 2**23
_MOST_FORMS = 2 * 10**5
_NEW_PER_CLASS = 32


class OverBudgetError(Exception):
    """The construction would take more work than it may."""


def constructed(grammar: ShortestRules, bank: Bank, goal: Bounds, work: float = inf) -> Form | None:
    """None does not mean that no form refers."""
    constructions = _constructions(grammar, bank, goal)
    return _first(each.build(_BANKED_WORDS, MAX_DEPTH, work) for each in constructions)


def covered(grammar: ShortestRules, bank: Bank, goal: Bounds, words: int) -> Form | None:
    """A form from the bank's own values, of which it takes about this many words."""
    return _first(each.build(words, 0, inf) for each in _constructions(grammar, bank, goal))


def _constructions(grammar: ShortestRules, bank: Bank, goal: Bounds) -> Iterator["_Construction"]:
    space = grammar.root.space
    sorts = [x for x in grammar.sorts.values() if x in grammar.categories and x.space is space]
    # The sort with the most rules is the likeliest to have the connectives.
    for sort in sorted(sorts, key=lambda each: -len(each.rules)):
        yield _Construction(grammar, bank, sort, goal)


def _first(forms: Iterator[Form | None]) -> Form | None:
    return next((form for form in forms if form and is_shallow(form)), None)


class _Construction:
    def __init__(
        self, grammar: ShortestRules, bank: Bank, sort: FormCategory, goal: Bounds
    ) -> None:
        self._space = sort.space
        self._bank = bank
        self._sort = sort
        self._goal = goal
        self._own = Connectives(grammar, sort)
        self._root = Connectives(grammar, grammar.root)
        self._loops = list(paths(sort, sort))
        self._exits = [()] if sort is grammar.root else list(paths(sort, grammar.root))
        # The values at hand, each with a form or its place in the bank, and that form's complexity.
        self._values = RowSet(self._space.words)
        self._forms: list[Form | tuple[int, int]] = []
        self._complexities = np.empty(0, np.intp)
        self._made = 0
        self._work_left = inf

    def build(self, words: int, rounds: int, work: float) -> Form | None:
        self._work_left = work
        if not self._exits:
            return None
        self._take_from_bank(words)
        while not (forms := list(self._whole_forms())) and rounds and self._deepen():
            rounds -= 1
        return min(forms, default=None)

    def _take_from_bank(self, words: int) -> None:
        for size in range(1, self._bank.height(self._sort) + 1):
            rows = self._bank.rows(self._sort, size)
            if len(self._values) and self._values.rows.size + rows.size > words:
                break
            new = self._values.add(rows)
            self._forms += [(size, index) for index in new.tolist()]
            self._complexities = np.append(self._complexities, np.full(len(new), size))
        if self._own.negation and self._complexities.max(initial=0) < 2:
            every = np.arange(len(self._values))
            self._add(self._negated(Described(self._values.rows, self._forms_of(every))))

    def _whole_forms(self) -> Iterator[Form]:
        can_join = self._own.disjunction or self._root.disjunction
        terms = self._cover() if can_join else self._single_term()
        for path in self._exits if terms else ():
            assert terms
            if self._own.disjunction:
                joined = Described(_union(terms.rows), [self._own.disjunction(terms.forms)])
                rows, forms = self._own.along(path, joined)
                yield from forms if self._fits(rows) else ()
            rows, forms = self._own.along(path, terms)
            if self._fits(rows) and (self._root.disjunction or len(forms) == 1):
                yield self._root.disjunction(forms) if self._root.disjunction else forms[0]

    def _fits(self, rows: Rows) -> bool:
        value, goal = _union(rows), self._goal
        return bool(len(rows) and is_subset(goal.low, value)[0] and is_subset(value, goal.high)[0])

    def _cover(self) -> Described | None:
        rows, forms, left = [], [], self._goal.low
        while left.any():
            member = int(unpacked(left)[0].argmax())
            value, form = self._term(self._holding(member), left, self._goal.high)
            if form is None or not is_subset(value, self._goal.high)[0]:
                return None
            rows.append(value)
            forms.append(form)
            left = left & ~value
        if not forms:
            return None
        terms = np.concatenate(rows)
        needed = _needed(terms & self._goal.low)
        return Described(terms[needed], [forms[index] for index in needed])

    def _single_term(self) -> Described | None:
        low, high = self._goal
        value, form = self._term(np.flatnonzero(is_subset(low, self._values.rows)), low, high)
        return Described(value, [form]) if form else None

    def _term(self, candidates: Indices, wanted: Rows, allowed: Rows) -> tuple[Rows, Form | None]:
        """A conjunction that keeps much of what is wanted, and rules out all it can of the rest."""
        check_clock()
        value, chosen = self._space.everything, list[int]()
        rows = self._values.rows.take(candidates, axis=0)
        while len(candidates) and (self._own.conjunction or not chosen):
            excluded = sizes(value & ~allowed & ~rows)
            if chosen and not excluded.any():
                break
            kept = sizes(value & wanted & rows)
            best = int(((excluded + 1e-9) * kept / self._complexities[candidates]).argmax())
            best = best if excluded[best] or not excluded.any() else int(excluded.argmax())
            chosen.append(candidates[best])
            value = value & rows[best]
            candidates, rows = candidates[excluded > 0], rows[excluded > 0]
        if not chosen:
            return value, None
        conjuncts = np.array(chosen)[
            _needed(self._space.everything & ~allowed & ~self._values.rows[chosen])
        ]
        value = np.bitwise_and.reduce(self._values.rows[conjuncts], axis=0, keepdims=True)
        forms = self._forms_of(conjuncts)
        return value, self._own.conjunction(forms) if self._own.conjunction else forms[0]

    def _deepen(self) -> bool:
        """Apply the operators to a description of each object. False if that adds nothing."""
        before, rows, forms = len(self._values), [], []
        if not before or self._values.rows.size > _MOST_WORDS or self._made > _MOST_FORMS:
            return False
        members = distinct(transposed(self._values.rows, self._space.width)).tolist()
        self._work_left -= len(members) * (4 * CALL_WORK + self._values.rows.size // 4)
        if self._work_left < 0:
            raise OverBudgetError
        for member in members:
            alone = np.zeros_like(self._space.everything)
            alone[0, member // 64] = 1 << member % 64
            value, form = self._term(self._holding(member), alone, alone)
            if form and form.complexity < _LARGEST:
                rows.append(value)
                forms.append(form)
        if not forms:
            return False
        described = Described(np.concatenate(rows), forms)
        # A logic that counts can have hundreds of paths, of which the first few may do.
        enough = before + _NEW_PER_CLASS * self._space.width
        for arguments in (described, self._negated(described)):
            for path in self._loops:
                if self._made <= _MOST_FORMS and len(self._values) <= enough:
                    self._add(self._negated(self._add(self._own.along(path, arguments))))
        return len(self._values) > before

    def _negated(self, described: Described) -> Described:
        if self._own.negation is None:
            return Described(described.rows[:0], [])
        return self._own.along((self._own.negation,), described)

    def _add(self, described: Described) -> Described:
        """Keep the values that are new, and return them."""
        check_clock()
        self._made += len(described.forms)
        new = self._values.add(described.rows)
        forms = [described.forms[index] for index in new]
        self._forms += forms
        complexities = np.array([form.complexity for form in forms], np.intp)
        self._complexities = np.append(self._complexities, complexities)
        return Described(described.rows[new], forms)

    def _holding(self, member: int) -> Indices:
        return np.flatnonzero(self._values.rows[:, member // 64] & np.uint64(1 << member % 64))

    def _forms_of(self, numbers: Indices) -> list[Form]:
        forms = []
        for number in numbers:
            form = self._forms[number]
            if not isinstance(form, Form):
                form = self._forms[number] = self._bank.form(self._sort, *form)
            forms.append(form)
        return forms


def _needed(rows: Rows) -> list[int]:
    """Some of the rows, and at least one, with the same union. Earlier ones are dropped first."""
    later = np.bitwise_or.accumulate(rows[::-1], axis=0)[::-1]
    kept, union = [], np.zeros_like(rows[0])
    for index, row in enumerate(rows[:-1]):
        if np.any(row & ~union & ~later[index + 1]):
            kept.append(index)
            union |= row
    return [*kept, len(rows) - 1]


def _union(rows: Rows) -> Rows:
    return np.asarray(np.bitwise_or.reduce(rows, axis=0, keepdims=True))


def is_shallow(form: Form) -> bool:
    """Whether the form is within the depth that the readers of forms take."""
    return form.complexity <= MAX_DEPTH or _depth(form, {}) <= MAX_DEPTH


def _depth(form: Form, known: dict[int, int]) -> int:
    if id(form) not in known:
        known[id(form)] = 1 + max((_depth(child, known) for child in form.children), default=0)
    return known[id(form)]
