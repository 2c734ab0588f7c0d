"""First-order formulas with counting and closure, about a scene's own words.

This is the small language into which forms are expanded. It has no parameters, and five kinds of
formula. A term is a variable, which is a number, or the name of an object.

Whatever a quantifier binds is the body of a `Predicate` of its own, whose variables are 0, 1, …
with the bound ones first. So no formula has a binder inside it, substitution cannot capture a
variable, and a subform that is used many times is stated once.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import lru_cache
from itertools import count
from math import ceil, floor
from typing import Literal, TypeAlias, assert_never

from refasp.questions.claims.statements import AnyNumber

Term: TypeAlias = int | str
Terms: TypeAlias = tuple[Term, ...]

# ---- What an atom can say ----


@dataclass(frozen=True, order=True)
class SceneWord:
    """What a scene is free to make true of any tuple of its objects.

    A property's label is an attribute and a value. `measured` says that an object has an amount
    of a measure, and `sharing` that two objects have a value of an attribute in common.
    """

    kind: Literal["property", "relation", "measured", "sharing"]
    label: tuple[str, ...]
    arity: int


@dataclass(frozen=True, eq=False)
class Predicate:
    """It is true of the tuples that satisfy its body. `abstracted` makes one for each body."""

    arity: int
    body: Sentence
    serial: int = field(default_factory=count().__next__)

    def at(self, terms: Sequence[Term]) -> Sentence:
        return substituted(self.body, dict(enumerate(terms)))


@dataclass(frozen=True)
class Reachable:
    """The transitive closure of a predicate of two places."""

    step: Predicate


@dataclass(frozen=True)
class Identity:
    """The two terms denote one object."""


Symbol: TypeAlias = SceneWord | Predicate | Reachable | Identity

# ---- Numbers ----


@dataclass(frozen=True)
class Cardinality:
    """The number of tuples that can stand before the terms, and make the predicate true."""

    predicate: Predicate
    terms: Terms

    @property
    def width(self) -> int:
        return self.predicate.arity - len(self.terms)


@dataclass(frozen=True)
class Amount:
    """An object's amount of a measure. It is arbitrary if the object is not `measured`."""

    attribute: str
    terms: Terms


@dataclass(frozen=True)
class Residue:
    dividend: LinearSum
    modulus: int | AnyNumber


Quantity: TypeAlias = Cardinality | Amount | Residue | AnyNumber


@dataclass(frozen=True)
class LinearSum:
    summands: tuple[tuple[Fraction, Quantity], ...] = ()
    constant: Fraction = Fraction(0)

    def plus(self, other: LinearSum, factor: Fraction | int = 1) -> LinearSum:
        factors: dict[Quantity, Fraction] = {}
        for scale, summands in ((1, self.summands), (factor, other.summands)):
            for each, quantity in summands:
                factors[quantity] = factors.get(quantity, Fraction(0)) + scale * each
        kept = tuple((each, quantity) for quantity, each in factors.items() if each)
        return LinearSum(kept, self.constant + factor * other.constant)

    def quantities(self) -> Iterator[Quantity]:
        """Its quantities, and those inside its residues."""
        for _, quantity in self.summands:
            yield quantity
            if isinstance(quantity, Residue):
                yield from quantity.dividend.quantities()


def alone(quantity: Quantity) -> LinearSum:
    return LinearSum(((Fraction(1), quantity),))


# ---- Formulas ----


@dataclass(frozen=True)
class Atomic:
    symbol: Symbol
    terms: Terms


@dataclass(frozen=True)
class Negation:
    operand: Sentence


@dataclass(frozen=True)
class Conjunction:
    parts: tuple[Sentence, ...]


@dataclass(frozen=True)
class Existential:
    """Some object can stand before the terms, and make the predicate true."""

    predicate: Predicate
    terms: Terms


@dataclass(frozen=True)
class NotNegative:
    total: LinearSum


# It may have free variables.
Sentence: TypeAlias = Atomic | Negation | Conjunction | Existential | NotNegative

TRUE = Conjunction(())
FALSE = Negation(TRUE)


def negated(sentence: Sentence) -> Sentence:
    return sentence.operand if isinstance(sentence, Negation) else Negation(sentence)


def conjuncts(sentence: Sentence) -> tuple[Sentence, ...]:
    return sentence.parts if isinstance(sentence, Conjunction) else (sentence,)


def all_of(*sentences: Sentence) -> Sentence:
    parts = tuple(dict.fromkeys(part for each in sentences for part in conjuncts(each)))
    if FALSE in parts:
        return FALSE
    return parts[0] if len(parts) == 1 else Conjunction(parts)


def any_of(*sentences: Sentence) -> Sentence:
    return negated(all_of(*map(negated, sentences)))


def implies(premise: Sentence, conclusion: Sentence) -> Sentence:
    return any_of(negated(premise), conclusion)


def iff(left: Sentence, right: Sentence) -> Sentence:
    left, right = abbreviated(left), abbreviated(right)
    return all_of(implies(left, right), implies(right, left))


def identical(left: Term, right: Term) -> Sentence:
    return TRUE if left == right else Atomic(Identity(), (left, right))


def exists(variables: Sequence[int], body: Sentence) -> Sentence:
    for variable in reversed(variables):
        body = _exists(variable, body)
    return body


