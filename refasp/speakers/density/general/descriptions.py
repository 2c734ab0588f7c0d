"""What a description says, apart from how a logic writes it.

A description lists noun phrases, and may make an exception. A phrase is a set of modifiers,
of which its noun is one. Determiners and `object` follow from these, so they are not recorded.
"""

from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias

from refasp.core.domain.scene import Property


@dataclass(frozen=True)
class Word:
    """Properties of which one holds, as in "red or green", or if `negated` none does."""

    properties: frozenset[Property]
    negated: bool = False


@dataclass(frozen=True)
class Link:
    """A relation, as in "on a table", whose `converse` is "that a table is on".

    It leads to some of what the landmark describes, to all of it, or to exactly a `quantity`.
    """

    relation: str
    landmark: "Phrase"
    negated: bool = False
    converse: bool = False
    quantity: Literal["some", "all"] | int = "some"


@dataclass(frozen=True)
class Reflexive:
    """A relation to itself, as in "who loves himself"."""

    relation: str
    negated: bool = False


@dataclass(frozen=True)
class Extreme:
    """Of those that the rest of the phrase describes, "the tallest" or "the two tallest".

    A phrase has at most one.
    """

    measure: str
    greatest: bool
    count: int = 1


Modifier: TypeAlias = Word | Link | Reflexive | Extreme
Phrase: TypeAlias = frozenset[Modifier]


class Description(NamedTuple):
    phrases: frozenset[Phrase]
    exception: Phrase | None = None


def word(property_: Property, negated: bool = False) -> Word:
    return Word(frozenset([property_]), negated)


def single(phrase: Phrase) -> Description:
    return Description(frozenset([phrase]))
