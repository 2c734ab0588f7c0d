"""What can be told of an operator from its formula alone."""

import operator
from collections.abc import Mapping, Sequence
from functools import reduce
from itertools import chain

from .syntax import TRUE, PlainDeclaration, Syntax


def sets_at(formula: Syntax, variables: tuple[int, ...]) -> set[str] | None:
    """If the formula is a truth function of A(x), B(x) and the like: the names of those sets."""
    match formula:
        case "in", name, *terms if tuple(terms) == variables:
            return {name}
        case ("not" | "and" | "iff", *operands):
            parts = [sets_at(each, variables) for each in operands]
            return None if None in parts else set(chain(*filter(None, parts)))
    return None


def pointwise(formula: Syntax, sets: Mapping[str, Sequence[int]], length: int) -> Sequence[int]:
    """The set that such a truth function makes in each case, for all points at once."""
    if formula[0] == "in":
        return sets[formula[1]]
    match formula[0], [pointwise(each, sets, length) for each in formula[1:]]:
        case "not", [operand]:
            return [~a for a in operand]
        case "and", []:
            return [~0] * length
        case "and", operands:
            return reduce(lambda left, right: list(map(operator.and_, left, right)), operands)
        case "iff", [left, right]:
            return [~(a ^ b) for a, b in zip(left, right, strict=True)]
    raise ValueError(formula)


def truth_table(declared: PlainDeclaration) -> dict[tuple[bool, bool], bool] | None:
    """For a truth function of two arguments, with no condition. None for any other operator."""
    used = sets_at(declared.body, tuple(range(declared.arity)))
    if len(declared.arguments) != 2 or declared.condition != TRUE:
        return None
    if used is None or not used <= set(declared.arguments):
        return None
    rows = [(False, False), (False, True), (True, False), (True, True)]
    sets = dict(zip(declared.arguments, ([0, 0, 1, 1], [0, 1, 0, 1]), strict=True))
    results = pointwise(declared.body, sets, len(rows))
    return {row: bool(result & 1) for row, result in zip(rows, results, strict=True)}


def direction(syntax: Syntax, argument: str) -> set[str]:
    """What a formula's set may do as the argument grows: "grows", "shrinks", both or neither."""
    if syntax[:2] == ("in", argument):
        return {"grows"}
    found = set(chain(*(direction(x, argument) for x in syntax if isinstance(x, tuple))))
    if syntax[0] == "not":
        return {"shrinks" if each == "grows" else "grows" for each in found}
    if syntax[0] in ("and", "exists", "closure") or not found:
        return found
    return {"grows", "shrinks"}