def forall(variables: Sequence[int], body: Sentence) -> Sentence:
    return negated(exists(variables, negated(body)))


def _exists(variable: int, body: Sentence) -> Sentence:
    """What does not mention the variable moves out, which is sound as no scene is empty."""
    inside = [part for part in conjuncts(body) if variable in variables_of(part)]
    for part in inside:
        if isinstance(part, Atomic) and part.symbol == Identity():
            (other,) = set(part.terms) - {variable}
            return substituted(body, {variable: other})
    outside = [part for part in conjuncts(body) if part not in inside]
    if not inside:
        return body
    return all_of(*outside, Existential(*abstracted([variable], all_of(*inside))))


def not_negative(total: LinearSum) -> Sentence:
    """A comparison of one count with a numeral takes the shape "at least n", or its negation."""
    match total.summands:
        case ():
            return TRUE if total.constant >= 0 else FALSE
        case ((factor, Cardinality() as counted),):
            threshold = -total.constant / factor
            if factor > 0:
                return at_least(ceil(threshold), counted)
            return negated(at_least(floor(threshold) + 1, counted))
    return NotNegative(total)


def at_least(number: int, counted: Cardinality) -> Sentence:
    if number > 1:
        return NotNegative(replace(alone(counted), constant=Fraction(-number)))
    bound = new_variables(counted.width, counted.terms)
    return exists(bound, counted.predicate.at([*bound, *counted.terms])) if number == 1 else TRUE


def subsentences(roots: Iterable[Sentence]) -> list[Sentence]:
    """Each once, with the bodies of their predicates."""
    found = list(dict.fromkeys(roots))
    seen = set(found)
    for sentence in found:
        new = [each for each in dict.fromkeys(_below(sentence)) if each not in seen]
        found += new
        seen.update(new)
    return found


def _below(sentence: Sentence) -> Iterable[Sentence]:
    match sentence:
        case Atomic(Predicate() as inner) | Atomic(Reachable(inner)) | Existential(inner):
            return [inner.body]
        case Atomic():
            return []
        case Negation(operand):
            return [operand]
        case Conjunction(parts):
            return parts
        case NotNegative(total):
            return [x.predicate.body for x in total.quantities() if isinstance(x, Cardinality)]
    assert_never(sentence)


# ---- Variables ----


def new_variables(number: int, taken: Iterable[Term]) -> range:
    first = 1 + max((term for term in taken if isinstance(term, int)), default=-1)
    return range(first, first + number)


def abstracted(bound: Sequence[int], body: Sentence) -> tuple[Predicate, Terms]:
    """The body as a predicate of the bound variables and then of its others, and those others."""
    others = tuple(each for each in variables_of(body) if each not in bound)
    places = {variable: place for place, variable in enumerate([*bound, *others])}
    return _predicate(len(places), substituted(body, places)), others


def abbreviated(sentence: Sentence) -> Sentence:
    """A literal that says the same, so that it can be repeated at no cost."""
    if isinstance(sentence, Negation):
        return negated(abbreviated(sentence.operand))
    if isinstance(sentence, Atomic) or sentence == TRUE:
        return sentence
    variables = sorted(variables_of(sentence))
    return Atomic(abstracted(variables, sentence)[0], tuple(variables))


@lru_cache(2**17)
def _predicate(arity: int, body: Sentence) -> Predicate:
    return Predicate(arity, body)


def variables_of(sentence: Sentence) -> list[int]:
    """Its free variables, in the order of their first occurrence."""
    return list(dict.fromkeys(term for term in _terms(sentence) if isinstance(term, int)))


def _terms(sentence: Sentence) -> Iterable[Term]:
    match sentence:
        case Atomic() | Existential():
            return sentence.terms
        case Negation(operand):
            return _terms(operand)
        case Conjunction(parts):
            return (term for part in parts for term in _terms(part))
        case NotNegative(total):
            with_terms = (x for x in total.quantities() if isinstance(x, Cardinality | Amount))
            return (term for quantity in with_terms for term in quantity.terms)
    assert_never(sentence)


def substituted(sentence: Sentence, terms: Mapping[int, Term]) -> Sentence:
    match sentence:
        case Atomic(Identity(), pair):
            return identical(*_replaced(pair, terms))
        case Atomic() | Existential():
            return replace(sentence, terms=_replaced(sentence.terms, terms))
        case Negation(operand):
            return negated(substituted(operand, terms))
        case Conjunction(parts):
            return all_of(*(substituted(part, terms) for part in parts))
        case NotNegative(total):
            return not_negative(_substituted_sum(total, terms))
    assert_never(sentence)


def _substituted_sum(total: LinearSum, terms: Mapping[int, Term]) -> LinearSum:
    result = LinearSum((), total.constant)
    for factor, quantity in total.summands:
        if isinstance(quantity, Cardinality | Amount):
            quantity = replace(quantity, terms=_replaced(quantity.terms, terms))
        elif isinstance(quantity, Residue):
            quantity = Residue(_substituted_sum(quantity.dividend, terms), quantity.modulus)
        result = result.plus(alone(quantity), factor)
    return result


def _replaced(old: Terms, terms: Mapping[int, Term]) -> Terms:
    return tuple(terms.get(term, term) if isinstance(term, int) else term for term in old)


SIZE = Cardinality(*abstracted([0], TRUE))
