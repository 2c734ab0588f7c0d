"""A forest regrouped for unpacking in long runs.

Many nodes can follow one item of a bag, or be an operator's argument beside the same others.
A pool is all of them together, so that their forms are listed in one run and not in many.
"""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache, cached_property
from itertools import chain
from typing import Any, NamedTuple

from refasp.core.forest.graph import Edge, Forest, Node
from refasp.core.forest.kinds import Role
from refasp.core.logic.forms import Label
from refasp.questions.listing.inflection import number_under
from refasp.questions.listing.tally import Tally


class PooledEdge(NamedTuple):
    """An operator over pools: one for each argument, or one of all its unordered children.

    Only the `widest` of them holds several nodes. `mark` is the name and label of a mark among
    the children, and `number` is what inflection would add.
    """

    op: str
    label: Label
    operands: tuple["Pool", ...] = ()
    widest: int = 0
    mark: tuple[str, Label] | None = None
    number: str | None = None


class Pool:
    """Nodes of one size and kind that have forms. `Pools` makes one object for each set."""

    def __init__(self, pools: "Pools", nodes: tuple[Node, ...]) -> None:
        self._pools = pools
        self.nodes = nodes
        self.size = nodes[0].size
        self.kind = pools.forest.kind(nodes[0])
        self.is_bag = self.kind.role is Role.BAG
        self.is_head = self.kind.role in (Role.ORDERED, Role.UNORDERED)
        self.count = sum(map(pools.counts.__getitem__, nodes))

    @property
    def _edges(self) -> Iterable[Edge]:
        return chain.from_iterable(map(self._pools.edges.__getitem__, self.nodes))

    @cached_property
    def included(self) -> list["Pool"]:
        """For a pool that only gathers others: those others."""
        return self._pools.by_kind([children[0] for _, _, children in self._edges])

    @cached_property
    def openings(self) -> list[tuple["Pool", list["Pool"]]]:
        """For a bag: each node of first items, with the pools of one item or of a bag after it."""
        rests: dict[Node, list[Node]] = defaultdict(list)
        for _, _, (item, rest) in self._edges:
            rests[item].append(rest)
        of, followers = self._pools.of, self._pools.followers
        return [(of([item]), followers(tuple(rests[item]))) for item in sorted(rests)]

    @cached_property
    def applications(self) -> list[PooledEdge]:
        """For a head: its edges, with those that differ only in their largest child as one."""
        groups: dict[tuple[Any, ...], list[Node]] = defaultdict(list)
        for node, edge in ((x, edge) for x in self.nodes for edge in self._pools.edges[x]):
            op, label, children = edge
            widest = _widest(children) if len(children) > 1 else 0
            others = children[:widest] + children[widest + 1 :]
            number = number_under(node, edge, self._pools.forest)
            groups[op, label, widest, number, others] += children[widest : widest + 1]
        return [self._application(nodes, *key) for key, nodes in groups.items()]

    def _application(
        self,
        nodes: list[Node],
        op: str,
        label: Label,
        widest: int,
        number: str | None,
        others: tuple[Node, ...],
    ) -> PooledEdge:
        operands = [self._pools.of([node]) for node in others]
        if nodes:
            operands.insert(widest, self._pools.of(nodes))
        if self.kind.role is Role.ORDERED:
            return PooledEdge(op, label, tuple(operands), widest, number=number)
        if op:
            return PooledEdge(self.kind.name, (), tuple(operands), mark=(op, label))
        return PooledEdge(self.kind.name, label, tuple(operands))


def _widest(children: tuple[Node, ...]) -> int:
    """The place of the last of the largest."""
    return max([(child.size, place) for place, child in enumerate(children)])[1]


class Pools:
    def __init__(self, forest: Forest, tally: Tally) -> None:
        self.forest = forest
        self.counts: dict[Node, int] = {}
        self.edges: dict[Node, list[Edge]] = {}
        self._made: dict[tuple[Node, ...], Pool] = {}
        self.followers = cache(self._followers)
        self.add(forest, tally)

    def add(self, forest: Forest, tally: Tally) -> None:
        new = [node for node in forest.edges if node not in self.counts and tally.count(node)]
        self.counts |= {node: tally.count(node) for node in new}
        is_live = self.counts.__contains__
        for node in new:
            self.edges[node] = [x for x in forest.edges[node] if all(map(is_live, x.children))]

    def live(self, nodes: Iterable[Node]) -> Pool:
        """Those that have forms. One of them must."""
        return self.of(node for node in nodes if node in self.counts)

    def of(self, nodes: Iterable[Node]) -> Pool:
        key = tuple(sorted(nodes))
        if key not in self._made:
            self._made[key] = Pool(self, key)
        return self._made[key]

    def _followers(self, rests: tuple[Node, ...]) -> list[Pool]:
        return self.by_kind([x.children[0] for rest in rests for x in self.edges[rest]])

    def by_kind(self, nodes: Iterable[Node]) -> list[Pool]:
        groups: dict[int, list[Node]] = defaultdict(list)
        for node in nodes:
            groups[node.kind].append(node)
        return [self.of(groups[kind]) for kind in sorted(groups)]
