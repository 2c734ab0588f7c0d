"""Sentences in SMT-LIB, the text that z3 is given and that anyone can check elsewhere.

This module has what all three uses of z3 share. They differ in how they state a quantifier, a
count and a closure.
"""

import re
from collections.abc import Callable, Hashable, Iterable, Sequence
from fractions import Fraction
from math import lcm
from typing import assert_never

from refasp.questions.claims import sentences
from refasp.questions.claims.sentences import (
    Amount,
    Cardinality,
    LinearSum,
    Predicate,
    Quantity,
    Residue,
    SceneWord,
    Sentence,
    Terms,
)
from refasp.questions.claims.statements import AnyNumber


class SmtScript:
    """`lines` declares each symbol before its first use.

    A variable n is written xn. Here a count and a closure are functions of which nothing is
    known, and a subclass adds what it needs.
    """

    def __init__(self, objects: str = "(declare-sort Object 0)") -> None:
        self.lines = ["(set-logic ALL)", objects]
        self._names: dict[Hashable, str] = {}

    @property
    def text(self) -> str:
        return "".join(f"{line}\n" for line in [*self.lines, "(check-sat)"])

    def state(self, formula: str) -> None:
        self.lines.append(f"(assert {formula})")

    def retract(self, formulas: Iterable[str]) -> None:
        unwanted = {f"(assert {formula})" for formula in formulas}
        self.lines = [line for line in self.lines if line not in unwanted]

    def states(self, formula: str) -> bool:
        return f"(assert {formula})" in self.lines

    def sentence(self, sentence: Sentence) -> str:
        match sentence:
            case sentences.Atomic(symbol, terms):
                return call(self.symbol(symbol), *self.terms(terms))
            case sentences.Negation(operand):
                return call("not", self.sentence(operand))
            case sentences.Conjunction(parts):
                return conjoined(map(self.sentence, parts))
            case sentences.Existential(predicate, terms):
                return self.existential(predicate, self.terms(terms))
            case sentences.NotNegative(total):
                scale = lcm(total.constant.denominator, *(x.denominator for x, _ in total.summands))
                whole = LinearSum().plus(total, scale)
                is_real = not _is_integer(whole)
                return call(">=", self._sum(whole, is_real), numeral(0, is_real))
        assert_never(sentence)

    def symbol(self, symbol: sentences.Symbol) -> str:
        match symbol:
            case SceneWord(kind, label, arity):
                hint = label[-1] if kind in ("property", "relation") else f"{kind}_{label[0]}"
                return self.declared(symbol, hint, arity, "Bool")
            case Predicate(arity, body):
                return self.defined(symbol, "formula", arity, "Bool", lambda: self.sentence(body))
            case sentences.Reachable(step):
                return self.closure(step)
            case sentences.Identity():
                return "="
        assert_never(symbol)

    def terms(self, terms: Terms) -> list[str]:
        return [f"x{term}" if isinstance(term, int) else self.constant(term) for term in terms]

    def cardinality(self, counted: Cardinality) -> str:
        return call(self.counter(counted.predicate, counted.width), *self.terms(counted.terms))

    def amounts(self, attribute: str) -> str:
        return self.declared(("amount", attribute), attribute, 1, "Real")

    # ---- What a subclass may state in its own way ----

    def constant(self, name: str) -> str:
        return self.declared(("object", name), name, 0, "Object")

    def existential(self, predicate: Predicate, terms: Sequence[str]) -> str:
        return quantified("exists", ["y"], call(self.symbol(predicate), "y", *terms))

    def counter(self, predicate: Predicate, width: int) -> str:
        """The function that counts the first so many places of a predicate, given its others."""
        return self.declared((predicate, width), "count", predicate.arity - width, "Int")

    def closure(self, step: Predicate) -> str:
        return self.declared(sentences.Reachable(step), "closure", 2, "Bool")

    # ---- Symbols ----

    def declared(self, key: Hashable, hint: str, arity: int, sort: str) -> str:
        if key not in self._names:
            places = " ".join(["Object"] * arity)
            self.lines.append(f"(declare-fun {self._named(key, hint)} ({places}) {sort})")
        return self._names[key]

    def defined(
        self, key: Hashable, hint: str, arity: int, sort: str, body: Callable[[], str]
    ) -> str:
        if key not in self._names:
            text, places = body(), _places(variables(arity))
            self.lines.append(f"(define-fun {self._named(key, hint)} ({places}) {sort} {text})")
        return self._names[key]

    def _named(self, key: Hashable, hint: str) -> str:
        """The number keeps it apart from every other symbol, and from SMT-LIB's own."""
        letters = re.sub(r"^[^A-Za-z]*|\W", "", hint, flags=re.ASCII) or "word"
        self._names[key] = f"{letters}_{len(self._names) + 1}"
        return self._names[key]

    # ---- Numbers ----

    def _sum(self, total: LinearSum, is_real: bool) -> str:
        parts = []
        for factor, quantity in total.summands:
            text = self._quantity(quantity)
            if is_real and _is_integer(sentences.alone(quantity)):
                text = call("to_real", text)
            parts.append(text if factor == 1 else call("*", numeral(factor, is_real), text))
        if total.constant or not parts:
            parts.append(numeral(total.constant, is_real))
        return added(parts)

    def _quantity(self, quantity: Quantity) -> str:
        match quantity:
            case Cardinality():
                return self.cardinality(quantity)
            case Amount(attribute, terms):
                return call(self.amounts(attribute), *self.terms(terms))
            case Residue():
                return self._residue(quantity)
            case AnyNumber():
                return self._any_number(quantity)
        assert_never(quantity)

    def _residue(self, residue: Residue) -> str:
        modulus = residue.modulus
        divisor = numeral(modulus) if isinstance(modulus, int) else self._any_number(modulus)
        if _is_integer(residue.dividend):
            return call("mod", self._sum(residue.dividend, False), divisor)
        dividend, divisor = self._sum(residue.dividend, True), call("to_real", divisor)
        quotient = call("to_real", call("to_int", call("/", dividend, divisor)))
        return call("-", dividend, call("*", divisor, quotient))

    def _any_number(self, number: AnyNumber) -> str:
        is_new = number not in self._names
        name = self.declared(number, number.name, 0, "Real" if number.low is None else "Int")
        for sign, bound in ((">=", number.low), ("<=", number.high)):
            if is_new and bound is not None:
                self.state(call(sign, name, numeral(bound)))
        return name


