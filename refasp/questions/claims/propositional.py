"""The propositional fragment, decided and normalised by sympy."""

from collections.abc import Iterator
from itertools import combinations
from typing import Any

from sympy import And, Not, Or, Symbol, false, true
from sympy.logic.boolalg import to_cnf, to_dnf
from sympy.logic.inference import satisfiable

from refasp.core.logic.forms import OBJECT, Form, joined
from refasp.questions.claims.modal import Formula, negation, subformulas
from refasp.questions.claims.tableau import World

NOTHING = Form("not", [OBJECT])

# sympy simplifies through a truth table, so only up to this many atoms.
_MOST_ATOMS_TO_SIMPLIFY = 8


def model(formula: Formula, single_valued: bool) -> World | None:
    """An object that satisfies a formula without relations, if there can be one."""
    parts = sorted(set(subformulas(formula)))
    properties = sorted({part.label for part in parts if part.kind in ("has", "lacks")})
    symbols = {key: Symbol(f"p{index}") for index, key in enumerate([*properties, *parts])}
    clauses = [symbols[formula], *(clause for part in parts for clause in _clauses(part, symbols))]
    if single_valued:
        rivals = ((p, q) for p, q in combinations(properties, 2) if p[0] == q[0])
        clauses += [Or(~symbols[p], ~symbols[q]) for p, q in rivals]
    assignment = satisfiable(And(*clauses))
    if assignment is False:
        return None
    return World(frozenset(key for key in properties if assignment.get(symbols[key])))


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


def normal_form(formula: Formula, kind: str) -> Form:
    """A predicate in `cnf` or `dnf`. A relation is an atom, with its argument in the same form."""
    atoms: dict[Form, Any] = {}

    def expression(part: Formula) -> Any:
        if part.kind in ("and", "or"):
            return (And if part.kind == "and" else Or)(*map(expression, part.parts))
        if part.kind in ("lacks", "all"):
            return Not(expression(negation(part)))
        if part.kind == "has":
            return atoms.setdefault(Form("is", (), part.label), Symbol(f"p{len(atoms)}"))
        argument = normal_form(part.parts[0], kind)
        if argument == NOTHING:
            return false
        return atoms.setdefault(
            Form("rel", [Form("a", [argument])], part.label), Symbol(f"p{len(atoms)}")
        )

    whole = expression(formula)
    convert = to_cnf if kind == "cnf" else to_dnf
    normal = convert(whole, simplify=len(atoms) <= _MOST_ATOMS_TO_SIMPLIFY)
    return _form(normal, {symbol: form for form, symbol in atoms.items()})


def _form(expression: Any, atoms: dict[Any, Form]) -> Form:
    if expression in (true, false):
        return OBJECT if expression is true else NOTHING
    if expression in atoms:
        return atoms[expression]
    parts = [_form(argument, atoms) for argument in expression.args]
    if isinstance(expression, Not):
        return Form("not", parts)
    return joined("and" if isinstance(expression, And) else "or", parts)
