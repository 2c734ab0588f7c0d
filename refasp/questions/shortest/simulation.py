"""Simulation: what bounds a logic with no negation.

An object y simulates x if it has x's properties, and each successor of x is simulated by one of
y's. A formula that is built from atoms, ∧, ∨ and ∃ along a relation then holds of y if it holds
of x. If every operator's set is such a formula, so does every form, by induction. Conditions and
marks only take forms away.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache, reduce
from operator import or_

from refasp.core.domain.scene import Domain
from refasp.questions.classes.visibility import View
from refasp.questions.shortest.fragment import PositiveFragment
from refasp.support.jobs import check_clock


def simulated_pair(domain: Domain, fragment: PositiveFragment) -> tuple[str, str] | None:
    """A member of the target and a distractor that simulates it."""
    graph = MaskedGraph(domain, fragment)
    above = _simulators(graph, domain.scenes.values() if fragment.reads_scene else ())
    for name, simulators in zip(domain.objects, above, strict=True):
        if name in domain.target and simulators & graph.distractors:
            return name, graph.first_distractor(simulators)
    return None


class MaskedGraph:
    """What a fragment reads of a domain. An object is a number, and a set of them is a mask."""

    def __init__(self, domain: Domain, fragment: PositiveFragment) -> None:
        self._objects = domain.objects
        self.numbers = {name: place for place, name in enumerate(domain.objects)}
        self.everything = (1 << len(self.numbers)) - 1
        self.distractors = self.everything & ~self.mask(domain.target | domain.unlabelled)
        self.holders = [domain.properties[key] for key in sorted(fragment.properties)]
        self.steps = [Steps(domain, self.numbers, view) for view in sorted(fragment.views)]

    def mask(self, names: Iterable[str]) -> int:
        return sum(1 << self.numbers[name] for name in names)

    def first_distractor(self, mask: int) -> str:
        return self._objects[next(_places(mask & self.distractors))]


class Steps:
    """The edges of one view. `preimage` takes a mask to that of the objects that see one of it."""

    def __init__(self, domain: Domain, numbers: dict[str, int], view: View) -> None:
        self.sources: list[list[int]] = [[] for _ in numbers]
        self.ends: list[list[int]] = [[] for _ in numbers]
        for pair in domain.relations[view.relation]:
            source, end = pair if view.is_forward else reversed(pair)
            self.sources[numbers[end]].append(numbers[source])
            self.ends[numbers[source]].append(numbers[end])
        self._masks = [sum(1 << source for source in sources) for sources in self.sources]
        self.preimage = lru_cache(2**12)(self._preimage)

    def _preimage(self, ends: int) -> int:
        return reduce(or_, (self._masks[end] for end in _places(ends)), 0)


def _simulators(graph: MaskedGraph, scenes: Iterable[Iterable[str]]) -> list[int]:
    """For each object, those that simulate it. If `scenes` are given, they are in its own."""
    above = [graph.everything] * len(graph.numbers)
    for holders in (*graph.holders, *scenes):
        mask = graph.mask(holders)
        for name in holders:
            above[graph.numbers[name]] &= mask
    changed = set(graph.numbers.values())
    while changed:
        check_clock()
        end = changed.pop()
        for steps in graph.steps:
            for source in steps.sources[end]:
                if (narrowed := above[source] & steps.preimage(above[end])) != above[source]:
                    above[source] = narrowed
                    changed.add(source)
    return above


def _places(mask: int) -> Iterator[int]:
    return (place for place, digit in enumerate(reversed(f"{mask:b}")) if digit == "1")
