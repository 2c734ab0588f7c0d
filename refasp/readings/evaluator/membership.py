"""Whether a form is in Z, by the evaluator alone."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import repeat
from typing import assert_never

from refasp.core.logic.forms import Form, Label
from refasp.core.logic.signature import child_sorts, split_label
from refasp.core.logic.syntax import CONVERSE, EQUAL, Declaration, Parameter, Variadic
from refasp.core.problem import Problem
from refasp.readings.evaluator.evaluator import Evaluator


class Membership:
    def __init__(self, problem: Problem) -> None:
        self.domain = problem.domain
        self.without = problem.without
        self.logic = problem.logic
        self.evaluator = Evaluator(problem.domain, problem.logic)
        self._objects = frozenset(problem.domain.objects)
        self._child_sorts = lru_cache(2**16)(self._sorts_if_allowed)
        self._in_language = lru_cache(2**16)(self._is_in_language)

    def __contains__(self, form: Form) -> bool:
        """Whether the form is in Z_j, for j its own complexity."""
        return self.evaluator.refers(form) and self._in_language(form, self.logic.root, None)

    def allows(self, declaration: Declaration, label: Label) -> bool:
        return not self.removal(declaration, label) and not self.foreign(declaration, label)

    def removal(self, declaration: Declaration, label: Label) -> str | None:
        """The word of `--without` that leaves this node out, if one does."""
        if declaration.name in self.without:
            return declaration.name
        if EQUAL in self.without and not isinstance(declaration, Variadic):
            parts = split_label(declaration.parameters, label)
            if any(each.kind == "relation" and part == (EQUAL,) for each, part in parts):
                return EQUAL
        return None

    def foreign(self, declaration: Declaration, label: Label) -> list[tuple[Parameter, Label]]:
        """The parts of the label that lie outside the ranges of their parameters."""
        if isinstance(declaration, Variadic):
            return []
        parts = list(split_label(declaration.parameters, label))
        chosen = {parameter.name: part[0] for parameter, part in parts}
        return [(each, part) for each, part in parts if not self._in_range(each, part, chosen)]

    def _in_range(self, parameter: Parameter, part: Label, chosen: dict[str, str]) -> bool:
        name, measure = part[0], self.evaluator.structure.measure
        match parameter.kind:
            case "property":
                return part in self.domain.properties
            case "category":
                return part in self.domain.properties and measure(name) is None
            case "relation" if name == EQUAL:
                return parameter.with_equal
            case "relation":
                forward = name.removeprefix(CONVERSE) if parameter.with_converse else name
                return forward in self.domain.relations
            case "measure":
                return measure(name) is not None
            case "level":
                return (chosen[str(parameter.measure)], name) in self.domain.properties
            case "object":
                return name in self._objects
            case "integer":
                high = len(self._objects) if parameter.high is None else parameter.high
                return type(name) is int and parameter.low <= name <= high
        assert_never(parameter.kind)

    def _is_in_language(self, form: Form, sort: str, host: tuple[str, str] | None) -> bool:
        """The form has this sort. `host`, its parent's sort and name, tells what a mark is."""
        sorts = self._child_sorts(form.op, form.label, len(form.children), sort, host)
        if sorts is None:
            return False
        return all(map(self._in_language, form.children, sorts, repeat((sort, form.op))))

    def _sorts_if_allowed(
        self, op: str, label: Label, children: int, sort: str, host: tuple[str, str] | None
    ) -> Sequence[str] | None:
        find = self.evaluator.signature.declaration
        declaration = find(sort, op, find(*host) if host else None)
        if declaration is None or not self.allows(declaration, label):
            return None
        return child_sorts(declaration, children)
