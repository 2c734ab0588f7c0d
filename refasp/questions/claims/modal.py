"""Formulas of multi-modal logic, in negation normal form."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from refasp.core.logic.forms import Label


class Formula(NamedTuple):
    """`kind` is has, lacks (a property), some, all (along a relation), and, or."""

    kind: str
    label: Label = ()
    parts: tuple[Formula, ...] = ()


TRUE = Formula("and")
FALSE = Formula("or")
# No name in a domain or a form holds a lone surrogate.
OPAQUE = "\ud800"

_DUALS = {"has": "lacks", "lacks": "has", "some": "all", "all": "some", "and": "or", "or": "and"}


def is_exact(formula: Formula) -> bool:
    """Whether it has no opaque atom."""
    atoms = (part for part in subformulas(formula) if part.kind in ("has", "lacks"))
    return not any(atom.label[0].startswith(OPAQUE) for atom in atoms)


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
