"""Every way to build the forms that meet a goal, packed by category, complexity and value."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import product
from typing import NamedTuple

import numpy as np

from refasp.core.logic.forms import Form
from refasp.readings.values import rules
from refasp.readings.values.goals import Goals, lifted
from refasp.readings.values.row_sets import distinct
from refasp.readings.values.rows import (
    Bounds,
    Indices,
    Rows,
    as_integers,
    from_integers,
    known,
)
from refasp.readings.values.rules import (
    Branch,
    FormCategory,
    Head,
    Inclusion,
    JoinRule,
    Leaves,
    Rule,
)
from refasp.readings.values.search import GoalSearch
from refasp.support.errors import LimitError
from refasp.support.jobs import check_clock

MAX_DERIVATIONS = 5 * 10**6
MAX_SHORTEST_FORMS = 10**6


class TooManyFormsError(LimitError):
    """The forms are too many to list."""


class Item(NamedTuple):
    """All forms of one category, complexity and value."""

    category: FormCategory
    size: int
    value: int


class DerivationStep(NamedTuple):
    rule: Rule
    head: Head | None
    children: tuple[Item, ...]


class Derivations:
    """`roots` are the items that meet the goals, and `steps` has the ways to build each item.

    The search must be exhaustive.
    """

    def __init__(self, search: GoalSearch, goals: Goals) -> None:
        self._search = search
        self._count = 0
        self._leaves = cache(_heads_by_value)
        values = {value for _, rows in self._values(goals) for value in as_integers(rows)}
        self.roots = [Item(goals.category, goals.size, value) for value in sorted(values)]
        self.steps: dict[Item, set[DerivationStep]] = {}
        self._pending: dict[tuple[FormCategory, int], list[int]] = defaultdict(list)
        for root in self.roots:
            self._want(root)
        while self._pending:
            category, size = max(self._pending, key=lambda key: key[1])
            self._derive(category, size, self._pending.pop((category, size)))

    def forms(self, roots: Sequence[Item] | None = None) -> set[Form]:
        """The forms of these roots, or of all. A form with several derivations is there once."""

        @cache
        def forms_of(item: Item) -> set[Form]:
            forms = set()
            for rule, head, children in self.steps[item]:
                for chosen in product(*map(forms_of, children)):
                    forms.add(rules.built(rule, head, chosen))
                    _check_forms(len(forms))
                check_clock()
            return forms

        forms = set[Form]().union(*map(forms_of, roots or self.roots))
        _check_forms(len(forms))
        return forms

    def _want(self, item: Item) -> None:
        if item not in self.steps:
            self.steps[item] = set()
            self._pending[item.category, item.size].append(item.value)

    def _derive(self, category: FormCategory, size: int, values: list[int]) -> None:
        rows = from_integers(values, category.space.words)
        goals = Goals(category, size, Bounds(rows, rows.copy()))
        for rule in category.rules:
            if isinstance(rule, Leaves):
                heads = self._leaves(rule) if rule.cost == size else {}
                found = (
                    (x, DerivationStep(rule, head, ())) for x in values for head in heads.get(x, ())
                )
            else:
                found = ((values[index], step) for index, step in self._steps(goals, rule))
            for value, step in found:
                self.steps[Item(category, size, value)].add(step)
                for child in step.children:
                    self._want(child)
                self._tally()

    def _steps(self, goals: Goals, rule: Branch) -> Iterator[tuple[int, DerivationStep]]:
        bank = self._search.bank
        for subgoals in self._search.subgoals(goals, rule):
            assert subgoals.context
            for indices, rows in self._values(subgoals):
                context = subgoals.context.at(indices)
                operands = context.operands(bank, known(rows))
                parts = zip(rule.arguments, context.shape, operands.arguments, strict=True)
                children = [[Item(x, size, v) for v in as_integers(y.low)] for x, size, y in parts]
                heads: list[list[Head]] | list[list[None]] = [[None]] * len(indices)
                if not isinstance(rule, Inclusion | JoinRule):
                    heads = rules.permitted_heads(rule, operands)
                for origin, choices, *items in zip(context.origins, heads, *children, strict=True):
                    yield from (
                        (origin, DerivationStep(rule, head, tuple(items))) for head in choices
                    )

    def _values(self, goals: Goals) -> Iterator[tuple[Indices, Rows]]:
        """Goals, and values that meet them. A pair may come more than once."""
        for hits in self._search.hits(goals):
            below, indices, rows = hits.goals, hits.indices, hits.rows
            while below is not goals:
                assert below.context
                indices, rows = lifted(self._search.bank, below, indices, rows)
                kept = distinct(np.column_stack([rows, indices.astype(rows.dtype)]))
                below, indices, rows = below.context.parent, indices[kept], rows[kept]
            yield indices, rows

    def _tally(self) -> None:
        check_clock()
        self._count += 1
        if self._count > MAX_DERIVATIONS:
            cause = f"the forms have more than {MAX_DERIVATIONS:,} steps of derivation"
            raise LimitError(cause, "lower the complexity, or leave out some operators")


def _heads_by_value(leaves: Leaves) -> dict[int, list[Head]]:
    heads = defaultdict(list)
    for value, head in zip(as_integers(leaves.rows), leaves.heads, strict=True):
        heads[value].append(head)
    return heads


def _check_forms(count: int) -> None:
    if count > MAX_SHORTEST_FORMS:
        cause = f"there are over {MAX_SHORTEST_FORMS:,} shortest forms"
        raise TooManyFormsError(cause, "ask for one")
