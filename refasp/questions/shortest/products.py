"""Products: what bounds a logic with neither negation nor disjunction.

The product of some objects has the properties that they all have. Its successors are the products
of one successor of each. A conjunctive form that holds of all the objects holds of their product,
by induction, and so of every object that simulates it. If that is a distractor, no form refers.
"""

from collections import defaultdict
from functools import reduce
from itertools import product
from operator import and_
from typing import TypeAlias

from refasp.core.domain.scene import Domain
from refasp.questions.shortest.fragment import PositiveFragment
from refasp.questions.shortest.simulation import MaskedGraph, Steps
from refasp.support.jobs import check_clock

# Products can be exponentially many. This many edges between them take about a second.
MAX_PRODUCT_EDGES = 10**5

_Product: TypeAlias = frozenset[int]


class _TooManyError(Exception):
    pass


def simulated_product(domain: Domain, fragment: PositiveFragment) -> tuple[list[str], str] | None:
    """Some members of the target, and a distractor that is found to simulate their product."""
    if len(domain.target) < 2 or fragment.has_choice or fragment.reads_scene:
        return None
    graph = MaskedGraph(domain, fragment)
    products = _Products(graph)
    left = sorted(graph.numbers[name] for name in domain.target)
    members: _Product = frozenset()
    while left:
        # A member that simulates the product so far would add nothing to it.
        members |= {min(left, key=lambda x: len(products.shared(members | {x})))}
        try:
            above = products.simulators(members)
        except _TooManyError:
            return None
        if above & graph.distractors:
            named = [domain.objects[each] for each in sorted(members)]
            return named, graph.first_distractor(above)
        left = [each for each in left if not above >> each & 1]
    return None


class _Products:
    def __init__(self, graph: MaskedGraph) -> None:
        self._graph = graph
        self._edges_left = MAX_PRODUCT_EDGES
        self._holders = list(map(graph.mask, graph.holders))
        self._held: list[set[int]] = [set() for _ in graph.numbers]
        for number, holders in enumerate(graph.holders):
            for name in holders:
                self._held[graph.numbers[name]].add(number)

    def shared(self, members: _Product) -> set[int]:
        """The properties that they all have."""
        return set.intersection(*(self._held[each] for each in members))

    def simulators(self, start: _Product) -> int:
        """The mask of the objects that simulate the product."""
        sources, everything = self._reached(start), self._graph.everything
        above = {
            each: reduce(and_, (self._holders[x] for x in self.shared(each)), everything)
            for each in sources
        }
        changed = set(sources)
        while changed:
            check_clock()
            end = changed.pop()
            for steps, source in sources[end]:
                if (narrowed := above[source] & steps.preimage(above[end])) != above[source]:
                    above[source] = narrowed
                    changed.add(source)
        return above[start]

    def _reached(self, start: _Product) -> dict[_Product, list[tuple[Steps, _Product]]]:
        """Each product that can be reached, with the edges into it."""
        sources: dict[_Product, list[tuple[Steps, _Product]]] = defaultdict(list)
        sources[start], pending = [], [start]
        while pending:
            source = pending.pop()
            for steps in self._graph.steps:
                for end in map(frozenset, product(*(steps.ends[each] for each in source))):
                    self._edges_left -= 1
                    if self._edges_left < 0:
                        raise _TooManyError
                    if end not in sources:
                        pending.append(end)
                    sources[end].append((steps, source))
        return sources
