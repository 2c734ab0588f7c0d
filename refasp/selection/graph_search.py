"""The branch and bound of Krahmer, van Erk and Verleg (2003), and its Longest First variant.

Each connected subgraph is met once, with its edges in one fixed order: a branch may not use an
edge that an earlier branch started with. The search runs in rounds under a rising ceiling on
cost, so that it does not start with a long dive among expensive graphs.
"""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple, Protocol

from refasp.selection.description import Edge, Selection, depths, from_edges
from refasp.selection.multigraphs import Match, OutOfTime, Scene
from refasp.selection.preference import is_type

# Sums of the same costs in another order may differ by this much.
_ROUNDING = 1e-9
_CEILING_GROWTH = 1.25
# A search that is cut short may take this much longer to tidy the answer it has in reserve.
_TIDYING_SECONDS = 0.5


class Costs(Protocol):
    """If they are `fixed`, an edge costs the same whatever edges came before it."""

    fixed: bool

    def cost(self, edge: Edge, before: Sequence[Edge]) -> float: ...

    def preference(self, edge: Edge) -> Any: ...


class _Draft(NamedTuple):
    """`rivals` may still fit it, and `match` shows that the first of them does.

    If it `is_flat` it has no relation, and then all of them do.
    """

    edges: tuple[Edge, ...]
    cost: float
    objects: frozenset[str]
    frontier: list[Edge]
    rivals: Sequence[str]
    match: Match | None
    is_flat: bool = True


class Search:
    """The cheapest subgraph that rules out every distractor that any subgraph can."""

    def __init__(self, scene: Scene, costs: Costs, forward: bool = False) -> None:
        self._scene = scene
        self._costs = costs
        self._forward = forward
        self._depth = depths(scene.target, scene.edges, forward)
        usable = sorted((e for e in scene.edges if e.source in self._depth), key=self._priority)
        self._rank = {edge: rank for rank, edge in enumerate(usable)}
        self._touching: dict[str, list[Edge]] = {name: [] for name in self._depth}
        for edge in usable:
            for name in {edge.source} if forward else {edge.source, edge.end}:
                self._touching[name].append(edge)
        self._prices = {edge: costs.cost(edge, ()) for edge in usable if costs.fixed}
        self._least_price = min(self._prices.values(), default=0)
        self._best: _Draft | None = None
        self._ceiling = self._next_ceiling = 0.0
        self._distractors = [name for name in scene.domain.objects if name != scene.target]
        self._reserve: list[Edge] = []
        self._twins = self._distractors

    def run(self) -> Selection:
        """At the scene's time limit, the best description so far."""
        timed_out = True
        with suppress(OutOfTime):
            self._fill_reserve()
            while self._best is None:
                self._round()
            timed_out = False
        if self._best is None:
            self._scene.allow(_TIDYING_SECONDS)
            with suppress(OutOfTime):
                self._trim_reserve()
        edges = self._finished(self._best.edges if self._best else self._reserve)
        cost = sum(self._costs.cost(edge, edges[:index]) for index, edge in enumerate(edges))
        selection = from_edges(self._scene.domain, edges, frozenset(self._twins))
        return selection._replace(cost=cost, timed_out=timed_out)

    def _priority(self, edge: Edge) -> Any:
        # Free edges come first, or they would never be used redundantly.
        cost = self._costs.cost(edge, ()) if self._costs.fixed else 0
        is_inward = self._depth[edge.end] < self._depth[edge.source]
        return cost, self._depth[edge.source], is_inward, self._costs.preference(edge)

    def _fill_reserve(self) -> None:
        """Find some description that is as good as the whole scene, and the twins it leaves."""

        def distance(edge: Edge) -> tuple[int, int]:
            ends = self._depth[edge.source], self._depth[edge.end]
            return max(ends), ends[0] if self._forward else min(ends)

        edges, size = sorted(self._rank, key=distance), 0
        while self._twins and size < len(edges):
            size = 2 * size or 1
            left = list(self._scene.fitting(edges[:size], self._twins))
            if len(left) < len(self._twins):
                self._reserve, self._twins = edges[:size], left

    def _rivals(self) -> list[str]:
        twins = set(self._twins)
        return [name for name in self._distractors if name not in twins]

    def _trim_reserve(self) -> None:
        rivals = self._rivals()
        for edge in self._reserve[::-1]:
            self._scene.check_time()
            rest = [other for other in self._reserve if other != edge]
            reached = depths(self._scene.target, rest, self._forward)
            is_connected = all(other.source in reached for other in rest)
            if is_connected and next(self._scene.matches(rest, rivals), None) is None:
                self._reserve = rest

    def _round(self) -> None:
        target, self._next_ceiling = self._scene.target, math.inf
        rivals = self._rivals()
        match = next(self._scene.matches((), rivals), None)
        root = _Draft((), 0, frozenset({target}), self._touching[target], rivals, match)
        branches = [iter([root])]
        while branches:
            if (draft := next(branches[-1], None)) is None:
                branches.pop()
            elif self._visit(draft):
                branches.append(self._extensions(draft))
            self._scene.check_time()
        self._ceiling = max(self._next_ceiling, self._ceiling * _CEILING_GROWTH)

    def _visit(self, draft: _Draft) -> bool:
        """Record the draft if it is the best so far, and say whether to extend it."""
        if draft.match is None:
            self._best = draft
        return draft.match is not None

    def _extensions(self, draft: _Draft) -> Iterator[_Draft]:
        for index, edge in enumerate(draft.frontier):
            price = self._prices[edge] if self._prices else self._costs.cost(edge, draft.edges)
            # If a rival would still fit, another edge would have to follow this one.
            least = draft.cost + price + self._least_price * self._leaves_a_rival(draft, edge)
            if self._is_affordable(least) and self._may_add(draft, edge, price):
                yield self._extended(draft, index, price)
                if self._settles(price):
                    return

    def _leaves_a_rival(self, draft: _Draft, edge: Edge) -> bool:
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

    def _may_add(self, draft: _Draft, edge: Edge, price: float) -> bool:
        """It never pays to give the target a property that all its rivals have."""
        if price and self._costs.fixed and edge.is_property and edge.source == self._scene.target:
            return not self._scene.domain.properties[edge.label].issuperset(draft.rivals)
        return True

    def _settles(self, price: float) -> bool:
        """Whatever the later branches hold, this one holds too, with a free edge added."""
        return self._costs.fixed and price == 0

    def _extended(self, draft: _Draft, index: int, price: float) -> _Draft:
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
        return _Draft(edges, draft.cost + price, objects, frontier, rivals, match, is_flat)

    def _finished(self, edges: Sequence[Edge]) -> Sequence[Edge]:
        return edges


