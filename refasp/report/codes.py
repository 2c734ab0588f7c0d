"""Points, values and relations as the numbers that the page's script looks up."""

from collections.abc import Hashable, Iterable, Iterator
from itertools import groupby
from typing import Any

from refasp.core.domain.scene import ONLY_SCENE, Domain, Point
from refasp.report.cards import other_name
from refasp.report.trees import TreeNode
from refasp.report.witnesses import Way, adjacency
from refasp.support.names import printable


class Codes:
    """An object's code is its place in the domain, and a scene's its place among the scenes.

    With n objects, the code of the pair (x, y) is n·x + y. Whatever a template asks a number for
    is kept once, and `data` has all of it.
    """

    def __init__(self, domain: Domain) -> None:
        self._domain = domain
        self._scenes = domain.scenes or {ONLY_SCENE: domain.objects}
        self._places = {name: place for place, name in enumerate(domain.objects)}
        self._scene_places = {name: place for place, name in enumerate(self._scenes)}
        self._values: dict[tuple[frozenset[Point], int], int] = {}
        self._ways: dict[Way, int] = {}
        self._texts: dict[str, int] = {}
        self._trees: list[list[dict[str, Any]]] = []

    def point(self, point: Point, arity: int = 1) -> str:
        return f"{arity}:{self._code(point, arity)}"

    def value(self, points: Iterable[Point], arity: int) -> int:
        return _number(self._values, (frozenset(points), arity))

    def text(self, text: str) -> int:
        return _number(self._texts, text)

    def tree(self, nodes: Iterable[TreeNode]) -> int:
        self._trees.append(list(map(self._node, nodes)))
        return len(self._trees) - 1

    def data(self) -> dict[str, Any]:
        domain, arity = self._domain, self._domain.target_arity
        labels = {"target": self.value(domain.target, arity)}
        labels["unlabelled"] = self.value(domain.unlabelled, arity)
        return labels | {
            "arity": arity,
            "names": list(map(printable, domain.objects)),
            "otherNames": [other_name(x, domain) for x in domain.objects if domain.rdf.iris],
            "scenes": [[printable(x), self._codes(each, 1)] for x, each in self._scenes.items()],
            "values": [[each[1], *self._runs(*each)] for each in self._values],
            "ways": list(map(self._adjacency, self._ways)),
            "texts": list(self._texts),
            "trees": self._trees,
        }

    def _node(self, node: TreeNode) -> dict[str, Any]:
        record: dict[str, Any] = {"depth": node.depth, "value": self.value(node.value, node.arity)}
        if node.blamed:
            record["blamed"] = self.value(node.blamed, node.arity)
        if node.lookup.terms:
            record["terms"] = node.lookup.terms
        if ranges := node.lookup.ranges:
            record["ranges"] = {
                x: [at, _number(self._ways, way)] for x, (at, way) in ranges.items()
            }
        return record

    def _adjacency(self, way: Way) -> dict[int, list[int]]:
        neighbours = adjacency(way, self._domain).items()
        return {self._places[name]: self._codes(ends, 1) for name, ends in neighbours}

    def _code(self, point: Point, arity: int) -> int:
        if arity == 2:
            return self._places[point[0]] * len(self._places) + self._places[point[1]]
        return self._places[point] if arity else self._scene_places[point]

    def _codes(self, points: Iterable[Point], arity: int) -> list[int]:
        return sorted(self._code(point, arity) for point in points)

    def _runs(self, points: frozenset[Point], arity: int) -> Iterator[int]:
        """The first and the last code of each run of consecutive ones."""
        for _, run in groupby(enumerate(self._codes(points, arity)), key=lambda x: x[1] - x[0]):
            members = [code for _, code in run]
            yield from (members[0], members[-1])


def _number(numbers: dict[Any, int], key: Hashable) -> int:
    return numbers.setdefault(key, len(numbers))
