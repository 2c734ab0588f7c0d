"""The labels that parameters range over."""

from collections.abc import Mapping
from typing import NamedTuple, assert_never

from refasp.core.logic.forms import Label
from refasp.core.logic.syntax import CONVERSE, EQUAL, Mark, Operator, Parameter
from refasp.readings.counter.structure import NumberedDomain
from refasp.support.errors import LimitError

# The ways to fill the parameters of one operator or mark.
MAX_LABELS = 10**6


class Choice(NamedTuple):
    """A label, and for each parameter the number of what it names. An integer is its own."""

    label: Label
    numbers: tuple[int, ...]


def choices_of(structure: NumberedDomain, declaration: Operator | Mark) -> list[Choice]:
    """Every way to fill the parameters."""
    choices = [Choice((), ())]
    names = [parameter.name for parameter in declaration.parameters]
    for parameter in declaration.parameters:
        if parameter.measure:
            place = names.index(parameter.measure)
            levels = list(map(_as_labels, structure.levels))
            options = [levels[choice.numbers[place]] for choice in choices]
        else:
            options = [range_of(structure, parameter)] * len(choices)
        if sum(map(len, options)) > MAX_LABELS:
            cause = f"{declaration.name} has more than {MAX_LABELS:,} labels in this domain"
            raise LimitError(cause, "narrow its parameters, or leave it out")
        choices = [
            Choice(label + part, (*numbers, number))
            for (label, numbers), own in zip(choices, options, strict=True)
            for part, number in own
        ]
    return choices


def range_of(structure: NumberedDomain, parameter: Parameter) -> list[tuple[Label, int]]:
    """What one parameter may be."""
    match parameter.kind:
        case "property" | "category":
            left_out = structure.measures if parameter.kind == "category" else {}
            return [(key, n) for key, n in structure.properties.items() if key[0] not in left_out]
        case "relation":
            return _as_labels(_relations(structure, parameter))
        case "ternary":
            return _as_labels(structure.ternaries)
        case "attribute":
            return _as_labels(structure.attribute_numbers)
        case "measure":
            return _as_labels(structure.measures)
        case "level":
            raise ValueError("a level has no range apart from its measure")
        case "object":
            return _as_labels(structure.common_names)
        case "integer":
            high = structure.largest if parameter.high is None else parameter.high
            return [((number,), number) for number in range(parameter.low, high + 1)]
    assert_never(parameter.kind)


def _relations(structure: NumberedDomain, parameter: Parameter) -> dict[str, int]:
    forward = {name: number for name, number in structure.relations.items() if name != EQUAL}
    named = {EQUAL: structure.IDENTITY} if parameter.with_equal and structure.has_equal else {}
    named |= forward
    if parameter.with_converse:
        named |= {CONVERSE + name: structure.converse(number) for name, number in forward.items()}
    return named


def _as_labels(numbers: Mapping[str, int]) -> list[tuple[Label, int]]:
    return [((name,), number) for name, number in numbers.items()]
