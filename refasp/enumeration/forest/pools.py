"""A forest regrouped for unpacking in long runs.

Many nodes can follow one item of a bag, or be subtracted from one set. A pool is all of
them together, so that their forms are listed in one run and not in many short ones.
"""

from collections.abc import Iterable
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from refasp.enumeration.forest.graph import SUBSORT, Edge, Forest, Node
from refasp.enumeration.forest.tally import Tally
from refasp.logic.forms import Label


class Application(NamedTuple):
    """An operator over a pool. For `minus`, `small` is the other, smaller operand."""

    op: str
    label: Label
    operand: "Pool | None"
    small: "Pool | None" = None
    small_is_first: bool = False
    is_plural: bool = False


class Pool:
    """Nodes of one size and sort that have forms. `Pools` makes one object for each set."""

    def __init__(self, pools: "Pools", nodes: tuple[Node, ...]) -> None:
        self._pools = pools
        self.nodes = nodes
        self.size, _, self.sort = nodes[0]
        self.is_bag = self.sort.startswith("bag")
        self.count = sum(map(pools.counts.__getitem__, nodes))

    @property
    def _edges(self) -> Iterable[Edge]:
        return chain.from_iterable(map(self._pools.edges.__getitem__, self.nodes))

    @cached_property
    def subsorts(self) -> list["Pool"]:
        return self._pools.by_sort(children[0] for op, _, children in self._edges if op == SUBSORT)

    @cached_property
    def openings(self) -> list[tuple["Pool", list["Pool"]]]:
        """For a bag: each node of first items, with the pools of one item or of a bag after it."""
        rests: dict[Node, list[Node]] = {}
        for _, _, (item, rest) in self._edges:
            rests.setdefault(item, []).append(rest)
        of = self._pools.of
        return [(of([item]), of(rests[item]).subsorts) for item in sorted(rests)]

    @cached_property
    def applications(self) -> list[Application]:
        operands: dict[Application, list[Node]] = {}
        for op, label, children in self._edges:
            if op == "minus":
                first = children[0].size <= children[1].size
                small = self._pools.of([children[not first]])
                key = Application(op, label, None, small, first)
                operands.setdefault(key, []).append(children[first])
            elif op != SUBSORT:
                plural = op == "the" and len(self._pools.forest.members(children[0].value)) > 1
                operands.setdefault(Application(op, label, None, is_plural=plural), []).extend(
                    children
                )
        return [
            application._replace(operand=self._pools.of(nodes)) if nodes else application
            for application, nodes in operands.items()
        ]


class Pools:
    def __init__(self, forest: Forest, tally: Tally) -> None:
        self.forest = forest
        self.counts = {node: count for node in forest.edges if (count := tally.count(node))}
        is_live = self.counts.__contains__
        self.edges = {
            node: [edge for edge in forest.edges[node] if all(map(is_live, edge.children))]
            for node in self.counts
        }
        self._made: dict[tuple[Node, ...], Pool] = {}

    def of(self, nodes: Iterable[Node]) -> Pool:
        key = tuple(sorted(nodes))
        if key not in self._made:
            self._made[key] = Pool(self, key)
        return self._made[key]

    def by_sort(self, nodes: Iterable[Node]) -> list[Pool]:
        groups: dict[str, list[Node]] = {}
        for node in nodes:
            groups.setdefault(node.sort, []).append(node)
        return [self.of(groups[sort]) for sort in sorted(groups)]
