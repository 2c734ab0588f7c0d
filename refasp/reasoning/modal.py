"""The value of a form as a formula of multi-modal logic, in negation normal form.

`object` and `card` are true, a determiner or `equal` is its argument, ∪ is ∨, A ∖ B is
A ∧ ¬B, and any other relation is a diamond.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from refasp.logic.forms import EQUAL, Form, Label


class Formula(NamedTuple):
    """`kind` is has, lacks (a property), some, all (along a relation), and, or."""

    kind: str
    label: Label = ()
    parts: tuple[Formula, ...] = ()


TRUE = Formula("and")
FALSE = Formula("or")

_DUALS = {"has": "lacks", "lacks": "has", "some": "all", "all": "some", "and": "or", "or": "and"}


@lru_cache(2**16)
def translate(form: Form) -> Formula:
    return applied(form.op, form.label, [translate(child) for child in form.children])


def applied(op: str, label: Label, parts: list[Formula]) -> Formula:
    """The formula of a node, given those of its children."""
    match op:
        case "object" | "card":
            return TRUE
        case "is":
            return Formula("has", label)
        case "not":
            return negation(parts[0])
        case "and":
            return junction("and", parts)
        case "or" | "union":
            return junction("or", parts)
        case "minus":
            return junction("and", [parts[0], negation(parts[1])])
        case "rel" if label[0] != EQUAL:
            return Formula("some", label, (parts[0],))
    return parts[0]


@lru_cache(2**16)
def negation(formula: Formula) -> Formula:
    return Formula(_DUALS[formula.kind], formula.label, tuple(sorted(map(negation, formula.parts))))


def junction(kind: str, parts: Iterable[Formula]) -> Formula:
    flat = {inner for part in parts for inner in (part.parts if part.kind == kind else (part,))}
    if Formula(_DUALS[kind]) in flat:
        return Formula(_DUALS[kind])
    return flat.pop() if len(flat) == 1 else Formula(kind, (), tuple(sorted(flat)))


def difference(left: Formula, right: Formula) -> Formula:
    """What holds of a counterexample to `left` entailing `right`."""
    return junction("and", [left, negation(right)])


def subformulas(formula: Formula) -> Iterator[Formula]:
    yield formula
    for part in formula.parts:
        yield from subformulas(part)


def is_propositional(formula: Formula) -> bool:
    return all(part.kind not in ("some", "all") for part in subformulas(formula))
