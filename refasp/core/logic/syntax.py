"""A logic, as the checked syntax tree of its file.

This is plain data, and with the domain's fields it is all that the evaluator, the counter and
the engines share. Each of them interprets it by itself, so nothing here says what it means.

A *term* is the name of a variable, or of a parameter of kind `object`.

The *arity* of a sort is the number of objects that its forms are true of: 0 for truth values,
1 for sets of objects, and 2 for sets of pairs. Abbreviations (`def`) are already expanded.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypeAlias

from refasp.support import names

# An attribute is a measure if all its values are spelt like this, and no object has two.
NUMERAL = names.NUMERAL.pattern
# The label of the identity relation, and what stands before the label of a converse.
EQUAL = "equal"
CONVERSE = "^"

# ---- Numbers ----


@dataclass(frozen=True)
class Word:
    """A relation or an attribute of the domain, named outright."""

    name: str


@dataclass(frozen=True)
class Reference:
    """A parameter. As a number, it is an integer or a level."""

    name: str


@dataclass(frozen=True)
class Numeral:
    text: str


@dataclass(frozen=True)
class Size:
    """The number of objects."""


@dataclass(frozen=True)
class Count:
    counted: Comprehension


@dataclass(frozen=True)
class Measure:
    attribute: Word | Reference
    term: str


@dataclass(frozen=True)
class Arithmetic:
    """Under `*`, the left side is a numeral."""

    sign: Literal["+", "-", "*"]
    left: Number
    right: Number


@dataclass(frozen=True)
class Remainder:
    """`dividend mod modulus`, which is at least 0 and less than the modulus.

    It is always a whole side of a comparison, and the other side is no remainder. The modulus is
    a positive integer: a numeral, or a parameter whose range starts above 0.
    """

    dividend: Number
    modulus: Numeral | Reference


Number: TypeAlias = Numeral | Reference | Size | Count | Measure | Arithmetic | Remainder

# ---- Formulas ----

Relator: TypeAlias = Literal["=", "!=", "<", "<=", ">", ">="]


@dataclass(frozen=True)
class Truth:
    value: bool


@dataclass(frozen=True)
class Member:
    """A, A(x) or A(x,y), where A is an argument; or P(x), where P is a property or a category."""

    name: str
    terms: tuple[str, ...]


@dataclass(frozen=True)
class HasProperty:
    """With no attribute, it is the one property of the domain that has this value, if any."""

    attribute: str | None
    value: str
    term: str


@dataclass(frozen=True)
class Related:
    relation: Word | Reference
    source: str
    end: str


@dataclass(frozen=True)
class Ternary:
    """T(x,y,z), for a relation of three places."""

    relation: Word | Reference
    terms: tuple[str, str, str]


@dataclass(frozen=True)
class Closure:
    """R+(x,y), or if it is reflexive R*(x,y). Its `step` is the atom R(x,y), with the same terms.

    The step's relation is a word, a relation parameter, or an argument that holds pairs.
    """

    step: Related | Member
    is_reflexive: bool


@dataclass(frozen=True)
class Agreement:
    """D(x) = D(y) or D(x) != D(y), where D is a word or a parameter of kind `attribute`.

    Under `=` the two objects share a value of D. Under `!=` each has one, and they share none.
    If D is a measure, values are compared as numbers, so that 4 and 4.0 are one.
    """

    sign: Literal["=", "!="]
    attribute: Word | Reference
    left: str
    right: str


@dataclass(frozen=True)
class Same:
    left: str
    right: str


@dataclass(frozen=True)
class Comparison:
    """It is false if an object in it lacks the measure that is asked of it, under `!=` too."""

    sign: Relator
    left: Number
    right: Number


@dataclass(frozen=True)
class Not:
    operand: Formula


@dataclass(frozen=True)
class Connective:
    sign: Literal["&", "|", "->", "<->"]
    left: Formula
    right: Formula


@dataclass(frozen=True)
class Quantified:
    """The variable may hide one of the same name further out."""

    quantifier: Literal["exists", "forall"]
    variable: str
    body: Formula


Atom: TypeAlias = Truth | Member | HasProperty | Related | Ternary | Closure | Agreement | Same
Formula: TypeAlias = Atom | Comparison | Not | Connective | Quantified


@dataclass(frozen=True)
class Comprehension:
    """{ body }, { x | body } or { x, y | body }. The name of a set, A, is { x | A(x) }.

    Its variables are distinct, and one that is counted has one or two.
    """

    variables: tuple[str, ...]
    body: Formula


# ---- Declarations ----

Kind: TypeAlias = Literal[
    "property", "category", "relation", "ternary", "attribute", "measure", "level", "object",
    "integer",
]  # fmt: skip


class Parameter(NamedTuple):
    """A property or a category fills two places of a label, and any other kind one.

    A relation may also range over converses and identity. A level is a value of the earlier
    parameter `measure`. An integer runs from `low` to `high`, where None is the size of
    the largest scene. An object is a name that every scene has, without the scene's own.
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
    arity: int = 1


class Weight(NamedTuple):
    """What a node multiplies a form's prior by. With `is_each`, for each child but the first."""

    numeral: str
    is_each: bool = False


class Templates(NamedTuple):
    """How to print a node, with {A} for a parameter or an argument."""

    text: str | None = None
    latex: str | None = None
    english: str | None = None


@dataclass(frozen=True)
class Operator:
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
    weight: Weight | None = None


@dataclass(frozen=True)
class Variadic:
    """With `is_cost_each`, the cost is for each child but the first, and a mark is a child."""

    name: str
    sorts: tuple[str, ...]
    child_sort: str
    operation: Literal["intersection", "union"]
    cost: int
    is_cost_each: bool
    templates: Templates
    weight: Weight | None = None
    arity: int = 1


@dataclass(frozen=True)
class Mark:
    """It may stand under each variadic operator named `host` that has its `arity`.

    In its condition, the `argument` stands for the value of that host.
    """

    name: str
    host: str
    parameters: tuple[Parameter, ...]
    argument: str
    condition: Formula
    cost: int
    templates: Templates
    weight: Weight | None = None
    arity: int = 1


Declaration: TypeAlias = Operator | Variadic | Mark


@dataclass(frozen=True, repr=False)
class Logic:
    """A language of descriptions and its meaning. Get one from `load_logic`.

    It has a `name`, its `sorts`, the `root` sort of a whole description, and `declarations`,
    inherited ones among them. `arities` has the arity of each sort. Two logics are equal if they
    differ only in name.
    """

    name: str = field(compare=False)
    sorts: tuple[str, ...]
    root: str
    declarations: tuple[Declaration, ...]
    arities: Mapping[str, int] = field(hash=False)
    has_genx_notation: bool = False

    def __repr__(self) -> str:
        names = dict.fromkeys(declaration.name for declaration in self.declarations)
        return f"<Logic {self.name}: {', '.join(names)}>"
