"""The propositional fragment, decided by sympy."""

from collections.abc import Iterator
from itertools import combinations
from typing import Any

from sympy import And, Or, Symbol
from sympy.logic.inference import satisfiable

from refasp.questions.claims.modal import Formula, subformulas


def is_satisfiable(formula: Formula, single_valued: bool) -> bool:
    """Whether some object could satisfy a formula that has no relation."""
    parts = sorted(set(subformulas(formula)))
    properties = sorted({part.label for part in parts if part.kind in ("has", "lacks")})
    symbols = {key: Symbol(f"p{index}") for index, key in enumerate([*properties, *parts])}
    clauses = [symbols[formula], *(clause for part in parts for clause in _clauses(part, symbols))]
    if single_valued:
        rivals = ((p, q) for p, q in combinations(properties, 2) if p[0] == q[0])
        clauses += [Or(~symbols[p], ~symbols[q]) for p, q in rivals]
    return satisfiable(And(*clauses)) is not False


def _clauses(part: Formula, symbols: dict[Any, Any]) -> Iterator[Any]:
    """A subformula's symbol implies it. Multiplying the formula out could be exponential."""
    unless = ~symbols[part]
    if part.kind == "has":
        yield Or(unless, symbols[part.label])
    elif part.kind == "lacks":
        yield Or(unless, ~symbols[part.label])
    elif part.kind == "and":
        yield from (Or(unless, symbols[inner]) for inner in part.parts)
    else:
        yield Or(unless, *(symbols[inner] for inner in part.parts))
