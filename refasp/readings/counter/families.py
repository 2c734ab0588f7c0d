"""Families of forms, built from smaller ones by a few operations.

A family is never listed. It only has a table, from each value to the number of its
members with that value, or to the sum of their weights. Its `width` is the number of bits in a
value. `dense` and `sparse` are two ways to compute the tables.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import Enum, auto
from fractions import Fraction
from functools import cached_property
from typing import TypeAlias

from refasp.core.logic.forms import Form, Label
from refasp.readings.counter.clauses import Condition, Function
from refasp.readings.counter.universe import ClassRelation

# A member of a family is a run of forms: one form, or the children that it will have.
Member: TypeAlias = tuple[Form, ...]
Head: TypeAlias = Callable[[Label, Member], Member]


class Product(Enum):
    """What value a pair has: the union of two, their symmetric difference, or both in a row."""

    UNION = auto()
    PARITY = auto()
    TUPLE = auto()


@dataclass(frozen=True, eq=False)
class Leaves:
    by_value: dict[int, list[Form]]
    width: int


@dataclass(frozen=True, eq=False)
class Mix:
    """A weighted sum of families, with its counts divided exactly by `divisor`."""

    terms: list[tuple[int, Family]]
    divisor: int = 1

    @cached_property
    def width(self) -> int:
        return self.terms[0][1].width


@dataclass(frozen=True, eq=False)
class Join:
    """All pairs of a member of each family. It stands only in a Mix, with weight 1."""

    left: Family
    right: Family
    product: Product

    @cached_property
    def width(self) -> int:
        return self.left.width + (self.right.width if self.product is Product.TUPLE else 0)


@dataclass(frozen=True, eq=False)
class _Wrapper:
    inner: Family

    @cached_property
    def width(self) -> int:
        return self.inner.width


@dataclass(frozen=True, eq=False)
class Complement(_Wrapper):
    """The same members, each with the complement of its value."""


@dataclass(frozen=True, eq=False)
class Image:
    """The same members, each with the value that a relation makes of its own."""

    inner: Family
    relation: ClassRelation

    @property
    def width(self) -> int:
        return self.relation.width


@dataclass(frozen=True, eq=False)
class Built(_Wrapper):
    """The same counts, with each member rebuilt.

    In tables of weights, a member's weight is raised to the power `copies`, and multiplied by
    the `factor`.
    """

    build: Callable[[Member], Member]
    copies: int = 1
    factor: Fraction = Fraction(1)


@dataclass(frozen=True, eq=False)
class Where(_Wrapper):
    """Each member, under a head with each label that the condition permits of its value."""

    condition: Condition
    head: Head


@dataclass(frozen=True, eq=False)
class Applied:
    """Each member, under a head with each felicitous label, and with the value that this gives."""

    inner: Family
    function: Function
    head: Head

    @property
    def width(self) -> int:
        return self.function.width


Family: TypeAlias = Leaves | Mix | Join | Complement | Image | Built | Where | Applied
# The family of each complexity, or None where it is known to be empty.
Graded: TypeAlias = Callable[[int], Family | None]


def either(families: Iterable[Family | None]) -> Family | None:
    return mixed((1, family) for family in families)


def mixed(terms: Iterable[tuple[int, Family | None]], divisor: int = 1) -> Family | None:
    kept = [(weight, family) for weight, family in terms if family]
    return Mix(kept, divisor) if kept else None


def joins(left: Graded, right: Graded, total: int, product: Product) -> list[Family]:
    """The pairs whose complexities add up to the total."""
    return [
        Join(first, second, product)
        for size in range(1, total)
        if (first := left(size)) and (second := right(total - size))
    ]


def complement(family: Family | None) -> Family | None:
    return family and Complement(family)


def repeated(family: Family | None, copies: int) -> Family | None:
    return family and Built(family, lambda member: member * copies, copies)


def weighted(family: Family | None, factor: Fraction) -> Family | None:
    return Built(family, tuple, factor=factor) if family and factor != 1 else family


def parts(family: Family) -> list[Family]:
    match family:
        case Leaves():
            return []
        case Mix(terms):
            return [term for _, term in terms]
        case Join(left, right):
            return [left, right]
    return [family.inner]


def product_of(family: Family) -> Product | None:
    """The kind of product that the family is, or is a sum of. Joins come first in a Mix."""
    first = family.terms[0][1] if isinstance(family, Mix) else family
    return first.product if isinstance(first, Join) else None
