"""The branch and bound of Krahmer, van Erk and Verleg (2003), and its Longest First variant.

Each connected subgraph is met once, with its edges in one fixed order: a branch may not use an
edge that an earlier branch started with. The search runs in rounds under a rising ceiling on
cost, so that it does not start with a long dive among expensive graphs.
"""

import math
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any, NamedTuple, Protocol

from refasp.speakers.selection.description import GraphEdge, Selection, depths, from_edges
from refasp.speakers.selection.multigraphs import Match, SceneMultigraph
from refasp.speakers.selection.preference import is_type
from refasp.support.jobs import check_clock

# Sums of the same costs in another order may differ by this much.
_ROUNDING = 1e-9
_CEILING_GROWTH = 1.25


class Costs(Protocol):
    """If they are `fixed`, an edge costs the same whatever edges came before it."""

    fixed: bool

    def cost(self, edge: GraphEdge, before: Sequence[GraphEdge]) -> float: ...

    def preference(self, edge: GraphEdge) -> Any: ...


class Subgraph(NamedTuple):
    """`rivals` may still fit it, and `match` shows that the first of them does.

    If it `is_flat` it has no relation, and then all of them do.
    """

    edges: tuple[GraphEdge, ...]
    cost: float
    objects: frozenset[str]
    frontier: list[GraphEdge]
    rivals: Sequence[str]
    match: Match | None
    is_flat: bool = True


class SubgraphSearch:
    """The cheapest subgraph that rules out every distractor that any subgraph can."""

    def __init__(self, scene: SceneMultigraph, costs: Costs, forward: bool = False) -> None:
        self._scene = scene
        self._costs = costs
        self._forward = forward
        self._depth = depths(scene.target, scene.edges, forward)
        usable = sorted((e for e in scene.edges if e.source in self._depth), key=self._priority)
        self._rank = {edge: rank for rank, edge in enumerate(usable)}
        self._touching: dict[str, list[GraphEdge]] = {name: [] for name in self._depth}
        for edge in usable:
            for name in {edge.source} if forward else {edge.source, edge.end}:
                self._touching[name].append(edge)
        self._prices = {edge: costs.cost(edge, ()) for edge in usable if costs.fixed}
        self._least_price = min(self._prices.values(), default=0)
        self._best: Subgraph | None = None
        self._ceiling = self._next_ceiling = 0.0
        self._reserve: list[GraphEdge] = []
        self._twins = scene.distractors

    def run(self) -> Selection:
        for _ in self._progress():
            pass
        return self._selection(timed_out=False)

    def improvements(self) -> Iterator[Selection]:
        """Each best description so far, and last what `run` gives."""
        for _ in self._progress():
            yield self._selection(timed_out=True)
        yield self._selection(timed_out=False)

    def trimmings(self, selection: Selection) -> Iterator[Selection]:
        """An unfinished answer, and then each version of it that is shorter or rules out more."""
        self._reserve, self._twins = list(selection.edges or ()), list(selection.distractors)
        yield self._selection(timed_out=True)
        # The time may have run out before the reserve was full. Filling it can take long.
        for _ in chain(self._trim_reserve(), self._fill_reserve(), self._trim_reserve()):
            yield self._selection(timed_out=True)

    def _trim_reserve(self) -> Iterator[None]:
        rivals = self._rivals()
        for edge in self._reserve[::-1]:
            rest = [other for other in self._reserve if other != edge]
            reached = depths(self._scene.target, rest, self._forward)
            is_connected = all(other.source in reached for other in rest)
            if is_connected and next(self._scene.matches(rest, rivals), None) is None:
                self._reserve = rest
                yield

    def _progress(self) -> Iterator[None]:
        """Search, and pause whenever there is a better description."""
        yield from self._fill_reserve()
        yield from self._rounds()

    def _rounds(self) -> Iterator[None]:
        while self._best is None:
            yield from self._round()

    def _selection(self, timed_out: bool) -> Selection:
        edges = self._finished(self._best.edges if self._best else self._reserve)
        selection = from_edges(self._scene.domain, edges, frozenset(self._twins))
        return selection._replace(cost=self._cost_of(edges), timed_out=timed_out)

    def _cost_of(self, edges: Sequence[GraphEdge]) -> float:
        return sum(self._costs.cost(edge, edges[:index]) for index, edge in enumerate(edges))

    def _priority(self, edge: GraphEdge) -> Any:
        # Free edges come first, or they would never be used redundantly.
        cost = self._costs.cost(edge, ()) if self._costs.fixed else 0
        is_inward = self._depth[edge.end] < self._depth[edge.source]
        return cost, self._depth[edge.source], is_inward, self._costs.preference(edge)

    def _fill_reserve(self) -> Iterator[None]:
        """Find some description that is as good as the whole scene, and the twins it leaves."""

        def distance(edge: GraphEdge) -> tuple[int, int]:
            ends = self._depth[edge.source], self._depth[edge.end]
            return max(ends), ends[0] if self._forward else min(ends)

        edges, size = sorted(self._rank, key=distance), 0
        while self._twins and size < len(edges):
            size = 2 * size or 1
            left = list(self._scene.fitting(edges[:size], self._twins))
            if len(left) < len(self._twins):
                self._reserve, self._twins = edges[:size], left
                yield

    def _rivals(self) -> list[str]:
        twins = set(self._twins)
        return [name for name in self._scene.distractors if name not in twins]

    def _root(self) -> Subgraph:
        target, rivals = self._scene.target, self._rivals()
        match = next(self._scene.matches((), rivals), None)
        return Subgraph((), 0, frozenset({target}), self._touching[target], rivals, match)

    def _round(self) -> Iterator[None]:
        self._next_ceiling = math.inf
        branches = [iter([self._root()])]
        while branches:
            check_clock()
            if (draft := next(branches[-1], None)) is None:
                branches.pop()
                continue
            if self._visit(draft):
                branches.append(self._extensions(draft))
            if self._best is draft:
                yield
        self._ceiling = max(self._next_ceiling, self._ceiling * _CEILING_GROWTH)

    def _visit(self, draft: Subgraph) -> bool:
        """Record the draft if it is the best so far, and say whether to extend it."""
        if draft.match is None:
            self._best = draft
        return draft.match is not None

    def _extensions(self, draft: Subgraph) -> Iterator[Subgraph]:
        for index, edge in enumerate(draft.frontier):
            price = self._prices[edge] if self._prices else self._costs.cost(edge, draft.edges)
            least = draft.cost + price
            if self._leaves_a_rival(draft, edge):
                least += self._least_price  # another edge would have to follow this one
            if self._is_affordable(least) and self._may_add(draft, edge, price):
                yield self._extended(draft, index, price)
                if self._settles(price):
                    return

    def _leaves_a_rival(self, draft: Subgraph, edge: GraphEdge) -> bool:
        """True only if so, and quick."""
        if draft.is_flat and edge.is_property:
            return not self._scene.domain.properties[edge.label].isdisjoint(draft.rivals)
        return draft.match is not None and self._scene.preserves(draft.match, edge)

    def _is_affordable(self, cost: float) -> bool:
        if self._best:
            return self._may_beat(cost, self._best.cost)
        if cost > self._ceiling:
            self._next_ceiling = min(self._next_ceiling, cost)
        return cost <= self._ceiling

    def _may_beat(self, cost: float, best: float) -> bool:
        return cost < best - _ROUNDING

    def _may_add(self, draft: Subgraph, edge: GraphEdge, price: float) -> bool:
        """It never pays to give the target a property that all its rivals have."""
        if price and self._costs.fixed and edge.is_property and edge.source == self._scene.target:
            return not self._scene.domain.properties[edge.label].issuperset(draft.rivals)
        return True

    def _settles(self, price: float) -> bool:
        """Whatever the later branches hold, this one holds too, with a free edge added."""
        return self._costs.fixed and price == 0

    def _extended(self, draft: Subgraph, index: int, price: float) -> Subgraph:
        edge, frontier = draft.frontier[index], draft.frontier[index + 1 :]
        edges, objects = (*draft.edges, edge), draft.objects | {edge.source, edge.end}
        for new in objects - draft.objects:
            frontier += [
                other
                for other in self._touching[new]
                if self._forward or draft.objects.isdisjoint((other.source, other.end))
            ]
            frontier.sort(key=self._rank.__getitem__)
        rivals, match = draft.rivals, draft.match
        if edge.is_property and edge.source == self._scene.target:
            holders = self._scene.domain.properties[edge.label]
            rivals = [name for name in rivals if name in holders]
        # One rival that fits is enough to go on, and often the last match still shows it.
        if match and not self._scene.preserves(match, edge):
            match = next(self._scene.matches(edges, rivals), None)
            rivals = rivals[rivals.index(match[self._scene.target]) :] if match else []
        is_flat = draft.is_flat and edge.is_property
        return Subgraph(edges, draft.cost + price, objects, frontier, rivals, match, is_flat)

    def _finished(self, edges: Sequence[GraphEdge]) -> Sequence[GraphEdge]:
        return edges


