"""The packed forest that encodings/forest.lp derives, as plain Python values."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from refasp.domain.scene import Domain
from refasp.enumeration.solver import grounded, without_facts
from refasp.logic.forms import EQUAL, Label

SUBSORT = "subsort"
PAIR = "pair"

_ATOM = re.compile(r"(\w+)\(([\w()]+),(\d+),(\d+),(\S+)\)")


class Node(NamedTuple):
    """All forms of one sort, complexity and value. Bit i of the value is the i-th class."""

    size: int
    value: int
    sort: str


class Edge(NamedTuple):
    """One way to build a node.

    `op` is an operator of forms, or SUBSORT, or PAIR: a bag's first item and the rest.
    The child of `and`, `or` and `union` holds their items; a label on `and` is a cardinality.
    """

    op: str
    label: Label
    children: tuple[Node, ...]


@dataclass(frozen=True)
class Forest:
    root: Node
    edges: dict[Node, list[Edge]]
    classes: list[frozenset[str]]

    def members(self, value: int) -> frozenset[str]:
        chosen = (block for bit, block in enumerate(self.classes) if value >> bit & 1)
        return frozenset().union(*chosen)


def grow(
    domain: Domain, classes: list[frozenset[str]], complexity: int, without: frozenset[str]
) -> Forest:
    """The forest of Z at one complexity. The target must be a union of the classes."""
    facts = "\n".join([*_merged_facts(domain, classes), *without_facts(without)])
    control = grounded("forest.lp", facts, complexity)
    with control.solve(yield_=True) as handle:
        atoms = str(next(iter(handle)))
    edges: dict[Node, list[Edge]] = {}
    decoder = _Decoder(domain)
    for predicate, sort, size, value, rest in _ATOM.findall(atoms):
        node = Node(int(size), int(value), sort)
        edges.setdefault(node, []).append(decoder.edge(predicate, node, rest))
    for alternatives in edges.values():
        alternatives.sort()
    goal = sum(1 << bit for bit, block in enumerate(classes) if block <= domain.target)
    return Forest(Node(complexity, goal, "e"), edges, classes)


def _merged_facts(domain: Domain, classes: list[frozenset[str]]) -> Iterator[str]:
    """The scene with one object for each class, and numbers in place of names."""
    index = {name: bit for bit, block in enumerate(classes) for name in block}
    for bit, block in enumerate(classes):
        yield f"object({bit}). copies({bit},{len(block)})."
    yield from (f"target({bit})." for bit in sorted({index[name] for name in domain.target}))
    for number, holders in enumerate(domain.properties.values()):
        yield f"value({number},0)."
        yield from (f"attr({bit},{number},0)." for bit in sorted({index[name] for name in holders}))
    for number, pairs in enumerate(domain.relations.values()):
        yield f"relation({number})."
        merged = sorted({(index[source], index[end]) for source, end in pairs})
        yield from (f"rel({number},{source},{end})." for source, end in merged)


class _Decoder:
    def __init__(self, domain: Domain) -> None:
        self._constants: dict[str, tuple[str, Label]] = {
            "neg": ("not", ()),
            "rel(equal)": ("rel", (EQUAL,)),
            **{f"is({number},0)": ("is", key) for number, key in enumerate(domain.properties)},
            **{f"rel({number})": ("rel", (key,)) for number, key in enumerate(domain.relations)},
        }

    def edge(self, predicate: str, node: Node, arguments: str) -> Edge:
        size, value, _ = node
        if predicate == "pair":
            return _pair(node, *map(int, arguments.split(",")))
        if predicate == "subsort":
            return Edge(SUBSORT, (), (Node(size, value, arguments),))
        if predicate == "counted":
            return Edge("and", (int(arguments),), (Node(size - 2, value, "items(and)"),))
        if predicate == "leaf":
            return Edge(*self._constant(arguments), ())
        constant, sort, child_value = arguments.split(",")
        return Edge(*self._constant(constant), (Node(size - 1, int(child_value), sort),))

    def _constant(self, term: str) -> tuple[str, Label]:
        return self._constants.get(term, (term, ()))


def _pair(node: Node, size: int, left: int, right: int) -> Edge:
    if node.sort == "term":
        return Edge("minus", (), (Node(size, left, "e"), Node(node.size - 1 - size, right, "e")))
    operator = node.sort.removeprefix("bag")
    first, rest = (
        Node(size, left, f"item{operator}"),
        Node(node.size - size, right, f"items{operator}"),
    )
    return Edge(PAIR, (), (first, rest))
