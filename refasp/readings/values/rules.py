"""Rules that build the forms of a category from smaller ones."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias, assert_never

import numpy as np

from refasp.core.logic.forms import Form, Label, made
from refasp.core.logic.syntax import Mark, Operator, Variadic
from refasp.readings.values.gates import Gate, is_always
from refasp.readings.values.operations import Operands, Operation, Verdicts
from refasp.readings.values.rows import Bounds, Rows, RowSpace

# The complexity of each of a rule's arguments.
Shape: TypeAlias = tuple[int, ...]


@dataclass(eq=False)
class FormCategory:
    """The forms of a sort, or those that may fill some place in a variadic operator."""

    space: RowSpace
    rules: list[Rule] = field(default_factory=list, repr=False)

    def reachable(
        self, through: Callable[[FormCategory], bool] = lambda _: True
    ) -> list[FormCategory]:
        """This category, and all that its forms are made from, by way of those that pass."""
        reached = [self]
        for category in filter(through, reached):
            arguments = dict.fromkeys(each for rule in category.rules for each in rule.arguments)
            reached += [each for each in arguments if each not in reached]
        return reached


class Head(NamedTuple):
    declaration: Operator | Mark
    label: Label

    def __hash__(self) -> int:
        return hash((self.declaration.name, self.label))  # a whole declaration is slow to hash


@dataclass(eq=False)
class Leaves:
    """The forms with no children, and the value of each."""

    heads: list[Head]
    rows: Rows
    cost: int
    arguments: tuple[()] = ()


@dataclass(eq=False)
class Inclusion:
    """The forms of another category. If they are the children of a `variadic`, it may cost."""

    arguments: tuple[FormCategory]
    cost: int = 0
    variadic: Variadic | None = None


@dataclass(eq=False)
class JoinRule:
    """A smallest child of a variadic operator, and one or more others.

    The operator is *plain* if a child that does nothing can always be left out.
    """

    arguments: tuple[FormCategory, FormCategory]
    cost: int
    variadic: Variadic
    is_plain: bool = False


@dataclass(eq=False)
class Application:
    """Any of the `heads`, which all mean the same, over its arguments."""

    arguments: tuple[FormCategory, ...]
    cost: int
    operation: Operation
    heads: list[Head]
    is_commutative: bool = False


@dataclass(eq=False)
class Marking:
    """A variadic operator over its children and any one of the `heads` whose condition holds.

    Between them, the `conditions` have a line for each head.
    """

    arguments: tuple[FormCategory]
    cost: int
    operation: Operation
    heads: list[Head]
    conditions: list[Gate]
    variadic: Variadic


Branch: TypeAlias = Inclusion | JoinRule | Application | Marking
Rule: TypeAlias = Leaves | Branch


def is_unordered(rule: Rule) -> bool:
    return isinstance(rule, JoinRule) or (isinstance(rule, Application) and rule.is_commutative)


def is_pointwise(rule: Application) -> bool:
    """Whether the arguments lie in the value's space, and each bit depends on theirs alone."""
    operation = rule.operation
    return operation.is_pointwise and all(x.space is operation.space for x in rule.arguments)


def has_condition(rule: Branch) -> bool:
    return isinstance(rule, Application | Marking) and not is_always(rule.operation.condition, True)


def operands(rule: Branch, arguments: Sequence[Bounds]) -> Operands:
    return Operands([each.space for each in rule.arguments], arguments)


def shapes(rule: Branch, size: int) -> Iterator[Shape]:
    """The ways to share out a complexity. Unordered arguments have the smaller one first."""
    budget = size - rule.cost
    if is_unordered(rule):
        return ((first, budget - first) for first in range(1, budget // 2 + 1))
    return _compositions(budget, len(rule.arguments))


def ascending_shapes(rule: Branch, size: int, above: tuple[Branch, Shape] | None) -> list[Shape]:
    """Where the rule goes on with the children of the join `above`, their sizes ascend."""
    least = 1
    if above and isinstance(above[0], JoinRule) and isinstance(rule, JoinRule):
        least = above[1][0] if above[0].variadic is rule.variadic else 1
    return [shape for shape in shapes(rule, size) if shape[0] >= least]


def hole(shape: Shape) -> int:
    """The argument that is searched for, while the others come from the bank: the last largest."""
    return max(position for position, size in enumerate(shape) if size == max(shape))


def applied(rule: Branch, operands: Operands) -> tuple[Bounds, Verdicts | None]:
    """The values that the rule makes, and their felicity if it has a condition."""
    match rule:
        case Inclusion():
            return operands.arguments[0], None
        case JoinRule(variadic=variadic):
            combine = np.bitwise_or if variadic.operation == "union" else np.bitwise_and
            first, rest = operands.arguments
            low = combine(first.low, rest.low)
            is_known = first.is_known and rest.is_known
            return Bounds(low, low if is_known else combine(first.high, rest.high)), None
        case Application() | Marking():
            return rule.operation.applied(operands)
    assert_never(rule)


def permitted_heads(rule: Application | Marking, operands: Operands) -> list[list[Head]]:
    """For each member of a batch that the rule applies to, the heads that it may have."""
    if isinstance(rule, Application):
        return [rule.heads] * operands.count
    heads: list[list[Head]] = [[] for _ in range(operands.count)]
    truths = np.concatenate([operands.truths(each) for each in rule.conditions])
    for line, member in np.argwhere(truths).tolist():
        heads[member].append(rule.heads[line])
    return heads


def built(rule: Rule, head: Head | None, children: Sequence[Form]) -> Form:
    match rule:
        case Inclusion():
            return children[0]
        case JoinRule():
            return made(rule.variadic, children)
        case Leaves() | Application():
            assert head
            return made(head.declaration, children, head.label)
        case Marking():
            assert head
            return made(rule.variadic, [made(head.declaration, (), head.label), *children])
    assert_never(rule)


def some_form(rule: Branch, operands: Operands, children: Sequence[Form]) -> Form:
    """A form over these children, whose values are a batch of one."""
    if isinstance(rule, Inclusion | JoinRule):
        return built(rule, None, children)
    return built(rule, permitted_heads(rule, operands)[0][0], children)


def _compositions(total: int, parts: int) -> Iterator[Shape]:
    if parts == 1:
        yield from [(total,)] if total > 0 else []
        return
    for first in range(1, total - parts + 2):
        yield from ((first, *rest) for rest in _compositions(total - first, parts - 1))
