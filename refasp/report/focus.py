"""Which objects of a wide domain to lead with."""

from collections.abc import Iterator
from heapq import nlargest
from typing import NamedTuple

from refasp.core.domain.scene import Domain, sorted_names
from refasp.core.logic import syntax
from refasp.core.logic.forms import Form
from refasp.core.logic.shapes import everything_in
from refasp.core.logic.signature import split_label
from refasp.questions.explanation import parts
from refasp.questions.explanation.parts import Part
from refasp.questions.shortest.naming import Obstacle
from refasp.readings.evaluator.evaluator import Evaluator
from refasp.report.diagram import Edge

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


def focus(evaluator: Evaluator, form: Form | None, obstacle: Obstacle | None) -> Focus:
    domain = evaluator.domain
    blamed = {obstacle.inside, obstacle.outside} if obstacle else set()
    targets = sorted(sorted_names(domain.target), key=lambda name: name not in blamed)
    targets = targets[:_MOST_TARGETS]
    root = parts.whole(form, evaluator) if form else None
    walk = _Walk(evaluator, targets)
    if root:
        for name in targets:
            walk.visit(root, name)
    values = [each.value for each in _all_parts(root, evaluator)] if root else []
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


def _all_parts(part: Part, evaluator: Evaluator) -> Iterator[Part]:
    yield part
    for child in parts.children(part, evaluator):
        yield from _all_parts(child, evaluator)


class _Walk:
    """Follows a form from an object, to those that each of its operators looks at."""

    def __init__(self, evaluator: Evaluator, targets: list[str]) -> None:
        self._evaluator = evaluator
        self._targets = targets
        self._visited: set[tuple[Part, str]] = set()
        self.passed: list[str] = []
        self.edges: dict[Edge, None] = {}

    def visit(self, part: Part, name: str) -> None:
        if (part, name) in self._visited:
            return
        self._visited.add((part, name))
        children = parts.children(part, self._evaluator)
        if _follows_relations(part):
            self._follow(list(self._steps(part, name)), children, _counts(part))
            return
        if isinstance(part.declaration, syntax.Variadic):
            # Only the disjuncts that hold, or the conjuncts that fail, decide the matter.
            children = [each for each in children if (name in each.value) == (name in part.value)]
        for child in children:
            others = [name]
            if name not in child.value and _looks_at_others(part):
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

    def _steps(self, part: Part, name: str) -> Iterator[tuple[str, Edge]]:
        """The neighbours along the relations that the node's declaration mentions."""
        structure = self._evaluator.structure
        for relation, is_forward in dict.fromkeys(_ways(part)):
            if relation in self._evaluator.domain.relations:
                ends = structure.relation(relation)
                others = (ends.successors if is_forward else ends.predecessors).get(name, ())
                for other in sorted_names(others):
                    yield other, (name, relation, other) if is_forward else (other, relation, name)


def _ways(part: Part) -> Iterator[tuple[str, bool]]:
    declaration = part.declaration
    if not isinstance(declaration, syntax.Operator):
        return
    given = {
        each.name: (each, label)
        for each, label in split_label(declaration.parameters, part.node.label)
    }
    for atom in everything_in(declaration.value):
        if isinstance(atom, syntax.Related):
            relation, is_forward = atom.relation.name, atom.end not in declaration.value.variables
            if isinstance(atom.relation, syntax.Reference):
                parameter, (relation,) = given[relation]
                if parameter.with_converse and relation.startswith(syntax.CONVERSE):
                    relation, is_forward = relation.removeprefix(syntax.CONVERSE), not is_forward
            yield relation, is_forward


def _follows_relations(part: Part) -> bool:
    return any(relation != syntax.EQUAL for relation, _ in _ways(part))


def _counts(part: Part) -> bool:
    assert isinstance(part.declaration, syntax.Operator)
    return any(isinstance(each, syntax.Count) for each in everything_in(part.declaration.value))


def _looks_at_others(part: Part) -> bool:
    """Whether the operator asks its argument of another object, as a comparative does."""
    if not isinstance(part.declaration, syntax.Operator):
        return False
    value = part.declaration.value
    members = (each for each in everything_in(value) if isinstance(each, syntax.Member))
    return any(each.terms != value.variables for each in members)
