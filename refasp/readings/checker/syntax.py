"""A logic as plain data."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, NamedTuple

# A formula or a number is a tuple that begins with what it is. `|`, `->` and `forall` are read
# as their definitions, so that few kinds are left:
#
#   ("true",)   ("not", F)   ("and", F, G)   ("iff", F, G)   ("exists", variable, F)
#   ("in", set's name, x)   ("has", attribute, value, x)   ("related", word, x, y)
#   ("same", x, y)   ("compare", sign, t, u)
#
#   ("numeral", n)   ("parameter", name)   ("size",)   ("count", variable, F)
#   ("measure", word, x)   ("arithmetic", sign, t, u)
#
# A word is ("parameter", name), or ("word", name) for one of the domain's own.
Syntax = tuple[Any, ...]
TRUE = ("true",)

VARIADIC = ("intersection", "union")


class PlainParameter(NamedTuple):
    """`details` are a relation's `converse` and `equal`, a level's measure, or a range's ends."""

    name: str
    kind: str
    details: tuple[Any, ...]


@dataclass(frozen=True, eq=False)
class PlainDeclaration:
    """An operator or a mark. Its value is { variable | body }, unless it is variadic.

    `shape` is ordered, commutative, intersection, union or mark. A variadic operator has one
    child sort and no arguments. A mark's value is its argument, and its "child sort" is its host.
    """

    name: str
    shape: str
    parameters: tuple[PlainParameter, ...]
    arguments: tuple[str, ...]
    child_sorts: tuple[str, ...]
    variable: str
    body: Syntax
    condition: Syntax
    cost: int
    is_cost_each: bool

    @property
    def cost_per_child(self) -> int:
        return self.cost if self.is_cost_each else 0

    @property
    def cost_per_node(self) -> int:
        """`cost N each` is N for every child, less N for the first."""
        return -self.cost if self.is_cost_each else self.cost


class PlainLogic(NamedTuple):
    """`operators` are found by sort and name, and `marks` by host and name."""

    root: str
    operators: dict[tuple[str, str], PlainDeclaration]
    marks: dict[tuple[str, str], PlainDeclaration]

    def meaning(self) -> object:
        """Equal for two texts that differ only in order, layout and how forms are printed."""
        tables = (self.operators, self.marks)
        return self.root, [{key: vars(each) for key, each in table.items()} for table in tables]


def negation(formula: Syntax) -> Syntax:
    return formula[1] if formula[0] == "not" else ("not", formula)
