"""Whether a form is in Z, by the evaluator alone."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import repeat
from typing import assert_never

from refasp.core.logic.forms import Form, Label
from refasp.core.logic.signature import child_sorts, split_label
from refasp.core.logic.syntax import CONVERSE, EQUAL, Declaration, Parameter, Variadic
from refasp.core.problem import Problem
from refasp.readings.evaluator.evaluator import Evaluator


class Membership:
    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self.domain = problem.domain
        self.without = problem.without
        self.logic = problem.logic
        self.evaluator = Evaluator(problem.domain, problem.logic)
        self._ranges = cache(self._range)
        self._child_sorts = lru_cache(2**16)(self._sorts_if_allowed)
        self._in_language = lru_cache(2**16)(self._is_in_language)

    def __contains__(self, form: Form) -> bool:
        """Whether the form is in Z_j, for j its own complexity."""
        return self.evaluator.refers(form) and self._in_language(form, self.logic.root, None)

    def allows(self, declaration: Declaration, label: Label) -> bool:
        return not self.removal(declaration, label) and not self.foreign(declaration, label)

    def removal(self, declaration: Declaration, label: Label) -> str | None:
        """The word of `without` that leaves this node out, if one does."""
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
        return [
            (each, part)
            for each, part in parts
            if part not in self._ranges(each, chosen.get(each.measure or ""))
        ]

    def labels(self, declaration: Declaration) -> Iterator[Label]:
        """Every label that the declaration may have."""
        parameters = () if isinstance(declaration, Variadic) else declaration.parameters
        return (x for x in self._labels(parameters, {}) if not self.removal(declaration, x))

    def _labels(self, parameters: Sequence[Parameter], chosen: dict[str, str]) -> Iterator[Label]:
        if not parameters:
            yield ()
            return
        first, *later = parameters
        for part in self._ranges(first, chosen.get(first.measure or "")):
            for rest in self._labels(later, {**chosen, first.name: part[0]}):
                yield part + rest

    def _range(self, parameter: Parameter, measure: str | None) -> Collection[Label]:
        """`measure` is the one whose levels the parameter ranges over, if it does."""
        domain, structure = self.domain, self.evaluator.structure
        match parameter.kind:
            case "property" | "category":
                keys = domain.properties
                is_any = parameter.kind == "property"
                return dict.fromkeys(x for x in keys if is_any or not structure.is_measure(x[0]))
            case "relation":
                converses = [CONVERSE + name for name in domain.relations]
                names: Iterable[object] = [
                    *domain.relations,
                    *converses * parameter.with_converse,
                    *[EQUAL] * parameter.with_equal,
                ]
            case "ternary":
                names = domain.ternaries
            case "attribute":
                names = structure.attributes
            case "measure":
                names = [each for each in structure.attributes if structure.is_measure(each)]
            case "level":
                names = structure.attributes.get(measure or "", ())
            case "object":
                names = structure.common_names
            case "integer":
                size = max(map(len, structure.scenes.values()))
                names = range(
                    parameter.low, 1 + (size if parameter.high is None else parameter.high)
                )
            case _:
                assert_never(parameter.kind)
        return dict.fromkeys((name,) for name in names)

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
