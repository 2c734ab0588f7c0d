"""A scene whose sets of objects are bit masks, and how such sets lie to one another."""

from collections.abc import Iterable, Sequence
from functools import cache, reduce
from operator import and_, or_
from typing import Any

from refasp.domain.scene import Domain
from refasp.logic.forms import EQUAL, Label
from refasp.support.names import shown

COVERAGES = ("EMPTY", "SUB", "EQUAL", "DISJOINT", "OTHER", "SPR", "ALL")
RELATIVE_COVERAGES = ("OTHER", "DISJOINT", "SUB-SPR")


class Masks:
    def __init__(self, domain: Domain) -> None:
        self.domain = domain
        self._place = {name: index for index, name in enumerate(domain.objects)}
        self.everything = (1 << len(domain.objects)) - 1
        self.goal = self.of(domain.target)
        self.extensions = {key: self.of(holders) for key, holders in domain.properties.items()}
        # For each relation, each object that has successors, with the set of them.
        self.edges: dict[str, dict[int, int]] = {name: {} for name in domain.relations}
        for name, pairs in domain.relations.items():
            for source, end in sorted(pairs):
                bit = self.of([source])
                self.edges[name][bit] = self.edges[name].get(bit, 0) | self.of([end])

    def of(self, names: Iterable[str]) -> int:
        return sum(1 << self._place[name] for name in names)

    def heads(self) -> list[str]:
        """Those of the scene's attributes and relations."""
        attributes = {head("is", key) for key in self.extensions}
        return sorted(attributes.union(head("rel", (name,)) for name in self.edges))

    def apply(self, op: str, label: Label, operands: Sequence[int]) -> int:
        """The value of a node, given the values of its children."""
        match op:
            case "is":
                return self.extensions.get(label, 0)
            case "object" | "card":
                return self.everything
            case "not":
                return self.everything ^ operands[0]
            case "and":
                return reduce(and_, operands)
            case "or" | "union":
                return reduce(or_, operands)
            case "minus":
                return operands[0] & ~operands[1]
            case "rel" if label[0] != EQUAL:
                edges = self.edges.get(label[0], {})
                return sum(bit for bit, ends in edges.items() if ends & operands[0])
            case _:  # a determiner, or `equal`
                return operands[0]

    def coverage(self, value: Any) -> Any:
        """How a mask, or each in an array, lies to the target: an index into COVERAGES."""
        inside = value & self.goal
        meets, holds, spills = inside != 0, inside == self.goal, value != inside
        return 3 * spills + meets + holds + (spills & (value == self.everything))


@cache
def head(op: str, label: Label) -> str:
    """A node's head predicate. A property stands for its attribute: red is `color:`."""
    if op == "is":
        return f"{shown(label[0])}:"
    return f"{shown(label[0])}()" if op == "rel" else op


def relative_coverage(one: Any, other: Any) -> Any:
    """An index into RELATIVE_COVERAGES, for two masks or two arrays of them."""
    meet = one & other
    nested = (meet == one) | (meet == other)
    return 2 * nested + ((meet == 0) > nested)
