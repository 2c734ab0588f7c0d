"""Which objects of a wide domain to lead with."""

from collections.abc import Collection, Iterator
from functools import cache, partial
from heapq import nlargest
from typing import NamedTuple

from refasp.core.domain.points import names_in, sorted_points
from refasp.core.domain.scene import Domain, Point, sorted_names
from refasp.core.logic import syntax
from refasp.core.logic.forms import Form
from refasp.core.logic.shapes import everything_in
from refasp.questions.explanation import parts
from refasp.questions.explanation.parts import Part
from refasp.readings.evaluator.evaluator import Evaluator
from refasp.report.diagram import Edge
from refasp.report.witnesses import Way, adjacency, lookup

_MOST_TARGETS = 6
_MOST_PASSED = 12
_MOST_NEAR = 6
# One object stands for all those that a step of a form could lead to, unless the step counts.
_MOST_COUNTED = 3


class Focus(NamedTuple):
    """The form leads from the `targets` along the `edges`, through the objects `passed`."""

    targets: list[str]
    passed: list[str]
    near: list[str]
    edges: list[Edge]


def focus(evaluator: Evaluator, form: Form | None, blamed: Collection[Point]) -> Focus:
    """The points `blamed` for an obstacle come first."""
    domain = evaluator.domain
    if domain.target_arity != 1:
        pairs = [*blamed, *sorted_points(domain.target)] if domain.target_arity else []
        names = dict.fromkeys(name for pair in pairs for name in names_in(pair))
        return Focus(list(names or domain.objects)[:_MOST_PASSED], [], [], [])
    targets = sorted(sorted_names(domain.target), key=lambda name: name not in blamed)
    targets = targets[:_MOST_TARGETS]
    root = parts.whole(form, evaluator) if form else None
    walk = _Walk(evaluator, targets)
    if root:
        for name in targets:
            walk.visit(root, name)
    nodes = parts.descendants(root, evaluator) if root else ()
    values = [each.value for each in nodes if each.arity == 1]
    of_target = [value for value in values if domain.target <= value]
    looks = [_looks(domain, name) for name in targets]

    def nearness(name: str) -> tuple[bool, int, float]:
        own = _looks(domain, name)
        likeness = max(len(own & each) / (len(own | each) or 1) for each in looks)
        return name in blamed, sum(name in value for value in of_target), likeness

    others = domain.target | domain.unlabelled | set(walk.passed)
    near = nlargest(_MOST_NEAR, (x for x in domain.objects if x not in others), key=nearness)
    return Focus(targets, walk.passed, near, list(walk.edges))


def _looks(domain: Domain, name: str) -> set[object]:
    return {*domain.properties_of(name), *(relation for relation, _ in domain.edges_from(name))}


class _Walk:
    """Follows a form from an object, to those that each of its operators looks at."""

    def __init__(self, evaluator: Evaluator, targets: list[str]) -> None:
        self._evaluator = evaluator
        self._targets = targets
        self._visited: set[tuple[Part, str]] = set()
        self._adjacency = cache(partial(adjacency, domain=evaluator.domain))
        self.passed: list[str] = []
        self.edges: dict[Edge, None] = {}

    def visit(self, part: Part, name: str) -> None:
        if (part, name) in self._visited or part.arity != 1:
            return
        self._visited.add((part, name))
        children = parts.children(part, self._evaluator)
        asked = lookup(part, self._evaluator.domain)
        relations = self._evaluator.domain.relations
        if ways := [way for _, way in asked.ranges.values() if way.relation in relations]:
            self._follow(list(self._steps(ways, name)), children, _counts(part))
            return
        if isinstance(part.declaration, syntax.Variadic):
            # Only the disjuncts that hold, or the conjuncts that fail, decide the matter.
            children = [each for each in children if (name in each.value) == (name in part.value)]
        looks_at_others = any(terms != (0,) for terms in asked.terms)
        for child in (each for each in children if each.arity == 1):
            others = [name]
            if name not in child.value and looks_at_others:
                others = sorted_names(child.value)[:1]
            for other in filter(self._admit, others):
                self.visit(child, other)

    def _follow(self, steps: list[tuple[str, Edge]], children: list[Part], counts: bool) -> None:
        # Those of which the argument holds are the witnesses. With none, any shows that it fails.
        witnesses = [step for step in steps if any(step[0] in each.value for each in children)]
        for other, edge in (witnesses or steps)[: _MOST_COUNTED if counts else 1]:
            if self._admit(other):
                self.edges[edge] = None
                for child in children:
                    self.visit(child, other)

    def _admit(self, name: str) -> bool:
        if name not in self._targets and name not in self.passed:
            if len(self.passed) == _MOST_PASSED:
                return False
            self.passed.append(name)
        return True

    def _steps(self, ways: list[Way], name: str) -> Iterator[tuple[str, Edge]]:
        """The neighbours along some relations. Of a closure, only the first step is taken."""
        for way in dict.fromkeys(each._replace(closure="") for each in ways):
            for other in sorted_names(self._adjacency(way).get(name, ())):
                source, end = (name, other) if way.start < way.end else (other, name)
                yield other, (source, way.relation, end)


def _counts(part: Part) -> bool:
    assert isinstance(part.declaration, syntax.Operator)
    return any(isinstance(each, syntax.Count) for each in everything_in(part.declaration.value))
