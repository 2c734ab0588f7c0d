"""A logic, as the checked syntax tree of its file.

This is plain data, and with the domain's fields it is all that the evaluator, the counter and
the engines share. Each of them interprets it by itself, so nothing here says what it means.

A *term* is the name of a variable, or of a parameter of kind `object`.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypeAlias

# An attribute is a measure if all its values are spelt like this, and no object has two.
NUMERAL = r"[-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]{1,4})?"
# The label of the identity relation, and what stands before the label of a converse.
EQUAL = "equal"
CONVERSE = "^"


class _Node:
    """What `dataclass` would write for each class below. Writing it slows every command's start."""

    def __eq__(self, other: object) -> bool:
        return type(self) is type(other) and vars(self) == vars(other)

    def __hash__(self) -> int:
        return hash(tuple(vars(self).values()))

    def __repr__(self) -> str:
        fields = ", ".join(f"{name}={value!r}" for name, value in vars(self).items())
        return f"{type(self).__name__}({fields})"


# ---- Numbers ----


@dataclass(frozen=True, eq=False, repr=False)
class Word(_Node):
    """A relation or an attribute of the domain, named outright."""

    name: str


@dataclass(frozen=True, eq=False, repr=False)
class Reference(_Node):
    """A parameter. As a number, it is an integer or a level."""

    name: str


@dataclass(frozen=True, eq=False, repr=False)
class Numeral(_Node):
    text: str


@dataclass(frozen=True, eq=False, repr=False)
class Size(_Node):
    """The number of objects."""


@dataclass(frozen=True, eq=False, repr=False)
class Count(_Node):
    counted: Comprehension


@dataclass(frozen=True, eq=False, repr=False)
class Measure(_Node):
    attribute: Word | Reference
    term: str


@dataclass(frozen=True, eq=False, repr=False)
class Arithmetic(_Node):
    """Under `*`, the left side is a numeral."""

    sign: Literal["+", "-", "*"]
    left: Number
    right: Number


Number: TypeAlias = Numeral | Reference | Size | Count | Measure | Arithmetic

# ---- Formulas ----

Relator: TypeAlias = Literal["=", "!=", "<", "<=", ">", ">="]


@dataclass(frozen=True, eq=False, repr=False)
class Truth(_Node):
    value: bool


@dataclass(frozen=True, eq=False, repr=False)
class Member(_Node):
    """A(x), where A is an argument, or a parameter that is a property or a category."""

    name: str
    term: str


@dataclass(frozen=True, eq=False, repr=False)
class HasProperty(_Node):
    attribute: str
    value: str
    term: str


@dataclass(frozen=True, eq=False, repr=False)
class Related(_Node):
    relation: Word | Reference
    source: str
    end: str


@dataclass(frozen=True, eq=False, repr=False)
class Same(_Node):
    left: str
    right: str


@dataclass(frozen=True, eq=False, repr=False)
class Comparison(_Node):
    """It is false if an object in it lacks the measure that is asked of it, under `!=` too."""

    sign: Relator
    left: Number
    right: Number


@dataclass(frozen=True, eq=False, repr=False)
class Not(_Node):
    operand: Formula


@dataclass(frozen=True, eq=False, repr=False)
class Connective(_Node):
    sign: Literal["&", "|", "->", "<->"]
    left: Formula
    right: Formula


@dataclass(frozen=True, eq=False, repr=False)
class Quantified(_Node):
    """The variable may hide one of the same name further out."""

    quantifier: Literal["exists", "forall"]
    variable: str
    body: Formula


Formula: TypeAlias = (
    Truth | Member | HasProperty | Related | Same | Comparison | Not | Connective | Quantified
)


@dataclass(frozen=True, eq=False, repr=False)
class Comprehension(_Node):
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


@dataclass(frozen=True, eq=False, repr=False)
class Operator(_Node):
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


@dataclass(frozen=True, eq=False, repr=False)
class Variadic(_Node):
    """With `is_cost_each`, the cost is for each child but the first, and a mark is a child."""

    name: str
    sorts: tuple[str, ...]
    child_sort: str
    operation: Literal["intersection", "union"]
    cost: int
    is_cost_each: bool
    templates: Templates


@dataclass(frozen=True, eq=False, repr=False)
class Mark(_Node):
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
