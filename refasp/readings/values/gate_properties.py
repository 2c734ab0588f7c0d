"""What can be read off a circuit without running it."""

from collections.abc import Sequence
from typing import assert_never

from refasp.readings.values.gates import (
    Composition,
    Conjunction,
    Constant,
    Elsewhere,
    Equivalence,
    Existence,
    Gate,
    Input,
    LineSelection,
    Negation,
    Paths,
    Residue,
    Term,
    Threshold,
    Witnesses,
)
from refasp.readings.values.rows import Indices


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
        case LineSelection(operand) | Paths(operand) | Elsewhere(operand):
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
        case LineSelection(operand, lines):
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
