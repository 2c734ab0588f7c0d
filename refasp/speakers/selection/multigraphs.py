"""Scenes and descriptions as labelled multigraphs, and matching one in the other."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, TypeAlias

import networkx
from networkx.algorithms.isomorphism import MultiDiGraphMatcher

from refasp.core.domain.scene import Domain
from refasp.core.logic.forms import Label
from refasp.speakers.selection.description import (
    GraphEdge,
    depths,
    distractors_in,
    referent,
    scene_edges,
)
from refasp.support.jobs import check_clock

# Where each object of a description falls in the scene.
Match: TypeAlias = Mapping[str, str]


def multigraph(objects: Iterable[str], edges: Iterable[GraphEdge]) -> Any:
    """Each edge's key is its label."""
    graph = networkx.MultiDiGraph()
    graph.add_nodes_from(objects)
    for source, label, end in edges:
        graph.add_edge(source, end, label)
    return graph


class SceneMultigraph:
    """A domain as a multigraph."""

    def __init__(self, domain: Domain) -> None:
        self.domain = domain
        self.target = referent(domain)
        rivals = distractors_in(domain)
        self.distractors = [name for name in domain.objects if name in rivals]
        self.edges = list(scene_edges(domain))
        self._edges = set(self.edges)
        self.degrees = _degrees(self.edges)

    @cached_property
    def graph(self) -> Any:
        return multigraph(self.domain.objects, self.edges)

    def preserves(self, match: Match, edge: GraphEdge) -> bool:
        return (match.get(edge.source), edge.label, match.get(edge.end)) in self._edges

    def matches(self, edges: Sequence[GraphEdge], names: Iterable[str]) -> Iterator[Match]:
        """A match of the description for each of these objects that it fits, as its target."""
        degrees = _degrees(edges)
        is_relational = any(edge.source != edge.end for edge in edges)
        matcher = None
        for name in names:
            if not _is_within(degrees.get(self.target), self.degrees.get(name)):
                continue
            if not is_relational:
                yield {self.target: name}
                continue
            matcher = matcher or _AnchoredMatcher(self, edges, degrees)
            if match := matcher.match_at(name):
                yield match

    def fitting(self, edges: Sequence[GraphEdge], names: Iterable[str]) -> Iterator[str]:
        return (match[self.target] for match in self.matches(edges, names))


_Degrees: TypeAlias = Counter[tuple[str, Label]]


def _degrees(edges: Iterable[GraphEdge]) -> dict[str, _Degrees]:
    """How many edges of each label loop at, leave and enter each object."""
    kinds: dict[str, list[tuple[str, Label]]] = {}
    for source, label, end in edges:
        for name, way in [(source, "loop")] if source == end else [(source, "out"), (end, "in")]:
            kinds.setdefault(name, []).append((way, label))
    return {name: Counter(each) for name, each in kinds.items()}


def _is_within(wanted: _Degrees | None, held: _Degrees | None) -> bool:
    if not (wanted and held):
        return not wanted
    return all(held[kind] >= count for kind, count in wanted.items())


class _AnchoredMatcher(MultiDiGraphMatcher):  # type: ignore[misc]
    """networkx's subgraph monomorphism, made to start at the target and to respect labels."""

    def __init__(
        self, scene: SceneMultigraph, edges: Sequence[GraphEdge], degrees: dict[str, _Degrees]
    ) -> None:
        self._scene = scene
        self._degrees = degrees
        self._order = list(depths(scene.target, edges))
        self._anchor = scene.target
        self._links: dict[str, list[GraphEdge]] = {name: [] for name in self._order}
        places = {name: place for place, name in enumerate(self._order)}
        for edge in edges:
            if edge.source != edge.end:
                self._links[max(edge.source, edge.end, key=places.__getitem__)].append(edge)
        super().__init__(scene.graph, multigraph(self._order, edges))

    def match_at(self, anchor: str) -> Match | None:
        self._anchor = anchor
        found = next(self.subgraph_monomorphisms_iter(), None)
        return {name: image for image, name in found.items()} if found else None

    def candidate_pairs_iter(self) -> Iterator[tuple[str, str]]:
        name = self._order[len(self.core_2)]
        if name == self._scene.target:
            return iter([(self._anchor, name)])
        source, _, end = self._links[name][0]
        images = (
            self.G1.succ[self.core_2[source]] if end == name else self.G1.pred[self.core_2[end]]
        )
        return ((image, name) for image in images if image not in self.core_1)

    def semantic_feasibility(self, image: str, name: str) -> bool:
        check_clock()
        match = self.core_2 | {name: image}
        return _is_within(self._degrees[name], self._scene.degrees[image]) and all(
            self._scene.preserves(match, edge) for edge in self._links[name]
        )