class LongestFirst(SubgraphSearch):
    """Of the cheapest subgraphs with at most `most` edges, the one with most (Viethen, Mitchell
    and Krahmer 2013). If none that small will do, `most` rises until one does.
    """

    def __init__(self, scene: SceneMultigraph, costs: Costs, most: int) -> None:
        super().__init__(scene, costs, forward=True)
        self._most = most
        relations = scene.domain.relations
        self._converses = {
            name: [other for other in relations if relations[other] == turned]
            for name, pairs in relations.items()
            for turned in [{(end, source) for source, end in pairs}]
        }

    def _round(self) -> Iterator[None]:
        yield from super()._round()
        if self._best is None and self._ceiling == math.inf:
            self._most, self._ceiling = self._most + 1, 0

    def _visit(self, draft: Subgraph) -> bool:
        best = self._best
        if draft.match is None and (
            best is None or draft.cost < best.cost - _ROUNDING or len(draft.edges) > len(best.edges)
        ):
            self._best = draft
        return len(draft.edges) < self._most

    def _may_beat(self, cost: float, best: float) -> bool:
        return cost <= best + _ROUNDING

    def _may_add(self, draft: Subgraph, edge: GraphEdge, price: float) -> bool:
        converses = [] if edge.is_property else self._converses[edge.label[0]]
        is_said = any((edge.end, (name,), edge.source) in draft.edges for name in converses)
        return not is_said and super()._may_add(draft, edge, price)

    def _settles(self, price: float) -> bool:
        return False

    def _finished(self, edges: Sequence[GraphEdge]) -> Sequence[GraphEdge]:
        types = [
            edge
            for name in depths(self._scene.target, edges)
            for edge in self._touching[name]
            if edge.is_property and is_type(edge.label[0]) and edge not in edges
        ]
        return [*edges, *types]
