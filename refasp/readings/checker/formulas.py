"""Reading sets and formulas, by recursive descent."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from .errors import require
from .syntax import TRUE, Syntax, conjunction, disjunction, negation
from .text import Amount, exact
from .tokens import Tokens

RELATORS = ("=", "!=", "<", "<=", ">", ">=")
SETS = ("argument", "property", "category")
TERMS = ("variable", "object")


class Binding(NamedTuple):
    """What a name stands for. `kind` is that of a parameter, or "argument" or "variable"."""

    kind: str
    name: Any


@dataclass(frozen=True)
class FormulaReader:
    """Reads from `tokens`, at a place where `depth` variables are bound."""

    tokens: Tokens
    bindings: dict[str, Binding]
    depth: int = 0

    def kind(self) -> str | None:
        """The kind of the next token, if it is a bound name."""
        binding = self.bindings.get(self.tokens.peek())
        return binding.kind if binding else None

    def known(self, *kinds: str) -> Any:
        self.tokens.need(self.kind() in kinds, f"a declared {' or '.join(kinds)}")
        return self.bindings[self.tokens.next()].name

    def set(self) -> tuple[tuple[int, ...], Syntax]:
        """The variables and the body of { x | … }. The name of a set, A, is { x | A(x) }."""
        if not self.tokens.accept("{"):
            return (self.depth,), ("in", self.known(*SETS), self.depth)
        variables, inner = self.binding([self.tokens.name()])
        self.tokens.expect("|")
        body = inner.formula()
        self.tokens.expect("}")
        return variables, body

    def binding(self, names: list[str]) -> tuple[tuple[int, ...], FormulaReader]:
        """New variables, and a reader for their scope."""
        require(not any(name[0].isupper() for name in names), "a variable has a capital")
        variables = tuple(range(self.depth, self.depth + len(names)))
        new = {name: Binding("variable", x) for name, x in zip(names, variables, strict=True)}
        return variables, replace(self, bindings=self.bindings | new, depth=self.depth + len(names))

    # ---- Connectives, loosest first ----

    def formula(self) -> Syntax:
        left = self.implication()
        return ("iff", left, self.formula()) if self.tokens.accept("<->") else left

    def implication(self) -> Syntax:
        *premises, conclusion = self.tokens.listed(self.disjuncts, "->")
        return disjunction([*map(negation, premises), conclusion])

    def disjuncts(self) -> Syntax:
        return disjunction(self.tokens.listed(self.conjuncts, "|"))

    def conjuncts(self) -> Syntax:
        return conjunction(self.tokens.listed(self.unary, "&"))

    def unary(self) -> Syntax:
        if self.tokens.accept("~"):
            return negation(self.unary())
        if self.tokens.accept("exists"):
            return self.quantified(is_universal=False)
        if self.tokens.accept("forall"):
            return self.quantified(is_universal=True)
        if not self.tokens.accept("("):
            return self.atom()
        formula = self.formula()
        self.tokens.expect(")")
        return formula

    def quantified(self, is_universal: bool) -> Syntax:
        variables, inner = self.binding(self.tokens.listed(self.tokens.name))
        self.tokens.expect(":")
        formula = negation(inner.formula()) if is_universal else inner.formula()
        for variable in reversed(variables):
            formula = ("exists", variable, formula)
        return negation(formula) if is_universal else formula

    # ---- Atoms ----

    def atom(self) -> Syntax:
        tokens, following = self.tokens, self.tokens.peek(1)
        if following == ":":
            attribute, _ = tokens.text(), tokens.next()
            value = tokens.numeral() if tokens.is_numeral() else tokens.text()
            return ("has", attribute, value, *self.terms(1))
        if following == "(" and self.kind() in SETS:
            return ("in", self.known(*SETS), *self.terms(1))
        if following == "(" and tokens.peek(3) == ",":
            word, terms = self.word("relation"), self.terms(2)
            return ("same", *terms) if word == ("word", "equal") else ("related", word, *terms)
        if following in ("=", "!=") and self.kind() in TERMS:
            left, sign, right = self.known(*TERMS), tokens.next(), self.known(*TERMS)
            return ("same", left, right) if sign == "=" else ("not", ("same", left, right))
        if following != "(" and tokens.peek() in ("true", "false"):
            return TRUE if tokens.next() == "true" else negation(TRUE)
        return self.comparison()

    def word(self, kind: str) -> Syntax:
        if self.tokens.peek()[:1].isupper():
            return ("parameter", self.known(kind))
        return ("word", self.tokens.text())

    def terms(self, arity: int) -> list[Any]:
        self.tokens.expect("(")
        terms = self.tokens.listed(lambda: self.known(*TERMS))
        self.tokens.need(len(terms) == arity, f"{arity} terms in all")
        self.tokens.expect(")")
        return terms

    # ---- Numbers ----

    def comparison(self) -> Syntax:
        left, sign, right = self.sum(), self.tokens.expect(*RELATORS), self.sum()
        return ("compare", sign, left, right)

    def sum(self) -> Syntax:
        products = [self.product(1)]
        while self.tokens.peek() in ("+", "-"):
            products.append(self.product(1 if self.tokens.next() == "+" else -1))
        return ("sum", *products)

    def product(self, factor: Amount) -> Syntax:
        while self.tokens.is_numeral():
            factor *= exact(self.tokens.numeral())
            if not self.tokens.accept("*"):
                return ("times", factor, ("one",))
        return ("times", factor, self.number())

    def number(self) -> Syntax:
        if self.tokens.accept("#"):
            return ("count", *self.set())
        if self.tokens.peek(1) == "(":
            return ("measure", self.word("measure"), *self.terms(1))
        if self.tokens.accept("size"):
            return ("size",)
        return ("parameter", self.known("integer", "level"))
