"""How many forms each node of a forest holds, found without unpacking it.

The items of one size and value are a group. A bag is counted once, at its least group: m
of that group's n items, in C(n+m-1, m) ways, and then only items of greater groups.
"""

from bisect import bisect_right
from itertools import accumulate, zip_longest
from math import comb, prod

from refasp.core.forest.graph import Edge, Forest, Node
from refasp.core.forest.kinds import Role


class Tally:
    def __init__(self, forest: Forest) -> None:
        self._edges: dict[Node, list[Edge]] = {}
        listed = enumerate(forest.kinds.listed)
        self._bags = {number for number, kind in listed if kind.role is Role.BAG}
        self._counts: dict[Node, int] = {}
        # For each bag: its groups in order, and how many bags each tail of them leads.
        self._leaders: dict[Node, tuple[list[Node], list[int]]] = {}
        # For a bag and a group: entry m - 1 counts the ways to go on after m of its items.
        self._sequels: dict[tuple[Node, Node], list[int]] = {}
        self.add(forest)
        self.total = sum(map(self.count, forest.roots))

    def add(self, forest: Forest) -> None:
        """Count the nodes of one more forest too. `total` is still that of the first."""
        new = sorted(forest.edges.keys() - self._edges.keys())
        self._edges |= {node: forest.edges[node] for node in new}
        for node in new:  # smallest first, which keeps the recursion shallow
            self.count(node)

    def count(self, node: Node) -> int:
        if node not in self._counts:
            edges = self._edges.get(node, [])
            self._counts[node] = (
                self._count_bags(node, edges)
                if node.kind in self._bags
                else sum(prod(map(self.count, edge.children)) for edge in edges)
            )
        return self._counts[node]

    def contributes(self, node: Node, edge: Edge) -> bool:
        """Whether any form is counted along this edge."""
        if not all(map(self.count, edge.children)):
            return False
        return node.kind not in self._bags or any(self._after(*edge.children))

    def _count_bags(self, bag: Node, edges: list[Edge]) -> int:
        by_group: dict[Node, list[list[int]]] = {}
        for edge in edges:
            group, rest = edge.children
            by_group.setdefault(group, []).append(self._after(group, rest))
        groups, led = sorted(by_group), []
        for group in groups:
            sequels = self._sequels[bag, group] = _added(by_group[group])
            items = self.count(group)
            led.append(sum(comb(items + m, m + 1) * ways for m, ways in enumerate(sequels)))
        tails = list(accumulate(reversed(led), initial=0))[::-1]
        self._leaders[bag] = groups, tails
        return tails[0]

    def _after(self, group: Node, rest: Node) -> list[int]:
        """Entry j: the ways that `rest` is j places for `group`, then greater items."""
        ways = [0, 0]
        for edge in self._edges.get(rest, ()):
            (child,) = edge.children
            count = self.count(child)
            if child in self._leaders:
                groups, tails = self._leaders[child]
                ways[0] += tails[bisect_right(groups, group)]
                if (child, group) in self._sequels:
                    ways = _added([ways, [0, *self._sequels[child, group]]])
            elif child == group:
                ways[1] += 1
            elif child > group:
                ways[0] += count
        return ways


def _added(rows: list[list[int]]) -> list[int]:
    return list(map(sum, zip_longest(*rows, fillvalue=0)))
