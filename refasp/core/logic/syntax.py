"""A logic, as the checked syntax tree of its file.

This is plain data, and with the domain's fields it is all that the evaluator, the counter and
the engines share. Each of them interprets it by itself, so nothing here says what it means.

A *term* is the name of a variable, or of a parameter of kind `object`.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypeAlias

from refasp.support.records import Record

# An attribute is a measure if all its values are spelt like this, and no object has two.
NUMERAL = r"[-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]{1,4})?"
# The label of the identity relation, and what stands before the label of a converse.
EQUAL = "equal"
CONVERSE = "^"

# ---- Numbers ----


class Word(Record):
    """A relation or an attribute of the domain, named outright."""

    name: str


class Reference(Record):
    """A parameter. As a number, it is an integer or a level."""

    name: str


class Numeral(Record):
    text: str


class Size(Record):
    """The number of objects."""


class Count(Record):
    counted: Comprehension


class Measure(Record):
    attribute: Word | Reference
    term: str


class Arithmetic(Record):
    """Under `*`, the left side is a numeral."""

    sign: Literal["+", "-", "*"]
    left: Number
    right: Number


Number: TypeAlias = Numeral | Reference | Size | Count | Measure | Arithmetic

# ---- Formulas ----

Relator: TypeAlias = Literal["=", "!=", "<", "<=", ">", ">="]


class Truth(Record):
    value: bool


class Member(Record):
    """A(x), where A is an argument, or a parameter that is a property or a category."""

    name: str
    term: str


class HasProperty(Record):
    attribute: str
    value: str
    term: str


class Related(Record):
    relation: Word | Reference
    source: str
    end: str


class Same(Record):
    left: str
    right: str


class Comparison(Record):
    """It is false if an object in it lacks the measure that is asked of it, under `!=` too."""

    sign: Relator
    left: Number
    right: Number


class Not(Record):
    operand: Formula


class Connective(Record):
    sign: Literal["&", "|", "->", "<->"]
    left: Formula
    right: Formula


class Quantified(Record):
    """The variable may hide one of the same name further out."""

    quantifier: Literal["exists", "forall"]
    variable: str
    body: Formula


Formula: TypeAlias = (
    Truth | Member | HasProperty | Related | Same | Comparison | Not | Connective | Quantified
)


class Comprehension(Record):
    """{ x | body }. The name of a set, A, is read as { x | A(x) }."""

    variable: str
    body: Formula


# ---- Declarations ----

Kind: TypeAlias = Literal[
    "property", "category", "relation", "measure", "level", "object", "integer"
]


class Parameter(NamedTuple):
    """A property or a category fills two places of a label, and any other kind one.

    A relation may also range over converses and identity. A level is a value of the earlier
    parameter `measure`. An integer runs from `low` to `high`, where None is the domain's size.
    """

    name: str
    kind: Kind
    with_converse: bool = False
    with_equal: bool = False
    measure: str | None = None
    low: int = 0
    high: int | None = None


class Argument(NamedTuple):
    name: str
    sort: str


class Templates(NamedTuple):
    """How to print a node, with {A} for a parameter or an argument."""

    text: str | None = None
    latex: str | None = None
    english: str | None = None


class Operator(Record):
    """It makes a form of each of its `sorts`. A commutative one has two arguments of one sort."""

    name: str
    sorts: tuple[str, ...]
    parameters: tuple[Parameter, ...]
    arguments: tuple[Argument, ...]
    value: Comprehension
    condition: Formula
    cost: int
    is_commutative: bool
    templates: Templates


class Variadic(Record):
    """With `is_cost_each`, the cost is for each child but the first, and a mark is a child."""

    name: str
    sorts: tuple[str, ...]
    child_sort: str
    operation: Literal["intersection", "union"]
    cost: int
    is_cost_each: bool
    templates: Templates


class Mark(Record):
    """It may stand under each variadic operator named `host`, whose value is its `argument`."""

    name: str
    host: str
    parameters: tuple[Parameter, ...]
    argument: str
    condition: Formula
    cost: int
    templates: Templates


Declaration: TypeAlias = Operator | Variadic | Mark


@dataclass(frozen=True, repr=False)
class Logic:
    """A language of descriptions and its meaning. Get one from `load_logic`.

    It has a `name`, its `sorts`, the `root` sort of a whole description, and `declarations`,
    inherited ones among them. Two logics are equal if they differ only in name.
    """

    name: str = field(compare=False)
    sorts: tuple[str, ...]
    root: str
    declarations: tuple[Declaration, ...]
    has_genx_notation: bool = False

    def __repr__(self) -> str:
        names = dict.fromkeys(declaration.name for declaration in self.declarations)
        return f"<Logic {self.name}: {', '.join(names)}>"
