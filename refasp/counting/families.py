"""Families of forms, built from smaller ones by a few operations.

A family is never listed. It only has a table, from each value to the number of its
members with that value; `dense` and `sparse` are two ways to compute the tables.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from typing import TypeAlias

from refasp.logic.forms import Form

# A member of a family is a run of forms: one form, or the children that it will have.
Member: TypeAlias = tuple[Form, ...]


class Condition(Enum):
    """On the number of objects in a value."""

    SOME = auto()
    ONE = auto()
    SEVERAL = auto()


@dataclass(frozen=True, eq=False)
class Leaves:
    by_value: dict[int, list[Form]]


@dataclass(frozen=True, eq=False)
class Mix:
    """A weighted sum of families, with its counts divided exactly by `divisor`."""

    terms: list[tuple[int, Family]]
    divisor: int = 1


@dataclass(frozen=True, eq=False)
class Join:
    """All pairs of a member of each family. A pair's value is the union of theirs."""

    left: Family
    right: Family


@dataclass(frozen=True, eq=False)
class Complement:
    inner: Family


@dataclass(frozen=True, eq=False)
class Image:
    """The same members, each with the value that a relation makes of its own."""

    inner: Family
    relation: str


@dataclass(frozen=True, eq=False)
class Where:
    inner: Family
    condition: Condition


@dataclass(frozen=True, eq=False)
class Built:
    """The same counts, with each member rebuilt by a function of it and its value."""

    inner: Family
    build: Callable[[Member, int], Member]


Family: TypeAlias = Leaves | Mix | Join | Complement | Image | Where | Built


def either(*families: Family) -> Mix:
    return Mix([(1, family) for family in families])
