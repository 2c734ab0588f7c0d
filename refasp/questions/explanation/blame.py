"""The subforms that put a point on the wrong side."""

from collections.abc import Iterator
from itertools import product

from refasp.core.domain.scene import Point
from refasp.core.logic.forms import Label
from refasp.core.logic.signature import split_label
from refasp.core.logic.syntax import (
    EQUAL,
    Connective,
    Member,
    Operator,
    Quantified,
    Reference,
    Related,
    Variadic,
)
from refasp.core.notation.templates import is_pointwise
from refasp.questions.explanation import parts
from refasp.questions.explanation.parts import Part
from refasp.readings.evaluator.evaluator import Evaluator, Value


def culprits(part: Part, points: Value, evaluator: Evaluator) -> Iterator[tuple[Part, Value]]:
    """The deepest subforms that are enough to decide some of these points, each with those."""
    children = parts.children(part, evaluator)
    decided = decided_by(children, part, points, evaluator)
    if left := points.difference(*decided):
        yield part, left
    for child, its_points in zip(children, decided, strict=True):
        if its_points:
            yield from culprits(child, its_points, evaluator)


def decided_by(
    children: list[Part], part: Part, points: Value, evaluator: Evaluator
) -> list[Value]:
    """For each of a node's children, those of the points whose fate it settles by itself."""
    if not points:
        return [points] * len(children)
    return [points & each for each in _decided(part, children, evaluator)]


def _decided(part: Part, children: list[Part], evaluator: Evaluator) -> list[Value]:
    """For each child, the points whose place in the node's value it settles by itself."""
    everything, operator = evaluator.structure.points(part.arity), part.declaration
    if isinstance(operator, Variadic):
        if operator.operation == "union":
            return [child.value for child in children]
        return [everything - child.value for child in children]
    if not (isinstance(operator, Operator) and _is_local(operator, part.node.label)):
        return [frozenset()] * len(children)
    # Each point is treated by itself, so the values for all and for none give its truth table.
    table = {
        row: evaluator.apply(operator, part.node.label, row)
        for row in product((everything, frozenset()), repeat=len(children))
    }
    is_literal = len(children) == 1 and not children[0].node.children
    if is_literal and table[frozenset(),]:
        return [frozenset()]
    varying = frozenset().union(*table.values()) - frozenset.intersection(*table.values())
    return [
        varying & _settled(table, index, child.value, everything)
        for index, child in enumerate(children)
    ]


def _settled(
    table: dict[tuple[Value, ...], Value], index: int, value: Value, everything: Value
) -> Value:
    settled: set[Point] = set()
    for operand, points in ((everything, value), (frozenset(), everything - value)):
        results = [result for row, result in table.items() if row[index] == operand]
        open_ = frozenset().union(*results) - frozenset.intersection(*results)
        settled |= points - open_
    return frozenset(settled)


def _is_local(operator: Operator, label: Label) -> bool:
    """Whether a point's place in the value depends only on its own place in the arguments."""
    if any(each.arity != len(operator.value.variables) for each in operator.arguments):
        return False
    if all(is_pointwise(operator, index) for index in range(len(operator.arguments))):
        return True
    labels = {each.name: part for each, part in split_label(operator.parameters, label)}
    match operator.value.body:
        case Quantified(
            quantifier,
            y,
            Connective(sign, Related(Reference(name), source, end), Member(_, (term,))),
        ) if (quantifier, sign) in (("exists", "&"), ("forall", "->")):
            is_step = operator.value.variables == (source,) and source != y == end == term
            return is_step and labels[name] == (EQUAL,)
    return False
