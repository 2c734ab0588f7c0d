"""Circuits: what a formula becomes once the domain and the label are fixed.

A gate has a *line* for each assignment of objects to the formula's free variables. Its inputs
are the arguments' values, with a line for each class. Constants are folded as gates are made.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeAlias, assert_never

import numpy as np
from numpy.typing import NDArray

from refasp.readings.values.groups import Groups
from refasp.readings.values.matrices import composed
from refasp.readings.values.rows import WORD, Flags, Indices, Rows, packed

Counts: TypeAlias = NDArray[Any]


@dataclass(frozen=True, eq=False)
class Constant:
    truths: Flags

    @cached_property
    def as_lines(self) -> Rows:
        return -self.truths.astype(WORD)[:, None]

    @cached_property
    def as_row(self) -> Rows:
        return packed(self.truths[None])


@dataclass(frozen=True, eq=False)
class Input:
    position: int


@dataclass(frozen=True, eq=False)
class Negation:
    operand: Gate


@dataclass(frozen=True, eq=False)
class Conjunction:
    left: Gate
    right: Gate


@dataclass(frozen=True, eq=False)
class Equivalence:
    left: Gate
    right: Gate


@dataclass(frozen=True, eq=False)
class Selection:
    """Its line i is the operand's line `lines[i]`, of the `count` that the operand has."""

    operand: Gate
    lines: Indices
    count: int

    @cached_property
    def inverse(self) -> tuple[Indices, Groups]:
        order = self.lines.argsort(kind="stable")
        return order, Groups(self.lines[order], self.count)


@dataclass(frozen=True, eq=False)
class Witnesses:
    """For each line, a group of the body's lines: one for each object that could be a witness."""

    body: Gate
    groups: Groups

    @property
    def most(self) -> Counts:
        return self.groups.sizes


@dataclass(frozen=True, eq=False)
class Existence:
    witnesses: Witnesses


@dataclass(frozen=True, eq=False)
class Elsewhere:
    """The body, with a line for each of `count` objects, holds of one that is *not* a neighbour.

    Each line of the gate has a group of `neighbours`, with no repeats. So it needs only the edges.
    """

    body: Gate
    count: int
    neighbours: Indices
    groups: Groups

    @cached_property
    def converse(self) -> tuple[Indices, Groups]:
        """For each object, the lines whose neighbour it is."""
        order = self.neighbours.argsort(kind="stable")
        return self.groups.owners[order], Groups(self.neighbours[order], self.count)


@dataclass(frozen=True, eq=False)
class Composition:
    """One relation and then another. All three have a line for each pair, as in matrices.py."""

    first: Gate
    second: Gate
    matrices: Sequence[Indices]


@dataclass(frozen=True, eq=False)
class Paths:
    """The transitive closure of a relation. Both have a line for each pair."""

    step: Gate
    matrices: Sequence[Indices]


@dataclass(frozen=True, eq=False)
class Residue:
    """For each line, the sum of the terms and of that line's offset, modulo the `modulus`."""

    terms: tuple[Term, ...]
    offsets: Counts
    modulus: int

    @property
    def most(self) -> Counts:
        return np.full(len(self.offsets), self.modulus - 1, self.offsets.dtype)


@dataclass(frozen=True, eq=False)
class Term:
    """A multiple of a number of witnesses, or of a residue. `lines` selects among its lines."""

    factor: int
    amount: Witnesses | Residue
    lines: Indices | None


@dataclass(frozen=True, eq=False)
class Threshold:
    """The terms add up to at least `least`, which has a line for each of the gate's."""

    terms: tuple[Term, ...]
    least: Counts


Gate: TypeAlias = (
    Constant
    | Input
    | Negation
    | Conjunction
    | Equivalence
    | Selection
    | Existence
    | Elsewhere
    | Composition
    | Paths
    | Threshold
)


def negation(gate: Gate) -> Gate:
    if isinstance(gate, Constant):
        return Constant(~gate.truths)
    return gate.operand if isinstance(gate, Negation) else Negation(gate)


def conjunction(left: Gate, right: Gate) -> Gate:
    if isinstance(left, Constant) and isinstance(right, Constant):
        return Constant(left.truths & right.truths)
    for one, other in ((left, right), (right, left)):
        if is_always(one, True):
            return other
        if is_always(one, False):
            return one
    return Conjunction(left, right)


