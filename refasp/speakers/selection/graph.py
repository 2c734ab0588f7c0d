"""The Graph algorithm of Krahmer, van Erk and Verleg (2003)."""

import math
from abc import abstractmethod
from collections.abc import Iterator, Sequence
from typing import Any

from refasp.core.domain.datasets.trials import Situation, Trial
from refasp.core.domain.scene import Domain
from refasp.speakers.selection import costs, timed
from refasp.speakers.selection.description import GraphEdge, Selection, from_edges, referent
from refasp.speakers.selection.graph_search import LongestFirst, SubgraphSearch
from refasp.speakers.selection.multigraphs import SceneMultigraph
from refasp.speakers.selection.preference import in_order
from refasp.speakers.selection.selector import Parameters, Selector, Settings
from refasp.support.errors import InputError
from refasp.support.wording import option


class SubgraphSelector(Selector):
    """A selector that is one search for a subgraph."""

    searches_graphs = True

    @abstractmethod
    def search(self, domain: Domain) -> SubgraphSearch: ...

    def select(self, situation: Situation) -> Selection:
        return self.search(situation.domain).run()

    def improvements(self, situation: Situation) -> Iterator[Selection]:
        return self.search(situation.domain).improvements()

    def trimmings(self, situation: Situation, selection: Selection) -> Iterator[Selection]:
        return self.search(situation.domain).trimmings(selection)


class Graph(SubgraphSelector):
    def __init__(self, settings: Settings, parameters: Parameters) -> None:
        super().__init__(settings, parameters)
        if parameters:
            rows = [(str(key), costs.checked(cost)) for key, cost in parameters["costs"]]
            self._prices = costs.Prices(rows, costs.checked(parameters["default"]))
        elif isinstance(settings.costs, dict) or settings.costs in (None, "unit"):
            self._prices = costs.prices(settings.costs or "unit", ())
        else:
            remedy = f"train a model with that option, and give it as {option('model')}"
            raise InputError(f"{settings.costs} costs come from a corpus", remedy)
        self._table = costs.PriceList(self._prices)

    @staticmethod
    def learn(trials: Sequence[Trial], settings: Settings) -> Parameters:
        prices = costs.prices("frequency" if settings.costs is None else settings.costs, trials)
        return {"costs": prices.rows, "default": prices.default}

    def search(self, domain: Domain) -> SubgraphSearch:
        if most := self.settings.longest_first:
            return LongestFirst(SceneMultigraph(domain), self._table, most)
        return SubgraphSearch(SceneMultigraph(domain), self._table)

    def summary(self) -> list[str]:
        rows = [*self._prices.rows, ("anything else", self._prices.default)]
        return [f"{key} costs {cost:.3g}" for key, cost in rows]


def cheapest_subgraph(domain: Domain, seconds: float = math.inf) -> Selection:
    """The answer at unit costs, for a target of one object, or the best found in time."""
    return timed.select(Graph(Settings(), {}), Situation(domain), seconds)


def completions(domain: Domain, said: Sequence[GraphEdge]) -> Iterator[Selection]:
    """The description, with the most useful properties and then ever fewer edges that it needs."""
    target, edges = referent(domain), list(said)
    left, options = as_it_stands(domain, said).distractors, in_order(domain.properties_of(target))
    while useful := [each for each in options if not left <= domain.properties[each]]:
        best = min(useful, key=lambda each: len(left & domain.properties[each]))
        edges.append(GraphEdge(target, best, target))
        left &= domain.properties[best]
    scene = SceneMultigraph(domain)
    yield _as_it_stands(scene, edges)._replace(timed_out=True)
    for added in SubgraphSearch(scene, _Additions(edges)).improvements():
        whole = list(dict.fromkeys([*edges, *(added.edges or ())]))
        yield _as_it_stands(scene, whole)._replace(timed_out=added.timed_out)


def as_it_stands(domain: Domain, edges: Sequence[GraphEdge]) -> Selection:
    return _as_it_stands(SceneMultigraph(domain), edges)


def _as_it_stands(scene: SceneMultigraph, edges: Sequence[GraphEdge]) -> Selection:
    return from_edges(scene.domain, edges, frozenset(scene.fitting(edges, scene.distractors)))


class _Additions:
    fixed = True

    def __init__(self, said: Sequence[GraphEdge]) -> None:
        self._said = set(said)

    def cost(self, edge: GraphEdge, before: Sequence[GraphEdge]) -> float:
        return 0 if edge in self._said else 1

    def preference(self, edge: GraphEdge) -> Any:
        return costs.default_preference(edge)
