"""Searching a large table on a sample of its rows, which grows on each counterexample.

Where every operator is pointwise, a form's value on some classes depends on those classes alone.
So whatever refers also fits the sample, with all conditions set aside. If nothing of some
complexity fits the sample, nothing of it refers. On a sample, values are short and far fewer.
"""

from dataclasses import replace
from typing import Any

import numpy as np

from refasp.readings.values.bank import Bank
from refasp.readings.values.gate_properties import restricted
from refasp.readings.values.gates import Constant
from refasp.readings.values.goals import Goals
from refasp.readings.values.grammar import ShortestRules
from refasp.readings.values.operations import Operation
from refasp.readings.values.rows import Bounds, Indices, Rows, RowSpace, columns, unpacked
from refasp.readings.values.rules import (
    Application,
    FormCategory,
    Inclusion,
    JoinRule,
    Leaves,
    Rule,
    is_pointwise,
)
from refasp.readings.values.search import GoalSearch

# A table with fewer classes is searched whole.
MIN_SAMPLED_CLASSES = 256
_FIRST_OF_EACH_KIND = 16


def can_sample(grammar: ShortestRules) -> bool:
    rules = [rule for category in grammar.categories for rule in category.rules]
    return grammar.root.space.width >= MIN_SAMPLED_CLASSES and all(map(_keeps_to_a_sample, rules))


def _keeps_to_a_sample(rule: Rule) -> bool:
    if isinstance(rule, Application):
        return is_pointwise(rule)
    return isinstance(rule, Leaves | Inclusion | JoinRule)


class SampledProblem:
    """The problem on the `kept` classes, with a search and a bank of its own."""

    def __init__(self, grammar: ShortestRules, goal: Bounds, kept: Indices | None = None) -> None:
        self._grammar = grammar
        self._goal = goal
        if kept is None:
            kinds = goal.low, grammar.root.space.everything & ~goal.high
            kept = np.concatenate([_spread(each, _FIRST_OF_EACH_KIND) for each in kinds])
        self._kept = kept
        self._space = RowSpace(len(kept))
        self._categories = {each: FormCategory(self._space) for each in grammar.categories}
        for whole, category in self._categories.items():
            category.rules = list(map(self._restricted, whole.rules))
        self.search = GoalSearch(Bank())

    def goals(self, complexity: int) -> Goals:
        bounds = Bounds(*(columns(each, self._kept) for each in self._goal))
        return Goals(self._categories[self._grammar.root], complexity, bounds)

    def with_some_of(self, counterexamples: Rows) -> "SampledProblem":
        """It grows by a share of its size, so that the rounds are few."""
        more = _spread(counterexamples, 1 + len(self._kept) // 4)
        return SampledProblem(self._grammar, self._goal, np.concatenate([self._kept, more]))

    def _restricted(self, rule: Rule) -> Rule:
        if isinstance(rule, Leaves):
            return replace(rule, rows=columns(rule.rows, self._kept))
        changes: dict[str, Any] = {"arguments": tuple(self._categories[x] for x in rule.arguments)}
        if isinstance(rule, Application):
            value = restricted(rule.operation.value, self._kept)
            changes["operation"] = Operation(self._space, value, Constant(np.ones(1, np.bool_)))
        return replace(rule, **changes)


def _spread(row: Rows, most: int) -> Indices:
    """Some of the classes in a set, evenly spaced."""
    members = np.flatnonzero(unpacked(row)[0])
    return members[:: max(1, len(members) // most)][:most]
