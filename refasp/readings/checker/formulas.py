"""Reading sets and formulas, by recursive descent."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from .errors import require
from .syntax import TRUE, Syntax, conjunction, disjunction, negation
from .text import Amount, exact
from .tokens import Tokens

RELATORS = ("=", "!=", "<", "<=", ">", ">=")
ARITHMETIC = ("+", "-", "mod")
SETS = ("argument", "property", "category")
TERMS = ("variable", "object")


class Binding(NamedTuple):
    """What a name stands for.

    `kind` is that of a parameter, "argument" or "variable". Within an abbreviation it may be
    "word", and then `name` is a token. Only an argument needs an `arity`.
    """

    kind: str
    name: Any
    arity: int = 1


class Abbreviation(NamedTuple):
    """A `def`. Its `body` is read anew at each use, and may use only the `earlier` ones."""

    names: list[str]
    body: list[str]
    earlier: dict[str, Abbreviation]


@dataclass(frozen=True)
class FormulaParser:
    """Reads from `tokens`, at a place where `depth` variables are bound."""

    tokens: Tokens
    abbreviations: dict[str, Abbreviation]
    bindings: dict[str, Binding]
    depth: int = 0

    def kind(self) -> str | None:
        """The kind of the next token, if it is a bound name."""
        binding = self.bindings.get(self.tokens.peek())
        return binding.kind if binding else None

    def head(self) -> str:
        """The next token, or the word that it stands for."""
        token = self.tokens.peek()
        return str(self.bindings[token].name) if self.kind() == "word" else token

    def known(self, *kinds: str) -> Any:
        self.tokens.need(self.kind() in kinds, f"a declared {' or '.join(kinds)}")
        return self.bindings[self.tokens.next()].name

    # ---- Sets ----

    def set(self, has_variables: bool) -> tuple[tuple[int, ...], Syntax]:
        """The variables and the body of { … }, { x | … } or { x, y | … }, or of a set's name."""
        if not self.tokens.accept("{"):
            return self.named_set()
        names = self.tokens.listed(self.tokens.name) if has_variables else []
        self.tokens.need(len(set(names)) == len(names) <= 2, "one variable, or two")
        if names:
            self.tokens.expect("|")
        variables, inner = self.binding(names)
        body = inner.formula()
        self.tokens.expect("}")
        return variables, body

    def named_set(self) -> tuple[tuple[int, ...], Syntax]:
        if self.kind() == "relation":
            pair = (self.depth, self.depth + 1)
            return pair, ("related", self.word("relation"), *pair)
        if self.kind() == "word":
            return (self.depth,), ("has", None, self.own_word(), self.depth)
        name, arity = self.set_name()
        variables = tuple(range(self.depth, self.depth + arity))
        return variables, ("in", name, *variables)

    def set_name(self) -> tuple[str, int]:
        """An argument or a property parameter, and its arity."""
        token = self.tokens.peek()
        return self.known(*SETS), self.bindings[token].arity

    def binding(self, names: list[str]) -> tuple[tuple[int, ...], FormulaParser]:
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
        first, second, third = self.head(), self.tokens.peek(1), self.tokens.peek(2)
        if second == ":":
            return self.named_property()
        if second in ("+", "*") and third == "(":
            return self.closure()
        if self.kind() in SETS:
            name, arity = self.set_name()
            return ("in", name, *self.terms(arity))
        if self.kind() in TERMS and second in ("=", "!="):
            left, sign, right = self.known(*TERMS), self.tokens.next(), self.known(*TERMS)
            return ("same", left, right) if sign == "=" else ("not", ("same", left, right))
        if (
            first in self.abbreviations
            and self.kind() in (None, "word")
            and not self.is_comparison()
        ):
            return self.expansion()
        if first in ("true", "false") and second != "(":
            return TRUE if self.own_word() == "true" else negation(TRUE)
        if second == "(" and not self.is_comparison():
            return self.predication()
        return self.agreement() if self.is_agreement() else self.comparison()

    def is_comparison(self) -> bool:
        """Whether the name that comes next is a number: `height(x) > 2`, and not `red(x)`."""
        is_applied = self.tokens.peek(1) == "("
        if is_applied and self.tokens.peek(3) != ")":
            return False
        return self.tokens.peek(4 if is_applied else 1) in (*RELATORS, *ARITHMETIC)

    def named_property(self) -> Syntax:
        attribute, _ = self.own_word(), self.tokens.expect(":")
        value = self.tokens.numeral() if self.tokens.is_numeral() else self.own_word()
        return ("has", attribute, value, *self.terms(1))

    def predication(self) -> Syntax:
        if self.tokens.peek(3) == ")":
            return ("has", None, self.own_word(), *self.terms(1))
        if self.tokens.peek(5) == ")":
            return related(self.word("relation"), *self.terms(2))
        return ("ternary", self.word("ternary"), *self.terms(3))

    def closure(self) -> Syntax:
        """R*(x,y) is read as x = y | R+(x,y)."""
        if self.kind() == "argument":
            (name, arity), sign, (x, y) = self.set_name(), self.tokens.next(), self.terms(2)
            require(arity == 2, f"{name} holds no pairs, and so has no closure")
            step: Syntax = ("in", name, x, y)
        else:
            word, sign, (x, y) = self.word("relation"), self.tokens.next(), self.terms(2)
            step = related(word, x, y)
        if step[0] == "same":
            return step
        return (
            ("closure", step) if sign == "+" else disjunction([("same", x, y), ("closure", step)])
        )

    def is_agreement(self) -> bool:
        """Whether D(x) = D(y) or D(x) != D(y) comes next, for a word or an `attribute` D."""
        ahead = [self.tokens.peek(n) for n in range(10)]
        if (ahead[1], ahead[3], ahead[6], ahead[8]) != ("(", ")", "(", ")"):
            return False
        if ahead[4] not in ("=", "!=") or ahead[9] in ARITHMETIC:
            return False
        left, right = (replace(self, tokens=Tokens([ahead[n]])) for n in (0, 5))
        is_measure = "measure" in (left.kind(), right.kind())
        return not is_measure and left.word("attribute") == right.word("attribute")

    def agreement(self) -> Syntax:
        word, (x,), sign = self.word("attribute"), self.terms(1), self.tokens.next()
        _, (y,) = self.word("attribute"), self.terms(1)
        return ("agree", sign, word, x, y)

    def expansion(self) -> Syntax:
        name, given = self.own_word(), []
        if self.tokens.accept("(") and not self.tokens.accept(")"):
            given = self.tokens.listed(self.meant)
            self.tokens.expect(")")
        names, body, earlier = self.abbreviations[name]
        require(len(given) == len(names), f"{name} needs {len(names)} arguments")
        bindings = dict(zip(names, given, strict=True))
        inner = FormulaParser(self.tokens.detour(body), earlier, bindings, self.depth)
        formula = inner.formula()
        inner.tokens.end()
        return formula

    # ---- Names ----

    def meant(self) -> Binding:
        """What the next name stands for."""
        if self.kind():
            return self.bindings[self.tokens.next()]
        self.tokens.need(not self.tokens.peek()[:1].isupper(), "a declared name")
        return Binding("word", self.tokens.next())

    def own_word(self) -> str:
        """A word of the domain."""
        return (Tokens([self.known("word")]) if self.kind() == "word" else self.tokens).text()

    def word(self, kind: str) -> Syntax:
        if self.kind() in (None, "word", "variable") and not self.head()[:1].isupper():
            return ("word", self.own_word())
        return ("parameter", self.known(kind))

    def terms(self, arity: int) -> list[Any]:
        if arity == 0:
            return []
        self.tokens.expect("(")
        terms = self.tokens.listed(lambda: self.known(*TERMS))
        self.tokens.need(len(terms) == arity, f"{arity} terms in all")
        self.tokens.expect(")")
        return terms

    # ---- Numbers ----

    def comparison(self) -> Syntax:
        left, sign, right = self.side(), self.tokens.expect(*RELATORS), self.side()
        return ("compare", sign, left, right)

    def side(self) -> Syntax:
        dividend = self.sum()
        if not self.tokens.accept("mod"):
            return dividend
        if not self.tokens.is_numeral():
            return ("mod", dividend, ("parameter", self.known("integer")))
        modulus = exact(self.tokens.numeral())
        require(modulus > 0, "a modulus must be positive")
        return ("mod", dividend, ("numeral", modulus))

    def sum(self) -> Syntax:
        products = [self.product(1)]
        while self.tokens.peek() in ("+", "-"):
            products.append(self.product(1 if self.tokens.next() == "+" else -1))
        return products[0] if len(products) == 1 else ("sum", *products)

    def product(self, factor: Amount) -> Syntax:
        while self.tokens.is_numeral():
            factor *= exact(self.tokens.numeral())
            if not self.tokens.accept("*"):
                return ("numeral", factor)
        return self.number() if factor == 1 else ("times", factor, self.number())

    def number(self) -> Syntax:
        if self.tokens.accept("#"):
            variables, body = self.set(has_variables=True)
            require(variables, "a truth value cannot be counted")
            return ("count", variables, body)
        if self.tokens.peek(1) == "(":
            return ("measure", self.word("measure"), *self.terms(1))
        if self.head() == "size":
            self.tokens.next()
            return ("size",)
        return ("parameter", self.known("integer", "level"))


def related(word: Syntax, x: Any, y: Any) -> Syntax:
    return ("same", x, y) if word == ("word", "equal") else ("related", word, x, y)