def _is_integer(total: LinearSum) -> bool:
    numbers = [total.constant, *(factor for factor, _ in total.summands)]
    if any(number.denominator != 1 for number in numbers):
        return False
    return all(_is_integer_quantity(quantity) for _, quantity in total.summands)


def _is_integer_quantity(quantity: Quantity) -> bool:
    if isinstance(quantity, Residue):
        return _is_integer(quantity.dividend)
    if isinstance(quantity, AnyNumber):
        return quantity.low is not None
    return isinstance(quantity, Cardinality)


def call(function: str, *arguments: str) -> str:
    return f"({function} {' '.join(arguments)})" if arguments else function


def conjoined(parts: Iterable[str]) -> str:
    return _folded("and", list(parts), "true")


def disjoined(parts: Iterable[str]) -> str:
    return _folded("or", list(parts), "false")


def added(parts: Iterable[str]) -> str:
    return _folded("+", list(parts), "0")


def one_if(formula: str) -> str:
    return call("ite", formula, "1", "0")


def quantified(quantifier: str, names: Sequence[str], body: str) -> str:
    return f"({quantifier} ({_places(names)}) {body})" if names else body


def always(names: Sequence[str], premises: Sequence[str], conclusion: str) -> str:
    return quantified("forall", names, call("=>", conjoined(premises), conclusion))


def variables(count: int, letter: str = "x") -> list[str]:
    return [f"{letter}{number}" for number in range(count)]


def numeral(number: Fraction | int, is_real: bool = False) -> str:
    if number < 0:
        return call("-", numeral(-number, is_real))
    if number.denominator != 1:
        return call("/", f"{number.numerator}.0", f"{number.denominator}.0")
    return f"{number}.0" if is_real else str(number)


def _folded(function: str, parts: Sequence[str], neutral: str) -> str:
    return call(function, *parts) if len(parts) > 1 else parts[0] if parts else neutral


def _places(names: Iterable[str]) -> str:
    return " ".join(f"({name} Object)" for name in names)
