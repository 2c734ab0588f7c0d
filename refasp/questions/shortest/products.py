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
from refasp.core.logic.syntax import Logic
from refasp.core.problem import Problem
from refasp.questions.classes.sight import sight_of
from refasp.questions.shortest.simulation import Predecessors, is_conjunctive, seen_properties

# Products can be exponentially many. This many edges between them take about a second.
MAX_PRODUCT_EDGES = 10**5

_Product: TypeAlias = frozenset[int]


class _TooManyError(Exception):
    pass


def has_simulated_product(domain: Domain, without: frozenset[str], logic: Logic) -> bool:
    """Whether a distractor is found to simulate a product of members of the target."""
    if len(domain.target) < 2 or not is_conjunctive(without, logic):
        return False
    products, objects = _Products(domain, without, logic), domain.objects
    left = [place for place, name in enumerate(objects) if name in domain.target]
    distractors = products.mask(frozenset(objects) - domain.target - domain.unlabelled)
    members: _Product = frozenset()
    while left:
        # A member that simulates the product so far would add nothing to it.
        members |= {min(left, key=lambda x: len(products.shared(members | {x})))}
        try:
            above = products.simulators(members)
        except _TooManyError:
            return False
        if above & distractors:
            return True
        left = [each for each in left if not above >> each & 1]
    return False


class _Products:
    def __init__(self, domain: Domain, without: frozenset[str], logic: Logic) -> None:
        sight = sight_of(Problem(domain, logic, without))
        self._numbers = numbers = {name: place for place, name in enumerate(domain.objects)}
        self._edges_left = MAX_PRODUCT_EDGES
        self._holders: list[int] = []
        self._held: list[set[int]] = [set() for _ in numbers]
        for number, holders in enumerate(seen_properties(domain, sight)):
            self._holders.append(self.mask(holders))
            for name in holders:
                self._held[numbers[name]].add(number)
        self._views = []
        for view in sorted(sight.views):
            converse = Predecessors(domain, numbers, view._replace(is_forward=not view.is_forward))
            self._views.append((Predecessors(domain, numbers, view), converse.sources))

    def mask(self, names: frozenset[str]) -> int:
        return sum(1 << self._numbers[name] for name in names)

    def shared(self, members: _Product) -> set[int]:
        """The properties that they all have."""
        return set.intersection(*(self._held[each] for each in members))

    def simulators(self, start: _Product) -> int:
        """The mask of the objects that simulate the product."""
        sources, everything = self._reached(start), (1 << len(self._numbers)) - 1
        above = {
            each: reduce(and_, (self._holders[x] for x in self.shared(each)), everything)
            for each in sources
        }
        changed = set(sources)
        while changed:
            end = changed.pop()
            for view, source in sources[end]:
                if (narrowed := above[source] & view.of(above[end])) != above[source]:
                    above[source] = narrowed
                    changed.add(source)
        return above[start]

    def _reached(self, start: _Product) -> dict[_Product, list[tuple[Predecessors, _Product]]]:
        """Each product that can be reached, with the edges into it."""
        sources: dict[_Product, list[tuple[Predecessors, _Product]]] = defaultdict(list)
        sources[start], pending = [], [start]
        while pending:
            source = pending.pop()
            for view, successors in self._views:
                for end in map(frozenset, product(*(successors[each] for each in source))):
                    self._edges_left -= 1
                    if self._edges_left < 0:
                        raise _TooManyError
                    if end not in sources:
                        pending.append(end)
                    sources[end].append((view, source))
        return sources