class LongestFirst(Search):
    """Of the cheapest subgraphs with at most `most` edges, the one with most (Viethen, Mitchell
    and Krahmer 2013). If none that small will do, `most` rises until one does.
    """

    def __init__(self, scene: Scene, costs: Costs, most: int) -> None:
        super().__init__(scene, costs, forward=True)
        self._most = most
        relations = scene.domain.relations
        self._converses = {
            name: [other for other in relations if relations[other] == turned]
            for name, pairs in relations.items()
            for turned in [{(end, source) for source, end in pairs}]
        }

    def _round(self) -> None:
        super()._round()
        if self._best is None and self._ceiling == math.inf:
            self._most, self._ceiling = self._most + 1, 0

    def _visit(self, draft: _Draft) -> bool:
        best = self._best
        if draft.match is None and (
            best is None or draft.cost < best.cost - _ROUNDING or len(draft.edges) > len(best.edges)
        ):
            self._best = draft
        return len(draft.edges) < self._most

    def _may_beat(self, cost: float, best: float) -> bool:
        return cost <= best + _ROUNDING

    def _may_add(self, draft: _Draft, edge: Edge, price: float) -> bool:
        converses = [] if edge.is_property else self._converses[edge.label[0]]
        is_said = any((edge.end, (name,), edge.source) in draft.edges for name in converses)
        return not is_said and super()._may_add(draft, edge, price)

    def _settles(self, price: float) -> bool:
        return False

    def _finished(self, edges: Sequence[Edge]) -> Sequence[Edge]:
        types = [
            edge
            for name in depths(self._scene.target, edges)
            for edge in self._touching[name]
            if edge.is_property and is_type(edge.label[0]) and edge not in edges
        ]
        return [*edges, *types]
