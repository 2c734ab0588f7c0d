"""Sorting scenes into isomorphism types, and counting a scene's automorphisms.

Each object first gets a label that every isomorphism can be made to keep. If the labels all
differ they put the objects in a canonical order. Otherwise networkx compares the labelled graphs.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from math import factorial, prod
from operator import eq
from typing import Any, TypeAlias

from refasp.questions.claims.search.facts import NumberedScene

# A fact with a number for its word, which is quicker to sort and to hash.
_Fact: TypeAlias = tuple[int, tuple[int, ...]]

_ROUNDS = 2


class IsomorphismTypes:
    """`scenes` has the first of each type, and `labelled` counts all the scenes of those types."""

    def __init__(self) -> None:
        self.scenes: list[NumberedScene] = []
        self.labelled = 0
        self._numbers: dict[Hashable, int] = {}
        self._graphs: dict[Hashable, list[Any]] = defaultdict(list)

    def add(self, scene: NumberedScene) -> None:
        numbers = self._numbers
        facts = {(numbers.setdefault(word, len(numbers)), each) for word, each in scene.facts}
        colours = _colours(facts, scene.size)
        twins = _first_twins(facts, colours)
        labels = [(colours[x], twins[:x].count(twins[x])) for x in range(scene.size)]
        invariant = sorted((word, *(labels[x] for x in objects)) for word, objects in facts)
        known = self._graphs[tuple(sorted(labels)), tuple(invariant)]
        graph = None if len(set(labels)) == scene.size else _graph(facts, labels)
        if any(graph is None or _matcher(graph, other).is_isomorphic() for other in known):
            return
        known.append(graph)
        # An automorphism permutes twins in any way, after one that keeps their order.
        in_order = (
            1 if graph is None else sum(1 for _ in _matcher(graph, graph).isomorphisms_iter())
        )
        automorphisms = in_order * prod(map(factorial, Counter(twins).values()))
        self.scenes.append(scene)
        self.labelled += factorial(scene.size) // automorphisms


def _colours(facts: set[_Fact], size: int) -> list[int]:
    """Objects of two colours differ in their facts, or in those of their neighbours."""
    colours = [0] * size
    for _ in range(_ROUNDS):
        seen: list[list[Any]] = [[] for _ in range(size)]
        for word, objects in facts:
            first, last = objects[0], objects[-1]
            seen[first].append((word, first == last, 0, colours[last]))
            seen[last].append((word, first == last, 1, colours[first]))
        views = [tuple(sorted(each)) for each in seen]
        order = sorted(set(views))
        colours = [order.index(view) for view in views]
    return colours


def _first_twins(facts: set[_Fact], colours: Sequence[int]) -> list[int]:
    """For each object, the first that it can be swapped with and leave the scene as it was."""
    firsts: list[int] = []
    for x, colour in enumerate(colours):
        alike = (y for y in dict.fromkeys(firsts) if colours[y] == colour)
        firsts.append(next((y for y in alike if _are_twins(facts, x, y)), x))
    return firsts


def _are_twins(facts: set[_Fact], x: int, y: int) -> bool:
    swap = {x: y, y: x}
    return all((word, tuple(swap.get(z, z) for z in objects)) in facts for word, objects in facts)


def _graph(facts: set[_Fact], labels: Sequence[Hashable]) -> Any:
    import networkx as nx

    graph = nx.DiGraph()
    graph.add_nodes_from((x, {"label": label}) for x, label in enumerate(labels))
    for word, objects in facts:
        graph.add_edge(objects[0], objects[-1])
        graph.edges[objects[0], objects[-1]][word] = True
    return graph


def _matcher(one: Any, other: Any) -> Any:
    from networkx.algorithms.isomorphism import DiGraphMatcher

    return DiGraphMatcher(one, other, node_match=eq, edge_match=eq)
