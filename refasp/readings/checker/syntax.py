"""A logic as plain data.

A formula or a number is a tuple that begins with what it is. `|`, `->` and `forall` are read as
their definitions, so that few kinds are left:

    ("and", F, G, …)   ("not", F)   ("iff", F, G)   ("exists", variable, F)
    ("in", set's name, terms…)   ("has", attribute or None, value, x)   ("same", x, y)
    ("related", word, x, y)   ("ternary", word, x, y, z)   ("closure", atom of two terms)
    ("agree", sign, word, x, y)   ("compare", sign, t, u)

    ("numeral", n)   ("parameter", name)   ("size",)   ("count", variables, F)
    ("measure", word, x)   ("times", factor, t)   ("sum", t, u, …)   ("mod", t, u)

A word is ("parameter", name), or ("word", name) for one of the domain's own. A variable is the
number of variables that are bound outside it. So two formulas are equal here if they differ only
in the names of their variables, in abbreviations, or in how a chain of `&` or `|` is bracketed.

The *arity* of a sort is 0 for truth values, 1 for sets of objects and 2 for sets of pairs.
"""

from dataclasses import dataclass
from typing import Any, NamedTuple

Syntax = tuple[Any, ...]

TRUE = ("and",)
VARIADIC = ("intersection", "union")


class PlainParameter(NamedTuple):
    """`details` are a relation's `converse` and `equal`, a level's measure, or a range's ends."""

    name: str
    kind: str
    details: tuple[Any, ...]


@dataclass(frozen=True, eq=False)
class PlainDeclaration:
    """An operator or a mark. Unless it is variadic, its value is the set of which `body` holds.

    `shape` is ordered, commutative, intersection, union or mark. A variadic operator has one
    child sort and no arguments. A mark's value is its argument, and its "child sort" is its host.
    The body's free variables are 0 and 1, or as many of them as the value's `arity`.
    """

    name: str
    shape: str
    arity: int
    child_sorts: tuple[str, ...]
    child_arities: tuple[int, ...]
    cost: int
    is_cost_each: bool
    parameters: tuple[PlainParameter, ...] = ()
    arguments: tuple[str, ...] = ()
    body: Syntax = TRUE
    condition: Syntax = TRUE

    @property
    def cost_per_child(self) -> int:
        return self.cost if self.is_cost_each else 0

    @property
    def cost_per_node(self) -> int:
        """`cost N each` is N for every child, less N for the first."""
        return -self.cost if self.is_cost_each else self.cost


class PlainLogic(NamedTuple):
    """`operators` are found by sort and name, and `marks` by host and name.

    `names` has those of both, and of marks that have no host and so stand in no form.
    """

    root: str
    arities: dict[str, int]
    names: set[str]
    operators: dict[tuple[str, str], PlainDeclaration]
    marks: dict[tuple[str, str], PlainDeclaration]

    def meaning(self) -> object:
        """What two logics share if they differ only in order, layout and how forms are printed."""
        tables = (self.operators, self.marks)
        declarations = [{key: vars(each) for key, each in table.items()} for table in tables]
        return self.root, self.arities[self.root], declarations


def negation(formula: Syntax) -> Syntax:
    return formula[1] if formula[0] == "not" else ("not", formula)


def conjunction(formulas: list[Syntax]) -> Syntax:
    flat = [part for each in formulas for part in (each[1:] if each[0] == "and" else [each])]
    return flat[0] if len(flat) == 1 else ("and", *flat)


def disjunction(formulas: list[Syntax]) -> Syntax:
    return negation(conjunction([negation(each) for each in formulas]))
