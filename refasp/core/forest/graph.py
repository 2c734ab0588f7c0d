"""A packed forest: Z at one complexity, as plain values."""

from dataclasses import dataclass
from typing import NamedTuple

from refasp.core.forest.kinds import Kind, Kinds
from refasp.core.logic.forms import Label


class Node(NamedTuple):
    """All forms of one kind, complexity and value. Bit i of the value is the i-th class."""

    size: int
    value: int
    kind: int


class Edge(NamedTuple):
    """One way to build a node, as the role of its kind describes. `op` may be empty."""

    op: str
    label: Label
    children: tuple[Node, ...]


@dataclass(frozen=True)
class Forest:
    """`roots` are the nodes of the root sort and this complexity whose values fit the target."""

    complexity: int
    roots: tuple[Node, ...]
    edges: dict[Node, list[Edge]]
    classes: list[frozenset[str]]
    kinds: Kinds

    def kind(self, node: Node) -> Kind:
        return self.kinds.listed[node.kind]

    def members(self, value: int) -> frozenset[str]:
        chosen = (block for bit, block in enumerate(self.classes) if value >> bit & 1)
        return frozenset().union(*chosen)
