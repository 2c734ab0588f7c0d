"""Goals: what a subform must be, for the form around it to refer.

A goal is a pair of bounds: what must hold, and all that may. Every value that would do lies within
them. They are *sufficient* if every value within them would do. Otherwise, as under ∃R, a value
is carried up through the form around it until it meets a goal that is.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import reduce
from typing import Generic, NamedTuple, TypeVar

import numpy as np

from refasp.core.logic.forms import Form
from refasp.readings.values import rules
from refasp.readings.values.bank import Bank
from refasp.readings.values.operations import Operands, Verdicts
from refasp.readings.values.rows import Bounds, Indices, Rows, is_empty, is_subset, known
from refasp.readings.values.rules import Branch, FormCategory, Shape

Parent = TypeVar("Parent")


class HoleContext(NamedTuple, Generic[Parent]):
    """How goals were made from the `parent`'s: by a rule, with all arguments chosen but the hole.

    For each goal, `origins` has the parent's goal, and `siblings` each choice from the bank.
    """

    parent: Parent
    rule: Branch
    shape: Shape
    hole: int
    origins: Indices
    siblings: dict[int, Indices]

    def at(self, indices: Indices) -> HoleContext[Parent]:
        siblings = {position: each[indices] for position, each in self.siblings.items()}
        return self._replace(origins=self.origins[indices], siblings=siblings)

    def operands(self, bank: Bank, filling: Bounds) -> Operands:
        arguments = [filling] * len(self.shape)
        for position, chosen in self.siblings.items():
            rows = bank.rows(self.rule.arguments[position], self.shape[position])
            arguments[position] = known(rows.take(chosen, axis=0))
        return rules.operands(self.rule, arguments)

    def around(self, bank: Bank, row: Rows, form: Form) -> tuple[Rows, Form]:
        """The value and the form that a batch of one makes, with these in its hole."""
        children = [form] * len(self.shape)
        for position, (chosen,) in self.siblings.items():
            category = self.rule.arguments[position]
            children[position] = bank.form(category, self.shape[position], chosen)
        operands = self.operands(bank, known(row))
        values, _ = rules.applied(self.rule, operands)
        return values.low, rules.some_form(self.rule, operands, children)


@dataclass(frozen=True)
class Goals:
    """A batch of goals for forms of one category and complexity."""

    category: FormCategory
    size: int
    bounds: Bounds
    is_sufficient: bool = True
    context: HoleContext[Goals] | None = None

    def __len__(self) -> int:
        return len(self.bounds.low)

    def at(self, indices: Indices) -> Goals:
        context = self.context.at(indices) if self.context else None
        return replace(self, bounds=self.bounds.at(indices), context=context)


def would_do(bank: Bank, goals: Goals, indices: Indices, values: Bounds) -> Verdicts:
    """For each of these goals, whether all values within the bounds would do, or some may."""
    if goals.is_sufficient:
        own = goals.bounds.at(indices)
        surely = is_empty(own.low & ~values.low | values.high & ~own.high)
        if values.is_known:
            return Verdicts(surely, surely)
        return Verdicts(surely, is_empty(own.low & ~values.high | values.low & ~own.high))
    assert goals.context
    context = goals.context.at(indices)
    lifted, felicity = rules.applied(context.rule, context.operands(bank, values))
    surely, maybe = would_do(bank, context.parent, context.origins, lifted)
    if felicity is None:
        return Verdicts(surely, maybe)
    return Verdicts(surely & felicity.surely, maybe & felicity.maybe)


def lifted(bank: Bank, goals: Goals, indices: Indices, rows: Rows) -> tuple[Indices, Rows]:
    """The parent's goals, and the values that they get from these."""
    assert goals.context
    context = goals.context.at(indices)
    values, _ = rules.applied(context.rule, context.operands(bank, known(rows)))
    return context.origins, values.low


def whole_form(bank: Bank, goals: Goals, index: int, row: Rows, form: Form) -> Form:
    """The form around a subform that meets one of the goals, and whose value is the `row`."""
    if goals.context is None:
        return form
    context = goals.context.at(np.array([index]))
    return whole_form(bank, context.parent, context.origins[0], *context.around(bank, row, form))


def consistent(arguments: Sequence[Bounds]) -> Indices:
    """The members of a batch for which each argument can have a value."""
    return np.flatnonzero(reduce(np.logical_and, (is_subset(*each) for each in arguments)))
