"""Evaluating one form."""

from __future__ import annotations

import operator
from functools import reduce
from typing import Any

from .errors import InvalidError, require
from .semantics import Case, outcomes
from .setting import Label, Setting
from .syntax import VARIADIC, PlainDeclaration


def evaluated(setting: Setting, tree: list[Any], sort: str) -> tuple[int, int]:
    """The complexity and the value of a tree, which must be canonical and felicitous."""
    name, label, children = parts_of(tree)
    require((sort, name) in setting.operators, f"the sort {sort} has no operator {name}")
    declared = setting.operators[sort, name]
    require(label in setting.labels(declared), f"{name} has a label outside the vocabulary")
    if declared.shape in VARIADIC:
        return evaluated_variadic(setting, declared, children)
    require(len(children) == len(declared.arguments), f"{name} has the wrong number of children")
    below = [evaluated(setting, *pair) for pair in zip(children, declared.child_sorts, strict=True)]
    value = result(setting, declared, label, tuple(value for _, value in below))
    if value is None:
        raise InvalidError(f"the condition of {name} fails")
    return declared.cost + sum(complexity for complexity, _ in below), value


def evaluated_variadic(
    setting: Setting, declared: PlainDeclaration, children: list[Any]
) -> tuple[int, int]:
    name, allowed = declared.name, setting.marks_under(declared)
    marks = [child for child in children if child[0] in allowed]
    is_flat = all(child[0] != name for child in children)
    require(len(children) >= 2 and len(marks) <= 1 and is_flat, f"{name} has the wrong children")
    below = [evaluated(setting, x, declared.child_sorts[0]) for x in children if x not in marks]
    combine = operator.and_ if declared.shape == "intersection" else operator.or_
    value = reduce(combine, (value for _, value in below))
    complexity = declared.cost_per_node + declared.cost_per_child * len(children)
    for mark_name, label, others in map(parts_of, marks):
        mark = allowed[mark_name]
        require(label in setting.labels(mark) and not others, f"{mark_name} is malformed")
        require(
            result(setting, mark, label, (value,)) == value, f"the condition of {mark_name} fails"
        )
        complexity += mark.cost
    return complexity + sum(complexity for complexity, _ in below), value


def result(setting: Setting, declared: PlainDeclaration, label: Label, case: Case) -> int | None:
    """The value in one case, or None if the condition fails."""
    return dict(outcomes(setting, declared, [label], [case])).get(case)


def parts_of(tree: list[Any]) -> tuple[str, Label, list[Any]]:
    """The name, the label and the children of [name, labels…, children…]."""
    label = tuple(part for part in tree[1:] if type(part) in (str, int))
    children = tree[1 + len(label) :]
    require(all(isinstance(each, list) for each in [tree, *children]), "the form is malformed")
    return tree[0], label, children
