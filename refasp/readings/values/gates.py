"""Circuits: what a formula becomes once the domain and the label are fixed.

A gate has a *line* for each assignment of objects to the formula's free variables. Its inputs
are the arguments' values, with a line for each class. Constants are folded as gates are made.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeAlias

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
class LineSelection:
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
    | LineSelection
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
    if isinstance(gate, LineSelection):
        return selection(gate.operand, gate.lines[lines], gate.count)
    return LineSelection(gate, lines, count)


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
