"""What English can say, in no logic in particular.

A *meaning* is a Form over the operators of genx and the few below. The realiser turns a form of
any logic into one (shapes.py), and the parser turns one into a form of the logic (expression.py).
So the grammar is written once. The model `general` states its descriptions as meanings too.
A meaning is a set or a predicate, unless it is a phrase for a truth value or for pairs.

    all, no, only [path] (p)                   owns every donkey, no donkey, only donkeys
    exactly, atleast, atmost [n, path] (p)     owns exactly two donkeys
    self [path]                                loves himself
    role [path]                                a child: what lies at the end of the path
    greater, less [measure] (set)              taller than the boys
    greatest, least [measure] (p)              largest mouse
    top, bottom [n, measure] (p)               two largest mice
    level [measure, sign, numeral]             older than 40
    a phrase [index, …] (…)                    the declaration with this index, in its own words
    doubt [cause] (p, p)                       the first, of words that may mean the second

A path is a relation's name, and then CONVERSE if it is followed backwards. While a sentence is
parsed, a quantifier such as "every donkey" has no path yet.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from refasp.core.logic.forms import Form, Label, made
from refasp.core.logic.genx import DETERMINERS, OBJECT, OPERATORS, joined
from refasp.core.logic.syntax import CONVERSE, EQUAL, Declaration

SET_PHRASE = "set phrase"
PREDICATE_PHRASE = "predicate phrase"
SENTENCE_PHRASE = "sentence phrase"
PAIR_PHRASE = "pair phrase"
PHRASES_BY_ARITY = (SENTENCE_PHRASE, PREDICATE_PHRASE, PAIR_PHRASE)
PHRASES = frozenset({SET_PHRASE, *PHRASES_BY_ARITY})
DOUBT = "doubt"
# An argument of a declaration, in the meaning that is its shape.
SET_HOLE = "set hole"
PREDICATE_HOLE = "predicate hole"

COUNTING = frozenset({"exactly", "atleast", "atmost"})
QUANTIFIERS = frozenset({"all", "no", "only"}) | COUNTING
RELATIONAL = frozenset({"rel", "self"}) | QUANTIFIERS
COMPARATIVES = frozenset({"greater", "less"})
SUPERLATIVES = frozenset({"greatest", "least", "top", "bottom"})
UPWARD = frozenset({"greater", "greatest", "top"})

_SETS = DETERMINERS | {"union", "minus", SET_PHRASE, SET_HOLE}


class Path(NamedTuple):
    relation: str
    is_converse: bool = False

    @property
    def label(self) -> Label:
        return (self.relation, CONVERSE) if self.is_converse else (self.relation,)

    def reversed(self) -> "Path":
        return self if self.relation == EQUAL else Path(self.relation, not self.is_converse)


def path_of(meaning: Form) -> Path | None:
    label = meaning.label[1:] if meaning.op in COUNTING else meaning.label
    return Path(label[0], len(label) > 1) if label else None


def build(op: str, children: Sequence[Form] = (), label: Label = ()) -> Form:
    return made(OPERATORS.get(op) or _plain_declaration(op), children, label)


@cache
def _plain_declaration(op: str) -> Declaration:
    """One that costs 1 and keeps its children in order, which is all that `made` looks at."""
    return replace(OPERATORS["object"], name=op)


def parts(meaning: Form) -> Iterator[Form]:
    """The meaning and everything below it, in preorder."""
    yield meaning
    for child in meaning.children:
        yield from parts(child)


def is_set(meaning: Form) -> bool:
    return meaning.op in _SETS


def arity(meaning: Form) -> int:
    """The number of objects that it is true of: 0 for a sentence, and 2 for a relation."""
    return PHRASES_BY_ARITY.index(meaning.op) if meaning.op in PHRASES_BY_ARITY else 1


def members(meaning: Form) -> Iterator[Form]:
    """The sets that a set lists, without its exceptions."""
    if meaning.op in ("union", "minus"):
        for child in meaning.children if meaning.op == "union" else meaning.children[:1]:
            yield from members(child)
    else:
        yield meaning


def settled(meaning: Form, side: int) -> Form:
    """The meaning with each doubt settled for its first child, or with `side` 1 for its second."""
    if meaning.op == DOUBT:
        return settled(meaning.children[side], side)
    return build(meaning.op, [settled(each, side) for each in meaning.children], meaning.label)


def is_identity(meaning: Form) -> bool:
    return meaning.op == "rel" and meaning.label == (EQUAL,)


def conjuncts(meaning: Form) -> Sequence[Form]:
    return meaning.children if meaning.op == "and" else (meaning,)


def conjunction(predicates: Sequence[Form]) -> Form:
    kept = [each for whole in predicates for each in conjuncts(whole) if each != OBJECT]
    if all(each.op == "card" for each in kept):
        kept.append(OBJECT)
    return joined("and", kept)


def negation(predicate: Form) -> Form:
    return predicate.children[0] if predicate.op == "not" else build("not", [predicate])


def as_predicate(meaning: Form) -> Form:
    """Being in a set."""
    return build("rel", [meaning], (EQUAL,)) if is_set(meaning) else meaning


def as_set(meaning: Form, determiner: str = "the") -> Form:
    if is_identity(meaning):
        return meaning.children[0]
    return meaning if is_set(meaning) else build(determiner, [meaning])


def unwrapped(meaning: Form) -> Form:
    """Being in a set, said with no determiner where that is possible."""
    if meaning.op in DETERMINERS:
        return meaning.children[0]
    if meaning.op == "union":
        return build("or", [*map(unwrapped, meaning.children)])
    if meaning.op == "minus":
        whole, part = map(unwrapped, meaning.children)
        return conjunction([whole, negation(part)])
    return as_predicate(meaning)
