"""A conjecture as closed sentences, which a scene satisfies just if it is a countermodel."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations

from refasp.core.domain.scene import sorted_names
from refasp.core.logic.syntax import NUMERAL
from refasp.questions.claims.expansion import (
    closed_sentence,
    exact,
    expanded,
    has,
    is_zero,
    measured,
    sharing,
)
from refasp.questions.claims.mentions import Mentions
from refasp.questions.claims.sentences import (
    SIZE,
    Amount,
    Cardinality,
    LinearSum,
    NotNegative,
    Sentence,
    all_of,
    alone,
    any_of,
    at_least,
    exists,
    forall,
    identical,
    iff,
    implies,
    negated,
    subsentences,
)
from refasp.questions.claims.statements import Conjecture, Inclusion, Judgement, Statement, sides_of
from refasp.support.errors import LimitError
from refasp.support.names import shown

_X, _Y, _Z = range(3)


@dataclass(frozen=True)
class Obligation:
    """A countermodel satisfies one of the `failures`, and all the other sentences.

    The `background` is true in every scene that counts, whatever is assumed. `names_apart` says
    that two names are two objects. The `preferences` choose among countermodels of one size.
    """

    mentions: Mentions
    failures: tuple[Sentence, ...]
    assumptions: tuple[Sentence, ...]
    background: tuple[Sentence, ...]
    names_apart: tuple[Sentence, ...]
    preferences: tuple[Sentence, ...]
    single_valued: bool

    @property
    def sentences(self) -> tuple[Sentence, ...]:
        return (*self.background, *self.names_apart, *self.assumptions, any_of(*self.failures))

    @property
    def has_counts(self) -> bool:
        """Whether a count is compared with more than 0 and 1."""
        compared = (x.total for x in subsentences(self.sentences) if isinstance(x, NotNegative))
        return any(isinstance(x, Cardinality) for total in compared for x in total.quantities())


def obligation_of(conjecture: Conjecture, mentions: Mentions | None = None) -> Obligation:
    """The scenes have the words of `mentions`, which by default are the conjecture's own."""
    claim = conjecture.claim
    mentions = mentions or Mentions([claim, *conjecture.given])
    assumptions = [negated(way) for each in conjecture.given for way in _failures(each)]
    if conjecture.most_objects is not None:
        assumptions.append(negated(at_least(conjecture.most_objects + 1, SIZE)))
    pairs = combinations(sorted_names(mentions.objects), 2)
    return Obligation(
        mentions,
        tuple(dict.fromkeys(_failures(claim))),
        tuple(assumptions),
        tuple(_background(mentions, conjecture.single_valued)),
        tuple(negated(identical(*pair)) for pair in pairs),
        tuple(expanded(side).felicity for side in sides_of(claim)),
        conjecture.single_valued,
    )


def _failures(statement: Statement) -> Iterator[Sentence]:
    """The ways in which a statement can be false in a scene."""
    if isinstance(statement, Inclusion):
        yield from _inclusion_failures(statement)
    elif isinstance(statement, Judgement):
        value, felicity = expanded(statement.side)
        yield negated(felicity) if statement.is_felicitous else felicity
        if statement.value is not None:
            yield exists(range(statement.side.arity), negated(value) if statement.value else value)
    else:
        yield negated(closed_sentence(statement))


def _inclusion_failures(inclusion: Inclusion) -> Iterator[Sentence]:
    point = range(inclusion.left.arity)
    for pair in inclusion.directions:
        inner, outer = map(expanded, pair)
        is_outside = exists(point, all_of(inner.value, negated(outer.value)))
        if inclusion.mode == "values":
            yield is_outside
        else:
            yield all_of(inner.felicity, outer.felicity, is_outside)
        if inclusion.mode == "strict":
            yield all_of(inner.felicity, negated(outer.felicity))


def _background(mentions: Mentions, single_valued: bool) -> Iterator[Sentence]:
    for bare, meant in mentions.synonyms.items():
        yield forall([_X], iff(has(bare, _X), has(meant, _X)))
    attributes = {attribute for attribute, _ in mentions.properties}
    for attribute in sorted_names(attributes if single_valued else mentions.measures):
        for first, second in combinations(mentions.values_of(attribute), 2):
            yield forall([_X], negated(all_of(has(first, _X), has(second, _X))))
    for attribute in sorted_names(mentions.measures):
        yield from _of_measure(attribute, mentions)
    for attribute in sorted_names(mentions.attributes - mentions.measures):
        yield from _of_sharing(attribute, mentions)
        if single_valued:
            yield from _of_sharing_one_value(attribute, mentions)


def _of_measure(attribute: str, mentions: Mentions) -> Iterator[Sentence]:
    """An amount does not settle which value an object has, as 4 can also be spelt 4.0."""
    of_x, of_y = (alone(Amount(attribute, (each,))) for each in (_X, _Y))
    for key in mentions.values_of(attribute):
        has_amount = is_zero(of_x.plus(LinearSum((), exact(key[1])), -1))
        yield forall([_X], implies(has(key, _X), all_of(measured(attribute, _X), has_amount)))
    if attribute in mentions.attributes:
        both = all_of(measured(attribute, _X), measured(attribute, _Y))
        are_level = all_of(both, is_zero(of_x.plus(of_y, -1)))
        yield forall([_X, _Y], iff(sharing(attribute, _X, _Y), are_level))


def _of_sharing(attribute: str, mentions: Mentions) -> Iterator[Sentence]:
    """Nothing more is true of sharing, as any two objects can be given a value of their own."""
    consequences = all_of(sharing(attribute, _Y, _X), sharing(attribute, _X, _X))
    yield forall([_X, _Y], implies(sharing(attribute, _X, _Y), consequences))
    for key in mentions.values_of(attribute):
        both = all_of(has(key, _X), has(key, _Y))
        yield forall([_X, _Y], implies(both, sharing(attribute, _X, _Y)))


def _of_sharing_one_value(attribute: str, mentions: Mentions) -> Iterator[Sentence]:
    shared = sharing(attribute, _X, _Y)
    chain = all_of(shared, sharing(attribute, _Y, _Z))
    yield forall([_X, _Y, _Z], implies(chain, sharing(attribute, _X, _Z)))
    for key in mentions.values_of(attribute):
        if re.fullmatch(NUMERAL, key[1]):
            raise LimitError(
                f"what objects share depends on whether {shown(attribute)} is a measure"
            )
        yield forall([_X, _Y], implies(all_of(shared, has(key, _X)), has(key, _Y)))
