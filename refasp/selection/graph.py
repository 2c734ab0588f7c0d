"""The Graph algorithm of Krahmer, van Erk and Verleg (2003)."""

import math
from collections.abc import Sequence
from typing import Any

from refasp.domain.datasets.trials import Situation, Trial
from refasp.domain.scene import Domain
from refasp.selection import costs
from refasp.selection.description import Edge, Selection, from_edges, referent
from refasp.selection.graph_search import LongestFirst, Search
from refasp.selection.multigraphs import Scene
from refasp.selection.preference import in_order
from refasp.selection.selector import Parameters, Selector, Settings
from refasp.support.errors import InputError


class Graph(Selector):
    searches_graphs = True

    def __init__(self, settings: Settings, parameters: Parameters) -> None:
        super().__init__(settings, parameters)
        if parameters:
            rows = [(str(key), costs.checked(cost)) for key, cost in parameters["costs"]]
            self._prices = costs.Prices(rows, costs.checked(parameters["default"]))
        elif isinstance(settings.costs, dict) or settings.costs in (None, "unit"):
            self._prices = costs.prices(settings.costs or "unit", ())
        else:
            remedy = "give that option to `refasp train`, and its model to --model"
            raise InputError(f"{settings.costs} costs come from a corpus", remedy)
        self._table = costs.Table(self._prices)

    @staticmethod
    def learn(trials: Sequence[Trial], settings: Settings) -> Parameters:
        prices = costs.prices("frequency" if settings.costs is None else settings.costs, trials)
        return {"costs": prices.rows, "default": prices.default}

    def select(self, situation: Situation) -> Selection:
        scene, most = (
            Scene(situation.domain, self.settings.search_limit),
            self.settings.longest_first,
        )
        return (
            LongestFirst(scene, self._table, most) if most else Search(scene, self._table)
        ).run()

    def summary(self) -> list[str]:
        rows = [*self._prices.rows, ("anything else", self._prices.default)]
        return [f"{key} costs {cost:.3g}" for key, cost in rows]


def cheapest_subgraph(domain: Domain, seconds: float = math.inf) -> Selection:
    """The answer at unit costs, for a target of one object."""
    return Graph(Settings(search_limit=seconds), {}).select(Situation(domain))


def completed(domain: Domain, said: Sequence[Edge], seconds: float) -> Selection:
    """The description, with the most useful properties and then the fewest edges that it needs."""
    target, edges = referent(domain), list(said)
    left, options = as_it_stands(domain, said).distractors, in_order(domain.properties_of(target))
    while useful := [each for each in options if not left <= domain.properties[each]]:
        best = min(useful, key=lambda each: len(left & domain.properties[each]))
        edges.append(Edge(target, best, target))
        left &= domain.properties[best]
    added = Search(Scene(domain, seconds), _Additions(edges)).run()
    whole = list(dict.fromkeys([*edges, *(added.edges or ())]))
    return as_it_stands(domain, whole)._replace(timed_out=added.timed_out)


def as_it_stands(domain: Domain, edges: Sequence[Edge]) -> Selection:
    fitting = Scene(domain).fitting(edges, sorted(set(domain.objects) - domain.target))
    return from_edges(domain, edges, frozenset(fitting))


class _Additions:
    fixed = True

    def __init__(self, said: Sequence[Edge]) -> None:
        self._said = set(said)

    def cost(self, edge: Edge, before: Sequence[Edge]) -> float:
        return int(edge not in self._said)

    def preference(self, edge: Edge) -> Any:
        return costs.default_preference(edge)
