"""Conjunctive and disjunctive normal forms, by sympy, in any logic that can write them.

Each node that is no truth function of its children is an atom, and its children are put in the
same normal form.
"""

from typing import Any, Literal, TypeAlias

from sympy import And, Not, Or, Symbol, false, true
from sympy.logic.boolalg import to_cnf, to_dnf

from refasp.core.logic.forms import Form, made
from refasp.core.logic.signature import children_with_sorts, signature_of
from refasp.core.logic.syntax import Logic, Mark, Operator
from refasp.questions.claims import sentences
from refasp.questions.claims.expansion import expanded
from refasp.questions.claims.rewriting.connectives import (
    A,
    B,
    Connectives,
    LackError,
    truth_function,
)
from refasp.questions.claims.statements import Side
from refasp.support.errors import InputError

NormalKind: TypeAlias = Literal["cnf", "dnf"]

# sympy simplifies through a truth table, so only up to this many atoms.
_MOST_ATOMS_TO_SIMPLIFY = 8


def normal_form(side: Side, kind: NormalKind) -> Form:
    return _Normaliser(side.logic, kind).form(side.form, side.sort)


class _Normaliser:
    def __init__(self, logic: Logic, kind: NormalKind) -> None:
        self._logic = logic
        self._kind = kind
        self._signature = signature_of(logic)
        self._connectives = Connectives(logic)
        self._symbols: dict[sentences.Sentence, Any] = {}
        # A form for each literal that has been met, such as `isnt[red]` for the negation of red.
        self._literals: dict[tuple[Any, int], Side] = {}

    def form(self, form: Form, sort: str) -> Form:
        whole, arity = self._expression(form, sort), self._logic.arities[sort]
        convert = to_cnf if self._kind == "cnf" else to_dnf
        normal = convert(whole, simplify=len(whole.free_symbols) <= _MOST_ATOMS_TO_SIMPLIFY)
        met = [x.sort for (each, _), x in self._literals.items() if each.has(*whole.free_symbols)]
        lacks = []
        for inner in dict.fromkeys([*met, *self._logic.sorts]):
            try:
                if self._logic.arities[inner] == arity:
                    return self._connectives.cast(self._written(normal, inner), inner, sort)
            except LackError as lack:
                lacks.append(lack)
        cause = f"`{form.op}` has no {self._kind} here: {self._logic.name} has no {lacks[0]}"
        raise InputError(cause, "add that operator to the logic, or ask for a minimal form")

    def _expression(self, form: Form, sort: str) -> Any:
        declaration = self._signature.declaration(sort, form.op)
        assert declaration is not None
        children = list(children_with_sorts(form, declaration))
        if isinstance(declaration, Mark):
            return self._atom(Side(form, self._logic, sort))
        if not isinstance(declaration, Operator):
            kept = [(x, s) for x, s in children if not self._signature.mark(form.op, x.op, s)]
            function = And if declaration.operation == "intersection" else Or
            return function(*(self._expression(*each) for each in kept))
        letters = [Symbol(argument.name) for argument in declaration.arguments]
        function = truth_function(declaration, form.label, letters)
        if function is None:
            node = made(declaration, [self.form(*each) for each in children], form.label)
            return self._atom(Side(node, self._logic, sort))
        below = (self._expression(*each) for each in children)
        return function.xreplace(dict(zip(letters, below, strict=True)))

    def _atom(self, side: Side) -> Any:
        value = expanded(side).value
        is_negative = isinstance(value, sentences.Negation)
        positive = sentences.negated(value) if is_negative else value
        if positive == sentences.TRUE:
            return false if is_negative else true
        symbol = self._symbols.setdefault(positive, Symbol(f"p{len(self._symbols)}"))
        literal = Not(symbol) if is_negative else symbol
        self._literals.setdefault((literal, side.arity), side)
        return literal

    def _written(self, expression: Any, sort: str) -> Form:
        applied, arity = self._connectives.applied, self._logic.arities[sort]
        if known := self._literals.get((expression, arity)):
            return self._connectives.cast(known.form, known.sort, sort)
        if isinstance(expression, And | Or):
            parts = [self._written(each, sort) for each in expression.args]
            return applied(expression.func(A, B), sorted(parts), sort)
        if expression in (true, false):
            try:
                return applied(expression, [], sort)
            except LackError:
                return applied(Not(A), [applied(Not(expression), [], sort)], sort)
        return applied(Not(A), [self._written(Not(expression), sort)], sort)
