"""A packed forest: Z at one complexity, as plain values."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from refasp.core.domain.scene import Point
from refasp.core.forest.kinds import Kind, Kinds
from refasp.core.logic.forms import Label

# For each arity that a logic's sorts have, a partition of the points of that arity into classes.
Partitions: TypeAlias = Mapping[int, list[frozenset[Point]]]


class Node(NamedTuple):
    """All forms of one kind, complexity and value.

    Bit i of the value is the i-th class of the partition for the kind's arity.
    """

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
    partitions: Partitions
    kinds: Kinds

    def kind(self, node: Node) -> Kind:
        return self.kinds.listed[node.kind]

    def arity(self, node: Node) -> int:
        return self.kinds.arity(self.kind(node))

    def members(self, value: int, arity: int) -> frozenset[Point]:
        chosen = (block for bit, block in enumerate(self.partitions[arity]) if value >> bit & 1)
        return frozenset().union(*chosen)