def disjunction(gates: Sequence[Gate]) -> Gate:
    """Of one or more gates, as a balanced tree."""
    if len(gates) == 1:
        return gates[0]
    left, right = disjunction(gates[: len(gates) // 2]), disjunction(gates[len(gates) // 2 :])
    return negation(conjunction(negation(left), negation(right)))


def equivalence(left: Gate, right: Gate) -> Gate:
    if isinstance(left, Constant) and isinstance(right, Constant):
        return Constant(left.truths == right.truths)
    return Equivalence(left, right)


def selection(gate: Gate, lines: Indices | None, count: int) -> Gate:
    if lines is None or (len(lines) == count and np.array_equal(lines, np.arange(count))):
        return gate
    if isinstance(gate, Constant):
        return Constant(gate.truths[lines])
    if isinstance(gate, Selection):
        return selection(gate.operand, gate.lines[lines], gate.count)
    return Selection(gate, lines, count)


def existence(witnesses: Witnesses) -> Gate:
    body, groups = witnesses.body, witnesses.groups
    if isinstance(body, Constant):
        return Constant(np.bincount(groups.owners[body.truths], minlength=groups.count) > 0)
    return body if np.all(groups.sizes == 1) else Existence(witnesses)


def universality(body: Gate, groups: Groups) -> Gate:
    """For each group, whether the body is true on all its lines."""
    if len(groups.owners) == groups.count == 1:
        return body
    return negation(existence(Witnesses(negation(body), groups)))


def composition(first: Gate, second: Gate, matrices: Sequence[Indices]) -> Gate:
    if isinstance(first, Constant) and isinstance(second, Constant):
        return Constant(composed(first.as_lines, second.as_lines, matrices)[:, 0] != 0)
    return Composition(first, second, matrices)


def elsewhere(body: Gate, count: int, neighbours: Indices, groups: Groups) -> Gate:
    if isinstance(body, Constant):
        near = np.bincount(groups.owners[body.truths[neighbours]], minlength=groups.count)
        return Constant(near < np.count_nonzero(body.truths))
    return Elsewhere(body, count, neighbours, groups)


def on_some_line(gate: Gate, count: int) -> Gate:
    """A gate with one line, from one with `count`."""
    return existence(Witnesses(gate, Groups(np.zeros(count, np.intp), 1)))


def is_always(gate: Gate, truth: bool) -> bool:
    return isinstance(gate, Constant) and bool(np.all(gate.truths == truth))


def is_pointwise(gate: Gate) -> bool:
    """Whether each line depends only on the same line of the inputs."""
    if isinstance(gate, Negation):
        return is_pointwise(gate.operand)
    if isinstance(gate, Conjunction | Equivalence):
        return is_pointwise(gate.left) and is_pointwise(gate.right)
    return isinstance(gate, Constant | Input)


def has_negation(gate: Gate) -> bool:
    """Whether a negation lies above an input. Disjunction and ∀ are made with negations."""
    match gate:
        case Constant() | Input():
            return False
        case Conjunction(left, right) | Composition(left, right):
            return has_negation(left) or has_negation(right)
        case Selection(operand) | Paths(operand) | Elsewhere(operand):
            return has_negation(operand)
        case Existence(witnesses):
            return has_negation(witnesses.body)
        case Threshold(terms):
            return any(
                x.factor < 0 or isinstance(x.amount, Residue) or has_negation(x.amount.body)
                for x in terms
            )
        case Negation() | Equivalence():
            return True
    assert_never(gate)


def restricted(gate: Gate, lines: Indices) -> Gate:
    """A pointwise gate, for inputs that have only these lines."""
    match gate:
        case Constant(truths):
            return Constant(truths[lines])
        case Input():
            return gate
        case Negation(operand):
            return Negation(restricted(operand, lines))
        case Conjunction(left, right) | Equivalence(left, right):
            return type(gate)(restricted(left, lines), restricted(right, lines))
    raise ValueError("the gate is not pointwise")


def counted(gate: Gate) -> frozenset[Witnesses | Residue]:
    """What the gate counts, if that is all of its work that is not pointwise. Else nothing."""
    match gate:
        case Negation(operand):
            return counted(operand)
        case Conjunction(left, right) | Equivalence(left, right):
            parts = [counted(each) for each in (left, right) if not is_pointwise(each)]
            return frozenset().union(*parts) if all(parts) else frozenset()
        case Threshold(terms):
            return frozenset(each.amount for each in terms)
    return frozenset()


def weight(gate: Gate) -> int:
    """About how many bits the gate works through for one value, beyond the value's own."""
    match gate:
        case Negation(operand):
            return weight(operand)
        case Conjunction(left, right) | Equivalence(left, right):
            return max(weight(left), weight(right))
        case Selection(operand, lines):
            return max(weight(operand), len(lines))
        case Existence(witnesses):
            return max(weight(witnesses.body), len(witnesses.groups.owners))
        case Elsewhere(body, count, neighbours, groups):
            return max(weight(body), 16 * (count + len(neighbours) + groups.count))
        case Composition(first, second, matrices):
            return max(weight(first), weight(second), _product_weight(matrices))
        case Paths(step, matrices):
            return max(weight(step), _product_weight(matrices))
        case Threshold(terms, least):
            return _sum_weight(terms, len(least))
        case Constant() | Input():
            return 0
    assert_never(gate)


def _product_weight(matrices: Sequence[Indices]) -> int:
    """Most relations are sparse, so a product visits only a small share of the triples."""
    return sum(each.size * (1 + each.shape[1] // 32) for each in matrices)


def _sum_weight(terms: Sequence[Term], lines: int) -> int:
    inner = 0
    for amount in (each.amount for each in terms):
        if isinstance(amount, Witnesses):
            lines += len(amount.groups.owners)
            inner = max(inner, weight(amount.body))
        else:
            inner = max(inner, _sum_weight(amount.terms, len(amount.offsets)))
    return max(16 * lines, inner)
